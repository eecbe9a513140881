// The project that is open: the user's work, its history for undo, and the views' choices.

import { newId } from '../dom.js';

/** @typedef {import('../api.js').Uploads} Uploads */
/** @typedef {Record<string, unknown>} Changes Spec keys, each with a value or null. */
/** @typedef {{spec?: string, files?: Uploads, pack?: Uploads}} Source A design, as calls take it. */

/**
 * @typedef {object} Work Replaced, never changed, so that each step of the history shares what it can.
 * @property {string} spec
 * @property {Uploads} files Those that the spec names, or has named.
 * @property {Uploads | null} pack In place of the spec.
 * @property {Changes[]} pending Made in a form, and not yet in the spec or the pack.
 * @property {Source | null} installed What the change order starts from.
 * @property {string[]} steps What was done to the pack.
 * @property {{name: string, source: Source}[]} kept
 * @property {Record<string, Uploads>} inputs Captures, quotes and the like, by what they are for.
 * @property {Record<string, string>} typedPrices By part.
 * @property {string[]} ticked The jobs of the punch list that are done.
 */

/** @typedef {{label: string, work: Work}} Step */

/**
 * @typedef {object} Project
 * @property {string} id Empty while none is open.
 * @property {string} title
 * @property {Work} work
 * @property {Step[]} past
 * @property {Step[]} future
 * @property {Record<string, any>} choices Of the views, with their results. Undo leaves them.
 */

/** @type {Work} */
export const noWork = {
  spec: '', files: {}, pack: null, pending: [], installed: null, steps: [], kept: [], inputs: {}, typedPrices: {}, ticked: [],
};

/**
 * @param {Partial<Work>} work
 * @returns {Project}
 */
export const newProject = (work) => ({ id: newId(), title: '', work: { ...noWork, ...work }, past: [], future: [], choices: {} });

export let project = { ...newProject({}), id: '' };

const maxSteps = 100;
const typingMs = 1500;
let lastTyped = { place: '', time: 0 };

const changed = () => document.dispatchEvent(new Event('project'));

/** @param {Project} other */
export function setProject(other) {
  project = other;
  lastTyped.place = '';
  changed();
}

/**
 * Changes the work without a step for undo, as when the server has written a form's change.
 * @param {Partial<Work>} changes
 */
export function amend(changes) {
  project.work = { ...project.work, ...changes };
  changed();
}

/**
 * @param {string} label What undo will take back.
 * @param {Partial<Work>} changes
 * @param {boolean} typed Keystrokes under one label that follow closely are one step.
 */
export function change(label, changes, typed = false) {
  if (!typed || lastTyped.place !== label || Date.now() - lastTyped.time > typingMs) {
    project.past = [...project.past, { label, work: project.work }].slice(-maxSteps);
  }
  lastTyped = { place: typed ? label : '', time: Date.now() };
  project.future = [];
  amend(changes);
}

/**
 * @param {Changes} changes
 * @param {string} label
 * @param {{typed?: boolean, also?: Partial<Work>}} how
 */
export function setKeys(changes, label, { typed = false, also = {} } = {}) {
  const { pending } = project.work;
  const replacesLast = typed && String(Object.keys(pending.at(-1) ?? {})) === String(Object.keys(changes));
  change(label, { pending: [...pending.slice(0, replacesLast ? -1 : undefined), changes], ...also }, typed);
}

/**
 * @param {Step[]} from
 * @param {Step[]} to
 */
function travel(from, to) {
  const step = from.pop();
  if (!step) return '';
  to.push({ label: step.label, work: project.work });
  lastTyped.place = '';
  amend(step.work);
  return step.label;
}

export const undo = () => travel(project.past, project.future);
export const redo = () => travel(project.future, project.past);

/**
 * @param {string} name
 * @param {unknown} value
 */
export function choose(name, value) {
  project.choices[name] = value;
  changed();
}

/** @type {Uploads} */
const none = {};

/** @param {string} use */
export const inputs = (use) => project.work.inputs[use] ?? none;

/**
 * Puts a changed pack in the place of the design.
 * @param {string} label
 * @param {Uploads} pack
 * @param {Source} before
 */
export function takePack(label, pack, before) {
  const { installed, steps } = project.work;
  change(label, { pack, pending: [], installed: installed ?? before, steps: [...steps, label] });
}
