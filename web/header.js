// The buttons of the header: undo, the theme and the link.

import { byId, copyText, listed, toast } from './dom.js';
import { attempt } from './diagnostics.js';
import { showSidebar } from './form/sidebar.js';
import { linkToProject, omissionsOf } from './project/link.js';
import { project, redo, undo } from './project/project.js';

/** @param {string} theme auto, light or dark. */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme === 'auto' ? '' : theme;
  for (const name of ['aria-label', 'title']) byId('theme').setAttribute(name, `Theme: ${theme}`);
  localStorage.setItem('theme', theme);
}

/** @param {boolean} back */
export function step(back) {
  for (const control of document.querySelectorAll('[data-typing]')) control.removeAttribute('data-typing');
  const label = back ? undo() : redo();
  if (label) toast(`${back ? 'Undone' : 'Done again'}: ${label}`);
}

export function paintHeader() {
  for (const [id, steps] of /** @type {const} */ ([['undo', project.past], ['redo', project.future]])) {
    byId(id).toggleAttribute('disabled', steps.length === 0);
    byId(id).title = `${byId(id).ariaLabel}${steps.length > 0 ? `: ${steps.at(-1)?.label}` : ''}`;
  }
}

export function setUpHeader() {
  setTheme(localStorage.getItem('theme') ?? 'auto');
  byId('theme').addEventListener('click', () =>
    setTheme({ auto: 'light', light: 'dark' }[localStorage.getItem('theme') ?? 'auto'] ?? 'auto'));
  byId('skip').addEventListener('click', () => byId('main').focus());
  byId('toggle-spec').addEventListener('click', () => showSidebar(!document.body.classList.contains('editing')));
  byId('glance').addEventListener('click', () => showSidebar(false));
  byId('undo').addEventListener('click', () => step(true));
  byId('redo').addEventListener('click', () => step(false));
  document.addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const hasItsOwn = /** @type {Element} */ (event.target).matches(':is(input, textarea):not(#sidebar *, [data-live] *, [type=checkbox])');
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y') || hasItsOwn) return;
    event.preventDefault();
    step(key === 'z' && !event.shiftKey);
  });
  byId('copy-link').addEventListener('click', () => attempt('No link was made', async () => {
    const { address, left } = await linkToProject();
    const names = omissionsOf(left);
    copyText(address, `Copied. The link opens this design${names.length > 0 ? `, without ${listed(names)}` : ''}.`);
  }));
}
