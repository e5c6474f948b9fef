// Where a field's value comes from: see the ladder in docs/definitions.md.

import type { Runtime } from '../../runtime/runtime.js';
import { dataIn, isData, valueAt, withValue, type Data } from './records.js';
import type { Tree } from '../tree.js';
import type { ReflectedType } from '../../runtime/components/reflected-type.js';

export interface DefinitionSource {
  /** Empty if the game's code gave it. */
  readonly file: string;
  readonly source: Data;
}

export type Definitions = ReadonlyMap<string, DefinitionSource>;

export function readDefinitions({ core }: Runtime): Definitions {
  return new Map(Object.entries(JSON.parse(core.definitionSources()) as Record<string, DefinitionSource>));
}

/** An instance with no overrides, or one of its parts. A reference to another part is `{$part: path}`. */
export interface Resolved {
  /** Among its parent's children. */
  readonly key: string;
  readonly name: string;
  readonly active: boolean;
  readonly definition: string;
  readonly properties: Data | null;
  /** `type` is the type's index, and `values` has every field. */
  readonly components: readonly { type: number; isDisabled: boolean; values: Data }[];
  readonly children: readonly Resolved[];
}

/** None if it is not defined, or lacks something that it needs. */
export function resolveDefinition({ core }: Runtime, name: string): Resolved | undefined {
  try {
    return name === '' ? undefined : (JSON.parse(core.describeDefinition(name)) as Resolved);
  } catch {
    return undefined;
  }
}

export const keysIn = (path: string): string[] => (path === '' ? [] : path.split('/'));

export function partAt(whole: Resolved | undefined, path: string): Resolved | undefined {
  return keysIn(path).reduce((holder, key) => holder?.children.find((child) => child.key === key), whole);
}

/** What a scene file would say that an entity starts from. For a part, `definition` is that of the whole instance. */
export function baseOfEntity(tree: Tree, id: number): { definition: string; part: string } | undefined {
  try {
    const [definition, part] = JSON.parse(tree.runtime.core.baseOfEntity(id)) as [string, string];
    return definition === '' ? undefined : { definition, part };
  } catch {
    // It is gone, or a hot reload has taken its definition away.
    return undefined;
  }
}

/** Replaces each `{$part: path}` in a value. */
export function mapLinks(value: unknown, replace: (path: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLinks(item, replace));
  if (!isData(value)) return value;
  const members = Object.entries(value);
  if (members.length === 1 && typeof value.$part === 'string') return replace(value.$part);
  return Object.fromEntries(members.map(([key, member]) => [key, mapLinks(member, replace)]));
}

/** Replaces each `{$part: path}` with a reference to what the path leads to from `start`, or with null. */
export const followLinks = (
  value: unknown,
  start: number,
  step: (from: number, key: string) => number | undefined,
): unknown =>
  mapLinks(value, (path) => {
    const id = keysIn(path).reduce<number | undefined>(
      (from, key) => (from === undefined || key === '.' || key === '' ? from : step(from, key)),
      start,
    );
    return id === undefined ? null : { $entity: id };
  });

/** What a definition's source says about one of its parts. */
export const sourceAt = (source: Data, keys: readonly string[]): Data =>
  keys.reduce((holder, key) => dataIn(dataIn(holder, 'children'), key), source);

/** Every field of an instance with no overrides, by the index of each of its types. None if it cannot be resolved. */
export function valuesOfDefinition(
  runtime: Runtime,
  name: string,
  part = '',
): Readonly<Record<number, Data | undefined>> {
  const { components = [] } = partAt(resolveDefinition(runtime, name), part) ?? {};
  return Object.fromEntries(components.map(({ type, values }) => [type, values]));
}

/** The engine does not write an override that equals the definition's value. This puts back those that `old` had. */
export function withAgreeingOverrides(tree: Tree, id: number, record: Data, old: Data): Data {
  let whole = record;
  for (const name of record.definition ? Object.keys(dataIn(old, 'components')) : []) {
    for (const [field, value] of Object.entries(dataIn(dataIn(old, 'components'), name))) {
      const keys = ['components', name, field];
      if (valueAt(record, keys) !== undefined) continue;
      const type = tree.runtime.types.named(name);
      const index = type.reflected.fields.findIndex((each) => each.name === field);
      if (index >= 0 && tree.read(id, type, index) === JSON.stringify(value))
        whole = withValue(whole, keys, value);
    }
  }
  return whole;
}

/** The key among `properties` that sets a field, if any. */
export function propertyFor(properties: Data, type: ReflectedType, field: string): string | undefined {
  const keys = type.builtIn ? [`${type.name}.${field}`] : [`${type.name}.${field}`, field];
  return keys.find((key) => Object.hasOwn(properties, key));
}

/** Whether a definition only holds properties, and so cannot be spawned. */
export function isPropertyGroup(definitions: Definitions, name: string): boolean {
  const seen = new Set<unknown>();
  for (let next: unknown = name; typeof next === 'string' && !seen.has(next);) {
    seen.add(next);
    const source: Data | undefined = definitions.get(next)?.source;
    if (source?.components ?? source?.children) return false;
    next = source?.parent;
  }
  return true;
}

/** The definition and the path in it that a part of `source` starts from, if any. */
export function inheritedFrom(
  source: Data,
  keys: readonly string[],
): [name: unknown, keys: readonly string[]] {
  const depth = keys.findLastIndex((_, index) => sourceAt(source, keys.slice(0, index + 1)).definition) + 1;
  return [depth > 0 ? sourceAt(source, keys.slice(0, depth)).definition : source.parent, keys.slice(depth)];
}

/** The definition that gives an instance of `name`, or a part of one, its value for a field; none if the default stands. */
export function definitionThatSets(
  definitions: Definitions,
  name: string,
  type: ReflectedType,
  field: string,
  part = '',
): string | undefined {
  const seen = new Set<string>();
  const search = (current: unknown, keys: readonly string[]): string | undefined => {
    if (typeof current !== 'string' || seen.has(current)) return undefined;
    seen.add(current);
    const { source: whole = {} } = definitions.get(current) ?? {};
    const source = sourceAt(whole, keys);
    const listed = [source.components].flat().filter(isData);
    if (propertyFor(dataIn(source, 'properties'), type, field)) return current;
    if (listed.some((components) => Object.hasOwn(dataIn(components, type.name), field))) return current;
    for (const family of [source.family].flat().reverse()) {
      const found = search(family, []);
      if (found) return found;
    }
    return search(...inheritedFrom(whole, keys));
  };
  return search(name, keysIn(part));
}
