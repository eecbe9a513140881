// Keeps the design that is shown in step with the project's spec or pack.

import { call, isAbsence, latestOnly, reasonsOf } from './api.js';
import { areSame } from './dom.js';
import { loadKeys } from './form/keys.js';
import { adopted, catalogsAmong } from './project/files.js';
import { showInAddress } from './project/link.js';
import { amend, inputs, project } from './project/project.js';

/** @typedef {import('./api.js').Diagnostic} Diagnostic */
/** @typedef {import('./project/project.js').Source} Source */
/** @typedef {{source: Source, design: any, title: string}} Built */

/** @type {Built | null} The last that could be built. Replaced only by another design. */
export let shown = null;

/** What is known of the work as it stands. */
export const current = {
  /** @type {Record<string, string>} By key, as the spec or the pack gives them. */
  values: {},
  /** @type {string[]} The files that it names. */
  files: [],
  /** @type {Diagnostic[]} Why it gives no design, or why its last changes were not made. */
  refusal: [],
  /** @type {{spec: string | null, edited: boolean} | null} Of a pack. */
  packSpec: null,
  /** The spec without its prices. */
  shareable: '',
};

/** @param {Source} source */
export const signatureOf = (source) => JSON.stringify(source, (_, value) => (value?.base64 ? value.id : value));

const next = latestOnly();
const announce = () => document.dispatchEvent(new Event('design'));
/** @type {unknown[]} */
let madeFrom = [];
let retry = 0;

const partsOfWork = () => [project, project.work.spec, project.work.files, project.work.pack, project.work.pending, inputs('catalogs')];

/** @param {Partial<import('./project/project.js').Work>} changes From the server, so they start no new run. */
function settle(changes) {
  const { spec, files, pack, pending } = { ...project.work, ...changes };
  madeFrom = [project, spec, files, pack, pending, inputs('catalogs')];
  amend(changes);
}

/** @param {AbortSignal} signal */
async function readSpec(signal) {
  const { spec, pending, files } = project.work;
  const read = await call('spec', { spec, set: pending }, signal).catch((error) => {
    // A key that no spec can have would hold up every later change.
    if (!signal.aborted && pending.length > 0 && reasonsOf(error)[0].code === 'UNKNOWN_KEY') settle({ pending: [] });
    throw error;
  });
  if (pending.length > 0) settle({ spec: read.spec, pending: [] });
  Object.assign(current, { values: read.values, files: read.files, shareable: read.shareable, packSpec: null });
  showInAddress(read, signal);
  const named = Object.fromEntries(Object.entries(files).filter(([name]) => read.files.includes(name)));
  await loadKeys(catalogsAmong(named), signal);
  return { spec: read.spec, files: named };
}

/** @param {AbortSignal} signal */
async function readPack(signal) {
  const { pending, files } = project.work;
  /** @type {Diagnostic[]} */
  let refused = [];
  try {
    const reply = pending.length > 0 && await call('revise', { pack: project.work.pack, files, set: pending, limit: 0 }, signal);
    if (reply) settle({ pack: adopted(reply.pack), pending: [] });
  } catch (error) {
    signal.throwIfAborted();
    refused = reasonsOf(error);
  }
  const source = { pack: project.work.pack ?? {} };
  const read = await call('pack-spec', source, signal);
  Object.assign(current, { values: read.values, files: [], packSpec: read });
  showInAddress(null, signal);
  await loadKeys(inputs('catalogs'), signal);
  return { source, refused };
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const { source, refused } = project.work.pack ? await readPack(signal) : { source: await readSpec(signal), refused: [] };
  if (!project.id || ('spec' in source && !source.spec.trim())) {
    shown = null;
  } else if (!shown || signatureOf(source) !== signatureOf(shown.source)) {
    const [design, { title }] = await Promise.all([call('design', source, signal), call('sections', source, signal)]);
    shown = { source, design, title };
    project.title = title;
  }
  return refused;
}

/** @param {boolean} again Even if the work is as it was. */
export async function redesign(again = false) {
  const parts = partsOfWork();
  if (!again && areSame(madeFrom, parts)) return;
  if (parts[0] !== madeFrom[0]) {
    shown = null;
    Object.assign(current, { values: {}, files: [], refusal: [], packSpec: null });
  }
  madeFrom = parts;
  const signal = next();
  clearTimeout(retry);
  document.body.setAttribute('data-busy', '');
  try {
    current.refusal = await build(signal);
  } catch (error) {
    if (signal.aborted) return;
    current.refusal = reasonsOf(error);
  }
  if (isAbsence(current.refusal)) retry = setTimeout(() => redesign(true), 2000);
  document.body.removeAttribute('data-busy');
  announce();
}

/** The keys' values, with the changes that wait to be written. */
export function values() {
  const all = { ...current.values };
  for (const [path, value] of project.work.pending.flatMap(Object.entries)) {
    const isItem = path.endsWith(']');
    if (value === null && isItem) continue;
    for (const other of Object.keys(all).filter((key) => key === path || key.startsWith(`${path}[`))) delete all[other];
    if (Array.isArray(value)) value.forEach((item, i) => { all[`${path}[${i}]`] = String(item); });
    else if (value !== null && isItem) for (const [field, own] of Object.entries(value)) all[`${path}.${field}`] = String(own);
    if (value !== null) all[path] = String(value);
  }
  return all;
}
