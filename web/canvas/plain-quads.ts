import { QuadField, quadWords } from '../bridge/layout.js';
import type { Run } from './commands.js';
import type { Picture, Surface } from './surface.js';
import type { TintCache } from './tint-cache.js';

export type PictureOf = (image: number) => Picture | undefined;

const white = 0xffffff;

/** Draws a run with one `drawImage` a quad. Upright quads need no change of transform. */
export function drawPlain(surface: Surface, run: Run, pictureOf: PictureOf, tints: TintCache): void {
  const { context } = surface;
  const { ints, floats } = run.words;
  const snaps = surface.enlargement !== undefined;
  let image = -1;
  let picture: Picture | undefined;
  surface.beginDrawing();

  for (let at = run.first, end = at + run.count * quadWords; at < end; at += quadWords) {
    if (ints[at + QuadField.image] !== image) {
      image = ints[at + QuadField.image] ?? 0;
      picture = pictureOf(image);
    }
    if (!picture) continue;
    const origin = ints[at + QuadField.origin] ?? 0;
    const size = ints[at + QuadField.size] ?? 0;
    const color = ints[at + QuadField.color] ?? 0;
    const width = size & 0xffff;
    const height = size >>> 16;
    let source = picture;
    let left = origin & 0xffff;
    let top = origin >>> 16;
    if ((color & white) !== white) {
      const tinted = tints.get(image, picture, origin, size, color & white);
      source = tinted.context.canvas;
      left = tinted.x;
      top = tinted.y;
    }
    surface.setOpacity((color >>> 24) / 255);

    const a = floats[at + QuadField.a] ?? 0;
    const b = floats[at + QuadField.b] ?? 0;
    const c = floats[at + QuadField.c] ?? 0;
    const d = floats[at + QuadField.d] ?? 0;
    const x = floats[at + QuadField.x] ?? 0;
    const y = floats[at + QuadField.y] ?? 0;
    if (b === 0 && c === 0 && a > 0 && d > 0) {
      surface.resetTransform();
      if (snaps) context.drawImage(source, left, top, width, height, ...surface.edges(x, y, a, d));
      else context.drawImage(source, left, top, width, height, x, y, a, d);
    } else {
      surface.setTransform(a / width, b / width, c / height, d / height, x, y);
      context.drawImage(source, left, top, width, height, 0, 0, width, height);
    }
  }
}
