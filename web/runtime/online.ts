import type { Entry } from './history/entry.js';

/** What the engine asks of a match while the game is online. web/net, which is downloaded apart, has the answers. */
export interface Online {
  /** Whose view this machine shows. */
  readonly viewer: number;
  /** Whether a load that begins now belongs to the simulation, and so must wait for its tick to be confirmed. */
  readonly holdsLoads: boolean;
  /** Takes the place of the ticker's own. */
  advance(seconds: number): void;
  /** For a call from outside the hooks. It throws, or says whether to log the call: not if it is this machine's alone. */
  admitCall(name: string, values: readonly unknown[]): boolean;
  /** As `admitCall`, for a change that the host logs. A write to a field is "@set". */
  admit(entry: Entry): void;
  admitLoad(entry: Entry): void;
  /** Fields have named files that are not loaded. */
  noteWantedFiles(): void;
  /** False for a sound that a tick played already, before it was rolled back. */
  isNewEffect(key: string): boolean;
  undoIfRolledBack(undo: () => void): void;
  isNewProblem(message: string): boolean;
  /** Sends a widget's use or a command as the local player's input. */
  send(kind: 'widget' | 'command', json: string): void;
  /** Lines for the overlay. */
  describe(): string[];
}
