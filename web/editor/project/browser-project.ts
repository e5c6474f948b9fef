import { ensureString } from 'ensure-string';
import { readMeta, rootOfPage } from '../../tooling/dev-server/connection.js';
import {
  checkVersion,
  FileError,
  listTreeOf,
  partsOf,
  sortEntries,
  urlIn,
  type Change,
  type DirEntry,
  type EncodedText,
  type FileText,
  type Operation,
  type SaveOptions,
} from '../../tooling/dev-server/protocol.js';
import { isAtOrBelow } from '../../tooling/paths.js';
import { EditStore, overlayFetch, type Edits } from './edits.js';
import { dataPath, readModFile, writeModFile } from './mod-file.js';
import { performOn, type Trash } from './operations.js';
import type { Mods, Project } from './project.js';

/** Two 32-bit FNV-1a lanes. `crypto.subtle` is missing on plain HTTP, and cannot be awaited inside a transaction. */
function versionOf(text: string): string {
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 15), 0x01000193);
  }
  return `${(high >>> 0).toString(16)}-${(low >>> 0).toString(16)}`;
}

const notFound = (path: string): FileError => new FileError('NOT_FOUND', `There is no "${path}".`);

/** A built game's files, under the edits that its player keeps in the browser. */
class BrowserProject implements Project {
  readonly name = readMeta('name') ?? '';
  readonly base = rootOfPage();
  readonly id = encodeURIComponent(`${this.base.pathname}|${this.name}`);
  readonly mods: Mods = {
    edited: async () => [...(await this.#store.read()).keys()].sort(),
    export: async () => writeModFile(this.name, await this.#store.read()),
    import: async (text) => this.#replaceEdits(readModFile(this.name, text)),
    preview: (edits, run) => this.#preview(edits, run),
    reset: () => this.#replaceEdits(new Map()),
  };
  /** The size of each file that was shipped. */
  readonly #shipped: ReadonlyMap<string, number>;
  readonly #store = new EditStore(this.base, this.name);
  readonly #fetchShipped = overlayFetch(this.base, async () => this.#previewed ?? this.#store.read());
  readonly #otherTabs = new BroadcastChannel(`orrery2d ${this.id}`);
  readonly #listeners = new Set<(change: Change) => void>();
  /** A mod holds only files, so these last as long as the page. */
  readonly #emptyFolders = new Set<string>();
  readonly #trash: Trash = new Map();
  #previewed: Edits | undefined;

  constructor(shipped: ReadonlyMap<string, number>) {
    this.#shipped = shipped;
    this.#otherTabs.onmessage = ({ data }: MessageEvent<Change>) => this.#announce(data);
  }

  async listDir(path = ''): Promise<DirEntry[]> {
    const prefix = [...partsOf(path), ''].join('/');
    const sizes = new Map(this.#shipped);
    for (const [file, text] of await this.#store.read()) {
      if (text === null) sizes.delete(file);
      else sizes.set(file, new Blob([text]).size);
    }
    for (const folder of this.#emptyFolders) sizes.set(`${folder}/`, 0);
    const entries = new Map<string, DirEntry>();
    for (const [file, size] of sizes) {
      if (!file.startsWith(prefix)) continue;
      const [name = '', below] = file.slice(prefix.length).split('/');
      const facts =
        below === undefined ? ({ kind: 'file', size } as const) : ({ kind: 'folder', size: 0 } as const);
      entries.set(name, { name, path: prefix + name, ...facts });
    }
    if (prefix && entries.size === 0) throw notFound(path);
    return sortEntries([...entries.values()].filter(({ name }) => name !== ''));
  }

  listTree(): Promise<DirEntry[]> {
    return listTreeOf(this);
  }

  async readFile(path: string): Promise<FileText> {
    const plain = partsOf(path).join('/');
    const edits = await this.#store.read();
    const text = edits.has(plain) ? edits.get(plain) : await this.#shippedText(plain);
    if (typeof text !== 'string') throw notFound(path);
    return { text, version: versionOf(text) };
  }

  readFiles(paths: readonly string[]): Promise<(EncodedText | null)[]> {
    const read = async (path: string) => ({ ...(await this.readFile(path)), encoding: 'utf-8' as const });
    return Promise.all(paths.map((path) => read(path).catch(() => null)));
  }

  async saveFile(path: string, text: string, options: SaveOptions = {}): Promise<{ version: string }> {
    await this.#edit([path], ([current = null]) => {
      checkVersion(path, current === null ? null : versionOf(current), options);
      return [text];
    });
    return { version: versionOf(text) };
  }

  rename(from: string, to: string): Promise<void> {
    return this.#edit([from, to], ([moved = null, replaced = null]) => {
      if (moved === null) throw notFound(from);
      checkVersion(to, replaced, { ifVersion: null });
      return [null, moved];
    });
  }

  remove(path: string): Promise<void> {
    return this.#edit([path], ([current = null]) => {
      if (current === null) throw notFound(path);
      return [null];
    });
  }

  async perform(operations: readonly Operation[]): Promise<Record<string, string>> {
    const listed = (await this.listTree()).flatMap(({ path, kind }) => (kind === 'file' ? path : []));
    const inside = (folder: string): string[] => listed.filter((path) => isAtOrBelow(path, folder));
    const touched = operations.flatMap((operation) => {
      if (operation.type === 'move')
        return inside(operation.from).flatMap((path) => [
          path,
          operation.to + path.slice(operation.from.length),
        ]);
      if (operation.type === 'restore')
        return [...(this.#trash.get(`${operation.slot}/${operation.path}`)?.keys() ?? [])];
      return operation.type === 'rewrite'
        ? operation.path
        : operation.type === 'trash'
          ? inside(operation.path)
          : [];
    });
    const [paths, folders] = [
      [...new Set(touched)].filter((path) => !path.endsWith('/')),
      new Set(this.#emptyFolders),
    ];
    await this.#edit(paths, (texts) => {
      const files = new Map(paths.map((path, index) => [path, texts[index] ?? null]));
      for (const operation of operations)
        performOn({ files, folders, trash: this.#trash, versionOf }, operation);
      return paths.map((path) => files.get(path) ?? null);
    });
    this.#emptyFolders.clear();
    for (const folder of folders) this.#emptyFolders.add(folder);
    return Object.fromEntries(
      operations.flatMap((each) => (each.type === 'rewrite' ? [[each.path, versionOf(each.text)]] : [])),
    );
  }

  onChange(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async #shippedText(path: string): Promise<string | null> {
    if (!this.#shipped.has(path)) return null;
    const url = urlIn(this.base, path);
    const response = await this.#fetchShipped(url).catch(() => undefined);
    if (!response?.ok) throw new FileError('OFFLINE', `Could not fetch "${path}".`);
    return ensureString(await response.arrayBuffer());
  }

  /** `change` turns the files' texts into their new ones; null stands for no file. */
  async #edit(named: string[], change: (texts: (string | null)[]) => (string | null)[]): Promise<void> {
    const paths = named.map(dataPath);
    const shipped = await Promise.all(paths.map((path) => this.#shippedText(path)));
    await this.#commit((edits) => {
      const texts = change(
        paths.map((path, index) => (edits.has(path) ? edits.get(path) : shipped[index]) ?? null),
      );
      paths.forEach((path, index) => {
        // A file that is back as it was shipped follows the game's next release again.
        if (texts[index] === shipped[index]) edits.delete(path);
        else edits.set(path, texts[index] ?? null);
      });
    });
  }

  async #preview<T>(edits: Edits, run: (paths: string[]) => Promise<T>): Promise<T> {
    const paths = new Set([...this.#shipped.keys(), ...edits.keys()]);
    this.#previewed = edits;
    try {
      return await run([...paths].filter((path) => edits.get(path) !== null));
    } finally {
      this.#previewed = undefined;
    }
  }

  #replaceEdits(next: Edits): Promise<void> {
    return this.#commit((edits) => {
      edits.clear();
      for (const [path, text] of next) edits.set(path, text);
    });
  }

  async #commit(change: Parameters<EditStore['change']>[0]): Promise<void> {
    const [before, after] = await this.#store.change(change);
    for (const path of new Set([...before.keys(), ...after.keys()])) {
      if (before.get(path) === after.get(path)) continue;
      const existed = before.has(path) ? before.get(path) !== null : this.#shipped.has(path);
      const version = (await this.readFile(path).catch(() => undefined))?.version;
      const made: Change = version
        ? { path, kind: existed ? 'changed' : 'added', version }
        : { path, kind: 'removed' };
      this.#otherTabs.postMessage(made);
      // As from the server, a change is heard of after the call that made it has returned.
      setTimeout(() => this.#announce(made));
    }
  }

  #announce(change: Change): void {
    for (const listener of [...this.#listeners]) listener(change);
  }
}

export async function openBrowserProject(): Promise<Project> {
  const response = await fetch(new URL('editor/files.json', rootOfPage()));
  if (!response.ok)
    throw new FileError(
      'NOT_FOUND',
      'The editor needs orrery2d dev, or a game made by orrery2d build --editor.',
    );
  return new BrowserProject(new Map(Object.entries((await response.json()) as Record<string, number>)));
}
