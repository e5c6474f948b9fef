import type { EngineError } from '../bridge/errors.js';
import type { Misfit } from './misfits.js';
import {
  dataIn,
  filterKeys,
  isSame,
  mapReferences,
  patch,
  valueAt,
  withMember,
  withValue,
  type Data,
} from './records.js';
import { relocate, type Relocation } from './relocating.js';
import { checkScene, needsOfScene } from './scene-check.js';
import { SceneMirror, type Difference } from './scene-mirror.js';
import { highestId, knownEntries, parseScene, printScene, rootKey, type Entry } from './scene-text.js';
import type { Tree } from './tree.js';
import { Vocabulary } from './vocabulary.js';

interface State {
  readonly entries: Difference;
  /** The keys of what was selected. */
  readonly selection: readonly number[];
}

/** A node as its file has it and as the game showed it, with references by the game's ids. */
export interface Original {
  readonly file: string;
  readonly written: Data;
  /** `written`, for another file: without the paths that `shown` lacks, which the game would not write anew. */
  readonly portable: Data;
  readonly shown: Data;
}

interface OpenEdit {
  readonly label: string;
  readonly selection: readonly number[];
  /** All by id. */
  readonly kept: Map<number, Data>;
  readonly originals: Map<number, Pick<Original, 'written' | 'shown'>>;
  /** What each misfit becomes; undefined drops it. */
  readonly mended: Map<number, Map<Misfit, unknown>>;
}

interface Step {
  readonly label: string;
  readonly before: State;
  readonly after: State;
}

/**
 * A scene file that is being edited, with its history. The file's own records are the truth, and a game only shows
 * them: so undo is exact, what the game cannot read is kept, and the history outlasts the game.
 *
 * An edit is whatever happens to the game's scene between `begin` and `commit`.
 */
export class SceneDocument {
  /** From the game's `assets`. */
  readonly path: string;
  readonly #entries: Map<number, Entry>;
  readonly #done: Step[] = [];
  readonly #undone: Step[] = [];
  /** By layout, so that a file comes back byte for byte however it was written. */
  readonly #texts = new Map<string, string>();
  #mirror: SceneMirror;
  #saved: Step | 'opened' | 'never' = 'opened';
  #lastKey: number;
  #open: OpenEdit | undefined;

  constructor(tree: Tree, path: string, text: string) {
    const vocabulary = new Vocabulary(tree.runtime);
    this.path = path;
    this.#entries = new Map(parseScene(tree.runtime, vocabulary, text, path));
    this.#texts.set(printScene(this.#entries), text);
    this.#lastKey = highestId(this.#entries);
    this.#mirror = new SceneMirror(tree, vocabulary, this.#entries, path);
  }

  get mirror(): Pick<SceneMirror, 'scene' | 'vocabulary' | 'idOf' | 'keyOf'> {
    return this.#mirror;
  }

  get isDirty(): boolean {
    return (this.#done.at(-1) ?? 'opened') !== this.#saved;
  }

  get isEditing(): boolean {
    return this.#open !== undefined;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  text(): string {
    const text = printScene(this.#entries);
    return this.#texts.get(text) ?? text;
  }

  /** Without what the game no longer defines or accepts, for which it would refuse the file. */
  playableText(): string {
    return printScene(knownEntries(this.#entries, this.#mirror.vocabulary));
  }

  /** Its text as a file somewhere else, which its paths are then relative to. */
  textAt(path: string, movesAlong: Relocation['movesAlong'] = () => false): string {
    return printScene(relocate(this.#entries, this.#mirror, { from: this.path, to: path, movesAlong }));
  }

  recordOf(id: number): Data | undefined {
    return this.#entries.get(this.#mirror.keyOf(id) ?? -1)?.data;
  }

  misfitsOf(id: number): readonly Misfit[] {
    const entry = this.#entries.get(this.#mirror.keyOf(id) ?? -1);
    return this.#mirror.vocabulary.misfitsIn(entry?.data, entry?.kind);
  }

  /** For `noteCopy`, here or in another document. Nodes that are not in the file are left out. */
  originalsOf(ids: readonly number[]): Map<number, Original> {
    const mirror = this.#mirror;
    const own = ids.filter((id) => this.recordOf(id));
    const records = mirror.describe(own);
    return new Map(
      own.map((id, index) => {
        const [written, shown] = [this.recordOf(id) ?? {}, records[index] ?? {}];
        const portable = mirror.vocabulary
          .pathsIn(written)
          .filter((keys) => valueAt(shown, keys) === undefined)
          .reduce((data, keys) => withValue(data, keys, undefined), written);
        return [id, mapReferences({ file: this.path, written, portable, shown }, mirror.toGame)];
      }),
    );
  }

  /** The names of the components, definitions and fields that it holds and the game lacks. */
  unknownNames(): string[] {
    const { vocabulary } = this.#mirror;
    const names = [...this.#entries.values()].flatMap(({ data, kind }) =>
      vocabulary.unknownNamesIn(data, kind),
    );
    return [...new Set(names)];
  }

  /** Why the game refuses some of its values, and which nodes have them. */
  refusals(): string[] {
    const { tree, vocabulary } = this.#mirror;
    const holders = new Map<string, { key: number; count: number }>();
    for (const [key, { data, kind }] of this.#entries) {
      for (const { refusal } of vocabulary.misfitsIn(data, kind)) {
        if (!refusal) continue;
        const first = holders.get(refusal);
        holders.set(refusal, { key: first?.key ?? key, count: (first?.count ?? 0) + 1 });
      }
    }
    return [...holders].map(([refusal, { key, count }]) => {
      const id = this.#mirror.idOf(key) ?? 0;
      const node = key === rootKey ? 'the scene' : `the ${tree.kind(id) ?? ''} "${tree.label(id)}"`;
      return `${refusal} That is in ${node}${count > 1 ? ` and ${count - 1} more` : ''}.`;
    });
  }

  /** The ids of the nodes that `unknownNames` and `refusals` are about. */
  unfitNodes(): number[] {
    return [...this.#entries].flatMap(([key, { data, kind }]) =>
      this.#mirror.vocabulary.fits(data, kind) ? [] : (this.#mirror.idOf(key) ?? []),
    );
  }

  /** The line of `text()` at which the game gives up reading it, if it does. */
  lineOfFirstFault(): number | undefined {
    try {
      checkScene(this.#mirror.tree.runtime, this.text(), this.path);
      return undefined;
    } catch (error) {
      return (error as EngineError).line;
    }
  }

  /** Why files that it names do not load, each with its line in `text()`. The game only ever sees parts of that. */
  async loadFailures(): Promise<unknown[]> {
    const { runtime } = this.#mirror.tree;
    const needs =
      this.unfitNodes().length === 0
        ? needsOfScene(runtime, this.text(), this.path)
        : needsOfScene(runtime, this.playableText(), this.path).map((need) => ({
            ...need,
            askedAt: { file: this.path },
          }));
    const outcomes = await Promise.allSettled(needs.map((need) => runtime.resources.loadNeed(need)));
    return outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason as unknown] : []));
  }

  /** Gives the function to call once the present text is on disk, by when there may have been more edits. */
  beginSaving(): () => void {
    const state = this.#done.at(-1) ?? 'opened';
    return () => (this.#saved = state);
  }

  /** For when the file no longer holds any state that it was saved in. */
  markUnsaved(): void {
    this.#saved = 'never';
  }

  /** Shows it in another game, as after the game's code has changed. On a failure it stays where it is. */
  moveTo(tree: Tree): void {
    this.cancel();
    const mirror = new SceneMirror(tree, new Vocabulary(tree.runtime), this.#entries, this.path);
    this.#mirror.close();
    this.#mirror = mirror;
  }

  close(): void {
    this.#mirror.close();
  }

  /** Does nothing while an edit is open, so that all of a drag is one. */
  begin(label: string, selection: readonly number[]): void {
    if (this.#open) return;
    this.#open = {
      label,
      selection: this.#keysOf(selection),
      kept: new Map(),
      originals: new Map(),
      mended: new Map(),
    };
    this.#mirror.begin();
  }

  /** As part of the open edit, replaces those of an entity's components that the game does not define. */
  keep(id: number, components: Data): void {
    this.#open?.kept.set(id, components);
  }

  /** As part of the open edit, has a new node's record start from its original's, with all that the game never saw of that. */
  noteCopy(id: number, original: Original): void {
    const written = original.file === this.path ? original.written : original.portable;
    this.#open?.originals.set(id, { written, shown: original.shown });
  }

  /** As part of the open edit, writes another value in place of one that the game does not accept. */
  mend(id: number, misfit: Misfit, value: unknown): void {
    const { toGame } = this.#mirror;
    // A file may not refer to what it does not hold.
    const checked = mapReferences(value, (key) => (toGame(key) === undefined ? undefined : key));
    this.#open?.mended.set(id, new Map(this.#open.mended.get(id)).set(misfit, checked));
  }

  /** As part of the open edit, takes values that the game does not accept out of a node's record. */
  drop(id: number, misfits: readonly Misfit[]): void {
    for (const misfit of misfits) this.mend(id, misfit, undefined);
  }

  /** If the edit has left something that cannot be saved, it is taken back and this throws. */
  commit(selection: readonly number[]): void {
    const open = this.#open;
    if (!open) return;
    const mirror = this.#mirror;
    let after;
    try {
      after = mirror.read(() => ++this.#lastKey);
    } catch (error) {
      this.cancel();
      throw error;
    }
    this.#open = undefined;
    for (const [id, components] of open.kept) {
      const key = mirror.keyOf(id) ?? -1;
      const entry = after.get(key) ?? this.#entries.get(key);
      const known = filterKeys(dataIn(entry?.data, 'components'), (name) => !!mirror.vocabulary.typeOf(name));
      const kept = mapReferences(components, (other) => mirror.keyOf(other));
      if (entry)
        after.set(key, { ...entry, data: withMember(entry.data, 'components', { ...known, ...kept }) });
    }
    const unshown = [...new Set([...after.keys(), ...this.#keysOf([...open.mended.keys()])])].filter((key) =>
      this.#restoreUnseen(key, after, open),
    );
    this.#record(open.label, after, open.selection, this.#keysOf(selection));
    // The game may take now what it did not before.
    if (unshown.length > 0) mirror.show(unshown);
  }

  cancel(): void {
    if (!this.#open) return;
    this.#open = undefined;
    this.#mirror.rollBack();
  }

  /** Becomes another text, in one step that can be undone. */
  replace(label: string, text: string): void {
    this.cancel();
    const { tree, vocabulary } = this.#mirror;
    const next = parseScene(tree.runtime, vocabulary, text, this.path);
    const keys = [...new Set([...next.keys(), ...this.#entries.keys()])];
    const changed = keys.filter((key) => !isSame(next.get(key), this.#entries.get(key)));
    this.#texts.set(printScene(next), text);
    this.#lastKey = Math.max(this.#lastKey, highestId(next));
    this.#record(label, new Map(changed.map((key) => [key, next.get(key)])), [], []);
    this.#mirror.show(changed);
  }

  /** Gives the ids that were selected then. */
  undo(): number[] | undefined {
    return this.#travel(this.#done, this.#undone, 'before');
  }

  redo(): number[] | undefined {
    return this.#travel(this.#undone, this.#done, 'after');
  }

  /** Puts into a node's new record what the game could not tell of. True if the game must then be shown it again. */
  #restoreUnseen(key: number, after: Difference, open: OpenEdit): boolean {
    const { toFile, vocabulary } = this.#mirror;
    const [id, old] = [this.#mirror.idOf(key) ?? 0, this.#entries.get(key)];
    const entry = after.has(key) ? after.get(key) : old;
    if (!entry) return false;
    const original = mapReferences(open.originals.get(id), toFile);
    const misfits = vocabulary.misfitsIn(original?.written ?? old?.data, entry.kind);
    if (!original && misfits.length === 0) return false;
    const merged = original
      ? patch(original.written, vocabulary.knownPart(original.shown, entry.kind), entry.data)
      : entry.data;
    const restored = { ...entry, data: this.#withMisfits(id, merged, misfits, open.mended.get(id)) };
    if (isSame(restored, old)) after.delete(key);
    else if (misfits.length > 0 || !isSame(restored, entry)) after.set(key, restored);
    return after.get(key) === restored;
  }

  /** Each stays until it is mended, its field is set, or its component goes. */
  #withMisfits(
    id: number,
    record: Data,
    misfits: readonly Misfit[],
    mended?: ReadonlyMap<Misfit, unknown>,
  ): Data {
    return misfits.reduce((data, misfit) => {
      const { keys, value, type } = misfit;
      const present = valueAt(data, keys);
      const isSet = present !== undefined && !isSame(present, value);
      const hasGone =
        type && !this.#mirror.tree.components(id).some((each) => each.type.index === type.index);
      return isSet || hasGone
        ? data
        : withValue(data, keys, mended?.has(misfit) ? mended.get(misfit) : value);
    }, record);
  }

  #travel(from: Step[], to: Step[], side: 'before' | 'after'): number[] | undefined {
    const step = this.#open ? undefined : from.pop();
    if (!step) return undefined;
    to.push(step);
    const { entries, selection } = step[side];
    this.#set(entries);
    this.#mirror.show(entries.keys());
    return selection.flatMap((key) => this.#mirror.idOf(key) ?? []);
  }

  #record(label: string, entries: Difference, was: readonly number[], selection: readonly number[]): void {
    if (entries.size === 0) return;
    const before = new Map([...entries.keys()].map((key) => [key, this.#entries.get(key)]));
    this.#done.push({ label, before: { entries: before, selection: was }, after: { entries, selection } });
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
    return ids.flatMap((id) => this.#mirror.keyOf(id) ?? []);
  }
}
