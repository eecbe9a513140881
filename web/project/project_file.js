// A project as one file.

import { saveFile } from '../dom.js';
import { refusal } from '../api.js';
import { adopted, portableText } from './files.js';
import { newProject, noWork, project } from './project.js';

const format = 1;

export function saveProjectFile() {
  const { title, work, choices } = project;
  const text = portableText({ railwright_project: format, title, work, choices });
  const name = `${title.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '') || 'project'}.railwright`;
  saveFile(new Blob([text], { type: 'application/json' }), name);
  return name;
}

/** @param {unknown} value */
const kindOf = (value) => (Array.isArray(value) ? 'list' : typeof value);

/**
 * @param {string} text
 * @param {string} name The file's.
 */
export function readProjectFile(text, name) {
  const damaged = refusal('BAD_SYNTAX', `${name} is not a whole project file`, 'Save the project again.');
  let read;
  try {
    read = JSON.parse(text, (_, value) => (typeof value?.base64 === 'string' ? adopted({ value }).value : value));
  } catch {
    throw damaged;
  }
  if (read?.railwright_project > format) throw refusal('UNKNOWN_FORMAT', `${name} was saved by a later release`, 'Open it with that release.');
  if (!read?.railwright_project || kindOf(read.choices) !== 'object') throw damaged;
  for (const [part, empty] of Object.entries(noWork)) {
    const value = read.work?.[part];
    if (kindOf(value) !== kindOf(empty) || (value === null && empty !== null)) throw damaged;
  }
  return { ...newProject(read.work), title: String(read.title), choices: read.choices ?? {} };
}
