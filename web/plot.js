// Axes and marks for the app's plots.

import { h, svg } from './dom.js';

/** @typedef {{title: string, from: number, to: number, ticks: [at: number, text: string][]}} Axis */
/** @typedef {(x: number, y: number) => [number, number]} Place */

const frame = { height: 340, left: 84, right: 28, top: 18, bottom: 52 };

/** On a phone a plot is drawn narrow, so that its labels keep their size. */
export const plotWidth = () => (window.innerWidth < 560 ? 400 : 960);

/**
 * An axis with round ticks that covers the values.
 * @param {string} title
 * @param {number[]} values
 * @param {(value: number) => string} text
 * @returns {Axis}
 */
export function linearAxis(title, values, text) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = most - least || Math.abs(most) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 5));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 6 >= span) ?? 10);
  const first = Math.max(Math.floor((least - span / 25) / step), 0);
  const last = Math.ceil((most + span / 25) / step);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  return { title, from: first * step, to: last * step, ticks: ticks.map((at) => [at, text(at)]) };
}

/**
 * @param {string} name For those who cannot see it; a table beside it has the figures.
 * @param {Axis} x
 * @param {Axis} y
 * @param {(place: Place) => SVGElement[]} marks
 * @param {string} caption
 */
export function plot(name, x, y, marks, caption) {
  const [right, bottom] = [plotWidth() - frame.right, frame.height - frame.bottom];
  /** @type {Place} */
  const place = (across, up) => [
    frame.left + (right - frame.left) * (across - x.from) / (x.to - x.from || 1),
    bottom - (bottom - frame.top) * (up - y.from) / (y.to - y.from || 1)];
  const middle = (frame.top + bottom) / 2;
  const picture = svg('svg', { class: 'drawing plot', viewBox: `0 0 ${plotWidth()} ${frame.height}`, role: 'group', 'aria-label': name },
    ...y.ticks.flatMap(([at, text]) => [
      svg('path', { class: 'grid', d: `M${place(x.from, at)}H${right}` }),
      svg('text', { class: 'small muted end', x: frame.left - 8, y: place(x.from, at)[1] + 4 }, text)]),
    ...x.ticks.filter((_, i) => i % Math.ceil(x.ticks.length * 60 / (right - frame.left)) === 0).flatMap(([at, text]) => [
      svg('path', { class: 'axis', d: `M${place(at, y.from)}v5` }),
      svg('text', { class: 'small muted mid', x: place(at, y.from)[0], y: bottom + 19 }, text)]),
    svg('path', { class: 'axis', d: `M${frame.left} ${bottom}H${right}` }),
    svg('text', { class: 'mid', x: (frame.left + right) / 2, y: frame.height - 8 }, x.title),
    svg('text', { class: 'mid', transform: `translate(16 ${middle}) rotate(-90)` }, y.title),
    ...marks(place));
  return h('figure', {}, h('div', { class: 'scroll' }, picture), h('figcaption', {}, caption));
}
