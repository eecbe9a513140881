// A part of the page that the server fills, and fills again when what it rests on changes.

import { areSame, button, h } from './dom.js';
import { isAbsence, latestOnly, reasonsOf } from './api.js';
import { current } from './design.js';
import { diagnosticList } from './diagnostics.js';
import { show } from './links.js';

/** @typedef {{root: HTMLElement, refresh: () => Promise<void>}} Area */

/**
 * @param {() => unknown[]} restsOn
 * @param {(outdated: AbortSignal) => Promise<import('./dom.js').Child[]>} make
 * @param {HTMLElement} root
 * @returns {Area}
 */
export function area(restsOn, make, root = h('div')) {
  const next = latestOnly();
  /** @type {unknown[] | null} */
  let filledFor = null;
  /** @type {unknown} What was known of the server when it last did not answer. */
  let absentAt = null;

  async function refresh() {
    const now = restsOn();
    const isBack = absentAt && absentAt !== current.refusal && !isAbsence(current.refusal);
    if (!isBack && areSame(filledFor, now)) return;
    [filledFor, absentAt] = [now, null];
    const outdated = next();
    root.setAttribute('aria-busy', 'true');
    try {
      const children = await make(outdated);
      if (!outdated.aborted) show(root, ...children);
    } catch (error) {
      if (outdated.aborted) return;
      const reasons = reasonsOf(error);
      const again = () => {
        filledFor = null;
        refresh();
      };
      show(root, reasons[0].code === 'CANCELLED' ? h('p', {}, 'This was cancelled. ', button('Run it again', again)) : diagnosticList(reasons));
      if (isAbsence(reasons)) {
        absentAt = current.refusal;
        setTimeout(() => document.dispatchEvent(new Event('absence')), 1000);
      }
    } finally {
      if (!outdated.aborted) root.removeAttribute('aria-busy');
    }
  }
  return { root, refresh };
}
