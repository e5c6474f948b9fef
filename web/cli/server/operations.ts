// Changes several of a game's files, all or none. It is one call, so a page that closes cannot leave it half done.

import type { Stats } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ensureString } from 'ensure-string';
import { reasonOf } from '../../bridge/errors.js';
import { FileError, partsOf, type Operation, type SaveOptions } from '../../tooling/dev-server/protocol.js';
import { encode, encodingOf } from './encodings.js';

/** A game's folder, while it is the caller's turn to change it. */
export interface Disk {
  readonly root: string;
  entry(path: string): Promise<{ file: string; facts: Stats | undefined }>;
  read(path: string): Promise<Buffer>;
  save(path: string, contents: Buffer, options: SaveOptions): Promise<{ version: string }>;
  rename(from: string, to: string): Promise<void>;
}

type Of<Type> = Operation & { type: Type };
type Rollback = () => Promise<unknown>;

/** It is hidden, so it is neither served nor built. */
const trashFolder = '.orrery2d-trash';
const trashMilliseconds = 7 * 24 * 3600_000;

async function tidyTrash(trash: string): Promise<void> {
  await mkdir(trash, { recursive: true });
  await writeFile(join(trash, '.gitignore'), '*\n');
  for (const slot of await readdir(trash))
    if ((await lstat(join(trash, slot))).mtimeMs < Date.now() - trashMilliseconds)
      await rm(join(trash, slot), { recursive: true, force: true });
}

async function useTrash(disk: Disk, { type, path, slot }: Of<'trash' | 'restore'>): Promise<Rollback> {
  const { file, facts } = await disk.entry(path);
  const trashed = join(disk.root, trashFolder, slot, ...partsOf(path));
  if (type === 'trash' && !facts) throw new FileError('NOT_FOUND', `There is no "${path}".`);
  if (type === 'restore' && facts) throw new FileError('CONFLICT', `"${path}" exists already.`);
  if (type === 'restore' && !(await lstat(trashed).catch(() => undefined)))
    throw new FileError('NOT_FOUND', `"${path}" is no longer in ${trashFolder}.`);
  const [from, to] = type === 'trash' ? [file, trashed] : [trashed, file];
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
  return () => rename(to, from);
}

async function changeFolder(
  disk: Disk,
  { type, path }: Of<'makeFolder' | 'removeFolder'>,
): Promise<Rollback | undefined> {
  const { file, facts } = await disk.entry(path);
  if (type === 'removeFolder') {
    if (!facts?.isDirectory() || (await readdir(file)).length > 0) return undefined;
    await rmdir(file);
    return () => mkdir(file);
  }
  if (facts?.isFile()) throw new FileError('CONFLICT', `"${path}" is a file.`);
  if (facts) return undefined;
  await mkdir(file, { recursive: true });
  return () => rmdir(file);
}

/** Each write waits for the disk, so rewrites of different files go side by side. All else goes alone. */
function batchesOf(operations: readonly Operation[]): Operation[][] {
  const batches: Operation[][] = [];
  for (const operation of operations) {
    const last = batches.at(-1) ?? [];
    const goesWith = (other: Operation): boolean =>
      other.type === 'rewrite' && operation.type === 'rewrite' && other.path !== operation.path;
    if (last.length > 0 && last.length < 32 && last.every(goesWith)) last.push(operation);
    else batches.push([operation]);
  }
  return batches;
}

export async function performAll(
  operations: readonly Operation[],
  disk: Disk,
): Promise<Record<string, string>> {
  const versions = new Map<string, string>();
  const rewrite = async ({ path, text, encoding, version }: Of<'rewrite'>): Promise<Rollback> => {
    const old = await disk.read(path);
    if (!encode(ensureString(old), encodingOf(old), path).equals(old))
      throw new FileError('INVALID', `"${path}" has bytes that are not text, and would lose them.`);
    const saved = await disk.save(path, encode(text, encoding, path), { ifVersion: version });
    versions.set(path, saved.version);
    return () => disk.save(path, old, { ifVersion: saved.version });
  };
  const perform = async (operation: Operation): Promise<Rollback | undefined> => {
    if (operation.type === 'rewrite') return rewrite(operation);
    if (operation.type !== 'move')
      return 'slot' in operation ? useTrash(disk, operation) : changeFolder(disk, operation);
    await disk.rename(operation.from, operation.to);
    return () => disk.rename(operation.to, operation.from);
  };

  if (operations.some(({ type }) => type === 'trash')) await tidyTrash(join(disk.root, trashFolder));
  const rollbacks: (Rollback | undefined)[] = [];
  try {
    for (const batch of batchesOf(operations)) {
      const results = await Promise.allSettled(
        batch.map(async (each) => rollbacks.push(await perform(each))),
      );
      const failure = results.find((result) => result.status === 'rejected');
      if (failure) throw failure.reason;
    }
  } catch (cause) {
    const stuck: string[] = [];
    for (const rollback of rollbacks.reverse())
      await rollback?.().catch((error: unknown) => stuck.push(reasonOf(error)));
    const outcome =
      stuck.length > 0 ? `Not all could be put back: ${stuck.join(' ')}` : 'Nothing was changed.';
    throw new FileError(cause instanceof FileError ? cause.code : 'FAILED', `${reasonOf(cause)} ${outcome}`, {
      cause,
    });
  }
  return Object.fromEntries(versions);
}
