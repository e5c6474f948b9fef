// Plain particles: `commands::Dots` in src/core/render/commands.h, and `Dot` in src/core/base/dot.h.

import { Batch, Sampling, Blend, DotField, DotsField, dotWords } from '../bridge/layout.js';
import { boxAt, floatAt, intAt, type Words } from './commands.js';
import type { Compositor } from './compositor.js';
import type { Costs } from './costs.js';
import type { Surface } from './surface.js';
import type { Tally } from './tally.js';

/** What a `fillRect` costs, and a dot in the compositor, as shares of a plain copy of a sprite made each way. */
const plainShare = 0.4;
const compositedShare = 0.2;

function prefersCompositor(surface: Surface, words: Words, at: number, count: number, costs: Costs): boolean {
  const batch = intAt(words, at + DotsField.batch);
  if (batch !== Batch.auto) return batch === Batch.always;
  const plain = costs.plain[Sampling.copy];
  const composited = costs.composited[Sampling.copy];
  if (!plain || !composited) return false;
  const saved =
    plain.each * plainShare -
    composited.each * compositedShare +
    (plain.perPixel - composited.perPixel) * floatAt(words, at + DotsField.dotPixels);
  const { width, height } = boxAt(words, at + DotsField.box);
  const { each, perPixel } = surface.backdrop === undefined ? costs.overlay : costs.replace;
  return saved * count > each + perPixel * width * height;
}

function fillEach(surface: Surface, words: Words, first: number, end: number): void {
  surface.beginDrawing();
  surface.resetTransform();
  for (let at = first; at < end; at += dotWords) {
    const corner = intAt(words, at + DotField.corner);
    const size = intAt(words, at + DotField.size);
    const color = intAt(words, at + DotField.color);
    // Particles that only fade then share one style, which a canvas is slow to parse.
    surface.setFill(color | 0xff000000);
    surface.setOpacity((color >>> 24) / 255);
    surface.context.fillRect(corner & 0xffff, corner >>> 16, size & 0xffff, size >>> 16);
  }
}

/** Draws the command at `at`, with a `fillRect` for each dot or through the compositor. Returns where it ends. */
export function drawDots(
  surface: Surface,
  words: Words,
  at: number,
  compositor: Compositor,
  costs: Costs,
  tally: Tally,
): number {
  const first = at + DotsField.first;
  const end = at + intAt(words, at + DotsField.words);
  const count = (end - first) / dotWords;
  const blend = intAt(words, at + DotsField.blend);
  surface.setBlend(blend);
  tally.sprites += count;
  if (count > 0 && prefersCompositor(surface, words, at, count, costs)) {
    const dots = new Uint8Array(words.ints.buffer, first * 4, (end - first) * 4);
    tally.noteBatch(
      compositor.drawDots(surface, dots, count, boxAt(words, at + DotsField.box), blend === Blend.add),
    );
  } else if (count > 0) {
    tally.drawCalls += count;
    fillEach(surface, words, first, end);
  }
  return end;
}
