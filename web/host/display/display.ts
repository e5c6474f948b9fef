import { EngineError, invalid } from '../../bridge/errors.js';
import type { Point } from '../../runtime/components/vector.js';
import type { GameOptions, ScaleMode } from '../options.js';
import { borrowCanvas } from './canvas-users.js';
import { isFullscreen, letterboxPadding } from './fullscreen.js';
import { atOnce, cssSize, followParent, isDisplayed, keepNaturalSize, parentOf, pixelAt } from './layout.js';

/** From the game's screen to the canvas's pixels. */
export interface DeviceTransform {
  readonly scaleX: number;
  readonly scaleY: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

type Canvas = HTMLCanvasElement | OffscreenCanvas;

const isElement = (value: unknown): value is HTMLElement =>
  typeof HTMLElement === 'function' && value instanceof HTMLElement;

function findCanvas(given: unknown, ended: AbortSignal): Canvas {
  let target = given;
  if (typeof given === 'string') {
    const canSearch = typeof document === 'object' && CSS.supports(`selector(:is(${given}))`);
    target = canSearch ? document.querySelector(given) : null;
    if (!target)
      throw new EngineError('INVALID_VALUE', `The canvas "${given}" matches no element of a page.`);
  }
  if (typeof (target as Partial<Canvas>).getContext === 'function') return target as Canvas;
  if (!isElement(target)) throw invalid('canvas', 'a canvas, an element or a selector', given);
  const canvas = target.appendChild(document.createElement('canvas'));
  ended.addEventListener('abort', canvas.remove.bind(canvas));
  return canvas;
}

/** A game's canvas, with a backing store that has one pixel for each of the device's. */
export class Display {
  readonly context: CanvasRenderingContext2D;
  /** Undefined for an OffscreenCanvas or one in Node, which simply get the game's size. */
  readonly element: HTMLCanvasElement | undefined;
  /** Called after a resize, or the loss of its context, has cleared the canvas. */
  onCleared: () => void = () => undefined;
  readonly #size: Point;
  readonly #mode: ScaleMode;
  /** The page's own, while fullscreen has replaced it. */
  #padding: string | undefined;
  /** Set while the canvas has been sized without being displayed. */
  #undoGuess: (() => void) | undefined;

  constructor(options: GameOptions, size: Point, ended: AbortSignal) {
    const canvas = findCanvas(options.canvas, ended);
    const context = canvas.getContext('2d') as CanvasRenderingContext2D | null;
    if (!context)
      throw new EngineError(
        'UNSUPPORTED',
        'The canvas gives no 2D context. It has another kind of context, or belongs to a stand-in for a browser.',
      );
    this.context = context;
    this.element = isElement(canvas) ? canvas : undefined;
    this.#size = size;
    this.#mode = options.scale ?? 'none';
    if (this.element) this.#watch(this.element, options.pixelArt ?? false, ended);
    else Object.assign(canvas, { width: Math.ceil(size.x), height: Math.ceil(size.y) });
  }

  get transform(): DeviceTransform {
    const { width, height } = this.context.canvas;
    const { x, y } = this.#size;
    if (this.#mode !== 'fill') return { scaleX: width / x, scaleY: height / y, offsetX: 0, offsetY: 0 };
    const scale = Math.max(width / x, height / y);
    const [offsetX, offsetY] = [Math.round((width - x * scale) / 2), Math.round((height - y * scale) / 2)];
    return { scaleX: scale, scaleY: scale, offsetX, offsetY };
  }

  /** From a point of the window to the game's screen. */
  toScreen(canvas: HTMLCanvasElement, event: MouseEvent): Point {
    const { x, y } = pixelAt(canvas, event);
    const { scaleX, scaleY, offsetX, offsetY } = this.transform;
    return { x: (x - offsetX) / scaleX, y: (y - offsetY) / scaleY };
  }

  #watch(canvas: HTMLCanvasElement, pixelArt: boolean, signal: AbortSignal): void {
    // Resizing from inside the observer's own callback would be reported as a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(resize));
    let watchedParent: Element | null = null;
    const resize = (): void => {
      if (signal.aborted) return;
      atOnce(canvas, () => this.#resize(canvas));
      const parent = parentOf(canvas);
      if (parent === watchedParent) return;
      if (watchedParent) observer.unobserve(watchedParent);
      if (parent) observer.observe(parent);
      watchedParent = parent;
    };
    const arrange = (): void => {
      if (pixelArt) canvas.style.imageRendering ||= 'pixelated';
      canvas.style.touchAction ||= 'none';
      if (this.#mode === 'none')
        atOnce(canvas, () => (this.#undoGuess = keepNaturalSize(canvas, this.#size)));
      resize();
    };
    borrowCanvas(canvas, arrange, signal);

    observer.observe(canvas);
    addEventListener('resize', resize, { signal });
    canvas.addEventListener('fullscreenchange', resize, { signal });
    // Moving to another monitor changes the ratio with no resize.
    const watchRatio = (): void => {
      const changed = (): void => {
        resize();
        watchRatio();
      };
      matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`).addEventListener('change', changed, {
        signal,
        once: true,
      });
    };
    watchRatio();
    signal.addEventListener('abort', () => observer.disconnect());
  }

  #resize(canvas: HTMLCanvasElement): void {
    if (this.#undoGuess && isDisplayed(canvas)) {
      this.#undoGuess();
      this.#undoGuess = keepNaturalSize(canvas, this.#size);
    }
    if (isFullscreen(canvas)) {
      this.#padding ??= canvas.style.padding;
      canvas.style.padding = letterboxPadding(this.#size, this.#mode);
    } else {
      if (this.#padding !== undefined) canvas.style.padding = this.#padding;
      this.#padding = undefined;
      if (this.#mode !== 'none') followParent(canvas, this.#size, this.#mode);
    }
    const shown = cssSize(canvas);
    const { x, y } = shown.x > 0 && shown.y > 0 ? shown : this.#size;
    const width = Math.max(1, Math.round(x * devicePixelRatio));
    const height = Math.max(1, Math.round(y * devicePixelRatio));
    if (width === canvas.width && height === canvas.height) return;
    Object.assign(canvas, { width, height });
    this.onCleared();
  }
}
