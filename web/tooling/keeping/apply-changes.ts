import { paste } from '../document/clipboard.js';
import { mapReferences, valueAt, without, withValue, type Data } from '../document/records.js';
import type { SceneDocument } from '../document/scene-document.js';
import type { Tree } from '../tree.js';
import { isOfPose, isVector, type Change, type TypeName } from './differences.js';

export interface Outcome {
  /** The edited game's id for each node that was made, by the playing game's. */
  readonly made: ReadonlyMap<number, number>;
  /** The changes that need a node which the scene does not have. */
  readonly skipped: readonly Change[];
}

const origin = { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 };

/** Makes changes from a playing game in the open edit of a document. */
class Applier {
  readonly made = new Map<number, number>();
  readonly #tree: Tree;
  readonly #document: SceneDocument;
  readonly #scene: number;
  readonly #toEdited: (id: number) => number | undefined;
  /** Values collect here, so that a long drag costs one write. */
  readonly #records = new Map<number, Data>();
  /** Nodes whose poses are relative to a parent that they could not be given. */
  readonly #displaced = new Set<number>();

  constructor(tree: Tree, document: SceneDocument, toEdited: (id: number) => number | undefined) {
    this.#tree = tree;
    this.#document = document;
    this.#scene = document.sceneSync.scene;
    this.#toEdited = toEdited;
  }

  /** False if it had to be skipped. */
  apply(change: Change): boolean {
    const id = this.#idOf(change.node);
    if (change.kind === 'value') return id !== undefined && this.#setValue(id, change);
    this.flush();
    if (change.kind === 'createEntities') return this.#createEntities(change);
    if (change.kind === 'createLayer' || change.kind === 'createCamera') return this.#createHolder(change);
    return id !== undefined && this.#restructure(id, change);
  }

  flush(): void {
    const tree = this.#tree;
    if (this.#records.size === 0) return;
    const made = new Set(this.made.values());
    // Their parents' `afterLoad` will make these again.
    for (const child of [...this.#records.keys()]
      .filter((id) => tree.entity(id))
      .flatMap((id) => tree.children(id)))
      if (!this.#document.recordOf(child) && !made.has(child)) tree.runtime.writer.destroyNode(child);
    const ofScene = this.#records.get(this.#scene);
    if (ofScene) this.#records.set(this.#scene, without(ofScene, 'name', 'active'));
    tree.overwrite(this.#scene, this.#records, '');
    this.#records.clear();
  }

  readonly #idOf = (playing: number): number | undefined => {
    const id = this.made.get(playing) ?? this.#toEdited(playing);
    return id !== undefined && this.#tree.has(id) ? id : undefined;
  };

  #typeOf({ name, builtIn }: TypeName) {
    const { types } = this.#tree.runtime;
    return builtIn ? types.builtIn(name) : types.named(name);
  }

  #setValue(id: number, { keys, value, axis }: Change & { kind: 'value' }): boolean {
    const missing: number[] = [];
    let next = mapReferences(value, (other) => this.#idOf(other) ?? void missing.push(other));
    if (missing.length > 0 || (this.#displaced.has(id) && isOfPose(keys))) return false;
    const record = this.#records.get(id) ?? this.#tree.describe(this.#scene, [id], '')[0] ?? {};
    if (axis !== undefined && isVector(value)) {
      const old = valueAt(record, keys) ?? this.#readField(id, keys);
      if (isVector(old)) next = old.with(axis, value[axis] ?? 0);
    }
    if (next !== undefined || valueAt(record, keys) !== undefined)
      this.#records.set(id, withValue(record, keys, next));
    return true;
  }

  /** A record leaves out a field that has its default, or its definition's value. */
  #readField(id: number, [, component, name]: readonly string[]): unknown {
    const type = this.#tree.components(id).find((each) => each.type.name === component)?.type;
    const field = type?.fields.find((each) => each.name === name);
    return type && field && (JSON.parse(this.#tree.read(id, type, field.index)) as unknown);
  }

  #createEntities({ parents, copy }: Change & { kind: 'createEntities' }): boolean {
    // Some may have been kept already, by their present values.
    const records = copy.records.filter(({ id }) => this.#idOf(id as number) === undefined);
    const ids = new Set(records.map(({ id }) => id));
    const tops = records.filter(({ parent }) => !ids.has(parent)) as { id: number; parent?: number }[];
    const places = new Map(tops.map(({ id, parent }) => [id, this.#idOf(parents.get(id) ?? parent ?? 0)]));
    if ([...places.values()].includes(undefined)) return false;
    const roots = new Map(tops.map(({ id }) => [id, copy.roots.get(id) ?? origin]));
    const parentOf = (root: number): number => places.get(root) ?? 0;
    const made = paste(this.#tree, { ...copy, records, roots }, parentOf, this.#idOf, this.#document);
    for (const [old, id] of made) this.made.set(old, id);
    return true;
  }

  #createHolder({ kind, node, record }: Change & { record: Data }): boolean {
    if (this.#idOf(node) !== undefined) return true;
    const scene = this.#tree.as('scene', this.#scene);
    const name = record.name as string;
    const id = (kind === 'createLayer' ? scene?.createLayer(name) : scene?.createCamera({ name }))?.id ?? 0;
    this.made.set(node, id);
    this.#records.set(id, mapReferences(record, this.#idOf));
    return true;
  }

  #restructure(id: number, change: Change): boolean {
    const tree = this.#tree;
    const { ticker, writer } = tree.runtime;
    if (change.kind === 'delete') writer.destroyNode(id);
    else if (change.kind === 'reparent') {
      const parent = this.#idOf(change.parent);
      if (parent === undefined) return !this.#displaced.add(id);
      this.#displaced.delete(id);
      if (parent !== tree.parent(id)) writer.moveEntity(id, parent);
    } else if (change.kind === 'sortChildren') {
      const own = new Set(tree.children(id));
      tree.insert(
        change.children.map((child) => this.#idOf(child) ?? 0).filter((child) => own.has(child)),
        id,
      );
    } else if (change.kind === 'sortComponents') {
      const types = change.types.map((type) => this.#typeOf(type)).filter((type) => tree.component(id, type));
      types.forEach(({ index }, place) => writer.moveComponent(id, index, place));
    } else if ('type' in change) {
      const type = this.#typeOf(change.type);
      const has = !!tree.component(id, type);
      if (change.kind === 'add') {
        if (!has) writer.addComponent(id, type.index, '');
      } else if (change.kind !== 'remove')
        writer.setComponentDisabled(id, type.index, change.kind === 'disable');
      else if (has) writer.removeComponent(id, type.index);
    }
    ticker.settle();
    return true;
  }
}

/**
 * Makes the changes in the document, as one step to undo. If that throws, none is made. `toEdited` gives the node of
 * `tree` for one of the playing game.
 */
export function applyChanges(
  tree: Tree,
  document: SceneDocument,
  changes: readonly Change[],
  toEdited: (id: number) => number | undefined,
  label: string,
): Outcome {
  const applier = new Applier(tree, document, toEdited);
  const skipped: Change[] = [];
  document.begin(label, []);
  try {
    for (const change of changes) if (!applier.apply(change)) skipped.push(change);
    applier.flush();
    const { layers = [], cameras = [] } = tree.as('scene', document.sceneSync.scene) ?? {};
    if (layers.length === 0 || cameras.length === 0)
      throw new Error('A scene needs at least one layer and one camera.');
  } catch (error) {
    document.cancel();
    throw error;
  }
  document.commit([]);
  return { made: applier.made, skipped };
}
