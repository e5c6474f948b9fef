// Adjusts the relative paths in a scene when its file moves.

import { dataIn, isData, isSame, withMember, type Data } from './records.js';
import type { SceneSync } from './scene-sync.js';
import { rootKey, type Entries } from './entries.js';

export interface Relocation {
  /** The old and new paths of the scene's file, relative to the game's `assets`. */
  readonly from: string;
  readonly to: string;
  /** Whether a file moves with the scene, so that the relative path to it stays the same. */
  readonly movesAlong: (file: string) => boolean;
}

const foldersOf = (path: string): string[] => path.split('/').slice(0, -1);

function resolve(file: string, relative: string): string {
  const parts = foldersOf(file);
  for (const part of relative.split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Only text editors read `$schema`, so the engine does not know it for a path. */
function relocateSchema(schema: unknown, { from, to, movesAlong }: Relocation): unknown {
  if (typeof schema !== 'string' || /^(\/|\w+:)/.test(schema) || movesAlong(resolve(from, schema)))
    return schema;
  const [up, down] = [foldersOf(to), resolve(from, schema).split('/')];
  while (up.length > 0 && up[0] === down[0]) for (const parts of [up, down]) parts.shift();
  // The way back into `assets` from above it is not known here.
  return up.includes('..') ? schema : [...up.map(() => '..'), ...down].join('/');
}

/** To find the paths, the engine writes each entity for both places: a value that differs is a path. */
export function relocate(entries: Entries, sceneSync: SceneSync, relocation: Relocation): Entries {
  const { from, to, movesAlong } = relocation;
  const choose = (here: unknown, there: unknown): unknown => {
    if (Array.isArray(here)) return here.map((item, index) => choose(item, (there as unknown[])[index]));
    if (isData(here))
      return Object.fromEntries(
        Object.keys(here).map((key) => [key, choose(here[key], (there as Data)[key])]),
      );
    return here !== there && typeof here === 'string' && movesAlong(resolve(from, here)) ? here : there;
  };
  const entities = [...entries].filter(([, { kind }]) => kind === 'entity');
  const ids = entities.map(([key]) => sceneSync.idOf(key) ?? 0);
  const [here, there] = [from, to].map((file) => sceneSync.tree.describe(sceneSync.scene, ids, file));
  const moved = new Map(entries);
  entities.forEach(([key, entry], index) => {
    const components = Object.entries(dataIn(entry.data, 'components')).map(([name, values]) => {
      const [old = {}, next = {}] = [here, there].map((all) =>
        dataIn(dataIn(all?.[index], 'components'), name),
      );
      const paths = Object.keys(next).filter((field) => !isSame(old[field], next[field]));
      const written = Object.fromEntries(paths.map((field) => [field, choose(old[field], next[field])]));
      return [name, { ...(values as Data), ...written }] as const;
    });
    moved.set(key, { ...entry, data: withMember(entry.data, 'components', Object.fromEntries(components)) });
  });
  const root = entries.get(rootKey);
  if (root && !isSame(foldersOf(from), foldersOf(to)))
    moved.set(rootKey, {
      ...root,
      data: { ...root.data, $schema: relocateSchema(root.data.$schema, relocation) },
    });
  return moved;
}
