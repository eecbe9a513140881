// The hardware that the catalog knows, with each fact's source.

import { h, remark, table } from '../dom.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { wordFor } from '../form/labels.js';
import { fold } from '../form/records.js';
import { catalogsAmong } from '../project/files.js';
import { choose, inputs } from '../project/project.js';
import { chosen, textChoice } from './controls.js';

/** @param {any} entry */
function entryFold(entry) {
  const source = (/** @type {any} */ { url, source: title }) => (/^https?:\/\//.test(url) ? h('a', { href: url, target: '_blank', rel: 'noreferrer' }, title) : title);
  return fold(`${entry.name} (${entry.id})`, () => [entry.parts.length > 0 && remark(entry.parts.join(', ')),
    table(entry.name, ['~Fact', '~Value', 'Grade', '~Source'], entry.facts.map((/** @type {any} */ fact) => [h('code', {}, fact.fact), fact.value, wordFor(fact.grade), source(fact)]))]);
}

/** @returns {import('./index.js').View} */
export function catalogView() {
  const ownFiles = () => ({ ...inputs('catalogs'), ...catalogsAmong(shown?.source.files ?? {}) });
  const ownIds = () => Object.values(ownFiles()).map(({ id }) => id).join();
  /** @type {{of: string, entries: any[]} | null} */
  let known = null;
  const list = area(() => [ownIds(), chosen('catalog.query')], async (outdated) => {
    if (known?.of !== ownIds()) known = { of: ownIds(), entries: (await call('catalog', { files: ownFiles() }, outdated)).entries };
    const query = chosen('catalog.query').toLowerCase();
    const found = known.entries.filter((entry) => [entry.id, entry.name, ...entry.parts].join(' ').toLowerCase().includes(query));
    return found.length === 0 ? [remark('Nothing matches. Hardware of your own goes in a catalog file, under Files.')]
      : [...new Set(found.map((entry) => entry.section))].sort().map((section) => {
        const own = found.filter((entry) => entry.section === section);
        const group = fold(`${wordFor(section.replace('pdus', 'PDUs').replace('cdus', 'CDUs').replaceAll('_', ' '))} (${own.length})`, () => own.map(entryFold));
        if (query) group.querySelector('summary')?.click();
        return group;
      });
  }, h('div', { class: 'catalog' }));
  const filter = textChoice('Name or part number', 'catalog.query', { type: 'search', size: 30, input: (event) => choose('catalog.query', event.target.value) });
  const root = h('section', {}, h('h2', {}, 'The catalog'), h('div', { class: 'row' }, filter), list.root);
  return { id: 'catalog', name: 'Catalog', root, refresh: list.refresh, withoutDesign: true };
}
