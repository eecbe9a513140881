// Holds captures of the built cabling against the design or a cut sheet, and keeps the punch list.

import { button, capitalised, counted, h, number, remark, sentence, table, tiles, verdict } from '../dom.js';
import { call, Refusal, refusal } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { download } from '../downloads.js';
import { live } from '../form/fields.js';
import { fabricChoices } from '../form/labels.js';
import { fold } from '../form/records.js';
import { show } from '../links.js';
import { pager, pageSize } from '../pager.js';
import { change, inputs, project } from '../project/project.js';
import { inAppWords } from '../terms.js';
import { thingLink } from './cables.js';
import { chosen, listChoice, textChoice } from './controls.js';
import { hasInputs, inputFiles, sheetChoices, sheetFields, taker } from './inputs.js';

/** @param {import('../api.js').Uploads} observed A file that is no capture must not take the punch list away. */
async function vet(observed) {
  const { files, diagnostics } = await call('inspect', { observed });
  const errors = diagnostics.filter((/** @type {any} */ d) => d.severity === 'error');
  if (errors.length > 0) throw new Refusal(errors);
  const other = files.find((/** @type {any} */ file) => 'rows' in file || 'runs' in file);
  if (other) throw refusal('UNKNOWN_FORMAT', `${other.file} is ${'devices' in other ? 'a cut sheet' : 'a log'}, and no capture of cabling`, `Give it ${'devices' in other ? 'as “Your own cut sheet”' : 'in the view Acceptance'}.`);
}

export const takeCaptures = taker('captures', { vet });

/** @param {import('../api.js').Uploads} observed Other headings than the usual can still be named. */
async function vetPlans(observed) {
  const { diagnostics } = await call('inspect', { observed });
  const unreadable = diagnostics.filter((/** @type {any} */ d) => d.code === 'FILE_UNREADABLE');
  if (unreadable.length > 0) throw new Refusal(unreadable);
}

const takePlans = taker('plans', { vet: vetPlans });

/** @param {any} item */
const jobOf = (item) => [item.kind, item.device, item.port, item.cable, item.found].join('|');

/** @param {any} item */
function tickBox(item) {
  const job = jobOf(item);
  const box = h('input', { type: 'checkbox', 'aria-label': `Done: ${item.message}` });
  box.addEventListener('change', () => change('Tick a job', { ticked: [...project.work.ticked.filter((other) => other !== job), ...box.checked ? [job] : []] }));
  return h('label', { class: 'tick' }, live(box, () => { box.checked = project.work.ticked.includes(job); }), h('span', { class: `badge ${item.severity}` }, capitalised(item.kind)));
}

/** @param {any} item */
function punchRow(item) {
  /** @param {string} cell A job at two ports names both. */
  const names = (cell) => cell && h('div', {}, ...cell.split('; ').map((name) => h('div', {}, hasInputs('plans') ? name : thingLink(name))));
  return [tickBox(item),
    h('div', {}, sentence(inAppWords(item.message)), h('div', { class: 'action' }, inAppWords(item.action))),
    item.rack && h('div', {}, names(item.rack), item.u && h('small', {}, `U${item.u.replaceAll('; ', ', U')}`)),
    names(item.cable)];
}

const verifyFields = () => ({
  ...hasInputs('plans') ? { plan: inputs('plans'), ...sheetFields() } : shown?.source,
  observed: inputs('captures'),
  maps: inputs('maps'),
  fabric: chosen('verify.fabric') || null,
  gbps: chosen('verify.gbps') || null,
});

/** @param {string} name */
const isTable = (name) => /\.(csv|tsv|xlsx|ndt)$/i.test(name);

function reuseButton() {
  const captures = Object.fromEntries(Object.entries(inputs('sources')).filter(([name]) => !isTable(name)));
  const label = 'Use the captures of the import';
  // Without a cut sheet they would be held against themselves.
  return hasInputs('plans') && Object.keys(captures).length > 0 && h('p', {}, button(label, () => change(label, { inputs: { ...project.work.inputs, captures } })));
}

/** @param {AbortSignal} outdated */
async function inspection(outdated) {
  const { files, diagnostics } = await call('inspect', { observed: inputs('captures') }, outdated);
  const counts = (/** @type {any} */ file) => Object.entries(file).filter(([, value]) => typeof value === 'number')
    .map(([name, value]) => `${name.replaceAll('_', ' ')}: ${number(Number(value), 1)}`).join(', ');
  return [remark('There is no design or cut sheet to hold these against. This is what they hold, and what stands out.'),
    table('Captures', ['~File', 'Kind', '~Holds'], files.map((/** @type {any} */ file) => [file.file, file.kind, counts(file)])),
    diagnosticList([...files.flatMap((/** @type {any} */ file) => file.findings ?? []), ...diagnostics])];
}

/** @returns {import('./index.js').View} */
export function cablingView() {
  const mostJobs = 1000;
  let offset = 0;
  const results = area(() => [shown, inputs('sources'), inputs('captures'), inputs('plans'), inputs('maps'), JSON.stringify(sheetFields()), chosen('verify.fabric'), chosen('verify.gbps'), offset], async (outdated) => {
    if (!hasInputs('captures')) return [remark('The punch list will show here. Captures add up, so give one of each fabric.'), reuseButton()];
    if (!shown && !hasInputs('plans')) return inspection(outdated);
    const ask = () => call('verify', { ...verifyFields(), offset, limit: mostJobs }, outdated);
    let reply = await ask();
    if (reply.findings.length === 0 && offset > 0) {
      offset = 0; // The list has shrunk from under this page.
      reply = await ask();
    }
    return punchList(reply);
  }, h('div', { id: 'findings' }));

  /** @param {any} reply */
  function punchList(reply) {
    const isImport = !hasInputs('plans') && shown?.design.import;
    const plan = hasInputs('plans') ? 'the cut sheet' : isImport ? 'the imported model' : 'the design';
    const title = { pass: `The cabling matches ${plan}`, fail: `The cabling differs from ${plan}` }[String(reply.verdict)];
    const [total, jobs] = [reply.total_findings, reply.findings.map(jobOf)];
    const done = h('span', { role: 'status' });
    const rows = h('div');
    const pages = pager((to) => turnTo(to));
    /** @param {number} to */
    function turnTo(to) {
      if (to < offset || to >= offset + mostJobs) {
        offset = to - (to % mostJobs);
        results.refresh();
        return;
      }
      pages.showPage(to, total);
      const items = reply.findings.slice(to - offset, to - offset + pageSize);
      // A cut sheet may name no racks, or no cables.
      const isFilled = [true, true, ...['rack', 'cable'].map((name) => items.some((/** @type {any} */ item) => item[name]))];
      const filled = (/** @type {any[]} */ cells) => cells.filter((_, i) => isFilled[i]);
      show(rows, table('Punch list', filled(['Done', '~Finding, and what to do', 'Rack', 'Cable']), items.map(punchRow).map(filled)));
    }
    turnTo(offset);
    return [
      verdict(reply.verdict, title ?? 'The captures do not show enough to judge',
        h('p', {}, `From ${counted(Object.keys(inputs('captures')).length, 'capture')}${reply.fabrics.length > 0 ? `, of these fabrics: ${reply.fabrics.join(', ')}` : ''}.`,
          isImport && ' The model has every fault that the import found, so this shows only what has changed since. To find faults, add your own cut sheet.')),
      tiles(Object.entries(reply.counts).map(([name, count]) => [capitalised(name), number(count), count === 1 ? 'link' : 'links'])),
      total > 0 && h('div', { class: 'row' }, button('Save the punch list', () => download('punch-list', verifyFields(), false)),
        live(done, () => {
          const ticked = jobs.filter((/** @type {string} */ job) => project.work.ticked.includes(job)).length;
          done.textContent = `${number(ticked)} of ${number(jobs.length)} ticked off.${ticked === total ? ' Capture again to prove it.' : ''}`;
        }), total > pageSize && pages.root),
      total > 0 && rows,
      diagnosticList(reply.diagnostics)];
  }

  /** @type {import('../project/files.js').Take} */
  const take = (files) => (files.every(({ name }) => isTable(name)) ? takePlans(files) : takeCaptures(files));
  const root = h('section', {}, h('h2', {}, 'Check the cabling that was built'),
    h('div', { class: 'zones' },
      inputFiles('captures', 'Captures', 'ibnetdiscover, iblinkinfo, ibdiagnet or LLDP. Name an LLDP file after its switch. A new file replaces one of its name.', { vet, folder: true }),
      inputFiles('plans', 'Your own cut sheet', 'CSV, xlsx, NDT, dot or topo. Without one, the design is the plan.', { vet: vetPlans })),
    fold('If names, speeds or columns differ', () => [
      h('div', { class: 'zones' }, inputFiles('maps', 'Names and addresses', 'A table with a column guid, mac or observed (another name), and the columns device and port, as the plan has them.')),
      h('div', { class: 'row' }, listChoice('Fabric', 'verify.fabric', () => [['', 'Those in the captures'], ...fabricChoices]),
        textChoice('Speed of a link', 'verify.gbps', { placeholder: 'as planned, in Gb/s', size: 18 })), sheetChoices()]),
    results.root);
  return { id: 'check', name: 'Cabling', root, refresh: results.refresh, withoutDesign: true, take };
}
