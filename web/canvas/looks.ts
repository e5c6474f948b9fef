import { LookField } from '../bridge/layout.js';
import { intAt, type Words } from './commands.js';
import type { Compositor, Copy } from './compositor.js';
import type { PictureOf } from './plain-quads.js';
import { cssColor, release, type Context, type MakeCanvas, type Picture } from './surface.js';

/** A restyled copy of a sprite's frame, which src/core/base/look.h describes. It is made when first drawn. */
interface Entry {
  readonly description: Int32Array;
  lastDeclared: number;
  /** Stands for the copy, while `original` is the picture that it is a copy of. */
  made?: Copy | undefined;
  /** For `drawImage`. For a look with no original, it is whatever `paint` was given. */
  canvas?: Context | undefined;
}

/** In buffers. It must be longer than src/core/render/looks.cpp keeps a slot, which counts on what was painted. */
const idleBuffers = 192;
/** Past this, copies that were not just used are dropped at once. A tween makes a new one in every tick. */
const budgetBytes = 32 << 20;
const recentBuffers = 8;

const marginOf = ({ description }: Entry): number => Math.ceil((description[LookField.sixteenths] ?? 0) / 16);
const fieldOf = ({ description }: Entry, field: number): number => description[field] ?? 0;

function isSame({ description }: Entry, { ints }: Words, at: number, length: number): boolean {
  if (description.length !== length) return false;
  for (let i = 0; i < length; i++) if (description[i] !== ints[at + i]) return false;
  return true;
}

/** The images that buffers declare: restyled sprites, and canvases that the game paints. */
export class Looks {
  readonly #compositor: Compositor;
  readonly #makeCanvas: MakeCanvas;
  readonly #pictureOf: PictureOf;
  readonly #entries = new Map<number, Entry>();
  #buffers = 0;
  #bytes = 0;

  constructor(compositor: Compositor, makeCanvas: MakeCanvas, pictureOf: PictureOf) {
    this.#compositor = compositor;
    this.#makeCanvas = makeCanvas;
    this.#pictureOf = pictureOf;
  }

  /** Call it before playing each buffer, with the place of its declarations if it has any. */
  declare(words: Words, first: number | undefined): void {
    const now = ++this.#buffers;
    for (let at = first; at !== undefined && intAt(words, at) !== 0; at += 2 + intAt(words, at + 1)) {
      const image = intAt(words, at);
      const length = intAt(words, at + 1);
      const entry = this.#entries.get(image);
      if (entry && isSame(entry, words, at + 2, length)) {
        entry.lastDeclared = now;
        continue;
      }
      if (entry) this.#unmake(image, entry);
      this.#entries.set(image, { description: words.ints.slice(at + 2, at + 2 + length), lastDeclared: now });
    }
    if (now % 32 === 0 || this.#bytes > budgetBytes) this.#dropUnused();
  }

  /** Has the compositor make the image. False if it cannot. */
  enterCompositor(image: number): boolean {
    const entry = this.#entries.get(image);
    if (!entry) return false;
    const source = fieldOf(entry, LookField.image);
    if (source === 0)
      return entry.canvas !== undefined && this.#compositor.accepts(image, entry.canvas.canvas);
    const made = this.#identify(image, entry);
    return made !== undefined && this.#compositor.acceptsLook(image, made, entry.description);
  }

  pictureOf(image: number): Picture | undefined {
    const entry = this.#entries.get(image);
    if (!entry || fieldOf(entry, LookField.image) === 0) return entry?.canvas?.canvas;
    const made = this.#identify(image, entry);
    if (!made || entry.canvas) return entry.canvas?.canvas;
    const context = (entry.canvas = this.#makeCanvas(made.width, made.height, false));
    if (!this.#compositor.drawLook(context, image, made, entry.description))
      drawUnread(context, entry, made.original);
    return context.canvas;
  }

  /** Takes a canvas as the image's new picture. */
  paint(image: number, context: Context): void {
    const entry = this.#entries.get(image);
    if (!entry) return;
    this.#unmake(image, entry);
    entry.canvas = context;
  }

  clear(): void {
    for (const [image, entry] of this.#entries) this.#unmake(image, entry);
    this.#entries.clear();
  }

  #identify(image: number, entry: Entry): Copy | undefined {
    const original = this.#pictureOf(fieldOf(entry, LookField.image));
    if (entry.made?.original === original) return entry.made;
    this.#unmake(image, entry);
    if (!original) return undefined;
    const width = fieldOf(entry, LookField.width) + 2 * marginOf(entry);
    const height = fieldOf(entry, LookField.height) + 2 * marginOf(entry);
    this.#bytes += width * height * 4;
    return (entry.made = { original, width, height });
  }

  #unmake(image: number, entry: Entry): void {
    if (entry.made) this.#bytes -= entry.made.width * entry.made.height * 4;
    if (entry.canvas) release(entry.canvas);
    entry.made = entry.canvas = undefined;
    this.#compositor.remove(image);
  }

  #dropUnused(): void {
    for (const [image, entry] of this.#entries) {
      const idle = this.#buffers - entry.lastDeclared;
      if (idle > idleBuffers) this.#entries.delete(image);
      if (idle > idleBuffers || (entry.made && idle > recentBuffers && this.#bytes > budgetBytes))
        this.#unmake(image, entry);
    }
  }
}

/** A picture whose pixels may not be read gets its tint, fill and outline from the canvas, and no swaps. */
function drawUnread(context: Context, entry: Entry, original: Picture): void {
  const field = fieldOf.bind(undefined, entry);
  const [width, height, margin] = [field(LookField.width), field(LookField.height), marginOf(entry)];
  const draw = (operation: GlobalCompositeOperation, x = 0, y = 0): void => {
    context.globalCompositeOperation = operation;
    context.drawImage(
      original,
      field(LookField.x),
      field(LookField.y),
      width,
      height,
      margin + x,
      margin + y,
      width,
      height,
    );
  };
  const cover = (operation: GlobalCompositeOperation, color: number): void => {
    context.globalCompositeOperation = operation;
    context.fillStyle = cssColor(color);
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  };
  cover('source-over', field(LookField.tint));
  draw('multiply');
  cover('source-over', field(LookField.fill));
  draw('destination-in');
  if (margin === 0) return;
  // The outline is the shadow of the sprite, cast in every direction from outside the canvas.
  const away = context.canvas.width + margin;
  context.shadowColor = cssColor(field(LookField.outline));
  context.shadowOffsetX = away;
  for (let step = 0; step < 4 * margin; step++) {
    const angle = (step * Math.PI) / (2 * margin);
    draw(
      'destination-over',
      Math.round(margin * Math.cos(angle)) - away,
      Math.round(margin * Math.sin(angle)),
    );
  }
}
