import type { ChangeName } from '../../bridge/generated/functions.js';
import { invalid } from '../../bridge/errors.js';
import { encode } from '../../runtime/components/values.js';
import { toPoint, type Point, type VectorLike } from '../../runtime/components/vector.js';
import { GameNode, refOf } from '../../runtime/nodes/game-node.js';
import type { NodeHandle } from '../../runtime/nodes/node-handle.js';
import type { AnyKinds, World } from '../../runtime/nodes/nodes.js';
import type { Rectangle } from '../../runtime/objects/bounds.js';
import { checkBoolean, checkFinite, checkList, checkName } from '../../runtime/support/checks.js';

/** The options of a query, before they are checked. */
interface Filter {
  readonly layers?: readonly string[];
  readonly sensors?: boolean;
  readonly ignore?: unknown;
}

/** A round area, by its centre. */
export interface Circle {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** The core's limit, which keeps its arithmetic finite. */
const maxDistance = 1e12;

export function checkRange(value: unknown, subject: string, min: number, max: number): number {
  const number = checkFinite(value, subject);
  if (number >= min && number <= max) return number;
  throw invalid(subject, `from ${min === 0 ? '0' : min.toExponential()} to ${max.toExponential()}`, value);
}

export function checkPoint(value: unknown, subject: string, limit = maxDistance): Point {
  const { x, y } = toPoint(value, subject);
  return { x: checkRange(x, `${subject}.x`, -limit, limit), y: checkRange(y, `${subject}.y`, -limit, limit) };
}

function encodeFilter({ runtime }: NodeHandle, options: Filter | undefined): string {
  if (options === undefined) return '';
  runtime.checkOptions(options, ['layers', 'sensors', 'ignore'], "A query's options");
  const { layers = [], sensors = false, ignore = null } = options;
  for (const layer of checkList(layers, "A query's layers")) checkName(layer, 'A collision layer');
  checkBoolean(sensors, "A query's sensors");
  if (ignore !== null && !(ignore instanceof GameNode && refOf(ignore).kind === 'entity')) {
    throw invalid('What a query ignores', 'an entity', ignore);
  }
  return encode(runtime, options, "a query's options");
}

export function raycast<Kinds extends AnyKinds>(
  scene: { readonly runtime: World<Kinds> } & NodeHandle,
  from: VectorLike,
  to: VectorLike,
  options?: Filter,
): {
  entity: Kinds['entity'];
  collider: Kinds['entity'];
  point: Point;
  normal: Point;
  distance: number;
} | null {
  const { core, heap, nodes } = scene.runtime;
  const start = checkPoint(from, "The ray's start");
  const end = checkPoint(to, "The ray's end");
  scene.runtime.journal.beforeQuery('physics.catchUp' satisfies ChangeName);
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

export function queryArea<Kinds extends AnyKinds>(
  scene: { readonly runtime: World<Kinds> } & NodeHandle,
  area: Rectangle | Circle,
  options?: Filter,
): Kinds['entity'][] {
  const { core, nodes } = scene.runtime;
  const { x, y, width, height, radius } = checkArea(area);
  const filter = encodeFilter(scene, options);
  scene.runtime.journal.beforeQuery('physics.catchUp' satisfies ChangeName);
  return nodes.list('entity', core.queryArea(scene.readable(), x, y, width, height, radius, filter));
}

export function queryPoint<Kinds extends AnyKinds>(
  scene: { readonly runtime: World<Kinds> } & NodeHandle,
  point: VectorLike,
  options?: Filter,
): Kinds['entity'][] {
  return queryArea(scene, { ...checkPoint(point, 'The point'), radius: 0 }, options);
}
