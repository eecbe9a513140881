// The user's own catalog and price list, which a spec names and the server cannot read from disk.

import { button, byId, h, setChildren, toast } from './dom.js';
import { Refusal, uploadsOf } from './api.js';

/** @typedef {import('./api.js').Uploads} Uploads */
/** @typedef {import('./form.js').Changes} Changes */

/** @type {Uploads} Replaced, never changed, so that a design can keep those it was made from. */
export let files = JSON.parse(sessionStorage.getItem('files') ?? '{}');

/** @type {(changes: Changes) => void} */
let changed = () => {};

/** @param {string} name */
const isCatalog = (name) => /\.(ya?ml|json)$/i.test(name);

export const catalogs = () => Object.fromEntries(Object.entries(files).filter(([name]) => isCatalog(name)));

/** @param {Uploads} uploads */
export function setFiles(uploads) {
  files = uploads;
  try {
    sessionStorage.setItem('files', JSON.stringify(files));
  } catch {
    sessionStorage.removeItem('files'); // Too large to outlast a reload.
  }
  const names = Object.keys(files);
  byId('file-count').textContent = names.length > 0 ? `(${names.length})` : '(prices, catalog)';
  setChildren(byId('file-list'), ...names.map((name) =>
    h('li', {}, h('code', {}, name), button('Remove', () => remove(name), { class: 'link', 'aria-label': `Remove ${name}` }))));
}

/** @returns {Changes} */
function catalogKey() {
  const names = Object.keys(catalogs());
  return { catalog: names.length > 0 ? names : null };
}

/** @param {string} name */
function remove(name) {
  setFiles(Object.fromEntries(Object.entries(files).filter(([other]) => other !== name)));
  changed(isCatalog(name) ? catalogKey() : { prices: null });
}

/**
 * @param {File[]} chosen
 * @param {(chosen: File[]) => Promise<unknown>} take
 */
async function hand(chosen, take) {
  try {
    if (chosen.length > 0) await take(chosen);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, 8);
  }
}

/**
 * Lets files be dropped on an element.
 * @param {HTMLElement} element
 * @param {(chosen: File[]) => Promise<unknown>} take
 */
export function onDrop(element, take) {
  for (const name of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    element.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      element.classList.toggle('dropping', name === 'dragover');
      if (name === 'drop') hand([...event.dataTransfer.files], take);
    });
  }
}

/**
 * A button that asks for files.
 * @param {string} text
 * @param {import('./dom.js').Attributes} attributes Of its hidden input.
 * @param {(chosen: File[]) => Promise<unknown>} take
 */
export function fileButton(text, attributes, take) {
  const input = h('input', { type: 'file', hidden: true, ...attributes });
  input.addEventListener('change', async () => {
    const chosen = [...input.files ?? []];
    input.value = '';
    await hand(chosen, take);
  });
  return h('span', {}, button(text, () => input.click()), input);
}

/** @param {File} file Text in UTF-8, in UTF-16 with a byte-order mark, or else in Windows-1252. */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder({ 255: 'utf-16le', 254: 'utf-16be' }[bytes[0]] ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/**
 * @param {(changes: Changes) => void} edit Told of the keys that name the files.
 * @param {(spec: string) => void} open
 */
export function setUpFiles(edit, open) {
  changed = edit;
  setFiles(files);
  setChildren(byId('file-buttons'),
    fileButton('Open a spec', { id: 'spec-file', accept: '.yaml,.yml,.json' }, async ([file]) => open(await textOf(file))),
    fileButton('Add prices', { id: 'prices-file', accept: '.csv,.tsv,.txt,.xlsx' }, async ([file]) => {
      setFiles({ ...catalogs(), ...await uploadsOf([file]) });
      edit({ prices: file.name });
    }),
    fileButton('Add a catalog', { id: 'catalog-file', accept: '.yaml,.yml,.json', multiple: true }, async (chosen) => {
      setFiles({ ...files, ...await uploadsOf(chosen) });
      edit(catalogKey());
    }));
}
