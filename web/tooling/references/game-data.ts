// The paths in scenes and definitions, which only the schema of the game's components tells from other strings.

import type { ReflectedField } from '../../runtime/components/fields.js';
import { isData } from '../document/records.js';
import type { Vocabulary } from '../document/vocabulary.js';
import { dataReferencesAt, referencesAt, type Reference } from './reference.js';
import { nodesAt, stringsIn, textAt, walk, type SourceNode } from './source-tree.js';

export type Schema = Pick<Vocabulary, 'components' | 'definitions' | 'typeOf'>;

interface FoundField extends ReflectedField {
  readonly isBuiltIn: boolean;
}

function fieldOf(schema: Schema, component: string, name: string): FoundField | undefined {
  const type = schema.typeOf(component);
  const field = type?.fields.find((each) => each.name === name);
  return type && field && { ...field, isBuiltIn: type.builtIn };
}

const holdsPaths = ({ type, of }: ReflectedField): boolean => (of ?? type) === 'asset';

function referencesInField(field: FoundField, node: SourceNode): Reference[] {
  const strings = stringsIn([node]);
  if (holdsPaths(field)) return referencesAt(strings, 'declared');
  if (field.type !== 'json') return [];
  if (!field.isBuiltIn) return dataReferencesAt(strings);
  // As an emitter's initializers have.
  return referencesAt(
    strings.filter(({ key }) => key === 'image'),
    'declared',
  );
}

/** The names of the components that a definition has, with those that it inherits. */
function componentsOf({ definitions }: Schema, definition: unknown): string[] {
  const names: string[] = [];
  const seen = new Set<string>();
  for (let next = definition; typeof next === 'string' && !seen.has(next);) {
    seen.add(next);
    const { components, parent } = definitions.get(next)?.source ?? {};
    for (const item of [components ?? []].flat())
      names.push(...(isData(item) ? Object.keys(item) : [item as string]));
    next = parent;
  }
  return names;
}

/** What an entity is known to be made of. */
export interface Makeup {
  readonly definition: string | undefined;
  readonly components?: readonly string[];
}

/** The field that a property sets. Where the components are not known, as in a family, it may be any component's. */
function fieldForProperty(schema: Schema, name: string, makeup: Makeup): FoundField | undefined {
  const dot = name.lastIndexOf('.');
  if (dot >= 0) return fieldOf(schema, name.slice(0, dot), name.slice(dot + 1));
  const known = [...(makeup.components ?? []), ...componentsOf(schema, makeup.definition)];
  const fields = (known.length > 0 ? known : [...schema.components.keys()])
    .flatMap((component) => fieldOf(schema, component, name) ?? [])
    .filter(({ isBuiltIn }) => !isBuiltIn);
  return fields.find(holdsPaths) ?? fields[0];
}

/** `node` is the value of a property, in a scene, a definition or a map. */
export function referencesInProperty(
  schema: Schema,
  name: string,
  node: SourceNode,
  makeup: Makeup,
): Reference[] {
  if (!stringsIn([node]).some(({ span }) => span?.value.includes('.'))) return [];
  const field = fieldForProperty(schema, name, makeup);
  return field ? referencesInField(field, node) : dataReferencesAt(stringsIn([node]));
}

/** Of a field that the game does not have, only the name tells that it is for people to read. */
const isProse = ({ key }: SourceNode): boolean => /^(text|label|title|name|tooltip)$/.test(key);

function referencesInComponent(schema: Schema, component: SourceNode): Reference[] {
  return component.children.flatMap((node) => {
    const field = fieldOf(schema, component.key, node.key);
    if (field) return referencesInField(field, node);
    const strings = stringsIn([node]).filter((each) => !isProse(each) && each.span?.value.includes('.'));
    return referencesAt(strings, 'evident');
  });
}

function makeupOf(holder: SourceNode): Makeup {
  // A part of an instance may have other components than those that are listed here.
  const isPart = holder.parent?.key === 'children' ? !textAt(holder, 'definition') : !!textAt(holder, 'part');
  if (isPart) return { definition: undefined };
  const listed = nodesAt(holder, 'components');
  return {
    definition: textAt(holder, 'definition') ?? textAt(holder, 'parent'),
    components: listed.flatMap(({ span, children }) => span?.value ?? children.map(({ key }) => key)),
  };
}

/** Goes by the keys `components` and `properties` at any depth, and so takes a whole scene, one record or a definition. */
export function referencesInRecords(schema: Schema, root: SourceNode): Reference[] {
  const found: Reference[][] = [referencesAt(nodesAt(root, '$schema'), 'declared')];
  walk(root, (node) => {
    const { key, children, parent } = node;
    // A definition's children are by key, and a key may be any word.
    if (parent?.key === 'children' && parent.parent?.key !== 'children') return true;
    if (key === 'components') found.push(...children.map((child) => referencesInComponent(schema, child)));
    else if (key === 'properties' && parent) {
      const makeup = makeupOf(parent);
      for (const child of children) found.push(referencesInProperty(schema, child.key, child, makeup));
    } else return true;
    return false;
  });
  return found.flat();
}

const isDefinition = ({ children }: SourceNode): boolean =>
  children.some(({ key }) => ['components', 'properties', 'parent', 'family', 'children'].includes(key));

/** Definitions, or any other JSON. */
export function referencesInDefinitions(schema: Schema, root: SourceNode): Reference[] {
  return root.children.flatMap((member) => {
    if (member.key === '$schema') return referencesAt([member], 'declared');
    if (!isDefinition(member)) return dataReferencesAt(stringsIn([member]));
    const found = referencesInRecords(schema, { ...member, key: '' });
    return found.map((reference) => ({ ...reference, owner: member.key }));
  });
}
