import { invalid } from '../../bridge/errors.js';
import { componentHandleOf, type Component } from '../../runtime/components/component.js';
import { encode } from '../../runtime/components/values.js';
import { toPoint, type Point, type VectorLike } from '../../runtime/components/vector.js';
import type { Entity } from '../../runtime/objects/entity.js';
import { checkBoolean, checkList } from '../../runtime/support/checks.js';

/** For a TileMap's `findPath`. */
export interface PathOptions {
  /** Also steps across corners, but never past a blocked cell's. Hexagonal maps have no such steps. */
  readonly diagonal?: boolean;
  /** More entities with a TileMap on the same grid, from the lowest up. */
  readonly layers?: readonly Entity[];
  /** By a tile's class, in place of its `cost` property. 0 blocks. */
  readonly costs?: Readonly<Record<string, number>>;
  /** Of a cell with no tile in any of the layers; by default 1. */
  readonly emptyCost?: number;
  /** More cells to keep out of. */
  readonly blocked?: readonly VectorLike[];
  /** No path costs more. It also bounds the search. */
  readonly maxCost?: number;
  /** If the goal cannot be reached, gives the way to the cell nearest to it. */
  readonly closest?: boolean;
}

const keys = ['diagonal', 'layers', 'costs', 'emptyCost', 'blocked', 'maxCost', 'closest'];

function toCell(value: VectorLike, subject: string): [number, number] {
  const { x, y } = toPoint(value, subject);
  if (Number.isInteger(x) && Number.isInteger(y)) return [x, y];
  throw invalid(
    subject,
    'a cell, in whole numbers (cellAt finds the cell at a point)',
    Number.isInteger(x) ? y : x,
  );
}

function checkCost(value: unknown, subject: string): void {
  if (typeof value !== 'number' || !(value >= 0 && value <= 1e9))
    throw invalid(subject, 'a number from 0 to 1e9', value);
}

export function findPath(
  this: Component,
  from: VectorLike,
  to: VectorLike,
  options: PathOptions = {},
): Point[] | null {
  const handle = componentHandleOf(this);
  const { runtime } = handle.owner;
  handle.readable();
  runtime.checkOptions(options, keys, "findPath's options");
  const { diagonal = false, closest = false, layers = [], blocked = [], costs = {} } = options;
  if (typeof costs !== 'object' || (costs as unknown) === null || Array.isArray(costs))
    throw invalid("findPath's costs", 'an object', costs);
  for (const [name, cost] of Object.entries(costs)) checkCost(cost, `The cost of "${name}"`);
  for (const key of ['emptyCost', 'maxCost'] as const) checkCost(options[key] ?? 0, `findPath's ${key}`);
  const query = {
    ...options,
    from: toCell(from, "findPath's start"),
    to: toCell(to, "findPath's goal"),
    diagonal: checkBoolean(diagonal, "findPath's diagonal"),
    closest: checkBoolean(closest, "findPath's closest"),
    layers: checkList(layers, "findPath's layers"),
    blocked: checkList(blocked, "findPath's blocked").map((each) => toCell(each, 'A blocked cell')),
  };
  const path = runtime.core.findPath(handle.owner.id, encode(runtime, query, "findPath's options"));
  return path ? (JSON.parse(path) as [number, number][]).map(([x, y]) => ({ x, y })) : null;
}
