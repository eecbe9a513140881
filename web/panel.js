// The side panel, which shows the rack, device or cable that the address names.

import { byId, capitalised } from './dom.js';
import { call, oneAtATime } from './api.js';
import { fromServer, markSelection, showResult } from './links.js';
import { addressWith, go, parameter, shown } from './state.js';

const panel = byId('panel');
const failLink = /** @type {HTMLAnchorElement} */ (byId('panel-fail'));

/** @type {Element | null} */
let opener = null;
let showing = '';

export const refreshPanel = oneAtATime(async () => {
  const thing = shown ? parameter('thing') : '';
  const moved = thing !== showing;
  if (!showing) opener = document.activeElement;
  showing = thing;
  if (!thing) {
    const hadFocus = panel.contains(document.activeElement);
    panel.hidden = true;
    markSelection();
    if (hadFocus && opener?.id !== 'search') /** @type {HTMLElement | null} */ (opener)?.focus();
    return;
  }
  let [title, kind] = [thing, ''];
  await showResult(byId('panel-body'), async () => {
    const reply = await call('thing', { ...shown?.source, thing });
    [title, kind] = [reply.thing, reply.kind];
    return [fromServer(reply.html)];
  });
  byId('panel-title').textContent = title;
  byId('panel-kind').textContent = capitalised(kind);
  failLink.hidden = !kind;
  failLink.dataset.fail = title;
  failLink.href = addressWith({ view: 'failures', fail: title, thing: '' });
  panel.hidden = false;
  if (!moved) return;
  panel.scrollTop = 0;
  byId('panel-title').focus();
});

export function setUpPanel() {
  byId('panel-close').addEventListener('click', () => go({ thing: '' }));
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape' && !panel.hidden) go({ thing: '' });
  });
}
