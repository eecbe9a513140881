// The app's own names for what the engine's advice calls by an option, a command or a spec key.

import { h } from './dom.js';
import { keys } from './form/keys.js';
import { labelOf } from './form/labels.js';
import { project } from './project/project.js';

/** @type {[RegExp, string][]} The first that matches a piece of a text is taken. */
const phrases = [
  [/'railwright revise --set tenants=LIST'/, '“Tenants”'],
  [/, or pass --(platform|gpus|set \S*\w)/, ''],
  [/--add GROUP=N, or --set groups\.NAME\.nodes=N/, 'one of them under “What to add”'],
  [/--set ([a-z_.]+)=(?:N|VALUE)/, '$1'],
  [/--set ([a-z_.]+)=(\w+)/, '$1: $2'],
  [/--set\b/, 'the settings of this view'],
  [/Add --when-full restripe/, 'Choose “One fabric, with uplinks moved to new spines”'],
  [/--when-full separate/, '“A second fabric”'],
  [/--column( a_port=HEADING)?/, '“Columns of a cut sheet”'],
  [/'railwright export --list'/, 'The menu Download'],
  [/'railwright export --format (\w+)'/, 'the download “$1”'],
  [/'?--format ([a-z0-9.-]*[a-z0-9])'?/, 'the download “$1”'],
  [/--fabric (compute|storage|inband|oob)\b/, '“Fabric”: $1'],
  [/--hall NAME/, '“Hall”'],
  [/--evidence( FILE)?/, '“Further files”'],
  [/as with --job (\w+)/, 'by typing $1 under “Nodes”'],
  [/--job( \w+\d)?/, '“Nodes”'],
  [/--vary:? ?/, ''],
  [/start the server with a higher --max-gpus/, 'ask whoever runs the server for a higher limit'],
];

/** @type {Record<string, string>} */
const controls = {
  '--add': '“What to add”',
  '--algorithm': '“Algorithm”',
  '--assumptions': 'The view Basis',
  '--bom': 'The view Prices',
  '--catalog': '“Your own hardware”',
  '--fabric': '“Fabric”',
  '--fail': 'the view Failures',
  '--gbps': '“Speed of a link”',
  '--group': '“Group”',
  '--hall': '“Hall”',
  '--map': '“Names and addresses”',
  '--max-cost': '“Most total cost”',
  '--max-cut-off': '“Most GPUs cut off”',
  '--max-kw': '“Most kW”',
  '--max-network-kw': '“Most network kW”',
  '--max-oversubscription': '“Highest ratio”',
  '--max-racks': '“Most racks”',
  '--max-switches': '“Most switches”',
  '--min-bisection': '“Least Tb/s”',
  '--move': 'the view Floor',
  '--plane': '“Plane”',
  '--platform': '“GPU servers”',
  '--sheet': '“Sheet”',
  '--switch': '“Switches”',
};

/** @type {Record<string, string>} The view that does each command's work. */
const commandViews = {
  accept: 'Acceptance',
  analyze: 'Failures',
  catalog: 'Catalog',
  check: 'Pack check',
  design: 'Overview',
  diff: 'Change order',
  explain: 'Cables',
  inspect: 'Cabling',
  rename: 'Revise',
  revise: 'Revise',
  verify: 'Cabling',
};

/** @param {string} text */
export function inAppWords(text) {
  let words = text;
  for (const [phrase, own] of phrases) words = words.replace(new RegExp(phrase, 'g'), own);
  return words
    .replace(/(run )?'railwright (\w+)[^']*'/gi, (whole, run, command, at) => (commandViews[command]
      ? `${run ? run.replace('Run', 'Open').replace('run', 'open') : ''}${!run && /(^|[.?] )$/.test(words.slice(0, at)) ? 'The' : 'the'} view ${commandViews[command]}`
      : whole))
    .replace(/--[a-z][a-z-]*/g, (option) => controls[option] ?? option);
}

/** @param {string} path A pack has fields only for what needs no new design. */
export function keyLink(path) {
  const hasField = !project.work.pack || /^(name|prices|tenants|document|cost|workload)\b/.test(path);
  return hasField ? h('a', { 'data-key': path, href: location.hash }, labelOf(path, true)) : h('span', {}, `“${labelOf(path, true)}”`);
}

/** @param {string} path */
const isKey = (path) => keys.has(path) || (path.startsWith('groups.') && labelOf(path) !== path);

/**
 * The same, with each spec key as a link to its field.
 * @param {string} text
 */
export function advice(text) {
  return inAppWords(text).split(/\b([a-z_]+(?:\.[\w-]+)*\.[a-z_]+)\b/).map((piece, i) => (i % 2 === 1 && isKey(piece) ? keyLink(piece) : piece));
}
