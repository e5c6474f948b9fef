import { Blend, blendNames } from '../bridge/layout.js';
import { floatAt, type Box, type Words } from './commands.js';

/** Any 2D context: a page's, an `OffscreenCanvas`'s, or one that imitates them. */
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export type Picture = CanvasImageSource & { readonly width: number; readonly height: number };

/** Makes a blank canvas of the same kind as the target. `readable` ones are for `getImageData`. */
export type MakeCanvas = (width: number, height: number, readable: boolean, opaque?: boolean) => Context;

/** Frees a canvas's pixels now. Garbage collection would, but it does not see how large they are. */
export function release(context: Context): void {
  context.canvas.width = 1;
  context.canvas.height = 1;
}

/** The box must lie within the canvas. */
export const coversCanvas = ({ width, height }: Box, { canvas }: Context): boolean =>
  width === canvas.width && height === canvas.height;

/** Pixels in wasm memory, for `putImageData`. The `last` result is used again if it can be. */
export function imageDataAt(
  context: Context,
  buffer: ArrayBufferLike,
  address: number,
  width: number,
  height: number,
  last?: ImageData,
): ImageData {
  let pixels = last?.width === width && last.height === height ? last : undefined;
  if (pixels?.data.buffer === buffer && pixels.data.byteOffset === address) return pixels;

  const view = new Uint8ClampedArray(buffer as ArrayBuffer, address, width * height * 4);
  if (typeof ImageData === 'function') return new ImageData(view, width, height);
  // Outside a browser, only the context knows how to make an ImageData that it accepts.
  pixels ??= context.createImageData(width, height);
  pixels.data.set(view);
  return pixels;
}

/** A canvas names all but the first two as we do. */
const operations = blendNames.map((name): GlobalCompositeOperation =>
  name === 'normal' ? 'source-over' : name === 'add' ? 'lighter' : name,
);

/** A colour as RGBA bytes, or a gradient. */
export type Paint = number | CanvasGradient;

/** A stretch and a shift. */
export interface Scaling {
  readonly scaleX: number;
  readonly scaleY: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

/** Moves a coordinate to where, once it is scaled, it lies between two pixels. */
const snapped = (at: number, scale: number, offset: number): number =>
  (Math.round(at * scale + offset) - offset) / scale;

const unknown = -1;

/** A context, with what is known of its state so that nothing is set twice. */
export class Surface {
  readonly context: Context;
  /** Set if commands are in coarser pixels than the canvas's. It comes after every transform. */
  readonly enlargement: Scaling | undefined;
  /**
   * The colour of every pixel, while nothing has been drawn: 0 if transparent, else opaque RGBA bytes.
   * The compositor can then start from it, and its picture replaces the canvas's pixels.
   */
  backdrop: number | undefined;
  /** Whether it was last cleared to an opaque colour. No command makes a pixel less opaque. */
  isOpaque = false;
  /** The pixels are not yet the backdrop's. */
  #isClearDue = false;
  #opacity = unknown;
  #blend = unknown;
  #untransformed = false;
  #fill: Paint | undefined;
  #stroke: Paint | undefined;
  #font = '';

  constructor(context: Context, enlargement?: Scaling) {
    this.context = context;
    this.enlargement = enlargement;
  }

  /** For an upright rectangle, whose edges would blur and leave seams if they were enlarged to the middle of a pixel. */
  edges(x: number, y: number, width: number, height: number): [number, number, number, number] {
    if (!this.enlargement) return [x, y, width, height];
    const { scaleX, scaleY, offsetX, offsetY } = this.enlargement;
    const [left, top] = [snapped(x, scaleX, offsetX), snapped(y, scaleY, offsetY)];
    return [
      left,
      top,
      snapped(x + width, scaleX, offsetX) - left,
      snapped(y + height, scaleY, offsetY) - top,
    ];
  }

  /** Makes every pixel 0 or an opaque colour. That is put off, since the compositor may replace them all. */
  clear(color: number): void {
    this.backdrop = color;
    this.isOpaque = color !== 0;
    this.#isClearDue = true;
  }

  /** Call it before clipping. */
  finishClearing(): void {
    if (!this.#isClearDue) return;
    this.#isClearDue = false;
    const { context, backdrop } = this;
    const { width, height } = context.canvas;
    context.save();
    context.resetTransform();
    if (backdrop) {
      context.globalAlpha = 1;
      context.globalCompositeOperation = 'source-over';
      context.fillStyle = cssColor(backdrop);
      context.fillRect(0, 0, width, height);
    } else {
      context.clearRect(0, 0, width, height);
    }
    context.restore();
  }

  /** Call it before anything is drawn. `replacesAll` says that no pixel will be kept. */
  beginDrawing(replacesAll = false): void {
    this.#isClearDue &&= !replacesAll;
    this.finishClearing();
    this.backdrop = undefined;
  }

  /** Call it after the context's state was changed from outside. */
  forgetState(): void {
    this.#opacity = this.#blend = unknown;
    this.#fill = this.#stroke = undefined;
    this.#untransformed = false;
    this.#font = '';
  }

  setOpacity(opacity: number): void {
    if (opacity === this.#opacity) return;
    this.context.globalAlpha = this.#opacity = opacity;
  }

  setBlend(blend: number): void {
    // The compositor's short cut would put the picture there.
    if (blend === Blend.erase) this.beginDrawing();
    if (blend === this.#blend) return;
    this.#blend = blend;
    this.context.globalCompositeOperation =
      blend === Blend.erase ? 'destination-out' : (operations[blend] ?? 'source-over');
  }

  setTransform(a: number, b: number, c: number, d: number, x: number, y: number): void {
    if (this.enlargement) {
      const { scaleX, scaleY, offsetX, offsetY } = this.enlargement;
      const [left, top] = [x * scaleX + offsetX, y * scaleY + offsetY];
      this.context.setTransform(a * scaleX, b * scaleY, c * scaleX, d * scaleY, left, top);
    } else {
      this.context.setTransform(a, b, c, d, x, y);
    }
    this.#untransformed = false;
  }

  /** Sets the six numbers at `at`. */
  readTransform(words: Words, at: number): void {
    const a = floatAt(words, at);
    const b = floatAt(words, at + 1);
    const c = floatAt(words, at + 2);
    const d = floatAt(words, at + 3);
    const x = floatAt(words, at + 4);
    const y = floatAt(words, at + 5);
    if (a === 1 && b === 0 && c === 0 && d === 1 && x === 0 && y === 0) this.resetTransform();
    else this.setTransform(a, b, c, d, x, y);
  }

  get isUntransformed(): boolean {
    return this.#untransformed;
  }

  resetTransform(): void {
    if (this.#untransformed) return;
    this.setTransform(1, 0, 0, 1, 0, 0);
    this.#untransformed = true;
  }

  setFill(paint: Paint): void {
    if (paint === this.#fill) return;
    this.#fill = paint;
    this.context.fillStyle = typeof paint === 'number' ? cssColor(paint) : paint;
  }

  setStroke(paint: Paint, lineWidth: number): void {
    this.context.lineWidth = lineWidth;
    if (paint === this.#stroke) return;
    this.#stroke = paint;
    this.context.strokeStyle = typeof paint === 'number' ? cssColor(paint) : paint;
  }

  setFont(font: string): void {
    if (font === this.#font) return;
    this.context.font = this.#font = font;
  }
}

const cssColors = new Map<number, string>();
const maxCssColors = 4096;

/** From the bytes red, green, blue and alpha. */
export function cssColor(color: number): string {
  let css = cssColors.get(color);
  if (css === undefined) {
    if (cssColors.size >= maxCssColors) cssColors.clear();
    css =
      '#' + [0, 8, 16, 24].map((shift) => ((color >>> shift) & 255).toString(16).padStart(2, '0')).join('');
    cssColors.set(color, css);
  }
  return css;
}
