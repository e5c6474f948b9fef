// The space that a component's numbers are in, and the way between that and the world.

import type { Point, Rectangle } from '../../../index.js';
import type { Pose } from '../../../tooling/tree.js';

/** A vector as a field holds it. */
export type Pair = readonly [number, number];

/** Its origin and one unit along each of its axes, as they lie in the world. */
export interface Space {
  readonly origin: Point;
  readonly x: Point;
  readonly y: Point;
}

export const zero: Point = { x: 0, y: 0 };
export const worldSpace: Space = { origin: zero, x: { x: 1, y: 0 }, y: { x: 0, y: 1 } };

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
export const lengthOf = ({ x, y }: Point): number => Math.hypot(x, y);
export const angleOf = ({ x, y }: Point): number => Math.atan2(y, x);
export const polar = (angle: number, length: number): Point =>
  times({ x: Math.cos(angle), y: Math.sin(angle) }, length);
export const pointOf = ([x, y]: Pair): Point => ({ x, y });

/** Without the noise that a rotation leaves. Adding 0 turns -0 into 0. */
export const clean = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;
export const pairOf = ({ x, y }: Point): Pair => [clean(x), clean(y)];

export const centreOf = ({ x, y, width, height }: Rectangle): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});

export const boxAround = ({ x, y }: Point, [width, height]: Pair): Rectangle => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

export function spaceOf({ x, y, rotation, scaleX, scaleY }: Pose): Space {
  const { x: cos, y: sin } = polar(rotation, 1);
  return { origin: { x, y }, x: times({ x: cos, y: sin }, scaleX), y: times({ x: -sin, y: cos }, scaleY) };
}

/** Negative if the space is mirrored, and 0 if it is scaled to nothing. */
export const determinantOf = ({ x, y }: Space): number => x.x * y.y - x.y * y.x;

export const fromSpace = (space: Space, { x, y }: Point): Point =>
  plus(space.origin, plus(times(space.x, x), times(space.y, y)));

export function intoSpace(space: Space, point: Point): Point {
  const { x, y } = minus(point, space.origin);
  const along = { x: x * space.y.y - y * space.y.x, y: y * space.x.x - x * space.x.y };
  return times(along, 1 / determinantOf(space));
}

/** The same axes, about one of its own points. */
export const shifted = (space: Space, to: Point): Space => ({ ...space, origin: fromSpace(space, to) });

/** Whether its axes run along the grid. */
export const isUpright = ({ x, y }: Space): boolean => Math.abs(x.x * x.y) + Math.abs(y.x * y.y) < 1e-9;
