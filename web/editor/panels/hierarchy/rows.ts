// The hierarchy as a flat list. It reads the nodes straight from memory, so ten thousand take a millisecond or two.

import { Life, NodeAt } from '../../../bridge/layout.js';
import type { Tree } from '../../../tooling/tree.js';
import type { Stage } from '../../model/stage.js';
import { editStage, isPlaying, opened } from '../../model/state.js';

export interface Row {
  /** A node's id, or a group's negative one. */
  readonly id: number;
  readonly depth: number;
  /** Undefined if it has no children. */
  readonly isOpen: boolean | undefined;
  /** The scene of a search's result, where several were searched. */
  readonly place?: string | undefined;
}

export const groups = { otherScenes: -1, systems: -2, screens: -3 } as const;
export const groupNames: Readonly<Record<number, string>> = {
  [-1]: 'Other scenes',
  [-2]: 'Systems',
  [-3]: 'Screens',
};

/** What the user has opened or closed. */
export type Folds = ReadonlyMap<number, boolean>;

function addTree(
  { runtime }: Tree,
  root: number,
  depth: number,
  isOpen: (id: number) => boolean,
  rows: Row[],
): void {
  const { heap } = runtime;
  const living = (first: number): number => {
    let at = first;
    while (at !== 0 && heap.byte(at + NodeAt.life) !== Life.alive) at = heap.word(at + NodeAt.next);
    return at;
  };
  const top = runtime.core.findNode(root);
  for (let at = top, level = depth; at !== 0;) {
    const id = heap.word(at + NodeAt.id);
    const child = living(heap.word(at + NodeAt.firstChild));
    const row = { id, depth: level, isOpen: child === 0 ? undefined : isOpen(id) };
    rows.push(row);
    let next = row.isOpen ? child : 0;
    if (next !== 0) level++;
    while (next === 0 && at !== top) {
      next = living(heap.word(at + NodeAt.next));
      if (next === 0) [at, level] = [heap.word(at + NodeAt.parent), level - 1];
    }
    at = next;
  }
}

/** Any word may be part of its name, or the whole name of its definition or of one of its components. */
function matches(tree: Tree, id: number, words: readonly string[]): boolean {
  const name = tree.label(id).toLowerCase();
  const isKind = (word: string): boolean =>
    tree.definition(id)?.toLowerCase() === word ||
    tree.components(id).some(({ type }) => type.name.toLowerCase() === word);
  return words.every((word) => name.includes(word) || isKind(word));
}

export function listRows({ game, tree }: Stage, folds: Folds, search: string): Row[] {
  const rows: Row[] = [];
  if (tree.runtime.bridge.hasEnded()) return rows;
  const idsOf = (nodes: Iterable<{ id: number }>): number[] => [...nodes].map(({ id }) => id);
  const { scene: open, path } = opened.get() ?? {};
  const scenes = isPlaying() ? idsOf(game.scenes.values()) : open === undefined ? [] : [open];
  const [systems, screens] = [idsOf(game.systems.values()), idsOf(game.screens.values())];

  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length > 0) {
    for (const root of [...scenes, ...systems, ...screens]) addTree(tree, root, 0, () => true, rows);
    const placeOf = (id: number): string | undefined => {
      const scene = scenes.length > 1 ? tree.closest(id, 'scene') : undefined;
      return scene === undefined || scene === id ? undefined : tree.label(scene);
    };
    return rows
      .filter(({ id }) => matches(tree, id, words))
      .map(({ id }) => ({ id, depth: 0, isOpen: undefined, place: placeOf(id) }));
  }

  const closed = new Set([...screens, ...scenes.filter((id) => isPlaying() && !tree.handle(id)?.active)]);
  const isOpen = (id: number): boolean => folds.get(id) ?? (id > 0 && !closed.has(id));
  for (const scene of scenes) addTree(tree, scene, 0, isOpen, rows);
  const others = [...(isPlaying() ? [] : (editStage.get()?.scenes ?? []))].filter(
    ([scene, file]) => scene.alive && scene.id !== open && (file === undefined || file !== path),
  );
  const members = [
    [groups.otherScenes, others.map(([{ id }]) => id)],
    [groups.systems, systems],
    [groups.screens, screens],
  ] as const;
  for (const [group, ids] of members) {
    if (ids.length > 0) rows.push({ id: group, depth: 0, isOpen: isOpen(group) });
    for (const id of isOpen(group) ? ids : []) {
      if (group === groups.otherScenes) rows.push({ id, depth: 1, isOpen: undefined });
      else addTree(tree, id, 1, isOpen, rows);
    }
  }
  return rows;
}

export const areSameRows = (a: readonly Row[], b: readonly Row[]): boolean =>
  a.length === b.length &&
  a.every(
    ({ id, depth, isOpen, place }, index) =>
      id === b[index]?.id &&
      depth === b[index].depth &&
      isOpen === b[index].isOpen &&
      place === b[index].place,
  );
