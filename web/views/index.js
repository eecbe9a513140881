import { bandwidthView } from './bandwidth.js';
import { cablesView } from './cables.js';
import { checkView } from './check.js';
import { compareView } from './compare.js';
import { exploreView } from './explore.js';
import { failuresView } from './failures.js';
import { sectionsView } from './sections.js';

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} name
 * @property {HTMLElement} root
 * @property {() => Promise<void>} refresh Called while it is shown, when the design or the address changes.
 */

/** @type {View[]} */
export const views = [
  sectionsView('overview', 'Overview', ['summary', 'diagnostics']),
  sectionsView('fabrics', 'Fabrics', ['fabrics', 'segments']),
  sectionsView('ports', 'Ports', ['faceplates']),
  sectionsView('site', 'Site', ['floor', 'racks', 'power']),
  sectionsView('bill', 'Bill', ['bill', 'choices']),
  cablesView(),
  bandwidthView(),
  failuresView(),
  checkView(),
  compareView(),
  exploreView(),
  sectionsView('basis', 'Basis', ['assumptions', 'sources']),
];
