import { invalid } from '../../bridge/errors.js';
import type { Heap } from '../../bridge/heap.js';
import { RowAt } from '../../bridge/layout.js';
import type { ComponentHandle } from './component-handle.js';
import { checkFinite } from '../support/checks.js';
import type { Field } from './fields.js';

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

/** A handle's vector for one of its fields. */
export let vectorOf: (handle: ComponentHandle, field: Field) => FieldVector;
/** Whether it still has the row that it last used. */
export let isBound: (vector: FieldVector) => boolean;
export let unbindVectors: (handle: ComponentHandle) => void;

/** A vector field, read and written in place. It copies its handle's addresses, so that no access visits the handle. */
export class FieldVector extends Vector {
  readonly #heap: Heap;
  readonly #field: Field;
  #stamp = -1;
  /** In words. */
  #stampAt = 0;
  /** In doubles. */
  #xAt = 0;
  #mark = 0;
  #pageMark = 0;
  readonly #handle: ComponentHandle;
  readonly #next: FieldVector | undefined;

  constructor(handle: ComponentHandle, field: Field) {
    super(fieldAxes);
    this.#heap = handle.heap;
    this.#field = field;
    this.#handle = handle;
    this.#next = handle.vectors;
    this.#bind();
  }

  get x(): number {
    const heap = this.#heap;
    return heap.i32[this.#stampAt] === this.#stamp ? (heap.f64[this.#xAt] ?? 0) : this.#readSlowly(0);
  }

  set x(value: number) {
    const heap = this.#heap;
    if (this.#field.accepts(value) && !heap.isGuarded && heap.i32[this.#stampAt] === this.#stamp) {
      heap.f64[this.#xAt] = value;
      heap.u8[this.#mark] = heap.u8[this.#pageMark] = 0xff;
    } else {
      this.#writeSlowly(0, value);
    }
  }

  get y(): number {
    const heap = this.#heap;
    return heap.i32[this.#stampAt] === this.#stamp ? (heap.f64[this.#xAt + 1] ?? 0) : this.#readSlowly(1);
  }

  set y(value: number) {
    const heap = this.#heap;
    if (this.#field.accepts(value) && !heap.isGuarded && heap.i32[this.#stampAt] === this.#stamp) {
      heap.f64[this.#xAt + 1] = value;
      heap.u8[this.#mark] = heap.u8[this.#pageMark] = 0xff;
    } else {
      this.#writeSlowly(1, value);
    }
  }

  #readSlowly(axis: number): number {
    const { heap, owner, row } = this.#bind();
    const value = heap.f64[this.#xAt + axis] ?? 0;
    const { automatic, index } = this.#field;
    return value === 0 && automatic ? owner.runtime.core.automaticValue(row, index, axis) : value;
  }

  #writeSlowly(axis: number, value: unknown): void {
    const handle = this.#bind();
    if (this.#field.accepts(value)) handle.writable().f64[this.#xAt + axis] = value as number;
    else {
      // As they are stored, so that an automatic axis stays so.
      const [x, y] = handle.heap.f64.subarray(this.#xAt, this.#xAt + 2);
      handle.write({ [this.#field.name]: { x, y, [axis ? 'y' : 'x']: value ?? null } });
    }
  }

  /** Throws if the component has gone. */
  #bind(): ComponentHandle {
    const handle = this.#handle;
    handle.readable();
    // A field whose 0 stands for another value always goes the slow way.
    this.#stamp = this.#field.automatic ? -1 : handle.stamp;
    this.#stampAt = handle.row >> 2;
    this.#xAt = (handle.row + RowAt.data + this.#field.offset) >> 3;
    this.#mark = handle.mark;
    this.#pageMark = handle.pageMark;
    return handle;
  }

  static {
    vectorOf = (handle, field) => {
      handle.readable();
      let vector = handle.vectors;
      while (vector !== undefined && vector.#field !== field) vector = vector.#next;
      return vector ?? (handle.vectors = new FieldVector(handle, field));
    };
    isBound = (vector) => vector.#heap.i32[vector.#stampAt] === vector.#stamp;
    unbindVectors = (handle) => {
      for (let vector = handle.vectors; vector; vector = vector.#next) {
        vector.#stampAt = 0;
        vector.#stamp = -1;
      }
    };
  }
}

const fieldAxes = axesOf(FieldVector);
