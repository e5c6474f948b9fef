import type { Entity } from '../../runtime/objects/entity.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Point } from '../../runtime/components/vector.js';

/** The start or end of a touch. On an end, the other side may have been destroyed. */
export interface Contact {
  /** The entity of the other body, or of the other collider if it has no body. */
  readonly other: Entity;
  readonly otherCollider: Entity;
  /** The entity of this side's collider. */
  readonly collider: Entity;
  readonly point: Point;
  /** A unit vector from this side towards the other. */
  readonly normal: Point;
  readonly impulse: number;
  /** Whether either collider is a sensor. */
  readonly sensor: boolean;
}

/** The contact that the core is delivering. */
export function currentContact({ core, heap, nodes }: Runtime): Contact {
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
