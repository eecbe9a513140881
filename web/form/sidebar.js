// The settings beside the design: all of a spec's, or the few that a pack can take.

import { button, byId, h, remark, setChildren } from '../dom.js';
import { call } from '../api.js';
import { current, shown } from '../design.js';
import { attempt } from '../diagnostics.js';
import { adopted } from '../project/files.js';
import { change, project } from '../project/project.js';
import { equipmentEditor, extrasEditor, groupsEditor, hallsEditor, partitionsEditor, routesEditor, tenantsEditor } from './editors.js';
import { field, fileField, live, sizeField } from './fields.js';
import { keyAt, keys, tables } from './keys.js';
import { catalogHelp, sectionLabels } from './labels.js';
import { countAt, fold } from './records.js';

/** @param {string[]} paths */
export const fields = (...paths) => paths.map((path) => field(keyAt(path), { lines: path === 'document.exclusions' }));

export const pricesField = () => fileField('prices', { accept: '.csv,.tsv,.txt,.xlsx', help: 'CSV or xlsx, with the columns part and price. It takes the place of any typed prices.' });
export const logoField = () => fileField('document.logo', { accept: '.png,.jpg,.jpeg,.svg', help: 'PNG, JPEG or SVG, of up to 2 MB.' });
const floorField = () => fileField('site.floor', { accept: '.csv,.tsv,.txt,.xlsx', help: 'A table of the racks that stand there, with the columns rack, row, position, kw and used_u.' });
const catalogField = () => fileField('catalog', { accept: '.yaml,.yml', several: true, help: catalogHelp });

const inSight = ['name', 'reference', 'compute.technology', 'compute.switch', 'compute.layout', 'compute.planes', 'compute.oversubscription', 'site.rack_kw'];
const ofTheRoom = ['site.rows', 'site.racks_per_row', 'site.hall_kw', 'site.cooling'];
const elsewhere = [...inSight, ...ofTheRoom, 'site.floor', 'document.logo'];

/** @type {Record<string, () => HTMLElement>} */
const listsOf = { infiniband: partitionsEditor, cost: extrasEditor };

function allSettings() {
  return Object.entries(sectionLabels).filter(([section]) => section !== 'grow_to').map(([section, title]) => fold(title, () => [
    ...fields(...[...keys.values()].filter((key) => key.path.startsWith(`${section}.`) && !key.fields && !elsewhere.includes(key.path)).map((key) => key.path)),
    listsOf[section]?.()], [`${section}.`]));
}

function specForm() {
  const single = h('div', {}, ...fields('platform'), sizeField(''));
  return [
    ...fields('name'),
    live(single, (given) => { single.hidden = countAt(given, 'groups') > 0; }),
    groupsEditor(),
    ...fields(...inSight.slice(1)),
    fold('Growth', () => [sizeField('grow_to.', 'Final size', 'Every choice is made for this size, and only the present one is bought.'), ...fields('headroom')], ['grow_to', 'headroom']),
    fold('Halls', () => [...fields(...ofTheRoom), floorField(), remark('Where halls differ, or stand in several buildings, describe each:'), hallsEditor(), routesEditor()],
      [...ofTheRoom, 'site.halls', 'site.routes', 'site.floor']),
    fold('Tenants', () => [remark('Hosts to keep apart: in partitions on InfiniBand, and in VRFs on Ethernet.'), tenantsEditor()], ['tenants']),
    fold('Further equipment', () => [equipmentEditor()], ['equipment']),
    fold('Files', () => [pricesField(), catalogField(), logoField()], ['prices', 'catalog', 'document.logo']),
    fold('All settings', allSettings, Object.keys(sectionLabels).map((section) => `${section}.`))];
}

const packForm = () => [
  ...fields('name'),
  fold('Tenants', () => [tenantsEditor()], ['tenants']),
  fold('Files', () => [pricesField(), logoField()], ['prices', 'document.logo']),
  fold('Title block', () => fields('document.customer', 'document.author', 'document.revision', 'document.date', 'document.exclusions'), ['document.'])];

function designAgain() {
  return attempt('The pack’s spec cannot be opened', async () => {
    const { spec, files } = await call('pack-spec', { pack: project.work.pack, whole: true });
    change('Design again from the spec', { spec, files: adopted(files), pack: null, pending: [], steps: [], installed: project.work.installed ?? shown?.source });
  });
}

let builtFor = '';
/** @type {unknown} */
let builtFrom = null;

export function paintSidebar() {
  const { pack, steps } = project.work;
  byId('spec-text').hidden = pack !== null;
  setChildren(byId('pack-summary'), ...pack ? [
    h('p', { class: 'heading' }, 'A pack: the cluster as its tables stand'),
    h('ol', { class: 'steps' }, ...steps.map((step) => h('li', {}, step))),
    remark('Change it under ', h('a', { 'data-view': 'grow', href: location.hash }, 'Grow'), ', ', h('a', { 'data-view': 'revise', href: location.hash }, 'Revise'),
      ' and ', h('a', { 'data-view': 'site', href: location.hash }, 'Floor'), '. What is installed stays where it is.'),
    current.packSpec?.spec && h('p', {}, button('Design again from its spec', designAgain),
      current.packSpec.edited && h('small', {}, 'That leaves out what was changed in the tables.'))] : []);
  const wanted = `${project.id} ${pack === null}`;
  if (!tables || (builtFor === wanted && builtFrom === tables)) return;
  const open = builtFor === wanted ? [...byId('form').querySelectorAll('details[open] > summary')].map((title) => title.textContent) : [];
  [builtFor, builtFrom] = [wanted, tables];
  setChildren(byId('form'), ...pack ? packForm() : specForm());
  for (const title of byId('form').querySelectorAll('summary')) if (open.includes(title.textContent)) title.click();
}

/**
 * Takes the user to a key's field, or to the YAML if it has none.
 * @param {string} path
 */
export function focusKey(path) {
  const find = () => [...document.querySelectorAll('[data-path]')]
    .filter((one) => one.getAttribute('data-path')?.split(' ').some((own) => path === own || path.startsWith(`${own}.`)))
    .sort((a, b) => Number(byId('form').contains(a)) - Number(byId('form').contains(b)))[0];
  for (let depth = 0; depth < 2 && !find(); depth += 1) {
    for (const details of byId('form').querySelectorAll('details')) {
      if (details.dataset.holds?.split(' ').some((start) => start && path.startsWith(start))) details.dispatchEvent(new Event('fill'));
    }
  }
  const control = /** @type {HTMLElement} */ (find()?.querySelector('input:not([hidden]), select, textarea, button') ?? byId('yaml'));
  for (let details = control.closest('details'); details; details = details.parentElement?.closest('details') ?? null) details.open = true;
  if (byId('sidebar').contains(control)) showSidebar(true);
  control.focus();
  control.scrollIntoView({ block: 'center' });
}

/** @param {boolean} open On a narrow screen the settings take the place of the design. */
export function showSidebar(open) {
  document.body.classList.toggle('editing', open);
  byId('toggle-spec').setAttribute('aria-expanded', String(open));
  byId('toggle-spec').textContent = open ? 'View' : 'Edit';
}
