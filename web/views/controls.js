// Controls whose values are a view's choices, which the project keeps.

import { areSame, form, h, labelled, options, setChildren } from '../dom.js';
import { live } from '../form/fields.js';
import { tables } from '../form/keys.js';
import { choose, project } from '../project/project.js';

/** @param {string} name */
export const chosen = (name) => String(project.choices[name] ?? '').trim();

/**
 * @param {string} label
 * @param {string} name
 * @param {import('../dom.js').Attributes} attributes
 */
export function textChoice(label, name, attributes = {}) {
  const input = h(attributes.rows ? 'textarea' : 'input', { spellcheck: 'false', autocomplete: 'off', ...attributes });
  let owner = project;
  input.addEventListener('change', () => choose(name, input.value));
  return labelled(label, live(input, () => {
    if (document.activeElement !== input || owner !== project) input.value = project.choices[name] ?? '';
    owner = project;
  }));
}

/**
 * A choice that is no longer offered gives way to the first.
 * @param {string} name
 * @param {string[][]} offered
 */
export const chosenAmong = (name, offered) => (offered.find(([value]) => value === chosen(name)) ?? offered[0])?.[0] ?? '';

/**
 * @param {string} label
 * @param {string} name
 * @param {() => string[][]} offered
 */
export function listChoice(label, name, offered) {
  const select = h('select', { change: ({ target }) => choose(name, target.value) });
  let listed = '';
  return labelled(label, live(select, () => {
    const all = tables ? offered() : [];
    if (listed !== String(all)) setChildren(select, ...options(all));
    listed = String(all);
    select.value = chosenAmong(name, all);
  }));
}

/**
 * @param {string} label
 * @param {string} name
 */
export function tickChoice(label, name) {
  const input = h('input', { type: 'checkbox', change: ({ target }) => choose(name, target.checked ? 'yes' : '') });
  return h('label', { class: 'tick' }, live(input, () => { input.checked = chosen(name) !== ''; }), label);
}

/**
 * Fields of the spec inside a view, made once the server's keys are known.
 * @param {() => import('../dom.js').Child[]} make
 */
export function keyFields(make) {
  const root = form(() => {}, { class: 'key-fields' });
  /** @type {unknown[]} */
  let madeFor = [];
  return live(root, () => {
    if (!tables || areSame(madeFor, [tables, project])) return;
    madeFor = [tables, project];
    setChildren(root, ...make());
  });
}
