// The spec as text, with its line numbers and errors.

import { button, byId, h, setChildren } from '../dom.js';
import { current } from '../design.js';
import { change, project } from '../project/project.js';
import { inAppWords } from '../terms.js';

const yaml = /** @type {HTMLTextAreaElement} */ (byId('yaml'));

/** @type {Set<number | undefined>} */
let faultyLines = new Set();

function numberLines() {
  const count = yaml.value.split('\n').length;
  yaml.rows = Math.min(Math.max(count, 7), 30);
  setChildren(byId('line-numbers'), ...Array.from({ length: Math.min(count, 2000) }, (_, i) =>
    h('div', { class: faultyLines.has(i + 1) && 'faulty' }, String(i + 1))));
  byId('line-numbers').scrollTop = yaml.scrollTop;
}

/** @param {number} line From 1. */
function selectLine(line) {
  const lines = yaml.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  yaml.focus();
  yaml.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

export function paintYaml() {
  if (yaml.value !== project.work.spec) yaml.value = project.work.spec;
  const errors = current.refusal.filter((d) => d.file === 'spec.yaml' && d.line);
  faultyLines = new Set(errors.map((d) => d.line));
  yaml.setAttribute('aria-invalid', String(errors.length > 0));
  setChildren(byId('yaml-errors'), ...errors.map(({ line = 1, message, fix }) =>
    h('p', { class: 'message' }, button(`Line ${line}`, () => selectLine(line), { class: 'link' }), inAppWords(`: ${message}. ${fix}`))));
  numberLines();
}

yaml.addEventListener('input', () => change('Edit the YAML', { spec: yaml.value }, true));
yaml.addEventListener('scroll', () => { byId('line-numbers').scrollTop = yaml.scrollTop; });
