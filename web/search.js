// Finds a device, rack, cable or part by its name, or by the text on a label.

import { byId, h, setChildren, toast } from './dom.js';
import { go, noFilters } from './address.js';
import { call, latestOnly, reasonsOf } from './api.js';
import { shown } from './design.js';

/** @typedef {{name: string, kind: string, detail: string}} Match */

const input = /** @type {HTMLInputElement} */ (byId('search'));
const list = byId('matches');

/** @type {Match[]} */
let matches = [];
let active = 0;
let otherwise = '';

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

function listMatches() {
  setChildren(list, ...matches.map((match, i) => h('li', {
    id: `match-${i}`, role: 'option', 'aria-selected': String(i === active), click: () => take(match),
  }, h('span', { class: 'badge note' }, match.kind), h('strong', {}, match.name), h('small', {}, match.detail))),
  matches.length === 0 && h('li', { role: 'option', 'aria-disabled': 'true' }, otherwise));
  setOpen(input.value.trim() !== '' && document.activeElement === input);
  list.children[active]?.scrollIntoView({ block: 'nearest' });
}

const next = latestOnly();
let searchedFor = '';
let typing = 0;

/** @returns {Promise<boolean>} False if a later search took its place. */
async function search() {
  const [query, outdated] = [input.value.trim(), next()];
  otherwise = shown ? `Nothing is named like “${query}”.` : 'There is no design to search yet.';
  try {
    matches = shown && query ? (await call('search', { ...shown.source, query }, outdated)).matches : [];
  } catch (error) {
    if (outdated.aborted) return false;
    [matches, otherwise] = [[], reasonsOf(error)[0].message];
  }
  [active, searchedFor] = [0, query];
  listMatches();
  return true;
}

/** A scanner types a whole label and Enter, and then the next, which must take the last one's place. */
async function enter() {
  clearTimeout(typing);
  input.select();
  if ((list.hidden || searchedFor !== input.value.trim()) && !await search()) return;
  if (matches[active]) {
    take(matches[active]);
    return;
  }
  // The last cable must not pass for this one.
  go({ thing: '' });
  toast(otherwise, 6);
}

export function setUpSearch() {
  for (const name of ['input', 'click']) {
    input.addEventListener(name, () => {
      clearTimeout(typing);
      typing = setTimeout(search, 40);
    });
  }
  input.addEventListener('blur', () => setOpen(false));
  list.addEventListener('mousedown', (event) => event.preventDefault());
  input.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step !== undefined && matches.length > 0) {
      event.preventDefault();
      active = (active + step) % matches.length;
      listMatches();
    } else if (event.key === 'Enter') {
      enter();
    }
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || /** @type {Element} */ (event.target).matches('input, textarea, select')) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}
