// Makes a pack of a cluster that exists, from captures and tables.

import { form, h, listed, toast } from '../dom.js';
import { go } from '../address.js';
import { call, refusal } from '../api.js';
import { attempt, notify } from '../diagnostics.js';
import { choicesOf, keyAt } from '../form/keys.js';
import { fabricChoices, technologyChoices } from '../form/labels.js';
import { fold } from '../form/records.js';
import { adopted } from '../project/files.js';
import { change, inputs, project } from '../project/project.js';
import { chosen, listChoice, textChoice } from './controls.js';
import { catalogFields, catalogFiles, hasInputs, inputFiles, sheetChoices, sheetFields, taker } from './inputs.js';

const fromFiles = ['', 'As the files show'];

async function run() {
  if (!hasInputs('sources')) throw refusal('USAGE', 'there is nothing to import', 'Add a capture or a cut sheet first.');
  const given = (/** @type {string} */ name) => chosen(`import.${name}`) || null;
  const owner = project;
  const reply = await call('import', {
    observed: inputs('sources'),
    set: Object.fromEntries(['name', 'platform', 'site.rack_kw'].map((key) => [key, given(key)]).filter(([, value]) => value)),
    switch: given('switch'),
    fabric: given('fabric'),
    technology: given('technology'),
    gbps: given('gbps'),
    ...sheetFields(),
    ...catalogFields(),
  });
  if (owner !== project) return;
  const [names, hadDesign] = [Object.keys(inputs('sources')), project.work.pack || project.work.spec];
  const dropped = project.work.pack ? project.work.steps.slice(1) : [];
  const label = `Imported from ${names.length > 3 ? `${names.length} files` : listed(names)}`;
  change(label, { pack: adopted(reply.pack), pending: [], installed: null, steps: [label] });
  go({ view: 'overview', thing: '', fail: '' });
  if (dropped.length > 0) notify('warning', 'This import lacks the changes to the last one', h('p', {}, `Those were: ${listed(dropped)}. Make them again, or undo.`));
  const unused = reply.diagnostics.filter((/** @type {any} */ d) => d.code === 'KEY_IGNORED' && d.file).map((/** @type {any} */ d) => d.file);
  toast(`Imported.${unused.length > 0 ? ` Not all of ${listed(unused)} was used.` : ''}${hadDesign ? ' Undo returns to the last design.' : ''}`, 8);
}

/** @returns {import('./index.js').View} */
export function importView() {
  const root = h('section', {}, h('h2', {}, 'Make a model of a cluster that exists'),
    h('p', {}, 'On any host of an InfiniBand fabric, run ', h('code', {}, 'ibnetdiscover > fabric.txt'), '. What the files do not show stays unknown, and the Overview says what was inferred.'),
    h('div', { class: 'zones' }, inputFiles('sources', 'Captures and tables',
      'ibnetdiscover, iblinkinfo or LLDP; cut sheets; NetBox’s exports; and a table with the columns name, rack and u, which says where each device stands.', { folder: true })),
    form(() => attempt('Nothing was imported', run), {},
      h('div', { class: 'row' }, textChoice('Name of the cluster', 'import.name'),
        listChoice('GPU servers', 'import.platform', () => [fromFiles, ...choicesOf(keyAt('platform'))]),
        listChoice('Switches', 'import.switch', () => [fromFiles, ...choicesOf(keyAt('compute.switch'))]),
        textChoice('Power limit of a rack, kW', 'import.site.rack_kw', { placeholder: 'unknown', size: 10 })),
      fold('If the files leave more open', () => [
        h('div', { class: 'row' }, listChoice('Fabric', 'import.fabric', () => [['', 'The largest is compute'], ...fabricChoices.slice(1).map(([value, name]) => [value, `The largest is ${name.toLowerCase()}`])]),
          listChoice('Technology', 'import.technology', () => [fromFiles, ...technologyChoices]),
          textChoice('Speed of a link', 'import.gbps', { placeholder: 'in Gb/s', size: 10 })),
        sheetChoices(), h('div', { class: 'zones' }, catalogFiles())]),
      h('div', { class: 'row' }, h('button', { class: 'primary' }, 'Import'))));
  return { id: 'import', name: 'Import', root, refresh: () => {}, withoutDesign: true, take: taker('sources') };
}
