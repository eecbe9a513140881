// The cables, devices and racks, a page at a time.

import { button, h, labelled, number, options, remark, setChildren, table } from '../dom.js';
import { call, oneAtATime } from '../api.js';
import { showResult } from '../links.js';
import { pager, pageSize } from '../pager.js';
import { go, noFilters, parameter, remember, shown } from '../state.js';

/** @type {[string, string][]} */
export const fabricChoices = [['compute', 'Compute'], ['storage', 'Storage'], ['inband', 'In-band'], ['oob', 'Out-of-band']];

/** @param {string | null} name */
export const thingLink = (name) => (name ? h('a', { 'data-thing': name }, name) : '–');

/** @param {{device: string, cage: string, rack: string | null}} plug */
const plugCell = (plug) => h('div', {}, thingLink(plug.device), ` ${/^\d/.test(plug.cage) ? 'cage ' : ''}${plug.cage}`, h('small', {}, plug.rack ?? "the customer's own"));

/** @type {Record<string, [string[], (row: any) => import('../dom.js').Child[]]>} */
const layouts = {
  cables: [['Cable', 'Part', '>Route', '>Length', 'A end', 'Z end'], (row) => [
    h('div', {}, thingLink(row.cable), h('small', {}, row.fabric)), h('div', {}, h('code', {}, row.part), h('small', {}, row.kind)),
    `${number(row.routed_m, 1)} m`, `${number(row.length_m, 1)} m`, plugCell(row.a), h('div', {}, ...row.z.map(plugCell))]],
  devices: [['Device', 'Role', 'Model', 'Rack', '>U', '>Maximum'], (row) => [
    thingLink(row.name), row.role, h('code', {}, row.model), thingLink(row.rack), String(row.u ?? '–'),
    row.max_w > 0 ? `${number(row.max_w)} W` : '–']],
  racks: [['Rack', '>Hall', '>Row', '>Position', '>Load', '>Limit', '>Weight'], (row) => [
    thingLink(row.rack), String(row.hall), String(row.row), String(row.position), `${number(row.max_kw, 1)} kW`,
    `${number(row.limit_kw, 1)} kW`, row.kg > 0 ? `${number(row.kg)} kg` : 'unknown']],
};

/** Says which line of the bill the list is for, and how the two counts relate. */
function partNote() {
  const [part, term] = [parameter('part'), parameter('term')];
  const line = shown?.design.bom.find((/** @type {any} */ other) => other.part === part);
  if (!part) return null;
  const relation = { module: 'Listed are the cables that end in one.', cord: 'Listed are the devices that take them.', adapter: 'Listed are the nodes that take them.' }[String(line?.category)];
  return h('div', { class: 'verdict note' }, h('strong', {}, part),
    h('p', {}, line ? `${line.description}. ${number(line.installed)} installed and ${number(line.spare)} spare. ` : 'It is not on this bill. ',
      term && `Only ${term.split(':')[0]}. `, relation, ' ', button('Show everything', () => go(noFilters), { class: 'link' })));
}

/** @returns {import('./index.js').View} */
export function cablesView() {
  const results = h('div');
  const note = h('div');
  const kind = h('select', { input: (event) => go({ ...noFilters, table: event.target.value }) },
    ...options([['cables', 'Cables'], ['devices', 'Devices'], ['racks', 'Racks']]));
  const fabric = h('select', { input: (event) => go({ fabric: event.target.value, offset: '' }) },
    ...options([['', 'All'], ...fabricChoices]));
  const query = h('input', { type: 'search', placeholder: 'Label, device or rack', spellcheck: 'false' });
  const offset = () => Math.max(Math.floor(Number(parameter('offset'))) || 0, 0);
  const pages = pager((to) => go({ offset: String(to) }));

  const refresh = oneAtATime(() => showResult(results, async () => {
    setChildren(note, partNote());
    fabric.value = parameter('fabric');
    if (document.activeElement !== query) query.value = parameter('query');
    const filters = Object.fromEntries(['table', 'part', 'term', 'fabric', 'query'].map((name) => [name, parameter(name) || null]));
    const fetchPage = () => call('rows', { ...shown?.source, ...filters, offset: offset(), limit: pageSize });
    let page = await fetchPage();
    if (page.rows.length === 0 && page.total > 0) {
      remember({ offset: '' }); // The design has shrunk from under this page.
      page = await fetchPage();
    }
    kind.value = page.table;
    fabric.disabled = page.table === 'racks';
    pages.showPage(page.offset, page.total);
    const [headings, cells] = layouts[page.table];
    return [page.total > 0 ? table(page.table, headings, page.rows.map(cells)) : remark(`No ${page.table} match these filters.`)];
  }));
  query.addEventListener('input', () => {
    remember({ query: query.value, offset: '' });
    refresh();
  });

  const root = h('section', {}, h('h2', {}, 'Cables, devices and racks'), note,
    h('div', { class: 'row' }, labelled('List', kind), labelled('Fabric', fabric), labelled('Filter', query), pages.root), results);
  return { id: 'cables', name: 'Cables', root, refresh };
}
