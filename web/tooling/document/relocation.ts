// Adjusts the relative paths in a scene that is saved in another folder.

import { folderOf, relativeTo, resolveIn } from '../paths.js';
import { dataIn, isSame, withMember, type Data } from './records.js';
import type { SceneSync } from './scene-sync.js';
import { rootKey, type Entries } from './entries.js';

export interface Relocation {
  /** The old and new paths of the scene's file, relative to the game's `assets`. */
  readonly from: string;
  readonly to: string;
}

/** Only text editors read `$schema`, so the engine does not know it for a path. */
function relocateSchema(schema: unknown, { from, to }: Relocation): unknown {
  if (typeof schema !== 'string' || /^(\/|\w+:)/.test(schema)) return schema;
  const target = resolveIn(folderOf(from), schema);
  const path = relativeTo(folderOf(to), target);
  // The way back into `assets` from above it is not known here.
  return resolveIn(folderOf(to), path) === target ? path : schema;
}

/** To find the paths, the engine writes each entity for both places: a value that differs is a path. */
export function relocate(entries: Entries, sceneSync: SceneSync, relocation: Relocation): Entries {
  const { from, to } = relocation;
  const entities = [...entries].filter(([key, { kind }]) => kind === 'entity' && sceneSync.idOf(key));
  const ids = entities.map(([key]) => sceneSync.idOf(key) ?? 0);
  const [here, there] = [from, to].map((file) => sceneSync.tree.describe(sceneSync.scene, ids, file));
  const moved = new Map(entries);
  entities.forEach(([key, entry], index) => {
    const components = Object.entries(dataIn(entry.data, 'components')).map(([name, values]) => {
      const [old = {}, next = {}] = [here, there].map((all) =>
        dataIn(dataIn(all?.[index], 'components'), name),
      );
      const paths = Object.keys(next).filter((field) => !isSame(old[field], next[field]));
      const written = Object.fromEntries(paths.map((field) => [field, next[field]]));
      return [name, { ...(values as Data), ...written }] as const;
    });
    moved.set(key, { ...entry, data: withMember(entry.data, 'components', Object.fromEntries(components)) });
  });
  const root = entries.get(rootKey);
  if (root && folderOf(from) !== folderOf(to))
    moved.set(rootKey, {
      ...root,
      data: { ...root.data, $schema: relocateSchema(root.data.$schema, relocation) },
    });
  return moved;
}
