// The proposal's title block and terms, over the page as the customer will get it.

import { button, h, remark } from '../dom.js';
import { request } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { download } from '../downloads.js';
import { fields, logoField } from '../form/sidebar.js';
import { fromServer } from '../links.js';
import { keyFields } from './controls.js';

/** @param {string} page Its own styles are inside it, where the app's policy lets none apply. */
function preview(page) {
  const paper = h('div', { class: 'paper', role: 'region', 'aria-label': 'The proposal' });
  paper.attachShadow({ mode: 'open' }).append(
    ...['page', 'drawing', 'report', 'proposal'].map((name) => h('link', { rel: 'stylesheet', href: `styles/${name}.css` })),
    fromServer(page.slice(page.indexOf('<body>'))));
  return paper;
}

/** @returns {import('./index.js').View} */
export function proposalView() {
  const form = keyFields(() => [...fields('document.customer', 'document.author', 'document.revision', 'document.date', 'cost.discount', 'cost.margin'),
    logoField(), ...fields('document.exclusions')]);
  const page = area(() => [shown], async (outdated) => {
    const { blob, headers } = await request('export', { ...shown?.source, format: 'proposal' }, outdated);
    return [!shown?.design.cost && remark('It has no prices yet. Give them in the view ', h('a', { 'data-view': 'prices' }, 'Prices'), '.'),
      diagnosticList(JSON.parse(headers.get('Railwright-Diagnostics') ?? '[]')), preview(await blob.text())];
  });
  const root = h('section', {}, h('h2', {}, 'A proposal for the customer'), form,
    h('div', { class: 'row' }, button('Save the proposal', () => download('export', { format: 'proposal' }), { class: 'primary' }),
      h('small', {}, 'One file, without your margin or notes. Its prices are yours plus the margin, so give one. For a PDF, open it and print.')), page.root);
  return { id: 'proposal', name: 'Proposal', root, refresh: page.refresh };
}
