import { NodeAt } from '../../bridge/layout.js';
import type { Vector, VectorLike } from '../components/vector.js';
import type { Entity } from './entity.js';
import { forwardSettings, handleOf, propertiesOf } from './node.js';
import type { Scene } from './scene.js';
import { Spawner } from './spawner.js';

/** How a picture is mixed with what is under it. */
export type Blend =
  | 'normal'
  | 'add'
  | 'multiply'
  | 'screen'
  | 'overlay'
  | 'darken'
  | 'lighten'
  | 'color-dodge'
  | 'color-burn'
  | 'hard-light'
  | 'soft-light'
  | 'difference'
  | 'exclusion';

/** For `scene.createLayer`. */
export interface LayerOptions {
  readonly parallax?: VectorLike | number;
  readonly parallaxOrigin?: VectorLike;
  readonly opacity?: number;
  readonly blend?: Blend;
  readonly batch?: 'auto' | 'always' | 'never';
  readonly sort?: 'none' | 'y' | 'bottom';
  readonly lit?: boolean;
  readonly visible?: boolean;
}

/** Ordered entities, drawn over the layers before it. */
export class Layer extends Spawner<'Layer'> {
  /** The camera position at which the layer is not shifted. */
  declare readonly parallaxOrigin: Vector;
  declare opacity: number;
  declare blend: Blend;
  /** Whether runs of sprites go through the compositor. */
  declare batch: 'auto' | 'always' | 'never';
  /** Where z is equal, draws in front what is further down: by its position, or by the bottom of its picture. */
  declare sort: 'none' | 'y' | 'bottom';
  /** Whether the scene's light and darkness fall on it. */
  declare lit: boolean;
  /** A hidden layer still ticks and collides. */
  declare visible: boolean;

  /** How far it moves with the camera: 1 like the world, 0 not at all. */
  get parallax(): Vector {
    return handleOf(this).settings('Layer').object.parallax as Vector;
  }

  set parallax(value: VectorLike | number) {
    handleOf(this).settings('Layer').object.parallax = typeof value === 'number' ? [value, value] : value;
  }

  get active(): boolean {
    return handleOf(this).active;
  }

  set active(value: boolean) {
    handleOf(this).active = value;
  }

  get scene(): Scene {
    const handle = handleOf(this);
    return handle.runtime.nodes.known('scene', handle.follow(NodeAt.parent));
  }

  /** Its custom properties, if it came from a map. Read-only. */
  get properties(): Readonly<Record<string, unknown>> {
    return propertiesOf(this);
  }

  /** Its top-level entities, in order; a copy of the list. */
  get entities(): Entity[] {
    const handle = handleOf(this);
    return handle.runtime.nodes.children('entity', handle);
  }

  /** Destroys its entities too. */
  destroy(): void {
    handleOf(this).destroy();
  }
}

forwardSettings(Layer, 'Layer', ['parallaxOrigin', 'opacity', 'blend', 'batch', 'sort', 'lit', 'visible']);
