// Cells hold the numbers of tiles, so a smaller sheet or a larger tile leaves some that it lacks. A game refuses such a scene.

import type { Tree } from '../tree.js';
import type { Entries } from './entries.js';
import { valueAt, withValue, type Data } from './records.js';
import type { SceneDocument } from './scene-document.js';
import { editsKeys, packedTilesIn, rowOfTiles, showBlocks, type PackedTiles } from './tile-strokes.js';

export interface LackingTiles {
  readonly id: number;
  /** With their flips. */
  readonly gids: readonly number[];
}

const packedIn = ({ runtime }: Tree, row: number) =>
  JSON.parse(runtime.core.packTileBlocks(row, 0, '[]')) as PackedTiles;

function lackingAmong(tree: Tree, id: number, row: number, gids: readonly number[]): number[] {
  const { map, tileset } = tree.component(id, tree.runtime.types.builtIn('TileMap'))
    ?.object as unknown as Data;
  const lacks = (gid: number): boolean => {
    try {
      return tree.runtime.core.placeTiles(row, `[[0,0,${gid}]]`) === '[]';
    } catch {
      // A map or a tileset that did not load, or has lost a layer, is told of elsewhere.
      return !map && !tileset;
    }
  };
  return gids.filter((gid) => gid !== 0 && lacks(gid));
}

/** The tile maps of the file that have any. Call it once their sheets have loaded. */
export function lackingTiles(tree: Tree, document: SceneDocument): LackingTiles[] {
  const { modules, types } = tree.runtime;
  if (!modules.has('maps') || !types.named('TileMap').reflected.builtIn) return [];
  const maps = tree.as('scene', document.sceneSync.scene)?.query('TileMap') ?? [];
  return maps.flatMap(({ id }) => {
    const [row, record] = [rowOfTiles(tree, id), document.recordOf(id)];
    if (row === undefined || !record) return [];
    // The file's palette may hold more than is used, but spares reading a large map after each edit.
    const palette = packedTilesIn(record)?.tiles.palette;
    if (Array.isArray(palette) && lackingAmong(tree, id, row, palette).length === 0) return [];
    const gids = lackingAmong(tree, id, row, packedIn(tree, row).palette);
    return gids.length > 0 ? { id, gids } : [];
  });
}

/** Empties their cells. Call it within an edit. `setTile` would fail, if the sheet has lost a terrain's tiles too. */
export function eraseLackingTiles(tree: Tree, { id, gids }: LackingTiles): void {
  const [row, lacking] = [rowOfTiles(tree, id), new Set(gids)];
  if (row === undefined) return;
  const { palette, blocks } = packedIn(tree, row);
  showBlocks(tree, id, { palette: palette.map((gid) => (lacking.has(gid) ? 0 : gid)), blocks });
}

export const isLackingTileError = (error: unknown): boolean =>
  error instanceof Error && error.message.includes('has a tile with the gid');

/** A scene that a game loads whatever has become of its sheets. */
export const withoutTiles = (entries: Entries): Entries =>
  new Map(
    [...entries].map(([key, entry]) => {
      const keys = editsKeys.find((each) => valueAt(entry.data, each) !== undefined);
      return [key, keys ? { ...entry, data: withValue(entry.data, keys, undefined) } : entry];
    }),
  );
