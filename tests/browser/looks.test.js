// What a designer would not ship: labels that overlap or are cut, clipped tables, poor contrast.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';

import axe from 'axe-core';

import { openView, phone, press, specs, useRig } from './harness.js';

/** Runs in the page. */
function labelFaults() {
  const faults = [];
  for (const drawing of document.querySelectorAll('svg')) {
    const edge = drawing.getBoundingClientRect();
    const labels = [...drawing.querySelectorAll('text')].filter((text) => text.textContent && text.checkVisibility())
      .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
    labels.forEach(({ text, box }, i) => {
      const fault = (what) => faults.push(`${drawing.ariaLabel}: "${text}" ${what}`);
      if (text.length > 1 && text.includes('…')) fault('is cut short');
      if (box.left < edge.left - 1 || box.right > edge.right + 1 || box.top < edge.top - 1 || box.bottom > edge.bottom + 1) fault('is outside');
      for (const { text: other, box: near } of labels.slice(i + 1)) {
        const across = Math.min(box.right, near.right) - Math.max(box.left, near.left);
        const down = Math.min(box.bottom, near.bottom) - Math.max(box.top, near.top);
        if (across > 1 && down > 2) fault(`overlaps "${other}"`);
      }
    });
  }
  return faults;
}

/** Runs in the page. */
function clipped() {
  const page = document.querySelector('main').getBoundingClientRect();
  return [...document.querySelectorAll('main :is(table, svg, .tile strong)')]
    .filter((part) => part.getBoundingClientRect().right > page.right + 1 || (part.matches('strong') && part.scrollWidth > part.clientWidth + 1))
    .map((part) => part.ariaLabel ?? part.textContent);
}

/** Contrast is measured only where the page is in sight. */
const tall = { viewport: { width: 1440, height: 2600 } };

async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations'], preload: false }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

describe('the looks', () => {
  const rig = useRig();

  async function reportOf(spec, files = {}, format = undefined) {
    const response = await rig.post(format ? 'export' : 'report', { spec, files, format });
    assert.equal(response.status, 200);
    const path = join(rig.scratch, 'report.html');
    writeFileSync(path, await response.text());
    return path;
  }

  const inReport = (path, settings, work) => rig.visit(pathToFileURL(path).href, pathToFileURL(path).href, settings, work);

  /** A4 less the report's margins. */
  const paper = { viewport: { width: 688, height: 1000 } };

  async function checkPrinted(page, name) {
    await page.emulateMedia({ media: 'print' });
    assert.deepEqual([...await page.evaluate(labelFaults), ...await page.evaluate(clipped)], [], name);
  }

  it('these checks see faults that are planted', () => rig.app({ spec: specs['1,024 H100'] }, async (page) => {
    await page.evaluate(() => {
      const [first, second] = document.querySelectorAll('svg text');
      second.setAttribute('y', first.getAttribute('y'));
      second.textContent += '…';
      document.querySelector('main svg').style.minWidth = '2000px';
      document.querySelector('figcaption').style.color = '#ccc';
    });
    assert.match((await page.evaluate(labelFaults)).join(), /"East-west" overlaps.*is cut short/);
    assert.deepEqual(await page.evaluate(clipped), ['Three kinds of traffic']);
    assert.match((await accessibilityFaults(page)).join(), /color-contrast/);
  }, tall));

  for (const [name, spec] of Object.entries(specs)) {
    it(`the report of ${name} prints whole, with no script and no other file`, async () => {
      const path = await reportOf(spec);
      assert.ok(statSync(path).size < 5_000_000);
      await inReport(path, { ...paper, javaScriptEnabled: false }, async (page) => {
        assert.match(await page.locator('.verdict').innerText(), /^Can be built[^]*not a vendor's certification/);
        await checkPrinted(page, name);
      });
    });
  }

  it('so does the report of every example', async () => {
    const read = (path) => readFileSync(join('examples', path), 'utf8');
    const names = readdirSync('examples', { recursive: true }).filter((name) => /\.(yaml|csv)$/.test(name));
    const files = Object.fromEntries(names.map((name) => [name, read(name)]));
    await inReport(await reportOf(specs['4 nodes']), paper, async (page) => {
      for (const name of names.filter((path) => /^[^/]*\.yaml$/.test(path))) {
        await reportOf(read(name), files);
        await page.reload();
        await checkPrinted(page, name);
      }
    });
  });

  it('and so does a proposal', async () => {
    await inReport(await reportOf(readFileSync('examples/mixed.yaml', 'utf8'), {}, 'proposal'), { ...paper, javaScriptEnabled: false }, (page) => checkPrinted(page, 'proposal'));
  });

  for (const colorScheme of ['light', 'dark']) {
    it(`every view is legible and accessible in the ${colorScheme} theme`, () => rig.app({ spec: specs['4 nodes'] }, async (page) => {
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(background === 'rgb(255, 255, 255)', colorScheme === 'light');
      for (const name of await page.locator('#view-choice option').allTextContents()) {
        await openView(page, name);
        if (name === 'Explore') {
          await press(page, 'Search');
          await page.locator('.plot').waitFor();
        }
        assert.deepEqual([...await page.evaluate(labelFaults), ...await page.evaluate(clipped), ...await accessibilityFaults(page)], [], name);
      }
      await page.getByLabel('Size', { exact: true }).fill('many');
      await page.getByRole('combobox', { name: /Find/ }).fill('gpu0001');
      await page.keyboard.press('Enter');
      await page.locator('#panel svg').waitFor();
      assert.deepEqual(await accessibilityFaults(page), []);
      await page.getByTitle('All projects').click();
      await page.locator('.projects a').waitFor();
      assert.deepEqual(await accessibilityFaults(page), []);
    }, { colorScheme, ...tall }));
  }

  it('the theme can be chosen, and is remembered', () => rig.app({}, async (page) => {
    await page.getByRole('button', { name: 'Theme: auto' }).click();
    await page.reload();
    await page.getByRole('button', { name: 'Theme: light' }).waitFor();
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(255, 255, 255)');
  }, { colorScheme: 'dark' }));

  it('no view, table or drawing is wider than a phone', () => rig.app({ spec: specs['512 B300'] }, async (page) => {
    for (const name of await page.locator('#view-choice option').allTextContents()) {
      await openView(page, name);
      assert.deepEqual(await page.evaluate(() => [document.body, document.querySelector('main')].map((part) => part.scrollWidth)), [390, 390], name);
      if (name !== 'Compare') assert.deepEqual(await page.evaluate(clipped), [], name);
    }
  }, phone));
});
