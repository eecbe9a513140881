// Two whole jobs, from the first screen, with nothing but the app.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';

import { downloaded, enter, give, openView, press, railwright, saved, settled, textOf, useRig } from './harness.js';

describe('a whole job', () => {
  const rig = useRig();

  function unzipped({ name, buffer }) {
    writeFileSync(join(rig.scratch, name), buffer);
    execFileSync('unzip', ['-qo', name], { cwd: rig.scratch });
    return join(rig.scratch, name.replace('.zip', ''));
  }

  async function makeChange(page, asked) {
    await press(page, asked);
    await press(page, 'Make this change');
    await page.locator('#tabs [aria-current=page]', { hasText: 'Change order' }).waitFor();
    await settled(page);
  }

  it('a bid, from nothing to the proposal', () => rig.app({}, async (page) => {
    await enter(page, 'Which GPU servers?', 'dgx-b200');
    await enter(page, 'How many?', '8');
    await enter(page, 'How much power can one rack have?', '35');
    await enter(page, 'What is the cluster called?', 'Project Kestrel');
    await press(page, 'Design it');
    await page.getByRole('heading', { name: 'Project Kestrel' }).waitFor();
    await settled(page);
    assert.match(await textOf(page, '.tiles'), /4 compute/); // Two nodes of 14.3 kW in a rack.

    await page.getByRole('link', { name: 'Buy' }).click();
    await page.getByRole('link', { name: 'Prices' }).click();
    await enter(page, 'Currency', 'EUR');
    await page.getByLabel('Price of dgx-b200').fill('400,000.00');
    await page.keyboard.press('Tab');
    await page.keyboard.type('1234.56');
    await page.keyboard.press('Tab');
    await settled(page);
    const second = Number((await textOf(page, '[aria-label="Prices"] tbody tr:nth-child(2) td:nth-child(2)')).replace(',', ''));
    assert.equal(await textOf(page, '#view .verdict strong'), `${(8 * 400_000 + second * 1234.56).toLocaleString('en-US', { minimumFractionDigits: 2 })} EUR`);

    await openView(page, 'Ownership');
    await enter(page, 'Years owned', '4');
    await enter(page, 'Price of a kWh', '0.15');
    await openView(page, 'Proposal');
    assert.match(await textOf(page, '#view .diagnostics'), /there is no margin/i);
    await enter(page, 'Customer', 'A customer');
    await enter(page, 'Your margin', '20%');
    const proposal = String((await saved(page, 'Save the proposal')).buffer);
    for (const wanted of ['A customer', '500,000.00', '4,000,000.00', '1,543.20', 'Cost of ownership', 'Exclusions']) assert.ok(proposal.includes(wanted), wanted);
    assert.doesNotMatch(proposal.replace(/<style>[^]*<\/style>/, ''), /400,000|1,234\.56|margin/);
  }));

  it('a takeover, from a capture to a grown pack and its change order', () => rig.app({}, async (page) => {
    await press(page, 'Start from captures');
    await give(page, '#sources-file', ['examples/takeover/ibnetdiscover.txt', 'examples/takeover/racks.csv']);
    await enter(page, 'Name of the cluster', 'Found');
    await enter(page, 'GPU servers', 'dgx-h100');
    await enter(page, 'Power limit of a rack, kW', '45');
    await press(page, 'Import');
    await page.locator('#summary').waitFor();
    assert.match(await textOf(page, '.tiles'), /GPUs\s+64\s+8 nodes/);

    await openView(page, 'Grow');
    await enter(page, 'How many', '4');
    await makeChange(page, 'Show the work');
    await openView(page, 'Revise');
    await enter(page, 'Device or rack', 'dgx1');
    await enter(page, 'Its new name', 'first');
    await makeChange(page, 'Show the renaming');
    assert.match(await textOf(page, '[aria-label="Changes"]'), /Devices\t\d+\t–\t–\t1\t–/);
    assert.match(execFileSync('cat', [join(unzipped(await saved(page, 'Save the change order')), 'work.csv')], { encoding: 'utf8' }), /Rename device dgx1 to first/);

    await openView(page, 'Ownership');
    await enter(page, 'A rack for a month', '1000');
    assert.match(await textOf(page, '#refusal'), /has not taken your last change/);
    await enter(page, 'Years owned', '2');
    const pack = await downloaded(page, /^The pack/);
    const { summary } = JSON.parse(railwright(['design', unzipped(pack), '--json']));
    assert.equal(summary.gpus, 96);
    assert.match(await textOf(page, '#ownership'), new RegExp(`${(summary.racks * 24_000).toLocaleString('en-US')} over 2 years`));

    await rig.app({}, async (other) => {
      await give(other, '#open-file', pack);
      assert.match(await textOf(other, '.tiles'), /GPUs\s+96\s+12 nodes/);
      await openView(other, 'Pack check');
      assert.match(await textOf(other, '#view .verdict'), /No fault in what is known/);
    });
  }));
});
