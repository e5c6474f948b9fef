import { ContactAt } from '../../bridge/layout.js';
import type { Contact } from '../../runtime/components/component.js';
import type { World } from '../../runtime/nodes/nodes.js';
import type { Kinds } from '../../runtime/objects/node.js';

/** The contact that the core is delivering. */
export function currentContact({ core, heap, nodes }: World<Kinds>): Contact {
  const address = core.currentContact();
  const at = (offset: number): number => heap.double(address + offset);
  return {
    other: nodes.known('entity', at(ContactAt.other)),
    otherCollider: nodes.known('entity', at(ContactAt.otherCollider)),
    collider: nodes.known('entity', at(ContactAt.collider)),
    point: { x: at(ContactAt.x), y: at(ContactAt.y) },
    normal: { x: at(ContactAt.normalX), y: at(ContactAt.normalY) },
    impulse: at(ContactAt.impulse),
    sensor: at(ContactAt.sensor) !== 0,
  };
}
