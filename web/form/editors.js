// How each list of a spec gets one more item.

import { countAt, freeName, records } from './records.js';

/** @typedef {import('./fields.js').Values} Values */

const ofOneGroup = ['platform', 'gpus', 'nodes', 'racks', 'grow_to.gpus', 'grow_to.nodes', 'grow_to.racks'];

/**
 * @param {Values} given
 * @param {string} from
 * @param {string} to
 */
function moved(given, from, to) {
  return Object.fromEntries(ofOneGroup.filter((key) => from + key in given).map((key) => [to + key, given[from + key]]));
}

export const groupsEditor = () => records('groups', {
  noun: 'group',
  first: ['name', 'platform'],
  add(given, next) {
    const platform = given.platform ?? given['groups[0].platform'] ?? 'dgx-h200';
    if (countAt(given, 'groups') > 0) return { [next]: { name: freeName(given, 'groups', 'group'), platform, nodes: 4 } };
    // The spec's one platform becomes the first group.
    return {
      ...Object.fromEntries(ofOneGroup.map((key) => [key, null])),
      'groups[0]': { name: 'group1', platform, ...moved(given, '', '') },
      'groups[1]': { name: 'group2', platform, nodes: 4 },
    };
  },
  remove: (given, item) => ({ [item]: null, ...countAt(given, 'groups') === 1 && moved(given, `${item}.`, '') }),
}, 'Add another kind of server');

export const hallsEditor = () => records('site.halls', {
  noun: 'hall',
  first: ['name', 'building', 'rows', 'racks_per_row', 'rack_kw', 'hall_kw', 'cooling'],
  add(given, next) {
    const shape = { rows: given['site.rows'] ?? 6, racks_per_row: given['site.racks_per_row'] ?? 20 };
    // A count of like halls becomes that many items.
    const like = Math.min(Number(given['site.halls']) || 0, 64);
    if (like === 0) return { [next]: { name: freeName(given, 'site.halls', 'hall'), ...shape } };
    return Object.fromEntries(Array.from({ length: like + 1 }, (_, i) => [`site.halls[${i}]`, { name: `hall${i + 1}`, ...i === like && shape }]));
  },
});

export const routesEditor = () => records('site.routes', {
  noun: 'route',
  add: (given, next) => ({ [next]: { from: given['site.halls[0].name'] ?? 'hall1', to: given['site.halls[1].name'] ?? 'hall2', length_m: 100 } }),
}, 'Add a route between halls');

export const tenantsEditor = () => records('tenants', {
  noun: 'tenant',
  first: ['name', 'hosts'],
  add: (given, next) => ({ [next]: { name: freeName(given, 'tenants', 'tenant') } }),
});

export const equipmentEditor = () => records('equipment', {
  noun: 'device',
  first: ['name', 'count', 'model', 'ports.storage', 'ports.inband', 'height_u', 'max_w'],
  add: (given, next) => ({ [next]: { name: freeName(given, 'equipment', 'server'), ports: { inband: 2 }, height_u: 1 } }),
});

export const partitionsEditor = () => records('infiniband.partitions', {
  noun: 'partition',
  add: (given, next) => ({ [next]: { name: freeName(given, 'infiniband.partitions', 'partition') } }),
});

export const extrasEditor = () => records('cost.extras', {
  noun: 'cost',
  add: (_, next) => ({ [next]: { name: 'installation', amount: 0 } }),
}, 'Add a further cost');
