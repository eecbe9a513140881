// The spec as a form, made from the server's table of keys.

import { byId, capitalised, h, options, sentence, setChildren } from './dom.js';
import { shown } from './state.js';

/** @typedef {{path: string, doc: string, unit: string, choices: {value: string, name: string}[]}} Key */
/** @typedef {Record<string, string | string[] | null>} Changes */
/** @typedef {{control: HTMLInputElement | HTMLSelectElement, message: HTMLElement, key: Key}} Field */

/** @type {Record<string, string>} The short form, in order. */
const shortForm = {
  platform: 'Platform',
  gpus: 'Size',
  reference: 'Reference',
  'compute.technology': 'Technology',
  'compute.switch': 'Switch',
  'compute.layout': 'Layout',
  'compute.planes': 'Planes',
  'compute.oversubscription': 'Oversubscription',
  'site.rack_kw': 'Rack limit, kW',
  name: 'Name',
};
const sizeKeys = ['gpus', 'nodes', 'racks'];
const sizeUnit = h('select', { id: 'size-unit', 'aria-label': 'Unit of size' },
  ...options([['gpus', 'GPUs'], ['nodes', 'nodes'], ['racks', 'racks']]));

/** @type {Map<string, Field>} */
const fields = new Map();

/** @param {string} path */
const fieldOf = (path) => fields.get(sizeKeys.includes(path) ? 'gpus' : path);

/** @param {string} text */
const folded = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/**
 * @param {Key} key
 * @param {string} label
 * @param {(changes: Changes) => void} edit
 */
function fieldRow(key, label, edit) {
  const id = `key-${key.path}`;
  const shared = { id, title: key.doc, 'aria-describedby': `${id}-message` };
  const control = key.choices.length > 0
    ? h('select', shared, ...options([['', 'Default']]), ...options(key.choices.map(({ value, name }) => [value, name])))
    : h('input', { ...shared, autocomplete: 'off', spellcheck: 'false' });
  const message = h('p', { id: `${id}-message`, class: 'message' });
  fields.set(key.path, { control, message, key });
  const isSize = key.path === 'gpus';
  const changed = () => edit({
    ...(isSize && { gpus: null, nodes: null, racks: null }),
    [isSize ? sizeUnit.value : key.path]: control.value.trim() || null,
  });
  control.addEventListener('input', changed);
  if (isSize) {
    // Another unit is another way to say the same size.
    sizeUnit.oninput = () => {
      if (shown) control.value = shown.design.summary[sizeUnit.value === 'racks' ? 'compute_racks' : sizeUnit.value];
      changed();
    };
  }
  return h('div', { class: 'field' }, h('label', { for: id }, label),
    isSize ? h('div', { class: 'pair' }, control, sizeUnit) : control, message);
}

/**
 * @param {Key[]} keys
 * @param {(changes: Changes) => void} edit Told of each change by the user.
 */
export function buildForm(keys, edit) {
  fields.clear();
  setChildren(byId('main-fields'), ...Object.entries(shortForm).flatMap(([path, label]) =>
    keys.filter((key) => key.path === path).map((key) => fieldRow(key, label, edit))));
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  for (const key of keys) {
    const [section, ...rest] = key.path.split('.');
    if (fieldOf(key.path) || rest.length === 0) continue;
    const group = groups.get(section) ?? h('details', {}, h('summary', {}, section));
    groups.set(section, group);
    group.append(fieldRow(key, capitalised(rest.join(' ').replaceAll('_', ' ')), edit));
  }
  setChildren(byId('more-fields'), ...groups.values());
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} value As typed in the YAML, where it may be spelled otherwise or be wrong.
 */
function choose(select, value) {
  select.querySelector('.typed')?.remove();
  const match = [...select.options].find((option) => folded(option.value) === folded(value));
  if (!match) select.append(h('option', { class: 'typed', value }, value));
  select.value = match?.value ?? value;
}

/**
 * @param {Record<string, string>} values What the spec gives.
 * @param {boolean} sparingFocus Leaves alone the field that is being typed in.
 */
export function showValues(values, sparingFocus) {
  sizeUnit.value = sizeKeys.find((key) => key in values) ?? sizeUnit.value;
  for (const [path, { control }] of fields) {
    const value = values[path === 'gpus' ? sizeUnit.value : path] ?? '';
    if (control instanceof HTMLSelectElement) choose(control, value);
    else if (!sparingFocus || control !== document.activeElement) control.value = value;
    control.classList.toggle('unset', value === '');
  }
}

/** @param {{path: string, value: string}[]} assumptions Each shows in its empty field. */
export function showDefaults(assumptions) {
  const assumed = new Map(assumptions.map(({ path, value }) => [path, value]));
  for (const [path, { control, key }] of fields) {
    const value = assumed.get(path);
    if (control instanceof HTMLInputElement) control.placeholder = value ? `${value} (default)` : key.unit;
    else control.options[0].text = value ? `${value} (default)` : path === 'platform' ? 'Choose…' : 'Default';
  }
}

/** @param {HTMLElement} element */
function reveal(element) {
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) fold.open = true;
}

/** @param {import('./api.js').Diagnostic[]} diagnostics */
export function showFieldErrors(diagnostics) {
  for (const { control, message } of fields.values()) {
    control.removeAttribute('aria-invalid');
    message.textContent = '';
  }
  for (const { path, severity, message, fix } of diagnostics) {
    const field = fieldOf(path ?? '');
    if (!field || severity !== 'error' || field.message.textContent) continue;
    field.control.setAttribute('aria-invalid', 'true');
    // A message that starts with its key keeps the key's spelling.
    field.message.textContent = `${message.startsWith(path ?? '') ? `${message}.` : sentence(message)} ${fix}`;
    // Opening a fold would move the YAML from under someone who is typing there.
    if (document.activeElement !== byId('yaml')) reveal(field.control);
  }
}

/**
 * Takes the user to a key's field, or to the YAML if it has none.
 * @param {string} path
 */
export function focusKey(path) {
  const control = fieldOf(path)?.control ?? byId('yaml');
  reveal(control);
  control.focus();
  control.scrollIntoView({ block: 'center' });
}
