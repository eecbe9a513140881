// Shows the calls that take long, with their stage, and cancels them.

import { byId, newId } from './dom.js';

/** Why a call was stopped, if the user asked. */
export const cancelled = new Error('cancelled');

/** @type {Record<string, string>} */
const doing = {
  design: 'Designing',
  explore: 'Searching',
  compare: 'Comparing',
  simulate: 'Predicting',
  outage: 'Assessing',
  verify: 'Verifying',
  audit: 'Auditing',
  accept: 'Judging the logs',
  import: 'Importing',
  extend: 'Extending',
  revise: 'Revising',
  rename: 'Renaming',
  pack: 'Making the pack',
  export: 'Exporting',
  report: 'Writing the report',
};

/** @type {Map<string, {name: string, began: number, stop: AbortController}>} The oldest first. */
const running = new Map();
const quickMs = 400;
let timer = 0;

/** @param {string} job */
async function stageOf(job) {
  try {
    const response = await fetch(`api/progress?job=${job}`, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{}' });
    return String((await response.json()).stage ?? '');
  } catch {
    return '';
  }
}

async function showOldest() {
  const [oldest] = running;
  if (oldest && Date.now() - oldest[1].began >= quickMs) {
    const [job, { name, began }] = oldest;
    const stage = await stageOf(job);
    const [, done, all] = /(\d+) of (\d+)$/.exec(stage) ?? [];
    byId('job-text').textContent = `${doing[name] ?? 'Working'}${stage && `: ${stage}`}, ${Math.round((Date.now() - began) / 1000)} s`;
    if (all) byId('job-progress').setAttribute('value', String(Number(done) / Number(all)));
    else byId('job-progress').removeAttribute('value');
    byId('jobs').hidden = !running.has(job);
  }
  timer = running.size > 0 ? setTimeout(showOldest, quickMs) : 0;
}

/**
 * @template T
 * @param {string} name The call's.
 * @param {AbortSignal | undefined} outdated
 * @param {(job: string, signal: AbortSignal) => Promise<T>} work
 */
export async function watched(name, outdated, work) {
  const [job, stop] = [newId(), new AbortController()];
  running.set(job, { name, began: Date.now(), stop });
  timer ||= setTimeout(showOldest, quickMs);
  try {
    return await work(job, outdated ? AbortSignal.any([outdated, stop.signal]) : stop.signal);
  } finally {
    running.delete(job);
    if (running.size === 0) byId('jobs').hidden = true;
  }
}

byId('cancel').addEventListener('click', () => {
  for (const { stop } of running.values()) stop.abort(cancelled);
});
