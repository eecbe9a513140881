// The side panel, which shows the rack, device or cable that the address names.

import { byId, capitalised } from './dom.js';
import { go, parameter } from './address.js';
import { call } from './api.js';
import { area } from './area.js';
import { shown } from './design.js';
import { fromServer, markSelection } from './links.js';

const panel = byId('panel');
const failLink = /** @type {HTMLAnchorElement} */ (byId('panel-fail'));

/** @type {Element | null} */
let opener = null;
let showing = '';

/**
 * @param {string} title
 * @param {string} kind
 */
function showTitle(title, kind) {
  byId('panel-title').textContent = title;
  byId('panel-kind').textContent = capitalised(kind);
  failLink.hidden = !kind;
  failLink.dataset.fail = title;
  failLink.href = location.hash;
}

const body = area(() => [shown, showing], async (outdated) => {
  if (!showing) return [];
  const reply = await call('thing', { ...shown?.source, thing: showing }, outdated);
  showTitle(reply.thing, reply.kind);
  return [fromServer(reply.html)];
}, byId('panel-body'));

export function refreshPanel() {
  const thing = shown ? parameter('thing') : '';
  if (thing !== showing) {
    const hadFocus = panel.contains(document.activeElement);
    if (!showing) opener = document.activeElement;
    showing = thing;
    panel.hidden = !thing;
    panel.scrollTop = 0;
    showTitle(thing, '');
    markSelection();
    // A scanner types its next label into the search, so that keeps the focus.
    if (thing && document.activeElement !== byId('search')) byId('panel-title').focus();
    if (!thing && hadFocus) /** @type {HTMLElement | null} */ (opener)?.focus();
  }
  body.refresh();
}

export function setUpPanel() {
  byId('panel-close').addEventListener('click', () => go({ thing: '' }));
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape' && !panel.hidden) go({ thing: '' });
  });
}
