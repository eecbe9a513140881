// Keeps every project in the browser. A file is stored once, apart from the steps that hold it.

import { newId } from '../dom.js';

/** @typedef {import('./project.js').Project} Project */
/** @typedef {{id: string, title: string, saved: number, stamp: string, text: string}} Stored */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function stores(mode) {
  if (!database) {
    const opening = indexedDB.open('railwright', 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore('projects', { keyPath: 'id' });
      opening.result.createObjectStore('files');
    };
    database = resultOf(opening);
  }
  const transaction = (await database).transaction(['projects', 'files'], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return { projects: transaction.objectStore('projects'), files: transaction.objectStore('files'), done };
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @type {WeakMap<Project, string>} The stamp with which this tab last read or wrote each. */
const stamps = new WeakMap();

/**
 * If another tab has written the project since, this one's becomes a project of its own.
 * @param {Project} project
 * @returns {Promise<boolean>} Whether it did.
 */
export async function saveProject(project) {
  const { projects, files, done } = await stores('readwrite');
  /** @type {Stored | undefined} */
  const stored = await resultOf(projects.get(project.id));
  const parts = stored !== undefined && stored.stamp !== stamps.get(project);
  if (parts) project.id = newId();
  /** @type {Map<string, string>} */
  const unwritten = new Map();
  const text = JSON.stringify(project, (_, value) => {
    if (!value?.base64) return value;
    unwritten.set(value.id, value.base64);
    return { file: value.id, isFile: true };
  });
  for (const key of /** @type {string[][]} */ (await resultOf(files.getAllKeys(filesOf(project.id))))) {
    if (!unwritten.delete(key[1])) files.delete(key);
  }
  for (const [id, base64] of unwritten) files.put({ id, base64 }, [project.id, id]);
  const stamp = newId();
  projects.put({ id: project.id, title: project.title, saved: Date.now(), stamp, text });
  await done;
  stamps.set(project, stamp);
  return parts;
}

/**
 * @param {string} id
 * @returns {Promise<Project | undefined>}
 */
export async function loadProject(id) {
  const { projects, files } = await stores('readonly');
  const [stored, own] = await Promise.all([resultOf(projects.get(id)), resultOf(files.getAll(filesOf(id)))]);
  if (!stored) return undefined;
  const byId = new Map(own.map((file) => [file.id, file]));
  const project = JSON.parse(stored.text, (_, value) => (value?.isFile === true ? byId.get(value.file) : value));
  stamps.set(project, stored.stamp);
  return project;
}

/** @returns {Promise<Stored[]>} The newest first. */
export async function listProjects() {
  return (await resultOf((await stores('readonly')).projects.getAll())).sort((a, b) => b.saved - a.saved);
}

/** @param {string} id */
export async function deleteProject(id) {
  const { projects, files, done } = await stores('readwrite');
  projects.delete(id);
  files.delete(filesOf(id));
  await done;
}
