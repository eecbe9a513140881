// What the page is showing. The address holds all of it but the uploads.

/** @typedef {import('./api.js').Uploads} Uploads */

/**
 * The last spec that could be built, as every call about the design takes it, and its design.
 * @type {{source: {spec: string, files: Uploads}, design: any} | null}
 */
export let shown = null;

/** @param {typeof shown} built */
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
