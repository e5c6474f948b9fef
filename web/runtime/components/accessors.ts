import { RowAt } from '../../bridge/layout.js';
import type { ComponentHandle } from './component-handle.js';
import { FieldData } from './field-data.js';
import { vectorOf } from './field-vector.js';
import type { Field, ReflectedField } from './fields.js';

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
        return ((handle.data ??= [])[field.index] ??= new FieldData(
          handle,
          reflected,
          field.index,
        )) as FieldData;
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
