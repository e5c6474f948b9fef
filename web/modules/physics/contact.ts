import type { Contact } from '../../runtime/components/component.js';
import type { World } from '../../runtime/nodes/nodes.js';
import type { Kinds } from '../../runtime/objects/node.js';

/** The contact that the core is delivering. */
export function currentContact({ core, heap, nodes }: World<Kinds>): Contact {
  const address = core.currentContact();
  const at = (index: number): number => heap.double(address + index * 8);
  return {
    other: nodes.known('entity', at(0)),
    otherCollider: nodes.known('entity', at(1)),
    collider: nodes.known('entity', at(2)),
    point: { x: at(3), y: at(4) },
    normal: { x: at(5), y: at(6) },
    impulse: at(7),
    sensor: at(8) !== 0,
  };
}
