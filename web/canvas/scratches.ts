import type { Box } from './commands.js';
import { release, type Context, type MakeCanvas } from './surface.js';

/** Canvases to work on, kept from frame to frame. Each is at least as large as was asked for. */
export class Scratches {
  readonly #makeCanvas: MakeCanvas;
  readonly #canvases = new Map<string, Context>();

  constructor(makeCanvas: MakeCanvas) {
    this.#makeCanvas = makeCanvas;
  }

  /** Writing to a canvas that was drawn earlier in the frame copies all of it, so small boxes get a small one. */
  get(use: string, { width, height }: Box, readable = false): Context {
    const key = `${use} ${String(Math.ceil(Math.log2(Math.max(width, height))))}`;
    const old = this.#canvases.get(key);
    if (old && old.canvas.width >= width && old.canvas.height >= height) return old;
    const grown = this.#makeCanvas(
      Math.max(width, old?.canvas.width ?? 0),
      Math.max(height, old?.canvas.height ?? 0),
      readable,
    );
    if (old) release(old);
    this.#canvases.set(key, grown);
    return grown;
  }

  clear(): void {
    for (const canvas of this.#canvases.values()) release(canvas);
    this.#canvases.clear();
  }
}
