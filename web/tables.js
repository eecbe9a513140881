// Keeps every column of a table in reach on a narrow screen.

/** Under this width, a table that does not fit shows each row as a card. */
const narrow = 500;

/** @param {HTMLElement} frame Around a table. */
function fit(frame) {
  const table = /** @type {HTMLTableElement} */ (frame.firstElementChild);
  table.classList.remove('cards');
  if (frame.scrollWidth <= frame.clientWidth + 1) {
    frame.removeAttribute('tabindex');
  } else if (frame.clientWidth >= narrow || table.closest('.across')) {
    frame.tabIndex = 0;
  } else {
    const headings = [...table.querySelectorAll('thead th')].map((heading) => heading.textContent ?? '');
    for (const cell of table.querySelectorAll('td')) cell.dataset.label = headings[cell.cellIndex];
    table.classList.add('cards');
  }
}

/** @type {WeakMap<Element, number>} */
const widths = new WeakMap();

// A table is fitted when it comes into sight, and when the screen turns.
const watcher = new ResizeObserver((entries) => requestAnimationFrame(() => {
  for (const { target } of entries) {
    if (!target.isConnected || widths.get(target) === target.clientWidth) continue;
    widths.set(target, target.clientWidth);
    fit(/** @type {HTMLElement} */ (target));
  }
}));

/** @type {WeakMap<Element, Element[]>} */
const watched = new WeakMap();

/** @param {HTMLElement} root Just filled. */
export function fitTables(root) {
  for (const frame of watched.get(root) ?? []) watcher.unobserve(frame);
  const frames = [...root.querySelectorAll('.scroll:has(> table)')];
  watched.set(root, frames);
  for (const frame of frames) watcher.observe(frame);
}
