import { invalid } from '../../bridge/errors.js';
import type { Rectangle } from '../../runtime/objects/bounds.js';
import { checkBoolean, checkFinite, checkList, checkName } from '../../runtime/support/checks.js';
import { componentHandleOf, type Component } from '../../runtime/components/component.js';
import type { Entity } from '../../runtime/objects/entity.js';
import { GameNode, handleOf, type NodeHandle } from '../../runtime/objects/node.js';
import { encode } from '../../runtime/components/values.js';
import { toPoint, type Point, type VectorLike } from '../../runtime/components/vector.js';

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

/** For a scene's `raycast`, `queryPoint` and `queryArea`. */
export interface QueryOptions {
  /** The collision layers to look in; by default all. */
  readonly layers?: readonly string[];
  /** Whether sensors are found too. */
  readonly sensors?: boolean;
  /** Leaves out the colliders on this entity and below it. */
  readonly ignore?: Entity | null;
}

/** What `scene.raycast` met first. */
export interface RayHit {
  /** The entity of the body, or of the collider if it has no body. */
  readonly entity: Entity;
  readonly collider: Entity;
  readonly point: Point;
  /** A unit vector out of the surface. */
  readonly normal: Point;
  readonly distance: number;
}

/** A round area, by its centre. */
export interface Circle {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** The core's limits, which keep its arithmetic finite. */
const maxDistance = 1e12;
const maxImpulse = 1e30;

function checkRange(value: unknown, subject: string, min: number, max: number): number {
  const number = checkFinite(value, subject);
  if (number >= min && number <= max) return number;
  throw invalid(subject, `from ${min === 0 ? '0' : min.toExponential()} to ${max.toExponential()}`, value);
}

function checkPoint(value: unknown, subject: string, limit = maxDistance): Point {
  const { x, y } = toPoint(value, subject);
  return { x: checkRange(x, `${subject}.x`, -limit, limit), y: checkRange(y, `${subject}.y`, -limit, limit) };
}

function ownerOf(component: Component): NodeHandle {
  const handle = componentHandleOf(component);
  handle.readable();
  return handle.owner;
}

function push(
  owner: NodeHandle,
  what: string,
  amount: VectorLike,
  seconds: number,
  point?: VectorLike,
): void {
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

function turn(owner: NodeHandle, what: string, amount: number, seconds: number): void {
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

function encodeFilter({ runtime }: NodeHandle, options: QueryOptions | undefined): string {
  if (options === undefined) return '';
  runtime.checkOptions(options, ['layers', 'sensors', 'ignore'], "A query's options");
  const { layers = [], sensors = false, ignore = null } = options;
  for (const layer of checkList(layers, "A query's layers")) checkName(layer, 'A collision layer');
  checkBoolean(sensors, "A query's sensors");
  const ignored: unknown = ignore;
  if (ignored !== null && !(ignored instanceof GameNode && handleOf(ignored).kind === 'entity')) {
    throw invalid('What a query ignores', 'an entity', ignored);
  }
  return encode(runtime, options, "a query's options");
}

export function raycast(
  scene: NodeHandle,
  from: VectorLike,
  to: VectorLike,
  options?: QueryOptions,
): RayHit | null {
  const { core, heap, nodes } = scene.runtime;
  const start = checkPoint(from, "The ray's start");
  const end = checkPoint(to, "The ray's end");
  scene.runtime.journal.beforeQuery();
  const address = core.raycast(
    scene.readable(),
    start.x,
    start.y,
    end.x,
    end.y,
    encodeFilter(scene, options),
  );
  if (address === 0) return null;
  const at = (index: number): number => heap.double(address + index * 8);
  return {
    entity: nodes.known('entity', at(0)),
    collider: nodes.known('entity', at(1)),
    point: { x: at(2), y: at(3) },
    normal: { x: at(4), y: at(5) },
    distance: at(6),
  };
}

/** As a rectangle that is grown by a radius. */
export function checkArea(area: Rectangle | Circle): Rectangle & Circle {
  const given: unknown = area;
  if (typeof given !== 'object' || given === null || !('radius' in given || 'width' in given)) {
    throw invalid('The area', '{x, y, width, height} or {x, y, radius}', area);
  }
  const size = (value: unknown, name: string): number =>
    checkRange(value, `The area's ${name}`, 0, maxDistance);
  const corner = checkPoint(area, 'The area');
  return 'radius' in area
    ? { ...corner, width: 0, height: 0, radius: size(area.radius, 'radius') }
    : { ...corner, width: size(area.width, 'width'), height: size(area.height, 'height'), radius: 0 };
}

export function queryArea(scene: NodeHandle, area: Rectangle | Circle, options?: QueryOptions): Entity[] {
  const { core, nodes } = scene.runtime;
  const { x, y, width, height, radius } = checkArea(area);
  const filter = encodeFilter(scene, options);
  scene.runtime.journal.beforeQuery();
  return nodes.list('entity', core.queryArea(scene.readable(), x, y, width, height, radius, filter));
}

export function queryPoint(scene: NodeHandle, point: VectorLike, options?: QueryOptions): Entity[] {
  return queryArea(scene, { ...checkPoint(point, 'The point'), radius: 0 }, options);
}
