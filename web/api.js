// The calls of docs/api.md.

/**
 * @typedef {object} Diagnostic
 * @property {string} code
 * @property {'error' | 'warning' | 'note'} severity
 * @property {string} message
 * @property {string} fix
 * @property {string} [path]
 * @property {string} [file]
 * @property {number} [line]
 */

/** @typedef {Record<string, string | {base64: string}>} Uploads */

/** What the server will not do, and why. */
export class Refusal extends Error {
  /** @param {Diagnostic[]} diagnostics */
  constructor(diagnostics) {
    super(diagnostics.map((d) => `${d.message}. ${d.fix}`).join(' '));
    this.diagnostics = diagnostics;
  }
}

/**
 * A refusal's diagnostics. Any other error is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function reasonsOf(error) {
  if (error instanceof Refusal) return error.diagnostics;
  throw error;
}

/**
 * @param {string} name
 * @param {object} body
 */
async function post(name, body) {
  try {
    // A spec that is half typed is no failure of the page, so it should not be logged as one.
    return await fetch(`api/${name}?status=200`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
  } catch {
    throw new Refusal([{
      code: 'NO_ANSWER',
      severity: 'error',
      message: 'the server did not answer',
      fix: 'Check that railwright serve is still running. Your spec is safe in the address.',
    }]);
  }
}

/**
 * @param {string} name
 * @param {object} body
 * @returns {Promise<Response>} Throws a Refusal unless the call succeeded.
 */
export async function request(name, body) {
  const response = await post(name, body);
  if (!response.ok || response.headers.has('Railwright-Status')) throw new Refusal((await response.json()).diagnostics);
  return response;
}

/**
 * @param {string} name
 * @param {object} body
 * @returns {Promise<any>} Its JSON.
 */
export async function call(name, body) {
  return (await request(name, body)).json();
}

/** Files grow by a third in a request, which may have 64 MB. */
const mostUploadBytes = 45 * 2 ** 20;

/**
 * @param {File[]} files
 * @returns {Promise<Uploads>}
 */
export async function uploadsOf(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > mostUploadBytes) {
    throw new Refusal([{
      code: 'LIMIT_EXCEEDED',
      severity: 'error',
      message: 'the app takes up to 45 MB of files at once',
      fix: 'Use the command line for files of this size.',
    }]);
  }
  return Object.fromEntries(await Promise.all(files.map((file) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, { base64: String(reader.result).replace(/^.*?(base64,|$)/, '') }]);
    reader.onerror = () => reject(new Refusal([{
      code: 'FILE_UNREADABLE', severity: 'error', message: `cannot read ${file.name}`, fix: 'Choose files, not folders.',
    }]));
    reader.readAsDataURL(file);
  }))));
}

/**
 * Wraps a job so that one run goes on at a time. Calls that come meanwhile share one further run.
 * @param {() => Promise<unknown>} job
 */
export function oneAtATime(job) {
  let last = Promise.resolve();
  let waiting = false;
  const run = async () => {
    waiting = false;
    await job();
  };
  return () => {
    if (!waiting) last = last.then(run, run);
    waiting = true;
    return last;
  };
}
