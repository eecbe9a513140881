// Errors, warnings and notes, each with buttons for the changes that its fix names.

import { button, byId, capitalised, h, number, sentence, setChildren, verdict } from './dom.js';
import { Refusal, reasonsOf } from './api.js';
import { labelOf } from './form/labels.js';
import { project, setKeys } from './project/project.js';
import { advice, inAppWords, keyLink } from './terms.js';

/** @typedef {import('./api.js').Diagnostic} Diagnostic */

/** @param {Diagnostic} diagnostic */
function fixButtons({ changes }) {
  if (!changes || project.work.pack) return null;
  return h('div', { class: 'row fixes' }, ...changes.map(({ path, value }) => {
    const text = value === 'null' ? `Clear “${labelOf(path, true)}”` : `Set “${labelOf(path, true)}” to ${value}`;
    return button(text, () => setKeys({ [path]: value === 'null' ? null : value }, text));
  }));
}

/** @param {Diagnostic[]} diagnostics */
export function diagnosticList(diagnostics) {
  return diagnostics.length > 0 && h('ul', { class: 'diagnostics' }, ...diagnostics.toSorted((a, b) => Number(a.severity === 'note') - Number(b.severity === 'note')).map((d) => h('li', { class: d.severity },
      h('div', {}, h('span', { class: 'badge' }, capitalised(d.severity)), h('code', {}, d.code),
        d.path && keyLink(d.path),
        d.file && h('code', {}, d.line ? `${d.file}:${d.line}` : d.file)),
      h('p', {}, sentence(inAppWords(d.message)), d.count ? ` And ${number(d.count - 1)} more like it.` : ''),
      d.fix && h('p', { class: 'fix' }, h('strong', {}, 'Fix: '), ...advice(d.fix)),
      fixButtons(d))));
}

/**
 * Says something above the view, until it is dismissed.
 * @param {string} tone
 * @param {string} title
 * @param {import('./dom.js').Child[]} children
 */
export function notify(tone, title, ...children) {
  setChildren(byId('notice'), verdict(tone, title, button('Dismiss', () => setChildren(byId('notice')), { class: 'link dismiss' }), ...children));
  byId('notice').firstElementChild?.setAttribute('role', 'alert');
  document.dispatchEvent(new Event('notice'));
}

/**
 * Does something that the user asked for, and says why if it cannot be done.
 * @param {string} otherwise
 * @param {() => Promise<unknown>} action
 */
export async function attempt(otherwise, action) {
  const mark = h('span', { hidden: true, 'data-busy': true });
  document.body.append(mark);
  try {
    if (byId('notice').querySelector('.verdict.error')) setChildren(byId('notice'));
    await action();
  } catch (error) {
    const reasons = reasonsOf(error);
    if (error instanceof Refusal) notify('error', otherwise, diagnosticList(reasons));
  } finally {
    mark.remove();
  }
}
