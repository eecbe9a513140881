// The first screen: a few questions for a new cluster, the ways to open one, and earlier projects.

import { button, form, h, options, remark, setChildren } from '../dom.js';
import { sizeUnits } from '../form/fields.js';
import { choicesOf, keyAt, tables } from '../form/keys.js';
import { technologyChoices } from '../form/labels.js';
import { fileButton, textFile } from '../project/files.js';
import { openFiles, startProject } from '../project/open.js';
import { newProject, project } from '../project/project.js';
import { deleteProject, listProjects } from '../project/storage.js';

/**
 * @param {string} text
 * @param {string} help
 * @param {HTMLElement[]} controls
 */
function question(text, help, ...controls) {
  controls[0].id = `question-${text.replace(/\W/g, '')}`;
  return h('div', { class: 'question' }, h('label', { for: controls[0].id }, text), h('div', { class: 'pair' }, ...controls), help && h('small', {}, help));
}

function questions() {
  const platform = h('select', { required: true }, ...options([['', 'Choose…'], ...choicesOf(keyAt('platform'))]));
  const [size, final] = [h('input', { required: true, inputmode: 'numeric' }), h('input', { inputmode: 'numeric', placeholder: 'no plans' })];
  const unit = h('select', { 'aria-label': 'Unit of size' }, ...options([['nodes', 'servers'], ...sizeUnits.filter(([name]) => name !== 'nodes')]));
  const technology = h('select', {}, ...options([['', 'What is usual for them'], ...technologyChoices]));
  const [power, name] = [h('input', { inputmode: 'decimal', placeholder: 'whatever they need' }), h('input', { placeholder: 'optional' })];
  const submit = () => {
    const answers = { name, platform, [unit.value]: size, [`grow_to.${unit.value}`]: final, 'compute.technology': technology, 'site.rack_kw': power };
    const given = Object.entries(answers).map(([key, control]) => [key, control.value.trim()]).filter(([, value]) => value);
    startProject(newProject({ pending: [Object.fromEntries(given)] }));
  };
  return form(submit, { class: 'card' }, h('h2', {}, 'Design a new cluster'),
    question('Which GPU servers?', 'You can add other kinds afterwards.', platform),
    question('How many?', '', size, unit),
    question('How many in the end?', 'In the same unit. It will grow to that without recabling.', final),
    question('Which network between the GPUs?', '', technology),
    question('How much power can one rack have?', 'It decides how many servers a rack holds.', power, h('span', { class: 'unit' }, 'kW')),
    question('What is the cluster called?', '', name),
    h('button', { class: 'primary' }, 'Design it'));
}

function otherWays() {
  const examples = h('select', { 'aria-label': 'Start from an example' }, ...options([['', 'Choose an example…'], ...tables.examples.map((/** @type {any} */ { name }) => [name, name])]));
  examples.addEventListener('change', () => {
    const { spec, files } = tables.examples[examples.selectedIndex - 1];
    examples.value = '';
    startProject(newProject({ spec, files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, textFile(text)])) }));
  });
  return h('div', {},
    h('div', { class: 'card' }, h('h2', {}, 'Take over a cluster that exists'),
      remark('Make a model of it from captures of its fabric or from a cut sheet, and then grow it. Or only check its cabling against a cut sheet.'),
      h('div', { class: 'row' }, button('Start from captures', () => startProject(newProject({}), 'import')), button('Check cabling', () => startProject(newProject({}), 'check')))),
    h('div', { class: 'card' }, h('h2', {}, 'Open'),
      remark('A saved project, a pack as a zip archive, or a spec with the files that it names. You can also drop them here.'),
      h('div', { class: 'row' }, fileButton('Open a file', { id: 'open-file', multiple: true }, openFiles),
        fileButton('Open a pack’s folder', { id: 'open-folder', webkitdirectory: true }, openFiles), examples)));
}

/** @param {HTMLElement} target */
async function showProjects(target) {
  const all = await listProjects().catch(() => []);
  const remove = (/** @type {string} */ id, /** @type {string} */ title) =>
    confirm(`Delete “${title}” from this browser? That cannot be undone.`) && deleteProject(id).then(() => showProjects(target));
  setChildren(target, all.length > 0 && h('h2', {}, 'Your projects, kept in this browser'), h('ul', { class: 'projects' }, ...all.map(({ id, title: own, saved }) => {
    const title = own || 'A project with no design';
    return h('li', {}, h('a', { href: `#project=${id}` }, title), h('small', {}, new Date(saved).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })),
      button('Delete', () => remove(id, title), { class: 'link', 'aria-label': `Delete ${title}` }));
  })));
}

/** @returns {import('./index.js').View} */
export function startView() {
  const [ways, earlier] = [h('div', { class: 'ways' }), h('section', { class: 'later' })];
  /** @type {unknown} */
  let shownFor = null;
  const refresh = () => {
    if (shownFor === project) return;
    shownFor = project;
    setChildren(ways, questions(), otherWays());
    showProjects(earlier);
  };
  const root = h('div', { class: 'start' }, h('p', { class: 'lead' }, 'Design the network of an AI cluster, down to every cable and the bill, and check what was built against it.'), ways, earlier);
  return { id: '', name: 'Start', root, refresh, withoutDesign: true };
}
