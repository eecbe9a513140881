// The files that a view works on, such as captures. They add up, and each can be removed.

import { button, counted, h, setChildren } from '../dom.js';
import { live } from '../form/fields.js';
import { catalogHelp } from '../form/labels.js';
import { fold } from '../form/records.js';
import { fileButton, onDrop, uploadsOf } from '../project/files.js';
import { change, inputs, project } from '../project/project.js';
import { chosen, textChoice } from './controls.js';

/** @typedef {import('../api.js').Uploads} Uploads */
/** @typedef {{one?: boolean, folder?: boolean, accept?: string, vet?: (added: Uploads) => Promise<unknown>}} Rules `vet` throws for files that are of no use. */

/**
 * @param {string} label
 * @param {string} use
 * @param {Uploads} files
 */
const setInputs = (label, use, files) => change(label, { inputs: { ...project.work.inputs, [use]: files } });

/**
 * A file of the same name takes the earlier one's place.
 * @param {string} use
 * @param {Rules} rules
 * @returns {import('../project/files.js').Take}
 */
export const taker = (use, { one, vet } = {}) => async (files) => {
  const added = await uploadsOf(one ? files.slice(0, 1) : files);
  await vet?.(added);
  setInputs(`Add ${files.length > 1 ? counted(files.length, 'file') : files[0].name}`, use, { ...!one && inputs(use), ...added });
};

/**
 * @param {string} use
 * @param {string} title
 * @param {string} help
 * @param {Rules} rules
 */
export function inputFiles(use, title, help, rules = {}) {
  const maxListed = 8;
  const take = taker(use, rules);
  const list = h('ul', { class: 'files' });
  /** @type {Uploads | null} */
  let listed = null;
  const zone = h('div', { class: 'zone', id: `${use}-zone`, role: 'group', 'aria-label': title }, h('strong', {}, title), h('small', {}, help), list,
    h('div', { class: 'row' }, fileButton(rules.one ? 'Choose a file' : 'Add files', { id: `${use}-file`, multiple: !rules.one, accept: rules.accept }, take),
      rules.folder && fileButton('Add a folder', { webkitdirectory: true }, take)));
  onDrop(zone, take);
  return live(zone, () => {
    if (listed === inputs(use)) return;
    const files = listed = inputs(use);
    const names = Object.keys(files);
    const without = (/** @type {string} */ name) => Object.fromEntries(Object.entries(files).filter(([other]) => other !== name));
    setChildren(list, ...names.slice(0, maxListed).map((name) => h('li', {}, h('code', {}, name), ' ',
      button('Remove', () => setInputs(`Remove ${name}`, use, without(name)), { class: 'link', 'aria-label': `Remove ${name}` }))),
    names.length > 2 && h('li', {}, names.length > maxListed && `And ${names.length - maxListed} more. `, button('Remove all', () => setInputs('Remove the files', use, {}), { class: 'link' })));
  });
}

/** @param {string} use */
export const hasInputs = (use) => Object.keys(inputs(use)).length > 0;

export const catalogFiles = () => inputFiles('catalogs', 'Your own hardware', catalogHelp, { accept: '.yaml,.yml' });

/** Those files, as the calls that change a pack take them. */
export const catalogFields = () => ({ catalogs: Object.keys(inputs('catalogs')), files: inputs('catalogs') });

const columns = { a_device: 'A device', a_port: 'A port', z_device: 'Z device', z_port: 'Z port' };

export const sheetChoices = () => fold('Columns of a cut sheet', () => [h('div', { class: 'row' },
  ...Object.entries(columns).map(([name, label]) => textChoice(`Heading of ${label}`, `column.${name}`, { placeholder: 'found by itself', size: 16 })),
  textChoice('Sheet', 'sheet', { placeholder: 'all', size: 14 }))]);

export const sheetFields = () => ({
  columns: Object.fromEntries(Object.keys(columns).map((name) => [name, chosen(`column.${name}`)]).filter(([, heading]) => heading)),
  sheets: chosen('sheet') ? [chosen('sheet')] : [],
});
