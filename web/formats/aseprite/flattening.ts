// Draws a frame's visible layers into one picture.

import { fault } from '../fault.js';
import { inflate } from '../inflate.js';
import { blendPixel, isBlendMode } from './blending.js';
import { maxPixels } from './chunks.js';
import type { Cel, Frame, Image, Layer, Sprite, TileBits, Tileset } from './sprite.js';

/** RGBA, not premultiplied. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** Over all that is drawn, counting each use. */
const maxDrawnPixels = 2 * maxPixels;

export const newBitmap = (width: number, height: number): Bitmap => ({
  width,
  height,
  pixels: new Uint8ClampedArray(width * height * 4),
});

function bytesOf({ width, height, bytes, isCompressed, source }: Image, bytesEach: number): Uint8Array {
  const size = width * height * bytesEach;
  const all = isCompressed ? inflate([bytes], size) : bytes;
  if (!all || all.length < size)
    throw source.fault(`has damaged pixels in an image of ${String(width)}×${String(height)}`);
  return all;
}

function tileAt(tiles: Uint8Array, index: number, { size }: TileBits): number {
  return tiles.subarray(index * size, (index + 1) * size).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

export class Flattener {
  readonly #sprite: Sprite;
  /** Those of tilesets, and of the frame before, which linked cels use again. */
  #decoded = new Map<Image, Bitmap>();
  #earlier = new Map<Image, Bitmap>();
  #palette: Uint8Array | undefined;
  /** Among the layers that it is drawn with: those of its group, or all. */
  readonly #places = new Map<Layer, number>();

  /** Refuses a sprite that would take too long, before any of it is drawn. */
  constructor(sprite: Sprite) {
    this.#sprite = sprite;
    const counts = new Map<Layer | undefined, number>();
    for (const layer of sprite.layers) {
      const group = sprite.composesGroups ? layer.parent : undefined;
      const place = counts.get(group) ?? 0;
      this.#places.set(layer, place);
      counts.set(group, place + 1);
    }
    const area = sprite.width * sprite.height;
    let total = 0;
    for (const frame of sprite.frames) {
      const cels = this.#shownCels(frame);
      for (const [layer, { image }] of cels) {
        const tiles = layer.kind === 'tilemap' ? this.#tilesetOf(layer).image : undefined;
        total += image.width * image.height + (tiles ? area + tiles.width * tiles.height : 0);
      }
      if (sprite.composesGroups) total += area * new Set(cels.flatMap(([layer]) => groupsOf(layer))).size;
    }
    if (total > maxDrawnPixels)
      throw fault(
        'LIMIT_EXCEEDED',
        `Its visible cels have over ${String(maxDrawnPixels)} pixels, in all frames together.`,
      );
  }

  flatten(frame: Frame): Bitmap {
    const { width, height, composesGroups } = this.#sprite;
    [this.#earlier, this.#decoded] = [
      frame.palette === this.#palette ? this.#decoded : new Map<Image, Bitmap>(),
      new Map<Image, Bitmap>(),
    ];
    this.#palette = frame.palette;
    const whole = newBitmap(width, height);
    const open: (readonly [Layer, Bitmap])[] = [];
    const top = (): Bitmap => open.at(-1)?.[1] ?? whole;
    const closeAllBut = (groups: readonly Layer[]): void => {
      while (open.some(([group], depth) => group !== groups[depth])) {
        const [group, bitmap] = open.pop() as [Layer, Bitmap];
        draw(top(), bitmap, 0, 0, group.opacity, group);
      }
    };
    for (const [layer, cel] of this.#shownCels(frame)) {
      const groups = composesGroups ? groupsOf(layer) : [];
      closeAllBut(groups);
      for (const group of groups.slice(open.length)) open.push([group, newBitmap(width, height)]);
      const opacity = layer.opacity * cel.opacity;
      if (cel.tileBits) draw(top(), this.#layTiles(layer, cel, cel.tileBits, frame), 0, 0, opacity, layer);
      else draw(top(), this.#decode(cel.image, layer, frame), cel.x, cel.y, opacity, layer);
    }
    closeAllBut([]);
    return whole;
  }

  /** From the bottom up. A cel's z-index moves it by so many layers, and wins a tie. */
  #shownCels({ cels }: Frame): (readonly [Layer, Cel])[] {
    const { layers, composesGroups } = this.#sprite;
    // Where groups are composed, a cel stays in its own, and passes another as one layer.
    const orderOf = (layer: Layer, { zIndex }: Cel): number[] => [
      ...(composesGroups ? groupsOf(layer) : []).flatMap((group) => [this.#places.get(group) as number, 0]),
      (this.#places.get(layer) as number) + zIndex,
      zIndex,
    ];
    const compare = (a: number[], b: number[]): number => {
      const at = a.findIndex((each, index) => each !== b[index]);
      return (a[at] ?? 0) - (b[at] ?? 0);
    };
    return [...cels]
      .map(([index, cel]) => [layers[index] as Layer, cel] as const)
      .filter(([{ isShown }]) => isShown)
      .map((shown) => ({ shown, order: orderOf(...shown) }))
      .sort((a, b) => compare(a.order, b.order))
      .map(({ shown }) => shown);
  }

  #tilesetOf({ name, tileset }: Layer): Tileset & { readonly image: Image } {
    const found = this.#sprite.tilesets.get(tileset);
    if (found?.image) return { ...found, image: found.image };
    throw fault(
      found ? 'UNSUPPORTED' : 'INVALID_ATLAS',
      `The tileset of the layer "${name}" is not in this file.`,
    );
  }

  #decode(image: Image, { isBackground }: Layer, { palette }: Frame): Bitmap {
    const { bytesPerPixel, transparentIndex } = this.#sprite;
    let bitmap = this.#decoded.get(image) ?? this.#earlier.get(image);
    if (!bitmap) {
      const bytes = bytesOf(image, bytesPerPixel);
      const { pixels } = (bitmap = newBitmap(image.width, image.height));
      if (bytesPerPixel === 4) pixels.set(bytes.subarray(0, pixels.length));
      for (let at = 0, from = 0; bytesPerPixel < 4 && at < pixels.length; at += 4, from += bytesPerPixel) {
        const value = bytes[from] as number;
        if (bytesPerPixel === 2) {
          pixels[at] = pixels[at + 1] = pixels[at + 2] = value;
          pixels[at + 3] = bytes[from + 1] as number;
        } else if (isBackground || value !== transparentIndex) {
          for (let channel = 0; channel < 4; channel++)
            pixels[at + channel] = palette[value * 4 + channel] as number;
        }
      }
    }
    this.#decoded.set(image, bitmap);
    return bitmap;
  }

  /** Gives a picture of the sprite's size. */
  #layTiles(layer: Layer, { x: left, y: top, image }: Cel, bits: TileBits, frame: Frame): Bitmap {
    const { count, width, height, isZeroEmpty, image: sheet } = this.#tilesetOf(layer);
    const laid = newBitmap(this.#sprite.width, this.#sprite.height);
    const source = new Uint32Array(this.#decode(sheet, layer, frame).pixels.buffer);
    const target = new Uint32Array(laid.pixels.buffer);
    const tiles = bytesOf(image, bits.size);
    for (let index = 0; index < image.width * image.height; index++) {
      const [x, y] = [left + (index % image.width) * width, top + Math.floor(index / image.width) * height];
      if (x >= laid.width || y >= laid.height) continue;
      const tile = tileAt(tiles, index, bits);
      const id = (tile & bits.id) >>> 0;
      if (id >= count || (id === 0 && isZeroEmpty)) continue;
      for (let row = Math.max(-y, 0); row < Math.min(height, laid.height - y); row++) {
        for (let column = Math.max(-x, 0); column < Math.min(width, laid.width - x); column++) {
          let u = tile & bits.flipX ? width - 1 - column : column;
          let v = tile & bits.flipY ? height - 1 - row : row;
          if (tile & bits.flipDiagonal) [u, v] = [v, u];
          if (u < width && v < height)
            target[(y + row) * laid.width + x + column] = source[(id * height + v) * width + u] as number;
        }
      }
    }
    return laid;
  }
}

/** Outermost first. */
function groupsOf({ parent }: Layer): Layer[] {
  return parent ? [...groupsOf(parent), parent] : [];
}

function draw(
  target: Bitmap,
  source: Bitmap,
  x: number,
  y: number,
  opacity: number,
  { name, blendMode }: Layer,
): void {
  if (!isBlendMode(blendMode))
    throw fault('UNSUPPORTED', `The layer "${name}" has the unknown blend mode ${String(blendMode)}.`);
  const [first, end] = [Math.max(-x, 0), Math.min(source.width, target.width - x)];
  const [under, over] = [new Int32Array(target.pixels.buffer), new Int32Array(source.pixels.buffer)];
  const isPlain = opacity === 1 && blendMode === 0;
  for (let row = Math.max(-y, 0); row < Math.min(source.height, target.height - y); row++) {
    const [to, from] = [(y + row) * target.width + x, row * source.width];
    for (let column = first; column < end; column++) {
      // Nearly all of pixel art is opaque or clear.
      const pixel = over[from + column] as number;
      if (isPlain && pixel >>> 24 === 255) under[to + column] = pixel;
      else if (pixel >>> 24 !== 0)
        blendPixel(target.pixels, (to + column) * 4, source.pixels, (from + column) * 4, opacity, blendMode);
    }
  }
}
