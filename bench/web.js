// The time from a keystroke in the app to the new design on screen, and the size of large reports.
// Run it with: tests/browser/run build/railwright bench/web.js

import { openView, specs, startRig } from '../tests/browser/harness.js';

const edits = 7;

/** Runs in the page: types a new name, which no kept design has, and waits for the next paint. */
function timeEdit(name) {
  return new Promise((resolve) => {
    const start = performance.now();
    const title = document.querySelector('h1');
    const watcher = new MutationObserver(() => {
      if (title.textContent !== name || document.body.hasAttribute('data-busy')) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(document.body, { attributes: true });
    const field = document.getElementById('key-name');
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
      for (const view of ['Overview', 'Fabrics', 'Site', 'Bill', 'Cables', 'Bandwidth', 'Failures']) {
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
  const response = await fetch(`${rig.url}api/report`, {
    method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify({ spec: specs['131,072 B300'] }),
  });
  const megabytes = (await response.arrayBuffer()).byteLength / 1e6;
  console.log(`The report of 131,072 B300 GPUs: ${megabytes.toFixed(2)} MB, designed and written in ${Math.round(performance.now() - start)} ms.`);
} finally {
  await rig.stop();
}
