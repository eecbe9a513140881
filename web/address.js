// The address, which says what the page is showing. Work is in the project, so Back loses none.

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
  if (addressWith(changes) !== location.hash) history.replaceState(null, '', addressWith(changes));
}

/**
 * Changes the address as a link does, and the page with it.
 * @param {Record<string, string>} changes
 */
export function go(changes) {
  location.hash = addressWith(changes);
}

/** The filters of the lists, all cleared. */
export const noFilters = { table: '', part: '', term: '', query: '', fabric: '', offset: '' };

/** @param {string} text Names with commas between. Those inside a range's brackets do not count. */
export const namesIn = (text) => text.split(/,(?![^[]*\])/).map((name) => name.trim()).filter(Boolean);
