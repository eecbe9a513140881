// The figures by which designs are compared, and the plot of one against another.

import { amountText, h, labelled, number, options, svg } from '../dom.js';
import { show } from '../links.js';
import { linearAxis, plot, plotWidth } from '../plot.js';

/** @typedef {any} Scorecard One of `designs` in the answer of compare or explore. One with `yours` is there to measure by, and `mark` numbers one. */
/** @typedef {{name: string, of: (design: Scorecard) => number | null | undefined}} Measure */

/** @type {Record<string, Measure>} What a design takes. */
const outlays = {
  // A cost that leaves lines out would pass for a bargain, so such a design has no place on these two.
  cost: { name: 'Total cost', of: (d) => (d.cost?.unpriced === 0 ? d.cost.total : null) },
  network: { name: 'Cost of the network', of: (d) => (d.cost?.unpriced === 0 ? d.cost.network : null) },
  modules: { name: 'Modules', of: (d) => (d.summary.cables > 0 ? d.modules : null) },
  switches: { name: 'Switches', of: (d) => d.switches },
  power: { name: 'Network kW', of: (d) => d.summary.network_kw },
};

/** @type {Record<string, Measure>} What it gives. */
const yields = {
  tokens: { name: 'Tokens a second', of: (d) => d.training?.tokens_per_s },
  bisection: { name: 'Proved bisection, Tb/s', of: (d) => d.bisection_at_least_tbps },
  alltoall: { name: 'alltoall, GB/s', of: (d) => d.alltoall_gb_s },
  all_reduce: { name: 'all_reduce, GB/s', of: (d) => d.all_reduce_gb_s },
  any: { name: 'Any to any, Gb/s a GPU', of: (d) => d.any_to_any_gbps },
  gpus: { name: 'GPUs', of: (d) => d.summary.gpus },
};

/** @param {number | null} value */
export const known = (value) => (value === null ? 'unknown' : number(value, value < 100 ? 1 : 0));

/** @param {Scorecard} design */
export const bisection = (design) => `${design.bisection_exact ? '' : `${number(design.bisection_at_least_tbps, 1)} to `}${number(design.bisection_tbps, 1)}`;

/** @param {Scorecard} design */
export const tiersOf = ({ compute }) => [compute.leaves, compute.spines, compute.cores].filter(Boolean);

/**
 * @param {Scorecard} design
 * @param {'total' | 'network' | 'per_gpu'} part
 */
export function costText({ cost }, part) {
  return cost ? amountText(cost[part], cost.unpriced === 0, cost.currency) : 'no prices';
}

/** @param {Scorecard[]} designs */
export function footnotes(designs) {
  return ['Collectives are predicted bus bandwidth at 8 GiB.',
    designs.some((d) => d.cost?.unpriced > 0) && 'A cost with + leaves out unpriced lines.',
    designs.some((d) => d.summary.unknown_ratings.length > 0) && 'Power is estimated where the catalog lacks a rating.',
    new Set(designs.flatMap((d) => d.compute.routing ?? [])).size > 1 && 'The designs differ in routing, which changes their speed too.',
    designs.every((d) => !d.cost) && 'Add prices in the view Prices to see costs.'].filter(Boolean).join(' ');
}

/** @param {number} value */
const tick = (value) => (value >= 1e6 ? `${number(value / 1e6, 3)}M` : number(value, 2));

/**
 * Marks that would hide one another's numbers share one label, placed where it covers no other.
 * @param {{at: [number, number], name: string}[]} points
 */
function labels(points) {
  /** @type {{at: [number, number], names: string[]}[]} */
  const groups = [];
  for (const { at, name } of points) {
    const near = groups.find((group) => Math.hypot(group.at[0] - at[0], group.at[1] - at[1]) < 13);
    if (near) near.names.push(name);
    else groups.push({ at, names: [name] });
  }
  const taken = points.map(({ at: [x, y] }) => ({ x, y, width: 14 }));
  return groups.map(({ at: [x, y], names }) => {
    const text = names.length > 4 ? `${names.slice(0, 3).join(', ')} +${names.length - 3}` : names.join(', ');
    const width = 7 * text.length;
    const aside = width / 2 + 12;
    const places = [[0, -17], [0, 17], [aside, 0], [-aside, 0], [0, -32], [0, 32]].map(([dx, dy]) =>
      ({ x: Math.min(x + dx, plotWidth() - width / 2), y: Math.max(y + dy, 8), width }));
    const place = places.find((one) => taken.every((other) =>
      Math.abs(one.x - other.x) > (width + other.width) / 2 + 2 || Math.abs(one.y - other.y) > 14));
    if (!place) return null; // Its mark still has a tooltip.
    taken.push(place);
    return svg('text', { class: 'bold mid', x: place.x, y: place.y + 4 }, text);
  }).filter((label) => label !== null);
}

/**
 * @param {Scorecard[]} designs
 * @param {Measure} across
 * @param {Measure} up
 */
function scatter(designs, across, up) {
  const points = designs.flatMap((design, i) => {
    const [x, y] = [across.of(design), up.of(design)];
    return typeof x === 'number' && typeof y === 'number' ? [{ design, name: design.yours ? 'Yours' : String(design.mark ?? i + 1), x, y }] : [];
  });
  if (points.length === 0) return null;
  return plot(`${up.name} against ${across.name}`,
    linearAxis(across.name, points.map(({ x }) => x), tick),
    linearAxis(up.name, points.map(({ y }) => y), tick),
    (place) => [
      ...points.map(({ design, name, x, y }) => {
        const [cx, cy] = place(x, y);
        const tooltip = svg('title', {}, `${name}: ${design.compute.switch}, ${design.compute.layout}; ${number(x)} and ${number(y, 1)}`);
        if (design.yours) return svg('circle', { class: 'wire plain', cx, cy, r: 11 }, tooltip);
        return design.switch_failure.gpus_cut_off === 0
          ? svg('path', { class: 'mark inband', d: `M${cx} ${cy - 9}l9 9-9 9-9-9z` }, tooltip)
          : svg('circle', { class: 'mark compute', cx, cy, r: 7 }, tooltip);
      }),
      ...labels(points.map(({ name, x, y }) => ({ name, at: place(x, y) })))],
    'Up and to the left is better. With a diamond no GPU is cut off when one switch fails; with a dot some are. '
      + `A design that looks beaten here may win on another measure.${points.length < designs.length ? ' Those that lack one of these figures, or a price, are left out.' : ''}`);
}

/** A plot with a choice of axes, which outlasts a change of designs. */
export function tradeoff() {
  /** @type {Scorecard[]} */
  let designs = [];
  const [across, up, picture] = [h('select'), h('select'), h('div')];
  /** @type {Map<HTMLSelectElement, string>} */
  const chosen = new Map();
  const draw = () => show(picture, scatter(designs, outlays[across.value], yields[up.value]));
  const change = (/** @type {any} */ { target }) => {
    chosen.set(target, target.value);
    draw();
  };
  const root = h('div', { hidden: true }, h('div', { class: 'row', change }, labelled('Up', up), labelled('Across', across)), picture);

  /**
   * @param {HTMLSelectElement} select
   * @param {Record<string, Measure>} measures
   */
  function offer(select, measures) {
    const usable = Object.entries(measures).filter(([, measure]) => designs.filter((d) => typeof measure.of(d) === 'number').length > 1);
    select.replaceChildren(...options(usable.map(([id, { name }]) => [id, name])));
    const telling = usable.find(([id]) => id === chosen.get(select))
      ?? usable.find(([, measure]) => new Set(designs.map(measure.of)).size > 1);
    select.value = (telling ?? usable[0])[0];
  }

  return {
    root,
    /** @param {Scorecard[]} others */
    showDesigns(others) {
      designs = others;
      root.hidden = designs.length < 2;
      if (root.hidden) return;
      offer(across, outlays);
      offer(up, yields);
      draw();
    },
  };
}
