import type { Lineage } from '../../runtime/identity/lineage.js';
import { partOf, rootsOf, type LooseNode, type Picture } from './saved-nodes.js';
import { withReferences } from '../../runtime/saves/save-format.js';

/** Nodes of two runs that have the same key are the same node. None means that this key cannot tell. */
type Key = (node: LooseNode, root: LooseNode) => unknown[] | undefined;

const label = ({ kind, name, origin }: LooseNode): unknown[] => [kind, name, origin?.definition];

const isFromSceneFile = (root: LooseNode): boolean =>
  Boolean((partOf(root, 'orrery.Scene')?.state as { file?: string } | undefined)?.file);

/** Surest first. An id alone proves little, since one more spawn shifts all that come after it. */
const keys: Key[] = [
  (node) => {
    const id = partOf(node, 'orrery.MapObject')?.values.id;
    return id === undefined ? undefined : [id, node.origin?.definition];
  },
  (node) => [label(node), node.components, node.id],
  (node) => [label(node), node.components],
  (node, root) => (isFromSceneFile(root) ? [label(node), node.id] : undefined),
  (node) => (partOf(node, 'orrery.MapObject') ? undefined : label(node)),
  (node, root) => (isFromSceneFile(root) ? [node.kind, node.origin?.definition, node.id] : undefined),
];

/** Pairs the nodes that the sources now make with those that they made before, as ids from `after` to `before`. */
export function matchNodes(before: readonly LooseNode[], after: readonly LooseNode[]): Map<number, number> {
  const matches = new Map<number, number>();
  const taken = new Set<number>();
  const [formerRoots, roots] = [rootsOf(before), rootsOf(after)];
  for (const key of keys) {
    const textOf = (node: LooseNode, root = node): string | undefined => {
      const own = key(node, root);
      return own && JSON.stringify([root.kind, root.name, own]);
    };
    const waiting = new Map<string, number[]>();
    for (const node of before.toReversed()) {
      const text = taken.has(node.id) ? undefined : textOf(node, formerRoots.get(node.id));
      if (text !== undefined && !waiting.get(text)?.push(node.id)) waiting.set(text, [node.id]);
    }
    for (const node of after) {
      const id = matches.has(node.id)
        ? undefined
        : waiting.get(textOf(node, roots.get(node.id)) ?? '')?.pop();
      if (id === undefined) continue;
      matches.set(node.id, id);
      taken.add(id);
    }
  }
  return matches;
}

/** A copy with other ids, and with null for each reference to a node that has none. */
export function withIds(picture: Picture, ids: ReadonlyMap<number, number>, lineage: Lineage): Picture {
  const nodes = picture.nodes.map((node) => ({
    ...node,
    id: ids.get(node.id) ?? 0,
    parent: ids.get(node.parent ?? 0),
  }));
  return { ...withReferences({ ...picture, nodes, lineage: undefined }, (id) => ids.get(id)), lineage };
}
