// Designing in the app, as a user does. Counts are those of NVIDIA's published H100 SuperPOD.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';

import { downloaded, enter, file, give, openView, press, railwright, saved, settled, specs, textOf, unfold, useRig, yamlOf } from './harness.js';

const spec = specs['1,024 H100'];
const hall = 'platform: dgx-h100\nnodes: 16\nsite:\n  rows: 6\n  racks_per_row: 8\ncabling:\n  media: optical\n';
const tile = (page, row, position) => page.locator(`[data-tile="${row},${position}"]`);
const rackAt = async (page, row, position) => /: (.*?)(,|$)/.exec(await tile(page, row, position).getAttribute('title'))[1];

describe('designing', () => {
  const rig = useRig();

  it('follows a change of size, and another unit keeps the number', () => rig.app({ spec, view: 'fabrics' }, async (page) => {
    assert.match(await textOf(page, '[aria-label="Compute switches"]'), /Leaf.*\t32\t[^]*Spine.*\t16\t/);
    await page.getByLabel('Size', { exact: true }).fill('');
    await page.keyboard.type('2048');
    await settled(page);
    assert.equal(await textOf(page, 'h1'), '2,048 GPUs of NVIDIA DGX H100');
    assert.match(await textOf(page, '[aria-label="Compute switches"]'), /Leaf.*\t64\t[^]*Spine.*\t32\t/);
    await enter(page, 'Size', '64');
    await enter(page, 'Unit of size', 'racks');
    assert.equal(await yamlOf(page), 'platform: dgx-h100\nracks: 64\n');
  }));

  it('keeps the form and the YAML in step, with each comment in its place', () => rig.app({ spec }, async (page) => {
    const typed = '# Hall B\nplatform: DGX B300\nnodes: 64  # for now\ncompute:\n  # agreed\n  layout: "rail-optimized"  # by mail\n';
    await enter(page, page.locator('#yaml'), typed);
    assert.equal(await page.getByLabel('Platform').inputValue(), 'dgx-b300');
    await enter(page, 'Planes', '4');
    assert.equal(await yamlOf(page), `${typed}  planes: 4\n`);
    assert.match(await textOf(page, '.tiles'), /4 planes/);
  }));

  it('shows an error at its field and its line, and its badge leads to it', () => rig.app({ spec }, async (page) => {
    const limit = page.getByLabel('Power limit of a rack');
    await page.evaluate(() => document.querySelector('main').scrollTo(0, 900));
    await enter(page, limit, '5');
    assert.equal(await limit.getAttribute('aria-invalid'), 'true');
    assert.match(await textOf(page, '[data-path="site.rack_kw"] .message'), /10\.2 kW.*Raise Power limit of a rack/);
    assert.equal(await textOf(page, '#line-numbers .faulty'), '4');
    await press(page, '1 error');
    assert.equal(await page.evaluate(() => document.querySelector('main').scrollTop), 0);
    await enter(page, limit, '25');
    assert.equal(await limit.getAttribute('aria-invalid'), null);
    assert.match(await textOf(page, '.tiles'), /64 compute/);
    await enter(page, page.locator('#yaml'), 'platform: dgx-h100\ngpsu: 64\n');
    assert.match(await textOf(page, '#yaml-errors'), /Line 2: unknown key 'gpsu'.*gpus/);
  }));

  it('makes a fix with one button, and a size takes the place of another', () => rig.app({ spec: 'platform: dgx-h100\ngpus: 512 # asked\n' }, async (page) => {
    await press(page, 'Set “Nodes” to 63');
    await settled(page);
    assert.equal(await yamlOf(page), 'platform: dgx-h100\nnodes: 63 # asked\n');
    await enter(page, page.locator('#yaml'), 'platform: gb200-nvl72\nracks: 2\nsite: {cooling: air}\n');
    await press(page, 'Set “Cooling” to liquid');
    await settled(page);
    assert.equal(await textOf(page, 'h1'), '144 GPUs of NVIDIA GB200 NVL72');
  }));

  it('has words for every key, and for every option and command that advice names', () => rig.app({ spec }, async (page) => {
    // These write files for other programs, or text that only a terminal shows.
    const notAdvice = /emit\/(results|acceptance\/(scripts|kit)|formats\/(opensm|kubernetes)|workbook|configuration\/nccl)|files\/staging|workload_keys|spec\/settings|simulation\/review|api\/source/;
    const texts = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.cpp') && !notAdvice.test(name))
      .flatMap((name) => readFileSync(`src/${name}`, 'utf8').replace(/"\s*\n\s*"/g, '').match(/"(?:[^"\\\n]|\\.)*"/g) ?? [])
      .filter((text) => /--[a-z]|'railwright /.test(text)).map((text) => text.replaceAll('{}', 'x').replace(/format "$/, 'format x'));
    assert.ok(texts.length > 50);
    const left = await page.evaluate(async (all) => {
      const [{ inAppWords }, { keys }, { labelOf }] = await Promise.all(['/terms.js', '/form/keys.js', '/form/labels.js'].map((name) => import(name)));
      const paths = [...keys.values()].flatMap((key) => [key.path, ...(key.fields ?? []).map((field) => `${key.path}[0].${field.path}`)]);
      return [...all.map(inAppWords).filter((text) => /--[a-z]|'railwright /.test(text)), ...paths.filter((path) => labelOf(path) === path)];
    }, texts);
    assert.deepEqual(left, []);
    await unfold(page, 'All settings');
    await unfold(page, 'Storage');
    assert.match(await textOf(page, '[data-path="storage.read_gb_s"]'), /^Read throughput\s+GB\/s/);
  }));

  it('edits groups, halls and tenants without the YAML', () => rig.app({ spec: 'platform: dgx-h200\nnodes: 8\n' }, async (page) => {
    await press(page, 'Add another kind of server');
    await settled(page);
    await enter(page, page.getByRole('group', { name: 'Group 2' }).getByLabel('Platform'), 'dgx-b200');
    await enter(page, page.getByRole('group', { name: 'Group 2' }).getByLabel('Size', { exact: true }), '6');
    await unfold(page, 'Halls');
    await press(page, 'Add a hall');
    await enter(page, page.getByRole('group', { name: 'Hall 1' }).getByLabel('Name'), 'north');
    await unfold(page, 'Tenants');
    await press(page, 'Add a tenant');
    await enter(page, 'Hosts', 'group1-[0001-0004,0006], group2-0001');
    const design = JSON.parse(railwright(['design', '-', '--json'], await yamlOf(page)));
    assert.deepEqual(design.groups.map(({ platform, nodes }) => [platform, nodes]), [['dgx-h200', 8], ['dgx-b200', 6]]);
    assert.deepEqual([design.site.halls[0].name, design.site.halls[0].positions], ['north', 6 * 20]);
    assert.match(await yamlOf(page), /hosts: \["group1-\[0001-0004,0006\]", group2-0001\]/);
    await press(page, 'Remove group 2');
    await press(page, 'Remove tenant 1');
    await settled(page);
    assert.equal(await textOf(page, 'h1'), '64 GPUs of NVIDIA DGX H200');
  }));

  it('draws every position, and moves and blocks by mouse and keyboard', () => rig.app({ spec: hall, view: 'site' }, async (page) => {
    const metres = async () => Number(/([\d,]+) m as ordered/.exec(await textOf(page, '#floor-totals'))[1].replace(',', ''));
    assert.equal(await page.locator('[data-tile]').count(), 6 * 8);
    const [first, second, before] = [await rackAt(page, 1, 1), await rackAt(page, 1, 2), await metres()];
    await tile(page, 1, 1).dragTo(tile(page, 6, 8));
    await settled(page);
    assert.deepEqual([await rackAt(page, 1, 1), await rackAt(page, 6, 8)], ['free', first]);
    assert.ok(await metres() > before);

    await tile(page, 1, 2).focus();
    for (const key of ['Enter', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await settled(page);
    assert.equal(await rackAt(page, 4, 2), second);
    await tile(page, 4, 2).dragTo(tile(page, 6, 8));
    await settled(page);
    assert.deepEqual([await rackAt(page, 4, 2), await rackAt(page, 6, 8)], [first, second]);

    await tile(page, 5, 5).click();
    await settled(page);
    assert.match(await yamlOf(page), /blocked:\n {4}- \{row: 5, position: 5\}/);
    assert.match(await textOf(page, '#floor'), /cable tray/);
    await tile(page, 5, 5).click();
    await settled(page);
    assert.doesNotMatch(await yamlOf(page), /blocked/);
    const { summary } = JSON.parse(railwright(['design', '-', '--json'], await yamlOf(page)));
    assert.equal(await metres(), Math.round(Object.values(summary.cable_m).reduce((sum, own) => sum + own)));
  }));

  it('blocks a position of a generated floor, and changes nothing else', () => rig.app({ spec: 'platform: dgx-h100\nnodes: 16\n', view: 'site' }, async (page) => {
    const before = await textOf(page, '#floor-totals');
    await page.locator('[data-tile]').last().click();
    await settled(page);
    assert.match(await yamlOf(page), /nodes: 16\nsite:\n {2}blocked:\n {4}- \{row: \d+, position: \d+\}\n$/);
    assert.equal(await textOf(page, '#floor-totals'), before);
  }));

  it('predicts for one group where the groups are unlike', () => rig.app({}, async (page) => {
    await enter(page, 'Start from an example', 'mixed');
    await openView(page, 'Bandwidth');
    assert.match(await textOf(page, '#view'), /This is for the group train\..*all_reduce on 48 GPUs/s);
  }));

  it('says before growing that the new nodes get a second fabric', () => rig.app({ spec: 'platform: dgx-h100\nnodes: 32\n', view: 'grow' }, async (page) => {
    await enter(page, 'How many', '32');
    await press(page, 'Show the work');
    await settled(page);
    assert.match(await textOf(page, '#view .verdict'), /fabric is full\. A second fabric; no job spans both/);
  }));

  it('opens a spec that was saved as UTF-16', () => rig.app({}, async (page) => {
    await give(page, '#open-file', file('bid.yaml', Buffer.from(`\ufeffname: Tromsø\r\n${specs['4 nodes']}`, 'utf16le')));
    assert.equal(await textOf(page, 'h1'), 'Tromsø');
  }));

  it('keeps typed prices through the list that it saves to be filled in', () => rig.app({ spec: hall, view: 'prices' }, async (page) => {
    await enter(page, 'Price of dgx-h100', '1000');
    const list = String((await saved(page, 'Save a price list to fill in')).buffer);
    await give(page, '#view [data-file="prices"]', file('filled.csv', list.replace(/^("MQM9700-NS2F",".*"),"",""$/m, '$1,"1",""')));
    assert.deepEqual([await page.getByLabel('Price of dgx-h100').inputValue(), await page.getByLabel('Price of MQM9700-NS2F').inputValue()], ['1000.00', '1.00']);
  }));

  it('lists the files that the design uses, and no earlier design’s', () => rig.app({}, async (page) => {
    await enter(page, 'Start from an example', 'own-hardware');
    assert.equal(await page.getByLabel('Platform').inputValue(), 'our-server');
    await unfold(page, 'Files');
    assert.match(await textOf(page, '[data-path="catalog"]'), /our-hardware\.yaml/);
    await page.getByTitle('All projects').click();
    await enter(page, 'Start from an example', 'dgx-b200');
    await unfold(page, 'Files');
    assert.doesNotMatch(await textOf(page, '#form'), /our-hardware|Our /);
  }));

  it('exports the fabric that is chosen, as the command line does', () => rig.app({ spec }, async (page) => {
    await press(page, 'Download');
    await enter(page, 'Format', 'ibsim');
    await enter(page, 'Fabric', 'storage');
    assert.equal(String((await saved(page, 'Export')).buffer), railwright(['export', '-', '--format', 'ibsim', '--fabric', 'storage'], spec));
    assert.equal(String((await downloaded(page, /^The spec/)).buffer), spec);
  }));

  it('keeps a user’s text and logo from running as a script', () => rig.app({ spec: specs['4 nodes'], view: 'proposal' }, async (page) => {
    const name = '<b id="planted">R&D "one"</b><script>window.planted = 1</script>';
    for (const label of ['Name', 'Customer', 'Further exclusions']) await enter(page, label, name);
    await give(page, '#view [data-file="document.logo"]', file('logo.svg',
      '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30" onload="top.planted = 1"><script>top.planted = 1</script><rect width="90" height="30"/></svg>'));
    assert.equal(await textOf(page, 'h1'), name);
    assert.equal(await page.locator('.logo').evaluate(async (logo) => { await logo.decode(); return logo.naturalWidth; }), 90);
    await page.evaluate((thing) => { location.hash += `&view=failures&thing=${thing}&fail=${thing}`; }, encodeURIComponent(name));
    await page.locator('#panel .diagnostics').waitFor();
    await openView(page, 'Proposal');
    assert.deepEqual([await page.locator('#planted').count(), await page.evaluate(() => window.planted)], [0, undefined]);
  }));
});
