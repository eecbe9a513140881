// Work is never lost, and prices leave the tab only when asked.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';

import { copied, downloaded, enter, file, give, openView, press, railwright, settled, specs, textOf, unfold, useRig, yamlOf } from './harness.js';

const spec = specs['4 nodes'];
const prices = file('our prices.csv', 'part,price,currency,note\ndgx-h200,271828,EUR,secret-rebate\n');
const priced = `${spec}prices: our prices.csv\ncost:\n  margin: 31%  # secret-floor\n`;

describe('a project', () => {
  const rig = useRig();

  const openPriced = (work) => rig.app({}, async (page) => {
    await give(page, '#open-file', [file('bid.yaml', priced), prices]);
    await work(page);
  });

  it('keeps its edits through Back, and has undo through a reload', () => rig.app({ spec }, async (page) => {
    await openView(page, 'Fabrics');
    await page.locator('svg [data-thing="gpu0001"]').first().click();
    await enter(page, 'Size', '6');
    for (const move of ['goBack', 'goBack', 'goForward']) {
      await page[move]();
      await settled(page);
      assert.match(await yamlOf(page), /nodes: 6/);
    }
    await page.reload();
    await settled(page);
    await press(page, 'Undo');
    await settled(page);
    assert.equal(await textOf(page, 'h1'), '32 GPUs of NVIDIA DGX H200');
    await page.keyboard.press('Control+Shift+Z');
    await settled(page);
    assert.equal(await textOf(page, 'h1'), '48 GPUs of NVIDIA DGX H200');
    await page.getByTitle('All projects').click();
    await page.getByRole('link', { name: '48 GPUs of NVIDIA DGX H200' }).click();
    await page.getByRole('heading', { name: '48 GPUs of NVIDIA DGX H200' }).waitFor();
  }));

  it('keeps its files, choices and results through a reload, and in its file', () => openPriced(async (page) => {
    await openView(page, 'Cabling');
    await give(page, '#captures-file', file('fabric.txt', railwright(['export', '-', '--format', 'ibsim'], spec)));
    await openView(page, 'Bandwidth');
    await enter(page, 'Operation', 'alltoall');
    await openView(page, 'Compare');
    await press(page, 'Keep this design');
    await openView(page, 'Explore');
    await enter(page, 'Highest ratio', '1');
    await press(page, 'Search');
    await settled(page);
    const holdsAll = async (other) => {
      await openView(other, 'Explore');
      assert.equal(await other.getByLabel('Highest ratio').inputValue(), '1');
      assert.match(await textOf(other, '#view'), /cannot be ranked/);
      await openView(other, 'Cabling');
      assert.match(await textOf(other, '#findings'), /The cabling matches the design/);
      await openView(other, 'Bandwidth');
      assert.equal(await other.getByLabel('Operation').inputValue(), 'alltoall');
      await openView(other, 'Compare');
      assert.match(await textOf(other, '[aria-label="Comparison"]'), /Cost\t1,087,312\+ EUR\t1,087,312\+ EUR/); // 4 x 271,828.
    };
    await page.reload();
    await settled(page);
    await holdsAll(page);
    const whole = await downloaded(page, /^The project/);
    await rig.app({}, async (other) => {
      await give(other, '#open-file', { ...whole, buffer: whole.buffer.subarray(0, 300) });
      assert.match(await textOf(other, '#notice'), /not a whole project file/);
      await give(other, '#open-file', whole);
      await holdsAll(other);
    });
  }));

  it('gives a link that opens the design with its catalog and kept designs, and no price', () => openPriced(async (page) => {
    await unfold(page, 'Files');
    await give(page, '[data-file="catalog"]', file('ours.yaml', 'platforms: {ours: {extends: dgx-h200, name: Our server}}\n'));
    await openView(page, 'Compare');
    await press(page, 'Keep this design');
    await enter(page, 'Platform', 'ours');
    for (const link of [await copied(page, 'Copy link'), page.url()]) {
      assert.doesNotMatch(link, /secret|31%25|prices\.csv/);
      await rig.visit(link, rig.url, {}, async (other) => {
        await settled(other);
        assert.equal(await textOf(other, 'h1'), '32 GPUs of Our server');
        assert.match(await textOf(other, '#notice'), /leaves out the margin and the prices/);
        assert.equal(await other.locator('.chips li').count(), link.includes('project=') ? 0 : 1);
      });
    }
    await rig.app({ spec: `${spec}prices: theirs.csv\n` }, async (other) => {
      assert.equal(await textOf(other, 'h1'), '32 GPUs of NVIDIA DGX H200');
      assert.match(await textOf(other, '#notice'), /leaves out the prices/);
    });
  }));

  it('keeps the rest of a price list when one price is typed', () => rig.app({ spec: specs['4 nodes'], view: 'prices' }, async (page) => {
    await give(page, '#view input[type=file]', file('list.csv', 'part,price\ndgx-h200,100\ndgx-b200,7\n'));
    await enter(page, 'Price of dgx-h200', '200');
    assert.match(await textOf(page, '#view .verdict strong'), /^800\.00/);
    await enter(page, 'Platform', 'dgx-b200');
    assert.match(await textOf(page, '#view .verdict strong'), /^28\.00/);
  }));

  it('puts prices in a pack only when asked, and either pack passes its check', () => openPriced(async (page) => {
    for (const asked of [false, true]) {
      await press(page, 'Download');
      await page.getByLabel(/Put my prices/).setChecked(asked);
      const [download] = await Promise.all([page.waitForEvent('download'), press(page, /^The pack/)]);
      const [zip, folder] = [join(rig.scratch, `${asked}.zip`), join(rig.scratch, String(asked))];
      writeFileSync(zip, readFileSync(await download.path()));
      execFileSync('unzip', ['-q', zip, '-d', folder]);
      const text = execFileSync('unzip', ['-p', zip], { encoding: 'latin1' }) + execFileSync('unzip', ['-p', `${folder}/cluster/design.xlsx`], { encoding: 'latin1' });
      assert.deepEqual([/secret-rebate/, /271,?828/, /margin"?: 31/].map((secret) => secret.test(text)), [asked, asked, asked]);
      assert.equal(JSON.parse(railwright(['check', `${folder}/cluster`, '--json'])).verdict, 'pass');
    }
  }));

  it('loses nothing to a picture, an empty file or a broken pack', () => rig.app({ spec, view: 'check' }, async (page) => {
    await give(page, '#captures-file', file('fabric.txt', railwright(['export', '-', '--format', 'ibsim'], spec)));
    for (const [bad, why] of [[file('photo.png', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')), /photo\.png/], [file('fabric.txt', ''), /fabric\.txt is empty/]]) {
      await give(page, '#captures-file', bad);
      assert.match(await textOf(page, '#notice'), why);
      assert.match(await textOf(page, '#findings'), /The cabling matches/);
    }
    await openView(page, 'Overview');
    for (const [name, text, why] of [['spec.yaml', '', /spec\.yaml is empty/], ['pack.zip', 'PK', /not a whole zip/]]) {
      await page.evaluate(([own, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([bytes], own));
        document.querySelector('h1').dispatchEvent(Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }));
      }, [name, text]);
      await settled(page);
      assert.match(await textOf(page, '#notice'), why);
      assert.equal(await yamlOf(page), spec);
    }
  }));

  it('holds the form’s changes while the YAML is broken', () => rig.app({ spec }, async (page) => {
    await enter(page, page.locator('#yaml'), `${spec}site: {rows: 2`);
    await enter(page, 'Name', 'Kept');
    assert.match(await textOf(page, '#refusal'), /1 change from the form is kept/);
    await enter(page, page.locator('#yaml'), `${spec}site: {rows: 2}\n`);
    assert.equal(await textOf(page, 'h1'), 'Kept');
  }));

  it('holds them while the server is away or a proxy answers, and goes on by itself', () => rig.app({ spec }, async (page) => {
    for (const [nodes, answer] of [['5', (route) => route.abort()], ['6', (route) => route.fulfill({ status: 502, contentType: 'text/html', body: '<h1>Bad gateway</h1>' })]]) {
      await page.route('**/api/*', answer);
      await enter(page, 'Size', nodes);
      assert.match(await textOf(page, '#refusal'), /The server does not answer/);
      await page.unroute('**/api/*');
      await page.getByRole('heading', { name: `${8 * nodes} GPUs of` }).waitFor();
      assert.equal(await textOf(page, '#refusal'), '');
    }
  }, { expected: /Failed to load resource/ }));

  it('that two tabs change becomes two projects', () => rig.app({ spec }, async (page) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await settled(other);
    await enter(other, 'Name', 'Second');
    await page.bringToFront();
    await enter(page, 'Name', 'First');
    assert.match(await textOf(page, '#notice'), /Another tab/);
    await page.getByTitle('All projects').click();
    await page.locator('.projects a').first().waitFor();
    assert.deepEqual(await page.locator('.projects a').allInnerTexts(), ['First', 'Second']);
  }));
});
