// The spec beside others: those that the user keeps or opens, and variations of it.

import { button, h, labelled, number, options, percent, remark, table, toast } from '../dom.js';
import { call, oneAtATime } from '../api.js';
import { fileButton, textOf } from '../files.js';
import { show, showResult } from '../links.js';
import { go, openSpec, parameter, shown } from '../state.js';
import { bisection, costText, footnotes, known, tradeoff } from './tradeoff.js';

/** @typedef {import('./tradeoff.js').Scorecard} Scorecard */

/** @type {[string, (design: Scorecard) => string][]} */
const figures = [
  ['Platform', (d) => d.summary.platform],
  ['GPUs', (d) => number(d.summary.gpus)],
  ['Technology', (d) => d.compute.technology],
  ['Switch', (d) => d.compute.switch],
  ['Layout', (d) => d.compute.layout],
  ['Planes', (d) => number(d.compute.planes)],
  ['Oversubscription', (d) => `${number(d.compute.oversubscription, 2)}:1`],
  ['Adapters', (d) => number(d.compute.adapters)],
  ['Leaves', (d) => number(d.compute.leaves)],
  ['Spines', (d) => number(d.compute.spines)],
  ['Cores', (d) => number(d.compute.cores)],
  ['Switches, all fabrics', (d) => number(d.switches)],
  ['Modules', (d) => number(d.modules)],
  ['Cables', (d) => number(d.summary.cables)],
  ['Cable, km', (d) => number(Object.values(d.summary.cable_m).reduce((sum, metres) => sum + metres, 0) / 1000, 1)],
  ['Racks', (d) => number(d.summary.racks)],
  ['Network kW', (d) => known(d.summary.network_kw)],
  ['Total kW', (d) => known(d.summary.max_kw)],
  ['Cost', (d) => costText(d, 'total')],
  ['Cost of the network', (d) => costText(d, 'network')],
  ['Cost for each GPU', (d) => costText(d, 'per_gpu')],
  ['Bisection, Tb/s', bisection],
  ['Most switch hops', (d) => number(d.max_switch_hops)],
  ['Latency, µs', (d) => (d.latency_us === null ? 'unknown' : number(d.latency_us, 2))],
  ['all_reduce, GB/s', (d) => known(d.all_reduce_gb_s)],
  ['alltoall, GB/s', (d) => known(d.alltoall_gb_s)],
  ['Worst single failure', (d) => d.worst_failure.name ?? 'none'],
  ['GPUs that it cuts off', (d) => number(d.worst_failure.gpus_cut_off)],
  ['Bandwidth that it leaves', (d) => percent(d.worst_failure.bandwidth_left)],
  ['Warnings', (d) => number(d.warnings.length)],
];

const variations = ['compute.technology=infiniband,ethernet', 'compute.layout=rail-optimized,rail-only',
  'compute.oversubscription=1,2,4', 'compute.tiers=2,3', 'compute.planes=2,4', 'nodes=32,256'];

/** @type {Map<string, string>} Specs by name. */
const kept = new Map(JSON.parse(sessionStorage.getItem('kept') ?? '[]'));
const [list, results, plot] = [h('ul', { class: 'kept' }), h('div'), tradeoff()];
const vary = h('input', { list: 'variations', placeholder: variations[0], spellcheck: 'false' });

/** @param {Scorecard[]} designs */
function sideBySide(designs) {
  const priced = designs.some((d) => d.cost);
  const rows = figures.filter(([name]) => priced || !name.startsWith('Cost')).map(([name, text]) => {
    const cells = designs.map(text);
    return [name, ...cells.map((cell) => (cell === cells[0] ? cell : h('strong', {}, cell)))];
  });
  return h('div', { class: 'comparison' }, table('Comparison', ['Design', ...designs.map((d, i) => `>${i + 1}. ${d.name}`)], rows));
}

let compared = '';
let design = shown;

const compare = oneAtATime(async () => {
  const asked = JSON.stringify([parameter('vary'), ...kept]);
  if (!list.isConnected || (asked === compared && design === shown)) return;
  [compared, design] = [asked, shown];
  if (document.activeElement !== vary) vary.value = parameter('vary');
  show(list, ...[...kept].map(([name, spec]) => h('li', {}, h('strong', {}, name),
    button('Edit', () => openSpec(spec), { class: 'link', 'aria-label': `Edit ${name}` }),
    button('Remove', () => change(() => kept.delete(name)), { class: 'link', 'aria-label': `Remove ${name}` }))));
  /** @type {Scorecard[]} */
  let designs = [];
  await showResult(results, async () => {
    ({ designs } = await call('compare', {
      specs: { 'This spec': shown?.source.spec, ...Object.fromEntries(kept) },
      files: shown?.source.files,
      vary: parameter('vary').split(';').filter((axis) => axis.trim()),
    }));
    return [
      remark(designs.length < 2 ? 'Keep this design and then change the spec, open other specs, or vary a key.' : 'What differs from the first is in bold.'),
      sideBySide(designs), remark(footnotes(designs))];
  });
  plot.showDesigns(designs);
});

/** @param {() => unknown} edit Of the kept specs. */
function change(edit) {
  edit();
  sessionStorage.setItem('kept', JSON.stringify([...kept]));
  return compare();
}

/**
 * Keeps a spec to compare with, for as long as the tab is open.
 * @param {string} name
 * @param {string} spec
 */
export function keep(name, spec) {
  let free = name;
  for (let i = 2; free === 'This spec' || (kept.has(free) && kept.get(free) !== spec); i += 1) free = `${name} (${i})`;
  toast(`Kept as “${free}”, under Compare.`);
  return change(() => kept.set(free, spec));
}

/** @returns {import('./index.js').View} */
export function compareView() {
  vary.addEventListener('change', () => go({ vary: vary.value.trim() }));
  const field = labelled('Vary a key; put ; between several', vary);
  field.classList.add('grow');
  const keepThis = () => shown && keep(shown.design.summary.name || `${number(shown.design.summary.gpus)} ${shown.design.summary.platform}`, shown.source.spec);
  const root = h('section', {}, h('h2', {}, 'Designs side by side'),
    h('div', { class: 'row' }, button('Keep this design', keepThis),
      fileButton('Open specs', { id: 'compare-files', accept: '.yaml,.yml,.json', multiple: true }, async (files) => {
        for (const file of files) keep(file.name.replace(/\.[^.]*$/, ''), await textOf(file));
      }),
      field, h('datalist', { id: 'variations' }, ...options(variations.map((axis) => [axis, ''])))),
    list, plot.root, results);
  return { id: 'compare', name: 'Compare', root, refresh: compare };
}
