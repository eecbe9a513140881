// What the page is showing. The address holds all of it but the uploads.

/** @typedef {import('./api.js').Uploads} Uploads */

/** @typedef {{source: {spec: string, files: Uploads}, design: any}} Built A spec as calls take it, and its design. */

/** @type {Built | null} The last spec that could be built. */
export let shown = null;

/** @param {Built} built */
export function setShown(built) {
  shown = built;
}

/** @param {string} name */
export function parameter(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? '';
}

/** @param {Record<string, string>} changes An empty value removes its parameter. */
export function addressWith(changes) {
  const parameters = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) parameters.set(name, value);
    else parameters.delete(name);
  }
  return `#${parameters}`;
}

/**
 * Changes the address without a step in the history.
 * @param {Record<string, string>} changes
 */
export function remember(changes) {
  history.replaceState(null, '', addressWith(changes));
}

/**
 * Changes the address as a link does, and the page with it.
 * @param {Record<string, string>} changes
 */
export function go(changes) {
  location.hash = addressWith(changes);
}

/** The filters of the list of cables, all cleared. */
export const noFilters = { table: '', part: '', term: '', query: '', fabric: '', offset: '' };

/** @param {string} spec Another design altogether, to which no name in the address applies. */
export function openSpec(spec) {
  go({ ...noFilters, spec, thing: '', fail: '' });
}
