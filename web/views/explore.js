// Searches what the spec leaves open, and shows the designs that no other beats.

import { button, counted, form, h, listed, number, ratios, remark, table, toast, verdict } from '../dom.js';
import { call, latestOnly, reasonsOf } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { attempt, diagnosticList } from '../diagnostics.js';
import { presentSource } from '../downloads.js';
import { labelOf, wordFor } from '../form/labels.js';
import { choose, project, setKeys } from '../project/project.js';
import { keep } from './compare.js';
import { chosen, chosenAmong, listChoice, textChoice, tickChoice } from './controls.js';
import { savePartsToPrice } from './prices.js';
import { bisection, costText, footnotes, known, tiersOf, tradeoff } from './tradeoff.js';

/** @typedef {import('./tradeoff.js').Scorecard} Scorecard */
/** @typedef {{title: string, spec: string, prices: unknown, reply: any, yours: Scorecard[]}} Found */

const limits = {
  max_kw: 'Most kW',
  max_network_kw: 'Most network kW',
  max_cost: 'Most total cost',
  max_switches: 'Most switches',
  max_racks: 'Most racks',
  max_oversubscription: 'Highest ratio',
  max_cut_off: 'Most GPUs cut off',
  min_bisection: 'Least Tb/s',
};

/** @type {Record<string, (design: Scorecard) => number>} The least first. */
const orders = {
  Rank: (d) => Number(d.name),
  'Total cost': (d) => d.cost?.total ?? 0,
  Switches: (d) => d.switches,
  Modules: (d) => d.modules,
  'Network kW': (d) => d.summary.network_kw,
  Bisection: (d) => -d.bisection_at_least_tbps,
  'GPUs cut off': (d) => d.switch_failure.gpus_cut_off,
};
const orderChoices = () => Object.keys(orders).map((name) => [name, name]);

/** @param {Scorecard} design */
const changesOf = (design) => Object.fromEntries(Object.entries(design.changes).map(([key, value]) => [key, value === 'null' ? null : value]));

/**
 * @param {Scorecard} design
 * @param {Found} found
 */
function resultRow(design, found) {
  const { compute, name } = design;
  const use = () => {
    setKeys(changesOf(design), `Use design ${name}`, { also: { spec: found.spec } });
    toast(`Design ${name} is now set in the spec. Undo returns to yours.`, 5);
  };
  const keepIt = () => attempt('It was not kept', async () => {
    const { spec } = await call('spec', { spec: found.spec, set: changesOf(design) });
    keep(`${compute.switch}, ${compute.layout}, ${ratios(compute)}`, { spec, files: shown?.source.files });
  });
  return [
    h('div', {}, h('strong', {}, `${name}. `), `${wordFor(compute.technology)}, ${compute.switch}, ${compute.layout}, ${ratios(compute)}`,
      h('small', {}, `${counted(design.summary.gpus, 'GPU')}, ${counted(compute.planes, 'plane')}, ${counted(tiersOf(design).length, 'tier')}, `
        + `${compute.media} media${design.warnings.length > 0 ? `, ${counted(design.warnings.length, 'warning')}` : ''}`),
      design.training && h('small', {}, `${known(design.training.tokens_per_s)} tokens a second`)),
    design.cost ? h('div', {}, costText(design, 'total'), h('small', {}, `network ${costText(design, 'network')}`)) : number(design.switches),
    number(design.modules), known(design.summary.network_kw),
    h('div', {}, bisection(design), h('small', {}, design.any_to_any_gbps > 0 ? `${known(design.any_to_any_gbps)} Gb/s a GPU` : 'by rail')),
    number(design.switch_failure.gpus_cut_off),
    h('span', {}, button('Use', use, { 'aria-label': `Use design ${name}` }), ' ', button('Keep', keepIt, { 'aria-label': `Keep design ${name}` }))];
}

/**
 * @param {string} title
 * @param {Scorecard[]} designs
 * @param {Found} found
 */
function resultTable(title, designs, found) {
  const order = orders[chosenAmong('explore.order', orderChoices())];
  return table(title, ['~Compute fabric', designs[0].cost ? '>Total cost' : '>Switches', '>Modules', '>Network kW', '>Bisection, Tb/s', '>Cut off by a switch', '>Take it'],
    designs.toSorted((a, b) => order(a) - order(b)).map((design) => resultRow(design, found)));
}

/** @param {any} search */
function searchText(search) {
  const keys = Object.keys(search.axes).filter((key) => search.axes[key].length > 1).map((key) => labelOf(key).toLowerCase());
  const fates = Object.entries({
    unbuildable: 'cannot be built',
    repeated: 'repeat another',
    outside_constraints: 'break a limit',
    beaten_on_sizing: 'are beaten on sizing',
    built: 'were built, checked and ranked',
  }).filter(([fate]) => search[fate] > 0).map(([fate, text]) => `${number(search[fate])} ${text}`);
  return `${counted(search.candidates, 'candidate')}${keys.length > 0 ? `, by ${keys.join(', ')}` : ''}: ${fates.join('; ')}.`;
}

/**
 * @param {Scorecard[]} designs
 * @param {Found} found
 */
function unpricedDesigns(designs, found) {
  /** @type {string[]} */
  const parts = [...new Set(designs.flatMap((design) => design.cost.unpriced_parts))].sort();
  return h('details', { id: 'unpriced' }, h('summary', {}, `${counted(designs.length, 'design')} cannot be ranked, for lack of ${counted(parts.length, 'price')}`),
    h('p', {}, `To rank them, price ${listed(parts)}. `, button('Save these parts', () => savePartsToPrice(parts.map((part) => [part])), { class: 'link' })),
    resultTable('Designs with unpriced parts', designs, found));
}

const pricesNow = () => Object.values(shown?.source.files ?? {}).map(({ base64 }) => base64.length).join();

/**
 * @param {Found} found
 * @param {ReturnType<typeof tradeoff>} plot
 */
function front(found, plot) {
  const { designs, search, diagnostics } = found.reply;
  const ranked = designs.filter((/** @type {Scorecard} */ design) => !design.cost?.unpriced);
  const unpriced = designs.filter((/** @type {Scorecard} */ design) => design.cost?.unpriced);
  const isStale = found.spec !== shown?.source.spec || found.prices !== pricesNow();
  plot.showDesigns(ranked.length > 0 ? [...ranked.map((/** @type {Scorecard} */ design) => ({ ...design, mark: design.name })), ...found.yours.map((design) => ({ ...design, yours: true }))] : []);
  return [
    isStale && verdict('warning', `These are for the spec as it was: ${found.title}`, h('p', {}, 'Search again for the present one. “Use” returns to that spec.')),
    designs.length > 0 && h('h3', {}, `${counted(ranked.length, search.by_cost ? 'fully priced design' : 'design')} that no other beats`),
    plot.root,
    ranked.length > 1 && h('div', { class: 'row' }, listChoice('Sort by', 'explore.order', orderChoices)),
    ranked.length > 0 && resultTable('Designs that no other beats', ranked, found),
    unpriced.length > 0 && unpricedDesigns(unpriced, found),
    diagnosticList(diagnostics),
    remark(searchText(search), ' ', designs.length > 0 && footnotes(designs))];
}

/** @returns {import('./index.js').View} */
export function exploreView() {
  const plot = tradeoff();
  const [next, trouble] = [latestOnly(), h('div')];
  const results = area(() => [shown, project.choices.found, chosen('explore.order')], async () => {
    if (project.choices.found) return front(project.choices.found, plot);
    return [remark(shown?.source.pack ? 'A search starts from a spec, and this is a pack.'
      : 'Search tries each technology, switch, layout, count of planes, ratio, count of tiers and medium '
      + 'that the spec does not set, and keeps the designs that no other beats on cost, bandwidth and resilience.')];
  }, h('div', { class: 'comparison' }));

  async function search() {
    const [outdated, owner] = [next(), project];
    trouble.replaceChildren();
    trouble.setAttribute('aria-busy', 'true');
    try {
      const source = await presentSource();
      const [title, prices, byBudget] = [shown?.title, pricesNow(), chosen('explore.budget')];
      const constraints = Object.fromEntries(Object.keys(limits).map((name) => [name, chosen(`explore.${name}`)]).filter(([, value]) => value));
      const reply = await call('explore', { ...source, constraints, size: byBudget ? 'budget' : 'spec' }, outdated);
      const yours = reply.designs.length > 0 && !byBudget ? (await call('compare', { specs: { yours: source.spec }, files: source.files }, outdated)).designs : [];
      for (const design of reply.designs) Object.assign(design, { spec: null, spec_yaml: null });
      if (owner === project) choose('found', { title, spec: source.spec, prices, reply, yours });
    } catch (error) {
      if (outdated.aborted) return;
      const reasons = reasonsOf(error).map((d) => ({ ...d, message: d.message.replace(/\b(max|min)_\w+/, (name) => `“${limits[/** @type {keyof typeof limits} */ (name)] ?? name}”`) }));
      trouble.append(reasons[0].code === 'CANCELLED' ? remark('The search was cancelled.') : verdict('error', 'The search did not run', diagnosticList(reasons)));
    }
    trouble.removeAttribute('aria-busy');
  }

  const start = h('button', { class: 'primary' }, 'Search');
  const root = h('section', {}, h('h2', {}, 'Find the best design'),
    form(search, {}, h('div', { class: 'row limits' }, ...Object.entries(limits).map(([name, text]) => textChoice(text, `explore.${name}`, { size: 9, placeholder: 'any' }))),
      h('div', { class: 'row' }, start, tickChoice('Instead of the spec’s size, the most GPUs within the kW', 'explore.budget'))),
    trouble, results.root);
  const refresh = () => {
    start.disabled = Boolean(shown?.source.pack);
    results.refresh();
  };
  return { id: 'explore', name: 'Explore', root, refresh };
}
