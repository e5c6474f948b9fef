import type { Field } from '../components/fields.js';
import { encode } from '../components/values.js';
import type { NodeContext } from './node-handle.js';

/** A game that spawns more kinds of data than this in turn parses some of them each time. */
const dataSlots = 8;
const maxDepth = 8;

type Data = Readonly<Record<string, unknown>>;
type Path = readonly (string | number)[];

export interface SpawnTemplate {
  readonly slot: number;
  readonly name: string;
}

/** Where a number of the data goes in a template. */
interface Spot {
  readonly type: number;
  readonly field: Field;
  readonly offset: number;
  readonly isInteger: boolean;
  address: number;
}

interface Seen {
  readonly slot: number;
  readonly flat: unknown[];
  /** Made when the data is seen for the second time. */
  template?: SpawnTemplate;
  /** By place in `flat`, once a number has differed. */
  spots?: (Spot | undefined)[];
  /** Numbers have been written into it that the core has not yet found valid. */
  isUnchecked?: boolean;
}

/** What each spawn sets for itself, so that a template leaves it out. */
const placing = {
  position: undefined,
  rotation: undefined,
  scale: undefined,
  z: undefined,
  layer: undefined,
  parent: undefined,
};

export const isPlacing = (key: string): boolean =>
  key === 'position' ||
  key === 'rotation' ||
  key === 'scale' ||
  key === 'z' ||
  key === 'layer' ||
  key === 'parent';

function isPlain(value: unknown): value is Data {
  const prototype: unknown = typeof value === 'object' && value !== null && Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === Array.prototype;
}

/**
 * Adds a value to a flat list of keys and values, which is quick to compare. False if it is not plain data.
 * `paths` gets the keys that lead to each place in the list.
 */
function flatten(value: unknown, out: unknown[], depth: number, paths?: Path[], path?: Path): boolean {
  if (paths && path) paths[out.length] = path;
  if (typeof value !== 'object' || value === null) return out.push(value) > 0;
  if (depth > maxDepth || !isPlain(value)) return false;
  // Valid data holds no functions, so none of its values can be mistaken for these.
  if (Array.isArray(value)) {
    out.push(Array);
    for (let index = 0; index < value.length; index++)
      if (!flatten(value[index], out, depth + 1, paths, path && [...path, index])) return false;
  } else {
    out.push(Object);
    for (const key in value) {
      if (depth === 0 && isPlacing(key)) continue;
      // Each spawn has its own name too.
      const member = depth === 0 && key === 'name' ? typeof value[key] : value[key];
      out.push(key);
      if (!flatten(member, out, depth + 1, paths, path && [...path, key])) return false;
    }
  }
  return out.push(flatten) > 0;
}

/** What has been spawned before, kept in the core as ready components so that it is not parsed again. */
export class SpawnTemplates {
  readonly #runtime: NodeContext;
  readonly #byName = new Map<string, SpawnTemplate>();
  /** By slot. */
  #recent: Seen[] = [];
  #misses = 0;

  constructor(runtime: NodeContext) {
    this.#runtime = runtime;
    runtime.onMemoryReplaced.add(this.forget.bind(this));
  }

  forget(): void {
    this.#byName.clear();
    this.#recent = [];
    this.#misses = 0;
  }

  /** Takes a definition's name, or data whose placing and name are ignored. */
  find(what: unknown): SpawnTemplate | undefined {
    return typeof what === 'string'
      ? (this.#byName.get(what) ?? this.#define(what))
      : this.#match(what ?? {});
  }

  #define(name: string): SpawnTemplate {
    const template = this.#keep(dataSlots + this.#byName.size, name);
    this.#byName.set(name, template);
    return template;
  }

  #match(what: unknown): SpawnTemplate | undefined {
    const flat: unknown[] = [];
    if (!isPlain(what) || Array.isArray(what) || !flatten(what, flat, 0)) return undefined;
    for (const seen of this.#recent) if (this.#fits(seen, flat, what)) return this.#update(seen, flat, what);
    const slot = this.#misses++ % dataSlots;
    this.#recent[slot] = { slot, flat };
    return undefined;
  }

  /** Whether they differ only in numbers that can be written straight into fields. */
  #fits(seen: Seen, flat: readonly unknown[], what: Data): boolean {
    const known = seen.flat;
    if (known.length !== flat.length) return false;
    let first = -1;
    for (let index = 0; index < flat.length; index++) {
      if (flat[index] === known[index]) continue;
      if (typeof flat[index] !== 'number' || typeof known[index] !== 'number') return false;
      if (first < 0) first = index;
    }
    for (let index = first; index >= 0 && index < flat.length; index++) {
      const value = flat[index] as number;
      if (value === known[index]) continue;
      const spot = (seen.spots ??= this.#spotsOf(what))[index];
      if (!spot?.field.accepts(value) || (spot.isInteger && (value | 0) !== value)) return false;
    }
    return true;
  }

  #update(seen: Seen, flat: readonly unknown[], what: Data): SpawnTemplate | undefined {
    const { core, heap } = this.#runtime;
    const template = (seen.template ??= this.#keep(seen.slot, { ...what, ...placing }));
    for (let index = 0; seen.spots && index < flat.length; index++) {
      const spot = seen.spots[index];
      if (!spot || flat[index] === seen.flat[index]) continue;
      spot.address ||= core.templateFields(seen.slot, spot.type) + spot.offset;
      // JSON has no negative zero, so neither has a spawn that is parsed.
      const value = (flat[index] as number) + 0;
      if (spot.isInteger) heap.i32[spot.address >> 2] = value;
      else heap.f64[spot.address >> 3] = value;
      seen.flat[index] = value;
      seen.isUnchecked = true;
    }
    seen.isUnchecked &&= !core.isTemplateValid(seen.slot);
    return seen.isUnchecked ? undefined : template;
  }

  #spotsOf(what: Data): (Spot | undefined)[] {
    const paths: Path[] = [];
    // Properties are applied over the components.
    if (what.properties === undefined) flatten(what, [], 0, paths, []);
    return paths.map((path) => this.#spotAt(path, what));
  }

  #spotAt([top = '', ...rest]: Path, what: Data): Spot | undefined {
    const { types } = this.#runtime;
    const isSize = top === 'size';
    if (!isSize && (top !== 'components' || Array.isArray(what.components))) return undefined;
    const [name = '', key, axis, more] = isSize ? ['', top, ...rest] : rest;
    if (key === undefined || more !== undefined) return undefined;
    if (!isSize && key === 'size' && what.size !== undefined) return undefined;
    const type = isSize ? types.builtIn('Sprite') : types.named(String(name));
    const field = type.fields.find((each) => each.name === key);
    if (!field || type.spec?.beforeLoad) return undefined;
    const kind = type.reflected.fields[field.index]?.type ?? '';
    const place = axis === undefined ? 0 : [0, 1, 'x', 'y'].indexOf(axis) % 2;
    const kinds = axis === undefined ? ['number', 'integer', 'angle', 'duration'] : ['vector2'];
    if (place < 0 || !kinds.includes(kind)) return undefined;
    const offset = field.offset + place * 8;
    return { type: type.index, field, offset, isInteger: kind === 'integer', address: 0 };
  }

  #keep(slot: number, what: unknown): SpawnTemplate {
    const runtime = this.#runtime;
    return { slot, name: runtime.writer.keepTemplate(slot, encode(runtime, what, "spawn's data")) };
  }
}
