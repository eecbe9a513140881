// Opens a project from the address, or from whatever file the user has.

import { byId, h, listed, setChildren } from '../dom.js';
import { parameter, remember } from '../address.js';
import { call, refusal } from '../api.js';
import { attempt, notify } from '../diagnostics.js';
import { autosave, markSaved } from './autosave.js';
import { uploadsOf } from './files.js';
import { omissionsOf, projectOfLink } from './link.js';
import { newProject, project, setProject } from './project.js';
import { readProjectFile } from './project_file.js';
import { loadProject } from './storage.js';

/** @typedef {import('./project.js').Project} Project */

/**
 * The one that was open stays under Projects.
 * @param {Project} opened
 * @param {string} view
 */
export function startProject(opened, view = '') {
  history.pushState(null, '', `#${new URLSearchParams({ project: opened.id, ...view && { view } })}`);
  setChildren(byId('notice'));
  setProject(opened);
}

/** Opens the project that the address names or holds, unless it is open. */
export async function followAddress() {
  const id = parameter('project');
  if (id && id === project.id) return;
  await autosave();
  const stored = id ? await loadProject(id).catch(() => undefined) : undefined;
  if (parameter('project') !== id) return;
  setChildren(byId('notice'));
  if (stored) {
    markSaved(stored);
    setProject(stored);
    return;
  }
  setProject({ ...newProject({}), id: '' });
  if (parameter('spec')) {
    await attempt('This link cannot be opened', async () => {
      const { opened, left } = await projectOfLink();
      remember({ project: opened.id });
      setProject(opened);
      const names = omissionsOf(left);
      if (names.length > 0) notify('note', `This link leaves out ${listed(names)}`, h('p', {}, 'The design is whole. Ask its author for the project if you need those.'));
    });
  } else if (id) {
    notify('note', 'This address is of a project in another browser', h('p', {}, 'Open it here from its pack or its project file, which Download gives there.'));
  }
}

/** @param {File} file */
const isSpec = (file) => /\.(ya?ml|json)$/i.test(file.name);

/**
 * A pack as a zip archive or a folder, or a spec with the files that it names.
 * @param {File[]} files
 * @returns {Promise<import('./project.js').Source>}
 */
export async function sourceOf(files) {
  if (files.some((file) => /^manifest\.json$|\.zip$/i.test(file.name))) {
    // What is made from the tables is made again, and may be most of a pack's bytes.
    const pack = await uploadsOf(files.filter((file) => !/^design\.xlsx$|\.html$/.test(file.name)));
    await call('pack-spec', { pack });
    return { pack };
  }
  const decoded = (await call('text', { files: await uploadsOf(files.filter(isSpec)) })).files;
  const texts = files.map((file) => ({ file, text: decoded[file.webkitRelativePath || file.name] })).filter(({ text }) => text !== undefined);
  const spec = texts.find(({ text }) => /\b(platform|groups)"?\s*:/i.test(text) && !/^platforms\s*:/m.test(text)) ?? (texts.length === 1 ? texts[0] : null);
  if (!spec) throw refusal('UNKNOWN_FORMAT', `${files[0].name} is not a project, a pack or a spec`, 'For captures of a cluster that exists, choose “Start from captures”.');
  return { spec: spec.text.replace(/\r\n?/g, '\n'), files: await uploadsOf(files.filter((file) => file !== spec.file)) };
}

/** @param {File[]} files */
export const canOpen = (files) => files.some((file) => /\.(railwright|zip|ya?ml)$/i.test(file.name));

/** @param {File[]} files */
export async function openFiles(files) {
  const saved = files.find((file) => /\.railwright(\.json)?$/i.test(file.name));
  if (saved) return startProject(readProjectFile(await saved.text(), saved.name));
  const source = await sourceOf(files);
  const name = source.pack ? Object.keys(source.pack)[0].split('/')[0] : files.find((file) => !(file.name in (source.files ?? {})))?.name;
  // It goes by the file's name until it has a design.
  return startProject({ ...newProject({ ...source, steps: source.pack ? [`Opened ${name}`] : [] }), title: name ?? '' });
}
