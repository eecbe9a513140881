// Moves a rack or blocks a position: in the spec where it can say so, and otherwise in the pack.

import { toast } from '../dom.js';
import { call } from '../api.js';
import { values } from '../design.js';
import { attempt, diagnosticList, notify } from '../diagnostics.js';
import { presentSource } from '../downloads.js';
import { countAt } from '../form/records.js';
import { adopted } from '../project/files.js';
import { project, setKeys, takePack } from '../project/project.js';

/** @typedef {{row: number, position: number}} Tile */
/** @typedef {Tile & {hall: number}} Place */
/** @typedef {any} Floor The answer of the call `floor`. */

/** A spec cannot move the racks of a floor table. */
const isOfPack = () => project.work.pack !== null || 'site.floor' in values();

/** @param {Place} place */
const placeText = ({ hall, row, position }) => `${hall},${row},${position}`;

/**
 * @param {string} label
 * @param {object} fields
 */
function revise(label, fields) {
  return attempt('The floor stays as it was', async () => {
    const source = await presentSource();
    const reply = await call('revise', { ...source, ...fields, limit: 0 });
    takePack(label, adopted(reply.pack), source);
    const unknown = reply.diagnostics.filter((/** @type {any} */ one) => one.code === 'UNKNOWN_FACT' && 'links' in one.values);
    if (unknown.length > 0) notify('warning', label, diagnosticList(unknown));
    if (!source.pack) toast('A floor table fixes where racks stand, so the design is now a pack. Undo returns to the spec.', 10);
  });
}

/**
 * @param {string} list
 * @returns {(Record<string, any> & {path: string})[]}
 */
function recordsOf(list) {
  const given = values();
  return Array.from({ length: countAt(given, list) }, (_, i) => {
    const path = `${list}[${i}]`;
    const [hall, row, position, to] = ['hall', 'row', 'position', 'to'].map((name) => Number(given[`${path}.${name}`]) || undefined);
    return { path, hall, row, position, to, rack: given[`${path}.rack`]?.toLowerCase() };
  });
}

/** @param {Place} place */
const recordOf = ({ hall, row, position }) => ({ ...hall > 1 && { hall }, row, position });

/**
 * @param {{name: string} & Place} rack
 * @param {Place} to
 * @param {string} [inTheWay] The rack that stands there, which takes the freed position.
 */
export function moveRack(rack, to, inTheWay) {
  const label = `Move ${rack.name} to row ${to.row}, position ${to.position}`;
  if (isOfPack()) {
    revise(label, { move: { [rack.name]: placeText(to), ...inTheWay && { [inTheWay]: placeText(rack) } } });
    return;
  }
  // Both are named, so that neither depends on the order of the moves.
  const moves = recordsOf('site.moves');
  /** @type {[string, Place][]} */
  const wanted = inTheWay ? [[rack.name, to], [inTheWay, rack]] : [[rack.name, to]];
  setKeys(Object.fromEntries(wanted.map(([name, place], i) =>
    [moves.find((move) => move.rack === name.toLowerCase())?.path ?? `site.moves[${moves.length + i}]`, { rack: name, ...recordOf(place) }])), label);
}

/**
 * @param {Floor} floor
 * @param {Place} place
 */
export function block(floor, place) {
  const label = `Block row ${place.row}, position ${place.position}`;
  if (isOfPack()) {
    revise(label, { block: [placeText(place)] });
    return;
  }
  const owner = countAt(values(), 'site.halls') > 0 ? `site.halls[${place.hall - 1}]` : 'site';
  const moved = recordsOf('site.moves').find((move) => placeText({ hall: move.hall ?? 1, row: move.row, position: move.position }) === placeText(place));
  setKeys({
    ...floor.rows_given && !floor.positions_given && { [`${owner}.racks_per_row`]: floor.positions + 1 },
    ...moved && { [moved.path]: null },
    [`site.blocked[${countAt(values(), 'site.blocked')}]`]: recordOf(place),
  }, label);
}

/** @param {Place} place */
export function unblock(place) {
  const [ofSite, ofHall] = ['site.blocked', `site.halls[${place.hall - 1}].blocked`];
  const holds = (/** @type {any} */ run) => run.row === place.row && run.position <= place.position && place.position <= (run.to ?? run.position);
  const run = [...recordsOf(ofSite).filter((one) => (one.hall ?? 1) === place.hall), ...recordsOf(ofHall)].find(holds);
  if (isOfPack() || !run) {
    toast('The pack or its floor table has this position blocked. Undo takes back a block that was made here.', 8);
    return;
  }
  // What is left of a run stays blocked.
  const [first, second] = [[run.position, place.position - 1], [place.position + 1, run.to ?? 0]].filter(([from, to]) => from <= to)
    .map(([position, to]) => ({ ...run.hall && { hall: run.hall }, row: run.row, position, ...to > position && { to } }));
  const list = run.path.replace(/\[\d+\]$/, '');
  setKeys({ [run.path]: first ?? null, ...second && { [`${list}[${countAt(values(), list)}]`]: second } }, `Free row ${place.row}, position ${place.position}`);
}
