// The work between an earlier design and this one, and the check of a pack's own tables.

import { button, counted, h, remark, verdict } from '../dom.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { download } from '../downloads.js';
import { fileButton } from '../project/files.js';
import { openFiles, sourceOf } from '../project/open.js';
import { change, choose, project } from '../project/project.js';
import { chosenAmong, listChoice } from './controls.js';
import { differenceParts, mostJobsShown } from './difference.js';

const starts = () => [['', 'What is installed'], ...project.work.kept.map(({ name }) => [name, name])];
const before = () => project.work.kept.find(({ name }) => name === chosenAmong('changes.from', starts()))?.source ?? project.work.installed;

/** @returns {import('./index.js').View} */
export function changeOrderView() {
  const results = area(() => [shown, before()], async (outdated) => {
    if (!before()) return [remark('There is no change to show yet. Grow or revise the cluster; or mark this design and then change it, or open the pack or the spec of what is there.')];
    const reply = await call('diff', { ...shown?.source, before: before(), limit: mostJobsShown }, outdated);
    return [h('div', { class: 'row' }, button('Save the change order', () => download('change-order', { before: before() }), { class: 'primary' }),
      button('Save the pack as it will be', () => download('pack', { prices: false }))), ...differenceParts(reply)];
  });
  /** @type {(label: string, installed?: import('../project/project.js').Source) => void} */
  const mark = (label, installed) => {
    choose('changes.from', '');
    change(label, { installed });
  };
  /** @type {import('../project/files.js').Take} */
  const take = async (files) => mark(`Mark ${files[0].name} as installed`, await sourceOf(files));
  const root = h('section', {}, h('h2', {}, 'The change order'),
    h('div', { class: 'row' }, listChoice('From', 'changes.from', starts), button('Mark this design as installed', () => mark('Mark as installed', shown?.source)),
      fileButton('Open what is installed', { id: 'installed-file', multiple: true }, take)), results.root);
  return { id: 'changes', name: 'Change order', root, refresh: results.refresh, take };
}

/** @returns {import('./index.js').View} */
export function packCheckView() {
  const results = area(() => [project.work.pack, shown], async (outdated) => {
    if (!project.work.pack) return [remark('A design from a spec is checked each time that it is made, and the Overview has the result. This view is for a pack, whose tables may have been edited.'),
      fileButton('Open a pack', { accept: '.zip' }, openFiles)];
    const { verdict: tone, counts, diagnostics } = await call('check', { pack: project.work.pack }, outdated);
    const warnings = diagnostics.filter((/** @type {any} */ one) => one.severity === 'warning').length;
    return [verdict(tone === 'pass' && warnings > 0 ? 'warning' : tone, { pass: shown?.design.import ? 'No fault in what is known' : 'The pack passes its check', fail: 'The pack fails its check' }[String(tone)] ?? 'No fault in what is known, but not all is known',
      h('p', {}, `${counted(counts.racks, 'rack')}, ${counted(counts.devices, 'device')}, ${counted(counts.links, 'link')} and ${counted(counts.cables, 'cable')}. `, warnings > 0 && `Read the ${counted(warnings, 'warning')} below.`)), diagnosticList(diagnostics)];
  });
  return { id: 'pack', name: 'Pack check', root: h('section', {}, h('h2', {}, 'Check the pack’s tables'), results.root), refresh: results.refresh, withoutDesign: true };
}
