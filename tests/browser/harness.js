// Starts the program's server and a browser, and watches each page for errors and foreign requests.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { chromium, firefox } from 'playwright-core';

const isFirefox = process.env.RAILWRIGHT_BROWSER === 'firefox';
const scratch = mkdtempSync(join(tmpdir(), 'railwright-'));
const downloads = mkdtempSync(join(scratch, 'downloads-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const specs = {
  '4 nodes': 'platform: dgx-h200\nnodes: 4\n',
  '1,024 H100': 'platform: dgx-h100\ngpus: 1024\n',
  '512 B300': 'platform: dgx-b300\ngpus: 512\n',
  '64 NVL72 racks': 'platform: gb200-nvl72\nracks: 64\n',
  '131,072 B300': 'platform: dgx-b300\ngpus: 131072\n',
};

/** The command line's answer, for a spec on standard input. */
export function railwright(words, spec = '') {
  return execFileSync(process.env.RAILWRIGHT, words, { input: spec, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}

export const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
export const yamlOf = (page) => page.locator('#yaml').inputValue();
export const textOf = (page, selector) => page.locator(selector).first().innerText();
export const press = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' }).click();
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true };

/** Waits until the page has shown, and stored, the result of all that was asked of it. */
export async function settled(page) {
  await page.evaluate(async () => {
    const isIdle = async () => {
      await new Promise((resolve) => { requestAnimationFrame(() => setTimeout(resolve)); });
      return document.querySelector('#status').textContent && !document.querySelector('[data-busy], [aria-busy], [data-saving]');
    };
    const until = Date.now() + 60_000;
    while (!await isIdle() || !await isIdle()) if (Date.now() > until) throw new Error('the page stays busy');
  });
}

export async function openView(page, name) {
  await page.locator('#view-choice').selectOption({ label: name }, { force: true });
  await page.locator('#tabs [aria-current=page]', { hasText: name }).waitFor({ state: 'attached' });
  await settled(page);
}

/** Types into a field and leaves it, or chooses from a list. */
export async function enter(page, control, value) {
  const target = typeof control === 'string' ? page.getByLabel(control, { exact: true }).filter({ visible: true }).last() : control;
  if (await target.evaluate((element) => element.tagName === 'SELECT')) {
    await target.selectOption(value);
  } else {
    await target.fill(value);
    await target.blur();
  }
  await settled(page);
}

export async function give(page, selector, files) {
  await page.locator(selector).last().setInputFiles(files);
  await settled(page);
}

export async function unfold(page, title) {
  await page.locator('summary', { hasText: title }).filter({ visible: true }).first().click();
}

/** Firefox tells Playwright of no download, so its folder is watched. */
async function nextInDownloads() {
  for (let tries = 0; tries < 1200; tries += 1) {
    await sleep(50);
    const names = readdirSync(downloads);
    if (names.length !== 1 || names[0].endsWith('.part') || !statSync(join(downloads, names[0])).size) continue;
    const path = join(scratch, names[0]);
    renameSync(join(downloads, names[0]), path);
    return { suggestedFilename: () => names[0], path: () => path };
  }
  return assert.fail('no file is saved');
}

/** Clicks a button, and gives the file that it saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([isFirefox ? nextInDownloads() : page.waitForEvent('download'), press(page, name)]);
  const buffer = readFileSync(await download.path());
  await settled(page);
  return { name: download.suggestedFilename(), mimeType: 'application/octet-stream', buffer };
}

export async function downloaded(page, item) {
  await press(page, 'Download');
  return saved(page, item);
}

/** What a button puts on the clipboard. */
export async function copied(page, name) {
  await page.evaluate(() => {
    window.copiedText = new Promise((resolve) => { window.addEventListener('copy', (event) => resolve(event.clipboardData.getData('text/plain'))); });
  });
  await press(page, name);
  return page.evaluate(() => window.copiedText);
}

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync) ?? assert.fail(`${name} is not on PATH`);

function launch() {
  const firefoxUserPrefs = { 'browser.download.folderList': 2, 'browser.download.dir': downloads, 'browser.download.alwaysOpenPanel': false };
  if (isFirefox) return firefox.launch({ channel: 'moz-firefox', executablePath: onPath('firefox-esr'), firefoxUserPrefs });
  return chromium.launch({ executablePath: onPath('chromium'), args: ['--disable-gpu', '--disable-quic'] });
}

export async function startRig() {
  const server = spawn(process.env.RAILWRIGHT, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => server.kill());
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const browser = await launch();

  /** Runs `work` on a new page at `address`, which may ask for nothing outside `home`. */
  async function visit(address, home, { expected = /^$/, ...settings }, work) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...settings });
    context.setDefaultTimeout(Number(process.env.RAILWRIGHT_PATIENCE_MS ?? 60_000));
    const faults = [];
    const page = await context.newPage();
    page.on('console', (message) => { if (message.type() === 'error' && !expected.test(message.text())) faults.push(message.text()); });
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => {
      if (!request.url().replace(/^blob:/, '').startsWith(home) && !request.url().startsWith('data:')) faults.push(`a request for ${request.url()}`);
    });
    try {
      await page.goto(address);
      await work(page);
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }

  return {
    url,
    scratch,
    visit,
    /** The server's own answer. */
    post: (name, body, signal) => fetch(`${url}api/${name}`, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body), signal }),
    /** The app, with these parameters in its address. */
    app: (parameters, work, settings = {}) => visit(`${url}#${new URLSearchParams(parameters)}`, url, settings, async (page) => {
      await settled(page);
      await work(page);
    }),
    stop: async () => {
      await browser.close();
      server.kill();
    },
  };
}

/** A rig for the tests of one file. */
export function useRig() {
  const rig = {};
  before(async () => { Object.assign(rig, await startRig()); });
  after(() => rig.stop());
  return rig;
}
