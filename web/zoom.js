// Zooms and pans a drawing: with its buttons, a pinch, Ctrl and the wheel, or by dragging.

import { button, h } from './dom.js';

const mostZoom = 16;

/** @param {HTMLElement} frame Around a drawing, which at first is whole in it. */
export function addZoom(frame) {
  const drawing = /** @type {SVGSVGElement} */ (frame.firstElementChild);
  let [zoom, wholeWidth] = [1, 0];

  /**
   * @param {number} wanted
   * @param {{clientX: number, clientY: number}} [about] The point that stays where it is.
   */
  function zoomTo(wanted, about) {
    const [before, box] = [drawing.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (zoom === 1) wholeWidth = before.width;
    zoom = Math.min(Math.max(wanted, 1), mostZoom);
    frame.classList.toggle('zoomed', zoom > 1);
    frame.tabIndex = zoom > 1 ? 0 : -1;
    drawing.style.width = zoom > 1 ? `${wholeWidth * zoom}px` : '';
    const { clientX, clientY } = about ?? { clientX: box.left, clientY: box.top };
    const after = drawing.getBoundingClientRect();
    frame.scrollBy(after.left + (clientX - before.left) * after.width / before.width - clientX,
      after.top + (clientY - before.top) * after.height / before.height - clientY);
  }

  // On a phone the first step goes straight to the size that the labels were drawn for.
  const zoomIn = () => zoomTo(Math.max(zoom * 1.5, zoom * drawing.viewBox.baseVal.width / drawing.getBoundingClientRect().width));
  frame.before(h('div', { class: 'zoom' }, button('+', zoomIn, { 'aria-label': 'Zoom in' }),
    button('−', () => zoomTo(zoom / 1.5), { 'aria-label': 'Zoom out' }), button('Fit', () => zoomTo(1), { 'aria-label': 'Fit the drawing' })));

  frame.addEventListener('wheel', (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(zoom * 2 ** (-event.deltaY / 300), event);
  }, { passive: false });

  let spread = 0;
  frame.addEventListener('touchend', () => { spread = 0; });
  frame.addEventListener('touchmove', (event) => {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    const [a, b] = event.touches;
    const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (spread > 0) zoomTo(zoom * now / spread, { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
    spread = now;
  }, { passive: false });

  let dragged = 0;
  frame.addEventListener('pointerdown', () => { dragged = 0; });
  frame.addEventListener('pointermove', (event) => {
    if (event.pointerType !== 'mouse' || event.buttons !== 1 || zoom === 1) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    frame.scrollBy(-event.movementX, -event.movementY);
  });
  frame.addEventListener('click', (event) => { if (dragged > 4) event.stopPropagation(); }, true);
}
