// A joint keeps the anchors that it was made with, so it would pull back a body that a changed file has moved.

import { isSame } from '../document/records.js';
import type { Arrangement } from './arrangement.js';
import { partOf, type LooseNode, type Values } from './saved-nodes.js';

export function poseOf(node: LooseNode): Values {
  const { position, rotation } = partOf(node, 'orrery.Transform')?.values ?? {};
  return { position, rotation };
}

/** Attaches again each joint at or under a node in `moved`, at the pose that the new sources give in `poses`. */
export function rejoin(
  tree: Arrangement,
  moved: ReadonlySet<LooseNode>,
  poses: ReadonlyMap<LooseNode, Values>,
): void {
  /** The node and its ancestors as far as one that was moved; empty if none was. */
  const upToMoved = (start: LooseNode | undefined): LooseNode[] => {
    const line = [];
    for (let node = start; node; node = tree.get(node.parent)) {
      line.push(node);
      if (moved.has(node)) return line;
    }
    return [];
  };
  for (const node of moved.size > 0 ? tree.inTreeOrder() : []) {
    const joint = partOf(node, 'orrery.Joint');
    const line = joint ? upToMoved(node) : [];
    const root = line.at(-1);
    if (!joint || !root) continue;
    const other = joint.values.other as { $entity: number } | null | undefined;
    // What is tied to the scene goes to its new place however it has swung. Any other may have driven away.
    const hasStayed = !isSame(poseOf(root).position, poses.get(root)?.position);
    if (other && (hasStayed || upToMoved(tree.get(other.$entity)).at(-1) === root)) continue;
    // A joint's limits are measured from the pose at which it attaches, so it must not attach in mid-swing.
    for (const each of line) {
      const transform = partOf(each, 'orrery.Transform');
      if (transform) transform.values = { ...transform.values, ...poses.get(each) };
    }
    joint.values = { ...joint.values, joined: false };
  }
}
