// A list of records, such as groups, halls or tenants, as cards with fields.

import { button, capitalised, h, setChildren } from '../dom.js';
import { values } from '../design.js';
import { setKeys } from '../project/project.js';
import { errorAt, field, live, sizeField } from './fields.js';
import { keyAt } from './keys.js';
import { labelOf } from './labels.js';

/** @typedef {import('./fields.js').Values} Values */
/** @typedef {import('../project/project.js').Changes} Changes */

/**
 * A fold whose fields are made when it is first opened.
 * @param {string} title
 * @param {() => import('../dom.js').Child[]} make
 * @param {string[]} holds The starts of the keys that are inside.
 */
export function fold(title, make, holds = []) {
  const details = h('details', { 'data-holds': holds.join(' ') }, h('summary', {}, title));
  const fill = () => { if (details.children.length === 1) details.append(...make().flatMap((child) => child || [])); };
  details.addEventListener('fill', fill);
  details.addEventListener('click', fill);
  return details;
}

/**
 * @param {Values} given
 * @param {string} path
 */
export function countAt(given, path) {
  let count = 0;
  while (`${path}[${count}]` in given) count += 1;
  return count;
}

/**
 * @param {Values} given
 * @param {string} path
 * @param {string} stem
 * @returns {string} A name that no record of the list has.
 */
export function freeName(given, path, stem) {
  const taken = Array.from({ length: countAt(given, path) }, (_, i) => given[`${path}[${i}].name`]);
  let number = taken.length + 1;
  while (taken.includes(stem + number)) number += 1;
  return stem + number;
}

/**
 * @typedef {object} Editor
 * @property {string} noun
 * @property {string[]} [first] The fields that are in sight. The rest are folded.
 * @property {(given: Values, next: string) => Changes} add `next` is the path of one more item.
 * @property {(given: Values, item: string) => Changes} [remove]
 */

/**
 * @param {string} path
 * @param {string} item
 * @param {number} index
 * @param {Editor} editor
 */
function card(path, item, index, { noun, first, remove }) {
  const fields = (keyAt(path).fields ?? []).filter((key) => !key.fields && !/(^|grow_to\.)(gpus|nodes|racks)$/.test(key.path));
  const make = (/** @type {import('./keys.js').Key} */ key) => field(key, { path: `${item}.${key.path}`, label: labelOf(`${item}.${key.path}`, true) });
  const rest = fields.filter((key) => first && !first.includes(key.path));
  const title = `${capitalised(noun)} ${index + 1}`;
  const isGroup = path === 'groups';
  return h('fieldset', { class: 'card' }, h('legend', {}, title),
    button('Remove', () => setKeys(remove?.(values(), item) ?? { [item]: null }, `Remove a ${noun}`), { class: 'link remove', 'aria-label': `Remove ${title.toLowerCase()}` }),
    ...fields.filter((key) => !rest.includes(key)).map(make),
    isGroup && sizeField(`${item}.`),
    rest.length > 0 && fold('More', () => [isGroup && sizeField(`${item}.grow_to.`, 'Final size', 'The size to lay out for.'), ...rest.map(make)]));
}

/**
 * @param {string} path
 * @param {Editor} editor
 * @param {string} addText
 */
export function records(path, editor, addText = `Add a ${editor.noun}`) {
  const [cards, message] = [h('div'), h('p', { class: 'message' })];
  const add = () => setKeys(editor.add(values(), `${path}[${countAt(values(), path)}]`), addText);
  return live(h('div', { class: 'records', 'data-path': path }, cards, message, button(addText, add)), (given) => {
    const count = countAt(given, path);
    while (cards.children.length > count) cards.lastElementChild?.remove();
    for (let i = cards.children.length; i < count; i += 1) cards.append(card(path, `${path}[${i}]`, i, editor));
    setChildren(message, ...errorAt((own) => own === path || own.startsWith(`${path}.`)));
  });
}
