import { EngineError } from '../../bridge/errors.js';
import { GameNode } from '../nodes/game-node.js';
import type { ComponentHandle } from './component-handle.js';
import type { ReflectedField } from './fields.js';
import { holdsPart, Part, type Home } from './live-json.js';
import { freezeData } from './values.js';

/** The one member of the top of a field's tree. */
const valueKey = 'value';

const isDead = (item: unknown): boolean => item instanceof GameNode && !item.alive;

/** What JavaScript keeps of one component's `list` or `json` field, so that reading it again costs nothing. */
export class FieldData implements Home {
  readonly #handle: ComponentHandle;
  readonly #field: ReflectedField;
  readonly #index: number;
  readonly #top: Part;
  /** That of the caches when it last agreed with the core, or -1. */
  #epoch = -1;
  #list: readonly unknown[] | undefined;
  /** As it was when the list was last looked through, or -1 if that holds no entity. */
  #destroyedCount = -1;

  constructor(handle: ComponentHandle, field: ReflectedField, index: number) {
    this.#handle = handle;
    this.#field = field;
    this.#index = index;
    this.#top = new Part(handle.owner.runtime, {}, this);
  }

  get label(): string {
    return `${this.#handle.type.name}.${this.#field.name}`;
  }

  json(): unknown {
    this.refresh();
    return this.#top.read(valueKey);
  }

  /** A frozen array. Items of the type `json` are live. */
  list(): readonly unknown[] {
    const { caches } = this.#handle.owner.runtime;
    this.refresh();
    const known = this.#list;
    if (known && (this.#destroyedCount < 0 || this.#destroyedCount === caches.destroyedCount)) return known;
    const items = known ?? this.#readItems();
    const list = items.some(isDead) ? items.map((item) => (isDead(item) ? null : item)) : items;
    this.#destroyedCount = list.some((item) => item instanceof GameNode) ? caches.destroyedCount : -1;
    return (this.#list = Object.freeze(list));
  }

  assign(value: unknown): void {
    const handle = this.#handle;
    // What was read, changed and is now assigned back is in the core already.
    if (this.#top.holds(valueKey, value) && this.#isCurrent && !handle.heap.readOnly) return;
    handle.write({ [this.#field.name]: value ?? null });
    if (holdsPart(value)) {
      this.#top.assign(valueKey, value, handle.read(this.#index));
      this.#noteRead();
    } else {
      // Plain data need not be decoded until it is read.
      this.#top.assign(valueKey, null, null);
      this.#top.forwardAdditions(valueKey, value);
    }
  }

  refresh(): void {
    if (this.#isCurrent) return;
    try {
      this.#top.reload(valueKey, this.#handle.read(this.#index));
      this.#noteRead();
    } catch (error) {
      // What was read from a component stays readable once that has gone.
      if (!(error instanceof EngineError)) throw error;
    }
  }

  edit(json: string): void {
    const handle = this.#handle;
    handle.readable();
    handle.owner.runtime.writer.editField(handle.row, this.#field.name, json);
    // The core rewrites the paths in a built-in's data.
    if (handle.type.reflected.builtIn) this.invalidate();
  }

  invalidate(): void {
    this.#epoch = -1;
  }

  get #isCurrent(): boolean {
    return this.#epoch === this.#handle.owner.runtime.caches.epoch;
  }

  #noteRead(): void {
    this.#epoch = this.#handle.owner.runtime.caches.epoch;
    this.#list = undefined;
  }

  #readItems(): readonly unknown[] {
    const { of } = this.#field;
    if (of === 'json') return [...(this.#top.read(valueKey) as unknown[])];
    const items = this.#top.data[valueKey] as readonly [number, number][];
    return of === 'vector2' ? freezeData(items.map(([x, y]) => ({ x, y }))) : items;
  }
}
