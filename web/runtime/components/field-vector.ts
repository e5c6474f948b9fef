import type { Heap } from '../../bridge/heap.js';
import { RowAt } from '../../bridge/layout.js';
import type { Session } from '../session.js';
import type { Row, Field } from './fields.js';
import { LiveVector, axesOf } from './vector.js';

/** What a vector needs of its component's handle. */
export interface VectorRow extends Row {
  readonly heap: Heap;
  readonly owner: { readonly runtime: Session };
  readonly stamp: number;
  readonly mark: number;
  readonly pageMark: number;
  vectors: FieldVector | undefined;
}

/** A component's vector for one of its fields. */
export let vectorOf: (handle: VectorRow, field: Field) => FieldVector;
/** Whether it still has the row that it last used. */
export let isBound: (vector: FieldVector) => boolean;
export let unbindVectors: (handle: VectorRow) => void;

/** A vector field, read and written in place. It copies its handle's addresses, so that no access visits the handle. */
export class FieldVector extends LiveVector {
  readonly #heap: Heap;
  readonly #field: Field;
  #stamp = -1;
  /** In words. */
  #stampAt = 0;
  /** In doubles. */
  #xAt = 0;
  #mark = 0;
  #pageMark = 0;
  readonly #handle: VectorRow;
  readonly #next: FieldVector | undefined;

  constructor(handle: VectorRow, field: Field) {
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
  #bind(): VectorRow {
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
