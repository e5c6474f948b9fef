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

/** Every field of an instance with no overrides, by the index of each of its types. None if it cannot be resolved. */
export function valuesOfDefinition(
  { core }: Runtime,
  name: string,
): Readonly<Record<number, Data | undefined>> {
  try {
    return JSON.parse(core.definitionValues(name)) as Record<number, Data>;
  } catch {
    return {};
  }
}

/** The engine does not write an override that equals the definition's value. This puts back those that `old` had. */
export function withAgreeingOverrides(tree: Tree, id: number, record: Data, old: Data): Data {
  let whole = record;
  for (const name of tree.definition(id) ? Object.keys(dataIn(old, 'components')) : []) {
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
    if (source?.components) return false;
    next = source?.parent;
  }
  return true;
}

/** The definition that gives an instance of `name` its value for a field; none if the default stands. */
export function definitionThatSets(
  definitions: Definitions,
  name: string,
  type: ReflectedType,
  field: string,
): string | undefined {
  const seen = new Set<string>();
  const search = (current: unknown): string | undefined => {
    if (typeof current !== 'string' || seen.has(current)) return undefined;
    seen.add(current);
    const { source = {} } = definitions.get(current) ?? {};
    const listed = [source.components].flat().filter(isData);
    if (propertyFor(dataIn(source, 'properties'), type, field)) return current;
    if (listed.some((components) => Object.hasOwn(dataIn(components, type.name), field))) return current;
    for (const base of [source.parent, source.family].flat().reverse()) {
      const found = search(base);
      if (found) return found;
    }
    return undefined;
  };
  return search(name);
}
