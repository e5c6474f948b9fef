// What a field would hold if its node did not say otherwise, and the way back to that.

import type { ComponentType } from '../../../runtime/components/component-types.js';
import type { ReflectedField } from '../../../runtime/components/fields.js';
import {
  baseOfEntity,
  definitionThatSets,
  followLinks,
  inheritedFrom,
  keysIn,
  propertyFor,
  readDefinitions,
  valuesOfDefinition,
  type Definitions,
} from '../../../tooling/document/inheritance.js';
import { dataIn, withMember, without, type Data } from '../../../tooling/document/records.js';
import type { Tree } from '../../../tooling/tree.js';
import { openDefinition } from '../../model/definitions/open-definition.js';

export interface Origin {
  readonly value: unknown;
  /** The definition that gives it; none for the field's default. */
  readonly from: string | undefined;
  /** Whether the node is an instance of a definition that has this component. */
  readonly isInherited: boolean;
}

/** Gives the origin of each of a component's fields, by name. */
export function originsOf(
  tree: Tree,
  id: number,
  { index, reflected }: ComponentType,
): ReadonlyMap<string, Origin> {
  const { runtime } = tree;
  const { definition = '', part = '' } = baseOfEntity(tree, id) ?? {};
  const definitions: Definitions = definition ? readDefinitions(runtime) : new Map();
  const step = (from: number, key: string): number | undefined =>
    key === '..'
      ? tree.parent(from)
      : tree.children(from).find((child) => runtime.core.partKeyOf(child) === key);
  const originsIn = (name: string, path: string) => {
    const values = valuesOfDefinition(runtime, name, path)[index];
    return (field: ReflectedField): Origin => ({
      value: values ? followLinks(values[field.name], id, step) : field.default,
      from: values && definitionThatSets(definitions, name, reflected, field.name, path),
      isInherited: values !== undefined,
    });
  };
  // While a definition is edited alone, what it says itself is the override, of what it inherits.
  const open = openDefinition()?.target;
  const [base, keys] = open?.name === definition ? inheritedFrom(open.source, keysIn(part)) : [];
  const own = originsIn(definition, part);
  const inherited = keys && originsIn(typeof base === 'string' ? base : '', keys.join('/'));
  const originOf = (field: ReflectedField): Origin => {
    const origin = own(field);
    return inherited && [undefined, definition].includes(origin.from) ? inherited(field) : origin;
  };
  return new Map(reflected.fields.map((field) => [field.name, originOf(field)]));
}

export const ownPropertiesOf = (tree: Tree, id: number): Data =>
  tree.has(id) ? ((JSON.parse(tree.runtime.core.ownPropertiesOf(id)) as Data | null) ?? {}) : {};

/** Changes what has no setter, by loading the node again from an altered record. Call it within an edit. */
export function rewrite(tree: Tree, id: number, change: (record: Data) => Data, path: string): void {
  const scene = tree.closest(id, 'scene') ?? 0;
  const [record = {}] = tree.describe(scene, [id], path);
  tree.overwrite(scene, new Map([[id, change(record)]]), path);
  tree.finishLoading([id]);
}

/** Takes away the node's own value, and its own property if that is what sets the field. */
export function revertField(tree: Tree, id: number, type: ComponentType, field: string, path: string): void {
  const own = ownPropertiesOf(tree, id);
  const key = propertyFor(own, type.reflected, field);
  if (key) {
    // A bare property also sets other components' fields of that name, which each keep it as their own.
    const kept = tree
      .components(id)
      .map((each) => each.type.reflected)
      .filter((other) => other !== type.reflected && other.fields.some(({ name }) => name === field))
      .filter((other) => propertyFor(own, other, field) === key);
    const change = (record: Data): Data => {
      const properties = dataIn(record, 'properties');
      const qualified = Object.fromEntries(kept.map(({ name }) => [`${name}.${field}`, properties[key]]));
      return withMember(record, 'properties', { ...without(properties, key), ...qualified });
    };
    rewrite(tree, id, change, path);
  }
  tree.write(id, type, { [field]: originsOf(tree, id, type).get(field)?.value ?? null });
}
