// Makes the names in sections and drawings lead somewhere, for the mouse and the keyboard.

import { setChildren } from './dom.js';
import { addressWith, go, namesIn, noFilters, parameter } from './address.js';
import { fitTables } from './tables.js';
import { addZoom } from './zoom.js';

/**
 * @param {DOMStringMap} data
 * @returns {Record<string, string> | undefined} The changes to the address that an element stands for.
 */
function destination({ thing, part, term, query, fail, view }) {
  if (thing) return { thing };
  if (fail) return { view: 'failures', fail: [...new Set([...namesIn(parameter('fail')), fail])].join(', '), thing: '' };
  if (view) return { view, thing: '' };
  if (!part && !query) return undefined;
  return { ...noFilters, view: 'cables', thing: '', part: part ?? '', term: term ?? '', query: query ?? '' };
}

/**
 * A drawing is one stop for the Tab key. The arrow keys move among its shapes.
 * @param {SVGSVGElement} drawing
 */
function addKeys(drawing) {
  const shapes = [.../** @type {NodeListOf<SVGElement>} */ (drawing.querySelectorAll('[data-thing]'))];
  for (const shape of shapes) shape.setAttribute('role', 'link');
  shapes[0]?.setAttribute('tabindex', '0');
  drawing.addEventListener('keydown', (event) => {
    const at = shapes.indexOf(/** @type {SVGElement} */ (event.target));
    if (event.key === 'Enter') shapes[at]?.dispatchEvent(new MouseEvent('click', { bubbles: true }));
    const to = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: shapes.length - 1 }[event.key];
    if (to === undefined || !shapes[to]) return;
    event.preventDefault();
    for (const shape of drawing.querySelectorAll('[tabindex]')) shape.removeAttribute('tabindex');
    shapes[to].setAttribute('tabindex', '0');
    shapes[to].focus();
  });
}

/** @param {HTMLElement} root */
function enliven(root) {
  for (const link of root.querySelectorAll('a')) {
    if (link.hash === '#diagnostics') link.dataset.jump = 'diagnostics';
    // The spec in the address would make each of a thousand links long, and is found again.
    const changes = destination(link.dataset);
    if (changes || link.dataset.key) link.href = addressWith({ ...changes, spec: '', more: '' });
  }
  for (const drawing of root.querySelectorAll('figure:not(:has(.zoom)) svg')) {
    addKeys(/** @type {SVGSVGElement} */ (drawing));
    addZoom(/** @type {HTMLElement} */ (drawing.parentElement));
  }
  fitTables(root);
}

/** Outlines the shapes of what the side panel shows. */
export function markSelection() {
  for (const shape of document.querySelectorAll('svg .selected')) shape.classList.remove('selected');
  const selector = `#view svg [data-thing="${CSS.escape(parameter('thing'))}"]`;
  for (const shape of document.querySelectorAll(selector)) shape.classList.add('selected');
}

/** @param {string} html From the server, which escapes every user's text. */
export function fromServer(html) {
  const template = document.createElement('template');
  template.innerHTML = html;
  return template.content;
}

/**
 * Fills an element, and makes its names into links.
 * @param {HTMLElement} target
 * @param {import('./dom.js').Child[]} children
 */
export function show(target, ...children) {
  setChildren(target, ...children);
  enliven(target);
  markSelection();
}

/** @param {(path: string) => void} focusKey Takes the user to where a spec key is set. */
export function followLinks(focusKey) {
  document.addEventListener('click', (event) => {
    const origin = /** @type {Element} */ (event.target).closest('a, [data-thing]');
    if (!origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const data = /** @type {HTMLElement} */ (origin).dataset;
    // An href has the address as it was when the link was made, so the destination is found anew.
    const changes = destination(data);
    if (changes) go(changes);
    else if (data.key) focusKey(data.key);
    else if (data.jump) document.getElementById(data.jump)?.scrollIntoView({ behavior: 'smooth' });
    else return;
    event.preventDefault();
  });
}
