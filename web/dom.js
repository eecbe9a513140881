// Builds the page from nodes, never from strings, so that a user's text stays text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of its name.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  setChildren(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(name, attributes = {}, ...children) {
  return fill(document.createElement(name), attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', name), attributes, children);
}

/** A name that nothing else has. */
export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('');

/** @param {string} id An element of index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} text
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export function button(text, click, attributes = {}) {
  return h('button', { type: 'button', click, ...attributes }, text);
}

/**
 * A control under its label.
 * @param {string} text
 * @param {HTMLElement} control
 */
export function labelled(text, control) {
  control.id ||= newId();
  return h('div', { class: 'control' }, h('label', { for: control.id }, text), control);
}

/** @param {string[][]} choices Each is a value and its name. */
export function options(choices) {
  return choices.map(([value, name]) => h('option', { value }, name));
}

/**
 * @param {number} value
 * @param {number} places The most decimals.
 */
export function number(value, places = 0) {
  return value.toLocaleString('en-US', { maximumFractionDigits: places });
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** @param {number} share It never rounds a loss up to 100%. */
export function percent(share) {
  return `${number(share < 1 ? Math.min(100 * share, 99.99) : 100, share > 0.999 ? 2 : 1)}%`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text A name or a key at its start keeps its spelling. */
export function sentence(text) {
  return (/^[a-z]+ /.test(text) ? capitalised(text) : text) + (/[.?]$/.test(text) ? '' : '.');
}

/** @param {Child[]} children */
export function remark(...children) {
  return h('p', { class: 'remark' }, ...children);
}

/**
 * @param {string} name
 * @param {string[]} headings One that starts with '>' is of numbers, and one with '~' of prose.
 * @param {Child[][]} rows
 */
export function table(name, headings, rows) {
  const classes = headings.map((heading) => ({ '>': 'number', '~': 'prose' })[heading.charAt(0)]);
  const head = headings.map((text, i) => h('th', { scope: 'col', class: classes[i] }, text.slice(classes[i] ? 1 : 0)));
  const body = rows.map((row) => h('tr', {}, ...row.map((cell, i) => h('td', { class: classes[i] }, cell))));
  return h('div', { class: 'scroll' },
    h('table', { 'aria-label': name }, h('thead', {}, h('tr', {}, ...head)), h('tbody', {}, ...body)));
}

/** @param {string[][]} figures Each is a name, a value and perhaps a detail. */
export function tiles(figures) {
  return h('div', { class: 'tiles' }, ...figures.map(([name, value, detail]) =>
    h('div', { class: 'tile' }, h('span', { class: 'name' }, name), h('strong', {}, value), h('small', {}, detail))));
}

/**
 * @param {string} tone pass, warning, inconclusive, error or fail.
 * @param {string} title
 * @param {Child[]} children
 */
export function verdict(tone, title, ...children) {
  return h('div', { class: `verdict ${tone}` }, h('strong', {}, title), ...children);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string[][]} rows A cell that a spreadsheet would run as a formula stays text. */
export function csvText(rows) {
  return rows.map((row) => `${row.map((cell) => `"${cell.replace(/^[=+@-]/, "'$&").replaceAll('"', '""')}"`).join(',')}\n`).join('');
}

/**
 * @param {string[]} items
 * @param {Intl.ListFormatType} type
 */
export const listed = (items, type = 'conjunction') => new Intl.ListFormat('en-GB', { type }).format(items);

/**
 * @param {string} text
 * @param {string} done What to say afterwards.
 */
export function copyText(text, done) {
  // Browsers keep the newer clipboard from a page that is not served over TLS or from this machine.
  const write = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', write, { once: true });
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', write);
  toast(copied ? done : 'This browser does not let the app copy.', 10);
}

let toastTimer = 0;

/**
 * Says something briefly, to screen readers too.
 * @param {string} text
 * @param {number} seconds
 */
export function toast(text, seconds = 3) {
  byId('toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { byId('toast').textContent = ''; }, 1000 * seconds);
}

/** @param {{oversubscription: number, core_oversubscription?: number | null}} fabric */
export function ratios({ oversubscription, core_oversubscription: spines }) {
  return `${number(oversubscription, 2)}:1${spines && spines > 1 ? ` (spines ${number(spines, 2)}:1)` : ''}`;
}

/**
 * A form that is never sent.
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(action, attributes, ...children) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  return h('form', { ...attributes, submit }, ...children);
}

/**
 * @param {number} amount
 * @param {boolean} isWhole Otherwise it leaves out what has no price.
 * @param {string | null} currency
 */
export const amountText = (amount, isWhole, currency) => `${number(amount)}${isWhole ? '' : '+'} ${currency ?? ''}`;

/** @param {{cable_m: Record<string, number>}} summary */
export const cableMetres = (summary) => Object.values(summary.cable_m).reduce((sum, metres) => sum + metres, 0);

/**
 * Whether the two lists hold the very same things.
 * @param {unknown[] | null | undefined} before
 * @param {unknown[]} now
 */
export const areSame = (before, now) => before?.length === now.length && now.every((part, i) => part === before[i]);
