import { invalid } from '../../bridge/errors.js';
import type { RowContext } from '../../runtime/components/component-handle.js';
import { componentHandleOf, type Component } from '../../runtime/components/component.js';
import { freezeData } from '../../runtime/components/values.js';
import { toPoint, type Point, type VectorLike } from '../../runtime/components/vector.js';
import { checkBoolean } from '../../runtime/support/checks.js';
import { findPath, type PathOptions } from './paths.js';

/** How a tile is turned in its cell: diagonally first, then left to right, then top to bottom. */
export interface TileFlips {
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** On a hexagonal map it turns the tile by 60° instead. */
  readonly flipDiagonal?: boolean;
  /** For hexagonal maps. */
  readonly turn120?: boolean;
}

/** The tile in a cell, from `tileInfo`. */
export interface TileInfo extends Required<TileFlips> {
  /** Its number across all of the map's tilesets. */
  readonly gid: number;
  readonly tileset: string;
  /** Its number within its tileset. */
  readonly id: number;
  readonly class: string;
  readonly properties: Readonly<Record<string, unknown>>;
}

/** What `entity.get('TileMap')` has besides its fields. Cells are given as column and row. */
export interface TileMapMethods {
  /** The gid of a cell's tile, without its flips; 0 if it is empty. */
  getTile(x: number, y: number): number;
  /** 0 empties the cell. Drawing and collision follow at once. */
  setTile(x: number, y: number, gid: number, flips?: TileFlips): void;
  /** Null if the cell is empty. */
  tileInfo(x: number, y: number): TileInfo | null;
  /** The cells that are not empty, in drawing order. */
  cells(): (Point & { gid: number })[];
  /** The cell at a point of the world. */
  cellAt(point: VectorLike): Point;
  /** The point of the world at a cell's centre. */
  cellCenter(x: number, y: number): Point;
  /** The cells of the cheapest way from one cell to another, both included; null if there is none. */
  findPath(from: VectorLike, to: VectorLike, options?: PathOptions): Point[] | null;
}

const flags = { flipX: 2 ** 31, flipY: 2 ** 30, flipDiagonal: 2 ** 29, turn120: 2 ** 28 };
const flagEntries = Object.entries(flags) as [keyof TileFlips, number][];
const withoutFlags = (gid: number): number => gid & (flags.turn120 - 1);

function reach(component: Component): { runtime: RowContext; row: number } {
  const handle = componentHandleOf(component);
  handle.readable();
  return { runtime: handle.owner.runtime, row: handle.row };
}

function checkIndex(value: number, axis: string): number {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 31) return value;
  throw invalid(`A cell's ${axis}`, 'a whole number (cellAt finds the cell at a point)', value);
}

function flaggedGid(component: Component, x: number, y: number): number {
  const { runtime, row } = reach(component);
  return runtime.core.getTile(row, checkIndex(x, 'column'), checkIndex(y, 'row'));
}

export const tileMapMethods = {
  getTile(this: Component, x: number, y: number) {
    return withoutFlags(flaggedGid(this, x, y));
  },

  setTile(this: Component, x: number, y: number, gid: number, flips: TileFlips = {}) {
    const { runtime, row } = reach(this);
    if (gid !== gid >>> 0) throw invalid('A gid', 'a whole number, or 0 for no tile', gid);
    // What tileInfo gave may be passed on whole.
    runtime.checkOptions(
      flips,
      [...Object.keys(flags), 'gid', 'tileset', 'id', 'class', 'properties'],
      "setTile's flips",
    );
    let flagged = gid;
    for (const [name, flag] of flagEntries) if (checkBoolean(flips[name] ?? false, name)) flagged |= flag;
    runtime.writer.setTile(row, checkIndex(x, 'column'), checkIndex(y, 'row'), flagged >>> 0);
  },

  tileInfo(this: Component, x: number, y: number) {
    const { runtime, row } = reach(this);
    const gid = flaggedGid(this, x, y);
    const tile = JSON.parse(runtime.core.describeTile(row, gid)) as object | null;
    const flips = Object.fromEntries(flagEntries.map(([name, flag]) => [name, (gid & flag) !== 0]));
    return tile && freezeData({ gid: withoutFlags(gid), ...tile, ...flips } as TileInfo);
  },

  cells(this: Component) {
    const { runtime, row } = reach(this);
    const list = JSON.parse(runtime.core.listTiles(row)) as [number, number, number][];
    return list.map(([x, y, gid]) => ({ x, y, gid }));
  },

  cellAt(this: Component, point: VectorLike) {
    const { runtime, row } = reach(this);
    const { x, y } = toPoint(point, "cellAt's point");
    return { x: runtime.core.cellAt(row, x, y, 0), y: runtime.core.cellAt(row, x, y, 1) };
  },

  cellCenter(this: Component, x: number, y: number) {
    const { runtime, row } = reach(this);
    const along = (axis: number): number =>
      runtime.core.cellCenter(row, checkIndex(x, 'column'), checkIndex(y, 'row'), axis);
    return { x: along(0), y: along(1) };
  },

  findPath,
} satisfies TileMapMethods;
