// Writes the project after every change, and says so if the browser will not keep it.

import { areSame, h } from '../dom.js';
import { remember } from '../address.js';
import { notify } from '../diagnostics.js';
import { project } from './project.js';
import { saveProject } from './storage.js';

/** @type {Set<import('./project.js').Project>} */
const unsaved = new Set();
/** @type {WeakMap<object, unknown[]>} What each project held when it was last opened or written. */
const known = new WeakMap();
let writing = Promise.resolve();
let failed = false;

/** @param {import('./project.js').Project} one */
const contentsOf = (one) => [one.work, one.title, ...Object.values(one.choices)];

/** @param {import('./project.js').Project} one Just read, and so not to be written again. */
export function markSaved(one) {
  known.set(one, contentsOf(one));
}

/** @param {import('./project.js').Project} one */
async function write(one) {
  unsaved.delete(one);
  try {
    if (await saveProject(one) && one === project) {
      remember({ project: one.id });
      notify('note', 'Another tab has changed this project', h('p', {}, 'So this tab’s work is now a project of its own. Both are under Projects.'));
    }
    failed = false;
  } catch {
    if (!failed) notify('warning', 'This browser will not keep the project', h('p', {}, 'It may be full, or in a private window. Save the project under Download before you close the tab.'));
    failed = true;
  }
}

/** Resolves when all that was changed is written. */
export function autosave() {
  const [one, before, now] = [project, known.get(project), contentsOf(project)];
  if (one.id && !unsaved.has(one) && !areSame(before, now)) {
    unsaved.add(one);
    document.body.setAttribute('data-saving', '');
    const mine = writing.then(() => write(one)).then(() => { if (writing === mine) document.body.removeAttribute('data-saving'); });
    writing = mine;
  }
  markSaved(one);
  return writing;
}

window.addEventListener('beforeunload', (event) => {
  if (failed) event.preventDefault();
});
