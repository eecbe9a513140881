// A hall as a grid of its positions, where racks are moved and positions blocked.

import { amountText, button, cableMetres, counted, h, number, remark, setChildren, toast } from '../dom.js';
import { go } from '../address.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { current, shown } from '../design.js';
import { live } from '../form/fields.js';
import { project } from '../project/project.js';
import { chosenAmong, listChoice } from './controls.js';
import { block, moveRack, unblock } from './floor_edits.js';
import { sectionsArea } from './sections.js';

/** @typedef {import('./floor_edits.js').Place} Place */
/** @typedef {Place & {rack?: any, listed?: any, isBlocked: boolean, isThere: boolean}} Cell */

const mostCells = 20_000;

/** @returns {string[][]} */
const halls = () => (shown?.design.site.halls ?? []).map((/** @type {any} */ { name, building }, /** @type {number} */ i) => [String(i + 1), building && building !== name ? `${name}, in ${building}` : name]);

/**
 * A hall with no limit has one more row than is in use.
 * @param {import('./floor_edits.js').Floor} floor
 * @returns {Cell[][]}
 */
function cellsOf(floor) {
  const byTile = (/** @type {any[]} */ all) => new Map(all.map((one) => [`${one.row},${one.position}`, one]));
  const [racks, blocked, listed] = [floor.racks, floor.blocked, floor.floor_table].map(byTile);
  return Array.from({ length: floor.rows + (floor.rows_given ? 0 : 1) }, (_, row) => Array.from({ length: floor.positions }, (__, position) => {
    const tile = `${row + 1},${position + 1}`;
    return { hall: floor.hall, row: row + 1, position: position + 1, rack: racks.get(tile), listed: listed.get(tile), isBlocked: blocked.has(tile), isThere: listed.size === 0 || listed.has(tile) || racks.has(tile) };
  }));
}

/** @param {string} name "gpu-rack012" as "G12". */
const shortName = (name) => name.replace(/^(?:.*-(f)ibre-rack|(.).*?rack)0*(\d+)$/, (_, fibre, first, digits) => `${(fibre ?? first).toUpperCase()}${digits}`);

/** @param {Cell} cell */
function cellButton({ row, position, rack, listed, isBlocked, isThere }) {
  const free = listed ? `${listed.name}, ${listed.in_use ? 'in other use' : 'free'}` : 'free';
  const kw = (/** @type {number} */ decimals) => (rack.max_kw > 0 || rack.role !== 'compute' ? number(rack.max_kw, decimals) : '?');
  const title = `Row ${row}, position ${position}: ${rack ? `${rack.name}, ${kw(1)} of ${number(rack.limit_kw, 1)} kW` : isBlocked ? 'blocked' : isThere ? free : 'no position'}`;
  const kind = rack ? `rack ${rack.role}` : isBlocked ? 'blocked' : isThere ? (listed?.in_use ? 'in-use' : '') : 'absent';
  return h('button', { type: 'button', class: kind, tabindex: -1, title, 'data-tile': `${row},${position}` },
    ...rack ? [h('b', {}, shortName(rack.name)), kw(0)] : [listed?.name]);
}

/** @param {Cell[][]} cells */
const legend = (cells) => h('ul', { class: 'key' }, ...[['rack compute', 'GPU nodes'], ['rack network', 'Only switches'], ['rack storage', 'Storage or servers, and any switches'], ['rack cooling', 'Coolant'], ['', 'Free'], ['blocked', 'Blocked']]
  .map(([kind, text]) => h('li', {}, h('span', { class: kind }), text)), h('li', {}, `The number on a rack is its most kW. The plan has ${counted(cells.length, 'row')} of ${counted(cells[0].length, 'position')}; scroll it for any that are out of sight.`));

/** @returns {import('./index.js').View} */
export function floorView() {
  /** @type {(Place & {name: string}) | null} */
  let lifted = null;
  /** @type {Cell[][]} */
  let cells = [];
  /** @type {import('./floor_edits.js').Floor} */
  let floor = null;
  let focused = '1,1';
  const [bar, grid, totals] = [h('div', { class: 'row floor-bar', role: 'status' }), h('div', { class: 'floor', role: 'group', 'aria-label': 'Positions' }), h('p', { id: 'floor-totals' })];

  /** @param {EventTarget | null} target */
  const cellAt = (target) => {
    const [row, position] = /** @type {HTMLElement | null} */ (target)?.closest('[data-tile]')?.getAttribute('data-tile')?.split(',') ?? [];
    return cells[Number(row) - 1]?.[Number(position) - 1];
  };
  const buttonAt = (/** @type {string} */ tile) => /** @type {HTMLElement | null} */ (grid.querySelector(`[data-tile="${tile}"]`));

  /** @param {(Place & {name: string}) | null} rack */
  function lift(rack) {
    lifted = rack;
    grid.querySelector('.lifted')?.classList.remove('lifted');
    if (rack?.hall === floor?.hall) buttonAt(`${rack?.row},${rack?.position}`)?.classList.add('lifted');
    const then = (/** @type {() => unknown} */ action) => () => {
      action();
      lift(null);
    };
    setChildren(bar, ...rack ? [h('span', {}, h('strong', {}, rack.name), ': choose where it goes, or'), button('Open it', then(() => go({ thing: rack.name }))),
      rack.hall === floor.hall && button('Block its position', then(() => block(floor, rack))), button('Leave it', () => lift(null))]
      : [h('span', {}, 'Drag a rack, or choose it and then a position. Choose a free position to block it. The arrow keys and Enter do the same.')]);
  }

  /** @param {Cell} cell */
  function act(cell) {
    const rack = lifted;
    if (current.refusal.length > 0) {
      toast('This is the last floor that could be built. Mend or undo the last change first.', 6);
      return;
    }
    if (!cell.isThere || (rack && cell.isBlocked)) return;
    if (rack && rack.name !== cell.rack?.name) moveRack(rack, cell, cell.rack?.name);
    if (!rack && !cell.rack) (cell.isBlocked ? unblock(cell) : block(floor, cell));
    lift(!rack && cell.rack ? { name: cell.rack.name, hall: cell.hall, row: cell.row, position: cell.position } : null);
  }

  /** @param {string} tile */
  function focusOn(tile) {
    buttonAt(focused)?.setAttribute('tabindex', '-1');
    focused = buttonAt(tile) ? tile : '1,1';
    buttonAt(focused)?.setAttribute('tabindex', '0');
  }

  /** @type {Cell | undefined} A finger scrolls the hall, so only a mouse or a pen drags. */
  let pressed;
  grid.addEventListener('pointerdown', (event) => { pressed = event.pointerType === 'touch' ? undefined : cellAt(event.target); });
  grid.addEventListener('pointerover', (event) => {
    if (pressed?.rack && event.buttons === 1 && lifted?.name !== pressed.rack.name) lift({ ...pressed, name: pressed.rack.name });
  });
  grid.addEventListener('pointerup', (event) => {
    const cell = cellAt(event.target);
    if (pressed?.rack && cell && cell !== pressed) act(cell);
    pressed = undefined;
  });
  grid.addEventListener('click', (event) => {
    const cell = cellAt(event.target);
    if (!cell) return;
    focusOn(`${cell.row},${cell.position}`);
    act(cell);
  });
  grid.addEventListener('keydown', (event) => {
    const cell = cellAt(event.target);
    if (event.key === 'Escape') lift(null);
    const [down, across] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    const tile = `${cell.row + down},${cell.position + across}`;
    if (!buttonAt(tile)) return;
    event.preventDefault();
    focusOn(tile);
    buttonAt(tile)?.focus();
  });

  /** @type {{project: unknown, metres: number} | null} */
  let last = null;
  function showTotals() {
    const { summary, cost } = shown?.design ?? {};
    const metres = cableMetres(summary);
    const more = last?.project === project ? Math.round(metres - last.metres) : 0;
    totals.textContent = `${counted(summary.cables, 'cable')}, ${number(metres)} m as ordered${more ? ` (${more > 0 ? '+' : ''}${number(more)} m)` : ''}.${cost ? ` The bill is ${amountText(cost.total, cost.complete, cost.currency)}.` : ''}`;
    last = { project, metres };
  }

  // The grid stays in the page while it is filled anew, so that it keeps its scrolling.
  const plan = area(() => [shown, chosenAmong('floor.hall', halls())], async (outdated) => {
    floor = await call('floor', { ...shown?.source, hall: Number(chosenAmong('floor.hall', halls())) }, outdated);
    const isDrawn = shown?.design.summary.racks > 0 && floor.rows * floor.positions <= mostCells;
    cells = isDrawn ? cellsOf(floor) : [];
    const hadFocus = grid.contains(document.activeElement);
    grid.style.setProperty('--positions', floor.positions);
    setChildren(grid, h('span'), ...(cells[0] ?? []).map(({ position }) => h('span', { class: 'position' }, String(position))),
      ...cells.flatMap((row) => [h('span', { class: 'row-name' }, `Row ${row[0].row}`), ...row.map(cellButton)]));
    for (const part of [grid, bar]) part.hidden = !isDrawn;
    totals.hidden = shown?.design.summary.cables === 0;
    focusOn(focused);
    if (hadFocus) buttonAt(focused)?.focus({ preventScroll: true });
    lift(last?.project === project ? lifted : null);
    showTotals();
    return [isDrawn ? legend(cells) : remark(shown?.design.summary.racks > 0 ? `This hall has over ${number(mostCells)} positions, too many to move racks by hand.` : 'No rack is known.')];
  });
  const toScale = sectionsArea(['floor']);
  toScale.root.classList.add('later');
  const hallRow = h('div', { class: 'row' }, listChoice('Hall', 'floor.hall', halls));
  const root = h('div', {}, h('section', {}, h('h2', {}, 'Positions'), live(hallRow, () => { hallRow.hidden = halls().length < 2; }), bar, grid, plan.root, totals), toScale.root);
  return { id: 'site', name: 'Floor', root, refresh: () => [plan, toScale].map((part) => part.refresh()) };
}
