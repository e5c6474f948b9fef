// Keeps the entries of instances in step with their definitions' children, as the engine does when it loads a scene.

import { rootKey, type Entries, type Entry } from './entries.js';
import { keysIn } from './inheritance.js';
import { isSame, mapReferences, type Data } from './records.js';
import type { Vocabulary } from './vocabulary.js';

export const partPathOf = (record: Data | undefined): string =>
  typeof record?.part === 'string' ? record.part : '';

export const partKeyOf = (record: Data | undefined): string | undefined => keysIn(partPathOf(record)).at(-1);

/** The entries that the game does not show: parts that their definition no longer has, and what is out of the tree. */
export function hiddenKeys(entries: Entries, vocabulary: Vocabulary): Set<number> {
  const shown = [rootKey];
  for (const key of shown) {
    for (const child of entries.get(key)?.children ?? [])
      if (!vocabulary.isLostPart(entries.get(child)?.data)) shown.push(child);
  }
  const hidden = new Set(shown.length < entries.size ? entries.keys() : []);
  if (hidden.size > 0) for (const key of shown) hidden.delete(key);
  return hidden;
}

function referredKeys(entries: Entries): Set<number> {
  const keys = new Set<number>();
  for (const { data } of entries.values()) mapReferences(data, (key) => (keys.add(key), key));
  return keys;
}

/** The entries that a document has added for parts that its file did not list. They are no step of undo. */
export class AddedParts {
  /** By parent and part, so that a part gets the same key again, which later steps of undo may use. */
  readonly #keys = new Map<string, number>();

  /** Adds the parts that instances lack, and puts them in order. Gives the entries that change. */
  complete(entries: Entries, vocabulary: Vocabulary, newKey: () => number): Map<number, Entry> {
    const changes = new Map<number, Entry>();
    const entryAt = (key: number): Entry | undefined => changes.get(key) ?? entries.get(key);
    const ours = new Set(this.#keys.values());
    const isUntouched = (key: number): boolean => {
      const { data = {}, children = [] } = entryAt(key) ?? {};
      return ours.has(key) && Object.keys(data).length === 2 && 'part' in data && children.every(isUntouched);
    };
    let referred: Set<number> | undefined;
    const isNeeded = (key: number): boolean =>
      !isUntouched(key) ||
      (referred ??= referredKeys(entries)).has(key) ||
      (entryAt(key)?.children.some(isNeeded) ?? false);
    const add = (parent: number, data: Data): number => {
      const name = JSON.stringify([parent, data]);
      let key = this.#keys.get(name) ?? newKey();
      const old = entryAt(key);
      if (old?.parent === parent && isSame(old.data, data)) return key;
      if (old) key = newKey();
      this.#keys.set(name, key);
      changes.set(key, { kind: 'entity', data, parent, children: [] });
      return key;
    };

    const pending = [rootKey];
    for (const key of pending) {
      const entry = entryAt(key);
      if (!entry || vocabulary.isLostPart(entry.data)) continue;
      const { definition, removedChildren, keepsOrder } = entry.data;
      const removed: unknown[] = Array.isArray(removedChildren) ? removedChildren : [];
      const defined = vocabulary.baseOf(entry.data)?.children ?? [];
      let children = entry.children;
      if (defined.length > 0 || children.some((child) => ours.has(child))) {
        const claims = new Map<string | undefined, number>();
        // What the file or the user has made comes before what was only added here.
        for (const child of children.toSorted((a, b) => Number(isUntouched(a)) - Number(isUntouched(b)))) {
          const part = partKeyOf(entryAt(child)?.data);
          if (!claims.has(part)) claims.set(part, child);
        }
        const path = keysIn(partPathOf(entry.data));
        const parts = defined
          .filter((part) => !removed.includes(part.key))
          .map(
            (part) => claims.get(part.key) ?? add(key, { definition, part: [...path, part.key].join('/') }),
          );
        const isPart = new Set(parts);
        const listed = children.filter((child) => isPart.has(child) || isNeeded(child));
        children = [...new Set(keepsOrder ? [...listed, ...parts] : [...parts, ...listed])];
        if (!isSame(children, entry.children)) changes.set(key, { ...entry, children });
      }
      for (const child of children) pending.push(child);
    }
    return changes;
  }
}

/** The key of the instance that an entry is a part of, or else its own. */
function instanceOf(entries: Entries, key: number): number {
  let top = key;
  for (let entry; (entry = entries.get(top)) && partPathOf(entry.data) !== '';) top = entry.parent;
  return top;
}

/** The keys of the whole instances that these entries belong to, with all their parts. */
export function wholeInstances(entries: Entries, keys: readonly number[]): Set<number> {
  const all = new Set(keys.map((key) => instanceOf(entries, key)));
  for (const key of all) {
    for (const child of entries.get(key)?.children ?? [])
      if (partPathOf(entries.get(child)?.data) !== '') all.add(child);
  }
  return all;
}
