import { invalid } from '../../bridge/errors.js';
import { NodeAt } from '../../bridge/layout.js';
import type { ShakeOptions } from '../../modules/generated/declarations.js';
import { encode } from '../components/values.js';
import { toPoint, vec, type Vector, type VectorLike } from '../components/vector.js';
import { boundsFields, readBounds, type Rectangle } from './bounds.js';
import type { Entity } from './entity.js';
import type { Layer } from './layer.js';
import { expectNode, forwardSettings, handleOf } from './node.js';
import type { Scene } from './scene.js';
import { TimedNode } from './timed-node.js';

/** For `camera.follow`. */
export interface FollowOptions {
  /** From the target to where the camera looks. */
  readonly offset?: VectorLike;
  /** The size of a box around the centre in which the target moves freely. */
  readonly deadZone?: VectorLike;
  /** Seconds to close 63% of the gap. */
  readonly smoothing?: number | string;
}

/** For `scene.createCamera`. */
export interface CameraOptions extends FollowOptions {
  readonly name?: string;
  readonly position?: VectorLike;
  readonly rotation?: number | string;
  readonly size?: VectorLike;
  readonly zoom?: number;
  readonly target?: Entity;
  readonly bounds?: Rectangle | null;
  /** Online, the player whose view it is. */
  readonly player?: number;
}

/** A view of one scene. */
export class Camera extends TimedNode<'Transform' | 'Camera'> {
  /** Radians, clockwise, about its own centre. */
  declare rotation: number;
  /** Above 1 it shows less of the world, larger. */
  declare zoom: number;
  declare readonly target: Entity | null;
  declare readonly offset: Vector;
  declare readonly deadZone: Vector;
  declare smoothing: number;
  /** Online, the player whose view it is; 0 is everyone's. */
  declare player: number;

  /** Its centre. */
  get position(): Vector {
    return handleOf(this).settings('Transform').object.position as Vector;
  }

  set position(value: VectorLike) {
    handleOf(this).settings('Transform').object.position = value;
  }

  /** The pixels that it captures. */
  get size(): Vector {
    return handleOf(this).settings('Camera').object.size as Vector;
  }

  set size(value: VectorLike) {
    handleOf(this).settings('Camera').object.size = value;
  }

  /** The area that it stays within, such as `scene.bounds`. */
  get bounds(): Rectangle | null {
    return readBounds(handleOf(this).settings('Camera'));
  }

  set bounds(bounds: Rectangle | null) {
    const handle = handleOf(this);
    handle.settings('Camera').write(boundsFields(bounds));
    handle.runtime.writer.confineCamera(handle.id);
  }

  get scene(): Scene {
    const handle = handleOf(this);
    return handle.runtime.nodes.known('scene', handle.follow(NodeAt.parent));
  }

  /** Jumps to an entity now, and moves with it after each tick. Null stops following. */
  follow(target: Entity | null, options: FollowOptions = {}): void {
    const handle = handleOf(this);
    const { runtime } = handle;
    if (target !== null) expectNode(runtime, target, ['entity'], 'What a camera follows');
    runtime.checkOptions(options, ['offset', 'deadZone', 'smoothing'], "follow's options");
    handle.settings('Camera').write({ ...options, target });
    runtime.writer.settleCamera(handle.id);
  }

  /** Shakes the picture, leaving `position` and `game.random()` alone. A stronger shake that is under way goes on. */
  shake(options: ShakeOptions = {}): void {
    const handle = handleOf(this);
    const { runtime } = handle;
    runtime.writer.shakeCamera(handle.readable(), encode(runtime, options, "shake's options"));
  }

  /** Where a point of the world is on the screen. With a layer, the point is in that layer, with its parallax. */
  toScreen(point: VectorLike, layer?: Layer): Vector {
    return convert(this, 'toScreen', point, layer);
  }

  /** The point of the world, or of a layer, that is at a point of the screen. */
  toWorld(point: VectorLike, layer?: Layer): Vector {
    return convert(this, 'toWorld', point, layer);
  }

  destroy(): void {
    handleOf(this).destroy();
  }
}

function convert(camera: Camera, method: 'toScreen' | 'toWorld', point: VectorLike, layer?: Layer): Vector {
  const handle = handleOf(camera);
  const { runtime } = handle;
  const { x, y } = toPoint(point, `${method}'s point`);
  const layerId = layer === undefined ? 0 : expectNode(runtime, layer, ['layer'], `${method}'s layer`).id;
  if (layer && layer.scene !== camera.scene)
    throw invalid(`${method}'s layer`, "one of the camera's own scene", layer.name);
  const at = runtime.core.convertThroughCamera(handle.readable(), x, y, layerId, method === 'toScreen');
  return vec(runtime.heap.double(at), runtime.heap.double(at + 8));
}

forwardSettings(Camera, 'Transform', ['rotation']);
forwardSettings(Camera, 'Camera', ['zoom', 'target', 'offset', 'deadZone', 'smoothing', 'player']);
