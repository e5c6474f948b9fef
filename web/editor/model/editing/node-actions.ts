// What can be done to entities, layers and cameras. Each is one edit.

import type { Point, Scene, SpawnData } from '../../../index.js';
import {
  clip,
  paste,
  referAgain,
  referrersOf,
  type CopiedEntities,
} from '../../../tooling/document/clipboard.js';
import type { Data } from '../../../tooling/document/records.js';
import type { SceneDocument } from '../../../tooling/document/scene-document.js';
import { canEdit, currentTree, edit, editedDocument } from './editing.js';
import { toast } from '../notices.js';
import { isPlaying, renaming, revision, select, selected, selection, viewedScene } from '../state.js';
import { Store } from '../store.js';
import { viewCentre } from '../view.js';

interface Copy extends CopiedEntities {
  /** References that lead out of the copy only hold in the scene that it came from. */
  readonly scene: Scene | undefined;
  /** The file's key for each id of that scene, since a reload or an undo gives its nodes new ids. */
  readonly source?: {
    readonly document: SceneDocument;
    readonly keys: ReadonlyMap<number, number | undefined>;
  };
  /** After a cut, the records of the nodes that referred to the cut entities. */
  readonly referrers?: ReadonlyMap<number, Data>;
}

export const clipboard = new Store<Copy | undefined>(undefined);

function currentScene(): Scene {
  const scene = currentTree().as('scene', viewedScene() ?? 0);
  if (!scene) throw new Error('There is no scene to add to.');
  return scene;
}

const ofKind = (...kinds: string[]): number[] =>
  selected().filter((id) => kinds.includes(currentTree().kind(id) ?? '') && canEdit(id));

export const selectedEntities = (): number[] => ofKind('entity');

/**
 * The layer of the selection, or else the one that the game would spawn in. What is put at a point of the world does
 * not go in a layer that is fixed to the screen or not shown.
 */
export function likelyLayer(isInWorld = false): number | undefined {
  const [tree, scene] = [currentTree(), currentScene()];
  const layer = tree.as('layer', tree.closest(selected().at(-1) ?? 0, 'layer') ?? 0);
  const suits =
    layer &&
    (!isInWorld || (layer.active && layer.visible && (layer.parallax.x !== 0 || layer.parallax.y !== 0)));
  if (suits && tree.parent(layer.id) === scene.id) return layer.id;
  const { layers } = scene;
  const ordinary = layers.findLast(
    ({ active, visible, parallax }) => active && visible && parallax.x === 1 && parallax.y === 1,
  );
  return (ordinary ?? layers.at(-1))?.id;
}

const chosenLayer = (isInWorld = false): number =>
  likelyLayer(isInWorld) ?? currentScene().createLayer('main').id;

/** `base`, or that with the first number after it that makes it a name of its own. */
export function freeName(base: string, isTaken: (name: string) => boolean): string {
  const stem = base.replace(/ \d+$/, '');
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${stem} ${number}`;
  return name;
}

const freeEntityName = (base: string): string => freeName(base, (name) => !!currentScene().find(name));

export interface Placement {
  /** An entity or a layer. */
  readonly parent?: number | undefined;
  readonly before?: number | undefined;
  /** The position in the world. By default it is that of the parent entity, or the middle of the view. */
  readonly position?: Point | undefined;
}

export function createEntity(
  name: string,
  data: SpawnData,
  { parent, before, position }: Placement = {},
): boolean {
  return edit(`Create ${name}`, () => {
    const tree = currentTree();
    const holder = parent ?? chosenLayer(position !== undefined);
    const above = tree.entity(holder);
    const layer = above?.layer ?? (tree.handle(holder)?.node as Scene['layers'][number]);
    // An instance is named after its definition by default, so the file need not store the name.
    const entity = layer.spawn(data, { parent: above, name: data.definition ?? freeEntityName(name) });
    if (position ?? !above) entity.worldPosition = position ?? viewCentre();
    if (before !== undefined) tree.insert([entity.id], holder, before);
    select([entity.id]);
  });
}

export function createLayer(): void {
  edit('Create layer', () => {
    const scene = currentScene();
    const layer = scene.createLayer(
      freeName('Layer', (name) => scene.layers.some((each) => each.name === name)),
    );
    select([layer.id]);
    renaming.set(layer.id);
  });
}

export function createCamera(): void {
  edit('Create camera', () => {
    const scene = currentScene();
    const name = freeName('Camera', (taken) => scene.cameras.some((each) => each.name === taken));
    select([scene.createCamera({ name, position: viewCentre() }).id]);
  });
}

export const canRename = (id: number): boolean =>
  canEdit(id) && ['entity', 'layer', 'camera'].includes(currentTree().kind(id) ?? '');

export function rename(ids: readonly number[], name: string): void {
  const tree = currentTree();
  edit('Rename', () => {
    for (const id of ids.filter(canRename)) {
      const isRival = (other: number): boolean =>
        other !== id && tree.kind(other) === 'layer' && tree.name(other) === name;
      if (tree.kind(id) === 'layer' && tree.children(tree.parent(id) ?? 0).some(isRival))
        throw new Error(`There is a layer named "${name}" already.`);
      tree.rename(id, name);
    }
  });
}

export function setActive(ids: readonly number[], isActive: boolean): void {
  edit(isActive ? 'Activate' : 'Deactivate', () => {
    for (const id of ids) {
      const handle = currentTree().handle(id);
      // A system's own setter also runs its `start`.
      if (handle)
        (handle.kind === 'system' ? (handle.node as unknown as typeof handle) : handle).active = isActive;
    }
  });
}

export const deletable = (): number[] => ofKind('entity', 'layer', 'camera');

export function deleteSelection(): void {
  const tree = currentTree();
  const ids = tree.topmost(deletable());
  edit('Delete', () => {
    const scene = currentScene();
    for (const id of ids) if (tree.has(id)) tree.runtime.writer.destroyNode(id);
    tree.runtime.ticker.settle();
    if (!isPlaying() && (scene.layers.length === 0 || scene.cameras.length === 0))
      throw new Error('A scene needs at least one layer and one camera.');
    selection.set([]);
  });
}

function copyOf(ids: readonly number[]): Copy {
  const [tree, scene, document] = [currentTree(), currentScene(), editedDocument()];
  const keys = new Map(document && tree.descend([scene.id]).map((id) => [id, document.sceneSync.toFile(id)]));
  return { ...clip(tree, ids, document), scene, source: document && { document, keys } };
}

/** The id that a node of the copy's scene has now, if that scene is the one on screen. */
function presentId({ scene, source }: Copy, id: number): number | undefined {
  const key = source?.document === editedDocument() ? source?.keys.get(id) : undefined;
  if (key !== undefined) return source?.document.sceneSync.toGame(key);
  return scene === currentScene() && currentTree().has(id) ? id : undefined;
}

/** Gives the id of the copy of each top-level entity. */
function pasteCopy(copy: Copy, parentOf: (root: number) => number): Map<number, number> {
  const tree = currentTree();
  const made = paste(tree, copy, parentOf, (id) => presentId(copy, id), editedDocument());
  const referrers = [...(copy.referrers ?? [])].map(
    ([id, record]) => [presentId(copy, id) ?? 0, record] as const,
  );
  if (referrers.length > 0) referAgain(tree, currentScene().id, new Map(referrers), made);
  const roots = new Map([...copy.roots.keys()].map((id) => [id, made.get(id) ?? 0]));
  // Finding a free name for each of thousands of copies would take quadratic time.
  for (const id of roots.size <= 100 ? roots.values() : []) {
    const name = tree.name(id);
    if (name === '' || name === tree.definition(id)) continue;
    tree.rename(id, '');
    tree.rename(id, freeEntityName(name));
  }
  selection.set([...roots.values()]);
  return roots;
}

/** Works on a read-only scene too, so that things can be taken out of a map. */
export function copySelection(): void {
  const copy = copyOf(selected());
  if (copy.roots.size > 0) clipboard.set(copy);
  else toast({ level: 'warning', text: 'Only entities can be copied.' });
}

export function cutSelection(): void {
  const [earlier, document] = [clipboard.get(), editedDocument()];
  copySelection();
  const copy = clipboard.get();
  if (copy && copy !== earlier && document)
    clipboard.set({ ...copy, referrers: referrersOf(currentTree(), copy, document) });
  select(selectedEntities());
  deleteSelection();
}

/** The copies go where the originals were in the world. */
export function pasteClipboard(into?: number): void {
  const copy = clipboard.get();
  if (!copy) return;
  edit('Paste', () => {
    const tree = currentTree();
    const layer = tree.closest(into ?? 0, 'layer') ?? chosenLayer();
    for (const [original, id] of pasteCopy(copy, () => layer)) {
      const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1 } = copy.roots.get(original) ?? {};
      Object.assign(tree.entity(id) ?? {}, { position: [x, y], rotation, scale: [scaleX, scaleY] });
      if (into !== undefined) tree.runtime.writer.moveEntity(id, into);
    }
  });
}

/** Duplicates a camera, or a layer without its entities. */
function duplicateHolder(id: number): number {
  const [tree, scene] = [currentTree(), currentScene()];
  const isLayer = tree.kind(id) === 'layer';
  const rivals = isLayer ? scene.layers : scene.cameras;
  const name = freeName(tree.label(id), (taken) => rivals.some((each) => each.name === taken));
  const made = isLayer ? scene.createLayer(name) : scene.createCamera({ name });
  const [record] = tree.describe(scene.id, [id], '');
  tree.overwrite(scene.id, new Map([[made.id, { ...record, name }]]), '');
  const document = editedDocument();
  const original = document?.originalsOf([id]).get(id);
  if (original) document?.preserved?.noteCopy(made.id, original);
  return made.id;
}

export function duplicateSelection(): void {
  const tree = currentTree();
  const ids = tree.topmost(deletable());
  edit('Duplicate', () => {
    const holders = new Map(ids.filter((id) => !tree.entity(id)).map((id) => [id, duplicateHolder(id)]));
    const entities = ids.flatMap((id) => (holders.has(id) ? tree.children(id).filter(canEdit) : id));
    const parentOf = (id: number): number => holders.get(tree.parent(id) ?? 0) ?? tree.parent(id) ?? 0;
    const all = new Map([...holders, ...pasteCopy(copyOf(entities), parentOf)]);
    const copies = new Map(ids.map((id) => [id, all.get(id) ?? 0]));
    selection.set([...copies.values()]);
    for (const parent of new Set([...copies.keys()].map((id) => tree.parent(id) ?? 0))) {
      const made = new Set(copies.values());
      const order = tree
        .children(parent)
        .flatMap((id) => (made.has(id) ? [] : [id, copies.get(id) ?? []].flat()));
      tree.insert(order, parent);
    }
  });
}

/** Pastes copied entities under a new entity, as when a map is dropped in. */
export function createGroup(name: string, copiedEntities: CopiedEntities, placement: Placement): void {
  edit(`Add ${name}`, () => {
    createEntity(name, {}, placement);
    const [group = 0] = selection.get();
    paste(
      currentTree(),
      copiedEntities,
      () => group,
      () => undefined,
    );
  });
}

/** Entities keep their world poses. */
export function moveNodes(ids: readonly number[], parent: number, before?: number): void {
  const tree = currentTree();
  edit(ids.every((id) => tree.parent(id) === parent) ? 'Reorder' : 'Reparent', () => {
    for (const id of ids) if (tree.kind(id) === 'entity') tree.runtime.writer.moveEntity(id, parent);
    tree.insert(ids, parent, before);
  });
}

let lastMovable: { readonly inputs: readonly unknown[]; readonly ids: readonly number[] } | undefined;

/** The selected nodes that a gizmo moves. Their descendants are left out, since they follow their parents. */
export function movable(): readonly number[] {
  const tree = currentTree();
  // The scene view asks in every frame, and in a game that stands still only an edit changes the answer.
  const inputs = [editedDocument()?.sceneSync, selection.get(), revision.get()];
  if (isPlaying() || !lastMovable?.inputs.every((input, index) => input === inputs[index]))
    lastMovable = { inputs, ids: tree.topmost(ofKind('entity', 'camera')) };
  return lastMovable.ids.filter((id) => tree.has(id));
}

export function nudge(x: number, y: number): void {
  const tree = currentTree();
  edit('Move', () => {
    for (const id of movable()) {
      const pose = tree.worldPose(id);
      tree.runtime.writer.setWorldPosition(id, pose.x + x, pose.y + y);
    }
  });
}

export function selectAll(): void {
  const tree = currentTree();
  select(tree.descend([viewedScene() ?? 0]).filter((id) => tree.kind(id) === 'entity'));
}
