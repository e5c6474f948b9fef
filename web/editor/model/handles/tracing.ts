// The outline of a picture's opaque pixels.

import { polygonArea, polygonHull } from 'd3-polygon';
import simplify from 'simplify-js';
import { pointOf, type Pair } from './space.js';

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha for each. */
  readonly data: ArrayLike<number>;
}

type Ring = [number, number][];

/** The parts besides the largest may have this share of the area, and count as specks. */
const speckShare = 0.1;

/** A pixel counts if it is at least half as opaque as the most opaque one, so that a ghost has an outline too. */
function thresholdOf({ data }: Pixels): number {
  let most = 1;
  for (let at = 3; at < data.length; at += 4) most = Math.max(most, data[at] ?? 0);
  return most / 2;
}

/** The corners around each patch of opaque pixels, clockwise. They lie on the pixels' edges. */
export function ringsOf(pixels: Pixels): Ring[] {
  const { width, height, data } = pixels;
  const threshold = thresholdOf(pixels);
  const isOpaque = (x: number, y: number): boolean =>
    x >= 0 && x < width && (data[(y * width + x) * 4 + 3] ?? 0) >= threshold;
  /** Whether each pixel's top edge has been followed. */
  const followed = new Uint8Array(width * height);

  /** Walks with the opaque pixels on its right. Pixels that meet at a corner are one patch. */
  const follow = (startX: number, startY: number): Ring => {
    const ring: Ring = [];
    let [x, y, dx, dy] = [startX, startY, 1, 0];
    do {
      if (dx === 1) followed[y * width + x] = 1;
      [x, y] = [x + dx, y + dy];
      const isAhead = (side: number): boolean =>
        isOpaque(x + (dx - dy * side - 1) / 2, y + (dy + dx * side - 1) / 2);
      const turn = isAhead(-1) ? -1 : isAhead(1) ? 0 : 1;
      if (turn === 0) continue;
      ring.push([x, y]);
      [dx, dy] = [-dy * turn, dx * turn];
    } while (x !== startX || y !== startY || dx !== 1);
    return [...ring.slice(-1), ...ring.slice(0, -1)];
  };

  const rings = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (!followed[y * width + x] && isOpaque(x, y) && !isOpaque(x, y - 1)) rings.push(follow(x, y));
  }
  // A hole is followed the other way round.
  return rings.filter((ring) => polygonArea(ring) < 0);
}

function simplified(ring: Ring, tolerance: number): Pair[] {
  const closed = [...ring, ...ring.slice(0, 1)].map(pointOf);
  return simplify(closed, tolerance, true)
    .slice(0, -1)
    .map(({ x, y }) => [x, y]);
}

/** One polygon of few points that `isValid` takes. Around several patches it is their convex hull. */
export function polygonAround(
  rings: Ring[],
  tolerance: number,
  isValid: (points: Pair[]) => boolean,
): Pair[] {
  const areas = rings.map((ring) => -polygonArea(ring));
  const [largest, total] = [areas.reduce((a, b) => Math.max(a, b)), areas.reduce((a, b) => a + b)];
  const hull = polygonHull(rings.flat())?.reverse() ?? [];
  const ring = largest >= total * (1 - speckShare) ? (rings[areas.indexOf(largest)] ?? hull) : hull;
  // Simplifying can make a thin part cross itself, or vanish.
  for (const share of [1, 0.5, 0.25]) {
    const points = simplified(ring, tolerance * share);
    if (isValid(points)) return points;
  }
  return hull;
}
