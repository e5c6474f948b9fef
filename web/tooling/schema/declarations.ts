import { movableTypes } from '../../bridge/layout.js';
import { grammars } from '../../bridge/generated/grammars.js';
import type { Grammar, OptionDescription } from '../../bridge/reflection.js';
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

function typesOf(type: string, field: OptionDescription): readonly [read: string, written?: string] {
  if (type === 'enum') return [(field.options ?? []).map((option) => JSON.stringify(option)).join(' | ')];
  if (type === 'entity' && field.declaredAs !== undefined) return [`${field.declaredAs} | null`];
  if (type !== 'list') return types[type as keyof typeof types];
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
const parsed: Partial<Record<string, string>> = {
  number: 'number | `${number}`',
  integer: 'number | `${number}`',
  boolean: 'boolean | `${boolean}`',
  string: 'string | number | boolean',
};

function givenType(type: string, field: OptionDescription): string {
  if (type === 'list') return `ReadonlyArray<${givenType(field.of ?? 'json', field)}>`;
  const [read, written = read] = typesOf(type, field);
  return parsed[type] ?? written;
}

function typeOfKey(key: OptionDescription): string {
  const plain = givenType(key.options ? 'enum' : (key.of ?? key.type), key);
  const one = key.grammar?.name ?? (key.takesNames ? `${plain} | string` : plain);
  if (key.arity === 'byName') return `Readonly<Record<string, ${one}>>`;
  // A pair that was not written in place has been widened to a list.
  if (key.arity) return `${one} | ReadonlyArray<${one}>${key.endless ? ` | '${key.endless}'` : ''}`;
  return key.type === 'list' ? `ReadonlyArray<${one}>` : one;
}

function declareGrammar(grammar: Grammar): string {
  const { variants, isTypeOptional, bareKey } = grammar;
  const choices = (variants ?? [grammar]).flatMap(({ name, fields }, index) => {
    const keys = fields.map((key) => {
      const type = key.required && !key.rivals ? `: ${typeOfKey(key)}` : `?: ${typeOfKey(key)} | null`;
      return `    /** ${key.doc} */\n    readonly ${key.name}${type};\n`;
    });
    if (variants) keys.unshift(`    readonly type${isTypeOptional && index === 0 ? '?' : ''}: '${name}';\n`);
    const bare = fields.filter((key) => index === 0 && key.name === bareKey).map(typeOfKey);
    const isNameEnough = variants && !isTypeOptional && !fields.some((key) => key.required);
    return [`{\n${keys.join('')}  }`, ...bare, ...(isNameEnough ? [`'${name}'`] : [])];
  });
  return `type ${grammar.name} =\n  | ${choices.join('\n  | ')};\n`;
}

const grammarsIn = ({ grammar }: OptionDescription): Grammar[] =>
  grammar
    ? [grammar, ...(grammar.variants ?? [grammar]).flatMap(({ fields }) => fields.flatMap(grammarsIn))]
    : [];

function declareValue(field: ReflectedField, component = ''): string[] {
  const key = grammars[`${component}.${field.name}`];
  return [
    `${field.name}: ${key ? typeOfKey(key) + (key.type === 'list' ? '' : ' | null') : givenType(field.type, field)}`,
  ];
}

function declareTween(field: ReflectedField): string[] {
  const { name, type } = field;
  if (field.movable) return [`${name}: number`];
  if (!movableTypes.some((movable) => movable === type)) return [];
  return type === 'vector2'
    ? [`${name}: VectorLike | number`, `'${name}.x': number`, `'${name}.y': number`]
    : declareValue(field);
}

const declareInterface = (name: string, members: readonly string[]): string =>
  `export interface ${name} {\n${members.map((member) => `  ${member};\n`).join('')}}`;

function byComponent(
  all: Iterable<ReflectedType>,
  declare: (field: ReflectedField, component: string) => string[],
): string[] {
  return [...all].map(({ name, fields }) => {
    const members = fields.filter(({ readOnly }) => !readOnly).flatMap((field) => declare(field, name));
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
    "import type { Camera } from './objects/camera.js';",
    "import type { Entity } from './objects/entity.js';",
    "import type { Point, Vector, VectorLike } from './components/vector.js';\n",
    'type MethodsOf<Name> = Name extends keyof BuiltInMethods ? BuiltInMethods[Name] : object;\n',
    ...new Set(Object.values(grammars).flatMap(grammarsIn).map(declareGrammar)),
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
