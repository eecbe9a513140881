// Holds captures of the built cabling, or someone else's quote, against the design.

import { button, capitalised, diagnosticList, h, labelled, number, options, remark, sentence, setChildren, table, tiles, verdict } from '../dom.js';
import { call, oneAtATime, uploadsOf } from '../api.js';
import { download } from '../actions.js';
import { fileButton, onDrop } from '../files.js';
import { showResult } from '../links.js';
import { pager, pageSize } from '../pager.js';
import { shown } from '../state.js';
import { fabricChoices, thingLink } from './cables.js';
import { oncePerDesign } from './sections.js';

/** @typedef {'captures' | 'quote'} Kind */

/** @type {import('../api.js').Uploads} */
let uploads = {};
/** @type {Kind} */
let kind = 'captures';
let offset = 0;

const results = h('div', { id: 'findings' });
const fabric = h('select', {}, ...options([['', 'Those in the captures'], ...fabricChoices]));
const fabricField = h('div', { class: 'row' }, labelled('Fabric', fabric));
const pages = pager((to) => {
  offset = to;
  return judge();
});

/** @param {string} cell A job at two ports names both. */
const links = (cell) => h('div', {}, ...cell.split('; ').filter(Boolean).map((name) => h('div', {}, thingLink(name))));

/** @param {any} item */
function punchRow(item) {
  return [
    h('span', { class: `badge ${item.severity}` }, capitalised(item.kind)),
    h('div', {}, sentence(item.message), h('small', {}, item.action)),
    h('div', {}, links(item.rack), item.u && h('small', {}, `U${item.u.replaceAll('; ', ', U')}`)),
    links(item.cable)];
}

async function cabling() {
  const fields = { observed: uploads, fabric: fabric.value || null };
  const reply = await call('verify', { ...shown?.source, ...fields, offset, limit: pageSize });
  const title = { pass: 'The cabling matches the design', fail: 'The cabling differs from the design' }[String(reply.verdict)];
  const any = reply.total_findings > 0;
  pages.showPage(offset, reply.total_findings);
  return [
    verdict(reply.verdict, title ?? 'The captures do not show enough to judge',
      h('p', {}, Object.keys(uploads).join(', '), reply.fabrics.length > 0 && `, against: ${reply.fabrics.join(', ')}.`)),
    tiles(Object.entries(reply.counts).map(([name, count]) => [capitalised(name), number(count), count === 1 ? 'link' : 'links'])),
    any && h('div', { class: 'row' }, button('Save the punch list', () => download('punch-list', fields)), pages.root),
    any && table('Punch list', ['Kind', '~Finding, and what to do', 'Rack', 'Cable'], reply.findings.map(punchRow)),
    diagnosticList(reply.diagnostics)];
}

/** @type {Set<string>} The bill's categories that the quote need not have. */
const elsewhere = new Set();
const categories = h('fieldset', {
  change: ({ target }) => {
    elsewhere[target.checked ? 'add' : 'delete'](target.value);
    judge();
  },
});

function listCategories() {
  /** @type {Set<string>} */
  const names = new Set(shown?.design.bom.map((/** @type {any} */ line) => line.category));
  setChildren(categories, h('legend', {}, 'Bought elsewhere, so the quote need not have them'), ...[...names].map((name) =>
    h('label', {}, h('input', { type: 'checkbox', value: name, checked: elsewhere.has(name) }), name)));
}

async function quote() {
  const reply = await call('audit', { ...shown?.source, quote: uploads, without: [...elsewhere] });
  const title = { pass: 'The quote covers the design', fail: 'The design cannot be built from this quote' }[String(reply.verdict)];
  return [
    verdict(reply.verdict, title ?? 'The quote does not say enough to judge', h('p', {}, Object.keys(uploads).join(', '))),
    diagnosticList([...reply.findings, ...reply.diagnostics]),
    h('details', {}, h('summary', {}, 'How each line was understood'),
      table('Lines of the quote', ['>Line', '~Written', 'Taken as', '>Quoted', '>Used'], reply.lines.map((/** @type {any} */ line) =>
        [String(line.line), line.name, line.taken_as || 'Not identified', number(line.quantity), number(line.used)])))];
}

const judge = oneAtATime(() => showResult(results, async () => {
  const none = Object.keys(uploads).length === 0;
  fabricField.hidden = none || kind !== 'captures';
  categories.hidden = none || kind !== 'quote';
  if (none) return [remark('The findings will show here, and follow the spec as you change it.')];
  return kind === 'quote' ? quote() : cabling();
}));

/**
 * @param {Kind} what
 * @param {File[]} files
 */
async function take(what, files) {
  uploads = await uploadsOf(files);
  [kind, offset, fabric.value] = [what, 0, ''];
  await judge();
}

/**
 * Takes files that were dropped on no zone: a table is a quote, and all else is a capture.
 * @param {File[]} files
 */
export function checkFiles(files) {
  return take(files.length === 1 && /\.(csv|tsv|xlsx)$/i.test(files[0].name) ? 'quote' : 'captures', files);
}

/**
 * @param {Kind} what
 * @param {string} title
 * @param {string} formats
 */
function zone(what, title, formats) {
  const element = h('div', { class: 'zone', id: `${what}-zone` }, h('strong', {}, title), h('small', {}, formats),
    fileButton(`Choose ${what === 'quote' ? 'a quote' : what}`, { id: `${what}-file`, multiple: what === 'captures' }, (files) => take(what, files)));
  onDrop(element, (files) => take(what, files));
  return element;
}

/** @returns {import('./index.js').View} */
export function checkView() {
  const fromTheTop = () => {
    offset = 0;
    return judge();
  };
  fabric.addEventListener('change', fromTheTop);
  const refresh = oncePerDesign(() => {
    listCategories();
    return fromTheTop();
  });
  const root = h('section', {}, h('h2', {}, 'Check what was built, or what is offered'),
    h('div', { class: 'zones' },
      zone('captures', 'Drop captures of the cabling', 'ibnetdiscover, iblinkinfo, ibdiagnet or LLDP. Name an LLDP file after its switch.'),
      zone('quote', 'Drop a quote', "A vendor's bill as CSV or xlsx, with parts and quantities.")),
    fabricField, categories, results);
  return { id: 'check', name: 'Check', root, refresh };
}
