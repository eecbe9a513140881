// Renames devices and racks, and puts one part in another's place.

import { button, csvText, form, h, remark, saveFile } from '../dom.js';
import { call } from '../api.js';
import { shown } from '../design.js';
import { attempt } from '../diagnostics.js';
import { fileButton, textFile, uploadsOf } from '../project/files.js';
import { chosen, chosenAmong, listChoice, textChoice } from './controls.js';
import { changePreview } from './difference.js';
import { catalogFields, catalogFiles } from './inputs.js';
import { live } from '../form/fields.js';
import { fold } from '../form/records.js';

/** @returns {string[][]} */
const replaceable = () => (shown?.design.bom ?? []).filter((/** @type {any} */ line) => !['rack', 'cord', 'licence', 'adapter'].includes(line.category))
  .map((/** @type {any} */ line) => [line.part, `${line.part}: ${line.description}`]);

function saveNames() {
  return attempt('Nothing was saved', async () => {
    const rows = [['kind', 'old', 'new']];
    for (const [table, kind, key] of [['racks', 'rack', 'rack'], ['devices', 'device', 'name']]) {
      for (let offset = 0, total = 1; offset < total; offset += 1000) {
        const page = await call('rows', { ...shown?.source, table, offset, limit: 1000 });
        total = page.total;
        rows.push(...page.rows.map((/** @type {any} */ row) => [kind, row[key], row[key]]));
      }
    }
    saveFile(new Blob([csvText(rows)]), 'names.csv');
  });
}

/** @returns {import('./index.js').View} */
export function reviseView() {
  const preview = changePreview();
  const renameOne = () => preview.ask({
    name: 'rename',
    label: `Rename ${chosen('rename.old')} to ${chosen('rename.new')}`,
    // A table with no name, so that a refusal points to no file.
    fields: { map: { '': textFile(csvText([['old', 'new'], [chosen('rename.old'), chosen('rename.new')]])) } },
  });
  /** @type {import('../project/files.js').Take} */
  const take = async ([file]) => preview.ask({ name: 'rename', label: `Rename from ${file.name}`, fields: { map: await uploadsOf([file]) } });
  const substitute = () => {
    const [old, part] = [chosenAmong('substitute.old', replaceable()), chosen('substitute.new')];
    preview.ask({ name: 'revise', label: `Use ${part} for ${old}`, fields: { substitute: { [old]: part }, ...catalogFields() } });
  };
  const substitution = form(substitute, { class: 'row' }, listChoice('In place of', 'substitute.old', replaceable), textChoice('This part number or catalog ID', 'substitute.new', { required: true }), h('button', {}, 'Show the substitution'));
  const noParts = remark('The bill has no part to replace, since none is known.');
  const root = h('section', {}, h('h2', {}, 'Revise the cluster as it stands'),
    h('h3', {}, 'Rename'),
    form(renameOne, { class: 'row' }, textChoice('Device or rack', 'rename.old', { required: true }), textChoice('Its new name', 'rename.new', { required: true }), h('button', {}, 'Show the renaming')),
    h('div', { class: 'row' }, fileButton('Rename many from a table', { id: 'rename-file' }, take), button('Save a table of all names', saveNames, { class: 'link' })),
    h('h3', {}, 'Use another part'),
    live(noParts, () => { noParts.hidden = replaceable().length > 0; }),
    live(substitution, () => { substitution.hidden = replaceable().length === 0; }),
    fold('If it is your own hardware', () => [h('div', { class: 'zones' }, catalogFiles())]),
    h('h3', {}, 'Move racks'),
    h('p', {}, 'Drag them in the view ', h('a', { 'data-view': 'site', href: '#' }, 'Floor'), '. If places were edited in the pack’s tables, ',
      button('measure every cable again', () => preview.ask({ name: 'revise', label: 'Measure every cable again', fields: { reroute: true } }), { class: 'link' }), '.'),
    preview.root);
  return { id: 'revise', name: 'Revise', root, refresh: preview.refresh, take };
}
