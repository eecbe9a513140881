// The work that turns one design into another, and a change to the pack that is seen before it is made.

import { button, counted, h, number, remark, sentence, table, toast, verdict } from '../dom.js';
import { go } from '../address.js';
import { call } from '../api.js';
import { area } from '../area.js';
import { shown } from '../design.js';
import { diagnosticList } from '../diagnostics.js';
import { wordFor } from '../form/labels.js';
import { adopted } from '../project/files.js';
import { takePack } from '../project/project.js';
import { inAppWords } from '../terms.js';

export const mostJobsShown = 200;

/** @param {any} reply Of `diff`, or of a call that changes a pack. */
export function differenceParts(reply) {
  const kinds = ['added', 'moved', 'removed', 'renamed', 'swapped'];
  if (reply.total_work === 0 && reply.bom.length === 0) return [remark('Nothing on the floor or in the bill differs.')];
  return [
    h('h3', {}, 'On the floor'),
    table('Changes', ['What', ...kinds.map((kind) => `>${wordFor(kind)}`)],
      ['racks', 'devices', 'modules', 'cables'].map((what) => [wordFor(what), ...kinds.map((kind) => (reply[what][kind] ? number(reply[what][kind]) : '–'))])),
    reply.bom.length > 0 && h('h3', {}, 'The bill, with its spares'),
    reply.bom.length > 0 && table('Changes to the bill', ['~Part', '>Before', '>After', '>Change'], reply.bom.map((/** @type {any} */ line) =>
      [h('div', {}, h('code', {}, line.part), h('small', {}, line.description)), number(line.before), number(line.after), h('strong', {}, `${line.change > 0 ? '+' : ''}${number(line.change)}`)])),
    reply.total_work > 0 && h('details', { open: reply.total_work <= 20 }, h('summary', {}, `The work, in order: ${counted(reply.total_work, 'job')}`),
      h('ol', { class: 'work' }, ...reply.work.map((/** @type {any} */ job) => h('li', {}, job.instruction))),
      reply.total_work > reply.work.length && remark(`These are the first ${reply.work.length}. The change order has all.`))];
}

/** @typedef {{name: string, label: string, fields: object}} Asked A call that changes a pack, and its name in the history. */

/**
 * @param {{headline?: (reply: any) => import('../dom.js').Child, more?: (reply: any) => import('../dom.js').Child}} own
 * The first stands in the verdict, and the second above the work.
 */
export function changePreview({ headline, more } = {}) {
  /** @type {(Asked & {of: unknown}) | null} */
  let asked = null;
  const preview = area(() => [asked, shown], async (outdated) => {
    if (!shown || asked?.of !== shown) return [];
    const [{ name, label, fields }, { source }] = [asked, shown];
    const files = { ...source.files, .../** @type {any} */ (fields).files };
    const reply = await call(name, { ...source, ...fields, files, limit: mostJobsShown }, outdated);
    const apply = () => {
      takePack(label, adopted(reply.pack), source);
      go({ view: 'changes', thing: '' });
      toast(`Done: ${label}.`, 5);
    };
    /** @type {import('../api.js').Diagnostic[]} Such as that the new nodes get a fabric of their own. */
    const inferred = reply.diagnostics.filter((/** @type {any} */ one) => one.code === 'INFERRED');
    const disturbed = reply.cables.moved + reply.cables.removed;
    return [
      verdict(disturbed > 0 || reply.diagnostics.some((/** @type {any} */ one) => one.severity === 'warning') ? 'warning' : 'note', `${label}: ${counted(reply.total_work, 'job')}`,
        h('p', {}, disturbed > 0 ? `${counted(disturbed, 'installed cable')} would be moved or taken out. ` : 'No installed cable is disturbed. ',
          !source.pack && 'The design is taken as built, so from here on it is a pack and not a spec. '),
        headline?.(reply),
        ...inferred.map((one) => h('p', {}, h('strong', {}, sentence(inAppWords(one.message))))),
        h('p', {}, button('Make this change', apply, { class: 'primary' }))),
      diagnosticList(reply.diagnostics), more?.(reply), ...differenceParts(reply)];
  }, h('div', { class: 'preview' }));
  return {
    ...preview,
    forget() {
      asked = null;
      preview.refresh();
    },
    /** @param {Asked} change */
    async ask(change) {
      asked = { ...change, of: shown };
      await preview.refresh();
      preview.root.scrollIntoView({ block: 'nearest' });
    },
  };
}
