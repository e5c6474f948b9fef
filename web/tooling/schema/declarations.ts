import type { FieldType, ReflectedField } from '../../runtime/components/fields.js';
import type { Reflection } from './reflection.js';
import type { ReflectedType } from '../../runtime/components/reflected-type.js';
import type { ResourceType } from '../../runtime/assets/request.js';

/** What reading a field gives, and what else writing one takes. */
const types: Record<Exclude<FieldType, 'enum' | 'list'>, readonly [read: string, written?: string]> = {
  number: ['number'],
  integer: ['number'],
  boolean: ['boolean'],
  string: ['string'],
  vector2: ['Vector', 'VectorLike'],
  color: ['string', 'string | number | null'],
  angle: ['number', 'number | string'],
  duration: ['number', 'number | string'],
  entity: ['Entity | null'],
  asset: ['string', 'string | URL | null'],
  json: ['unknown'],
};

function typesOf(type: FieldType, field: ReflectedField): readonly [read: string, written?: string] {
  if (type === 'enum') return [(field.options ?? []).map((option) => JSON.stringify(option)).join(' | ')];
  if (type !== 'list') return types[type];
  const [read, written = read] = typesOf(field.of ?? 'json', field);
  const item = field.of === 'vector2' ? 'Readonly<Point>' : read;
  return [`ReadonlyArray<${item}>`, `ReadonlyArray<${written}>`];
}

function declareField(field: ReflectedField): string {
  const { name, doc, readOnly } = field;
  const [read, written] = typesOf(field.type, field);
  const members =
    readOnly || written === undefined
      ? [`${readOnly ? 'readonly ' : ''}${name}: ${read};`]
      : [`get ${name}(): ${read};`, `set ${name}(value: ${written});`];
  return [`/** ${doc} */`, ...members].map((line) => `  ${line}\n`).join('');
}

/** Data is parsed, so it may also spell a number or a boolean as text, and the other way round. */
const parsed: Partial<Record<FieldType, string>> = {
  number: 'number | `${number}`',
  integer: 'number | `${number}`',
  boolean: 'boolean | `${boolean}`',
  string: 'string | number | boolean',
};

function givenType(type: FieldType, field: ReflectedField): string {
  if (type === 'list') return `ReadonlyArray<${givenType(field.of ?? 'json', field)}>`;
  const [read, written = read] = typesOf(type, field);
  return parsed[type] ?? written;
}

const declareValue = (field: ReflectedField): string[] => [`${field.name}: ${givenType(field.type, field)}`];

/** As `canMove` in src/modules/flow/track.cpp. */
function declareTween(field: ReflectedField): string[] {
  const { name, type } = field;
  if (type === 'vector2')
    return [`${name}: VectorLike | number`, `'${name}.x': number`, `'${name}.y': number`];
  return ['number', 'integer', 'angle', 'duration', 'color'].includes(type) ? declareValue(field) : [];
}

const declareInterface = (name: string, members: readonly string[]): string =>
  `export interface ${name} {\n${members.map((member) => `  ${member};\n`).join('')}}`;

function byComponent(all: Iterable<ReflectedType>, declare: (field: ReflectedField) => string[]): string[] {
  return [...all].map(({ name, fields }) => {
    const members = fields.filter(({ readOnly }) => !readOnly).flatMap(declare);
    return `${name}: {\n${members.map((member) => `    ${member};\n`).join('')}  }`;
  });
}

/** The text that stands in for web/runtime/built-in-types.ts among the package's declarations. */
export function declareBuiltIns(
  { components, builtIns }: Reflection,
  assetTypes: ReadonlyMap<string, ResourceType>,
): string {
  const all = [...components.values()];
  const interfaces = all.map(
    ({ name, doc, fields }) =>
      `/** ${doc} */\ninterface ${name}Component extends ComponentBasics, MethodsOf<'${name}'> {\n` +
      `${fields.map(declareField).join('')}}\n`,
  );
  return [
    "import type { BuiltInMethods } from '../modules/generated/declarations.js';",
    "import type { ComponentBasics } from './typing/component-typing.js';",
    "import type { Entity } from './objects/entity.js';",
    "import type { Point, Vector, VectorLike } from './components/vector.js';\n",
    'type MethodsOf<Name> = Name extends keyof BuiltInMethods ? BuiltInMethods[Name] : object;\n',
    ...interfaces,
    declareInterface(
      'BuiltInComponents',
      all.map(({ name }) => `${name}: ${name}Component`),
    ),
    declareInterface('BuiltInValues', byComponent(all, declareValue)),
    declareInterface('BuiltInTweens', byComponent(builtIns.values(), declareTween)),
    declareInterface(
      'BuiltInExtensions',
      [...assetTypes].flatMap(([type, { extensions = [] }]) =>
        extensions.map((each) => `'${each}': '${type}'`),
      ),
    ),
    'export {};\n',
  ].join('\n');
}
