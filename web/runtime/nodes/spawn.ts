import type { ChangeName } from '../../bridge/generated/functions.js';
import { NodeAt, RowAt, TransformAt } from '../../bridge/layout.js';
import type { LoadHooks } from '../components/load-hooks.js';
import { encode } from '../components/values.js';
import type { Point } from '../components/vector.js';
import { GameNode, refOf } from './game-node.js';
import { NodeHandle, type HandleIn } from './node-handle.js';
import type { World } from './nodes.js';
import { isPlacing, type SpawnTemplates } from './spawn-templates.js';

interface Context extends World {
  readonly spawnTemplates: SpawnTemplates;
  readonly loadHooks: LoadHooks;
}

/** A scene or a layer. */
type Place = HandleIn<Context>;

/** The options of a spawn, or its data, before they are checked. */
type Given = Readonly<Record<string, unknown>>;

const nothing: Given = {};
const usualDistance = 1e11;
const usualScale = 1e3;

/** NaN unless it is a finite number. JSON has no negative zero, so neither has a spawn. */
const plain = (value: unknown): number => (Number.isFinite(value) ? (value as number) + 0 : NaN);

/** One axis of a vector as a finite number, or else NaN. */
function axisOf(vector: unknown, axis: number): number {
  const point = vector as Partial<Point> | null;
  const value: unknown = Array.isArray(vector)
    ? vector.length === 2 && vector[axis]
    : axis === 0
      ? point?.x
      : point?.y;
  return plain(value);
}

/** The id of the node to spawn in or under, or 0 if the choice is not plainly right. */
function chooseParent(where: Place, layer: unknown, parent: unknown): number {
  const { runtime } = where;
  const { heap, nodes } = runtime;
  const handleOfKind = (node: unknown, kind: string): NodeHandle | undefined => {
    const handle = node instanceof GameNode ? refOf(node) : undefined;
    const isOurs = handle instanceof NodeHandle && handle.runtime === runtime;
    return isOurs && handle.kind === kind && handle.node.alive ? handle : undefined;
  };
  const scene = where.kind === 'scene' ? where : nodes.handleAt(where.follow(NodeAt.parent));
  const given = typeof layer === 'string' && layer ? nodes.named('layer', layer, scene) : layer;
  const outer = given == null ? where : handleOfKind(given, 'layer');
  const inner = parent == null ? outer : handleOfKind(parent, 'entity');
  if (!outer || !inner) return 0;
  const home = inner.kind === 'entity' ? inner.follow(NodeAt.layer) : inner.address;
  const agrees = outer === scene || outer.address === home;
  return agrees && heap.word(home + NodeAt.parent) === scene.address ? inner.id : 0;
}

/** The fast path, which copies a template. It returns undefined for anything unusual, which `spawnAnew` then checks. */
function spawnAgain(where: Place, what: unknown, options: unknown = nothing): NodeHandle | undefined {
  // Inherited keys and getters are not encoded.
  if (typeof options !== 'object' || options === null || Object.getPrototypeOf(options) !== Object.prototype)
    return undefined;
  for (const key in options) if (!isPlacing(key) && key !== 'name') return undefined;
  const own: Given = typeof what === 'object' ? ((what as Given | null) ?? nothing) : nothing;
  const {
    position = own.position,
    rotation = own.rotation,
    scale = own.scale,
    z = own.z,
    layer = own.layer,
    parent = own.parent,
    name = own.name,
  } = options as Given;
  const x = position === undefined ? 0 : axisOf(position, 0);
  const y = position === undefined ? 0 : axisOf(position, 1);
  const angle = rotation === undefined ? 0 : plain(rotation);
  const scaleX = scale === undefined ? 0 : typeof scale === 'number' ? plain(scale) : axisOf(scale, 0);
  const scaleY = typeof scale === 'object' ? axisOf(scale, 1) : scaleX;
  const height = z === undefined ? 0 : plain(z);
  // The core checks extremes against the limits of physics. NaN fails these tests too.
  const distance = Math.abs(x) + Math.abs(y) + Math.abs(angle) + Math.abs(height);
  if (!(distance <= usualDistance && Math.max(Math.abs(scaleX), Math.abs(scaleY)) <= usualScale))
    return undefined;

  const { runtime } = where;
  const { heap, writer } = runtime;
  let under = where.living();
  if (layer != null || parent != null) under = chooseParent(where, layer, parent);
  const template = under === 0 ? undefined : runtime.spawnTemplates.find(what);
  if (!template) return undefined;
  const isRenamed = name !== undefined && name !== template.name;
  if (isRenamed && (typeof name !== 'string' || /\p{Surrogate}/u.test(name))) return undefined;
  const address = writer.spawnKept(under, template.slot);
  if (address === 0) return undefined;

  // Its Transform, which is marked as changed already.
  const at = (heap.word(address + NodeAt.firstRow) + RowAt.data) >> 3;
  const { f64 } = heap;
  if (position !== undefined) {
    f64[at + TransformAt.x] = x;
    f64[at + TransformAt.y] = y;
  }
  if (rotation !== undefined) f64[at + TransformAt.rotation] = angle;
  if (scale !== undefined) {
    f64[at + TransformAt.scaleX] = scaleX;
    f64[at + TransformAt.scaleY] = scaleY;
  }
  if (z !== undefined) f64[at + TransformAt.z] = height;
  if (isRenamed) writer.rename(heap.word(address + NodeAt.id), name);
  return runtime.nodes.handleAt(address, isRenamed ? name : template.name);
}

const argumentsOf = (where: Place, what: unknown, options: unknown): [number, string, string] => [
  where.living(),
  encode(where.runtime, what, "spawn's data"),
  encode(where.runtime, options, "spawn's options"),
];

function spawnAnew(where: Place, what: unknown, options: unknown): NodeHandle {
  const { nodes, writer } = where.runtime;
  return nodes.handleAt(writer.spawn(...argumentsOf(where, what, options)));
}

/** Templates are only a cache, so the log always gets the full data, even when a template is used. */
function spawnLogged(where: Place, what: unknown, options: unknown): NodeHandle {
  const { journal } = where.runtime;
  // A spawn that fails must not drop the logged future, which `perform` would.
  if (journal.hasFuture) return spawnAnew(where, what, options);
  const make = (): NodeHandle => spawnAgain(where, what, options) ?? spawnAnew(where, what, options);
  return journal.perform(
    ['node.spawn' satisfies ChangeName, ...argumentsOf(where, what, options)],
    make,
    false,
  );
}

/** Spawns in a scene or a layer. */
export function spawn(where: Place, what: unknown, options: unknown): GameNode {
  const { runtime } = where;
  const handle = runtime.heap.isWatched
    ? spawnLogged(where, what, options)
    : (spawnAgain(where, what, options) ?? spawnAnew(where, what, options));
  runtime.loadHooks.finishTree(handle);
  return handle.node;
}
