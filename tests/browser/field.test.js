// On the floor: cables and their labels, captures, quotes, logs and failures.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';

import { copied, enter, file, give, openView, phone, press, railwright, saved, settled, specs, textOf, unfold, useRig } from './harness.js';

const spec = specs['1,024 H100'];
const twoHalls = readFileSync('examples/two-halls.yaml', 'utf8');
const swap = (capture) => capture.replace(/gpu000([12]) mlx5_0/g, (_, node) => `gpu000${3 - node} mlx5_0`);
const labelsOf = (text) => railwright(['export', '-', '--format', 'labels'], text).trim().split(/\r?\n/).slice(1).map((line) => line.split(','));
const fieldFiles = '../shared/field-files';
const withoutFieldFiles = { skip: !existsSync(fieldFiles) && !process.env.CI && `${fieldFiles} is absent` };

describe('on the floor', () => {
  const rig = useRig();

  it('a cable shows its own ends, as its labels do, and a rack its own cables', () => rig.app({ spec: twoHalls, view: 'cables' }, async (page) => {
    const labels = labelsOf(twoHalls);
    const kinds = new Map(labels.map((row) => [`${row[1]} ${row[10].replace(/\d+m?$/, '')} ${row[6].includes('panel')}`, row[0]]));
    for (const cable of new Set(kinds.values())) {
      await page.evaluate((name) => { location.hash += `&thing=${encodeURIComponent(name)}`; location.hash = location.hash.replace(/&thing=[^&]*(?=.*&thing=)/, ''); }, cable);
      await settled(page);
      const ends = (await page.locator('#panel .end').allInnerTexts()).map((text) => text.split('\n').slice(0, 3));
      assert.deepEqual(ends, labels.filter((row) => row[0] === cable).map((row) => [`${row[1]} end`, row[6], `Port ${row[8]}`]), cable);
    }
    await enter(page, 'Filter', 'net-rack001');
    const inRack = new Set(labels.filter((row) => row[4] === 'net-rack001').map((row) => row[0]));
    assert.equal(await textOf(page, '.pager span'), `1–50 of ${inRack.size.toLocaleString('en-US')}`);
    await enter(page, 'Filter', labels[0][10]);
    assert.match(await textOf(page, '#view tbody tr'), new RegExp(`${labels[0][8]}\\s+${labels[0][4]} U${labels[0][5]}`));
  }));

  it('a bill’s term leads to its cables, a far end and that rack', () => rig.app({ spec, view: 'bill' }, async (page) => {
    const term = page.getByRole('row').filter({ hasText: 'MFP7E10-N010' }).getByRole('listitem').filter({ hasText: 'compute node links' }).getByRole('link');
    const count = await term.innerText();
    await term.click();
    await page.getByText(`1–50 of ${count}`).waitFor();
    await press(page, 'Next');
    await page.getByText(`51–100 of ${count}`).waitFor();
    await press(page, 'Previous');
    await page.getByRole('link', { name: 'gpu0001.OSFP4P2' }).click();
    await page.locator('#panel .end').getByRole('link', { name: 'cmp-u01-r0-leaf1' }).click();
    await page.locator('#panel svg [data-thing="cmp-u01-r0-leaf1:IB1/1/2"]').click();
    await page.locator('#panel .end', { hasText: /gpu0002/ }).getByRole('link', { name: 'gpu-rack001' }).click();
    await page.getByRole('heading', { name: 'gpu-rack001' }).waitFor();
    await settled(page);
    assert.equal(await page.locator('#panel svg [data-thing^="gpu0"]').count(), 8); // Four nodes, from the front and the rear.
  }));

  it('a phone finds one scanned label after another, and zooms a drawing', () => rig.app({ spec, view: 'fabrics' }, async (page) => {
    const labels = labelsOf(spec);
    await page.getByRole('combobox', { name: /Find/ }).focus();
    for (const [row, text] of [[labels[0], labels[0][2]], [labels[301], labels[301][2]], [labels[4000], labels[4000].slice(0, 4).join(' ')]]) {
      await page.keyboard.type(`${text}\n`);
      await page.getByRole('heading', { name: row[0], exact: true }).waitFor();
    }
    await page.keyboard.type('gpu9999 OSFP1\n');
    await page.locator('#panel').waitFor({ state: 'hidden' });
    await page.keyboard.press('Tab');
    const width = () => page.locator('#view svg').first().evaluate((drawing) => drawing.getBoundingClientRect().width);
    assert.ok(await width() <= 390);
    await page.getByRole('button', { name: 'Zoom in' }).first().click();
    assert.equal(Math.round(await width()), 960);
    await press(page, 'Edit');
    assert.match(await textOf(page, '#glance'), /1,024 GPUs · \d+ racks/);
  }, phone));

  it('captures add up, and the punch list is ticked off on a phone', () => rig.app({ spec, view: 'check' }, async (page) => {
    const capture = (fabric) => railwright(['export', '-', '--format', 'ibsim', '--fabric', fabric], spec);
    await give(page, '#captures-file', file('compute.txt', swap(capture('compute'))));
    assert.match(await textOf(page, '#findings .tiles'), /Correct\s+2,046[^]*Miswired\s+2/);
    await give(page, '#captures-file', file('storage.txt', capture('storage')));
    assert.match(await textOf(page, '#findings .verdict'), /differs from the design[^]*compute, storage/);
    assert.match(String((await saved(page, 'Save the punch list')).buffer), /swapped.*gpu0002\.OSFP4P2/);
    await page.getByRole('checkbox', { name: /^Done/ }).check();
    await settled(page);
    await page.reload();
    await page.getByText('1 of 1 ticked off. Capture again').waitFor();

    // Two lines of one leaf trade their port numbers, and the hosts' lines still say otherwise.
    await give(page, '#captures-file', file('compute.txt', capture('compute').replace(/^\[1\](\t"H-.*\n)\[2\]/m, '[2]$1[1]')));
    assert.match(await textOf(page, '#findings'), /do not show enough[^]*Unplanned\s+0[^]*contradicts itself at the ports of 2 links/);
    assert.doesNotMatch(await textOf(page, '#findings'), /Remove the cable/);
  }, phone));

  it('an import is not passed against its own capture without a word', () => rig.app({}, async (page) => {
    await press(page, 'Start from captures');
    await give(page, '#sources-file', 'examples/takeover/ibnetdiscover.txt');
    await press(page, 'Import');
    await settled(page);
    assert.match(await textOf(page, '#diagnostics'), /LINK_DEGRADED/);
    await openView(page, 'Cabling');
    await give(page, '#plans-file', 'examples/takeover/cut-sheet.csv');
    await press(page, 'Use the captures of the import');
    await settled(page);
    assert.match(await textOf(page, '#findings'), /The cabling differs from the cut sheet/);
    await press(page, 'Remove cut-sheet.csv');
    await settled(page);
    assert.match(await textOf(page, '#findings'), /matches the imported model.*only what has changed since/s);
  }));

  it('a capture is held against one’s own cut sheet, with a map and a speed', () => rig.app({}, async (page) => {
    await press(page, 'Check cabling');
    await give(page, '#captures-file', 'examples/takeover/ibnetdiscover.txt');
    assert.match(await textOf(page, '#findings'), /dgx5 has mlx5_3/);
    await give(page, '#plans-file', file('ours.csv', readFileSync('examples/takeover/cut-sheet.csv', 'utf8').replaceAll('dgx1', 'first')));
    assert.doesNotMatch(await textOf(page, '#findings .tiles'), /Correct\s+29/);
    await unfold(page, 'If names');
    await give(page, '#maps-file', file('names.csv', 'observed,device\ndgx1,first\n'));
    assert.match(await textOf(page, '#findings .tiles'), /Correct\s+29[^]*Degraded\s+1/);
    await enter(page, 'Speed of a link', '200');
    assert.match(await textOf(page, '#findings .tiles'), /Correct\s+30[^]*Degraded\s+0/);
  }));

  it('real captures are verified and imported, with the counts of their sources', withoutFieldFiles, () => rig.app({}, async (page) => {
    const [capture, ...plans] = ['ibnetdiscover/sat11-director-hdr.txt', 'cabling/sat11-switch-to-host.ndt', 'cabling/sat11-switch-to-switch.ndt'].map((name) => `${fieldFiles}/${name}`);
    await press(page, 'Check cabling');
    await give(page, '#captures-file', capture);
    await give(page, '#plans-file', plans);
    const { counts } = await (await rig.post('verify', { observed: { a: readFileSync(capture, 'utf8') }, plan: Object.fromEntries(plans.map((name) => [name, readFileSync(name, 'utf8')])) })).json();
    assert.ok(counts.correct > 0);
    assert.match(await textOf(page, '#findings .tiles'), new RegExp(`Correct\\s+${counts.correct.toLocaleString('en-US')}\\s`));
    await openView(page, 'Import');
    await give(page, '#sources-file', `${fieldFiles}/ibnetdiscover/dgx-ndr-qm9701.txt`);
    await press(page, 'Import');
    await settled(page);
    await openView(page, 'Cables');
    assert.match(await textOf(page, '.pager span'), / of 1,074$/); // 532 between switches and 542 to adapters, by SOURCES.md.
    await page.locator('#view tbody a').first().click();
    await page.getByText('Its cable is not known').waitFor();
  }));

  it('a quote’s audit has a summary, its worst first, and can be saved', () => rig.app({ spec, view: 'quote' }, async (page) => {
    const { bom } = JSON.parse(railwright(['design', '-', '--json'], spec));
    const quote = (lines) => file('quote.csv', `Part,Qty\n${lines.map((line) => `${line.part},${line.quantity}`).join('\n')}\n`);
    await give(page, '#quote-file', quote(bom));
    assert.match(await textOf(page, '#quote-findings'), /The quote covers the design/);
    await give(page, '#quote-file', quote(bom.map((line) => (line.part === 'MQM9700-NS2F' ? { ...line, quantity: line.installed - 3 } : line))));
    assert.match(await textOf(page, '#quote-findings .verdict'), /cannot be built[^]*Short of 3 switches/);
    assert.match(await textOf(page, '#quote-findings li'), /^Error/);
    assert.match(String((await saved(page, 'Save the findings')).buffer), /QUOTE_SHORT.*MQM9700/);
    await page.getByRole('checkbox', { name: 'Switch' }).check();
    await page.getByText('The quote covers the design').waitFor();
  }));

  it('acceptance judges the logs that it is given', () => rig.app({ spec, view: 'acceptance' }, async (page) => {
    assert.match((await saved(page, 'Save the test kit')).name, /acceptance\.zip$/);
    await give(page, '#logs-file', file('ibnetdiscover.txt', swap(railwright(['export', '-', '--format', 'ibsim'], spec))));
    assert.match(await textOf(page, '#view'), /The cluster fails[^]*swapped/);
    assert.equal((await saved(page, 'Save the record')).name, 'acceptance-record.zip');
  }));

  it('failures add up, and every GPU to drain is listed', () => rig.app({ spec, view: 'fabrics' }, async (page) => {
    const fail = async (names) => {
      await page.getByLabel(/Devices, racks/).fill(names);
      await page.keyboard.press('Enter');
      await settled(page);
    };
    await page.locator('svg [data-thing="cmp-u02-r3-leaf1"]').click();
    await page.getByRole('link', { name: 'Fail it' }).click();
    await page.getByText(/^32 GPUs to drain/).waitFor();
    assert.equal(await copied(page, 'Copy the host list'), 'gpu[0033-0064]');
    assert.match(String((await saved(page, 'Save the list of GPUs')).buffer), /^"node","gpu","why"\n("gpu00\d\d","3","It has lost the compute fabric"\n){32}$/);
    await page.locator('#failures [data-fail="net-rack001"]').click();
    await settled(page);
    assert.match(await textOf(page, '#effect .verdict'), /^288 GPUs to drain/); // The first unit's 256 too.
    await press(page, 'Restore cmp-u02-r3-leaf1');
    await settled(page);
    const row = await page.locator('#failures tr', { hasText: 'net-rack001' }).innerText();
    assert.deepEqual([/([\d.]+%)$/.exec(row.trim())[1], /All GPUs keep\s+(\S+)/.exec(await textOf(page, '#effect .tiles'))[1]], ['75%', '75%']);

    await enter(page, page.locator('#yaml'), 'platform: gb200-nvl72\nracks: 16\n');
    for (const [names, tone, title] of [['cdu*', 'error', /1,152 GPUs to drain[^]*16 racks without coolant/], ['cdu001', 'warning', /less in reserve/],
      ['*ufm*', 'error', /288 nodes without a subnet manager/], ['*rack001-nvlink*', 'error', /^72 GPUs to drain/], ['sto-spine*', 'error', /without storage/]]) {
      await press(page, 'Restore all');
      await fail(names);
      assert.match(await textOf(page, `#effect .verdict.${tone}`), title);
    }
  }));
});
