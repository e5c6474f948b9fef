import type { Entry } from '../../runtime/history/entry.js';
import type { Log } from '../../runtime/history/log.js';
import { clip } from '../document/clipboard.js';
import type { Tree } from '../tree.js';
import { differences, snapshotsOf, type Change, type Snapshot } from './differences.js';

export interface PlayEdit {
  /** The label of its node. */
  readonly subject: string;
  readonly change: Change;
}

/** What one edit did, and the last entry that it left in the run's log. */
interface Step {
  edits: readonly PlayEdit[];
  readonly created: readonly number[];
  readonly log: Log | undefined;
  readonly entry: Entry | undefined;
}

const creations = ['node.spawn', 'layer.create', 'camera.create'];

/** Of the nodes that an edit has added, those that no hook spawned. */
function madeByAuthor(
  tree: Tree,
  scene: number,
  added: readonly number[],
  entries: readonly Entry[],
): number[] {
  // The log has the author's own calls. Ids count up, so what hooks then spawned comes after those.
  const calls = entries.filter(([kind]) => creations.includes(kind)).length;
  const ids = added.toSorted((a, b) => a - b);
  const made = new Set(ids.slice(0, calls));
  // One call also makes the parts of an instance.
  for (const [id, { record, parent }] of snapshotsOf(tree, scene, ids.slice(calls)))
    if ('part' in record && made.has(parent)) made.add(id);
  return [...made];
}

/** The changes that make these nodes as they are now. */
export function creationsOf(tree: Tree, ids: readonly number[]): PlayEdit[] {
  const scene = tree.closest(ids[0] ?? 0, 'scene') ?? 0;
  const holders = snapshotsOf(
    tree,
    scene,
    ids.filter((id) => !tree.entity(id)),
  );
  const edits = holders.map(([node, { label, record }]): PlayEdit => ({
    subject: label,
    change: { kind: tree.kind(node) === 'layer' ? 'createLayer' : 'createCamera', node, record },
  }));
  const wanted = new Set(ids);
  const all = clip(
    tree,
    ids.filter((id) => tree.entity(id)),
  );
  const roots = [...all.roots.keys()];
  const [node] = roots;
  if (node === undefined) return edits;
  const copy = { ...all, records: all.records.filter(({ id }) => wanted.has(id as number)) };
  const parents = new Map(roots.map((id) => [id, tree.parent(id) ?? 0]));
  const subject = roots.length === 1 ? tree.label(node) : `${roots.length} entities`;
  return [...edits, { subject, change: { kind: 'createEntities', node, parents, copy } }];
}

/**
 * Tells the author's edits of a playing scene from what the simulation does. No tick runs within an edit, so what
 * differs across one is the author's.
 */
export class EditTracker {
  readonly #tree: Tree;
  readonly #isInFile: (id: number) => boolean;
  readonly #steps: Step[] = [];
  /** Of the nodes that have not changed since. */
  readonly #snapshots = new Map<number, Snapshot>();
  #touched: Set<number> | undefined;
  #stopWatching: (() => void) | undefined;

  constructor(tree: Tree, isInFile: (id: number) => boolean) {
    this.#tree = tree;
    this.#isInFile = isInFile;
  }

  /** In the order of time. Those that the timeline has gone back over are left out. */
  get edits(): PlayEdit[] {
    return this.#standingSteps().flatMap(({ edits }) => edits);
  }

  /** Call it once they have been kept. */
  forget(kept: readonly PlayEdit[]): void {
    const gone = new Set(kept);
    for (const step of this.#steps) step.edits = step.edits.filter((edit) => !gone.has(edit));
  }

  /** Runs an edit of a scene. A drag passes the nodes that it may change, so that a move does not read the others. */
  track(scene: number, change: () => void, only?: readonly number[]): void {
    const tree = this.#tree;
    const { changes, journal } = tree.runtime;
    if (this.#touched) {
      change();
      return;
    }
    this.#stopWatching ??= changes.watchAll((ids) => {
      if (!ids) this.#snapshots.clear();
      for (const id of ids ?? []) {
        this.#snapshots.delete(id);
        this.#touched?.add(id);
      }
    });
    changes.flush();
    journal.flush();
    const created = new Set(this.#standingSteps().flatMap((step) => step.created));
    const present = only?.filter((id) => tree.closest(id, 'scene') === scene) ?? tree.descend([scene]);
    const ids = present.filter((id) => created.has(id) || this.#isInFile(id));
    const unknown = ids.filter((id) => !this.#snapshots.has(id));
    for (const [id, snapshot] of snapshotsOf(tree, scene, unknown)) this.#snapshots.set(id, snapshot);
    const before = new Map(ids.map((id) => [id, this.#snapshots.get(id)]));
    const { cursor } = journal;
    const touched = (this.#touched = new Set<number>());
    try {
      change();
    } finally {
      changes.flush();
      journal.flush();
      this.#touched = undefined;
      const entries = journal.log?.entries.slice(cursor, journal.cursor) ?? [];
      const old = new Set(present);
      const inScene = [...touched].filter((id) => tree.closest(id, 'scene') === scene);
      const added = only ? [] : inScene.filter((id) => !old.has(id));
      const made = madeByAuthor(tree, scene, added, entries);
      const edits = [...creationsOf(tree, made), ...this.#editsOf(scene, touched, before)];
      if (edits.length > 0)
        this.#steps.push({ edits, created: made, log: journal.log, entry: entries.at(-1) });
    }
  }

  close(): void {
    this.#stopWatching?.();
  }

  #editsOf(scene: number, touched: Set<number>, before: Map<number, Snapshot | undefined>): PlayEdit[] {
    const tree = this.#tree;
    const living = [...touched].filter((id) => before.get(id) && tree.has(id));
    const edits = snapshotsOf(tree, scene, living).flatMap(([id, after]) =>
      differences(id, before.get(id) ?? after, after).map((change) => ({ subject: after.label, change })),
    );
    for (const [node, old] of before)
      if (old && !tree.has(node) && tree.has(old.parent))
        edits.push({ subject: old.label, change: { kind: 'delete', node } });
    return edits;
  }

  #standingSteps(): Step[] {
    const { log: current, cursor } = this.#tree.runtime.journal;
    const logs = [...new Set(this.#steps.map(({ log }) => log))];
    const applied = new Set(
      logs.flatMap((log) => log?.entries.slice(0, log === current ? cursor : Infinity)),
    );
    return this.#steps.filter(({ entry }) => !entry || applied.has(entry));
  }
}
