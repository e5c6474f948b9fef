// The pages of docs/reference, from the built package.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ReflectedField } from '../../web/runtime/components/fields.js';
import type { Game } from '../../web/runtime/objects/game.js';
import { runtimeIn } from '../../web/tooling/runtime-access.js';
import { reflect } from '../../web/tooling/schema/reflection.js';
import { root } from '../support/paths.js';
import { readDeclarations, type Declared, type Entry, type Member } from './declarations.js';
import { code, link, paragraphs, table } from './markdown.js';
import type { ReflectedType } from '../../web/runtime/components/reflected-type.js';

const kinds = {
  function: 'Functions',
  class: 'Objects',
  type: 'Types',
  base: 'Bases, not exported',
} as const;

const page = (title: string, source: string, ...parts: string[]) =>
  `${paragraphs(`# ${title}`, `\`npm run docs\` writes this page from ${source}.`, ...parts)}\n`;

/** A doc comment names pages by their path in the repository. */
const withLinks = (doc: string) => doc.replace(/\bdocs\/([\w-]+)\.md/g, '[$1](../$1.md)');

function describeDeclared({ name, kind, doc, signatures, bases, members }: Declared): string {
  // Nearly every member of an options type is read-only, which tells its reader nothing.
  const brief = (signature: string) => (kind === 'type' ? signature.replace(/^readonly /, '') : signature);
  return paragraphs(
    `### ${name}`,
    ...signatures.map(code),
    withLinks(doc),
    bases.length > 0 && `It has the members of ${bases.map(link).join(' and ')}.`,
    members.length > 0 &&
      table(
        ['Member', 'Meaning'],
        members.map((member) => [code(brief(member.signature)), withLinks(member.doc)]),
      ),
  );
}

function describeEntry({ name, declared, borrowed }: Entry): string {
  const groups = Object.entries(kinds)
    .map(([kind, title]) => ({ title, items: declared.filter((item) => item.kind === kind) }))
    .filter(({ items }) => items.length > 0);
  return paragraphs(
    `## ${name}`,
    ...groups.map(({ title, items }) => `**${title}:** ${items.map((item) => link(item.name)).join(', ')}`),
    borrowed.length > 0 && `**From its libraries:** ${borrowed.map(code).join(', ')}`,
    ...groups.flatMap(({ items }) => items.map(describeDeclared)),
  );
}

function typeOf({ type, of, options, min, max, readOnly }: ReflectedField): string {
  const name = options?.map(code).join(', ') ?? (type === 'list' ? `list of ${of ?? 'json'}` : type);
  const bounds = [min !== undefined && `from ${shorten(min)}`, max !== undefined && `up to ${shorten(max)}`];
  return [name, ...bounds, readOnly && '(read-only)'].filter(Boolean).join(' ');
}

function shorten(value: number): string {
  if (/0{6}$/.test(String(value))) return value.toExponential().replace('+', '');
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
}

function defaultOf(field: ReflectedField): string {
  if (field.readOnly) return '';
  if (field.automatic) return 'automatic';
  return code(
    typeof field.default === 'number' ? shorten(field.default) : JSON.stringify(field.default ?? null),
  );
}

function describeComponent({ name, doc, needs, fields }: ReflectedType): string {
  return paragraphs(
    `## ${name}`,
    needs.length > 0 ? `${doc} It needs ${needs.map(link).join(' and ')}.` : doc,
    table(
      ['Field', 'Type', 'Default', 'Meaning'],
      fields.map((field) => [code(field.name), typeOf(field), defaultOf(field), field.doc]),
    ),
  );
}

async function builtInComponents(): Promise<ReflectedType[]> {
  const engine = pathToFileURL(join(root, 'dist/orrery.js')).href;
  const { createGame } = (await import(engine)) as { createGame: () => Promise<Game> };
  const game = await createGame();
  const { components } = reflect(runtimeIn(game));
  game.destroy();
  return [...components.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

export interface Reference {
  readonly entries: readonly Entry[];
  readonly errorCodes: readonly Member[];
  readonly components: readonly ReflectedType[];
}

export const readReference = async (): Promise<Reference> => ({
  ...readDeclarations(),
  components: await builtInComponents(),
});

/** The text of each page, by its path in the repository. */
export function referencePages({ entries, errorCodes, components }: Reference): Record<string, string> {
  return {
    'docs/reference/api.md': page(
      'API reference',
      "the package's type declarations",
      `The entries are ${entries.map(({ name }) => `[${code(name)}](#${name.replace('/', '')})`).join(', ')}.`,
      ...entries.map(describeEntry),
    ),
    'docs/reference/components.md': page(
      'Built-in components',
      "the engine's schema",
      '[Components](../components.md#fields) explains the types. Methods are in the [API reference](api.md), under names such as `BodyMethods`.',
      components.map(({ name }) => link(name)).join(', '),
      ...components.map(describeComponent),
    ),
    'docs/reference/error-codes.md': page(
      'Error codes',
      '`src/core/base/diagnostics.h` and `web/bridge/error-codes.ts`',
      'Each is the `code` of an [`EngineError`](../errors.md).',
      table(
        ['Code', 'Meaning'],
        errorCodes.map(({ name, doc }) => [code(name), withLinks(doc)]),
      ),
    ),
  };
}
