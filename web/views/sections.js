// Views that are sections of the report, so that the two never differ.

import { setChildren } from '../dom.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { labelOf } from '../form/labels.js';
import { fromServer } from '../links.js';
import { advice } from '../terms.js';

/**
 * @param {string[]} ids
 * @param {AbortSignal} outdated
 */
export async function sections(ids, outdated) {
  const built = shown;
  const reply = await call('sections', { ...built?.source, sections: ids }, outdated);
  return ids.map((id) => {
    const section = fromServer(reply.sections[id]);
    // The app's own list has its words for the advice, and a button for each fix.
    const list = section.querySelector('#diagnostics:has(.diagnostics)');
    if (list) setChildren(list, list.firstElementChild, diagnosticList(built?.design.diagnostics));
    for (const link of section.querySelectorAll('#assumptions a[data-key]')) link.prepend(labelOf(link.textContent ?? '', true), document.createElement('br'));
    for (const prose of section.querySelectorAll('dd, .remark, #interruptions td, #choices td')) {
      for (const text of [...prose.childNodes].filter((node) => node instanceof Text)) text.replaceWith(...advice(text.data));
    }
    return section;
  });
}

/** @param {string[]} ids */
export const sectionsArea = (ids) => area(() => [shown], (outdated) => sections(ids, outdated));

/**
 * @param {string} id
 * @param {string} name
 * @param {string[]} ids
 * @returns {import('./index.js').View}
 */
export const sectionsView = (id, name, ids) => ({ id, name, ...sectionsArea(ids) });
