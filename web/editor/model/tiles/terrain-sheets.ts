// A TileMap's `terrains` as the mask of each tile, which is what the palette shows and edits.

import type { TerrainSheet as GivenSheet } from '../../../index.js';

export type TerrainKind = NonNullable<GivenSheet['kind']>;
/** One that the game has accepted. */
export type TerrainSheet = GivenSheet & { readonly kind: TerrainKind };
/** By gid. */
export type Masks = ReadonlyMap<number, number>;

/** The most that a sheet's `masks` may hold. */
const maxMasks = 255;

/** For each ninth of a tile, row by row, its bit in a mask. 0 is a part that the kind does not look at. */
export const bitsOfParts: Readonly<Record<TerrainKind, readonly number[]>> = {
  blob: [128, 1, 2, 64, 0, 4, 32, 16, 8],
  edge: [0, 1, 0, 8, 0, 2, 0, 4, 0],
  corner: [8, 0, 1, 0, 0, 0, 4, 0, 2],
};

/** The corners of a blob mask that lie between two of its edges. */
const heldCorners = (mask: number): number => 0xaa & (mask << 1) & ((mask >> 1) | (mask << 7));

const blobMask = (mask: number): number => mask & (0x55 | heldCorners(mask));

/** In the order of a sheet that gives no `masks`. */
export const usualMasks = (kind: TerrainKind): number[] =>
  Array.from({ length: kind === 'blob' ? 256 : 16 }, (_, mask) => mask).filter(
    (mask) => kind !== 'blob' || mask === blobMask(mask),
  );

/** Nine blob tiles that are drawn as one box: its corners, its sides and its middle. */
export const boxMasks = [28, 124, 112, 31, 255, 241, 7, 199, 193];

/** In a blob, a corner brings its edges along, and an edge takes its corners away. */
export function withBit(kind: TerrainKind, mask: number, bit: number, isSet: boolean): number {
  if (kind !== 'blob') return isSet ? mask | bit : mask & ~bit;
  const edges = bit & 0xaa ? (bit >> 1) | ((bit << 1) % 255) : 0;
  return blobMask(isSet ? mask | bit | edges : mask & ~bit);
}

/** `first` and `columns` are those of the tileset that holds the sheet. */
export function masksOf({ kind, first = 1, columns, masks }: TerrainSheet, imageColumns: number): Masks {
  const width = columns ?? imageColumns;
  const list = masks?.length ? masks : usualMasks(kind);
  return new Map(
    list.flatMap((mask, at) =>
      mask < 0 ? [] : [[first + Math.floor(at / width) * imageColumns + (at % width), mask] as const],
    ),
  );
}

/** The shortest sheet that gives these masks. `firstGid` and `imageColumns` are those of their tileset. */
export function sheetOf(
  kind: TerrainKind,
  masks: Masks,
  firstGid: number,
  imageColumns: number,
): TerrainSheet {
  if (masks.size === 0) throw new Error('A terrain needs at least one tile.');
  const ids = [...masks.keys()].map((gid) => gid - firstGid);
  const [lowest, highest] = [Math.min(...ids), Math.max(...ids)];
  const across = ids.map((id) => id % imageColumns);
  const left = Math.min(...across);
  const columns = Math.max(...across) - left + 1;
  const isBlock = columns < imageColumns && highest - lowest >= columns;
  const start = isBlock ? lowest - (lowest % imageColumns) + left : lowest;
  const list: number[] = [];
  for (let id = start; id <= highest; id++) {
    if (!isBlock || (id - start) % imageColumns < columns) list.push(masks.get(firstGid + id) ?? -1);
  }
  if (list.length > maxMasks)
    throw new Error(`The tiles of a terrain must lie within a block of ${maxMasks} tiles.`);
  return {
    kind,
    first: firstGid + start,
    ...(isBlock && { columns }),
    ...(list.join() !== usualMasks(kind).join() && { masks: list }),
  };
}
