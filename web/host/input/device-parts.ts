import type { Point } from '../../runtime/components/vector.js';
import type { InputFeed } from '../../runtime/input/feed.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Display } from '../display/display.js';
import type { Focus } from './focus.js';

/** What each device needs to feed a game, until `signal` aborts. */
export interface DeviceParts {
  readonly core: Runtime['core'];
  readonly feed: InputFeed;
  readonly display: Display;
  readonly canvas: HTMLCanvasElement;
  readonly focus: Focus;
  readonly signal: AbortSignal;
}

// Rounding to steps too fine to feel keeps recordings small. Adding zero turns -0 into 0.
export const roundPixels = (value: number): number => Math.round(value * 16) / 16 + 0;
export const roundAnalog = (value: number): number =>
  Math.round(Math.max(-1, Math.min(1, value || 0)) * 256) / 256 + 0;

/** On the game's screen; undefined while the canvas has no size. */
export function pointOf({ display, canvas }: DeviceParts, event: MouseEvent): Point | undefined {
  const { x, y } = display.toScreen(canvas, event);
  return Number.isFinite(x + y) ? { x: roundPixels(x), y: roundPixels(y) } : undefined;
}

/** For presses on the canvas, and for what follows them anywhere in the page. */
export function listenToPointers(
  { canvas, signal }: DeviceParts,
  listener: (event: PointerEvent) => void,
): void {
  canvas.addEventListener('pointerdown', listener, { signal });
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
    addEventListener(type, listener, { signal, capture: true });
}
