import { EngineError } from '../../bridge/errors.js';
import type { Heap } from '../../bridge/heap.js';
import { Life, PageAt, RowAt } from '../../bridge/layout.js';
import type { Component } from './component.js';
import type { ComponentType } from './component-types.js';
import type { FieldData } from './field-data.js';
import type { NodeHandle } from '../objects/node.js';
import { decode, encode } from './values.js';
import { unbindVectors, type FieldVector } from './vector.js';

/** Ties a component object and its vectors to one row of a pool. */
export class ComponentHandle {
  readonly heap: Heap;
  readonly type: ComponentType;
  readonly owner: NodeHandle;
  row = 0;
  /** -1, which no row has, once it has lost its row. */
  stamp = -1;
  mark = 0;
  pageMark = 0;
  local: Record<string, unknown> | undefined = undefined;
  /** The handle's next handle. This and `vectors` are chains because an array would be larger than all else here. */
  next: ComponentHandle | undefined = undefined;
  vectors: FieldVector | undefined = undefined;
  /** By field index, for lists and JSON. */
  data: (FieldData | undefined)[] | undefined = undefined;
  #object: Component | undefined;
  /** The count of rewinds when it last had its row. */
  #epoch = 0;

  constructor(type: ComponentType, owner: NodeHandle, row: number, page: number) {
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

  /** It lost its row to a rewind, and may have one again. */
  get wasRewound(): boolean {
    return this.#epoch !== this.owner.runtime.rewinds;
  }

  get object(): Component {
    return (this.#object ??= this.type.wrap(this));
  }

  isPresent(): boolean {
    return this.heap.i32[this.row >> 2] === this.stamp;
  }

  readable(): Heap {
    return this.isPresent() ? this.heap : this.#findAgain();
  }

  /** For a write that will happen: it tells the core's watchers. */
  writable(): Heap {
    const { heap } = this;
    if (heap.isGuarded || !this.isPresent()) this.#clearWrite();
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

  #clearWrite(): void {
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
