import type { Setting } from '../scenes.js';

export const background = '#1b2438';
export const label = 'Score 120';
export const tickSeconds = 1 / 60;

export interface Point {
  x: number;
  y: number;
}

/** What every contender is given. */
export interface Stage {
  readonly scene: Setting;
  readonly canvas: HTMLCanvasElement;
  readonly image: HTMLImageElement;
}

/** A scene as one contender has set it up. */
export interface Entry {
  /** All that is timed, besides the scene's own script and the read-back. */
  frame(): unknown;
  /** Comes before each frame of a round, and is not timed. */
  prepare?(frame: number): unknown;
  /** Where the engine itself says that its objects are, for scenes that their picture cannot vouch for. */
  positions?(): readonly Point[] | Promise<readonly Point[]>;
  /** For an engine that makes its own. */
  readonly canvas?: HTMLCanvasElement;
  /** For WebGL, whose timed frames draw nothing: draws the last one for real. */
  redraw?(): void;
}

export function seededRandom(seed = 1): () => number {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

export function makeCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The canvas has no 2D context.');
  return context;
}
