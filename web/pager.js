// The buttons that move through a table which the server sends a page at a time.

import { button, h, number } from './dom.js';

export const pageSize = 50;

/** @param {(offset: number) => unknown} turnTo */
export function pager(turnTo) {
  let at = 0;
  const range = h('span', { role: 'status' });
  const previous = button('Previous', () => turnTo(Math.max(at - pageSize, 0)));
  const next = button('Next', () => turnTo(at + pageSize));
  return {
    root: h('div', { class: 'pager' }, range, previous, next),
    /**
     * @param {number} offset
     * @param {number} total
     */
    showPage(offset, total) {
      at = offset;
      const last = Math.min(offset + pageSize, total);
      range.textContent = total > 0 ? `${number(offset + 1)}–${number(last)} of ${number(total)}` : 'None';
      previous.disabled = offset === 0;
      next.disabled = last >= total;
    },
  };
}
