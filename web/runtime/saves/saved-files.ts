// Puts the supplied files of a save in place of the game's own.

import type { Supplied } from '../assets/files.js';
import { packFile, type PackedFile, unpackFile } from '../assets/packed-files.js';
import type { Entry } from '../assets/resource-table.js';
import type { Runtime } from '../runtime.js';
import { refuse, type Save } from './save-format.js';

/** Supplies files in place of what was at their paths, and gives what the game had loaded from there. */
function swapIn(runtime: Runtime, files: ReadonlyMap<string, Supplied | undefined>): Entry[] {
  const { journal, resources } = runtime;
  const stale = new Set([...files.keys()].flatMap((path) => resources.table.at(path)));
  for (const entry of stale) for (const user of entry.users) stale.add(user);
  const held = [...stale].filter((entry) => entry.held);
  for (const path of new Set([...stale].map((entry) => entry.path)))
    journal.perform(['@unload', path], () => resources.release(path));
  for (const [path, file] of files) supplyFile(runtime, path, file);
  return held;
}

/** With no file, the path is read from the game's assets again. */
export function supplyFile(runtime: Runtime, path: string, file: Supplied | undefined): void {
  const { heap, journal, resources } = runtime;
  resources.files.supply(path, file);
  if (heap.isWatched && journal.log)
    journal.add(['@supply', path, file ? packFile(runtime, path, file) : null]);
}

/** A save that does not hold a file had the game's own, which play may have released or replaced since. */
function originalsFor({ resources: { files } }: Runtime, save: Save): Map<string, Supplied | undefined> {
  const supplied = files.allSupplied();
  const held = new Set(save.files?.map(({ path }) => path));
  const isGone = ([path, original]: [string, Supplied | undefined]): boolean => {
    const present = supplied.get(path);
    // A save with no list of files may have been made with the present one.
    return present ? present.isState && save.files !== undefined : original !== undefined;
  };
  return new Map([...files.originals].filter((entry) => !held.has(entry[0]) && isGone(entry)));
}

/** Runs `work` with the files of a save. If that fails, the game gets its own back. */
export async function withSavedFiles(runtime: Runtime, save: Save, work: () => Promise<void>): Promise<void> {
  const { bridge, journal, resources, ticker } = runtime;
  const saved = originalsFor(runtime, save);
  for (const packed of save.files ?? []) {
    const file = resources.files.allSupplied().get(packed.path);
    const { size, data } = file ? packFile(runtime, packed.path, file) : ({} as Partial<PackedFile>);
    if (file && String(size) === String(packed.size) && data === (packed.data ?? data)) continue;
    try {
      saved.set(packed.path, unpackFile(runtime, packed));
    } catch (cause) {
      refuse(`Its file "${packed.path}" is damaged.`, cause);
    }
  }
  const own = new Map([...saved.keys()].map((path) => [path, resources.files.allSupplied().get(path)]));
  for (const [path, settings] of save.settings ?? []) {
    if (resources.settings.has(path)) continue;
    resources.settings.set(path, settings);
    journal.add(['@settings', path, settings]);
  }
  const held = swapIn(runtime, saved);
  const loadAgain = (): Promise<unknown> =>
    Promise.allSettled(held.map(({ path, typeName }) => resources.load(path, typeName)));
  // A level must not run while its map is away.
  const wasHeld = ticker.isHeld;
  if (held.length > 0) ticker.isHeld = true;
  try {
    if (held.length > 0) await loadAgain();
    await work();
  } catch (error) {
    if (bridge.hasEnded()) throw error;
    swapIn(runtime, own);
    await loadAgain();
    throw error;
  } finally {
    if (held.length > 0) ticker.isHeld = wasHeld || runtime.isSeeking;
  }
}
