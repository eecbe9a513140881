// Starts the program's server and a browser, and watches each page for errors and foreign requests.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

import { chromium } from 'playwright-core';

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

/** Waits until the page has shown the result of all that was asked of it. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => { requestAnimationFrame(() => setTimeout(resolve)); }));
  await page.waitForFunction(() => document.querySelector('#status').textContent && !document.querySelector('[data-busy], [aria-busy]'));
}

export async function openView(page, name) {
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name, exact: true }).click();
  await page.locator('#tabs [aria-current=page]', { hasText: name }).waitFor();
  await settled(page);
}

export async function startRig() {
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
  assert.ok(executablePath, 'chromium is not on PATH');
  const server = spawn(process.env.RAILWRIGHT, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const scratch = mkdtempSync(join(tmpdir(), 'railwright-'));
  process.on('exit', () => {
    server.kill();
    rmSync(scratch, { recursive: true });
  });
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

  /** Runs `work` on a new page at `address`, which may ask for nothing outside `home`. */
  async function visit(address, home, settings, work) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...settings });
    context.setDefaultTimeout(60_000);
    const faults = [];
    const page = await context.newPage();
    page.on('console', (message) => { if (message.type() === 'error') faults.push(message.text()); });
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => {
      if (!request.url().replace(/^blob:/, '').startsWith(home)) faults.push(`a request for ${request.url()}`);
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
