import { createHash, randomBytes } from 'node:crypto';
import { existsSync, realpathSync, statSync, type Stats } from 'node:fs';
import { lstat, mkdir, open, readdir, readFile, realpath, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ensureString } from 'ensure-string';
import {
  checkVersion,
  FileError,
  isPrivateName,
  listTreeOf,
  partsOf,
  sortEntries,
  type DirEntry,
  type EncodedText,
  type FileText,
  type FileApi,
  type Operation,
  type SaveOptions,
} from '../../tooling/dev-server/protocol.js';
import { folderOf } from '../../tooling/paths.js';
import { engineFolder } from '../package.js';
import { encodingOf } from './encodings.js';
import { performAll } from './operations.js';

export const maxTextBytes = 64 * 2 ** 20;

export const versionOf = (contents: Buffer | string): string =>
  createHash('sha256').update(contents).digest('hex').slice(0, 32);

/** Whether `orrery2d build` wrote this folder. It is no part of the game, though it is usually inside it. */
export const isBuildOutput = (folder: string): boolean =>
  ['index.html', `${engineFolder}/orrery.wasm`].every((file) => existsSync(join(folder, file)));

const isMissing = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

/** Gives undefined for a file that is not there, and passes on any other failure. */
function ifPresent<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    if (isMissing(error)) return undefined;
    throw error;
  });
}

async function makeFolderFor(file: string, path: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true }).catch((cause: unknown) => {
    if (!['EEXIST', 'ENOTDIR'].includes((cause as NodeJS.ErrnoException).code ?? '')) throw cause;
    throw new FileError('INVALID', `A file is where "${path}" needs a folder.`, { cause });
  });
}

/** Whoever reads `file`, at any moment and after any crash, finds all of the old contents or all of the new. */
async function writeAtomically(
  file: string,
  contents: Buffer | string,
  mode: number | undefined,
): Promise<void> {
  const draft = join(dirname(file), `.orrery2d-${randomBytes(6).toString('hex')}.tmp`);
  try {
    const handle = await open(draft, 'wx');
    try {
      if (mode !== undefined) await handle.chmod(mode);
      await handle.writeFile(contents);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** An id for a folder, from its path and its inode: the path survives a fresh checkout, and the inode a move. */
function idOf(root: string): string {
  const { ino, birthtimeNs } = statSync(root, { bigint: true });
  // An inode is used again after a removal, and some file systems have none.
  const marks = ino > 0 && birthtimeNs > 0 ? [root, `${ino} ${birthtimeNs}`] : [root];
  return marks.map(versionOf).join(' ');
}

/** A game's folder on disk. No path leads out of it, or to a hidden file, by its text or through a link. */
export class Folder implements FileApi {
  readonly root: string;
  readonly id: string;
  #lastChange: Promise<unknown> = Promise.resolve();
  #changesToCome = 0;

  constructor(root: string) {
    this.root = realpathSync(root);
    this.id = idOf(this.root);
  }

  get isChanging(): boolean {
    return this.#changesToCome > 0;
  }

  /** Where a path really leads, whether or not anything is there yet. */
  async resolve(path: string): Promise<string> {
    const rest: string[] = [];
    let existing = join(this.root, ...partsOf(path));
    for (; !(await ifPresent(lstat(existing))); existing = dirname(existing))
      rest.unshift(basename(existing));
    // A link to nothing has no real path, and writing through it could land anywhere.
    const real = await realpath(existing).catch(() => undefined);
    const inside = real === undefined ? '..' : relative(this.root, real);
    if (isAbsolute(inside) || inside.split(sep).some(isPrivateName))
      throw new FileError('FORBIDDEN', `"${path}" is a link that leads out of the game's files.`);
    return join(this.root, inside, ...rest);
  }

  /** The real path of a file that may be read, if there is one. */
  async findFile(path: string): Promise<string | undefined> {
    const found = await this.#inspect(path);
    return found?.facts.isFile() ? found.real : undefined;
  }

  async listDir(path = ''): Promise<DirEntry[]> {
    const folder = await this.resolve(path);
    const names = await ifPresent(readdir(folder, { withFileTypes: true }));
    if (!names) throw new FileError('NOT_FOUND', `There is no folder "${path}".`);
    const entries = names.map(async (found): Promise<DirEntry[]> => {
      const { name } = found;
      const entry = { name, path: [...partsOf(path), name].join('/') };
      const { real = '', facts } =
        (await this.#inspect(entry.path, found.isFile() ? join(folder, name) : undefined)) ?? {};
      if (facts?.isFile()) return [{ ...entry, kind: 'file', size: facts.size }];
      const isListed = facts?.isDirectory() && !isBuildOutput(real) && !(await this.#encloses(real, path));
      return isListed ? [{ ...entry, kind: 'folder', size: 0 }] : [];
    });
    return sortEntries((await Promise.all(entries)).flat());
  }

  listTree(): Promise<DirEntry[]> {
    return listTreeOf(this);
  }

  /** Every file, at any depth. */
  async listAll(path = ''): Promise<DirEntry[]> {
    const files: DirEntry[] = [];
    for (const entry of await this.listDir(path))
      files.push(...(entry.kind === 'file' ? [entry] : await this.listAll(entry.path)));
    return files;
  }

  /** What a page is given in place of listing the folder that a file is in. */
  async namesBeside(path: string): Promise<string> {
    const files = (await this.listDir(folderOf(path))).filter(({ kind }) => kind === 'file');
    return files.map(({ name }) => `${name}\n`).join('');
  }

  async readFile(path: string): Promise<FileText> {
    const bytes = await this.#read(path);
    return { text: ensureString(bytes), version: versionOf(bytes) };
  }

  async readFiles(paths: readonly string[]): Promise<(EncodedText | null)[]> {
    const files = [];
    // A few at a time, since a process may have only so many open.
    for (let at = 0; at < paths.length; at += 32) {
      const some = paths.slice(at, at + 32).map((path) => this.#read(path).catch(() => null));
      for (const bytes of await Promise.all(some))
        files.push(
          bytes && { text: ensureString(bytes), version: versionOf(bytes), encoding: encodingOf(bytes) },
        );
    }
    return files;
  }

  saveFile(path: string, text: string, options: SaveOptions = {}): Promise<{ version: string }> {
    return this.#inTurn(() => this.#save(path, text, options));
  }

  saveBytes(path: string, base64: string, options: SaveOptions = {}): Promise<{ version: string }> {
    return this.#inTurn(() => this.#save(path, Buffer.from(base64, 'base64'), options));
  }

  rename(from: string, to: string): Promise<void> {
    return this.#inTurn(() => this.#rename(from, to));
  }

  remove(path: string): Promise<void> {
    return this.#inTurn(async () => {
      const { file, facts } = await this.#entry(path);
      if (!facts) throw new FileError('NOT_FOUND', `There is no "${path}".`);
      if (!facts.isDirectory()) return rm(file);
      if ((await readdir(file)).length > 0)
        throw new FileError('INVALID', `The folder "${path}" is not empty.`);
      await rmdir(file);
    });
  }

  perform(operations: readonly Operation[]): Promise<Record<string, string>> {
    return this.#inTurn(() =>
      performAll(operations, {
        root: this.root,
        entry: (path) => this.#entry(path),
        read: (path) => this.#read(path),
        save: (path, contents, options) => this.#save(path, contents, options),
        rename: (from, to) => this.#rename(from, to),
      }),
    );
  }

  async #read(path: string): Promise<Buffer> {
    const file = await this.resolve(path);
    const facts = await ifPresent(stat(file));
    if (!facts?.isFile()) throw new FileError('NOT_FOUND', `There is no file "${path}".`);
    if (facts.size > maxTextBytes) throw new FileError('TOO_LARGE', `"${path}" is over 64 MiB.`);
    return readFile(file);
  }

  async #rename(from: string, to: string): Promise<void> {
    const [source, target] = [await this.#entry(from), await this.#entry(to)];
    if (!source.facts) throw new FileError('NOT_FOUND', `There is no "${from}".`);
    // Where case is ignored, a file whose name changes only in case seems to be in its own way.
    const isSame = target.facts?.ino === source.facts.ino && from.toLowerCase() === to.toLowerCase();
    if (target.facts && !isSame) throw new FileError('CONFLICT', `"${to}" exists already.`);
    if (target.file.startsWith(source.file + sep))
      throw new FileError('INVALID', `"${from}" cannot be moved into itself.`);
    await makeFolderFor(target.file, to);
    await rename(source.file, target.file);
  }

  async #save(path: string, contents: Buffer | string, options: SaveOptions): Promise<{ version: string }> {
    const file = await this.resolve(path);
    const facts = await ifPresent(stat(file));
    if (facts && !facts.isFile()) throw new FileError('INVALID', `"${path}" is not a file.`);
    // Renaming over a file would get round its being read-only.
    if (facts && !(facts.mode & 0o200)) throw new FileError('FORBIDDEN', `"${path}" is read-only.`);
    if (options.ifVersion !== undefined)
      checkVersion(path, facts ? versionOf(await readFile(file)) : null, options);
    await makeFolderFor(file, path);
    await writeAtomically(file, contents, facts?.mode);
    return { version: versionOf(contents) };
  }

  /** What is moved or removed is a link itself, not what it leads to. */
  async #entry(path: string): Promise<{ file: string; facts: Stats | undefined }> {
    const parts = partsOf(path);
    const name = parts.pop();
    if (name === undefined) throw new FileError('FORBIDDEN', "The game's folder itself cannot be changed.");
    await this.resolve(path);
    const file = join(await this.resolve(parts.join('/')), name);
    return { file, facts: await ifPresent(lstat(file)) };
  }

  /** `known` is the real path of one that is known to be no link, which saves two calls to the system. */
  async #inspect(path: string, known?: string): Promise<{ real: string; facts: Stats } | undefined> {
    try {
      partsOf(path);
      const real = known ?? (await this.resolve(path));
      return { real, facts: await stat(real) };
    } catch {
      return undefined;
    }
  }

  /**
   * Whether `real` is one of the folders on the way to `path`. Listing a link back to such a folder would
   * never end.
   */
  async #encloses(real: string, path: string): Promise<boolean> {
    const parts = partsOf(path);
    for (let depth = 0; depth <= parts.length; depth++)
      if ((await this.resolve(parts.slice(0, depth).join('/'))) === real) return true;
    return false;
  }

  /** One change at a time, so that of two saves from the same version only one succeeds. */
  #inTurn<T>(change: () => Promise<T>): Promise<T> {
    this.#changesToCome++;
    const result = this.#lastChange.then(change).finally(() => this.#changesToCome--);
    this.#lastChange = result.catch(() => undefined);
    return result;
  }
}
