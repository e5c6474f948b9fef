import { RunField, Sampling, samplingCount } from '../bridge/layout.js';
import { boxAt, floatAt, intAt, type Run } from './commands.js';

/** Nanoseconds for one piece of work: a fixed part, and a part for each pixel. */
export interface Cost {
  readonly each: number;
  readonly perPixel: number;
}

export interface Costs {
  /** A quad by `drawImage`, for each kind of `Sampling`. */
  readonly plain: Cost[];
  /** A quad in the compositor, for each kind of `Sampling`. */
  readonly composited: Cost[];
  /** Drawing the compositor's picture over what the canvas holds. */
  overlay: Cost;
  /** Putting it in place of a plain backdrop. */
  replace: Cost;
}

/** Measured in Chromium without a GPU. They decide until a game has measured its own, and in screenshots. */
export function defaultCosts(): Costs {
  const cost = (each: number, perPixel: number): Cost => ({ each, perPixel });
  return {
    plain: [cost(3500, 0.35), cost(3500, 0.35), cost(3500, 1.3), cost(4000, 2), cost(8000, 12)],
    composited: [cost(30, 0.15), cost(50, 0.42), cost(250, 1.2), cost(350, 1.5), cost(600, 10)],
    overlay: cost(20000, 2),
    replace: cost(10000, 0.6),
  };
}

/** On a canvas that shows each pixel as `area` of its own, `drawImage` stretches whatever it draws. */
export function enlargedCosts(costs: Costs, area: number, smooth: boolean): Costs {
  const least = costs.plain[smooth ? Sampling.filter : Sampling.stretch]?.perPixel ?? 0;
  const enlarged = ({ each, perPixel }: Cost): Cost => ({ each, perPixel: Math.max(perPixel, least) * area });
  const { each, perPixel } = costs.replace;
  return { ...costs, plain: costs.plain.map(enlarged), overlay: { each, perPixel: perPixel + least * area } };
}

/** Each tint of a run may need a copy of its sprite made, which the compositor does without. */
const tintCost = 5000;

/** A stamp is cheap only if its image is a cut-out. */
export const pricedAs = (sampling: number, cutOuts: boolean): number =>
  sampling === Sampling.stamp && !cutOuts ? Sampling.copy : sampling;

/** Whether the compositor is expected to draw a run, or this part of one, sooner than `drawImage` would. */
export function compositorIsCheaper(costs: Costs, run: Run, onBackdrop: boolean, cutOuts: boolean): boolean {
  const { words, header } = run;
  let saved = intAt(words, header + RunField.tints) * tintCost;
  for (let sampling = 0; sampling < samplingCount; sampling++) {
    const quads = intAt(words, header + RunField.quads + sampling);
    const pixels = floatAt(words, header + RunField.pixels + sampling);
    const kind = pricedAs(sampling, cutOuts);
    saved += total(costs.plain[kind], quads, pixels) - total(costs.composited[kind], quads, pixels);
  }
  const { width, height } = boxAt(words, header + RunField.box);
  return (
    (saved * run.count) / intAt(words, header + RunField.count) >
    total(onBackdrop ? costs.replace : costs.overlay, 1, width * height)
  );
}

function total(cost: Cost | undefined, count: number, pixels: number): number {
  return cost ? cost.each * count + cost.perPixel * pixels : 0;
}
