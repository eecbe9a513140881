// Predicts a training run on the design, and how often it is interrupted.

import { h, remark } from '../dom.js';
import { area } from '../area.js';
import { current, shown } from '../design.js';
import { field, fileField } from '../form/fields.js';
import { keyAt, keys, tables } from '../form/keys.js';
import { fold } from '../form/records.js';
import { fields } from '../form/sidebar.js';
import { keyFields } from './controls.js';
import { sections } from './sections.js';

const inSight = ['batch', 'sequence', 'precision', 'tokens'].map((name) => `workload.${name}`);

/** @returns {import('./index.js').View} */
export function trainingView() {
  const form = keyFields(() => [
    field({ ...keyAt('workload.model'), doc: 'Or give a config.json under “Layout and more”.' }, { choices: tables.models.map((/** @type {any} */ { value, name }) => [value, name]) }),
    ...fields(...inSight),
    fold('Layout and more', () => [h('div', { class: 'key-fields' },
      fileField('workload.model', { label: 'Your own model', accept: '.json', only: /\.json$/, help: 'A Hugging Face config.json.' }),
      ...fields(...[...keys.keys()].filter((path) => path.startsWith('workload.') && path !== 'workload.model' && !inSight.includes(path))))])]);
  const results = area(() => [shown], async (outdated) => {
    const isGiven = ['model', 'batch', 'sequence'].every((name) => `workload.${name}` in current.values);
    return [!isGiven && remark('Give a model, the sequences in a step and their length. The fastest layout is searched for.'),
      ...await sections(isGiven ? ['training', 'interruptions'] : ['interruptions'], outdated)];
  });
  return { id: 'training', name: 'Training', root: h('div', {}, h('h2', {}, 'The workload'), form, results.root), refresh: results.refresh };
}
