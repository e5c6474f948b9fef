import type { Vector, VectorLike } from '../../runtime/components/vector.js';

/** The way to one cell from everywhere on a map, from `flowField`. It follows edits of the tiles. */
export interface FlowField {
  /** The unit vector to walk along from a point of the world. It is zero in the goal's cell, in a wall, and where there is no way. */
  direction(point: VectorLike): Vector;
  /** What the way from a point's cell costs, as for `findPath`; `Infinity` if there is none. */
  cost(point: VectorLike): number;
}
