// A spec key as a field, with its label, unit, help, default and error.

import { button, h, newId, options, sentence, setChildren } from '../dom.js';
import { namesIn } from '../address.js';
import { current, shown, values } from '../design.js';
import { fileButton, fileNameOf, uploadsOf } from '../project/files.js';
import { project, setKeys } from '../project/project.js';
import { advice, inAppWords } from '../terms.js';
import { choicesOf } from './keys.js';
import { labelOf, wordFor } from './labels.js';

/** @typedef {import('./keys.js').Key} Key */
/** @typedef {Record<string, string>} Values */

/** @type {WeakMap<Element, (given: Values) => void>} */
const painters = new WeakMap();

/**
 * Marks an element as one that shows the keys' values.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {(given: Values) => void} paint
 */
export function live(element, paint) {
  element.dataset.live = '';
  painters.set(element, paint);
  paint(values());
  return element;
}

export function paintFields() {
  const given = values();
  for (const element of document.querySelectorAll('[data-live]')) painters.get(element)?.(given);
}

/**
 * @param {Values} given
 * @param {string} path
 */
function itemsAt(given, path) {
  const items = [];
  while (`${path}[${items.length}]` in given) items.push(given[`${path}[${items.length}]`]);
  return items.length === 0 && given[path] && !/^[[{]/.test(given[path]) ? [given[path]] : items;
}

/** @param {string} text */
const folded = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/**
 * @param {HTMLSelectElement} select
 * @param {string} value As typed in the YAML, where it may be spelled otherwise or be wrong.
 */
function showChoice(select, value) {
  select.querySelector('.typed')?.remove();
  const match = [...select.options].find((option) => folded(option.value) === folded(value));
  if (!match) select.append(h('option', { class: 'typed', value }, value));
  select.value = match?.value ?? value;
}

/** @param {(path: string) => boolean} isOwn */
export function errorAt(isOwn) {
  const error = current.refusal.find(({ path }) => isOwn(path ?? ''));
  return error ? [sentence(inAppWords(error.message)), ' ', ...advice(error.fix)] : [];
}

/**
 * @param {string[]} paths The keys whose errors it shows, and that lead to it.
 * @param {{label: string, help: string, control: HTMLElement, beside?: import('../dom.js').Child}} parts
 * @param {(given: Values) => void} paint
 */
function row(paths, { label, help, control, beside }, paint) {
  const id = newId();
  const message = h('p', { id: `${id}-message`, class: 'message' });
  control.id = id;
  control.setAttribute('aria-describedby', `${id}-help ${id}-message`);
  return live(h('div', { class: 'field', 'data-path': paths.join(' ') }, h('label', { for: id }, label),
    h('div', { class: 'pair' }, control, beside), h('small', { id: `${id}-help`, class: 'help' }, inAppWords(help)), message), (given) => {
    paint(given);
    setChildren(message, ...errorAt((path) => paths.includes(path)));
    if (message.firstChild) control.setAttribute('aria-invalid', 'true');
    else control.removeAttribute('aria-invalid');
  });
}

/**
 * A change to a pack takes longer than a keystroke, so it waits until the field is left.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {() => void} commit
 */
function onEdit(control, commit) {
  control.addEventListener('input', () => {
    control.dataset.typing = '';
    if (!project.work.pack) commit();
  });
  control.addEventListener('change', () => { if (project.work.pack) commit(); });
  control.addEventListener('blur', () => { delete control.dataset.typing; });
}

/**
 * @param {Key} key
 * @param {{path?: string, label?: string, choices?: string[][], lines?: boolean}} own
 */
export function field(key, { path = key.path, label = labelOf(path), choices = choicesOf(key), lines = false } = {}) {
  const control = choices.length > 0 && !key.is_list
    ? h('select', {}, ...options([['', ''], ...choices.map(([value, name]) => [value, value === name ? wordFor(name) : name])]))
    : lines ? h('textarea', { rows: 3 }) : h('input', { autocomplete: 'off', spellcheck: 'false' });
  onEdit(control, () => {
    const text = control.value.trim();
    const items = lines ? text.split(/\s*\n\s*/) : key.is_list ? namesIn(text) : [text];
    setKeys({ [path]: items.length > 1 ? items : items[0] || null }, `Change “${label}”`, { typed: true });
  });
  const beside = key.unit && key.unit !== 's' ? h('span', { class: 'unit' }, key.unit) : null;
  return row([path], { label, help: key.doc, control, beside }, (given) => {
    const value = key.is_list ? itemsAt(given, path).join(lines ? '\n' : ', ') : given[path] ?? '';
    const usual = shown?.design.assumptions.find((/** @type {any} */ one) => one.path === path)?.value ?? key.default;
    if (control instanceof HTMLSelectElement) {
      control.options[0].text = usual ? `${/\d/.test(usual) ? usual : wordFor(usual)} (default)` : /(platform|model)$/.test(path) ? 'Choose…' : 'Default';
      showChoice(control, value);
    } else {
      control.placeholder = usual ? `${usual} (default)` : key.unit === 's' ? 'Such as 30 min' : '';
      if (!('typing' in control.dataset)) control.value = value;
    }
    control.classList.toggle('unset', value === '');
    if (beside) beside.hidden = /[^\d\s.,]$/.test(value); // It states its own.
  });
}

export const sizeUnits = [['gpus', 'GPUs'], ['nodes', 'nodes'], ['racks', 'racks']];

/**
 * A number and its unit, which is one of three keys. Another unit keeps the number.
 * @param {string} prefix
 * @param {string} label
 * @param {string} help
 */
export function sizeField(prefix, label = 'Size', help = 'It is rounded up to whole nodes, and on rack systems to whole racks.') {
  const control = h('input', { autocomplete: 'off', inputmode: 'numeric' });
  const unit = h('select', { 'aria-label': `Unit of ${label.toLowerCase()}` }, ...options(sizeUnits));
  const paths = sizeUnits.map(([name]) => prefix + name);
  const commit = () => {
    const size = control.value.trim() || null;
    // The new key comes first, so that it takes the old one's line.
    const others = paths.filter((path) => path !== prefix + unit.value).map((path) => [path, null]);
    setKeys(Object.fromEntries([[prefix + unit.value, size], ...others]), `Change “${label}”`, { typed: true });
  };
  onEdit(control, commit);
  unit.addEventListener('input', commit);
  return row(paths, { label, help, control, beside: unit }, (given) => {
    unit.value = paths.find((path) => path in given)?.slice(prefix.length) ?? unit.value;
    if (!('typing' in control.dataset)) control.value = given[prefix + unit.value] ?? '';
  });
}

/**
 * A key that names files, which go into the project.
 * @param {string} path
 * @param {{accept: string, help: string, label?: string, several?: boolean, only?: RegExp}} how `only` says which values are files.
 */
export function fileField(path, { accept, help, label = labelOf(path), several = false, only = /./ }) {
  const names = h('span', { class: 'file-names' });
  const named = (/** @type {Values} */ given) => itemsAt(given, path).filter((name) => only.test(name));
  const typedPrices = () => (path === 'prices' ? {} : project.work.typedPrices);
  const choose = fileButton('Choose…', { 'data-file': path, accept, multiple: several }, async (chosen) => {
    const uploads = await uploadsOf(chosen);
    const others = named(values()).filter((name) => !(fileNameOf(name) in uploads));
    setKeys({ [path]: several ? [...others, ...Object.keys(uploads)] : chosen[0].name }, `Add ${chosen[0].name}`,
      { also: { files: { ...project.work.files, ...uploads }, typedPrices: typedPrices() } });
  });
  const control = /** @type {HTMLElement} */ (choose.firstElementChild);
  const element = row([path], { label, help, control, beside: choose }, (given) => setChildren(names, ...named(given).map((name, _, all) => {
    const rest = all.filter((other) => other !== name);
    const remove = () => setKeys({ [path]: rest.length > 0 ? rest : null }, `Remove ${name}`, { also: { typedPrices: typedPrices() } });
    const isHere = project.work.pack || fileNameOf(name) in project.work.files;
    return h('span', {}, h('code', {}, name), !isHere && ' (not here yet)', ' ', button('Remove', remove, { class: 'link', 'aria-label': `Remove ${name}` }));
  })));
  choose.append(names);
  return element;
}
