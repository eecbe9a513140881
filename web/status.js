// Says whether the work gives a design, and if not, why.

import { amountText, areSame, button, byId, counted, h, number, setChildren, verdict } from './dom.js';
import { go } from './address.js';
import { isAbsence } from './api.js';
import { current, redesign, shown } from './design.js';
import { diagnosticList } from './diagnostics.js';
import { step } from './header.js';
import { show } from './links.js';
import { project } from './project/project.js';

function state() {
  const { refusal } = current;
  if (isAbsence(refusal)) return ['error', 'No server'];
  if (refusal[0]?.code === 'CANCELLED') return ['warning', 'Cancelled'];
  if (refusal.length > 0) return ['error', counted(refusal.length, 'error')];
  if (!shown) return ['note', document.body.hasAttribute('data-busy') ? 'Working' : 'No design yet'];
  /** @type {import('./api.js').Diagnostic[]} */
  const diagnostics = shown.design.diagnostics;
  if (diagnostics.some((d) => d.code === 'PACK_FAILS_CHECK')) return ['error', 'Fails its check'];
  const warnings = diagnostics.filter((d) => d.severity === 'warning').length;
  if (warnings > 0) return ['warning', counted(warnings, 'warning')];
  return ['pass', shown.design.import ? 'No fault in what is known' : 'Can be built'];
}

function refusalBox() {
  const { refusal } = current;
  const waiting = project.work.pending.length;
  const last = shown ? 'Below is the last design that could be built. ' : '';
  if (refusal[0].code === 'CANCELLED') return verdict('warning', 'Designing was cancelled', h('p', {}, last, button('Design again', () => redesign(true))));
  const title = isAbsence(refusal) ? 'The server does not answer'
    : project.work.pack ? (shown ? 'The pack has not taken your last change' : 'This pack cannot be read') : 'This spec gives no design';
  const canUndo = project.past.length > 0 && !isAbsence(refusal);
  return verdict('error', title,
    h('p', {}, last, waiting > 0 && `${counted(waiting, 'change')} from the form ${waiting > 1 ? 'are' : 'is'} kept, and will be made as soon as possible. `,
      canUndo && button('Undo the last change', () => step(true), { class: 'link' }), canUndo && ` (${project.past.at(-1)?.label})`),
    diagnosticList(refusal));
}

function showReasons() {
  if (current.refusal.length > 0) {
    byId('main').scrollTo(0, 0);
    return;
  }
  go({ view: 'overview', thing: '' });
  const until = Date.now() + 3000;
  const scroll = () => {
    if (!document.querySelector('#view [aria-busy]') && document.getElementById('diagnostics')) byId('diagnostics').scrollIntoView();
    else if (Date.now() < until) setTimeout(scroll, 50);
  };
  setTimeout(scroll, 50);
}

/** @type {unknown[]} */
let painted = [];

export function paintStatus() {
  const [tone, text] = state();
  const now = [shown, current.refusal, text, project.work.pending.length];
  if (areSame(painted, now)) return;
  painted = now;
  const title = shown?.title ?? (project.title || 'A new project');
  byId('title').textContent = project.id ? title : 'Railwright';
  document.title = project.id ? `${title} · Railwright` : 'Railwright';
  setChildren(byId('status'), button(text, showReasons, { class: `badge ${tone}` }));
  show(byId('refusal'), current.refusal.length > 0 && refusalBox());
  const { summary, cost } = shown?.design ?? {};
  setChildren(byId('glance'), h('span', { class: `badge ${tone}` }, text), summary && current.refusal.length === 0 && [
    counted(summary.gpus, 'GPU'), counted(summary.racks, 'rack'), `${number(summary.max_kw)} kW`, counted(summary.switches, 'switch', 'switches'),
    ...cost ? [amountText(cost.total, cost.complete, cost.currency)] : []].join(' · '));
}
