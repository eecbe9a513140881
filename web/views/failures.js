// Fails what the user names, all at once, and shows what is lost and what to drain.

import { button, capitalised, copyText, counted, csvText, form, h, labelled, listed, number, percent, remark, saveFile, setChildren, table, tiles, verdict } from '../dom.js';
import { go, namesIn, parameter } from '../address.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { wordFor } from '../form/labels.js';
import { thingLink } from './cables.js';
import { sections, sectionsArea } from './sections.js';

const mostNodesListed = 100;

/** @type {Record<string, string>} */
const losses = {
  stopped: 'it is down',
  compute: 'the compute fabric',
  storage: 'storage',
  management: 'the management servers',
  edge: 'the customer’s network',
  'out-of-band': 'out-of-band management',
  head: 'a head node',
  'subnet-manager': 'a subnet manager',
  'scale-up': 'their whole scale-up link',
};

/**
 * @param {string[]} racks Those to outline.
 * @param {AbortSignal} outdated
 */
async function floorWith(racks, outdated) {
  const [floor] = await sections(['floor'], outdated);
  const hit = new Set(racks);
  for (const shape of floor.querySelectorAll('[data-thing]')) shape.classList.toggle('hit', hit.has(shape.getAttribute('data-thing') ?? ''));
  floor.querySelector('figcaption')?.replaceChildren(`Filled: the ${counted(racks.length, 'rack')} with a device that is down or a GPU that is hit.`);
  return floor.querySelector('figure');
}

/**
 * Green only if nothing at all stops.
 * @param {any} outage
 * @param {number} toDrain
 */
function judgement(outage, toDrain) {
  const [service] = outage.services_lost;
  if (toDrain > 0) return ['error', `${counted(toDrain, 'GPU')} to drain, in ${counted(outage.drain.length, 'node')}`];
  if (service) return ['error', `${counted(service.nodes, 'node')} without ${losses[service.name]}`];
  if (outage.gpus_hit > 0) return ['warning', `${counted(outage.gpus_hit, 'GPU')} slowed, none cut off`];
  if (outage.devices_lost + outage.links_down > 0) return ['warning', 'No GPU is cut off, but there is less in reserve'];
  return ['pass', 'Nothing stops'];
}

/** @param {any} outage */
function drainList({ drain, drain_hosts: hosts }) {
  /** @param {any} node */
  const why = (node) => capitalised(node.why[0] === 'stopped' ? losses.stopped : `it has lost ${listed(node.why.map((/** @type {string} */ name) => losses[name]))}`);
  const save = () => saveFile(new Blob([csvText([['node', 'gpu', 'why'],
    ...drain.flatMap((/** @type {any} */ node) => node.gpus.map((/** @type {number} */ gpu) => [node.name, String(gpu), why(node)]))])]), 'drain.csv');
  return h('div', {}, h('h3', {}, 'Nodes with a GPU to drain'), h('p', { class: 'hosts' }, h('code', { id: 'drain-hosts' }, hosts)),
    h('div', { class: 'row' }, button('Copy the host list', () => copyText(hosts, 'Copied, as Slurm takes it.')), button('Save the list of GPUs', save)),
    h('details', { open: drain.length <= 12 }, h('summary', {}, 'Node by node'),
      table('Nodes to drain', ['Node', '~GPUs, from 0', '~Why'], drain.slice(0, mostNodesListed).map((/** @type {any} */ node) => [thingLink(node.name), node.gpus.join(', '), why(node)])),
      drain.length > mostNodesListed && remark(`These are the first ${mostNodesListed}. The host list and the file have all.`)));
}

/** @param {{services_lost: {name: string, nodes: number}[]}} outage Services that as many nodes lose are named together. */
function servicesLost({ services_lost: lost }) {
  return [...new Set(lost.map(({ nodes }) => nodes))].map((count) => `${counted(count, 'node')} without ${
    listed(lost.filter(({ nodes }) => nodes === count).map(({ name }) => losses[name]), 'disjunction')}`);
}

/**
 * @param {string[]} fail
 * @param {AbortSignal} outdated
 */
async function effectOf(fail, outdated) {
  const { outage } = await call('outage', { ...shown?.source, fail }, outdated);
  const [tone, title] = judgement(outage, outage.drain.reduce((/** @type {number} */ sum, /** @type {any} */ node) => sum + node.gpus.length, 0));
  const without = [...outage.racks_uncooled.length > 0 ? [`${counted(outage.racks_uncooled.length, 'rack')} without coolant`] : [],
    ...servicesLost(outage)];
  const hasCompute = outage.fabrics.some((/** @type {any} */ { name }) => name === 'compute');
  return [
    verdict(tone, title, h('p', {}, `${capitalised(listed(outage.failed))}: ${counted(outage.devices_lost, 'device')} and ${counted(outage.links_down, 'link')} are down. `,
      without.length > 0 && `That leaves ${listed(without)}.`)),
    hasCompute && tiles([['Cut off', number(outage.gpus_cut_off), 'GPUs, from the compute fabric'],
      ['Slowed', number(outage.gpus_hit - outage.gpus_cut_off), 'GPUs, on the compute fabric'],
      ['The worst GPU keeps', percent(outage.worst_gpu_share), 'of its compute bandwidth'],
      ['All GPUs keep', percent(outage.bandwidth_left), 'of their compute bandwidth']]),
    table('Losses by fabric', ['Fabric', '>Links that are down', '>Of', '>Still up'], outage.fabrics.map((/** @type {any} */ one) =>
      [wordFor(one.name), number(one.links_down), number(one.links), percent(1 - one.links_down / one.links)])),
    outage.drain.length > 0 && drainList(outage),
    outage.racks_hit.length > 0 && await floorWith(outage.racks_hit, outdated)];
}

/** @returns {import('./index.js').View} */
export function failuresView() {
  const failed = () => namesIn(parameter('fail'));
  const setFailed = (/** @type {string[]} */ all) => go({ fail: [...new Set(all)].join(', ') });
  const names = h('input', { placeholder: 'A name, *spine*, feed:A, plane:0', spellcheck: 'false', autocapitalize: 'off' });
  const field = labelled('Devices, racks, cables, feeds or planes. A * stands for any text', names);
  field.classList.add('grow');
  const submit = () => {
    setFailed([...failed(), ...namesIn(names.value)]);
    names.value = '';
  };
  const entry = form(submit, { class: 'row' }, field, h('button', { class: 'primary' }, 'Fail'), button('Restore all', () => setFailed([])));
  const list = h('ul', { class: 'chips', 'aria-label': 'Failed' });
  const singles = sectionsArea(['failures']);
  singles.root.classList.add('later');
  let listedFor = '';
  const effect = area(() => [shown, parameter('fail')], async (outdated) => {
    if (listedFor !== parameter('fail')) entry.closest('main')?.scrollTo(0, 0);
    listedFor = parameter('fail');
    setChildren(list, ...failed().map((name) => h('li', {}, h('strong', {}, name),
      button('Restore', () => setFailed(failed().filter((other) => other !== name)), { class: 'link', 'aria-label': `Restore ${name}` }))));
    return failed().length > 0 ? effectOf(failed(), outdated)
      : [remark('Nothing is failed. Name something here, pick one of the worst below, or open anything in a drawing and choose “Fail it”. Failures add up.')];
  }, h('div', { id: 'effect' }));
  const root = h('div', {}, h('section', {}, h('h2', {}, 'Fail something'), entry, list, effect.root), singles.root);
  return { id: 'failures', name: 'Failures', root, refresh: () => [effect, singles].map((part) => part.refresh()) };
}
