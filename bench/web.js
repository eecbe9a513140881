// The time from a keystroke to the new design on screen, the size of large reports, and the wait
// beside clients that are slow or gone.
// Run it with: tests/browser/run build/railwright bench/web.js

import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

import { openView, specs, startRig } from '../tests/browser/harness.js';

const edits = 7;

/** Runs in the page: types a new name, which no kept design has, and waits for the next paint. */
function timeEdit(name) {
  return new Promise((resolve) => {
    const start = performance.now();
    const title = document.querySelector('h1');
    const watcher = new MutationObserver(() => {
      if (title.textContent !== name || document.querySelector('[data-busy], [aria-busy]')) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(document.body, { attributes: true, subtree: true });
    const field = document.querySelector('[data-path=name] input');
    field.value = name;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  });
}

const rig = await startRig();
try {
  const rows = [];
  for (const [platform, gpus] of [['dgx-h100', 1024], ['dgx-h100', 16384], ['dgx-b300', 16384]]) {
    await rig.app({ spec: `platform: ${platform}\ngpus: ${gpus}\n` }, async (page) => {
      const row = { design: `${gpus} ${platform}` };
      for (const view of ['Overview', 'Fabrics', 'Floor', 'Bill', 'Cables', 'Bandwidth', 'Failures']) {
        await openView(page, view);
        const times = [];
        for (let i = 0; i < edits; i += 1) times.push(await page.evaluate(timeEdit, `${view} ${i}`));
        row[view] = Math.round(times.sort((a, b) => a - b)[(edits - 1) / 2]);
      }
      rows.push(row);
    });
  }
  console.log(`Milliseconds from an edit to its paint, by view; the median of ${edits}.`);
  console.table(rows);

  const start = performance.now();
  const response = await rig.post('report', { spec: specs['131,072 B300'] });
  const megabytes = (await response.arrayBuffer()).byteLength / 1e6;
  console.log(`The report of 131,072 B300 GPUs: ${megabytes.toFixed(2)} MB, designed and written in ${Math.round(performance.now() - start)} ms.`);

  const timeSmallDesign = async (name) => {
    const began = performance.now();
    const { status } = await rig.post('design', { spec: `name: ${name}\n${specs['4 nodes']}` });
    return `${Math.round(performance.now() - began)} ms${status === 200 ? '' : `, with status ${status}`}`;
  };
  for (const call of ['design', 'explore', 'pack', 'simulate']) {
    for (const after of [300, 3000]) {
      const stop = new AbortController();
      for (let i = 0; i < 4; i += 1) rig.post(call, { spec: `name: ${call}${after}${i}\n${specs['131,072 B300']}` }, stop.signal).catch(() => {});
      await sleep(after);
      stop.abort();
      console.log(`A small design after four calls of ${call} at 131,072 GPUs, abandoned after ${after} ms: ${await timeSmallDesign(call + after)}.`);
    }
  }
  const { hostname, port } = new URL(rig.url);
  const slow = Array.from({ length: 32 }, () => connect(Number(port), hostname));
  for (const client of slow) client.write(`POST /api/design HTTP/1.1\r\nHost: ${hostname}\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{`);
  await sleep(300);
  console.log(`A small design beside 32 slow clients: ${await timeSmallDesign('slow')}.`);
  for (const client of slow) client.destroy();
} finally {
  await rig.stop();
}
