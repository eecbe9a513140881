// Finds a device, rack, cable or part by its label.

import { byId, h, setChildren } from './dom.js';
import { call, oneAtATime, reasonsOf } from './api.js';
import { go, noFilters, shown } from './state.js';

/** @typedef {{name: string, kind: string, detail: string}} Match */

const input = /** @type {HTMLInputElement} */ (byId('search'));
const list = byId('matches');

/** @type {Match[]} */
let matches = [];
let active = 0;

/** @param {boolean} open */
function setOpen(open) {
  list.hidden = !open;
  input.setAttribute('aria-expanded', String(open));
  if (open && matches.length > 0) input.setAttribute('aria-activedescendant', `match-${active}`);
  else input.removeAttribute('aria-activedescendant');
}

/** @param {Match} match */
function take({ name, kind }) {
  setOpen(false);
  go(kind === 'part' ? { ...noFilters, view: 'cables', part: name, thing: '' } : { thing: name });
}

/** @param {string} otherwise What to say if there is no match. */
function listMatches(otherwise = '') {
  setChildren(list, ...matches.map((match, i) => h('li', {
    id: `match-${i}`, role: 'option', 'aria-selected': String(i === active), click: () => take(match),
  }, h('span', { class: 'badge note' }, match.kind), h('strong', {}, match.name), h('small', {}, match.detail))),
  matches.length === 0 && h('li', { role: 'option', 'aria-disabled': 'true' }, otherwise));
  setOpen(input.value.trim() !== '' && document.activeElement === input);
  list.children[active]?.scrollIntoView({ block: 'nearest' });
}

const search = oneAtATime(async () => {
  const query = input.value.trim();
  let otherwise = shown ? `Nothing is named like “${query}”.` : 'There is no design to search yet.';
  try {
    matches = shown && query ? (await call('search', { ...shown.source, query })).matches : [];
  } catch (error) {
    matches = [];
    otherwise = reasonsOf(error)[0].message;
  }
  active = 0;
  listMatches(otherwise);
});

let searched = Promise.resolve();

export function setUpSearch() {
  for (const name of ['input', 'focus']) input.addEventListener(name, () => { searched = search(); });
  input.addEventListener('blur', () => setOpen(false));
  list.addEventListener('mousedown', (event) => event.preventDefault());
  input.addEventListener('keydown', async (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step !== undefined && matches.length > 0) {
      event.preventDefault();
      active = (active + step) % matches.length;
      listMatches();
    } else if (event.key === 'Enter') {
      await searched; // A label scanner types faster than the server answers.
      if (matches[active]) take(matches[active]);
    }
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || /** @type {Element} */ (event.target).matches('input, textarea, select')) return;
    event.preventDefault();
    input.select();
  });
}
