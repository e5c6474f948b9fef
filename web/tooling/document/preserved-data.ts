import type { InvalidValue } from './invalid-values.js';
import { filterComponents, isSame, mapReferences, patch, valueAt, withValue, type Data } from './records.js';
import type { Difference, SceneSync } from './scene-sync.js';
import type { Entries } from './entries.js';

/** A node as its file has it and as the game showed it, with references by the game's ids. */
export interface Original {
  readonly file: string;
  readonly written: Data;
  /** `written`, for another file: without the paths that `shown` lacks, which the game would not write anew. */
  readonly portable: Data;
  readonly shown: Data;
}

/** What one edit does to data that the game does not define or accept, and so cannot report. */
export class PreservedData {
  readonly #path: string;
  readonly #entries: Entries;
  readonly #sceneSync: SceneSync;
  readonly #removed: [id: number, component: string][] = [];
  /** Both by id. */
  readonly #originals = new Map<number, Pick<Original, 'written' | 'shown'>>();
  /** What each misfit becomes; undefined drops it. */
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

  /** Has a new node's record start from its original's, with all that the game never saw of that. */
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

  /** Completes what the game told of the edit. Gives the keys of the nodes that it must be shown again. */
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

  /** Puts into a node's new record what the game could not tell of. True if the game must then be shown it again. */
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

  /** Each stays until it is mended, its field is set, or its component goes. */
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
