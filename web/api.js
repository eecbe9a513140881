// The calls of docs/api.md.

import { cancelled, watched } from './jobs.js';

/**
 * @typedef {object} Diagnostic
 * @property {string} code
 * @property {'error' | 'warning' | 'note'} severity
 * @property {string} message
 * @property {string} fix
 * @property {string} [path]
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [count]
 * @property {Record<string, any>} [values]
 * @property {{path: string, value: string}[]} [changes]
 */

/** @typedef {{id: string, base64: string}} Upload */
/** @typedef {Record<string, Upload>} Uploads */

/** What cannot be done, and why. */
export class Refusal extends Error {
  /** @param {Diagnostic[]} diagnostics */
  constructor(diagnostics) {
    super(diagnostics.map((d) => `${d.message}. ${d.fix}`).join(' '));
    this.diagnostics = diagnostics;
  }
}

/**
 * @param {string} code
 * @param {string} message
 * @param {string} fix
 */
export const refusal = (code, message, fix) => new Refusal([{ code, severity: 'error', message, fix }]);

/**
 * A refusal's diagnostics. Any other error is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function reasonsOf(error) {
  if (error instanceof Refusal) return error.diagnostics;
  if (error === cancelled) return refusal('CANCELLED', 'the work was cancelled', '').diagnostics;
  throw error;
}

/** @param {Diagnostic[]} diagnostics */
export const isAbsence = (diagnostics) => diagnostics.some((d) => d.code === 'NO_ANSWER');

/** @type {Map<string, string>} The server's names for the large files that it has, by their IDs. */
const kept = new Map();
const smallFileLength = 50_000;

/**
 * @param {string} name
 * @param {object} body
 * @param {string} job
 * @param {AbortSignal} signal
 */
async function post(name, body, job, signal) {
  const text = JSON.stringify(body, (_, value) => {
    if (!value?.base64) return value;
    return kept.has(value.id) ? { sha256: kept.get(value.id) } : { base64: value.base64 };
  });
  try {
    // A spec that is half typed is no failure of the page, so it should not be logged as one.
    const response = await fetch(`api/${name}?status=200&job=${job}`, {
      method: 'POST', headers: { 'Content-Type': 'application/json' }, body: text, signal,
    });
    if (response.ok && !response.headers.has('Railwright-Status') && response.headers.has('Railwright')) {
      return { blob: await response.blob(), headers: response.headers };
    }
    const { diagnostics } = await response.json();
    if (diagnostics.length > 0 && response.headers.get('Railwright-Status') !== '503') throw new Refusal(diagnostics);
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  // A proxy's page of apology ends here too.
  signal.throwIfAborted();
  throw refusal('NO_ANSWER', 'the server did not answer, or is busy',
    'Your work is kept in this browser, and the app keeps trying. Check that the server is running.');
}

/**
 * Sends each large file of a body once, so that later calls need only name it.
 * @param {object} body
 * @param {string} job
 * @param {AbortSignal} signal
 */
async function sendLargeFiles(body, job, signal) {
  /** @type {Upload[]} */
  const large = [];
  JSON.stringify(body, (_, value) => {
    if (value?.base64?.length > smallFileLength) large.push(value);
    return value?.base64 ? null : value;
  });
  for (const file of large.filter(({ id }) => !kept.has(id))) {
    const { blob } = await post('upload', { files: { file } }, job, signal);
    kept.set(file.id, JSON.parse(await blob.text()).files.file.sha256);
  }
}

/**
 * Throws a Refusal unless the call succeeded, and the signal's reason if it was stopped.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [outdated]
 */
export function request(name, body, outdated) {
  return watched(name, outdated, async (job, signal) => {
    const send = async () => {
      await sendLargeFiles(body, job, signal);
      return post(name, body, job, signal);
    };
    return send().catch((error) => {
      if (!(error instanceof Refusal && error.diagnostics[0].values?.sha256)) throw error;
      kept.clear(); // The server has been restarted, or needed the room.
      return send();
    });
  });
}

/**
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [outdated]
 * @returns {Promise<any>} Its JSON.
 */
export async function call(name, body, outdated) {
  const text = await (await request(name, body, outdated)).blob.text();
  outdated?.throwIfAborted();
  return JSON.parse(text);
}

/** Gives a signal for each run of a job, and stops the run before it. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
