// The cables, links, modules, devices, racks and small parts, a page at a time.

import { button, h, labelled, number, options, remark, setChildren, table } from '../dom.js';
import { go, noFilters, parameter, remember } from '../address.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { fabricChoices, wordFor } from '../form/labels.js';
import { pager, pageSize } from '../pager.js';

/** @param {string | null} name */
export const thingLink = (name) => (name ? h('a', { 'data-thing': name }, name) : '–');

/** @param {{device: string, port: string, rack: string | null, u: number | null}} end */
const endCell = (end) => h('div', {}, thingLink(end.device), ` ${end.port}`, end.rack && h('small', {}, `${end.rack}${end.u ? ` U${end.u}` : ''}`));

/** @param {string} part */
const code = (part) => h('code', {}, part);

/** @type {Record<string, [string, string[], (row: any) => import('../dom.js').Child[]]>} */
const layouts = {
  cables: ['Cables', ['Cable', 'A end', 'Z end', 'Part', '>Length'], (row) => [
    h('div', {}, thingLink(row.cable), h('small', {}, wordFor(row.fabric))), endCell(row.a), h('div', {}, ...row.z.map(endCell)),
    h('div', {}, code(row.part), h('small', {}, row.kind)),
    h('div', {}, `${number(row.length_m, 1)} m`, h('small', {}, `route ${number(row.routed_m, 1)} m`))]],
  links: ['Links', ['Link', 'A end', 'Z end', '>Speed'], (row) => [
    h('div', {}, h('a', { 'data-thing': `${row.a.device}:${row.a.port}` }, row.link), h('small', {}, wordFor(row.fabric))),
    endCell(row.a), endCell(row.z), `${number(row.gbps)}G`]],
  modules: ['Modules', ['Device', 'Cage', 'Part', 'Fabric'], (row) => [
    endCell({ ...row, port: '' }), h('a', { 'data-thing': `${row.device}:${row.port}` }, row.cage), code(row.part), wordFor(row.fabric)]],
  devices: ['Devices', ['Device', 'Role', 'Model', 'Rack', '>U', '>Maximum'], (row) => [
    thingLink(row.name), wordFor(row.role), code(row.model), thingLink(row.rack), String(row.u ?? '–'),
    row.max_w > 0 ? `${number(row.max_w)} W` : '–']],
  racks: ['Racks', ['Rack', '>Hall', '>Row', '>Position', '>Load', '>Limit', '>Weight'], (row) => [
    thingLink(row.rack), String(row.hall), String(row.row), String(row.position), `${number(row.max_kw, 1)} kW`,
    `${number(row.limit_kw, 1)} kW`, row.kg > 0 ? `${number(row.kg)} kg` : 'unknown']],
  items: ['Adapters, cords and licences', ['For', 'Part', '>Count'], (row) => [row.is_device ? thingLink(row.for) : row.for, code(row.part), number(row.count)]],
};

const lineOfPart = () => shown?.design.bom.find((/** @type {any} */ line) => line.part === parameter('part'));

/** The list whose rows are what the bill counts. An import may know links and no cable. */
function usualTable() {
  const ofCategory = { module: 'modules', adapter: 'items', cord: 'items', licence: 'items' }[String(lineOfPart()?.category)];
  return ofCategory ?? (!parameter('part') && shown?.design.summary.cables === 0 ? 'links' : null);
}

function partNote() {
  const [part, term, line] = [parameter('part'), parameter('term'), lineOfPart()];
  return part && h('div', { class: 'verdict note' }, h('strong', {}, part),
    h('p', {}, line ? `${line.description}. ${number(line.installed)} installed${line.spare > 0 ? `, and ${number(line.spare)} spare that are not listed` : ''}. ` : 'It is not on this bill. ',
      term && `Only ${term.split(':')[0]}. `, button('Show everything', () => go(noFilters), { class: 'link' })));
}

/** @returns {import('./index.js').View} */
export function cablesView() {
  const note = h('div');
  const kind = h('select', { input: (event) => go({ ...noFilters, table: event.target.value, query: parameter('query') }) },
    ...options(Object.entries(layouts).map(([name, [title]]) => [name, title])));
  const fabric = h('select', { input: (event) => go({ fabric: event.target.value, offset: '' }) }, ...options([['', 'All'], ...fabricChoices]));
  const query = h('input', { type: 'search', placeholder: 'Label, device, rack or part', spellcheck: 'false' });
  const offset = () => Math.max(Math.floor(Number(parameter('offset'))) || 0, 0);
  const pages = pager((to) => go({ offset: String(to) }));

  const list = area(() => [shown, ...Object.keys(noFilters).map(parameter)], async (outdated) => {
    setChildren(note, partNote());
    fabric.value = parameter('fabric');
    if (document.activeElement !== query) query.value = parameter('query');
    const filters = Object.fromEntries(['part', 'term', 'fabric', 'query'].map((name) => [name, parameter(name) || null]));
    const fetchPage = () => call('rows', { ...shown?.source, ...filters, table: parameter('table') || usualTable(), offset: offset(), limit: pageSize }, outdated);
    let page = await fetchPage();
    if (page.rows.length === 0 && page.total > 0) {
      remember({ offset: '' }); // The design has shrunk from under this page.
      page = await fetchPage();
    }
    kind.value = page.table;
    fabric.disabled = page.table === 'racks';
    pages.showPage(page.offset, page.total);
    const [title, headings, cells] = layouts[page.table];
    return page.total === 0 ? [remark('Nothing matches these filters.')]
      : [page.pieces > 0 && remark(`${number(page.pieces)} pieces in all.`), table(title, headings, page.rows.map(cells))];
  });
  query.addEventListener('input', () => {
    remember({ query: query.value, offset: '' });
    list.refresh();
  });

  const root = h('section', {}, h('h2', {}, 'Cables, devices and racks'), note,
    h('div', { class: 'row' }, labelled('List', kind), labelled('Fabric', fabric), labelled('Filter', query), pages.root), list.root);
  return { id: 'cables', name: 'Cables', root, refresh: list.refresh };
}
