// The tabs, in their groups, and the view that the address names.

import { button, byId, h, options, remark, setChildren } from './dom.js';
import { addressWith, go, parameter } from './address.js';
import { current, shown } from './design.js';
import { tables } from './form/keys.js';
import { focusKey } from './form/sidebar.js';
import { project } from './project/project.js';
import { groups } from './views/index.js';
import { startView } from './views/start.js';

const views = Object.values(groups).flat();
const start = startView();
const choice = /** @type {HTMLSelectElement} */ (byId('view-choice'));
const noDesign = h('section', {}, remark('There is no design yet.'),
  h('div', { class: 'row' }, button('Describe a new cluster', () => focusKey('platform')), button('Start from captures', () => go({ view: 'import' }))));
const nothing = h('div');

export const presentView = () => (project.id ? views.find(({ id }) => id === parameter('view')) ?? views[0] : start);

export function paintView() {
  const view = presentView();
  document.body.classList.toggle('starting', view === start);
  choice.value = view.id;
  for (const tab of byId('tabs').querySelectorAll('a')) {
    tab.href = addressWith({ view: tab.dataset.view ?? '', thing: '' });
    const isCurrent = tab.dataset.group ? groups[tab.dataset.group].includes(view) : tab.dataset.view === view.id;
    tab.setAttribute('aria-current', isCurrent ? (tab.dataset.group ? 'true' : 'page') : 'false');
  }
  for (const row of byId('tabs').querySelectorAll('.views')) row.toggleAttribute('hidden', !row.querySelector('[aria-current=page]'));
  const isWaiting = !tables || current.refusal.length > 0 || document.body.hasAttribute('data-busy');
  const root = tables && (shown || view.withoutDesign) ? view.root : isWaiting ? nothing : noDesign;
  if (!root.isConnected) {
    setChildren(byId('view'), root);
    byId('main').scrollTop = 0;
  }
  if (root === view.root) view.refresh();
}

setChildren(byId('tabs'),
  h('div', { class: 'groups' }, ...Object.entries(groups).map(([name, [first]]) => h('a', { 'data-view': first.id, 'data-group': name }, name))),
  ...Object.values(groups).map((own) => h('div', { class: 'views' }, ...own.map(({ id, name }) => h('a', { 'data-view': id }, name)))));
setChildren(choice, ...Object.entries(groups).map(([label, own]) => h('optgroup', { label }, ...options(own.map(({ id, name }) => [id, name])))));
choice.addEventListener('change', () => go({ view: choice.value, thing: '' }));
