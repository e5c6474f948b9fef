// Light and fog: `commands::Shade` and `commands::Picture` in src/core/render/commands.h.

import { PictureField, ShadeField } from '../bridge/layout.js';
import { boxAt, floatAt, intAt, type Box, type Words } from './commands.js';
import type { CompositorModule } from './compositor.js';
import { cssColor, imageDataAt, release, Surface, type Context, type MakeCanvas } from './surface.js';
import type { Tally } from './tally.js';

interface Parts {
  readonly compositor: CompositorModule;
  readonly makeCanvas: MakeCanvas;
  readonly tally: Tally;
}

type Rectangle = readonly [x: number, y: number, width: number, height: number];

/** Sections of different sizes have a canvas each. More than this many are left over from earlier sizes. */
const maxScratches = 12;

/** The canvas's own pixels that a box of the commands' covers. */
function pixelsOf({ enlargement }: Surface, { left, top, width, height }: Box): Rectangle {
  const { scaleX = 1, scaleY = 1, offsetX = 0, offsetY = 0 } = enlargement ?? {};
  const [x, y] = [Math.floor(left * scaleX + offsetX), Math.floor(top * scaleY + offsetY)];
  return [
    x,
    y,
    Math.ceil((left + width) * scaleX + offsetX) - x,
    Math.ceil((top + height) * scaleY + offsetY) - y,
  ];
}

function blend(onto: Context, operation: GlobalCompositeOperation, from: Context, area: Rectangle): void {
  onto.globalCompositeOperation = operation;
  onto.drawImage(from.canvas, ...area, ...area);
}

export class Lighting {
  readonly #parts: Parts;
  readonly #play: (surface: Surface, start: number) => void;
  readonly #scratches = new Map<string, Context>();

  constructor(parts: Parts, play: (surface: Surface, start: number) => void) {
    this.#parts = parts;
    this.#play = play;
  }

  /** `isOpaque` says that the section was filled, so that none of the page shows through it. */
  shade(surface: Surface, words: Words, at: number, isOpaque: boolean): void {
    const { context } = surface;
    const { width, height } = context.canvas;
    const whole: Rectangle = [0, 0, width, height];
    const glowBox = boxAt(words, at + ShadeField.glow);
    const glowArea = glowBox.width > 0 ? pixelsOf(surface, glowBox) : undefined;
    const glowStart = at + ShadeField.lights + intAt(words, at + ShadeField.lightWords);
    surface.beginDrawing();
    // Multiplying makes a pixel opaque, so what is to stay clear is noted first.
    const coverage = isOpaque ? undefined : this.#scratch('coverage', width, height);
    if (coverage) blend(coverage, 'copy', context, whole);

    context.save();
    try {
      context.resetTransform();
      context.globalAlpha = 1;
      const holes = coverage ? whole : glowArea;
      context.globalCompositeOperation = 'destination-over';
      context.fillStyle = '#000';
      if (holes) context.fillRect(...holes);
      this.#multiply(surface, words, at);
      context.resetTransform();
      if (glowArea) {
        const glow = this.#paintGlow(surface, glowStart, glowArea);
        for (const onto of coverage ? [context, coverage] : [context]) blend(onto, 'lighter', glow, glowArea);
      }
      if (coverage) blend(context, 'destination-in', coverage, whole);
    } finally {
      context.restore();
      surface.forgetState();
    }
    this.#parts.tally.drawCalls += 1 + (glowArea ? 2 : 0) + (coverage ? 3 : 0);
  }

  /** The surface has the command's transform and style already. */
  drawPicture({ context }: Surface, words: Words, at: number): void {
    const [width, height] = [intAt(words, at + PictureField.width), intAt(words, at + PictureField.height)];
    const picture = this.#filled('picture', width, height, words.ints.buffer, (at + PictureField.pixels) * 4);
    const { imageSmoothingEnabled } = context;
    context.imageSmoothingEnabled = true;
    context.drawImage(picture.canvas, 0, 0);
    context.imageSmoothingEnabled = imageSmoothingEnabled;
    this.#parts.tally.drawCalls++;
  }

  clear(): void {
    for (const scratch of this.#scratches.values()) release(scratch);
    this.#scratches.clear();
  }

  #multiply(surface: Surface, words: Words, at: number): void {
    const { context } = surface;
    const { compositor } = this.#parts;
    const side = (index: number): number => floatAt(words, at + ShadeField.area + index);
    const area = surface.edges(side(0), side(1), side(2), side(3));
    const [width, height] = [intAt(words, at + ShadeField.width), intAt(words, at + ShadeField.height)];
    const ambient = intAt(words, at + ShadeField.ambient);
    surface.setTransform(1, 0, 0, 1, 0, 0);
    context.globalCompositeOperation = 'multiply';
    if (width === 0) {
      context.fillStyle = cssColor(ambient);
      context.fillRect(...area);
      return;
    }
    const count = intAt(words, at + ShadeField.lightWords);
    const address = compositor.compositorReserveLights(count);
    compositor.HEAPU8.set(
      new Uint8Array(words.ints.buffer, (at + ShadeField.lights) * 4, count * 4),
      address,
    );
    const pixels = compositor.compositorRunLights(width, height, ambient);
    context.drawImage(this.#filled('light', width, height, compositor.HEAPU8.buffer, pixels).canvas, ...area);
  }

  #paintGlow({ context, enlargement }: Surface, start: number, area: Rectangle): Context {
    const glow = this.#scratch('glow', context.canvas.width, context.canvas.height);
    glow.imageSmoothingEnabled = context.imageSmoothingEnabled;
    glow.clearRect(...area);
    // Twice, as a section does, so that a hook starts afresh within the clip.
    glow.save();
    glow.beginPath();
    glow.rect(...area);
    glow.clip();
    glow.save();
    try {
      this.#play(new Surface(glow, enlargement), start);
    } finally {
      glow.restore();
      glow.restore();
    }
    return glow;
  }

  #filled(use: string, width: number, height: number, buffer: ArrayBufferLike, address: number): Context {
    const context = this.#scratch(use, width, height);
    context.putImageData(imageDataAt(context, buffer, address, width, height), 0, 0);
    return context;
  }

  /** Unlike `Scratches`, it has exactly that size, since a smoothed picture would pick up what lay beside it. */
  #scratch(use: string, width: number, height: number): Context {
    const key = [use, width, height].join();
    const scratch = this.#scratches.get(key) ?? this.#parts.makeCanvas(width, height, false);
    // The longest unused is then the first.
    this.#scratches.delete(key);
    this.#scratches.set(key, scratch);
    for (const [oldKey, old] of this.#scratches) {
      if (this.#scratches.size <= maxScratches) break;
      release(old);
      this.#scratches.delete(oldKey);
    }
    return scratch;
  }
}
