// The steps of undo of a scene file that is being edited.

import type { Entry } from './entries.js';
import type { AddedParts } from './parts.js';
import type { Data } from './records.js';
import type { SceneComment } from './scene-comments.js';
import type { Difference } from './scene-sync.js';
import type { PackedTiles } from './tile-strokes.js';

export interface State {
  readonly entries: Difference;
  /** The keys of what was selected. */
  readonly selection: readonly number[];
  /** In place of `entries`, for a stroke on a tile map. */
  readonly stroke?: { readonly key: number; readonly tiles: PackedTiles };
}

export interface Step {
  readonly label: string;
  readonly number: number;
  before: State;
  after: State;
  /** The step loaded a change that another program made to the file. */
  isFromOutside?: boolean;
}

/** What a closed document leaves behind, for its file's next document to go on from. It holds on to no game. */
export interface DocumentHistory {
  readonly entries: Map<number, Entry>;
  readonly comments: readonly SceneComment[];
  readonly texts: Map<string, string>;
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
  readonly lastKey: number;
  readonly addedParts: AddedParts;
}

/** One change, made to a record or to a whole file. */
export interface Rewrite {
  record(data: Data): Data;
  text(text: string): string;
}

/** Changes every state of a scene in place, as if it had always been so. That is no step of its own. */
export function rewriteHistory({ entries, texts, done, undone }: DocumentHistory, rewrite: Rewrite): void {
  const rewritten = (entry: Entry): Entry => {
    const data = rewrite.record(entry.data);
    return data === entry.data ? entry : { ...entry, data };
  };
  const stateOf = (state: State): State => ({
    ...state,
    entries: new Map([...state.entries].map(([key, entry]) => [key, entry && rewritten(entry)])),
  });
  for (const [key, entry] of entries) entries.set(key, rewritten(entry));
  for (const step of [...done, ...undone])
    [step.before, step.after] = [stateOf(step.before), stateOf(step.after)];
  const pairs = [...texts];
  texts.clear();
  for (const [printed, original] of pairs) texts.set(rewrite.text(printed), rewrite.text(original));
}
