// How each type of field is read and written. Numbers never leave JavaScript; anything that is not plainly
// right goes to the core, so that parsing and its errors exist once.

import { RowAt } from '../../bridge/layout.js';
import type { ComponentHandle } from './component-handle.js';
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

  numberIn(handle: ComponentHandle): number {
    return handle.readable().double(handle.row + RowAt.data + this.offset);
  }

  setNumber(handle: ComponentHandle, value: unknown): void {
    if (this.accepts(value))
      handle.writable().f64[(handle.row + RowAt.data + this.offset) >> 3] = value as number;
    else this.setSlowly(handle, value);
  }

  setVector(handle: ComponentHandle, value: unknown): void {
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

  setSlowly(handle: ComponentHandle, value: unknown): void {
    handle.write({ [this.name]: value ?? null });
  }
}

/** The property that stands for a field on a component's prototype. */
export function accessorFor(
  field: Field,
  reflected: ReflectedField,
  componentHandleOf: (component: never) => ComponentHandle,
): PropertyDescriptor & ThisType<never> {
  const at = RowAt.data + field.offset;
  const { options = [], readOnly = false } = reflected;
  const slow = {
    get(this: never): unknown {
      return componentHandleOf(this).read(field.index);
    },
    set(this: never, value: unknown): void {
      field.setSlowly(componentHandleOf(this), value);
    },
  };
  switch (reflected.type) {
    case 'number':
    case 'angle':
    case 'duration':
      return {
        get() {
          const handle = componentHandleOf(this);
          return handle.readable().double(handle.row + at);
        },
        set(value: unknown) {
          field.setNumber(componentHandleOf(this), value);
        },
      };
    case 'integer':
      return {
        get() {
          const handle = componentHandleOf(this);
          return handle.readable().i32[(handle.row + at) >> 2];
        },
        set(value: number) {
          const handle = componentHandleOf(this);
          if (field.accepts(value) && (value | 0) === value)
            handle.writable().i32[(handle.row + at) >> 2] = value;
          else field.setSlowly(handle, value);
        },
      };
    case 'boolean':
    case 'enum': {
      const values: readonly unknown[] = reflected.type === 'enum' ? options : [false, true];
      return {
        get() {
          const handle = componentHandleOf(this);
          return values[handle.readable().byte(handle.row + at)];
        },
        set(value: unknown) {
          const handle = componentHandleOf(this);
          const index = readOnly ? -1 : values.indexOf(value);
          if (index >= 0 && field.accepts(index)) handle.writable().u8[handle.row + at] = index;
          else field.setSlowly(handle, value);
        },
      };
    }
    case 'vector2':
      return {
        get() {
          return vectorOf(componentHandleOf(this), field);
        },
        set(value: unknown) {
          field.setVector(componentHandleOf(this), value);
        },
      };
    case 'entity':
      return {
        ...slow,
        get() {
          const handle = componentHandleOf(this);
          return handle.owner.runtime.nodes.living(handle.readable().word(handle.row + at));
        },
      };
    case 'list':
    case 'json': {
      const dataOf = (handle: ComponentHandle): FieldData => {
        handle.readable();
        return ((handle.data ??= [])[field.index] ??= new FieldData(handle, reflected, field.index));
      };
      const isList = reflected.type === 'list';
      return {
        get() {
          const data = dataOf(componentHandleOf(this));
          return isList ? data.list() : data.json();
        },
        set(value: unknown) {
          dataOf(componentHandleOf(this)).assign(value);
        },
      };
    }
    default:
      return slow;
  }
}
