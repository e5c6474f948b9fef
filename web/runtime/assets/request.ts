import type { EngineError, Place } from '../../bridge/errors.js';
import type { ValueContext } from '../components/values.js';
import type { PartListener, Picture, Platform, Bytes } from '../platform.js';
import type { Files } from './files.js';

/** What a loader may use of the game's resources. `Resources` has the details. */
interface Library {
  readonly platform: Platform;
  readonly files: Files;
  readonly types: ReadonlyMap<string, ResourceType>;
  readonly settings: ReadonlyMap<string, FileSettings>;
  readonly pictures: (Picture | undefined)[];
  readonly digests: Map<string, number>;
  readonly ownFamilies: WeakMap<object, string>;
  onArtChanged(): void;
  warn(warning: EngineError): void;
  readonly onFontsChanged: () => void;
  pathOf(address: unknown, from?: string): string;
  nameOf(url: URL): string;
}

/** What a loader may use of its game. */
export interface LoaderContext extends ValueContext {
  readonly resources: Library;
  /** Hears of sound files as they come and go. None for a headless game. */
  readonly soundOutput:
    | {
        prepare(
          path: string,
          loaded: unknown,
          first: unknown,
          fallbacks: readonly (() => Promise<unknown>)[],
        ): Promise<void>;
        release(path: string, sound: unknown): void;
      }
    | undefined;
}

/** What a loader is given. Its paths are resolved already. */
export interface Request {
  readonly runtime: LoaderContext;
  readonly path: string;
  bytes(onPart?: PartListener): Promise<Bytes>;
  /** Loads another resource, and keeps it for as long as this one. `trail` says who asked, innermost first. */
  load(path: string, type?: string, trail?: readonly Place[]): Promise<unknown>;
  /** Call it straight after putting something in the core: a tick may come before the loader's promise has settled. */
  arrive<T>(value: T): T;
}

export interface ResourceType {
  /** Without the dot, in lower case. */
  readonly extensions?: readonly string[];
  /** Claims a file whose extension does not settle its type, such as a .json, by its text. */
  recognizes?(text: string): boolean;
  /** Its loader puts something in the core, and then calls `arrive`. */
  readonly isInCore?: boolean;
  load(request: Request): Promise<unknown>;
  release?(value: unknown, request: Request): void;
}

/** An asset that the core has come across. */
export interface Need {
  readonly path: string;
  readonly type?: string;
  readonly askedAt: Place;
}

/** What an author chose for one file. */
export interface FileSettings {
  readonly image?: readonly string[];
  readonly family?: string;
}
