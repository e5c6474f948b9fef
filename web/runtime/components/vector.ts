import { invalid } from '../../bridge/errors.js';
import { checkFinite } from '../support/checks.js';

/** A plain pair of coordinates. */
export interface Point {
  x: number;
  y: number;
}

/** Wherever a vector is given. It is copied. */
export type VectorLike = Readonly<Point> | readonly [number, number];

type Axes = Readonly<Record<keyof Point, PropertyDescriptor>>;

export function axesOf({ prototype }: { prototype: Point }): Axes {
  const { x, y } = Object.getOwnPropertyDescriptors(prototype);
  return { x: { ...x, enumerable: true }, y: { ...y, enumerable: true } };
}

/** A live view: reading and writing `x` and `y` reads and writes what it stands for. */
export abstract class Vector implements Point {
  abstract get x(): number;
  abstract set x(value: number);
  abstract get y(): number;
  abstract set y(value: number);

  /** @internal It takes its class's accessors for its own, since spreading and comparing see no others. */
  constructor({ x, y }: Axes) {
    Object.defineProperty(this, 'x', x);
    Object.defineProperty(this, 'y', y);
  }

  /** A plain copy, which no longer follows. */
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

export function toPoint(value: unknown, subject: string): Point {
  const isPair = Array.isArray(value) && value.length === 2;
  if (!isPair && (typeof value !== 'object' || value === null || !('x' in value))) {
    throw invalid(subject, 'a vector, as [x, y] or {x, y}', value);
  }
  const [x, y] = isPair ? (value as unknown[]) : [(value as Point).x, (value as Point).y];
  return { x: checkFinite(x, `${subject}.x`), y: checkFinite(y, `${subject}.y`) };
}
