// Predicting, comparing and searching, and long work that is cancelled.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { enter, file, give, openView, press, railwright, settled, specs, textOf, unfold, useRig, yamlOf } from './harness.js';

const spec = specs['1,024 H100'];
const small = '# ours\nplatform: dgx-h100\nnodes: 16\n';
const priceList = (text) => file('prices.csv', `part,price\n${JSON.parse(railwright(['design', '-', '--json'], text)).bom.map(({ part }) => `${part},100`).join('\n')}\n`);

describe('choosing', () => {
  const rig = useRig();

  it('predicts what the command line predicts, and blames no one link among equals', () => rig.app({ spec, view: 'bandwidth' }, async (page) => {
    await enter(page, 'Operation', 'alltoall');
    await enter(page, 'Routing', 'static');
    const wanted = JSON.parse(railwright(['simulate', '-', '--op', 'alltoall', '--routing', 'static', '--size', '8G', '--json'], spec));
    assert.match(await textOf(page, '[aria-label="Predicted times"] tbody tr:last-child'), new RegExp(`${Number(wanted.results[0].busbw_gb_s.toFixed(1))} GB/s`));
    assert.match(await textOf(page, '#view'), new RegExp(`${wanted.equally_busy.toLocaleString('en-US')} links are busiest`));

    await openView(page, 'Training');
    for (const [label, value] of [['Model', 'llama3-70b'], ['Sequences in a step', '1024'], ['Tokens in a sequence', '8192']]) await enter(page, label, value);
    const run = JSON.parse(railwright(['train', '-', '--model', 'llama3-70b', '--batch', '1024', '--sequence', '8192', '--json'], spec));
    assert.match(await textOf(page, '#training'), new RegExp(`${Math.round(run.tokens_per_s_per_gpu).toLocaleString('en-US')} for each GPU`));
  }));

  it('compares kept designs by name, at later prices, beside one that cannot be built', () => rig.app({ spec, view: 'compare' }, async (page) => {
    const row = (name) => page.getByRole('row', { name: new RegExp(`^${name} `) }).first().innerText();
    await press(page, 'Keep this design');
    await enter(page, page.getByLabel(/^Name of 1,024 GPUs of dgx-h100, InfiniBand 1:1/), 'Plan A');
    await enter(page, 'Size', '2048');
    assert.deepEqual([await row('Design'), await row('Spines')], ['Design\t1. This design\t2. Plan A', 'Spines\t32\t16']);
    assert.match(await row('Routing'), /^Routing(\t(Static|Adaptive)){2}$/);
    assert.match(await row('Warnings'), /manager on hosts/);
    await unfold(page, 'Files');
    await give(page, '[data-file="prices"]', file('prices.csv', 'part,price\ndgx-h100,1000\n'));
    assert.match(await row('Cost'), /256,000\+\s+128,000\+/);
    await press(page, 'Remove Plan A');
    await enter(page, page.getByLabel(/Vary a setting/), 'compute.tiers=1,2,3');
    assert.equal(await page.locator('[aria-label="Comparison"] thead th').count(), 3);
    assert.match(await textOf(page, '#view'), /Left out: tiers=1/);
    await enter(page, page.getByLabel(/Vary a setting/), 'gpus=1,024,2,048');
    assert.match(await textOf(page, '#view .diagnostics'), /'1,024' could be one number or two/);
  }));

  it('compares no compute fabric where there is none', () => rig.app({ spec: 'platform: pcie-2-8-5\nnodes: 4\ncompute: {technology: none}\n', view: 'compare' }, async (page) => {
    const rows = await textOf(page, '[aria-label="Comparison"]');
    assert.match(rows, /GPUs\t32/);
    assert.doesNotMatch(rows, /Technology|Routing|Bisection/);
  }));

  it('explores as the command line does, sorts, and sets only the chosen keys', () => rig.app({ spec: small, view: 'explore' }, async (page) => {
    const { designs } = JSON.parse(railwright(['explore', '-', '--max-oversubscription', '2', '--json'], small));
    await enter(page, 'Highest ratio', 'two');
    await press(page, 'Search');
    await settled(page);
    assert.match(await textOf(page, '#view .verdict'), /did not run[^]*Highest ratio/);
    await enter(page, 'Highest ratio', '2:1');
    await press(page, 'Search');
    await page.getByText(`${designs.length} designs that no other beats`).waitFor();
    assert.equal(await page.locator('.plot .mark').count(), designs.length);
    await enter(page, 'Sort by', 'Bisection');
    const widest = [...designs].sort((a, b) => b.bisection_at_least_tbps - a.bisection_at_least_tbps)[0];
    assert.match(await textOf(page, '.comparison tbody tr'), new RegExp(`^${widest.name}\\. (InfiniBand|Ethernet)`));
    await press(page, 'Use design 2');
    await page.getByText('for the spec as it was').waitFor();
    const used = await yamlOf(page);
    assert.ok(used.startsWith(small) && used.split('\n').length < 13, used);
    assert.equal(JSON.parse(railwright(['design', '-', '--json'], used)).summary.switches, designs[1].switches);
  }));

  it('ranks only fully priced designs, and names the parts to price', () => rig.app({ spec: small, view: 'explore' }, async (page) => {
    await unfold(page, 'Files');
    await give(page, '[data-file="prices"]', priceList(small));
    await press(page, 'Search');
    await settled(page);
    assert.doesNotMatch(await textOf(page, '[aria-label="Designs that no other beats"]'), /\d\+/);
    await unfold(page, 'cannot be ranked');
    assert.match(await textOf(page, '#unpriced'), /To rank them, price \w/);
  }));

  it('says when grow_to, and not the budget, ends a search', () => rig.app({ spec: `${small}grow_to: {nodes: 20}\ncompute: {switch: qm9700, tiers: 2}\n`, view: 'explore' }, async (page) => {
    await enter(page, 'Most kW', '2 MW');
    await page.getByLabel(/the most GPUs within/).check();
    await press(page, 'Search');
    await page.getByText(/stop at 160 GPUs, the final size/).waitFor();
  }));

  it('shows the stage and count of long work, and cancels it', () => rig.app({ spec: 'platform: dgx-b300\ngpus: 32768\n', view: 'explore' }, async (page) => {
    await press(page, 'Search');
    await page.locator('#job-text', { hasText: /^Searching: \w+ \d+ of \d+/ }).waitFor();
    await press(page, 'Cancel');
    await page.getByText('The search was cancelled').waitFor();
    // Each reload abandons a search, which would otherwise keep its turn.
    for (let i = 0; i < 4; i += 1) {
      await Promise.all([page.waitForRequest(/api\/explore/), press(page, 'Search')]);
      await page.reload();
    }
    await enter(page, 'Size', '64');
    assert.equal(await textOf(page, 'h1'), '64 GPUs of NVIDIA DGX B300, AC');
  }));
});
