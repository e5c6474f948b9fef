// How each type of field is read and written. Numbers never leave JavaScript; anything that is not plainly
// right goes to the core, so that parsing and its errors exist once.

import type { Heap } from '../../bridge/heap.js';
import { RowAt, type fieldTypes } from '../../bridge/layout.js';
import type { Point } from './vector.js';

/** The type of a component's field: see docs/components.md. */
export type FieldType = (typeof fieldTypes)[number];

/** A field as the core describes it. */
export interface ReflectedField {
  readonly name: string;
  readonly type: FieldType;
  readonly doc: string;
  readonly offset: number;
  readonly default: unknown;
  readonly of?: FieldType;
  readonly min?: number;
  readonly max?: number;
  /** The core may refuse a larger number, or a later option, because of the entity's other components. */
  readonly largestUnchecked?: number;
  readonly options?: readonly string[];
  readonly readOnly?: boolean;
  readonly automatic?: boolean;
  /** A tween may move this JSON data while it is a number. */
  readonly movable?: boolean;
}

/** What a field needs of its component's handle. */
export interface Row {
  readonly row: number;
  readable(): Heap;
  writable(): Heap;
  write(values: Record<string, unknown>): void;
}

export class Field {
  readonly name: string;
  readonly index: number;
  readonly offset: number;
  readonly automatic: boolean;
  readonly #min: number;
  readonly #max: number;

  constructor(reflected: ReflectedField, index: number) {
    this.name = reflected.name;
    this.index = index;
    this.offset = reflected.offset;
    this.automatic = reflected.automatic ?? false;
    const largest = reflected.largestUnchecked ?? Number.MAX_VALUE;
    this.#min = reflected.readOnly ? Infinity : Math.max(reflected.min ?? -Infinity, -largest);
    this.#max = Math.min(reflected.max ?? Infinity, largest);
  }

  /** Whether it is a finite number that may be stored as it is. */
  accepts(value: unknown): boolean {
    return typeof value === 'number' && value >= this.#min && value <= this.#max;
  }

  numberIn(handle: Row): number {
    return handle.readable().double(handle.row + RowAt.data + this.offset);
  }

  setNumber(handle: Row, value: unknown): void {
    if (this.accepts(value))
      handle.writable().f64[(handle.row + RowAt.data + this.offset) >> 3] = value as number;
    else this.setSlowly(handle, value);
  }

  setVector(handle: Row, value: unknown): void {
    const isPair = Array.isArray(value) && value.length === 2;
    const x: unknown = isPair ? value[0] : (value as Partial<Point> | null | undefined)?.x;
    const y: unknown = isPair ? value[1] : (value as Partial<Point> | null | undefined)?.y;
    if (!this.accepts(x) || !this.accepts(y)) {
      this.setSlowly(handle, value);
      return;
    }
    const { f64 } = handle.writable();
    const at = (handle.row + RowAt.data + this.offset) >> 3;
    f64[at] = x as number;
    f64[at + 1] = y as number;
  }

  setSlowly(handle: Row, value: unknown): void {
    handle.write({ [this.name]: value ?? null });
  }
}
