// Adds nodes, storage or equipment to the cluster as it stands.

import { button, counted, form, h, number, table } from '../dom.js';
import { shown } from '../design.js';
import { choicesOf, keyAt } from '../form/keys.js';
import { labelOf, wordFor } from '../form/labels.js';
import { fold } from '../form/records.js';
import { choose } from '../project/project.js';
import { inAppWords } from '../terms.js';
import { chosen, chosenAmong, listChoice, textChoice } from './controls.js';
import { changePreview } from './difference.js';
import { catalogFields, catalogFiles } from './inputs.js';

/** @type {Record<string, string>} */
const whenFull = {
  separate: 'A second fabric; no job spans both',
  ratio: 'One fabric, with fewer uplinks',
  restripe: 'One fabric, with uplinks moved to new spines',
};

/** @returns {string[][]} */
const additions = () => [
  ...(shown?.design.groups ?? []).filter((/** @type {any} */ { platform }) => platform !== 'unknown-node').map((/** @type {any} */ { name, platform }) => [name, `More of the installed ${name}${name === platform ? '' : ` (${platform})`}`]),
  ...['platform', 'storage.array', 'management.server'].flatMap((path) => choicesOf(keyAt(path)))
    .filter(([value]) => !shown?.design.groups.some((/** @type {any} */ { name }) => name === value))];

const typedKeys = ['site.rack_kw', 'site.hall_kw', 'site.rows', 'site.racks_per_row', 'site.hall_distance_m', 'site.feeds', 'site.feed_amps', 'compute.oversubscription'];
const listedKeys = ['site.cooling', 'site.power', 'compute.technology', 'compute.switch', 'compute.adapter', 'compute.manager'];

/** @param {string} path */
function keyChoice(path) {
  const [key, label] = [keyAt(path), labelOf(path)];
  return key.choices.length > 0 ? listChoice(label, `grow.${path}`, () => [['', 'As it is'], ...choicesOf(key).map(([value, name]) => [value, value === name ? wordFor(name) : name])])
    : textChoice(key.unit ? `${label}, ${key.unit}` : label, `grow.${path}`, { size: 10, placeholder: 'as it is' });
}

/** @param {{choices: {chosen: boolean, choice: string}[]}} reply */
function chosenWay({ choices }) {
  const way = choices.find((one) => one.chosen);
  return way && h('p', {}, h('strong', {}, `The compute fabric is full. ${whenFull[way.choice]}.`));
}

/** @returns {import('./index.js').View} */
export function growView() {
  const choices = (/** @type {any} */ reply) => reply.choices.length > 0 && h('div', {}, h('h3', {}, 'The compute fabric is full. The choices'),
    table('Choices', ['~Choice', '>New switches', '>New racks', '>New cables', '>Cables disturbed', '>Ratio', '>Take it'], reply.choices.map((/** @type {any} */ one) => [
      h('div', {}, whenFull[one.choice], h('small', {}, one.possible ? one.cost : `It cannot be done: ${inAppWords(one.obstacle)}`)),
      ...[one.new_switches, one.new_racks, one.new_cables, one.disturbed_cables].map((count) => (one.possible ? number(count) : '–')),
      one.possible ? `${number(one.oversubscription, 2)}:1` : '–',
      one.chosen ? 'Shown' : one.possible && button('Show', () => {
        choose('grow.full', one.choice);
        ask();
      }, { 'aria-label': `Show: ${whenFull[one.choice]}` })])));
  const preview = changePreview({ headline: chosenWay, more: choices });

  function ask() {
    const [what, count, inRacks] = [chosenAmong('grow.what', additions()), chosen('grow.count'), chosen('grow.unit')];
    preview.ask({
      name: 'extend',
      label: `Add ${inRacks ? `${counted(Number(count), 'rack')} of` : count} ${what}`,
      fields: {
        add: { [what]: `${count}${inRacks}` },
        hall: chosen('grow.hall'),
        when_full: chosen('grow.full') || 'separate',
        set: Object.fromEntries([...typedKeys, ...listedKeys].map((path) => [path, chosen(`grow.${path}`)]).filter(([, value]) => value)),
        ...catalogFields(),
      },
    });
  }

  const halls = h('datalist', { id: 'hall-names' });
  const root = h('section', {}, h('h2', {}, 'Grow the cluster as it stands'),
    h('p', {}, 'Nothing that is installed moves or is renamed, unless you choose that for a fabric that is full.'),
    form(ask, { input: preview.forget },
      h('div', { class: 'row' }, listChoice('What to add', 'grow.what', additions), textChoice('How many', 'grow.count', { size: 6, required: true, inputmode: 'numeric' }),
        listChoice('Counted in', 'grow.unit', () => [['', 'nodes or devices'], ['racks', 'racks']]),
        textChoice('Hall', 'grow.hall', { list: 'hall-names', placeholder: 'any; or a new name', size: 18 }), halls,
        listChoice('When the fabric is full', 'grow.full', () => Object.entries(whenFull))),
      fold('The hall, the new fabric, and your own hardware', () => [h('div', { class: 'row' }, ...[...typedKeys, ...listedKeys].sort().reverse().map(keyChoice)), h('div', { class: 'zones' }, catalogFiles())]),
      h('div', { class: 'row' }, h('button', { class: 'primary' }, 'Show the work'))),
    preview.root);
  const refresh = () => {
    halls.replaceChildren(...(shown?.design.site.halls ?? []).map((/** @type {any} */ { name }) => h('option', { value: name })));
    preview.refresh();
  };
  return { id: 'grow', name: 'Grow', root, refresh };
}
