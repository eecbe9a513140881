// Gives the acceptance kit, and judges the logs that come back.

import { button, capitalised, h, number, remark, table, verdict } from '../dom.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { download } from '../downloads.js';
import { inputs } from '../project/project.js';
import { chosenAmong, listChoice } from './controls.js';
import { hasInputs, inputFiles, taker } from './inputs.js';

const groups = () => [['', 'All, where they are alike'], ...(shown?.design.groups ?? []).map((/** @type {any} */ { name }) => [name, name])];
const acceptFields = () => ({ logs: inputs('logs'), group: chosenAmong('accept.group', groups()) });

/** @param {any} reply */
function judgement(reply) {
  const mostListed = 200;
  const title = { pass: 'The cluster passes', fail: 'The cluster fails' }[String(reply.verdict)];
  /** @type {any[]} */
  const nearest = reply.measurements.toSorted((/** @type {any} */ a, /** @type {any} */ b) => a.measured / a.threshold - b.measured / b.threshold);
  return [
    verdict(reply.verdict, title ?? 'The logs do not show enough to judge'),
    h('div', { class: 'row' }, button('Save the record', () => download('acceptance-record', acceptFields()))),
    table('Steps', ['Step', 'Verdict', '>Files', '~Worst result'], reply.steps.map((/** @type {any} */ step) => {
      const worst = nearest.find((one) => one.step === step.step);
      return [step.step, h('span', { class: `badge ${step.verdict.replace('not applicable', 'note')}` }, capitalised(step.verdict)), number(step.files),
        worst && `${number(worst.measured, 1)} ${worst.unit}, for at least ${number(worst.threshold, 1)}: ${worst.what}`];
    })),
    diagnosticList([...reply.findings.slice(0, mostListed), ...reply.diagnostics]),
    reply.findings.length > mostListed && remark(`These are the first ${mostListed} findings. The record has all.`)];
}

/** @returns {import('./index.js').View} */
export function acceptanceView() {
  const results = area(() => [shown, inputs('logs'), acceptFields().group], async (outdated) => (hasInputs('logs')
    ? judgement(await call('accept', { ...shown?.source, ...acceptFields() }, outdated)) : [remark('The verdict of each step will show here.')]));
  const root = h('section', {}, h('h2', {}, 'Accept the built cluster'),
    h('p', {}, 'The kit has Slurm scripts that test this design, with a threshold for each step. Run it, and bring its logs here.'),
    h('div', { class: 'row' }, button('Save the test kit', () => download('export', { format: 'acceptance' })), listChoice('Group', 'accept.group', groups)),
    h('div', { class: 'zones' }, inputFiles('logs', 'Logs', 'Of nccl-tests and ib_write_bw, with captures of the cabling. A folder or a zip archive will do.', { folder: true })),
    results.root);
  return { id: 'acceptance', name: 'Acceptance', root, refresh: results.refresh, take: taker('logs') };
}
