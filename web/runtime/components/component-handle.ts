import { EngineError } from '../../bridge/errors.js';
import type { Heap } from '../../bridge/heap.js';
import { Life, PageAt, RowAt } from '../../bridge/layout.js';
import type { Caches } from '../caches.js';
import type { NodeRef, GameNode } from '../nodes/game-node.js';
import type { ChangeLog } from '../session.js';
import { unbindVectors, type FieldVector } from './field-vector.js';
import type { Field } from './fields.js';
import type { Home } from './live-json.js';
import type { ReflectedType } from './reflected-type.js';
import { decode, encode, type ValueContext } from './values.js';

/** The object that an author gets for a component. Its class is `Component`. */
export type ComponentObject = Record<string, unknown>;

/** The hooks that run when data gives a component its values. */
interface LoadSpec {
  readonly beforeLoad?: (values: Record<string, unknown>) => unknown;
  afterLoad?(owner: never): void;
}

/** A kind of component, as its handles see it. `ComponentType` has the details. */
export interface RowType {
  readonly name: string;
  readonly index: number;
  readonly reflected: ReflectedType;
  readonly fields: readonly Field[];
  readonly spec: LoadSpec | undefined;
  wrap(handle: ComponentHandle): ComponentObject;
  handleAt(row: number): ComponentHandle;
}

/** What a component's handle needs of its game. */
export interface RowContext extends ValueContext {
  readonly caches: Caches;
  readonly journal: ChangeLog & { beforeWrite(handle: ComponentHandle): void };
  readonly types: { isCurrent(type: RowType): boolean };
}

/** The node that has a component, as the component's handle sees it. `NodeHandle` has the details. */
export interface RowOwner extends NodeRef {
  readonly runtime: RowContext;
  readonly id: number;
  readonly node: GameNode;
  readable(): number;
  component(type: RowType): ComponentHandle | undefined;
  gone(): never;
}

/** Points from a component's object, and from its vectors, to the component's row in wasm memory. */
export class ComponentHandle {
  readonly heap: Heap;
  readonly type: RowType;
  readonly owner: RowOwner;
  row = 0;
  /** A copy of the row's stamp, which tells whether the row is still this component's. -1 after a rewind. */
  stamp = -1;
  mark = 0;
  pageMark = 0;
  local: Record<string, unknown> | undefined = undefined;
  /** The owner's next component. This and `vectors` are linked lists, since an array would be larger than the handle. */
  next: ComponentHandle | undefined = undefined;
  vectors: FieldVector | undefined = undefined;
  /** By field index, for lists and JSON. */
  data: (Pick<Home, 'invalidate'> | undefined)[] | undefined = undefined;
  #object: ComponentObject | undefined;
  /** The count of rewinds when it last had its row. */
  #epoch = 0;

  constructor(type: RowType, owner: RowOwner, row: number, page: number) {
    this.heap = owner.runtime.heap;
    this.type = type;
    this.owner = owner;
    this.bind(row, page);
  }

  bind(row: number, page: number): void {
    this.#epoch = this.owner.runtime.rewinds;
    this.row = row;
    this.stamp = this.heap.word(row);
    this.mark = page + this.heap.byte(row + RowAt.placeInPage);
    this.pageMark = page + PageAt.anyMarks;
  }

  /** After a rewind anything may lie at the old address, -1 included. Nothing is ever written at 0. */
  unbind(): void {
    this.row = 0;
    this.stamp = -1;
    this.local = undefined;
    unbindVectors(this);
  }

  /** Whether the game has been rewound since this last had a row. The component may still exist at another address. */
  get wasRewound(): boolean {
    return this.#epoch !== this.owner.runtime.rewinds;
  }

  get object(): ComponentObject {
    return (this.#object ??= this.type.wrap(this));
  }

  isPresent(): boolean {
    return this.heap.i32[this.row >> 2] === this.stamp;
  }

  readable(): Heap {
    return this.isPresent() ? this.heap : this.#findAgain();
  }

  /** Call it just before a write. It marks the row as changed, for physics and drawing. */
  writable(): Heap {
    const { heap } = this;
    if (heap.isGuarded || !this.isPresent()) this.#checkWrite();
    heap.u8[this.mark] = 0xff;
    heap.u8[this.pageMark] = 0xff;
    return heap;
  }

  /** The slow way, for the types that are not plain numbers in memory. */
  read(field: number): unknown {
    this.readable();
    const { runtime } = this.owner;
    return decode(runtime, runtime.core.readField(this.row, field));
  }

  /** The slow way: the core parses and checks the values, and sets all or none. */
  write(values: Record<string, unknown>): void {
    this.readable();
    const { runtime } = this.owner;
    runtime.writer.writeFields(this.row, encode(runtime, values, this.type.name));
    if (!this.data) return;
    for (const { name, index } of this.type.fields) if (name in values) this.data[index]?.invalidate();
  }

  #checkWrite(): void {
    this.readable();
    if (this.heap.readOnly) {
      const advice = 'Make the change in update, or keep it in this.local.';
      throw new EngineError(
        'READ_ONLY',
        `${this.type.name} cannot change while the world is being drawn. ${advice}`,
      );
    }
    if (this.heap.isWatched) this.owner.runtime.journal.beforeWrite(this);
    this.heap.onWrite?.();
  }

  #findAgain(): Heap {
    const { owner, type } = this;
    if (owner.life === Life.dead) owner.gone();
    const current =
      this.wasRewound && owner.runtime.types.isCurrent(type) ? owner.component(type) : undefined;
    if (current !== this) {
      throw new EngineError(
        'DESTROYED',
        `Cannot use this ${type.name}: it was removed from ${owner.label()}.`,
      );
    }
    return this.heap;
  }
}
