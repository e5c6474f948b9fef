// A canvas multiplies an image's colours by its alpha. So those of a page that is multiplied already are divided first.

import { inflate } from '../inflate.js';

function paeth(left: number, above: number, corner: number): number {
  const [toLeft, toAbove] = [Math.abs(above - corner), Math.abs(left - corner)];
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** PNG's filters, by their numbers. */
const predictors: readonly (typeof paeth)[] = [
  () => 0,
  (left) => left,
  (_left, above) => above,
  (left, above) => (left + above) >> 1,
  paeth,
];

/**
 * The pixels of a sound PNG in 8-bit RGBA, as packers write their pages; none for any other image. Reading them
 * back from a canvas would round faint colours to black.
 */
export function storedPixels(png: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  const isPlainRgba = view.getUint32(0) === 0x89504e47 && png[24] === 8 && png[25] === 6 && png[28] === 0;
  if (!isPlainRgba) return undefined;
  const [stride, height] = [view.getUint32(16) * 4, view.getUint32(20)];
  const parts: Uint8Array[] = [];
  for (let at = 8; at + 12 <= png.length; at += 12 + view.getUint32(at)) {
    const isData = view.getUint32(at + 4) === 0x49444154;
    if (isData) parts.push(png.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const rows = inflate(parts, (stride + 1) * height);
  if (!rows) return undefined;
  const pixels = new Uint8Array(stride * height);
  for (let row = 0, from = 0, to = 0; row < height; row++) {
    const predict = predictors[rows[from++] as number];
    if (!predict) return undefined;
    for (let column = 0; column < stride; column++, to++) {
      const left = column < 4 ? 0 : (pixels[to - 4] as number);
      const above = row === 0 ? 0 : (pixels[to - stride] as number);
      const corner = column < 4 || row === 0 ? 0 : (pixels[to - stride - 4] as number);
      pixels[to] = (rows[from++] as number) + predict(left, above, corner);
    }
  }
  return pixels;
}

/** In place. */
export function unpremultiply(pixels: Uint8Array): void {
  const clamped = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] as number;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      clamped[channel] = ((pixels[channel] as number) * 255) / alpha;
  }
}
