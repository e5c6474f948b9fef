// A TileMap has one tile in a cell, all on one grid and equally opaque. LDtk has any number, anywhere, each with its own
// alpha. So a layer's tiles are dealt into passes, which are drawn one over another.

import { fault } from '../fault.js';

export interface PlacedTile {
  /** Its top left, in pixels. */
  readonly x: number;
  readonly y: number;
  readonly alpha: number;
  /** With Tiled's flags for flips. */
  readonly gid: number;
}

export interface Pass {
  readonly offset: readonly [number, number];
  readonly alpha: number;
  /** Gids by `cellKey`. */
  readonly cells: Map<number, number>;
}

/** Past this many, a tile may go under one of another offset that it overlaps. Scattered tiles would need a pass each. */
const exactPasses = 256;
const maxPasses = 4000;
const reach = 2 ** 22;

export const cellKey = (x: number, y: number): number => (y + reach) * 2 * reach + x + reach;
export const cellOf = (key: number): [number, number] => [
  (key % (2 * reach)) - reach,
  Math.floor(key / (2 * reach)) - reach,
];

/** `tiles` are in the order of drawing, and `side` is theirs. The first pass is on the grid and opaque, even if it is empty. */
export function dealTiles(tiles: readonly PlacedTile[], grid: number, side: number, layer: string): Pass[] {
  const passes: Pass[] = [{ offset: [0, 0], alpha: 1, cells: new Map() }];
  const alike = new Map([['0,0,1', [0]]]);
  /** By squares of `side`, so a tile can overlap only those of the nine around it. */
  const dealt = new Map<number, (readonly [PlacedTile, pass: number])[]>();
  const topmostUnder = ({ x, y }: PlacedTile): number => {
    let topmost = 0;
    for (let row = Math.floor(y / side) - 1; row * side < y + side; row++) {
      for (let column = Math.floor(x / side) - 1; column * side < x + side; column++) {
        for (const [other, pass] of dealt.get(cellKey(column, row)) ?? [])
          if (Math.abs(other.x - x) < side && Math.abs(other.y - y) < side) topmost = Math.max(topmost, pass);
      }
    }
    return topmost;
  };
  for (const tile of tiles) {
    const [column, row] = [Math.floor(tile.x / grid), Math.floor(tile.y / grid)];
    const [cell, offset] = [cellKey(column, row), [tile.x - column * grid, tile.y - row * grid] as const];
    const kind = String([...offset, tile.alpha]);
    const candidates = alike.get(kind) ?? [];
    const isFree = (index: number): boolean => passes[index]?.cells.has(cell) === false;
    const isExact = passes.length < exactPasses;
    const lowest = isExact ? topmostUnder(tile) : (candidates.findLast((index) => !isFree(index)) ?? 0);
    const index = candidates.find((each) => each >= lowest && isFree(each)) ?? passes.length;
    if (index === maxPasses)
      throw fault(
        'LIMIT_EXCEEDED',
        `The layer "${layer}" has over ${String(maxPasses)} kinds of offset, alpha and depth among its tiles.`,
      );
    if (index === passes.length) {
      passes.push({ offset, alpha: tile.alpha, cells: new Map() });
      alike.set(kind, [...candidates, index]);
    }
    passes[index]?.cells.set(cell, tile.gid);
    if (!isExact) continue;
    const square = cellKey(Math.floor(tile.x / side), Math.floor(tile.y / side));
    dealt.set(square, [...(dealt.get(square) ?? []), [tile, index]]);
  }
  return passes;
}
