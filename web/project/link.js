// A project as a link: its spec, the files that the spec needs, and its kept designs. No price.

import { addressWith, parameter, remember } from '../address.js';
import { call, refusal } from '../api.js';
import { adopted, base64Of, bytesOf, fileNameOf, portableText } from './files.js';
import { newProject, project } from './project.js';

/** @typedef {import('../api.js').Uploads} Uploads */

const maxPackedLength = 200_000;
const maxUnpackedBytes = 20_000_000;

/** @type {Record<string, string>} What a link may leave out. */
const omissions = {
  prices: 'the prices',
  'cost.discount': 'the discount',
  'cost.margin': 'the margin',
  'cost.extras': 'the further costs',
  'document.logo': 'the logo',
  inputs: 'the captures, quotes and logs',
  packs: 'the kept packs',
};

/** @param {string[]} left */
export const omissionsOf = (left) => [...new Set(left)].flatMap((name) => omissions[name] ?? []);

/** @param {object} more */
async function packed(more) {
  const stream = new Blob([portableText(more)]).stream().pipeThrough(new CompressionStream('deflate'));
  return (await base64Of(await new Response(stream).blob())).replaceAll('+', '-').replaceAll('/', '_');
}

/** @param {string} text */
async function unpacked(text) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > maxUnpackedBytes) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    const bytes = bytesOf(text.replaceAll('-', '+').replaceAll('_', '/'));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit)).json();
  } catch {
    throw refusal('BAD_SYNTAX', 'the link is cut short', 'Ask for it again, or for the project as a file.');
  }
}

/**
 * @param {any} read The answer of the call `spec`.
 * @param {Uploads} files
 * @returns {Uploads} Those that its shareable text names.
 */
function publicFiles(read, files) {
  const withheld = read.left_out.map((/** @type {string} */ key) => fileNameOf(read.values[key]));
  return Object.fromEntries(Object.entries(files).filter(([name]) => read.files.includes(name) && !withheld.includes(name)));
}

/**
 * Keeps the address a link to the design, for whoever copies it.
 * @param {any} read The answer of the call `spec`, or null for a pack.
 * @param {AbortSignal} outdated
 */
export async function showInAddress(read, outdated) {
  const files = read ? publicFiles(read, project.work.files) : {};
  const more = Object.keys(files).length > 0 ? await packed({ files }) : '';
  if (outdated.aborted || !project.id || parameter('project') !== project.id) return;
  const fits = read && more.length <= maxPackedLength;
  remember({ spec: fits ? read.shareable : '', more: fits ? more : '', left: fits ? read.left_out.join() : '' });
}

/** @returns {Promise<{address: string, left: string[]}>} */
export async function linkToProject() {
  const { spec, files, pack, pending, kept, inputs } = project.work;
  const tooLarge = refusal('LIMIT_EXCEEDED', `a link cannot hold ${pack ? 'a pack' : 'files this large'}`, 'Send the pack or the project, from Download.');
  if (pack) throw tooLarge;
  const read = await call('spec', { spec, set: pending });
  const left = [...read.left_out, ...Object.values(inputs).some((some) => Object.keys(some).length > 0) ? ['inputs'] : []];
  const others = [];
  for (const { name, source } of kept) {
    const other = source.pack ? null : await call('spec', { spec: source.spec });
    left.push(...other?.left_out ?? ['packs']);
    if (other) others.push({ name, spec: other.shareable, files: publicFiles(other, source.files ?? {}) });
  }
  const own = publicFiles(read, files);
  const more = Object.keys(own).length + others.length > 0 ? await packed({ files: own, kept: others }) : '';
  if (more.length > maxPackedLength) throw tooLarge;
  const hash = addressWith({ project: '', spec: read.shareable, more, left: [...new Set(left)].join() });
  return { address: new URL(hash, location.href).href, left };
}

/** A new project from the address, and what the link left out. */
export async function projectOfLink() {
  const more = parameter('more') ? await unpacked(parameter('more')) : {};
  // A link that was typed, or made by an earlier release, may name a price list that it lacks.
  const read = await call('spec', { spec: parameter('spec') }).catch(() => null);
  const absent = ['prices', 'document.logo'].filter((key) => read?.left_out.includes(key));
  const opened = newProject({
    spec: parameter('spec').replace(/\r\n?/g, '\n'),
    pending: absent.map((key) => ({ [key]: null })),
    files: adopted(more.files ?? {}),
    kept: (more.kept ?? []).map((/** @type {any} */ { name, spec, files }) => ({ name: String(name), source: { spec: String(spec), files: adopted(files) } })),
  });
  return { opened, left: [...parameter('left').split(','), ...absent] };
}
