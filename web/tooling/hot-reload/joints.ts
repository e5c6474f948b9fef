// A joint holds on to where it was made, so it would pull back whatever a changed source has put elsewhere.

import { isSame } from '../records.js';
import type { Arrangement } from './arranging.js';
import { partOf, type LooseNode, type Values } from './saved-nodes.js';

export function poseOf(node: LooseNode): Values {
  const { position, rotation } = partOf(node, 'orrery.Transform')?.values ?? {};
  return { position, rotation };
}

/** Has each joint at or under a node in `moved`, which gives its new pose, take hold there. */
export function rejoin(tree: Arrangement, moved: ReadonlyMap<LooseNode, Values>): void {
  const movedAbove = (start: LooseNode | undefined): LooseNode | undefined => {
    let node = start;
    while (node && !moved.has(node)) node = tree.get(node.parent);
    return node;
  };
  for (const node of moved.size > 0 ? tree.inTreeOrder() : []) {
    const joint = partOf(node, 'orrery.Joint');
    const root = joint && movedAbove(node);
    const [pose, transform] = [root && moved.get(root), partOf(root, 'orrery.Transform')];
    if (!joint || !pose || !transform) continue;
    const other = joint.values.other as { $entity: number } | null | undefined;
    // What is tied to the scene goes to its new place however it has swung. Any other may have driven away.
    const hasStayed = !isSame(transform.values.position, pose.position);
    if (other && (hasStayed || movedAbove(tree.get(other.$entity)) === root)) continue;
    transform.values = { ...transform.values, ...pose };
    joint.values = { ...joint.values, joined: false };
  }
}
