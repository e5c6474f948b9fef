// A scene file in memory: one entry for the scene and for each of its layers, cameras and entities.

import type { Data } from './records.js';

export interface Entry {
  readonly kind: 'scene' | 'layer' | 'camera' | 'entity';
  /** The node's record without `parent`. Only the scene's own record keeps its `id`. */
  readonly data: Data;
  readonly parent: number;
  readonly children: readonly number[];
}

/** All entries of a scene, by their ids in the file. */
export type Entries = ReadonlyMap<number, Entry>;

/** The key of the scene's own entry, which no id can be. */
export const rootKey = 0;

export function highestId(entries: Entries): number {
  let highest = Number(entries.get(rootKey)?.data.id ?? 0);
  for (const id of entries.keys()) highest = Math.max(highest, id);
  return highest;
}
