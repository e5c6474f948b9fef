import { textAt, type SourceNode, type Span } from './source-tree.js';

/**
 * Why a string counts as a path.
 * - `declared`: its format or its field says so, whether or not there is such a file.
 * - `evident`: nothing says what it is for, but it stands where paths do, and leads to a file.
 * - `code`, `data`: it is the path of a file, in code or in the game's own data. Only the user knows if it is meant so.
 */
export type Certainty = 'declared' | 'evident' | 'code' | 'data';

/** What a path starts from: the file that holds it, or the game's `assets`. */
export type Base = 'file' | 'assets' | 'project';

export interface Lookup {
  readonly base: Base;
  readonly path: string;
}

/** A string in a file that may name another file. */
export interface Reference extends Span {
  readonly certainty: Certainty;
  /** Where its reader looks, in order, given the path of the file that holds it. By default only where it says. */
  readonly lookups?: (file: string) => readonly Lookup[];
  /** It names every file whose path from the first lookup's base matches, and so cannot be rewritten. */
  readonly pattern?: RegExp;
  /** It is no path, but the name that a scene takes from its file. */
  readonly isSceneName?: boolean;
  /** It is a URL, as that of an import is. */
  readonly isAddress?: boolean;
  /** The file leaves this path out, so one is written with these around it. */
  readonly around?: readonly [string, string];
  /** The name of the entity, definition or object that holds it. */
  readonly owner?: string | undefined;
  /** In a scene file, that entity's id. */
  readonly entity?: number | undefined;
}

export const fromFile = (...paths: string[]): Lookup[] => paths.map((path) => ({ base: 'file', path }));

function ownerOf(node: SourceNode): Pick<Reference, 'owner' | 'entity'> {
  for (let each = node.parent; each; each = each.parent) {
    if (!/^(entities|objects?|entityInstances)$/.test(each.key)) continue;
    const owner = textAt(each, 'name') ?? textAt(each, 'definition') ?? textAt(each, '__identifier');
    return { owner, entity: each.children.find(({ key }) => key === 'id')?.number };
  }
  return {};
}

/** One for each of the nodes that is a string. */
export function referencesAt(
  nodes: readonly SourceNode[],
  certainty: Certainty,
  lookups?: (value: string, file: string) => readonly Lookup[],
): Reference[] {
  return nodes.flatMap((node) => {
    const { span } = node;
    if (!span) return [];
    return {
      ...span,
      certainty,
      ...ownerOf(node),
      ...(lookups && { lookups: (file) => lookups(span.value, file) }),
    };
  });
}

/** Strings of the game's own data. Its code may load one from `assets`, or from the file. */
export const dataReferencesAt = (nodes: readonly SourceNode[]): Reference[] =>
  referencesAt(
    nodes.filter(({ span }) => span?.value.includes('.')),
    'data',
    (path) => [{ base: 'assets', path }, ...fromFile(path)],
  );
