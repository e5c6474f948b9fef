import { fileURLToPath } from 'node:url';
import { openPage } from '../browser.js';

/** Serves the tests' own modules, at /support/. */
export const supportMount = { '/support': fileURLToPath(new URL('..', import.meta.url)) };

export const openPlayerPage = (t, options) =>
  openPage(t, {
    body: '<canvas id="game"></canvas>',
    viewport: { width: 640, height: 360 },
    ...options,
    mounts: { ...supportMount, ...options?.mounts },
  });

/** Has a page note the texts that its canvases draw, in the set `window.drawnTexts`. */
export function noteDrawnTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawnTexts = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.drawnTexts.add(text);
    fillText.call(this, text, ...rest);
  };
}
