// The menu of what can be saved. Prices go into a file only when the user asks.

import { button, byId, h, labelled, options, saveFile, setChildren, toast } from './dom.js';
import { refusal, request } from './api.js';
import { current, shown } from './design.js';
import { attempt, diagnosticList, notify } from './diagnostics.js';
import { tables } from './form/keys.js';
import { wordFor } from './form/labels.js';
import { project } from './project/project.js';
import { saveProjectFile } from './project/project_file.js';
import { inputFiles } from './views/inputs.js';

/** The design of the work as it stands, never an earlier one. */
export async function presentSource() {
  while (document.body.hasAttribute('data-busy')) await new Promise((resolve) => { document.addEventListener('design', resolve, { once: true }); });
  if (!shown || current.refusal.length > 0) throw refusal('USAGE', 'there is no design for the settings as they stand', 'Mend the error first, or undo.');
  return shown.source;
}

/**
 * @param {string} name The call's.
 * @param {object} fields
 * @param {boolean} ofDesign
 */
export function download(name, fields = {}, ofDesign = true) {
  return attempt('Nothing was saved', async () => {
    const { blob, headers } = await request(name, { ...ofDesign && await presentSource(), ...fields });
    const file = /filename="(.*)"/.exec(headers.get('Content-Disposition') ?? '')?.[1] ?? name;
    saveFile(blob, file);
    const notes = JSON.parse(headers.get('Railwright-Diagnostics') ?? '[]');
    if (notes.length > 0) notify('warning', `Saved ${file}. Before you use it:`, diagnosticList(notes));
    else toast(`Saved ${file}`);
  });
}

const menu = byId('downloads');
const withPrices = h('input', { type: 'checkbox' });

/** @type {(name: string, detail: string, act: () => unknown) => HTMLElement} */
const item = (name, detail, act) => h('button', {
  type: 'button',
  class: 'item',
  click: () => {
    menu.hidePopover();
    act();
  },
}, h('strong', {}, name), h('small', {}, detail));

function otherFormats() {
  const formats = tables.formats.filter((/** @type {any} */ { name }) => name !== 'proposal' && name !== 'xlsx');
  const format = h('select', {}, ...options(formats.map((/** @type {any} */ { name }) => [name, name])));
  const fabric = h('select', {}, ...options([['', 'Default'], ...(shown?.design.fabrics ?? []).map((/** @type {any} */ { name }) => [name, wordFor(name)])]));
  const planes = shown?.design.fabrics[0]?.planes ?? 1;
  const plane = h('select', {}, ...options([['', 'All'], ...Array.from({ length: planes }, (_, i) => [String(i), String(i)])]));
  const evidence = inputFiles('evidence', 'Further files', 'Tables of GUIDs or MAC addresses, logs, or an acceptance record.');
  const [about, fabricField, planeField] = [h('small'), labelled('Fabric', fabric), labelled('Plane', plane)];
  const chosen = () => formats[format.selectedIndex];
  const paint = () => {
    about.textContent = chosen().description;
    [fabricField.hidden, planeField.hidden, evidence.hidden] = [!chosen().by_fabric, !chosen().by_plane || planes < 2, !chosen().with_evidence];
  };
  format.addEventListener('change', paint);
  paint();
  const save = () => {
    menu.hidePopover();
    download('export', {
      format: format.value,
      prices: withPrices.checked,
      fabric: (!fabricField.hidden && fabric.value) || null,
      plane: !planeField.hidden && plane.value ? Number(plane.value) : null,
      evidence: evidence.hidden ? null : project.work.inputs.evidence,
    });
  };
  return h('div', { class: 'formats' }, h('p', { class: 'heading' }, 'For other programs'),
    h('div', { class: 'row' }, labelled('Format', format), fabricField, planeField, button('Export', save)), about, evidence);
}

function fill() {
  const priced = Object.keys(current.values).some((key) => key === 'prices' || key.startsWith('cost.'));
  const prices = () => ({ prices: withPrices.checked });
  withPrices.checked = false;
  setChildren(menu,
    item('The project', `All your work in one file, to open again${priced ? '. It holds your prices and margin' : ''}`, () => toast(`Saved ${saveProjectFile()}`)),
    ...shown ? [
      item('The proposal', 'One file for the customer, at the customer’s prices', () => download('export', { format: 'proposal' })),
      priced && h('label', { class: 'tick' }, withPrices, 'Put my prices, discount and margin in the files below'),
      item('The pack', 'Every table, the report, the drawings and the workbook, as a zip', () => download('pack', prices())),
      item('The report', 'One file for engineers, with every reason and warning', () => download('report', prices())),
      item('The workbook', 'The bill, racks, power and cables, for a spreadsheet', () => download('export', { format: 'xlsx', ...prices() }))] : [],
    project.work.spec && !project.work.pack && item('The spec', 'As it stands in the editor',
      () => saveFile(new Blob([priced && !withPrices.checked ? current.shareable : project.work.spec]), 'spec.yaml')),
    shown && otherFormats());
}

menu.addEventListener('beforetoggle', (event) => { if (/** @type {ToggleEvent} */ (event).newState === 'open') fill(); });
