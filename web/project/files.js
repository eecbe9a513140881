// The user's files, as a project holds them and calls take them.

import { button, h, newId } from '../dom.js';
import { refusal } from '../api.js';
import { attempt } from '../diagnostics.js';

/** @typedef {import('../api.js').Upload} Upload */
/** @typedef {import('../api.js').Uploads} Uploads */

/** A file grows by a third in a request, which may have 64 MB. */
const maxFileBytes = 45 * 2 ** 20;

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export const base64Of = (blob) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result).replace(/^.*?(base64,|$)/, ''));
  reader.onerror = () => reject(refusal('FILE_UNREADABLE', 'the file cannot be read', 'Choose files, or a zip archive of a folder.'));
  reader.readAsDataURL(blob);
});

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/**
 * @param {string} text
 * @returns {Upload}
 */
export const textFile = (text) => ({ id: newId(), base64: btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('')) });

/**
 * @param {Record<string, {base64: string}>} files From the server, a link or a project's file.
 * @returns {Uploads}
 */
export const adopted = (files) => Object.fromEntries(Object.entries(files).map(([name, { base64 }]) => [name, { id: newId(), base64 }]));

/**
 * @param {File[]} files Those of a folder keep their paths, and its hidden and empty ones are left out.
 * @returns {Promise<Uploads>}
 */
export async function uploadsOf(files) {
  const wanted = files.filter((file) => !file.webkitRelativePath || (file.size > 0 && !file.webkitRelativePath.includes('/.')));
  for (const file of wanted) {
    if (file.size === 0) throw refusal('FILE_UNREADABLE', `${file.name} is empty`, 'Check that it was saved.');
    if (file.size > maxFileBytes) throw refusal('LIMIT_EXCEEDED', `${file.name} is over the app's limit of 45 MB`, 'Give it as a zip archive, or use the command line.');
  }
  return Object.fromEntries(await Promise.all(wanted.map(async (file) =>
    [file.webkitRelativePath || file.name, { id: newId(), base64: await base64Of(file) }])));
}

/** @typedef {(chosen: File[]) => Promise<unknown>} Take */

/**
 * @param {File[]} chosen
 * @param {Take} take
 */
const hand = (chosen, take) => chosen.length > 0 && attempt('That file was not taken, and nothing has changed', () => take(chosen));

/**
 * Lets files be dropped on an element.
 * @param {HTMLElement} element
 * @param {Take} take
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
 * @param {import('../dom.js').Attributes} attributes Of its hidden input.
 * @param {Take} take
 */
export function fileButton(text, attributes, take) {
  const input = h('input', { type: 'file', hidden: true, ...attributes });
  input.addEventListener('change', () => {
    const chosen = [...input.files ?? []];
    input.value = '';
    hand(chosen, take);
  });
  return h('span', {}, button(text, () => input.click()), input);
}

/** @param {object} value Its files lose their IDs, which mean nothing outside this project. */
export const portableText = (value) => JSON.stringify(value, (_, part) => (part?.base64 ? { base64: part.base64 } : part));

/** @param {string} path */
export const fileNameOf = (path) => path.replace(/.*[/\\]/, '');

/** @param {Uploads} files */
export const catalogsAmong = (files) => Object.fromEntries(Object.entries(files).filter(([name]) => /\.ya?ml$/i.test(name)));
