import { QuadField, quadWords, RunField, runWords, Sampling, samplingCount } from '../bridge/layout.js';
import { intAt, wordsOf, type Run } from './commands.js';
import type { Compositor } from './compositor.js';
import { defaultCosts, pricedAs, type Cost, type Costs } from './costs.js';
import { drawPlain } from './plain-quads.js';
import { release, Surface, type MakeCanvas, type Picture } from './surface.js';
import { TintCache } from './tint-cache.js';

/** Work that yields to the game between its samples. */
type Measuring<Result> = Generator<undefined, Result>;

/** No asset has this id. */
const probeImage = 0;
const targetSide = 256;
const smallSide = 8;
const largeSide = 64;
const maxRepeats = 16384;
/** Browsers' clocks step by up to a millisecond, so a sample has to be longer. */
const sampleMs = 2;
const samples = 5;

/**
 * Finds what drawing costs where the game runs, by timing trial quads on a canvas of its own. It measures only
 * the kinds of sampling that the game uses, and takes one sample of a few milliseconds a frame.
 */
export class CostMeter {
  readonly costs: Costs = defaultCosts();
  readonly #makeCanvas: MakeCanvas;
  readonly #compositor: Compositor;
  readonly #wanted = new Set<number>();
  readonly #jobs: Measuring<void>[] = [];

  constructor(makeCanvas: MakeCanvas, compositor: Compositor) {
    this.#makeCanvas = makeCanvas;
    this.#compositor = compositor;
  }

  /** Queues the measurements that a choice for this run depends on. */
  want(run: Run, smooth: boolean, cutOuts: boolean): void {
    for (let used = 0; used < samplingCount; used++) {
      const sampling = pricedAs(used, cutOuts);
      if (this.#wanted.has(sampling) || intAt(run.words, run.header + RunField.quads + used) === 0) continue;
      this.#jobs.push(this.#measure(sampling, smooth, this.#wanted.size === 0));
      this.#wanted.add(sampling);
    }
  }

  /** Takes the next sample, if one is queued. */
  step(): void {
    if (this.#jobs[0]?.next().done) this.#jobs.shift();
  }

  *#measure(sampling: number, smooth: boolean, withTransfer: boolean): Measuring<void> {
    const compositor = this.#compositor;
    const picture = trialPicture(this.#makeCanvas, sampling === Sampling.stamp);
    const surface = new Surface(this.#makeCanvas(targetSide, targetSide, false));
    const tints = new TintCache(this.#makeCanvas);
    surface.context.imageSmoothingEnabled = smooth;
    // A canvas only records calls until its pixels are needed.
    const flush = (): unknown => surface.context.getImageData(0, 0, 1, 1);

    const plain = yield* fit(smallSide, largeSide, (side, count) => {
      const run = trialRun(sampling, side, count, targetSide);
      return () => {
        drawPlain(surface, run, () => picture, tints);
        flush();
      };
    });
    const composited = yield* fit(smallSide, largeSide, (side, count) => {
      const run = trialRun(sampling, side, count, targetSide);
      compositor.accepts(probeImage, picture);
      return () => compositor.blend(run, smooth);
    });
    if (withTransfer) {
      // A frame usually has few runs, so each is flushed, and what flushing itself costs is taken off.
      const repeated = (count: number, work: () => void) => () => {
        for (let i = 0; i < count; i++) {
          work();
          flush();
        }
      };
      const dot = surface.context.fillRect.bind(surface.context, 0, 0, 1, 1);
      const flushing = yield* nanosecondsEach(1, (_, count) => repeated(count, dot));
      for (const [name, backdrop] of [
        ['overlay', undefined],
        ['replace', -1],
      ] as const) {
        const { each, perPixel } = yield* fit(largeSide, targetSide, (side, count) => {
          const run = trialRun(sampling, smallSide, 1, side);
          compositor.accepts(probeImage, picture);
          return repeated(count, () => {
            surface.backdrop = backdrop;
            compositor.draw(surface, run, smooth);
          });
        });
        this.costs[name] = { each: Math.max(0, each - flushing), perPixel };
      }
    }
    this.costs.plain[sampling] = plain;
    this.costs.composited[sampling] = composited;
    release(surface.context);
  }
}

/** Prepares `count` pieces of work on squares of a given side, and returns the function to time. */
type Trial = (side: number, count: number) => () => unknown;

/** The line through the costs at two sizes. */
function* fit(small: number, large: number, trial: Trial): Measuring<Cost> {
  const smallCost = yield* nanosecondsEach(small, trial);
  const largeCost = yield* nanosecondsEach(large, trial);
  const perPixel = Math.max(0, (largeCost - smallCost) / (large ** 2 - small ** 2));
  return { each: Math.max(0, smallCost - perPixel * small ** 2), perPixel };
}

/** Other work only ever adds time, so the fastest sample is the truest. */
function* nanosecondsEach(side: number, trial: Trial): Measuring<number> {
  const time = (count: number): number => {
    const work = trial(side, count);
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  // Waiting for a GPU takes a while however little was drawn.
  const idle = Math.min(time(1), time(1));
  let best = Infinity;
  for (let count = 4, taken = 0; taken < samples;) {
    const elapsed = time(count) - idle;
    if (elapsed < sampleMs / 2 && count < maxRepeats) {
      count = Math.min(maxRepeats, Math.ceil(count * Math.min(8, sampleMs / Math.max(elapsed, 0.01))));
      if (elapsed < sampleMs / 8) continue;
    } else {
      best = Math.min(best, Math.max(0, elapsed) / count);
      taken++;
    }
    yield;
  }
  return best * 1e6;
}

/** Unless it is a cut-out, it is translucent, which is the dearer kind for the compositor. */
function trialPicture(makeCanvas: MakeCanvas, isCutOut: boolean): Picture {
  const context = makeCanvas(2 * largeSide, 2 * largeSide, false);
  context.fillStyle = isCutOut ? '#c84' : '#c84c';
  context.fillRect(0, 0, 2 * largeSide, 2 * largeSide);
  // A canvas may know a short cut for a picture that is opaque all over.
  context.clearRect(1, 1, 1, 1);
  const { canvas } = context;
  // Assets are bitmaps, which a browser draws sooner than canvases.
  return 'transferToImageBitmap' in canvas ? canvas.transferToImageBitmap() : canvas;
}

/** Squares scattered over a box. */
function trialRun(sampling: number, side: number, count: number, boxSide: number): Run {
  const words = wordsOf(new ArrayBuffer((runWords + count * quadWords) * 4));
  words.ints.set([0, 0, boxSide, boxSide], RunField.box);
  const angle = sampling === Sampling.turn ? 0.5 : 0;
  const source = sampling === Sampling.stretch ? side / 2 : side;
  const offset = sampling === Sampling.filter ? 0.3 : 0;
  const [cos, sin] = [side * Math.cos(angle), side * Math.sin(angle)];
  const room = Math.max(1, boxSide - 2 * side);
  for (let i = 0, at = runWords; i < count; i++, at += quadWords) {
    words.floats.set([cos, sin, -sin, cos, side / 2 + ((i * 37) % room) + offset, (i * 59) % room], at);
    words.ints.set([0x10001, source * 0x10001, probeImage, -1], at + QuadField.origin);
  }
  return { words, header: 0, first: runWords, count };
}
