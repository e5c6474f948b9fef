import { invalid } from '../../bridge/errors.js';
import { checkFinite } from '../support/checks.js';
import { angleOf, sine } from '../support/trigonometry.js';

/** A plain pair of coordinates. */
export interface Point {
  x: number;
  y: number;
}

/** Wherever a vector is given. It is copied. */
export type VectorLike = Readonly<Point> | readonly [number, number];

/** Powers of two, by which a length is scaled exactly if its square would be out of range. */
const huge = 4.149515568880993e180;
const tiny = 1 / huge;

function lengthOf(x: number, y: number): number {
  const square = x * x + y * y;
  if (square > 1e-290 && square < Infinity) return Math.sqrt(square);
  const scale = square < 1 ? huge : tiny;
  return Math.sqrt(x * scale * (x * scale) + y * scale * (y * scale)) / scale;
}

function unit(x: number, y: number): Vector {
  const length = lengthOf(x, y) || 1;
  return new FreeVector(x / length, y / length);
}

/**
 * A point or a direction, with arithmetic that never changes it. One that a field gives is a live view: reading and
 * writing `x` and `y` reads and writes the field.
 */
export abstract class Vector implements Point {
  abstract get x(): number;
  abstract set x(value: number);
  abstract get y(): number;
  abstract set y(value: number);

  plus(other: VectorLike): Vector {
    const { x, y } = toPoint(other, "plus's vector");
    return new FreeVector(this.x + x, this.y + y);
  }

  minus(other: VectorLike): Vector {
    const { x, y } = toPoint(other, "minus's vector");
    return new FreeVector(this.x - x, this.y - y);
  }

  /** A vector multiplies each axis by its own. */
  times(factor: number | VectorLike): Vector {
    if (typeof factor !== 'object') {
      checkFinite(factor, "times's factor");
      return new FreeVector(this.x * factor, this.y * factor);
    }
    const { x, y } = toPoint(factor, "times's factor");
    return new FreeVector(this.x * x, this.y * y);
  }

  length(): number {
    return lengthOf(this.x, this.y);
  }

  /** The same direction with a length of 1. The zero vector gives zero. */
  normalized(): Vector {
    return unit(this.x, this.y);
  }

  dot(other: VectorLike): number {
    const { x, y } = toPoint(other, "dot's vector");
    return this.x * x + this.y * y + 0;
  }

  distanceTo(point: VectorLike): number {
    const { x, y } = toPoint(point, "distanceTo's point");
    return lengthOf(x - this.x, y - this.y);
  }

  /** Towards the point, with a length of 1; zero if it is there already. */
  directionTo(point: VectorLike): Vector {
    const { x, y } = toPoint(point, "directionTo's point");
    return unit(x - this.x, y - this.y);
  }

  /** Radians clockwise from the x axis, from −π to π, as an entity's `rotation` is. */
  angle(): number {
    return angleOf(this.x, this.y);
  }

  /** Turned clockwise by radians. */
  rotated(angle: number): Vector {
    const sin = sine(checkFinite(angle, "rotated's angle"));
    const cos = sine(angle, 1);
    const { x, y } = this;
    return new FreeVector(x * cos - y * sin, x * sin + y * cos);
  }

  /** A share of the way to the point: 0 gives this, and 1 exactly the point. It goes on beyond both. */
  lerp(point: VectorLike, share: number): Vector {
    const to = toPoint(point, "lerp's point");
    if (checkFinite(share, "lerp's share") === 1) return new FreeVector(to.x, to.y);
    const { x, y } = this;
    return new FreeVector(x + (to.x - x) * share, y + (to.y - y) * share);
  }

  /** A plain copy, which no longer follows. For a copy with arithmetic, use `vec`. */
  clone(): Point {
    return { x: this.x, y: this.y };
  }

  toJSON(): Point {
    return this.clone();
  }

  *[Symbol.iterator](): Iterator<number> {
    yield this.x;
    yield this.y;
  }
}

Object.defineProperty(Vector.prototype, Symbol.for('nodejs.util.inspect.custom'), {
  value(this: Vector) {
    return this.clone();
  },
});

/** A vector that holds its own numbers. */
class FreeVector extends Vector {
  declare x: number;
  declare y: number;

  constructor(x: number, y: number) {
    super();
    // Adding 0 turns −0 into 0, which strict comparisons would tell apart.
    this.x = x + 0;
    this.y = y + 0;
  }
}

/** A new vector, from two numbers or as a copy of any point. */
export function vec(x: number, y: number): Vector;
export function vec(point: VectorLike): Vector;
export function vec(x: number | VectorLike, y?: number): Vector {
  if (typeof x !== 'object') return new FreeVector(checkFinite(x, "vec's x"), checkFinite(y, "vec's y"));
  const point = toPoint(x, "vec's point");
  return new FreeVector(point.x, point.y);
}

type Axes = Readonly<Record<keyof Point, PropertyDescriptor>>;

export function axesOf({ prototype }: { prototype: Point }): Axes {
  const { x, y } = Object.getOwnPropertyDescriptors(prototype);
  return { x: { ...x, enumerable: true }, y: { ...y, enumerable: true } };
}

/** A vector that stands for something in a game. */
export abstract class LiveVector extends Vector {
  /** It takes its class's accessors for its own, since spreading and comparing see no others. */
  constructor({ x, y }: Axes) {
    super();
    Object.defineProperty(this, 'x', x);
    Object.defineProperty(this, 'y', y);
  }
}

/** A point that cannot be written, with a vector's arithmetic. */
export type ReadonlyVector = Readonly<Omit<Vector, 'toJSON' | typeof Symbol.iterator>>;

const arithmetic = Object.fromEntries(
  Object.entries(Object.getOwnPropertyDescriptors(Vector.prototype)).filter(
    ([name]) => name !== 'constructor' && name !== 'toJSON',
  ),
);

/** Adds methods that are not enumerable, so the point still compares equal to a plain one. */
export const withArithmetic = (point: Point): ReadonlyVector =>
  Object.defineProperties(point, arithmetic) as ReadonlyVector;

export function toPoint(value: unknown, subject: string): Point {
  const isPair = Array.isArray(value) && value.length === 2;
  if (!isPair && (typeof value !== 'object' || value === null || !('x' in value))) {
    throw invalid(subject, 'a vector, as [x, y] or {x, y}', value);
  }
  const x: unknown = isPair ? value[0] : (value as Point).x;
  const y: unknown = isPair ? value[1] : (value as Point).y;
  // The subjects' texts are joined only for an error.
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y } as Point;
  return { x: checkFinite(x, `${subject}.x`), y: checkFinite(y, `${subject}.y`) };
}
