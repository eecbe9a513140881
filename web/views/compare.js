// The spec beside others: those that the user keeps or opens, and variations of it.

import { amountText, button, cableMetres, h, labelled, number, options, percent, ratios, remark, setChildren, table, toast } from '../dom.js';
import { go, parameter } from '../address.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { current, shown, signatureOf } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { wordFor } from '../form/labels.js';
import { fileButton } from '../project/files.js';
import { sourceOf } from '../project/open.js';
import { change, project } from '../project/project.js';
import { bisection, costText, footnotes, known, tradeoff } from './tradeoff.js';

/** @typedef {import('../project/project.js').Source} Source */
/** @typedef {import('./tradeoff.js').Scorecard} Scorecard */

/** @type {(design: Scorecard, figure: number) => string} An import may know no cable. */
const ofCables = (design, figure) => (design.summary.cables === 0 ? 'unknown' : number(figure, 1));

/** @type {(text: (design: Scorecard) => string | undefined) => (design: Scorecard) => string | undefined} A design may have no compute fabric. */
const ofCompute = (text) => (design) => (design.compute.leaves > 0 ? text(design) : undefined);

/** @type {[string, (design: Scorecard) => string | undefined][]} */
const figures = [
  ['Platform', (d) => [...new Set(d.platforms.split('+'))].join(', ')],
  ['GPUs', (d) => number(d.summary.gpus)],
  ['Technology', ofCompute((d) => wordFor(d.compute.technology))],
  ['Routing', ofCompute((d) => (d.compute.routing ? wordFor(d.compute.routing) : undefined))],
  ['Switch', ofCompute((d) => d.compute.switch)],
  ['Layout', ofCompute((d) => d.compute.layout)],
  ['Planes', ofCompute((d) => number(d.compute.planes))],
  ['Oversubscription', ofCompute((d) => ratios(d.compute))],
  ['Compute adapters', (d) => number(d.compute.adapters)],
  ['Leaves', (d) => number(d.compute.leaves)],
  ['Spines', (d) => number(d.compute.spines)],
  ['Cores', (d) => number(d.compute.cores)],
  ['Switches, all fabrics', (d) => number(d.switches)],
  ['Modules', (d) => ofCables(d, d.modules)],
  ['Cables', (d) => ofCables(d, d.summary.cables)],
  ['Cable, km', (d) => ofCables(d, cableMetres(d.summary) / 1000)],
  ['Racks', (d) => number(d.summary.racks)],
  ['Network kW', (d) => known(d.summary.network_kw)],
  ['Total kW', (d) => known(d.summary.max_kw)],
  ['Cost', (d) => (d.cost ? costText(d, 'total') : undefined)],
  ['Cost of the network', (d) => (d.cost ? costText(d, 'network') : undefined)],
  ['Cost for each GPU', (d) => (d.cost ? costText(d, 'per_gpu') : undefined)],
  ['Cost of ownership', (d) => (d.ownership ? amountText(d.ownership.total, d.ownership.fully_priced, d.ownership.currency) : undefined)],
  ['Tokens a second', (d) => (d.training ? known(d.training.tokens_per_s) : undefined)],
  ['Bisection, Tb/s', ofCompute(bisection)],
  ['Most switch hops', ofCompute((d) => number(d.max_switch_hops))],
  ['Latency, µs', ofCompute((d) => (d.latency_us === null ? 'unknown' : number(d.latency_us, 2)))],
  ['all_reduce, GB/s', ofCompute((d) => known(d.all_reduce_gb_s))],
  ['alltoall, GB/s', ofCompute((d) => known(d.alltoall_gb_s))],
  ['Worst failure in the fabric', ofCompute((d) => d.worst_failure.name ?? 'none')],
  ['GPUs that it cuts off', ofCompute((d) => number(d.worst_failure.gpus_cut_off))],
  ['Bandwidth that it leaves', ofCompute((d) => percent(d.worst_failure.bandwidth_left))],
  ['Warnings', (d) => d.warnings.map((/** @type {string} */ code) => code.toLowerCase().replaceAll('_', ' ')).join('; ') || 'none'],
];

const variations = ['compute.technology=infiniband,ethernet', 'compute.layout=rail-optimized,rail-only',
  'compute.oversubscription=1,2,4', 'compute.tiers=2,3', 'compute.planes=2,4', 'nodes=32,256'];

const ownName = 'This design';

/** @param {Scorecard[]} designs */
function sideBySide(designs) {
  const rows = figures.filter(([, text]) => designs.some(text)).map(([name, text]) => {
    const cells = designs.map((design) => text(design) ?? '–');
    return [name, ...cells.map((cell) => (cell === cells[0] ? cell : h('strong', {}, cell)))];
  });
  return h('div', { class: 'comparison across' }, table('Comparison', ['Design', ...designs.map((d, i) => `>${i + 1}. ${d.name}`)], rows));
}

/** @param {string} name */
function freeName(name) {
  let free = name;
  for (let i = 2; free === ownName || project.work.kept.some((one) => one.name === free); i += 1) free = `${name} (${i})`;
  return free;
}

/**
 * Keeps a design in the project, to compare with.
 * @param {string} name
 * @param {Source} source
 */
export function keep(name, source) {
  const same = project.work.kept.find((one) => signatureOf(one.source) === signatureOf(source));
  toast(same ? `It is kept already, as “${same.name}”.` : `Kept as “${freeName(name)}”, under Compare.`);
  if (!same) change(`Keep ${name}`, { kept: [...project.work.kept, { name: freeName(name), source }] });
}

/**
 * @param {{name: string, source: Source}} one
 */
function keptItem(one) {
  const { name, source } = one;
  const rename = (/** @type {any} */ { target }) => change(`Rename ${name}`, {
    kept: project.work.kept.map((other) => (other === one && target.value.trim() ? { source, name: freeName(target.value.trim()) } : other)),
  });
  const edit = () => {
    change(`Edit ${name}`, { spec: source.spec ?? '', files: { ...source.files, ...project.work.files }, pack: source.pack ?? null, pending: [] });
    toast(`“${name}” is now the design. Undo returns to the last one.`, 5);
  };
  return h('li', {}, h('input', { value: name, size: Math.min(name.length + 2, 44), 'aria-label': `Name of ${name}`, change: rename }),
    button('Edit', edit, { class: 'link', 'aria-label': `Edit ${name}` }),
    button('Remove', () => change(`Remove ${name}`, { kept: project.work.kept.filter((other) => other !== one) }), { class: 'link', 'aria-label': `Remove ${name}` }));
}

/** Every spec is compared at the present prices, with the present terms of ownership and workload. */
function compareFields() {
  const all = [{ name: ownName, source: shown?.source ?? {} }, ...project.work.kept];
  const isShared = (/** @type {string} */ key) => key === 'prices' || (/^(cost|workload)\./.test(key) && !/extras|fail|job/.test(key));
  const named = (/** @type {'spec' | 'pack'} */ kind) => Object.fromEntries(all.filter(({ source }) => source[kind]).map(({ name, source }) => [name, source[kind]]));
  return {
    specs: named('spec'),
    packs: named('pack'),
    files: Object.assign({}, ...all.map(({ source }) => source.files).reverse()),
    set: shown?.source.pack ? {} : Object.fromEntries(Object.entries(current.values).filter(([key]) => isShared(key))),
    vary: parameter('vary').split(';').filter((axis) => axis.trim()),
    partial: true,
  };
}

/** @returns {import('./index.js').View} */
export function compareView() {
  const [list, plot] = [h('ul', { class: 'chips' }), tradeoff()];
  const vary = h('input', { list: 'variations', placeholder: variations[0], spellcheck: 'false', change: ({ target }) => go({ vary: target.value.trim() }) });
  const results = area(() => [shown, project.work.kept, parameter('vary')], async (outdated) => {
    if (document.activeElement !== vary) vary.value = parameter('vary');
    setChildren(list, ...project.work.kept.map(keptItem));
    plot.showDesigns([]);
    const reply = await call('compare', compareFields(), outdated);
    /** @type {Scorecard[]} */
    const designs = reply.designs.toSorted((/** @type {Scorecard} */ a, /** @type {Scorecard} */ b) => Number(b.name === ownName) - Number(a.name === ownName));
    plot.showDesigns(designs);
    return [
      remark(designs.length < 2 ? 'Keep this design and then change it, open others, or vary a key.' : 'What differs from the first is in bold.'),
      designs.length > 0 && sideBySide(designs), remark(footnotes(designs)),
      ...(reply.refused ?? []).flatMap((/** @type {any} */ { name, diagnostics }) =>
        [h('h3', {}, `Left out: ${name}`), diagnosticList(diagnostics.map((/** @type {any} */ d) => ({ ...d, changes: undefined })))])];
  });
  const field = labelled('Vary a setting, as KEY=A,B. Put ; between several', vary);
  field.classList.add('grow');
  const keepThis = () => {
    const { summary, fabrics: [compute] } = shown?.design ?? {};
    const fabric = compute?.name === 'compute' ? `, ${wordFor(compute.technology)} ${ratios(compute)}` : '';
    keep(`${summary.name || `${number(summary.gpus)} GPUs of ${summary.platform}`}${fabric}`, shown?.source ?? {});
  };
  /** @param {File[]} files */
  const take = async (files) => {
    for (const file of files) keep(file.name.replace(/\.[^.]*$/, ''), await sourceOf([file]));
  };
  const root = h('section', {}, h('h2', {}, 'Designs side by side'),
    h('div', { class: 'row' }, button('Keep this design', keepThis), fileButton('Open specs or packs', { id: 'compare-files', accept: '.yaml,.yml,.json,.zip', multiple: true }, take),
      field, h('datalist', { id: 'variations' }, ...options(variations.map((axis) => [axis, ''])))),
    list, plot.root, results.root);
  return { id: 'compare', name: 'Compare', root, refresh: results.refresh, take };
}
