import type { Display } from './display.js';

/** Text that blinks must not have the canvas change its size each time. */
const framesToKeepDevicePixels = 90;

/** Whether `draw` puts any text on the context. */
function drawsText(context: CanvasRenderingContext2D, draw: () => void): boolean {
  let hasText = false;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- they are only ever called on this context
  const real = { fillText: context.fillText, strokeText: context.strokeText };
  for (const name of ['fillText', 'strokeText'] as const) {
    context[name] = (...values) => {
      hasText = true;
      real[name].apply(context, values);
    };
  }
  try {
    draw();
  } finally {
    Object.assign(context, real);
  }
  return hasText;
}

/**
 * For `resolution: 'game'`. The canvas has the game's size, and the browser enlarges it, unless a frame shows text. It
 * then has the device's pixels, and the painter enlarges the picture under the text.
 */
export class GameResolution {
  readonly #display: Display;
  #framesLeft = 0;

  constructor(display: Display) {
    this.#display = display;
  }

  /** `draw` is called again if its text was the first in a while. `isSharp` asks for the device's pixels anyway. */
  drawFrame(draw: () => void, isSharp: boolean): void {
    const display = this.#display;
    display.hasGamePixels = !isSharp && this.#framesLeft === 0;
    if (!drawsText(display.context, draw)) {
      this.#framesLeft = Math.max(0, this.#framesLeft - 1);
      return;
    }
    this.#framesLeft = framesToKeepDevicePixels;
    const wasCoarse = display.hasGamePixels;
    display.hasGamePixels = false;
    if (wasCoarse) draw();
  }
}
