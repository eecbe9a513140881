// Predicts a collective over a range of sizes.

import { counted, h, number, percent, remark, svg, table } from '../dom.js';
import { call, Refusal } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { linearAxis, plot } from '../plot.js';
import { chosen, listChoice, textChoice } from './controls.js';
import { sectionsArea } from './sections.js';

/** @typedef {{bytes: number, algorithm: string, time_us: number, busbw_gb_s: number}} Result */

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 4);
  return `${number(bytes / 1024 ** power, 1)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

/**
 * @param {Result[]} results
 * @param {string} caption
 */
function curve(results, caption) {
  const xs = results.map(({ bytes }) => Math.log2(bytes));
  /** @type {import('../plot.js').Axis} */
  const x = { title: 'Message size', from: xs[0] - 0.5, to: Math.max(...xs) + 0.5, ticks: results.map(({ bytes }, i) => [xs[i], size(bytes)]) };
  const y = linearAxis('Bus bandwidth, GB/s', [0, ...results.map((result) => result.busbw_gb_s)], (at) => number(at, 2));
  return plot('Bus bandwidth by message size', x, y, (place) => {
    const points = results.map((result, i) => place(xs[i], result.busbw_gb_s));
    return [svg('path', { class: 'wire bus compute', d: `M${points.join('L')}` }),
      ...points.map(([cx, cy]) => svg('circle', { class: 'mark compute', cx, cy, r: 5 }))];
  }, caption);
}

/** @param {any} simulation */
function prediction(simulation) {
  /** @type {Result[]} */
  const results = simulation.results;
  if (results.length === 0) return [diagnosticList(simulation.diagnostics)];
  const [busiest] = simulation.bottlenecks;
  return [
    curve(results, `${simulation.op} on ${counted(simulation.gpus, 'GPU')} with ${simulation.routing} routing `
      + `(${simulation.routing_why}). A prediction, not a measurement.`),
    table('Predicted times', ['>Size', '>Time', '>Bus bandwidth', 'Best algorithm'], results.map((result) =>
      [size(result.bytes), `${number(result.time_us / 1000, 2)} ms`, `${number(result.busbw_gb_s, 1)} GB/s`, result.algorithm])),
    remark(busiest && (simulation.equally_busy > 1
      ? `At the largest size ${number(simulation.equally_busy)} links are busiest, each ${percent(busiest.busy)} of the time, such as ${busiest.name}. `
      : `Busiest at the largest size: ${busiest.name}, ${percent(busiest.busy)} of the time. `),
      `Method: ${simulation.method} (${simulation.method_why}).`),
    diagnosticList(simulation.diagnostics)];
}

const operations = ['all_reduce', 'all_gather', 'reduce_scatter', 'broadcast', 'alltoall', 'permutation', 'incast'];

/** @returns {import('./index.js').View} */
export function bandwidthView() {
  const fixed = sectionsArea(['bandwidth']);
  const results = area(() => [shown, ...['op', 'routing', 'algorithm', 'job'].map(chosen)], async (outdated) => {
    const run = async (/** @type {string} */ job) => prediction(await call('simulate', {
      ...shown?.source,
      op: chosen('op') || null,
      routing: chosen('routing') || null,
      algorithm: chosen('algorithm') || null,
      jobs: job ? [job] : [],
      sizes: ['512K', '2M', '8M', '32M', '128M', '512M', '2G', '8G'],
    }, outdated));
    const groups = shown?.design.groups ?? [];
    try {
      return await run(chosen('job'));
    } catch (error) {
      // Unlike groups cannot run as one job.
      if (chosen('job') || groups.length < 2 || !(error instanceof Refusal)) throw error;
      return [remark(`This is for the group ${groups[0].name}. For another, type its name under “Nodes”.`), ...await run(groups[0].name)];
    }
  });
  const root = h('div', {}, fixed.root, h('section', { class: 'later' }, h('h2', {}, 'Try a collective'),
    h('div', { class: 'row' }, listChoice('Operation', 'op', () => operations.map((name) => [name, name])),
      listChoice('Routing', 'routing', () => [['', 'As designed'], ['static', 'Static'], ['ecmp', 'ECMP'], ['adaptive', 'Adaptive']]),
      listChoice('Algorithm', 'algorithm', () => [['', 'The fastest'], ['ring', 'Ring'], ['tree', 'Tree'], ['hierarchical', 'Hierarchical'], ['sharp', 'SHARP']]),
      textChoice('Nodes', 'job', { placeholder: 'All; or 16; or gpu[0001-0016]', size: 28 })), results.root));
  return { id: 'bandwidth', name: 'Bandwidth', root, refresh: () => [fixed, results].map((part) => part.refresh()) };
}
