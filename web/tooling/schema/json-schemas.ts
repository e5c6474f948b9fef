// Draft 7, which text editors support best. The schemas describe clean files: the engine also takes numbers and
// booleans as text, and checks what no schema can, such as references.

import { sceneFormat, units, type recordKeys } from '../../bridge/layout.js';
import { grammars } from '../../bridge/generated/grammars.js';
import type { Grammar, OptionDescription } from '../../bridge/reflection.js';
import type { FieldType } from '../../runtime/components/fields.js';
import type { Reflection } from './reflection.js';
import type { ReflectedType } from '../../runtime/components/reflected-type.js';

type Schema = Readonly<Record<string, unknown>>;
type Schemas = Record<string, Schema>;
/** So that the compiler holds a record's schema to the keys that the core reads. */
type SchemasOf<Kind extends keyof typeof recordKeys> = Record<(typeof recordKeys)[Kind][number], Schema>;

const text = { type: 'string' };
const id = { type: 'integer', minimum: 1, maximum: 2 ** 32 - 1 };
const listOf = (items: Schema): Schema => ({ type: 'array', items });
const tupleOf = (items: Schema, size: number): Schema => ({
  ...listOf(items),
  minItems: size,
  maxItems: size,
});
const described = (description: string, schema: Schema): Schema => ({ description, ...schema });
const shared = (name: string): Schema => ({ $ref: `#/definitions/${name}` });

function objectOf(properties: Schemas, required?: string[]): Schema {
  return { type: 'object', properties, required, additionalProperties: false };
}

/** In a definition, a reference is a path to another of its parts. */
const partReference = objectOf({ $part: text }, ['$part']);

function valueSchema(type: string, field: OptionDescription, isScene = true): Schema {
  const number = { type: 'number', minimum: field.min, maximum: field.max };
  const withUnits = (factors: object): Schema => ({
    anyOf: [
      number,
      { ...text, pattern: `^\\s*[-+]?[0-9.]+([eE][-+]?[0-9]+)?\\s*(${Object.keys(factors).join('|')})\\s*$` },
    ],
  });
  const schemas: Record<FieldType, () => Schema> = {
    number: () => number,
    integer: () => ({ ...number, type: 'integer' }),
    boolean: () => ({ type: 'boolean' }),
    string: () => text,
    enum: () => ({ enum: field.options }),
    vector2: () => ({ anyOf: [tupleOf(number, 2), objectOf({ x: number, y: number }, ['x', 'y'])] }),
    color: () => ({ anyOf: [text, { type: 'integer', minimum: 0, maximum: 0xffffff }, { type: 'null' }] }),
    angle: () => withUnits(units.angle),
    duration: () => withUnits(units.duration),
    entity: () => ({
      anyOf: [objectOf({ $entity: id }, ['$entity']), isScene ? id : partReference, { type: 'null' }],
    }),
    asset: () => ({ anyOf: [text, { type: 'null' }] }),
    list: () => listOf(valueSchema(field.of ?? 'json', field, isScene)),
    json: () => ({}),
  };
  return schemas[type as FieldType]();
}

const anyOf = (...choices: Schema[]): Schema => ({ anyOf: choices });
const orNull = (schema: Schema): Schema => anyOf(schema, { type: 'null' });

function keySchema(key: OptionDescription): Schema {
  const { grammar, arity, minItems, maxItems, endless } = key;
  const plain = valueSchema(key.options ? 'enum' : (key.of ?? key.type), key);
  const one = grammar ? grammarSchema(grammar) : key.takesNames ? anyOf(plain, text) : plain;
  if (arity === 'range') return anyOf(one, tupleOf(one, 2), ...(endless ? [{ const: endless }] : []));
  if (arity === 'several') return anyOf(one, { ...listOf(one), minItems: 1 });
  if (arity === 'byName') return { type: 'object', additionalProperties: one };
  return key.type === 'list' ? { ...listOf(one), minItems, maxItems } : one;
}

function grammarSchema(grammar: Grammar): Schema {
  const { variants, isTypeOptional, bareKey } = grammar;
  const choices = (variants ?? [grammar]).flatMap(({ name, fields }, index) => {
    const keys = Object.fromEntries(fields.map((key) => [key.name, described(key.doc, keySchema(key))]));
    const required = fields.filter((key) => key.required && !key.rivals).map((key) => key.name);
    const bare = fields.filter((key) => index === 0 && key.name === bareKey).map(keySchema);
    if (!variants) return [objectOf(keys, required), ...bare];
    const object = objectOf(
      { type: { const: name }, ...keys },
      isTypeOptional && index === 0 ? required : ['type', ...required],
    );
    const isNameEnough = !isTypeOptional && !fields.some((key) => key.required);
    return [object, ...bare, ...(isNameEnough ? [{ const: name }] : [])];
  });
  return anyOf(...choices);
}

/** Each grammar is written once in a document, as "Component.field". */
const grammarSchemas = (): Schemas =>
  Object.fromEntries(Object.entries(grammars).map(([name, field]) => [name, orNull(keySchema(field))]));

/** Only a scene holds state that the engine alone writes. */
function fieldSchemas(type: ReflectedType | undefined, isScene: boolean): Schemas {
  const fields = (type?.fields ?? []).filter((field) => isScene || !field.readOnly);
  return Object.fromEntries(
    fields.map((field) => {
      const name = `${String(type?.name)}.${field.name}`;
      const schema =
        type?.builtIn && name in grammars
          ? { allOf: [shared(name)] }
          : valueSchema(field.type, field, isScene);
      return [field.name, described(field.doc, { default: field.default, ...schema })];
    }),
  );
}

/** With `isComplete`, the game's own components are among them, so any other name is a mistake. */
function sharedSchemas({ components }: Reflection, isScene: boolean, isComplete: boolean): Schemas {
  const edits = described(
    '[column, row, gid] of each changed cell, or the packed tiles of a map that code has made.',
    { anyOf: [listOf(tupleOf({ type: 'integer' }, 3)), { type: 'object', required: ['palette', 'blocks'] }] },
  );
  const byName: Schemas = {};
  const properties: Schemas = {};
  for (const [key, type] of components) {
    if (!isScene && key !== type.name) continue;
    const fields = fieldSchemas(type, isScene);
    if (isScene && type.builtIn && type.name === 'TileMap') fields.edits = edits;
    byName[key] = described(type.doc, objectOf(fields));
    for (const [name, schema] of Object.entries(fieldSchemas(type, false))) {
      properties[`${key}.${name}`] = schema;
      // Components may give one bare name different types, and an entity that has none of them any value.
      if (!type.builtIn) properties[name] ??= { description: schema.description };
    }
  }
  const names = { enum: Object.keys(byName) };
  return {
    name: isComplete ? names : { anyOf: [names, text] },
    components: { ...objectOf(byName), additionalProperties: !isComplete && { type: 'object' } },
    properties: { type: 'object', properties },
    ...grammarSchemas(),
  };
}

function documentOf(title: string, schema: Schema, definitions: Schemas): Schema {
  return { $schema: 'http://json-schema.org/draft-07/schema#', title, ...schema, definitions };
}

export function sceneSchema(reflection: Reflection, isComplete: boolean): Schema {
  const settings = (name: string): Schemas => fieldSchemas(reflection.builtIns.get(name), true);
  const node = {
    id: described('Unique in the file.', id),
    name: text,
    active: { type: 'boolean', default: true },
  } satisfies SchemasOf<'camera'>;
  const entity = objectOf({
    ...node,
    definition: described('The definition that it is an instance of.', text),
    part: described('Which child of that definition it is, as a path of keys.', text),
    removedChildren: described("The keys of its definition's children that it does not have.", listOf(text)),
    keepsOrder: described("Its children are in the file's order, and not its definition's.", {
      type: 'boolean',
    }),
    parent: described('The id of an entity further up in the same layer.', id),
    properties: shared('properties'),
    removed: described("Components of its definition's that it does not have.", listOf(shared('name'))),
    disabled: described('Its components that are switched off.', listOf(shared('name'))),
    order: described('Its components, where their order is not the usual one.', listOf(shared('name'))),
    components: shared('components'),
  } satisfies SchemasOf<'entity'>);
  const layer = objectOf({
    ...node,
    ...settings('Layer'),
    properties: { type: 'object' },
    entities: listOf(entity),
  } satisfies SchemasOf<'layer'>);
  const scene = {
    $schema: text,
    format: { const: sceneFormat.name },
    version: { const: sceneFormat.version },
    id,
    ...settings('Scene'),
    properties: { type: 'object' },
    cameras: listOf(objectOf({ ...node, ...settings('Transform'), ...settings('Camera') })),
    layers: described('Lowest first.', listOf(layer)),
  } satisfies SchemasOf<'scene'>;
  return documentOf(
    'An Orrery scene',
    objectOf(scene, ['format', 'version']),
    sharedSchemas(reflection, true, isComplete),
  );
}

export function definitionsSchema(reflection: Reflection, isComplete: boolean): Schema {
  const common = {
    components: { anyOf: [shared('components'), listOf({ anyOf: [shared('name'), shared('components')] })] },
    properties: shared('properties'),
    removed: described('Inherited components that it does not have.', listOf(shared('name'))),
    disabled: described('Its components that are switched off.', listOf(shared('name'))),
    order: described('Its components, where their order is not the usual one.', listOf(shared('name'))),
    children: described('The entities below it, by key. Null removes an inherited one.', {
      type: 'object',
      propertyNames: { pattern: '^(?!\\.\\.?$)[^/]+$' },
      additionalProperties: orNull(shared('child')),
    }),
    childOrder: described("Its children's keys, where their order is not the usual one.", listOf(text)),
  };
  const child = objectOf({
    ...common,
    definition: described('The definition that it is an instance of.', text),
    name: described('By default its key.', text),
    active: { type: 'boolean', default: true },
  } satisfies SchemasOf<'child'>);
  const definition = objectOf({
    ...common,
    parent: described('The definition whose components and values it starts from.', text),
    family: described('Property groups, lowest first.', { anyOf: [text, listOf(text)] }),
    static: described('Spawns one instance in each scene as it loads.', { type: 'boolean' }),
  } satisfies SchemasOf<'definition'>);
  return documentOf(
    'Orrery definitions',
    { type: 'object', properties: { $schema: text }, additionalProperties: definition },
    { ...sharedSchemas(reflection, false, isComplete), child },
  );
}
