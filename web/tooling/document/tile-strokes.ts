// A stroke on a tile map, as the blocks of 16×16 cells that it changed. Writing the whole map again would take several
// frames, and a copy of it for each step of undo. The blocks' text is that of src/modules/maps/tile_packing.cpp.

import { builtInPrefix } from '../../runtime/components/reflected-type.js';
import type { Tree } from '../tree.js';
import { isData, valueAt, withValue, type Data } from './records.js';

/** In a change, a block with no text is one that is not there. */
type Block = readonly [column: number, row: number, text: string];

export interface PackedTiles {
  readonly palette: readonly number[];
  readonly blocks: readonly Block[];
}

/** A stroke that is under way. */
export interface OpenStroke {
  readonly key: number;
  /** Of the game's tiles, when it began. */
  readonly revision: number;
}

const placeOf = ([column, row]: Block): number => row * 2 ** 26 + column;

/** How many digits each cell takes. */
const digitsFor = (largest: number): number => (largest < 64 ? 1 : 1 + digitsFor(largest >> 6));

const [zero, repeatMark] = ['0'.charCodeAt(0), '*'.charCodeAt(0)];

/** Adds zeros before each cell, or takes them away. */
function withDigits(blocks: readonly Block[], from: number, to: number): readonly Block[] {
  if (from === to) return blocks;
  const [bytes, decoder] = [new Uint8Array(256 * (to + 3)), new TextDecoder()];
  return blocks.map(([column, row, text]) => {
    let length = 0;
    for (let at = 0; at < text.length;) {
      const isRepeat = text.charCodeAt(at) === repeatMark;
      const [read, written] = isRepeat ? [3, 3] : [from, to];
      at += read;
      for (let back = written; back > 0; back--)
        bytes[length++] = back > read ? zero : text.charCodeAt(at - back);
    }
    return [column, row, decoder.decode(bytes.subarray(0, length))];
  });
}

/** Where a record may have its tiles. */
export const editsKeys = [`${builtInPrefix}TileMap`, 'TileMap'].map((name) => ['components', name, 'edits']);

/** A record's tiles, if they are packed, and the keys that lead to them. */
export function packedTilesIn(record: Data | undefined) {
  for (const keys of editsKeys) {
    const edits = record && valueAt(record, keys);
    if (isData(edits)) return { keys, tiles: edits as unknown as PackedTiles };
  }
  return undefined;
}

/** The record with a change's blocks in place of its own. It shares all the others. */
export function withBlocks(record: Data, { palette, blocks }: PackedTiles): Data {
  const { keys, tiles } = packedTilesIn(record) ?? {};
  if (!keys || !tiles) return record;
  const changed = new Map(blocks.map((block) => [placeOf(block), block]));
  const others = tiles.blocks.filter((block) => !changed.has(placeOf(block)));
  const all = withDigits(others, digitsFor(tiles.palette.length), digitsFor(palette.length))
    .concat(blocks.filter(([, , text]) => text !== ''))
    .sort((a, b) => placeOf(a) - placeOf(b));
  return withValue(record, keys, { palette, blocks: all });
}

/** The address of an entity's TileMap, which the core's functions for tiles take. */
export function rowOfTiles(tree: Tree, id: number): number | undefined {
  const { modules, types } = tree.runtime;
  return modules.has('maps') ? tree.component(id, types.builtIn('TileMap'))?.row : undefined;
}

/** The blocks in which the game has come to differ from the record, as each has them. None if there are none. */
export function readStroke(tree: Tree, id: number, record: Data | undefined, revision: number) {
  const [row, { palette = [], blocks = [] } = {}] = [rowOfTiles(tree, id), packedTilesIn(record)?.tiles];
  if (row === undefined) return undefined;
  const now = JSON.parse(
    tree.runtime.core.packTileBlocks(row, revision, JSON.stringify(palette)),
  ) as PackedTiles;
  const touched = new Set(now.blocks.map(placeOf));
  const old = new Map(
    blocks.filter((each) => touched.has(placeOf(each))).map((each) => [placeOf(each), each]),
  );
  const before = (block: Block): Block => old.get(placeOf(block)) ?? [block[0], block[1], ''];
  const hasSameDigits = digitsFor(palette.length) === digitsFor(now.palette.length);
  const changed = now.blocks.filter((block) => !hasSameDigits || block[2] !== before(block)[2]);
  if (changed.length === 0) return undefined;
  return {
    before: { palette, blocks: changed.map(before) },
    after: { palette: now.palette.length === palette.length ? palette : now.palette, blocks: changed },
  };
}

export function showBlocks(tree: Tree, id: number, blocks: PackedTiles): void {
  const row = rowOfTiles(tree, id);
  if (row !== undefined) tree.runtime.core.replaceTileBlocks(row, JSON.stringify(blocks));
}
