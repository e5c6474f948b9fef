import {
  rewriteHistory,
  type DocumentHistory,
  type Rewrite,
  type State,
  type Step,
} from './document-history.js';
import { highestId, rootKey, type Entries, type Entry } from './entries.js';
import type { InvalidValue } from './invalid-values.js';
import { AddedParts } from './parts.js';
import { isSame, mapReferences, valueAt, withValue, type Data } from './records.js';
import { relocate } from './relocation.js';
import { readComments, withComments, type SceneComment } from './scene-comments.js';
import { SceneFaults } from './scene-faults.js';
import { SceneSync, type Difference } from './scene-sync.js';
import { knownEntries, parseScene, printScene } from './scene-text.js';
import type { Tree } from '../tree.js';
import { PreservedData, type Original } from './preserved-data.js';
import { newStepNumber } from './step-numbers.js';
import {
  packedTilesIn,
  readStroke,
  rowOfTiles,
  showBlocks,
  withBlocks,
  type OpenStroke,
  type PackedTiles,
} from './tile-strokes.js';
import { Vocabulary } from './vocabulary.js';

interface OpenEdit {
  readonly label: string;
  readonly selection: readonly number[];
  readonly preserved?: PreservedData;
  readonly stroke?: OpenStroke;
}

/**
 * A scene file that is being edited, with its history. The file's own records are the truth, and a game only shows
 * them: so undo is exact, what the game cannot read is kept, and the history outlasts the game.
 *
 * An edit is whatever happens to the game's scene between `begin` and `commit`.
 */
export class SceneDocument {
  /** The path of the file, relative to the game's `assets`. */
  path: string;
  /** The length of the text that it was opened with. */
  readonly openedLength: number;
  readonly #entries: Map<number, Entry>;
  readonly #done: Step[];
  readonly #undone: Step[];
  /** The steps from outside that were undone since the last save. */
  readonly #undoneFromOutside = new Set<Step>();
  /** Maps our formatting of a text to the original, so that an unchanged file is saved byte for byte. */
  readonly #texts: Map<string, string>;
  readonly #addedParts: AddedParts;
  #comments: readonly SceneComment[];
  #sceneSync: SceneSync;
  #saved: Step | 'opened' | 'never';
  #lastKey: number;
  #open: OpenEdit | undefined;

  /** With `earlier`, it starts where that ended: call `load` next. */
  constructor(tree: Tree, path: string, text: string, earlier?: DocumentHistory) {
    const vocabulary = new Vocabulary(tree.runtime);
    const entries = parseScene(tree.runtime, vocabulary, text, path);
    this.path = path;
    this.openedLength = text.length;
    this.#entries = new Map(earlier?.entries ?? entries);
    this.#comments = earlier?.comments ?? readComments(text, entries);
    this.#texts = new Map(earlier?.texts ?? [[this.#print(entries), text]]);
    this.#done = [...(earlier?.done ?? [])];
    this.#undone = [...(earlier?.undone ?? [])];
    this.#lastKey = earlier?.lastKey ?? highestId(entries);
    this.#saved = this.#done.at(-1) ?? 'opened';
    this.#addedParts = earlier?.addedParts ?? new AddedParts();
    this.#addParts(vocabulary);
    this.#sceneSync = new SceneSync(tree, vocabulary, this.#entries, path);
  }

  get history(): DocumentHistory {
    const [entries, comments, texts] = [this.#entries, this.#comments, this.#texts];
    return {
      entries,
      comments,
      texts,
      done: this.#done,
      undone: this.#undone,
      lastKey: this.#lastKey,
      addedParts: this.#addedParts,
    };
  }

  get sceneSync(): Pick<SceneSync, 'scene' | 'vocabulary' | 'idOf' | 'keyOf' | 'toGame' | 'toFile'> {
    return this.#sceneSync;
  }

  get isDirty(): boolean {
    return (this.#done.at(-1) ?? 'opened') !== this.#saved;
  }

  /** Saving would take out of the file a change that someone else made to it. */
  get undoesOutsideChange(): boolean {
    return this.#undoneFromOutside.size > 0;
  }

  get isEditing(): boolean {
    return this.#open !== undefined;
  }

  /** What the open edit does to data that the game cannot load. */
  get preserved(): PreservedData | undefined {
    return this.#open?.preserved;
  }

  get faults(): SceneFaults {
    return new SceneFaults(this, this.#entries, this.#sceneSync);
  }

  nextStep(direction: 'undo' | 'redo'): Pick<Step, 'label' | 'number'> | undefined {
    return (direction === 'undo' ? this.#done : this.#undone).at(-1);
  }

  /** For when a step has been made in another history. */
  forgetUndone(): void {
    this.#undone.length = 0;
  }

  text(): string {
    const text = this.#print(this.#entries);
    return this.#texts.get(text) ?? text;
  }

  /** The text without unknown names and invalid values, which would make the game refuse the file. */
  playableText(): string {
    return printScene(knownEntries(this.#entries, this.#sceneSync.vocabulary));
  }

  /** The text for saving at another path, with its relative paths adjusted. */
  textAt(path: string): string {
    return this.#print(relocate(this.#entries, this.#sceneSync, { from: this.path, to: path }));
  }

  recordOf(id: number): Data | undefined {
    return this.#entries.get(this.#sceneSync.keyOf(id) ?? -1)?.data;
  }

  invalidValuesOf(id: number): readonly InvalidValue[] {
    const entry = this.#entries.get(this.#sceneSync.keyOf(id) ?? -1);
    return this.#sceneSync.vocabulary.invalidValuesIn(entry?.data, entry?.kind);
  }

  /**
   * The records to give to `preserved.noteCopy`, in this document or another. Nodes that are not in the file
   * are left out.
   */
  originalsOf(ids: readonly number[]): Map<number, Original> {
    const sceneSync = this.#sceneSync;
    const own = ids.filter((id) => this.recordOf(id));
    const records = sceneSync.describe(own);
    return new Map(
      own.map((id, index) => {
        const [written, shown] = [this.recordOf(id) ?? {}, records[index] ?? {}];
        const portable = sceneSync.vocabulary
          .pathsIn(written)
          .filter((keys) => valueAt(shown, keys) === undefined)
          .reduce((data, keys) => withValue(data, keys, undefined), written);
        return [id, mapReferences({ file: this.path, written, portable, shown }, sceneSync.toGame)];
      }),
    );
  }

  /** Gives the function to call once the present text is on disk, by when there may have been more edits. */
  beginSaving(): () => void {
    const state = this.#done.at(-1) ?? 'opened';
    const overwritten = [...this.#undoneFromOutside];
    return () => {
      this.#saved = state;
      for (const step of overwritten) this.#undoneFromOutside.delete(step);
    };
  }

  /**
   * Marks the document as unsaved, whatever is undone or redone. Call it when the file matches no step of the
   * history.
   */
  markUnsaved(): void {
    this.#saved = 'never';
  }

  /** Shows it in another game, as after the game's code has changed. On a failure it stays where it is. */
  moveTo(tree: Tree): void {
    this.cancel();
    const [vocabulary, before] = [new Vocabulary(tree.runtime), new Map(this.#entries)];
    const added = this.#addParts(vocabulary);
    let sceneSync;
    try {
      sceneSync = new SceneSync(tree, vocabulary, this.#entries, this.path);
    } catch (error) {
      this.#set(new Map(added.map((key) => [key, before.get(key)])));
      throw error;
    }
    this.#sceneSync.close();
    this.#sceneSync = sceneSync;
  }

  /** Follows a move of its file, or of files that it names. The nodes get new ids if anything changes. */
  followMove(path: string, rewrite: Rewrite): void {
    this.cancel();
    const shown = new Map(this.#entries);
    rewriteHistory(this.history, rewrite);
    if (path === this.path && [...shown].every(([key, entry]) => this.#entries.get(key) === entry)) return;
    this.path = path;
    this.moveTo(this.#sceneSync.tree);
  }

  close(): void {
    this.#sceneSync.close();
  }

  /** Does nothing while an edit is open, so that all of a drag is one. */
  begin(label: string, selection: readonly number[]): void {
    if (this.#open) return;
    const preserved = new PreservedData(this.path, this.#entries, this.#sceneSync);
    this.#open = { label, selection: this.#keysOf(selection), preserved };
    this.#sceneSync.begin();
  }

  /** Like `begin`, for an edit that changes only one map's tiles. It costs by the cells that change. */
  beginStroke(label: string, selection: readonly number[], id: number): void {
    const { tree } = this.#sceneSync;
    const [key, row] = [this.#sceneSync.keyOf(id), rowOfTiles(tree, id)];
    // Tiles that are not packed are few.
    if (key === undefined || row === undefined || !packedTilesIn(this.recordOf(id)))
      this.begin(label, selection);
    else
      this.#open ??= {
        label,
        selection: this.#keysOf(selection),
        stroke: { key, revision: tree.runtime.core.tileRevision(row) },
      };
  }

  /** If the edit has left something that cannot be saved, it is taken back and this throws. */
  commit(selection: readonly number[]): void {
    const open = this.#open;
    if (!open) return;
    if (open.stroke) {
      this.#endStroke(open, open.stroke, 'keep');
      return;
    }
    const sceneSync = this.#sceneSync;
    let after;
    try {
      after = sceneSync.read(() => ++this.#lastKey);
    } catch (error) {
      this.cancel();
      throw error;
    }
    this.#open = undefined;
    const unshown = open.preserved?.putInto(after) ?? [];
    this.#record(open.label, after, open.selection, this.#keysOf(selection));
    // The game may take now what it did not before.
    if (unshown.length > 0) sceneSync.show(unshown);
  }

  cancel(): void {
    if (!this.#open) return;
    if (this.#open.stroke) {
      this.#endStroke(this.#open, this.#open.stroke, 'cancel');
      return;
    }
    this.#open = undefined;
    this.#sceneSync.rollBack();
  }

  /** Replaces the contents with another text, in one step that can be undone. */
  replace(label: string, text: string): void {
    const difference = this.#takeText(text);
    this.#record(label, difference, [], []);
    this.#sceneSync.show(difference.keys());
  }

  /** Starts again from another text, with no history. That is no step, so what other histories can redo stays. */
  reset(text: string): void {
    const difference = this.#takeText(text);
    this.#set(difference);
    this.forgetSteps();
    this.#sceneSync.show(difference.keys());
  }

  /** Notes a text's comments and layout, and gives the entries that differ in it. */
  #takeText(text: string): Difference {
    this.cancel();
    const { tree, vocabulary } = this.#sceneSync;
    const written = parseScene(tree.runtime, vocabulary, text, this.path);
    this.#lastKey = Math.max(this.#lastKey, highestId(written));
    const added = this.#addedParts.complete(written, vocabulary, () => ++this.#lastKey);
    const next = new Map([...written, ...added]);
    const keys = [...new Set([...next.keys(), ...this.#entries.keys()])];
    const changed = keys.filter((key) => !isSame(next.get(key), this.#entries.get(key)));
    // Undo may bring back the nodes that this text lacks.
    this.#comments = [...readComments(text, written), ...this.#comments.filter(({ key }) => !next.has(key))];
    this.#texts.set(this.#print(next), text);
    return new Map(changed.map((key) => [key, next.get(key)]));
  }

  /** Gives nodes other records, by their keys, in one step that can be undone. */
  rewrite(label: string, records: ReadonlyMap<number, Data>, selection: readonly number[]): void {
    this.cancel();
    const after: Difference = new Map();
    for (const [key, data] of records) {
      const entry = this.#entries.get(key);
      if (entry && !isSame(entry.data, data)) after.set(key, { ...entry, data });
    }
    this.#record(label, after, this.#keysOf(selection), this.#keysOf(selection));
    this.#sceneSync.show([...after.keys(), ...this.#addParts(this.#sceneSync.vocabulary)]);
  }

  /** For a document whose steps are kept elsewhere. It counts as saved. */
  forgetSteps(): void {
    this.#done.length = this.#undone.length = 0;
    this.#saved = 'opened';
  }

  /** Like `replace`, for a text that is on disk. `isFromOutside` says that another program wrote it. */
  load(label: string, text: string, isFromOutside: boolean): void {
    const before = this.#done.at(-1);
    this.replace(label, text);
    // With no step of its own, the change is the one that the latest step made.
    const step = this.#done.at(-1);
    if (step && isFromOutside && (step !== before || this.isDirty)) step.isFromOutside = true;
    this.beginSaving()();
  }

  /** Gives the ids that were selected at that step. */
  undo(): number[] | undefined {
    return this.#travel(this.#done, this.#undone, 'before');
  }

  redo(): number[] | undefined {
    return this.#travel(this.#undone, this.#done, 'after');
  }

  #print(entries: Entries): string {
    return withComments(printScene(entries), this.#comments);
  }

  /** Gives instances the parts that their definitions have now, and gives the keys that change. That is no edit. */
  #addParts(vocabulary: Vocabulary): number[] {
    const changes = this.#addedParts.complete(this.#entries, vocabulary, () => ++this.#lastKey);
    if (changes.size === 0) return [];
    const original = this.#texts.get(this.#print(this.#entries));
    this.#set(changes);
    if (original !== undefined) this.#texts.set(this.#print(this.#entries), original);
    return [...changes.keys()];
  }

  #travel(from: Step[], to: Step[], side: 'before' | 'after'): number[] | undefined {
    const step = this.#open ? undefined : from.pop();
    if (!step) return undefined;
    to.push(step);
    if (side === 'after') this.#undoneFromOutside.delete(step);
    else if (step.isFromOutside) this.#undoneFromOutside.add(step);
    const { entries, selection, stroke } = step[side];
    if (stroke) {
      this.#setTiles(stroke.key, stroke.tiles);
      showBlocks(this.#sceneSync.tree, this.#sceneSync.idOf(stroke.key) ?? 0, stroke.tiles);
    } else {
      this.#set(entries);
      this.#sceneSync.show([...entries.keys(), ...this.#addParts(this.#sceneSync.vocabulary)]);
    }
    return selection.flatMap((key) => this.#sceneSync.idOf(key) ?? []);
  }

  #endStroke(
    { label, selection }: OpenEdit,
    { key, revision }: OpenStroke,
    outcome: 'keep' | 'cancel',
  ): void {
    this.#open = undefined;
    const [{ tree }, id = 0] = [this.#sceneSync, this.#sceneSync.idOf(key)];
    const change = readStroke(tree, id, this.#entries.get(key)?.data, revision);
    if (!change) return;
    if (outcome === 'cancel') {
      showBlocks(tree, id, change.before);
      return;
    }
    const stateOf = (tiles: PackedTiles): State => ({
      entries: new Map(),
      selection,
      stroke: { key, tiles },
    });
    this.#done.push({
      label,
      number: newStepNumber(),
      before: stateOf(change.before),
      after: stateOf(change.after),
    });
    this.#undone.length = 0;
    this.#setTiles(key, change.after);
  }

  #setTiles(key: number, tiles: PackedTiles): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    const data = withBlocks(entry.data, tiles);
    this.#sceneSync.vocabulary.noteSameFaults(data, entry.data);
    this.#entries.set(key, { ...entry, data });
  }

  #record(label: string, entries: Difference, was: readonly number[], selection: readonly number[]): void {
    if (entries.size === 0) return;
    const before = new Map([...entries.keys()].map((key) => [key, this.#entries.get(key)]));
    this.#done.push({
      label,
      number: newStepNumber(),
      before: { entries: before, selection: was },
      after: { entries, selection },
    });
    this.#undone.length = 0;
    this.#set(entries);
  }

  #set(entries: Difference): void {
    for (const [key, entry] of entries) {
      if (entry) this.#entries.set(key, entry);
      else if (key !== rootKey) this.#entries.delete(key);
    }
  }

  #keysOf(ids: readonly number[]): number[] {
    return ids.flatMap((id) => this.#sceneSync.keyOf(id) ?? []);
  }
}
