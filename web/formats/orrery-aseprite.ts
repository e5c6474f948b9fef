/*! Includes fflate, © 2023 Arjun Barrett, under the MIT licence. */

// Aseprite's own files, packed into the atlas that Aseprite would export.

import { readSprite } from './aseprite/chunks.js';
import { Flattener, newBitmap, type Bitmap } from './aseprite/flattening.js';
import type { Sprite } from './aseprite/sprite.js';

export interface PackedSprite {
  /** An atlas, whose textures name no images. */
  readonly json: string;
  /** Their pixels. The first frame is at the top left of the first. */
  readonly sheets: readonly Bitmap[];
}

/** Every phone takes an image of this size. */
const sheetSide = 4096;
/** So that smoothing does not mix neighbours. */
const gap = 2;

function describe({ frames, layers, slices, tags, userData }: Sprite): object {
  const last = frames.length - 1;
  const celsOf = layers.map((): object[] => []);
  frames.forEach(({ cels }, frame) => {
    for (const [layer, cel] of cels)
      if (Object.keys(cel.userData).length > 0) celsOf[layer]?.push({ frame, ...cel.userData });
  });
  return {
    ...userData,
    // Older versions left a tag as it was when its frames were deleted.
    frameTags: tags
      .filter(({ from, to }) => from <= Math.min(to, last))
      .map(({ userData: own, ...tag }) => ({ ...tag, to: Math.min(tag.to, last), ...own })),
    slices: slices.map(({ userData: own, ...slice }) => ({ ...slice, ...own })),
    layers: layers.map(({ name, userData: own }, index) => ({ name, ...own, cels: celsOf[index] })),
  };
}

/** Frames are not trimmed, so that a sheet of tiles stays whole. */
export function readAseprite(file: Uint8Array): PackedSprite {
  const sprite = readSprite(file);
  const { width: w, height: h } = sprite;
  const flattener = new Flattener(sprite);
  const fitting = (side: number): number => Math.max(Math.floor((sheetSide + gap) / (side + gap)), 1);
  const perSheet = fitting(w) * fitting(h);
  const sheets: Bitmap[] = [];
  const textures: object[] = [];
  for (let first = 0; first < sprite.frames.length; first += perSheet) {
    const own = sprite.frames.slice(first, first + perSheet);
    const least = Math.max(Math.sqrt((own.length * h) / w), own.length / fitting(h));
    const columns = Math.min(Math.ceil(least), fitting(w), own.length);
    const sheet = newBitmap(columns * (w + gap) - gap, Math.ceil(own.length / columns) * (h + gap) - gap);
    const frames = own.map((frame, index) => {
      const [x, y] = [(index % columns) * (w + gap), Math.floor(index / columns) * (h + gap)];
      const { pixels } = flattener.flatten(frame);
      for (let row = 0; row < h; row++)
        sheet.pixels.set(pixels.subarray(row * w * 4, (row + 1) * w * 4), ((y + row) * sheet.width + x) * 4);
      return { filename: String(first + index), frame: { x, y, w, h }, duration: frame.duration };
    });
    sheets.push(sheet);
    textures.push({ frames });
  }
  return { json: JSON.stringify({ textures, meta: describe(sprite) }), sheets };
}
