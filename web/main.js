// Keeps the form, the YAML, the address and the view in step.

import { byId, counted, diagnosticList, h, options, setChildren, verdict } from './dom.js';
import { call, oneAtATime, reasonsOf } from './api.js';
import { listDownloads, setUpActions, showSpec } from './actions.js';
import { numberLines, showLineErrors, yaml } from './editor.js';
import { catalogs, files, onDrop, setFiles, setUpFiles, textOf } from './files.js';
import { buildForm, focusKey, showDefaults, showFieldErrors, showValues } from './form.js';
import { followLinks, show } from './links.js';
import { refreshPanel, setUpPanel } from './panel.js';
import { setUpSearch } from './search.js';
import { addressWith, go, openSpec, parameter, remember, setShown, shown } from './state.js';
import { checkFiles } from './views/check.js';
import { views } from './views/index.js';

/** @typedef {import('./api.js').Diagnostic} Diagnostic */
/** @typedef {import('./form.js').Changes} Changes */

const firstSpec = 'platform: dgx-h100\ngpus: 1024\n';

/** @type {Changes} Made in the form, and not yet written into the YAML. */
let pending = {};
let knownCatalogs = '{}';

// Each view has a queue of its own, so that a slow one never holds up a change of view.
const refreshers = new Map(views.map((view) => [view, oneAtATime(view.refresh)]));

async function refreshView() {
  const view = views.find(({ id }) => id === parameter('view')) ?? views[0];
  for (const tab of byId('tabs').querySelectorAll('a')) {
    tab.href = addressWith({ view: tab.dataset.view ?? '', thing: '' });
    tab.setAttribute('aria-current', tab.dataset.view === view.id ? 'page' : 'false');
  }
  if (!shown) return;
  if (!view.root.isConnected) {
    setChildren(byId('view'), view.root);
    byId('main').scrollTop = 0;
  }
  await refreshers.get(view)?.();
}

/** @param {Diagnostic[]} diagnostics */
function showVerdict(diagnostics) {
  const errors = diagnostics.filter((d) => d.severity === 'error');
  const warnings = diagnostics.filter((d) => d.severity === 'warning').length;
  const [tone, text] = errors.length > 0 ? ['error', counted(errors.length, 'error')]
    : warnings > 0 ? ['warning', counted(warnings, 'warning')] : ['pass', 'Can be built'];
  setChildren(byId('status'), h('span', { class: `badge ${tone}` }, text));
  show(byId('refusal'), errors.length > 0 && verdict('error', 'This spec gives no design',
    h('p', {}, shown ? 'Below is the last one that could be built.' : 'Mend it, or start from an example.'),
    diagnosticList(errors)));
  showFieldErrors(diagnostics);
  showLineErrors(diagnostics);
}

/** @param {string} spec */
function setSpec(spec) {
  yaml.value = spec;
  numberLines();
  remember({ spec: yaml.value });
}

/** Writes the form's changes into the YAML, and shows the YAML's values in the form. */
async function reconcile() {
  if (JSON.stringify(catalogs()) !== knownCatalogs) {
    const start = await call('start', { files: catalogs() }).catch((error) => reasonsOf(error) && null);
    if (start) buildForm(start.keys, edit);
    knownCatalogs = JSON.stringify(catalogs());
  }
  const [typed, set] = [yaml.value, pending];
  pending = {};
  const reply = await call('spec', { spec: typed, set });
  if (yaml.value !== typed) {
    pending = { ...set, ...pending };
    return;
  }
  if (reply.spec !== typed) setSpec(reply.spec);
  if (Object.keys(pending).length === 0) showValues(reply.values, Object.keys(set).length > 0);
}

const redesign = oneAtATime(async () => {
  document.body.setAttribute('data-busy', '');
  try {
    await reconcile();
    const source = { spec: yaml.value, files };
    const [design, { title }] = await Promise.all([call('design', source), call('sections', source)]);
    setShown({ source, design });
    byId('title').textContent = title;
    document.title = `${title} · Railwright`;
    showDefaults(design.assumptions);
    showVerdict(design.diagnostics);
    await Promise.all([refreshView(), refreshPanel()]);
  } catch (error) {
    showVerdict(reasonsOf(error));
  } finally {
    document.body.removeAttribute('data-busy');
  }
});

/** @param {Changes} changes */
function edit(changes) {
  Object.assign(pending, changes);
  redesign();
}

/** Follows the address: at the start, after a link, and on going back. */
function follow() {
  const spec = parameter('spec') || yaml.value || firstSpec;
  const changed = spec.replace(/\r\n?/g, '\n') !== yaml.value;
  if (changed) {
    setSpec(spec);
    pending = {};
  }
  return changed ? redesign() : Promise.all([refreshView(), refreshPanel()]);
}

/** @param {{name: string, spec: string, files: import('./api.js').Uploads}[]} examples */
function listExamples(examples) {
  const select = /** @type {HTMLSelectElement} */ (byId('example'));
  select.append(...options(examples.map(({ name }) => [name, name])));
  select.addEventListener('change', () => {
    const example = examples.find(({ name }) => name === select.value);
    if (!example) return;
    setFiles({ ...files, ...example.files });
    openSpec(example.spec);
  });
  // Once it is edited, the spec is no longer the example.
  byId('sidebar').addEventListener('input', (event) => { if (event.target !== select) select.value = ''; });
}

show(byId('tabs'), ...views.map(({ id, name }) => h('a', { 'data-view': id }, name)));
setUpActions();
setUpSearch();
setUpPanel();
setUpFiles(edit, openSpec);
onDrop(document.body, async (dropped) => {
  if (/\.ya?ml$/i.test(dropped[0].name)) return openSpec(await textOf(dropped[0]));
  go({ view: 'check', thing: '' });
  return checkFiles(dropped);
});
followLinks((path) => {
  showSpec(true);
  focusKey(path);
});
yaml.addEventListener('input', () => {
  remember({ spec: yaml.value });
  redesign();
});
byId('form').addEventListener('submit', (event) => event.preventDefault());
window.addEventListener('hashchange', follow);
try {
  const start = await call('start', {});
  buildForm(start.keys, edit);
  listExamples(start.examples);
  listDownloads(start.formats);
  await follow();
} catch (error) {
  showVerdict(reasonsOf(error));
}
