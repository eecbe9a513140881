// Searches what the spec leaves open, and shows the designs that no other beats.

import { button, counted, diagnosticList, h, labelled, number, remark, table, toast } from '../dom.js';
import { call } from '../api.js';
import { show, showResult } from '../links.js';
import { openSpec, shown } from '../state.js';
import { keep } from './compare.js';
import { bisection, costText, footnotes, known, tiersOf, tradeoff } from './tradeoff.js';

/** @typedef {import('./tradeoff.js').Scorecard} Scorecard */

const limits = {
  max_kw: 'Most kW',
  max_network_kw: 'Most network kW',
  max_cost: 'Most cost',
  max_switches: 'Most switches',
  max_racks: 'Most racks',
  max_oversubscription: 'Highest ratio',
  max_cut_off: 'Most GPUs cut off',
  min_bisection: 'Least Tb/s',
};

/**
 * @param {Scorecard} design
 * @param {boolean} priced
 */
function resultRow(design, priced) {
  const { compute, name } = design;
  const use = () => {
    openSpec(design.spec_yaml);
    toast(`Design ${name} is now the spec. Back returns to yours.`, 5);
  };
  return [
    h('strong', {}, name),
    h('div', {}, `${compute.switch}, ${compute.layout}, ${number(compute.oversubscription, 2)}:1`,
      h('small', {}, `${counted(design.summary.gpus, 'GPU')}, ${counted(compute.planes, 'plane')}, ${counted(tiersOf(design).length, 'tier')}, `
        + `${compute.media} media${design.warnings.length > 0 ? `, ${counted(design.warnings.length, 'warning')}` : ''}`)),
    priced ? costText(design, 'network') : number(design.switches), number(design.modules), known(design.summary.network_kw),
    bisection(design), design.any_to_any_gbps > 0 ? known(design.any_to_any_gbps) : 'by rail', number(design.switch_failure.gpus_cut_off),
    h('span', {}, button('Use', use, { 'aria-label': `Use design ${name}` }), ' ',
      button('Keep', () => keep(`Result ${name}`, design.spec_yaml), { 'aria-label': `Keep design ${name}` }))];
}

/** @param {any} search */
function searchText(search) {
  const keys = Object.keys(search.axes).filter((key) => search.axes[key].length > 1).map((key) => key.replace('compute.', ''));
  const fates = Object.entries({
    unbuildable: 'cannot be built',
    repeated: 'repeat another',
    outside_constraints: 'break a limit',
    beaten_on_sizing: 'are beaten on sizing',
    built: 'were built, checked and ranked',
  }).filter(([fate]) => search[fate] > 0).map(([fate, text]) => `${number(search[fate])} ${text}`);
  return `${counted(search.candidates, 'candidate')}${keys.length > 0 ? `, by ${keys.join(', ')}` : ''}: ${fates.join('; ')}.`;
}

/** @param {any} reply */
function front({ designs, search, diagnostics }) {
  return [
    designs.length > 0 && table('Designs that no other beats',
      ['No.', '~Compute fabric', search.by_cost ? '>Network cost' : '>Switches', '>Modules', '>Network kW', '>Bisection, Tb/s', '>Any to any, Gb/s a GPU', '>Cut off by a switch', '>Take it'],
      designs.map((/** @type {Scorecard} */ design) => resultRow(design, search.by_cost))),
    diagnosticList(diagnostics),
    remark(searchText(search), ' ', designs.length > 0 && footnotes(designs))];
}

/** @returns {import('./index.js').View} */
export function exploreView() {
  const [note, results, plot] = [h('div', { role: 'status' }), h('div', { class: 'comparison' }), tradeoff()];
  const inputs = Object.entries(limits).map(([name, text]) => ({ name, text, input: h('input', { size: 9, placeholder: 'any' }) }));
  const budget = h('input', { type: 'checkbox' });
  const start = h('button', { class: 'primary' }, 'Search');
  /** @type {import('../state.js').Built | null} */
  let searched = null;
  let found = '';

  async function refresh() {
    if (start.disabled) return;
    show(note, !searched ? remark('Search tries each technology, switch, layout, count of planes, ratio, count of tiers and medium '
      + 'that the spec does not set, and keeps the designs that no other beats on cost, bandwidth and resilience.')
      : h('h3', {}, found, searched !== shown && ' (for the spec as it was)'));
  }

  async function search() {
    searched = shown;
    start.disabled = true;
    const began = Date.now();
    const seconds = h('span', { 'aria-hidden': 'true' });
    const clock = setInterval(() => { seconds.textContent = ` ${Math.round((Date.now() - began) / 1000)} s`; }, 1000);
    show(note, h('h3', {}, 'Searching…', seconds));
    /** @type {Scorecard[]} */
    let designs = [];
    /** @type {Scorecard[]} */
    let yours = [];
    await showResult(results, async () => {
      const constraints = Object.fromEntries(inputs.filter(({ input }) => input.value.trim()).map(({ name, input }) => [name, input.value]));
      const reply = await call('explore', { ...searched?.source, constraints, size: budget.checked ? 'budget' : 'spec' });
      ({ designs } = reply);
      if (designs.length > 0 && !budget.checked) {
        yours = (await call('compare', { specs: { yours: searched?.source.spec }, files: searched?.source.files })).designs;
      }
      return front(reply);
    });
    clearInterval(clock);
    found = designs.length > 0 ? `${counted(designs.length, 'design')} that no other beats` : 'No design was found';
    start.disabled = false;
    plot.showDesigns([...designs, ...yours.map((design) => ({ ...design, yours: true }))]);
    await refresh();
  }

  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    search();
  };
  const root = h('section', {}, h('h2', {}, 'Find the best design'),
    h('form', { submit }, h('div', { class: 'row limits' }, ...inputs.map(({ text, input }) => labelled(text, input))),
      h('div', { class: 'row' }, start, h('label', { class: 'tick' }, budget, 'Instead of the spec’s size, the most GPUs within the kW'))),
    note, plot.root, results);
  return { id: 'explore', name: 'Explore', root, refresh };
}
