// Every view, in its group.

import { acceptanceView } from './acceptance.js';
import { bandwidthView } from './bandwidth.js';
import { cablesView } from './cables.js';
import { cablingView } from './cabling.js';
import { catalogView } from './catalog.js';
import { changeOrderView, packCheckView } from './change_order.js';
import { compareView } from './compare.js';
import { exploreView } from './explore.js';
import { failuresView } from './failures.js';
import { floorView } from './floor.js';
import { growView } from './grow.js';
import { importView } from './import.js';
import { ownershipView, pricesView } from './prices.js';
import { proposalView } from './proposal.js';
import { quoteView } from './quote.js';
import { reviseView } from './revise.js';
import { sectionsView } from './sections.js';
import { trainingView } from './training.js';

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} name
 * @property {HTMLElement} root
 * @property {() => unknown} refresh Called while it is shown, whenever anything may have changed.
 * @property {boolean} [withoutDesign] Whether it is of use before there is one.
 * @property {import('../project/files.js').Take} [take] Takes the files that are dropped on the page.
 */

/** @type {Record<string, View[]>} */
export const groups = {
  Design: [
    sectionsView('overview', 'Overview', ['summary', 'diagnostics']),
    sectionsView('fabrics', 'Fabrics', ['fabrics', 'segments']),
    sectionsView('ports', 'Ports', ['faceplates']),
    floorView(),
    sectionsView('racks', 'Racks and power', ['power', 'racks']),
    cablesView(),
    sectionsView('basis', 'Basis', ['assumptions', 'sources'])],
  Predict: [bandwidthView(), failuresView(), trainingView()],
  Choose: [compareView(), exploreView(), catalogView()],
  Buy: [sectionsView('bill', 'Bill', ['bill', 'choices']), pricesView(), ownershipView(), proposalView(), quoteView()],
  Check: [cablingView(), acceptanceView(), packCheckView()],
  Change: [growView(), reviseView(), changeOrderView(), importView()],
};
