// Fails what the user names, and shows who is hit.

import { button, capitalised, counted, h, labelled, number, percent, remark, table, tiles, verdict } from '../dom.js';
import { call } from '../api.js';
import { showResult } from '../links.js';
import { go, parameter, shown } from '../state.js';
import { thingLink } from './cables.js';
import { oncePerDesign, sections } from './sections.js';

const mostNodesListed = 12;

/** @param {string[]} racks Those to outline. */
async function floorWith(racks) {
  const [floor] = await sections(['floor']);
  const hit = new Set(racks);
  for (const shape of floor.querySelectorAll('[data-thing]')) {
    shape.classList.toggle('hit', hit.has(shape.getAttribute('data-thing') ?? ''));
  }
  floor.querySelector('figcaption')?.replaceChildren(`Filled: the ${counted(racks.length, 'rack')} with a device that is down or a GPU that is hit.`);
  return floor.querySelector('figure');
}

/** @param {string[]} fail */
async function effectOf(fail) {
  const { outage } = await call('outage', { ...shown?.source, fail });
  const [tone, title] = outage.gpus_cut_off > 0 ? ['error', `${counted(outage.gpus_cut_off, 'GPU')} cut off`]
    : outage.gpus_hit > 0 ? ['warning', `${counted(outage.gpus_hit, 'GPU')} slowed, none cut off`]
      : ['pass', 'No GPU loses bandwidth on the compute fabric'];
  const nodes = outage.nodes.slice(0, mostNodesListed);
  return [
    verdict(tone, title, h('p', {}, `${capitalised(outage.failed.join(' and '))}: `,
      `${counted(outage.devices_lost, 'device')} and ${counted(outage.links_down, 'link')} down.`)),
    tiles([['GPUs hit', number(outage.gpus_hit), `in ${counted(outage.nodes_hit, 'node')}`],
      ['Cut off', number(outage.gpus_cut_off), 'with no path of their own'],
      ['The worst GPU keeps', percent(outage.worst_gpu_share), 'of its bandwidth'],
      ['All GPUs keep', percent(outage.bandwidth_left), 'of their bandwidth']]),
    outage.racks_hit.length > 0 && await floorWith(outage.racks_hit),
    nodes.length > 0 && table('Nodes hit', ['Node', '>GPUs hit', '>Cut off', '>Worst GPU keeps'], nodes.map((/** @type {any} */ node) =>
      [thingLink(node.name), number(node.gpus_hit), number(node.gpus_cut_off), percent(node.worst_gpu_share)])),
    outage.nodes_hit > nodes.length && remark(`These are the worst ${nodes.length} of ${counted(outage.nodes_hit, 'node')}.`)];
}

/** @returns {import('./index.js').View} */
export function failuresView() {
  const [effect, singles] = [h('div', { id: 'effect' }), h('div', { class: 'later' })];
  const names = h('input', { placeholder: 'cmp-spine01, gpu-rack003, feed:A, plane:0', spellcheck: 'false' });
  const field = labelled('Devices, racks, cables, feeds or planes, with commas between', names);
  field.classList.add('grow');
  const form = h('form', {
    class: 'row',
    submit: (event) => {
      event.preventDefault();
      go({ fail: names.value.trim() });
    },
  }, field, h('button', { class: 'primary' }, 'Fail'), button('Restore all', () => go({ fail: '' })));
  const refreshSingles = oncePerDesign(() => showResult(singles, () => sections(['failures'])));
  let [failed, design] = ['', shown];

  const refresh = async () => {
    const changed = failed !== parameter('fail');
    if (!changed && design === shown) return;
    [failed, design] = [parameter('fail'), shown];
    if (changed) {
      names.value = failed;
      form.closest('main')?.scrollTo(0, 0);
    }
    const fail = failed.split(',').map((name) => name.trim()).filter(Boolean);
    await Promise.all([refreshSingles(), showResult(effect, async () => (fail.length > 0 ? effectOf(fail)
      : [remark('Nothing is failed. Name something here, pick one of the worst below, or open anything in a drawing and choose “Fail it”.')]))]);
  };
  return { id: 'failures', name: 'Failures', root: h('div', {}, h('section', {}, h('h2', {}, 'Fail something'), form, effect), singles), refresh };
}
