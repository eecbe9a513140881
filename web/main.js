// Paints the page again whenever the project, its design or the address changes.

import { byId } from './dom.js';
import { go } from './address.js';
import { redesign } from './design.js';
import './downloads.js';
import { paintFields } from './form/fields.js';
import { focusKey, paintSidebar, showSidebar } from './form/sidebar.js';
import { paintYaml } from './form/yaml.js';
import { paintHeader, setUpHeader } from './header.js';
import { followLinks } from './links.js';
import { paintView, presentView } from './navigation.js';
import { refreshPanel, setUpPanel } from './panel.js';
import { autosave } from './project/autosave.js';
import { onDrop } from './project/files.js';
import { canOpen, followAddress, openFiles } from './project/open.js';
import { project } from './project/project.js';
import { setUpSearch } from './search.js';
import { paintStatus } from './status.js';
import { takeCaptures } from './views/cabling.js';
import { takeQuote } from './views/quote.js';

function paint() {
  autosave();
  paintHeader();
  paintSidebar();
  paintYaml();
  paintStatus();
  paintView();
  paintFields();
  refreshPanel();
}

async function follow() {
  const mark = byId('main');
  mark.setAttribute('data-busy', '');
  await followAddress();
  mark.removeAttribute('data-busy');
  redesign();
  paint();
}

/** @param {File[]} files Dropped on no zone. */
async function takeDropped(files) {
  const { take } = presentView();
  if (take && !files.some(({ name }) => name.endsWith('.railwright'))) return take(files);
  if (!project.id || canOpen(files)) return openFiles(files);
  const isQuote = files.length === 1 && /\.(csv|tsv|xlsx)$/i.test(files[0].name);
  await (isQuote ? takeQuote(files) : takeCaptures(files));
  return go({ view: isQuote ? 'quote' : 'check', thing: '' });
}

setUpHeader();
setUpSearch();
setUpPanel();
followLinks(focusKey);
onDrop(document.body, takeDropped);
byId('form').addEventListener('submit', (event) => event.preventDefault());
document.addEventListener('project', () => {
  redesign();
  paint();
});
document.addEventListener('design', paint);
document.addEventListener('absence', () => redesign(true));
for (const [id, type] of [['tabs', 'click'], ['view-choice', 'change']]) byId(id).addEventListener(type, () => byId('notice').replaceChildren());
document.addEventListener('notice', () => {
  showSidebar(false);
  byId('main').scrollTo(0, 0);
});
window.addEventListener('hashchange', follow);
await follow();
