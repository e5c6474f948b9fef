// How each type of field is read and written. Numbers never leave JavaScript; anything that is not plainly
// right goes to the core, so that parsing and its errors exist once.

import { RowAt } from '../bridge/layout.js';
import type { Cell } from './cell.js';
import { FieldData } from './field-data.js';
import { vectorOf, type Point } from './vector.js';

/** The type of a component's field: see docs/components.md. */
export type FieldType =
  | 'number'
  | 'integer'
  | 'boolean'
  | 'string'
  | 'enum'
  | 'vector2'
  | 'color'
  | 'angle'
  | 'duration'
  | 'entity'
  | 'asset'
  | 'list'
  | 'json';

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

  numberIn(cell: Cell): number {
    return cell.readable().double(cell.row + RowAt.data + this.offset);
  }

  setNumber(cell: Cell, value: unknown): void {
    if (this.accepts(value))
      cell.writable().f64[(cell.row + RowAt.data + this.offset) >> 3] = value as number;
    else this.setSlowly(cell, value);
  }

  setVector(cell: Cell, value: unknown): void {
    const isPair = Array.isArray(value) && value.length === 2;
    const x: unknown = isPair ? value[0] : (value as Partial<Point> | null | undefined)?.x;
    const y: unknown = isPair ? value[1] : (value as Partial<Point> | null | undefined)?.y;
    if (!this.accepts(x) || !this.accepts(y)) {
      this.setSlowly(cell, value);
      return;
    }
    const { f64 } = cell.writable();
    const at = (cell.row + RowAt.data + this.offset) >> 3;
    f64[at] = x as number;
    f64[at + 1] = y as number;
  }

  setSlowly(cell: Cell, value: unknown): void {
    cell.write({ [this.name]: value ?? null });
  }
}

/** The property that stands for a field on a component's prototype. */
export function accessorFor(
  field: Field,
  reflected: ReflectedField,
  cellOf: (component: never) => Cell,
): PropertyDescriptor & ThisType<never> {
  const at = RowAt.data + field.offset;
  const { options = [], readOnly = false } = reflected;
  const slow = {
    get(this: never): unknown {
      return cellOf(this).read(field.index);
    },
    set(this: never, value: unknown): void {
      field.setSlowly(cellOf(this), value);
    },
  };
  switch (reflected.type) {
    case 'number':
    case 'angle':
    case 'duration':
      return {
        get() {
          const cell = cellOf(this);
          return cell.readable().double(cell.row + at);
        },
        set(value: unknown) {
          field.setNumber(cellOf(this), value);
        },
      };
    case 'integer':
      return {
        get() {
          const cell = cellOf(this);
          return cell.readable().i32[(cell.row + at) >> 2];
        },
        set(value: number) {
          const cell = cellOf(this);
          if (field.accepts(value) && (value | 0) === value)
            cell.writable().i32[(cell.row + at) >> 2] = value;
          else field.setSlowly(cell, value);
        },
      };
    case 'boolean':
    case 'enum': {
      const values: readonly unknown[] = reflected.type === 'enum' ? options : [false, true];
      return {
        get() {
          const cell = cellOf(this);
          return values[cell.readable().byte(cell.row + at)];
        },
        set(value: unknown) {
          const cell = cellOf(this);
          const index = readOnly ? -1 : values.indexOf(value);
          if (index >= 0 && field.accepts(index)) cell.writable().u8[cell.row + at] = index;
          else field.setSlowly(cell, value);
        },
      };
    }
    case 'vector2':
      return {
        get() {
          return vectorOf(cellOf(this), field);
        },
        set(value: unknown) {
          field.setVector(cellOf(this), value);
        },
      };
    case 'entity':
      return {
        ...slow,
        get() {
          const cell = cellOf(this);
          return cell.link.runtime.nodes.living(cell.readable().word(cell.row + at));
        },
      };
    case 'list':
    case 'json': {
      const dataOf = (cell: Cell): FieldData => {
        cell.readable();
        return ((cell.data ??= [])[field.index] ??= new FieldData(cell, reflected, field.index));
      };
      const isList = reflected.type === 'list';
      return {
        get() {
          const data = dataOf(cellOf(this));
          return isList ? data.list() : data.json();
        },
        set(value: unknown) {
          dataOf(cellOf(this)).assign(value);
        },
      };
    }
    default:
      return slow;
  }
}
