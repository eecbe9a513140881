// Views that are sections of the report, so that the two never differ.

import { h } from '../dom.js';
import { call } from '../api.js';
import { fromServer, showResult } from '../links.js';
import { shown } from '../state.js';

/** @param {string[]} ids */
export async function sections(ids) {
  const reply = await call('sections', { ...shown?.source, sections: ids });
  return ids.map((id) => fromServer(reply.sections[id]));
}

/**
 * Wraps a job so that it runs again only for another design, or after a refusal.
 * @param {() => Promise<unknown>} job Gives false if it was refused.
 */
export function oncePerDesign(job) {
  /** @type {typeof shown} */
  let done = null;
  return async () => {
    if (done === shown) return;
    done = shown;
    if (await job() === false) done = null;
  };
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string[]} ids
 * @returns {import('./index.js').View}
 */
export function sectionsView(id, name, ids) {
  const root = h('div');
  return { id, name, root, refresh: oncePerDesign(() => showResult(root, () => sections(ids))) };
}
