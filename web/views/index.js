import { cablesView } from './cables.js';
import { sectionsView } from './sections.js';

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} name
 * @property {HTMLElement} root
 * @property {() => Promise<void>} refresh Called while it is shown, when the design or the address changes.
 * @property {(files: File[]) => Promise<void>} [take] Takes files that are dropped on the page.
 */

/** @type {View[]} */
export const views = [
  sectionsView('overview', 'Overview', ['summary', 'diagnostics']),
  sectionsView('fabrics', 'Fabrics', ['fabrics', 'segments']),
  sectionsView('ports', 'Ports', ['faceplates']),
  sectionsView('site', 'Site', ['floor', 'racks', 'power']),
  sectionsView('bill', 'Bill', ['bill', 'choices']),
  cablesView(),
  sectionsView('basis', 'Basis', ['assumptions', 'sources']),
];
