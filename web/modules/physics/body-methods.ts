import type { RowOwner } from '../../runtime/components/component-handle.js';
import { type Component, componentHandleOf } from '../../runtime/components/component.js';
import type { VectorLike } from '../../runtime/components/vector.js';
import { checkPoint, checkRange } from './physics.js';

/** What a `Body` or `Character` has besides its fields. Points are in the scene. */
export interface BodyMethods {
  /** Changes the velocity at once, by the impulse over the mass. Away from the centre it spins a body too. */
  applyImpulse(impulse: VectorLike, point?: VectorLike): void;
  /** Pushes for one tick. */
  applyForce(force: VectorLike, point?: VectorLike): void;
  applyAngularImpulse(impulse: number): void;
  /** Turns it clockwise for one tick. */
  applyTorque(torque: number): void;
  /** `Body.mass` if that is set, or else its colliders' density times their area. */
  getMass(): number;
}

const maxImpulse = 1e30;

function ownerOf(component: Component): RowOwner {
  const handle = componentHandleOf(component);
  handle.readable();
  return handle.owner;
}

function push(owner: RowOwner, what: string, amount: VectorLike, seconds: number, point?: VectorLike): void {
  const { x, y } = checkPoint(amount, `The ${what}`, maxImpulse);
  const at = point === undefined ? undefined : checkPoint(point, `The ${what}'s point`);
  owner.runtime.writer.applyImpulse(
    owner.readable(),
    x * seconds,
    y * seconds,
    0,
    !!at,
    at?.x ?? 0,
    at?.y ?? 0,
    what === 'force',
  );
}

function turn(owner: RowOwner, what: string, amount: number, seconds: number): void {
  const impulse = checkRange(amount, `The ${what}`, -maxImpulse, maxImpulse) * seconds;
  owner.runtime.writer.applyImpulse(owner.readable(), 0, 0, impulse, false, 0, 0, what === 'torque');
}

// A force becomes one tick's impulse at once, so a save holds all of it in the velocity.
export const bodyMethods = {
  applyImpulse(this: Component, impulse: VectorLike, point?: VectorLike) {
    push(ownerOf(this), 'impulse', impulse, 1, point);
  },

  applyForce(this: Component, force: VectorLike, point?: VectorLike) {
    const owner = ownerOf(this);
    push(owner, 'force', force, owner.runtime.core.stepSeconds(), point);
  },

  applyAngularImpulse(this: Component, impulse: number) {
    turn(ownerOf(this), 'angular impulse', impulse, 1);
  },

  applyTorque(this: Component, torque: number) {
    const owner = ownerOf(this);
    turn(owner, 'torque', torque, owner.runtime.core.stepSeconds());
  },

  getMass(this: Component) {
    const owner = ownerOf(this);
    owner.runtime.journal.beforeQuery();
    return owner.runtime.core.massOf(owner.readable());
  },
} satisfies BodyMethods;
