// The geometry of painting: stamps, their flips, and the cells along a stroke.

import type { Point, Rectangle } from '../../../index.js';

/** Rows of gids with their flips. A 0 leaves its cell alone. */
export interface Stamp {
  readonly width: number;
  readonly gids: readonly number[];
}

export type Turn = 'flipX' | 'flipY' | 'right' | 'left';

const [flippedX, flippedY, flippedDiagonally, turned120] = [1 << 31, 1 << 30, 1 << 29, 1 << 28];

export const withoutFlips = (gid: number): number => gid & (turned120 - 1);

export const heightOf = ({ width, gids }: Stamp): number => gids.length / width;

/** A square tile is transposed first, then flipped. A quarter turn is a transposition and a flip. */
function turnSquare(gid: number, turn: Turn): number {
  if (turn === 'flipX' || turn === 'flipY') return gid ^ (turn === 'flipX' ? flippedX : flippedY);
  const swapped = !(gid & flippedX) === !(gid & flippedY) ? gid : gid ^ flippedX ^ flippedY;
  return swapped ^ flippedDiagonally ^ (turn === 'right' ? flippedX : flippedY);
}

/** A hexagonal tile is flipped first, then turned by sixths. Half a turn is both flips. */
function turnHexagon(gid: number, turn: Turn): number {
  const before = (gid & flippedDiagonally ? 1 : 0) + (gid & turned120 ? 2 : 0);
  const sixths = ({ right: before + 1, left: before - 1, flipX: -before, flipY: -before }[turn] + 6) % 6;
  const flips = { right: 0, left: 0, flipX: flippedX, flipY: flippedY }[turn];
  const flipped = gid ^ flips ^ (sixths >= 3 ? flippedX | flippedY : 0);
  return (flipped & ~(flippedDiagonally | turned120)) | ([0, flippedDiagonally, turned120][sixths % 3] ?? 0);
}

/** On a hexagonal grid each tile turns in its place, since the stamp's rows cannot. */
export function turnStamp(stamp: Stamp, turn: Turn, isHexagonal = false): Stamp {
  const [width, height] = [stamp.width, heightOf(stamp)];
  const swaps = !isHexagonal && (turn === 'right' || turn === 'left');
  const newWidth = swaps ? height : width;
  const gids = stamp.gids.map((_, index) => {
    const [x, y] = [index % newWidth, Math.floor(index / newWidth)];
    const from = {
      flipX: y * width + width - 1 - x,
      flipY: (height - 1 - y) * width + x,
      right: swaps ? (height - 1 - x) * width + y : index,
      left: swaps ? x * width + width - 1 - y : index,
    }[turn];
    const gid = stamp.gids[from] ?? 0;
    return gid && (isHexagonal ? turnHexagon : turnSquare)(gid, turn) >>> 0;
  });
  return { width: newWidth, gids };
}

/** The cells after `from`, up to `to`. With `sharesEdges`, no two of them meet only at a corner. */
export function cellsBetween(from: Point, to: Point, sharesEdges: boolean): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const cells: Point[] = [];
  for (let step = 1; step <= steps; step++) {
    const last = cells.at(-1) ?? from;
    const x = from.x + Math.round(((to.x - from.x) * step) / steps);
    const y = from.y + Math.round(((to.y - from.y) * step) / steps);
    if (sharesEdges && x !== last.x && y !== last.y) cells.push({ x, y: last.y });
    cells.push({ x, y });
  }
  return cells;
}

/** The box of cells that has these two at its corners. */
export const boxBetween = (a: Point, b: Point): Rectangle => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x) + 1,
  height: Math.abs(a.y - b.y) + 1,
});

/** Row by row. */
export const cellsIn = ({ x, y, width, height }: Rectangle): Point[] =>
  Array.from({ length: width * height }, (_, at) => ({ x: x + (at % width), y: y + Math.floor(at / width) }));

/** The gid that a stamp which repeats from `origin` has for a cell. */
export function gidAt(stamp: Stamp, origin: Point, { x, y }: Point): number {
  const wrapped = (at: number, size: number): number => ((at % size) + size) % size;
  return (
    stamp.gids[wrapped(y - origin.y, heightOf(stamp)) * stamp.width + wrapped(x - origin.x, stamp.width)] ?? 0
  );
}
