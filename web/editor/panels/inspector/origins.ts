// What a field would hold if its node did not say otherwise, and the way back to that.

import type { ComponentType } from '../../../runtime/components/component-types.js';
import type { ReflectedField } from '../../../runtime/components/fields.js';
import {
  definitionThatSets,
  propertyFor,
  readDefinitions,
  valuesOfDefinition,
} from '../../../tooling/document/inheritance.js';
import { dataIn, withMember, without, type Data } from '../../../tooling/document/records.js';
import type { Tree } from '../../../tooling/tree.js';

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
  const name = tree.definition(id);
  const values = name ? valuesOfDefinition(tree.runtime, name)[index] : undefined;
  const definitions = values && readDefinitions(tree.runtime);
  const originOf = (field: ReflectedField): Origin => ({
    value: values ? values[field.name] : field.default,
    from: definitions && definitionThatSets(definitions, name ?? '', reflected, field.name),
    isInherited: values !== undefined,
  });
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
