// Audits someone else's quote against the design.

import { button, counted, h, listed, number, remark, setChildren, table, verdict } from '../dom.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { download } from '../downloads.js';
import { wordFor } from '../form/labels.js';
import { inputs } from '../project/project.js';
import { chosen, textChoice, tickChoice } from './controls.js';
import { hasInputs, inputFiles, taker } from './inputs.js';

/** @returns {string[]} */
const categories = () => [...new Set(shown?.design.bom.map((/** @type {any} */ line) => String(line.category)))];

const auditFields = () => ({ without: categories().filter((name) => chosen(`without.${name}`)), sheets: chosen('quote.sheet') ? [chosen('quote.sheet')] : [] });

const rules = { one: true, vet: async (/** @type {import('../api.js').Uploads} */ quote) => shown && call('audit', { ...shown.source, quote, ...auditFields() }) };

export const takeQuote = taker('quote', rules);

/** @param {any} reply */
function findings(reply) {
  const title = { pass: 'The quote covers the design', fail: 'The design cannot be built from this quote' }[String(reply.verdict)];
  const of = (/** @type {string} */ severity) => [...reply.findings, ...reply.diagnostics].filter((finding) => finding.severity === severity);
  const { short_of: short, unsuited } = reply.summary;
  return [
    verdict(reply.verdict, title ?? 'The quote does not say enough to judge',
      h('p', {}, `${counted(reply.lines.length, 'line')} read, with ${counted(of('error').length, 'fault')} and ${counted(of('warning').length, 'warning')}.`),
      short.length > 0 && h('p', {}, `Short of ${listed(short)}.`), unsuited.length > 0 && h('p', {}, `Unsuited: ${listed(unsuited)}.`)),
    reply.findings.length > 0 && h('div', { class: 'row' }, button('Save the findings', () => download('audit-findings', { quote: inputs('quote'), ...auditFields() }))),
    diagnosticList([...of('error'), ...of('warning')]),
    of('note').length > 0 && h('details', {}, h('summary', {}, counted(of('note').length, 'note')), diagnosticList(of('note'))),
    h('details', {}, h('summary', {}, 'How each line was understood'),
      table('Lines of the quote', ['>Line', '~Written', '~Taken as', '>Quoted', '>Used'], reply.lines.map((/** @type {any} */ line) =>
        [String(line.line), line.name, line.taken_as || 'Not identified', number(line.quantity), number(line.used)])))];
}

/** @returns {import('./index.js').View} */
export function quoteView() {
  const elsewhere = h('fieldset');
  let offered = '';
  const results = area(() => [shown, inputs('quote'), JSON.stringify(auditFields())], async (outdated) => {
    if (offered !== String(categories())) {
      setChildren(elsewhere, h('legend', {}, 'Bought elsewhere, so the quote need not have them'), ...categories().map((name) => tickChoice(wordFor(name), `without.${name}`)));
    }
    offered = String(categories());
    return hasInputs('quote') ? findings(await call('audit', { ...shown?.source, quote: inputs('quote'), ...auditFields() }, outdated))
      : [remark('The findings will show here, and follow the design as you change it.')];
  }, h('div', { id: 'quote-findings' }));
  const root = h('section', {}, h('h2', {}, 'Check a vendor’s quote'),
    h('div', { class: 'zones' }, inputFiles('quote', 'The quote', 'CSV or xlsx, with parts and quantities.', rules)),
    h('div', { class: 'row' }, textChoice('Sheet', 'quote.sheet', { placeholder: 'found by itself', size: 16 })), elsewhere, results.root);
  return { id: 'quote', name: 'Quote', root, refresh: results.refresh, take: takeQuote };
}
