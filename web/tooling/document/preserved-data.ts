import type { InvalidValue } from './invalid-values.js';
import { filterComponents, isSame, mapReferences, patch, valueAt, withValue, type Data } from './records.js';
import type { Difference, SceneSync } from './scene-sync.js';
import type { Entries } from './entries.js';

/** A node as written in its file and as the game loaded it. References use the game's ids. */
export interface Original {
  readonly file: string;
  readonly written: Data;
  /**
   * `written` for pasting in another file. It leaves out paths that the game did not load, since it cannot
   * adjust those.
   */
  readonly portable: Data;
  readonly shown: Data;
}

/**
 * The editor preserves data that the game cannot load, such as an unknown component. This tracks what one
 * edit does to that data.
 */
export class PreservedData {
  readonly #path: string;
  readonly #entries: Entries;
  readonly #sceneSync: SceneSync;
  readonly #removed: [id: number, component: string][] = [];
  /** The node that each copy was made from, by the copy's id. */
  readonly #originals = new Map<number, Pick<Original, 'written' | 'shown'>>();
  /** By node id, the replacement of each invalid value; undefined removes the value. */
  readonly #replacements = new Map<number, Map<InvalidValue, unknown>>();

  constructor(path: string, entries: Entries, sceneSync: SceneSync) {
    this.#path = path;
    this.#entries = entries;
    this.#sceneSync = sceneSync;
  }

  /** Takes a component that the game does not define out of an entity's record. */
  remove(id: number, component: string): void {
    this.#removed.push([id, component]);
  }

  /** Starts a copy's record from its original's, so that it keeps the data that the game never loaded. */
  noteCopy(id: number, original: Original): void {
    const written = original.file === this.#path ? original.written : original.portable;
    this.#originals.set(id, { written, shown: original.shown });
  }

  /** Writes another value in place of one that the game does not accept. */
  replaceValue(id: number, invalid: InvalidValue, value: unknown): void {
    const { toGame } = this.#sceneSync;
    // A file may not refer to what it does not hold.
    const checked = mapReferences(value, (key) => (toGame(key) === undefined ? undefined : key));
    this.#replacements.set(id, new Map(this.#replacements.get(id)).set(invalid, checked));
  }

  /** Takes values that the game does not accept out of a node's record. */
  drop(id: number, invalidValues: readonly InvalidValue[]): void {
    for (const invalid of invalidValues) this.replaceValue(id, invalid, undefined);
  }

  /** Adds the preserved data to the edit's difference. Gives the keys of the nodes that the game must load again. */
  putInto(after: Difference): number[] {
    const sceneSync = this.#sceneSync;
    for (const [id, component] of this.#removed) {
      const key = sceneSync.keyOf(id) ?? -1;
      const entry = after.get(key) ?? this.#entries.get(key);
      if (entry)
        after.set(key, { ...entry, data: filterComponents(entry.data, (name) => name !== component) });
    }
    const replaced = [...this.#replacements.keys()].flatMap((id) => sceneSync.keyOf(id) ?? []);
    return [...new Set([...after.keys(), ...replaced])].filter((key) => this.#restore(key, after));
  }

  /** Adds the preserved data to one node's new record. Gives true if the game must then load the node again. */
  #restore(key: number, after: Difference): boolean {
    const { toFile, vocabulary } = this.#sceneSync;
    const [id, old] = [this.#sceneSync.idOf(key) ?? 0, this.#entries.get(key)];
    const entry = after.has(key) ? after.get(key) : old;
    if (!entry) return false;
    const original = mapReferences(this.#originals.get(id), toFile);
    const invalidValues = vocabulary.invalidValuesIn(original?.written ?? old?.data, entry.kind);
    if (!original && invalidValues.length === 0) return false;
    const merged = original
      ? patch(original.written, vocabulary.knownPart(original.shown, entry.kind), entry.data)
      : entry.data;
    const restored = {
      ...entry,
      data: this.#withInvalidValues(id, merged, invalidValues, this.#replacements.get(id)),
    };
    if (isSame(restored, old)) after.delete(key);
    else if (invalidValues.length > 0 || !isSame(restored, entry)) after.set(key, restored);
    return after.get(key) === restored;
  }

  /**
   * Puts invalid values back in a record. Each stays until it is replaced, its field is set, or its component
   * is removed.
   */
  #withInvalidValues(
    id: number,
    record: Data,
    invalidValues: readonly InvalidValue[],
    replacements?: ReadonlyMap<InvalidValue, unknown>,
  ): Data {
    return invalidValues.reduce((data, invalid) => {
      const { keys, value, type } = invalid;
      const present = valueAt(data, keys);
      const isSet = present !== undefined && !isSame(present, value);
      const hasGone =
        type && !this.#sceneSync.tree.components(id).some((each) => each.type.index === type.index);
      return isSet || hasGone
        ? data
        : withValue(data, keys, replacements?.has(invalid) ? replacements.get(invalid) : value);
    }, record);
  }
}
