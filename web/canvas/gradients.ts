import { GradientField } from '../bridge/layout.js';
import { floatAt, intAt, type Words } from './commands.js';
import { cssColor, type Context } from './surface.js';

/** Starting afresh at this many bounds the cache when a gradient changes every frame. */
const maxGradients = 512;
const rgb = 0xffffff;

/** Makes the canvas's gradients for those in the command buffer, each once. */
export class Gradients {
  readonly #known = new Map<number, { readonly check: number; readonly gradient: CanvasGradient }>();

  get(context: Context, words: Words, at: number): CanvasGradient {
    const key = intAt(words, at + GradientField.id) >>> 2;
    const check = intAt(words, at + GradientField.id + 1);
    const known = this.#known.get(key);
    if (known?.check === check) return known.gradient;
    if (this.#known.size >= maxGradients) this.clear();
    const gradient = makeGradient(context, words, at);
    this.#known.set(key, { check, gradient });
    return gradient;
  }

  clear(): void {
    this.#known.clear();
  }
}

/** Where the gradient at `at` ends. */
export function skipGradient(words: Words, at: number): number {
  return at + GradientField.stops + 2 * intAt(words, at + GradientField.count);
}

function makeGradient(context: Context, words: Words, at: number): CanvasGradient {
  // A canvas throws at a place that is too far away for a float.
  const line = (index: number): number =>
    Math.max(-1e30, Math.min(1e30, floatAt(words, at + GradientField.line + index) || 0));
  const gradient = intAt(words, at + GradientField.radial)
    ? context.createRadialGradient(line(0), line(1), 0, line(0), line(1), line(2))
    : context.createLinearGradient(line(0), line(1), line(2), line(3));
  const first = at + GradientField.stops;
  const end = skipGradient(words, at);
  for (let stop = first; stop < end; stop += 2) {
    const add = (color: number): void => {
      gradient.addColorStop(floatAt(words, stop), cssColor(color));
    };
    if (intAt(words, stop + 1) >>> 24 !== 0) {
      add(intAt(words, stop + 1));
      continue;
    }
    // A canvas would fade towards the black of "transparent", so a clear stop takes each neighbour's colour.
    if (stop > first) add(intAt(words, stop - 1) & rgb);
    if (stop + 2 < end) add(intAt(words, stop + 3) & rgb);
  }
  return gradient;
}
