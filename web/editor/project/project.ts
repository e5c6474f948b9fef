import type { Change, FileApi, TextFiles } from '../../tooling/dev-server/protocol.js';
import type { Edits } from './edits.js';

export { FileError } from '../../tooling/dev-server/protocol.js';
export type {
  Change,
  DirEntry,
  EncodedText,
  FileText,
  Operation,
  SaveOptions,
} from '../../tooling/dev-server/protocol.js';

/** A player's edits to a built game, which stay in the browser. */
export interface Mods {
  /** The paths that differ from the shipped game. */
  edited(): Promise<string[]>;
  /** All the edits, as the text of one JSON file. */
  export(): Promise<string>;
  /** Replaces the edits with those of an exported file, all or none. A file that holds anything but data is refused. */
  import(text: string): Promise<void>;
  /** Calls `run` while the page's fetches see these edits in place of the stored ones. It gets the path of every file. */
  preview<T>(edits: Edits, run: (paths: string[]) => Promise<T>): Promise<T>;
  /** Goes back to the shipped game. */
  reset(): Promise<void>;
}

/**
 * The game that is being edited. Paths are relative to its folder. A failure is a FileError, whose `code` is
 * `CONFLICT` if a file is not the version that `saveFile` was told to expect.
 */
export interface Project extends TextFiles {
  /** The name of its folder. */
  readonly name: string;
  /** Tells it from another that was served at the same address. Compare two with `isSameProject`. */
  readonly id: string;
  /** Where its files are, ending in a slash. Fetching one, as a game does, gives what was last saved. */
  readonly base: URL;
  /** Only in a built game. */
  readonly mods?: Mods;
  /** Not in a built game, whose edits are all text. */
  readonly saveBytes?: FileApi['saveBytes'];
  /** Tells of every change to a file, this page's own too. Gives the function that stops it. */
  onChange(listener: (change: Change) => void): () => void;
  /** Tells when the server goes, and when it is back. What changed meanwhile then comes through `onChange`. */
  onConnection?(listener: (isOnline: boolean) => void): () => void;
}
