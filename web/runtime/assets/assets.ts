import { EngineError, invalid } from '../../bridge/errors.js';
import type { Bytes, Picture } from '../platform.js';
import type { Runtime } from '../runtime.js';
import { supplyFile } from '../saves/saved-files.js';
import { checkName } from '../support/checks.js';
import type { AssetAt, AssetValues } from '../typing/asset-typing.js';
import { defineType, type AssetType } from './author-types.js';
import type { Supplied } from './files.js';
import { inOrder } from './load-failures.js';
import { loadAsset } from './loading.js';
import { releaseFile } from './packed-files.js';
import type { LoadProgress } from './progress.js';
import type { FileSettings } from './request.js';
import type { Resources } from './resources.js';

type Path = string | URL;

/** For `assets.load`. */
export interface LoadOptions {
  /** By default the extension decides, or for JSON the contents. */
  readonly type?: string;
  /** For an atlas: its image, or its images in order, in place of those that it names. */
  readonly image?: Path | readonly Path[];
  /** For a font: by default, the file's name without its extension. */
  readonly family?: string;
}

function isList(paths: Path | readonly Path[]): paths is readonly Path[] {
  return Array.isArray(paths);
}

/** A copy, since the author may use the buffer again. */
function bytesOf(contents: unknown): Bytes | undefined {
  if (typeof contents === 'string') return new TextEncoder().encode(contents);
  if (ArrayBuffer.isView(contents)) {
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength).slice();
  }
  const isBuffer = Object.prototype.toString.call(contents) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(contents as ArrayBuffer).slice() : undefined;
}

/** The game's files. Paths are relative to its `assets` option. */
export class Assets {
  readonly #runtime: Runtime;
  readonly #resources: Resources;

  /** @internal */
  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#resources = runtime.resources;
  }

  /** Files since nothing was last on its way. */
  get progress(): LoadProgress {
    return this.#resources.progress.current;
  }

  /** Calls `listener` whenever `progress` changes, until the returned function is called. */
  onProgress(listener: (progress: LoadProgress) => void): () => void {
    if (typeof listener !== 'function') throw invalid('A progress listener', 'a function', listener);
    const { listeners } = this.#resources.progress;
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /** Loads a file once, however often it is asked for; a list loads side by side. After a failure it tries again. */
  load<const Paths extends string | readonly string[]>(
    paths: Paths,
  ): Promise<Paths extends string ? AssetAt<Paths> : { -readonly [At in keyof Paths]: AssetAt<Paths[At]> }>;
  load<Type extends keyof AssetValues>(
    path: Path,
    options: LoadOptions & { readonly type: Type },
  ): Promise<AssetValues[Type]>;
  load(paths: readonly Path[], options?: LoadOptions): Promise<unknown[]>;
  load(path: Path, options?: LoadOptions): Promise<unknown>;
  load(address: Path | readonly Path[], options: LoadOptions = {}): Promise<unknown> {
    return this.#runtime.pendingLoads.watch(() => this.#load(address, options));
  }

  async #load(address: Path | readonly Path[], options: LoadOptions): Promise<unknown> {
    // What awaits this must go on at the same tick for all players, as after any load.
    if (isList(address) && address.length === 0 && this.#runtime.core.isOnline())
      await this.#runtime.journal.gate.ask(['nothing'], () => Promise.resolve(undefined));
    if (isList(address)) return inOrder(address.map((each) => this.#load(each, options)));
    const resources = this.#resources;
    const path = resources.pathOf(address);
    this.#runtime.checkOptions(options, ['type', 'image', 'family'], "load's options");
    const implied = this.#choose(path, options);
    const type = options.type === undefined ? implied : checkName(options.type, 'type');
    return loadAsset(this.#runtime, path, type ?? 'auto');
  }

  /** Waits for the files that fields have named, which load in the background, and tries again those that failed. It also waits for the scene that a `SceneLink` is loading. */
  ready(): Promise<void> {
    const { journal, pendingLoads } = this.#runtime;
    const wait = async (): Promise<void> => {
      await this.#resources.background.ready();
      // Online, loads take turns, so one that waited for another would never end.
      if (!this.#runtime.online && this.#runtime.core.linkedSceneFile() !== '')
        await this.#runtime.linkedLoad;
    };
    return pendingLoads.watch(() => journal.gate.ask(['ready'], wait, ['@ready']));
  }

  has(path: Path): boolean {
    return this.#resources.find(this.#resources.pathOf(path)) !== undefined;
  }

  /** What `load` gave. It must have finished. */
  get<Given extends Path>(path: Given): AssetAt<Given>;
  get(path: Path): unknown {
    const found = this.#resources.find(this.#resources.pathOf(path));
    if (found) return found.value;
    throw new EngineError(
      'UNKNOWN_NAME',
      `"${String(path)}" is not loaded. Await game.assets.load for it first.`,
    );
  }

  /** Frees a file and whatever only it used. Sprites that show it draw nothing until it is loaded again. */
  release(address: Path): void {
    const path = this.#resources.pathOf(address);
    if (this.#runtime.heap.readOnly)
      throw new EngineError('READ_ONLY', `"${path}" cannot be released while drawing.`);
    this.#runtime.journal.perform(['@release', path], () => {
      releaseFile(this.#runtime, path);
    });
  }

  /** Gives the contents of a path from memory, as they are now. Whatever asks for that path then gets these. */
  supply(address: Path, contents: string | ArrayBuffer | ArrayBufferView | Picture): void {
    const { platform, background } = this.#resources;
    const path = this.#resources.pathOf(address);
    const bytes = bytesOf(contents);
    const { width, height } = (contents as Partial<Picture> | null | undefined) ?? {};
    if (!bytes && (typeof width !== 'number' || typeof height !== 'number')) {
      throw invalid(`The contents of "${path}"`, 'text, bytes or an image', contents);
    }
    this.#refuseIfLoaded(path, 'supply it');
    const runtime = this.#runtime;
    if (!runtime.journal.isInside) runtime.online?.admit(['@supply', path]);
    const copy = bytes ? undefined : platform.copyImage(contents as Picture);
    const file: Supplied = {
      contents: bytes ?? Promise.resolve(copy as Picture | Promise<Picture>),
      image: copy instanceof Promise ? (contents as Picture) : copy,
      isState: runtime.journal.isSetUp || runtime.hasUsedChance,
    };
    // A failure is for whoever loads it.
    if (copy instanceof Promise) copy.then((image) => (file.image = image)).catch(() => undefined);
    supplyFile(runtime, path, file);
    background.retry(path);
  }

  /** Adds a type of file, whose loader may ask for further files. */
  defineType<Value>(name: string, type: AssetType<Value>): void {
    defineType(this.#runtime, name, type);
  }

  /** Keeps the options that belong to one type, and gives that type. */
  #choose(path: string, { image, family }: LoadOptions): string | undefined {
    if (image === undefined && family === undefined) return undefined;
    const resources = this.#resources;
    const settings: FileSettings =
      image === undefined
        ? { family: checkName(family, 'family') }
        : { image: (isList(image) ? image : [image]).map((each) => resources.pathOf(each)) };
    const isNew = JSON.stringify(settings) !== JSON.stringify(resources.settings.get(path));
    if (isNew) this.#refuseIfLoaded(path, 'load it with other options');
    resources.settings.set(path, settings);
    if (isNew) this.#runtime.journal.add(['@settings', path, settings]);
    return image === undefined ? 'font' : 'atlas';
  }

  #refuseIfLoaded(path: string, action: string): void {
    if (!this.#resources.find(path)) return;
    throw new EngineError(
      'INVALID_OPERATION',
      `"${path}" is loaded already. Release it before you ${action}.`,
    );
  }
}
