// The buttons of the header: the link, the theme and the downloads.

import { byId, h, setChildren, toast } from './dom.js';
import { Refusal, request } from './api.js';
import { yaml } from './editor.js';
import { files } from './files.js';

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves what a call makes of the spec as it now stands, never of an earlier one.
 * @param {string} name
 * @param {object} fields
 */
export async function download(name, fields = {}) {
  toast('Preparing the download…', 120);
  try {
    const response = await request(name, { spec: yaml.value, files, ...fields });
    const file = /filename="(.*)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? name;
    save(await response.blob(), file);
    const notes = new Refusal(JSON.parse(response.headers.get('Railwright-Diagnostics') ?? '[]')).message;
    toast(`Saved ${file}${notes ? `, but ${notes}` : ''}`, notes ? 20 : 3);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(`Nothing was saved: ${error.message}`, 10);
  }
}

/** @param {{name: string, description: string}[]} formats */
export function listDownloads(formats) {
  const menu = byId('downloads');
  /** @type {(name: string, detail: string, act: () => unknown) => HTMLElement} */
  const item = (name, detail, act) => h('button', {
    type: 'button',
    click: () => {
      menu.hidePopover();
      act();
    },
  }, h('strong', {}, name), h('small', {}, detail));
  setChildren(menu,
    item('The pack', 'Every table, the report, the drawings and the workbook, as a zip', () => download('pack')),
    item('The report', 'One page to send or print', () => download('report')),
    item('The spec', 'As it stands in the editor', () => save(new Blob([yaml.value]), 'spec.yaml')),
    h('p', { class: 'heading' }, 'For other programs'),
    ...formats.map(({ name, description }) => item(name, description, () => download('export', { format: name }))));
}

/** @param {string} theme auto, light or dark. */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme === 'auto' ? '' : theme;
  byId('theme').textContent = `Theme: ${theme}`;
  localStorage.setItem('theme', theme);
}

/** @param {boolean} open On a narrow screen the spec takes the place of the design. */
export function showSpec(open) {
  document.body.classList.toggle('editing', open);
  byId('toggle-spec').setAttribute('aria-expanded', String(open));
  byId('toggle-spec').textContent = open ? 'Design' : 'Spec';
}

export function setUpActions() {
  setTheme(localStorage.getItem('theme') ?? 'auto');
  byId('theme').addEventListener('click', () =>
    setTheme({ auto: 'light', light: 'dark' }[localStorage.getItem('theme') ?? 'auto'] ?? 'auto'));
  byId('skip').addEventListener('click', () => byId('main').focus());
  byId('toggle-spec').addEventListener('click', () => showSpec(!document.body.classList.contains('editing')));
  byId('copy-link').addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      toast(`Copied. The link holds the spec${Object.keys(files).length > 0 ? ', but not your files' : ''}.`);
    } catch {
      toast('This browser keeps the clipboard to itself. Copy the address: it holds the spec.', 8);
    }
  });
}
