// The user's prices, from a list or typed here, and the cost of owning the cluster.

import { button, counted, csvText, h, labelled, number, remark, saveFile, setChildren, table, verdict } from '../dom.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { current, shown } from '../design.js';
import { attempt } from '../diagnostics.js';
import { extrasEditor } from '../form/editors.js';
import { fields, pricesField } from '../form/sidebar.js';
import { show } from '../links.js';
import { textFile } from '../project/files.js';
import { project, setKeys } from '../project/project.js';
import { keyFields } from './controls.js';
import { sections } from './sections.js';

const typedName = 'typed-prices.csv';

/** The currency stands among the typed prices, under a name that no part has. */
const currencyKey = '';

/** @returns {any[]} */
const bill = () => shown?.design.bom ?? [];

/** @param {string[][]} parts Each is a part and its description, to be sent for prices. */
export function savePartsToPrice(parts) {
  saveFile(new Blob([csvText([['part', 'description', 'price'], ...parts.map(([part, description]) => [part, description ?? '', ''])])]), 'parts-to-price.csv');
}

/** @param {number} price Three decimals could be read as thousands. */
const priceText = (price) => price.toFixed(4).replace(/00$/, '');

/** What has been typed, or else what the list gives for this bill. */
function pricesByPart() {
  const listed = bill().filter((line) => typeof line.unit_price === 'number').map((line) => [line.part, priceText(line.unit_price)]);
  return { [currencyKey]: shown?.design.cost?.currency ?? '', ...Object.fromEntries(listed), ...project.work.typedPrices };
}

/** The rows of the user's list, for the typed prices to start from. A length follows its family after a tab. */
async function listedPrices() {
  const currency = shown?.design.cost?.currency ?? '';
  const { rows } = shown?.design.cost ? await call('price-list', shown.source) : { rows: [] };
  const own = rows.filter((/** @type {any} */ row) => !row.currency || !currency || row.currency === currency);
  return { [currencyKey]: currency, ...Object.fromEntries(own.map((/** @type {any} */ row) => [row.length_m ? `${row.part}\t${row.length_m}` : row.part, priceText(row.price)])) };
}

/**
 * @param {string} part
 * @param {string} text
 */
const setPrice = (part, text) => attempt('The price was not kept', async () => {
  const listed = Object.keys(project.work.typedPrices).length === 0 ? await listedPrices() : {};
  const plain = (/** @type {string} */ name) => name.toLowerCase().replace(/[^a-z0-9\t]/g, '');
  const others = Object.entries({ ...listed, ...project.work.typedPrices }).filter(([name]) => plain(name) !== plain(part));
  const typedPrices = { ...Object.fromEntries(others), [part]: text.trim() };
  const rows = Object.entries(typedPrices).filter(([name, price]) => name !== currencyKey && price)
    .map(([name, price]) => [name.split('\t')[0], name.split('\t')[1] ?? '', price, typedPrices[currencyKey] ?? '']);
  const files = { ...project.work.files, [typedName]: textFile(csvText([['part', 'length_m', 'price', 'currency'], ...rows])) };
  setKeys({ prices: rows.length > 0 ? typedName : null }, 'Type a price', { also: { typedPrices, files } });
});

/**
 * @param {string} part
 * @param {string} label
 */
const priceInput = (part, label) => h('input', {
  size: 11, inputmode: part === currencyKey ? 'text' : 'decimal', 'aria-label': label, 'data-price': part, change: (event) => setPrice(part, event.target.value),
});

/** @returns {import('./index.js').View} */
export function pricesView() {
  const [total, lines] = [h('div'), h('div')];
  const currency = priceInput(currencyKey, 'Currency');
  currency.placeholder = 'none given';
  let listedFor = '';
  const money = (/** @type {number} */ amount) => amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });

  // The fields stay while the figures change, so that one can type down the column.
  function refresh() {
    if (listedFor !== String(bill().map((line) => [line.part, line.quantity]))) {
      listedFor = String(bill().map((line) => [line.part, line.quantity]));
      show(lines, table('Prices', ['~Part', '>Quantity', '>Unit price', '>Cost'], bill().map((line) => [
        h('div', {}, h('code', {}, line.part), h('small', {}, line.description)), number(line.quantity), priceInput(line.part, `Price of ${line.part}`), h('span', { class: 'cost' })])));
    }
    const prices = pricesByPart();
    for (const input of [currency, ...lines.querySelectorAll('input')]) {
      if (input !== document.activeElement) input.value = prices[input.dataset.price ?? ''] ?? '';
    }
    lines.querySelectorAll('.cost').forEach((cell, i) => { cell.textContent = typeof bill()[i].cost === 'number' ? money(bill()[i].cost) : '–'; });
    const cost = shown?.design.cost;
    setChildren(total, cost ? verdict(cost.complete ? 'pass' : 'warning', `${money(cost.total)} ${cost.currency ?? ''}`,
      h('p', {}, cost.complete ? 'Every line is priced.' : `That leaves out ${counted(cost.unpriced_lines, 'line')} with no price.`,
        'cost.discount' in current.values && ' These prices are before your discount, which Ownership and Proposal take off each.'))
      : verdict('note', 'Nothing is priced', h('p', {}, bill().length > 0 ? 'Railwright knows no prices. Give your own list, or type the list’s prices below.' : 'The bill is empty: no part of this cluster is known.')));
  }

  // A list that is uploaded takes the place of all prices, so this one has those that are known too.
  function saveList() {
    const prices = pricesByPart();
    const rows = bill().map(({ part, description }) => [part, description, prices[part] ?? '', prices[currencyKey]]);
    saveFile(new Blob([csvText([['part', 'description', 'price', 'currency'], ...rows])]), 'prices.csv');
  }
  const root = h('section', {}, h('h2', {}, 'Your prices'), total, keyFields(() => [pricesField()]),
    h('div', { class: 'row' }, labelled('Currency', currency), button('Save a price list to fill in', saveList)), lines,
    remark('Your prices go into no link and no download, unless you ask. The project’s own file has them.'));
  return { id: 'prices', name: 'Prices', root, refresh };
}

/** @returns {import('./index.js').View} */
export function ownershipView() {
  const figures = ['years', 'energy_per_kwh', 'pue', 'utilization', 'idle_load', 'rack_per_month', 'support', 'discount', 'margin'];
  const form = keyFields(() => [...fields(...figures.map((name) => `cost.${name}`)), extrasEditor()]);
  const results = area(() => [shown], async (outdated) => (Object.keys(current.values).some((key) => key.startsWith('cost.'))
    ? sections(['ownership'], outdated) : [remark('No figure has a default. What you leave empty is left out of the total.')]));
  return { id: 'ownership', name: 'Ownership', root: h('div', {}, h('h2', {}, 'What it costs to own'), form, results.root), refresh: results.refresh };
}
