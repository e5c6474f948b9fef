// The public types that come from modules' tables: built-in components' methods, and options.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type {
  ArgumentDescription,
  MethodDescription,
  OptionDescription,
} from '../../web/bridge/reflection.js';
import { filesUnder, root } from '../support/paths.js';
import type { Reflection } from './bridge-text.js';

const optionTypes: Readonly<Record<string, string | undefined>> = {
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  string: 'string',
  vector2: 'VectorLike',
  color: 'string | number',
  angle: 'number | string',
  duration: 'number | string',
  entity: 'Entity',
  asset: 'string',
};

function typeOfOption(option: OptionDescription, type = option.type): string {
  if (option.declaredAs !== undefined) return option.declaredAs;
  if (type === 'list') return `ReadonlyArray<${typeOfOption(option, option.of)}>`;
  if (type === 'enum') return (option.options ?? []).map((name) => `'${name}'`).join(' | ');
  return optionTypes[type] ?? 'unknown';
}

const declareOption = (option: OptionDescription): string =>
  `  /** ${option.doc} */\n  readonly ${option.name}?: ${typeOfOption(option)};\n`;

const declareInterface = (name: string, doc: string, members: readonly string[]): string =>
  `/** ${doc} */\nexport interface ${name} {\n${members.join('')}}\n`;

const plainTypes: Readonly<Record<string, string | undefined>> = {
  '-': 'void',
  n: 'number',
  b: 'boolean',
  s: 'string',
  i: 'Entity',
};

function declareArgument({ name, optional, options }: ArgumentDescription, letter: string): string {
  const type = 'vo'.includes(letter) ? 'VectorLike' : (options?.name ?? plainTypes[letter] ?? 'unknown');
  return `${name}${optional || letter === 'o' ? '?' : ''}: ${type}`;
}

function declareMethod({ name, doc, letters, arguments: all, returns }: MethodDescription): string {
  const result = letters.startsWith('v') ? 'Point' : (returns ?? plainTypes[letters.charAt(0)] ?? 'unknown');
  const declared = all.map((argument, at) => declareArgument(argument, letters.charAt(at + 2)));
  return `  /** ${doc} */\n  ${name}(${declared.join(', ')}): ${result};\n`;
}

/** A method's result may have a type that web/modules/NAME/types.ts declares. */
function importModuleTypes(usedIn: string): string[] {
  return filesUnder('web/modules', /\/types\.ts$/).flatMap((file) => {
    const exported = readFileSync(join(root, file), 'utf8').matchAll(/^export (?:interface|type) (\w+)/gm);
    const names = Array.from(exported, ([, name = '']) => name).filter((name) => usedIn.includes(name));
    const path = file.replace('web/modules', '..').replace(/ts$/, 'js');
    return names.length === 0 ? [] : [`import type { ${names.join(', ')} } from '${path}';`];
  });
}

export function declareMethods({ modules }: Reflection): string {
  const components = modules
    .flatMap((module) => module.components)
    .filter(({ methods }) => methods.length > 0);
  const everyArgument = components.flatMap(({ methods }) => methods.flatMap((method) => method.arguments));
  const optionsTypes = [
    ...everyArgument.flatMap(({ options: type }) => type ?? []),
    ...modules.flatMap((module) => module.optionsTypes),
  ];
  const options = new Map(optionsTypes.map((type) => [type.name, type]));
  const gameOptions = modules.flatMap((module) => module.gameOptions);
  const body = [
    ...[...options.values()].map(({ name, doc, fields }) =>
      declareInterface(name, doc, fields.map(declareOption)),
    ),
    ...components.map(({ name, methods }) =>
      declareInterface(
        `${name}Methods`,
        `What \`entity.get('${name}')\` has besides its fields.`,
        methods.map(declareMethod),
      ),
    ),
    declareInterface(
      'BuiltInMethods',
      'The methods of each built-in component that has any.',
      components.map(({ name }) => `  ${name}: ${name}Methods;\n`),
    ),
    declareInterface(
      'ModuleOptions',
      'The options of `createGame` that modules add.',
      gameOptions.map(declareOption),
    ),
  ].join('\n');
  return [
    "import type { Point, VectorLike } from '../../runtime/components/vector.js';",
    "import type { Entity } from '../../runtime/objects/entity.js';",
    ...importModuleTypes(body),
    '',
    body,
  ].join('\n');
}
