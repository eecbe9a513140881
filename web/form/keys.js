// The server's tables of spec keys, examples and formats.

import { call } from '../api.js';

/**
 * @typedef {object} Key
 * @property {string} path
 * @property {string} doc
 * @property {string} unit
 * @property {string} default
 * @property {boolean} is_list
 * @property {{value: string, name: string, sold?: boolean}[]} choices
 * @property {Key[]} [fields]
 */

/** @type {Map<string, Key>} */
export const keys = new Map();

/** @type {any} The answer of the call `start`; null until it has come. */
export let tables = null;

let loadedFor = '';

/**
 * @param {import('../api.js').Uploads} catalogs Their entries are among the choices.
 * @param {AbortSignal} signal
 */
export async function loadKeys(catalogs, signal) {
  const wanted = Object.values(catalogs).map(({ id }) => id).join();
  if (tables && wanted === loadedFor) return;
  // The design says what is wrong with a catalog.
  tables = await call('start', { files: catalogs }, signal).catch(() => call('start', {}, signal));
  loadedFor = wanted;
  for (const key of [...tables.keys, ...tables.lists]) keys.set(key.path, key);
  document.dispatchEvent(new Event('keys'));
}

/** @param {string} path One that the server has. */
export const keyAt = (path) => /** @type {Key} */ (keys.get(path));

/**
 * The entries of the catalog that a key may name. Those that are no longer sold are last.
 * @param {Key} key
 */
export function choicesOf({ choices }) {
  return choices.toSorted((a, b) => Number(a.sold === false) - Number(b.sold === false))
    .map(({ value, name, sold }) => [value, sold === false ? `${name} (no longer sold)` : name]);
}
