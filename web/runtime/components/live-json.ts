// The objects and arrays of a `json` field. Each is a Proxy over a decoded copy, so reads stay in JavaScript, and
// each write sends the core just what changed. The data is a tree, as in a save: nothing is in two places at once.

import { EngineError, invalid } from '../../bridge/errors.js';
import { GameNode } from '../nodes/game-node.js';
import { decode, encode, type ValueContext } from './values.js';

interface Context extends ValueContext {
  readonly caches: { readonly copies: Copy[] };
}

type Data = Record<string, unknown>;
type Path = (string | number)[];

/** The field that a tree of parts belongs to. */
export interface Home {
  /** As `Bag.items`. */
  readonly label: string;
  /** Brings the tree up to date with the core. */
  refresh(): void;
  /** Has the core make one change, or throws: see src/core/world/field_editing.h. */
  edit(json: string): void;
  /** The core may read the last change otherwise than JavaScript did. */
  invalidate(): void;
}

/** A part that was assigned somewhere while it still had a place, and the copy that went there. */
export interface Copy {
  readonly source: Part;
  readonly holder: Part;
  readonly key: string;
  readonly data: Data;
}

/** A longer jump is a mistake, such as a tick or an id for an index, and would fill the memory with nulls. */
const maxGap = 1_000_000;

/** By its data, and by its proxy. */
const parts = new WeakMap<object, Part>();

const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !(value instanceof GameNode);

/** Assigning to "__proto__" would not make a member. */
function setMember(data: Data, key: string, value: unknown): void {
  if (key !== '__proto__') data[key] = value;
  else Object.defineProperty(data, key, { value, writable: true, enumerable: true, configurable: true });
}

/** Only for a value that has been encoded, and so has no cycle. */
export function holdsPart(value: unknown): boolean {
  if (!isData(value)) return false;
  return parts.has(value) || (typeof value.toJSON !== 'function' && Object.values(value).some(holdsPart));
}

/** One object or array, and the handler of its proxy. Taken out of its field, it goes on as ordinary data. */
export class Part implements ProxyHandler<Data> {
  readonly data: Data;
  readonly #runtime: Context;
  /** Set only on the top of a field's tree, whose one member is the field's value. */
  readonly #home: Home | undefined;
  #parent: Part | undefined;
  /** Where it was last seen in its parent. An array may have shifted since. */
  #key = '';
  #proxy: Data | undefined;
  /** The member that the last read found missing or null. */
  #gap: string | undefined;

  constructor(runtime: Context, data: Data, home?: Home) {
    this.data = data;
    this.#runtime = runtime;
    this.#home = home;
    parts.set(data, this);
  }

  get proxy(): Data {
    if (!this.#proxy) parts.set((this.#proxy = new Proxy(this.data, this)), this);
    return this.#proxy;
  }

  /** A member as the author sees it. */
  read(key: string): unknown {
    const value = this.data[key];
    this.#gap = value == null ? key : undefined;
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof GameNode) return value.alive ? value : null;
    let part = parts.get(value);
    if (!part) {
      if (!Object.hasOwn(this.data, key)) return value;
      part = new Part(this.#runtime, value as Data);
      part.#parent = this;
    }
    if (part.#parent === this) part.#key = key;
    return part.proxy;
  }

  /** Whether that very object is the member. */
  holds(key: string, value: unknown): boolean {
    const part = isData(value) ? parts.get(value) : undefined;
    return part !== undefined && part.data === this.data[key];
  }

  /** Follows the core, which has stored `fresh` for what the author gave. */
  assign(key: string, given: unknown, fresh: unknown): void {
    this.#change(() => this.reload(key, fresh, given));
  }

  /**
   * `(bag.keys ??= []).push(key)` pushes to the author's own array, of which the field has a copy. So when an empty array
   * or object fills a gap that was just read, what is added to it is added to the copy too.
   */
  forwardAdditions(key: string, given: unknown): void {
    const isGap = this.#gap === key;
    this.#gap = undefined;
    if (!isGap || !isData(given) || parts.has(given) || !Object.isExtensible(given)) return;
    const prototype = Object.getPrototypeOf(given) as object;
    if ((prototype !== Object.prototype && prototype !== Array.prototype) || Object.keys(given).length > 0)
      return;
    this.#refresh();
    const copy = this.read(key) as Data;
    const set = (target: object, name: string, value: unknown, receiver: unknown): boolean => {
      // Reading first lets `((a ??= {}).b ??= []).push(c)` fill a gap at each level.
      if (copy[name] !== value) copy[name] = value;
      return Reflect.set(target, name, value, receiver);
    };
    if (isData(copy)) Object.setPrototypeOf(given, new Proxy(prototype, { set }));
  }

  /** Takes a member's new contents. By default the objects that the author holds keep their places. */
  reload(key: string, fresh: unknown, given: unknown = this.data[key]): void {
    this.#release(this.data[key]);
    setMember(this.data, key, this.#graft(key, given, fresh));
  }

  get(data: Data, key: string | symbol): unknown {
    this.#refresh();
    if (typeof key === 'symbol') return Reflect.get(data, key);
    const value = this.read(key);
    return typeof value === 'function' && Array.isArray(data) ? (arrayMethods.get(key) ?? value) : value;
  }

  has(data: Data, key: string | symbol): boolean {
    this.#refresh();
    return key in data;
  }

  ownKeys(data: Data): (string | symbol)[] {
    this.#refresh();
    return Reflect.ownKeys(data);
  }

  getOwnPropertyDescriptor(data: Data, key: string | symbol): PropertyDescriptor | undefined {
    this.#refresh();
    const descriptor = Reflect.getOwnPropertyDescriptor(data, key);
    if (descriptor) descriptor.value = this.read(key as string);
    return descriptor;
  }

  set(data: Data, key: string | symbol, value: unknown, receiver: unknown = this.#proxy): boolean {
    // An object that merely inherits from this one.
    if (receiver !== this.#proxy) return Reflect.set({}, key, value, receiver);
    this.#refresh();
    if (typeof key === 'symbol') throw invalid(`A key of ${this.#label()}`, 'text', key);
    if (this.holds(key, value)) return true;
    const gap = this.#gap;
    if (Array.isArray(data)) this.#setItem(data.length, key, value);
    else this.#setMember(key, value);
    this.#gap = gap;
    this.forwardAdditions(key, value);
    return true;
  }

  deleteProperty(data: Data, key: string | symbol): boolean {
    return !this.getOwnPropertyDescriptor(data, key) || this.set(data, key, undefined);
  }

  defineProperty(data: Data, key: string | symbol, descriptor: PropertyDescriptor): boolean {
    const { configurable, enumerable, writable } = descriptor;
    const isOrdinary = 'value' in descriptor && ![configurable, enumerable, writable].includes(false);
    return isOrdinary && this.set(data, key, descriptor.value);
  }

  preventExtensions(): boolean {
    return false;
  }

  setPrototypeOf(): boolean {
    return false;
  }

  /** As one change, so that it is made whole or not at all. Gives the items that it took out. */
  splice(start: number, count: number, given: readonly unknown[]): unknown[] {
    const list = this.data as unknown as unknown[];
    const path = this.#path();
    const label = this.#label(path);
    const items = Array.from(given, (item, index) =>
      encode(this.#runtime, item ?? null, `${label}[${String(start + index)}]`, path.length + 2),
    );
    const json = `[${items.join()}]`;
    this.#top().#home?.edit(`[${JSON.stringify(path)},${String(start)},${String(count)},${json}]`);
    const removed = Array.from({ length: count }, (_, index) => this.read(String(start + index)));
    this.#change(() => {
      for (const item of removed) this.#release(item);
      const added = (decode(this.#runtime, json) as unknown[]).map((fresh, index) =>
        this.#graft(String(start + index), given[index], fresh),
      );
      const replaced = Math.min(count, added.length);
      for (let index = 0; index < replaced; index++) list[start + index] = added[index];
      if (count >= added.length) list.splice(start + replaced, count - replaced);
      // Spread into a call, a long list would overflow the stack.
      else for (const item of added.slice(replaced).concat(list.splice(start + replaced))) list.push(item);
    });
    return removed;
  }

  #setItem(length: number, key: string, value: unknown): void {
    const index = Number(key === 'length' ? value : key);
    if (!Number.isInteger(index) || index < 0 || (key !== 'length' && String(index) !== key)) {
      if (key === 'length') throw invalid(`${this.#label()}.length`, 'a whole number from 0', value);
      throw invalid(`An index of the list ${this.#label()}`, 'a whole number from 0', key);
    }
    if (index - length > maxGap) {
      const gap = `${String(index - length)} nulls, and the most is ${String(maxGap)}`;
      throw new EngineError('LIMIT_EXCEEDED', `That would pad ${this.#label()} with ${gap}. Use an object.`);
    }
    const start = Math.min(index, length);
    const padding = new Array<unknown>(index - start).fill(null);
    if (key === 'length') this.splice(start, length - start, padding);
    else this.splice(start, index < length ? 1 : 0, [...padding, value]);
  }

  /** As in JSON, a member that is undefined is no member. */
  #setMember(key: string, value: unknown): void {
    const runtime = this.#runtime;
    const { data } = this;
    const path = this.#path();
    const json = encode(runtime, value, `${this.#label(path)}.${key}`, path.length + 2);
    const name = encode(runtime, key, 'A key');
    const home = this.#top().#home;
    home?.edit(`[${JSON.stringify(path)},${name}${json && ','}${json}]`);
    if (json) {
      this.assign(key, value, decode(runtime, json));
    } else {
      this.#change(() => {
        this.#release(data[key]);
        Reflect.deleteProperty(data, key);
      });
    }
    // The object may now read as an entity, and half of a surrogate pair is stored as another character.
    if ('$entity' in data || name.includes('\uFFFD')) home?.invalidate();
  }

  /** To assign a part and then take it from its old place, as a swap does, is to move it: who holds it follows. */
  #change(write: () => void): void {
    const { caches } = this.#runtime;
    const earlier = caches.copies.splice(0);
    write();
    for (const { source, holder, key: lastKey, data } of earlier) {
      // Someone holds the copy itself.
      if (parts.has(data) || !source.#isFreeFor(holder)) continue;
      const key = holder.#keyOf(data, lastKey);
      if (holder.data[key] === data) holder.reload(key, data, source.data);
    }
  }

  /** Gives what to store for `fresh`, a decoded copy of `given`, with the parts of `given` that have no other place. */
  #graft(key: string, given: unknown, fresh: unknown): unknown {
    if (!isData(fresh) || !isData(given) || !holdsPart(given)) return fresh;
    const source = parts.get(given);
    if (Array.isArray(given) !== Array.isArray(fresh)) return fresh;
    if (source && !source.#isFreeFor(this)) {
      this.#runtime.caches.copies.push({ source, holder: this, key, data: fresh });
      return fresh;
    }
    const members = source ? source.#refill(fresh) : given;
    const part = source ?? new Part(this.#runtime, fresh);
    part.#parent = this;
    part.#key = key;
    for (const [name, member] of Object.entries(fresh))
      if (isData(member)) setMember(part.data, name, part.#graft(name, members[name], member));
    return part.data;
  }

  /** Gives its former members. */
  #refill(fresh: Data): Data {
    const { data } = this;
    const former = { ...data };
    for (const member of Object.values(former)) this.#release(member);
    if (Array.isArray(data)) data.length = 0;
    else for (const key of Object.keys(data)) Reflect.deleteProperty(data, key);
    for (const [key, member] of Object.entries(fresh)) setMember(data, key, member);
    return former;
  }

  #release(member: unknown): void {
    const part = isData(member) ? parts.get(member) : undefined;
    if (part && part.#parent === this) part.#parent = undefined;
  }

  #isFreeFor(holder: Part): boolean {
    const top = this.#top();
    return !top.#home && top !== holder.#top() && this.#runtime === holder.#runtime;
  }

  #keyOf(member: Data, lastKey: string): string {
    const { data } = this;
    return Array.isArray(data) && (data as Data)[lastKey] !== member ? String(data.indexOf(member)) : lastKey;
  }

  #top(): Part {
    return this.#parent ? this.#parent.#top() : this;
  }

  #refresh(): void {
    this.#top().#home?.refresh();
  }

  /** From the field's value. */
  #path(): Path {
    const parent = this.#parent;
    if (!parent || parent.#home) return [];
    const path = parent.#path();
    this.#key = parent.#keyOf(this.data, this.#key);
    path.push(Array.isArray(parent.data) ? Number(this.#key) : this.#key);
    return path;
  }

  #label(path = this.#path()): string {
    let label = this.#top().#home?.label ?? 'data';
    for (const step of path) label += typeof step === 'number' ? `[${String(step)}]` : `.${step}`;
    return label;
  }
}

const whole = (value: unknown): number => Math.trunc(Number(value)) || 0;
const clamp = (value: number, most: number): number => Math.max(0, Math.min(value, most));

function replaceAll(part: Part, items: unknown[]): Data {
  part.splice(0, (part.proxy as unknown as unknown[]).length, items);
  return part.proxy;
}

type Splicer = (part: Part, list: readonly unknown[], values: unknown[]) => unknown;

/** Left to themselves these would move the items one by one, through states that are not valid. */
const splicers: Readonly<Record<string, Splicer>> = {
  push: (part, list, items) => (part.splice(list.length, 0, items), list.length),
  unshift: (part, list, items) => (part.splice(0, 0, items), list.length),
  pop: (part, { length }) => (length === 0 ? undefined : part.splice(length - 1, 1, [])[0]),
  shift: (part, { length }) => (length === 0 ? undefined : part.splice(0, 1, [])[0]),
  splice(part, { length }, values) {
    const from = whole(values[0]);
    const start = clamp(from < 0 ? length + from : from, length);
    const count = clamp(values.length === 1 ? length : whole(values[1]), length - start);
    return part.splice(start, count, values.slice(2));
  },
  sort: (part, list, [compare]) => replaceAll(part, [...list].sort(compare as () => number)),
  reverse: (part, list) => replaceAll(part, [...list].reverse()),
};

const arrayMethods = new Map(
  Object.entries(splicers).map(([name, splicer]) => [
    name,
    function (this: unknown[], ...values: unknown[]): unknown {
      const part = parts.get(this);
      if (part) return splicer(part, this, values);
      return Reflect.apply(Reflect.get(Array.prototype, name) as () => unknown, this, values);
    },
  ]),
);
