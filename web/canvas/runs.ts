import {
  Batch,
  firstChunkImage,
  firstLookImage,
  QuadField,
  quadWords,
  RunField,
  Sampling,
} from '../bridge/layout.js';
import { intAt, type Run, type Words } from './commands.js';
import { Compositor, type CompositorModule } from './compositor.js';
import { CostMeter } from './cost-meter.js';
import { compositorIsCheaper, defaultCosts, enlargedCosts, type Costs } from './costs.js';
import { drawDots } from './dots.js';
import { Looks } from './looks.js';
import { drawPlain, type PictureOf } from './plain-quads.js';
import type { MakeCanvas, Surface } from './surface.js';
import type { Tally } from './tally.js';
import { TintCache } from './tint-cache.js';

/** Below this, either way takes too little time to be worth a choice. */
const shortestBatch = 32;

const isResampled = ({ words, header }: Run): boolean =>
  intAt(words, header + RunField.quads + Sampling.stretch) +
    intAt(words, header + RunField.quads + Sampling.turn) >
  0;

const isLook = (image: number): boolean => image >= firstLookImage && image < firstChunkImage;

/** Draws runs of quads, each by `drawImage` or through the compositor. */
export class Runs {
  readonly looks: Looks;
  readonly #pictureOf: PictureOf;
  readonly #tally: Tally;
  readonly #tints: TintCache;
  readonly #compositor: Compositor;
  readonly #meter: CostMeter;
  readonly #fixedCosts = defaultCosts();
  /** Images that a run has had accepted, so that sprites which take turns are not each looked up. */
  readonly #seen = new Int32Array(256);
  #smooth = true;
  #live = false;
  /** Whether the run's images are all cut-outs. It is assumed until they have been looked at. */
  #cutOuts = true;

  constructor(module: CompositorModule, makeCanvas: MakeCanvas, tally: Tally, pictureOf: PictureOf) {
    this.#tally = tally;
    this.#pictureOf = (image) => (isLook(image) ? this.looks.pictureOf(image) : pictureOf(image));
    this.#tints = new TintCache(makeCanvas);
    this.#compositor = new Compositor(module, makeCanvas);
    this.looks = new Looks(this.#compositor, makeCanvas, this.#pictureOf);
    this.#meter = new CostMeter(makeCanvas, this.#compositor);
  }

  /** Only a `live` frame measures costs, or chooses by those that were measured. */
  beginFrame(smooth: boolean, live: boolean): void {
    this.#smooth = smooth;
    this.#live = live;
    this.#compositor.beginFrame();
    if (live) this.#meter.step();
  }

  /** Changes `run`. */
  draw(surface: Surface, run: Run): void {
    this.#tally.sprites += run.count;
    surface.setBlend(intAt(run.words, run.header + RunField.blend));
    this.#cutOuts = true;
    if (!this.#prefersCompositor(surface, run)) {
      this.#drawPlain(surface, run);
      return;
    }
    // Images that the compositor cannot have cut the run into parts.
    const end = run.first + run.count * quadWords;
    for (let accepted = true; run.first < end; accepted = !accepted) {
      run.count = this.#countWhile(accepted, run, end);
      if (run.count === 0) continue;
      if (accepted && this.#prefersCompositor(surface, run))
        this.#tally.noteBatch(this.#compositor.draw(surface, run, this.#smooth));
      else this.#drawPlain(surface, run);
      run.first += run.count * quadWords;
    }
  }

  /** Returns where the command ends. */
  drawDots(surface: Surface, words: Words, at: number): number {
    return drawDots(surface, words, at, this.#compositor, this.#costsOn(surface), this.#tally);
  }

  clear(): void {
    this.looks.clear();
    this.#tints.clear();
    this.#compositor.clear();
  }

  #drawPlain(surface: Surface, run: Run): void {
    this.#tally.drawCalls += run.count;
    drawPlain(surface, run, this.#pictureOf, this.#tints);
  }

  #prefersCompositor(surface: Surface, run: Run): boolean {
    const batch = intAt(run.words, run.header + RunField.batch);
    if (batch !== Batch.auto) return batch === Batch.always;
    // Only the compositor gives a turned or stretched sprite the same coarse pixels as the rest of the picture.
    if (surface.enlargement && !this.#smooth && isResampled(run)) return true;
    if (run.count < shortestBatch) return false;
    if (this.#live) this.#meter.want(run, this.#smooth, this.#cutOuts);
    return compositorIsCheaper(this.#costsOn(surface), run, surface.backdrop !== undefined, this.#cutOuts);
  }

  #costsOn({ enlargement }: Surface): Costs {
    const costs = this.#live ? this.#meter.costs : this.#fixedCosts;
    return enlargement ? enlargedCosts(costs, enlargement.scaleX * enlargement.scaleY, this.#smooth) : costs;
  }

  /** How many quads in a row the compositor accepts, or does not. */
  #countWhile(accepted: boolean, { words, first }: Run, end: number): number {
    const seen = this.#seen.fill(-1);
    let at = first;
    for (let last = -1; at < end; at += quadWords) {
      const image = intAt(words, at + QuadField.image);
      if (image === last) continue;
      last = image;
      if (accepted && seen[image % seen.length] === image) continue;
      if (this.#accepts(image) !== accepted) break;
      if (!accepted) continue;
      this.#cutOuts &&= this.#compositor.isCutOut(image);
      seen[image % seen.length] = image;
    }
    return (at - first) / quadWords;
  }

  #accepts(image: number): boolean {
    if (isLook(image)) return this.looks.enterCompositor(image);
    const picture = this.#pictureOf(image);
    return picture !== undefined && this.#compositor.accepts(image, picture);
  }
}
