import { EngineError } from '../bridge/errors.js';
import { boundsFields, readBounds, type Rectangle } from './bounds.js';
import type { Camera, CameraOptions } from './camera.js';
import { checkName } from './checks.js';
import type { CheckedName, ComponentName, Match, OneName } from './component-typing.js';
import type { Entity } from './entity.js';
import type { Layer, LayerOptions } from './layer.js';
import type { MessageName, Sending } from './name-typing.js';
import { forwardSettings, linkOf } from './node.js';
import { sendMessage } from './owner.js';
import { drawPhysics } from './physics-drawing.js';
import { queryArea, queryPoint, raycast, type Circle, type QueryOptions, type RayHit } from './physics.js';
import { serialize, type SerializeOptions } from './scene-files.js';
import {
  spawn,
  type ComponentList,
  type Properties,
  type SpawnData,
  type Spawned,
  type SpawnOptions,
} from './spawn.js';
import type { Infer } from './spelling.js';
import { TimedNode } from './timers.js';
import type { CheckedComponents, CheckedProperties } from './value-typing.js';
import { encode, propertiesOf } from './values.js';
import type { Vector, VectorLike } from './vector.js';

/** The settings of a scene, however it is made. */
export interface SceneOptions {
  /** Pixels per second squared. By default there is none. */
  readonly gravity?: VectorLike;
  /** A colour that fills each section that shows the scene. */
  readonly background?: string;
}

/** For `game.createScene`. */
export interface CreateSceneOptions extends SceneOptions {
  /** A Tiled map that `assets.load` has loaded. There is no wait, so a hook can start a level afresh. */
  readonly map?: string | URL;
  /** The layers of that map that collide. */
  readonly solid?: readonly string[];
}

/** A level: ordered layers, cameras and one physics world. */
export class Scene extends TimedNode<'Scene'> {
  declare background: string;

  /** Only active scenes tick. An inactive one is still drawn by a section that shows it. */
  get active(): boolean {
    return linkOf(this).active;
  }

  set active(value: boolean) {
    linkOf(this).active = value;
  }

  /** Pixels per second squared. */
  get gravity(): Vector {
    return linkOf(this).settings('Scene').object.gravity as Vector;
  }

  set gravity(value: VectorLike) {
    linkOf(this).settings('Scene').object.gravity = value;
  }

  /** The area of its map, if it was loaded from one. */
  get bounds(): Rectangle | null {
    return readBounds(linkOf(this).settings('Scene'));
  }

  /** The custom properties of its map, if it was loaded from one. Read-only. */
  get properties(): Readonly<Record<string, unknown>> {
    return propertiesOf(this);
  }

  /** In drawing order; a copy of the list. */
  get layers(): Layer[] {
    const link = linkOf(this);
    return link.runtime.nodes.children('layer', link);
  }

  get cameras(): Camera[] {
    const link = linkOf(this);
    return link.runtime.nodes.children('camera', link);
  }

  /** The first. */
  get camera(): Camera {
    const [first] = this.cameras;
    if (first) return first;
    throw new EngineError(
      'INVALID_OPERATION',
      `There is no camera left in ${linkOf(this).label()}. Create one first.`,
    );
  }

  /** The layer of that name, which must exist. */
  layer(name: string): Layer {
    const link = linkOf(this);
    return link.runtime.nodes.named('layer', name, link);
  }

  /** Adds a layer over the others. */
  createLayer(name: string, options?: LayerOptions): Layer {
    const link = linkOf(this);
    const { runtime } = link;
    const settings = encode(runtime, options, "createLayer's options");
    return runtime.nodes.known(
      'layer',
      runtime.writer.createLayer(link.living(), checkName(name, "A layer's name"), settings),
    );
  }

  /** Adds a camera, for a section to show the scene through. */
  createCamera(given?: CameraOptions): Camera {
    const { bounds = null, ...options } = given ?? {};
    const link = linkOf(this);
    const { runtime } = link;
    const settings = encode(runtime, { ...options, ...boundsFields(bounds) }, "createCamera's options");
    return runtime.nodes.known('camera', runtime.writer.createCamera(link.living(), settings));
  }

  /** Makes an entity from a definition's name, or from data. It is usable at once. */
  spawn<
    const Given extends ComponentList = never,
    const Own extends Properties = Properties,
    const Over extends Properties = Properties,
  >(
    what?: string | SpawnData<CheckedComponents<Given>, CheckedProperties<Own>>,
    options?: SpawnOptions<CheckedProperties<Over>>,
  ): Spawned<Given>;
  spawn(what?: string | SpawnData, options?: SpawnOptions): Entity {
    return spawn(linkOf(this), what, options);
  }

  /** The living entity that has had this name for longest, active or not. */
  find(name: string): Entity | undefined {
    const link = linkOf(this);
    const { core, nodes } = link.runtime;
    const entity = nodes.maybe(
      'entity',
      core.findEntity(link.readable(), checkName(name, 'The name to find')),
    );
    return entity ?? undefined;
  }

  /** The active entities that have all of these components, oldest first. */
  query<Names extends readonly ComponentName[]>(
    ...componentNames: Infer<Names> | { [At in keyof Names]: CheckedName<Names[At]> }
  ): Match<{ [At in keyof Names]: OneName<Names[At]> }[number]>[];
  query(...componentNames: string[]): Entity[] {
    const link = linkOf(this);
    const { core, nodes, types } = link.runtime;
    const indexes = componentNames.map((name) => types.named(name).index);
    return nodes.list('entity', core.query(link.readable(), indexes.join()));
  }

  /** The first collider on a line, or null. One that the line starts in is not hit. */
  raycast(from: VectorLike, to: VectorLike, options?: QueryOptions): RayHit | null {
    return raycast(linkOf(this), from, to, options);
  }

  /** The bodies, and the colliders without one, that hold a point; oldest first. */
  queryPoint(point: VectorLike, options?: QueryOptions): Entity[] {
    return queryPoint(linkOf(this), point, options);
  }

  /** The bodies, and the colliders without one, that reach into an area; oldest first. */
  queryArea(area: Rectangle | Circle, options?: QueryOptions): Entity[] {
    return queryArea(linkOf(this), area, options);
  }

  /** Outlines colliders and joints, on a context in the scene's space: by default those near the first camera. */
  drawPhysics(context: CanvasRenderingContext2D, area?: Rectangle | Circle): void {
    const around = ({ position, size, zoom }: Camera): Circle => ({
      ...position.clone(),
      radius: Math.hypot(size.x, size.y) / zoom / 2,
    });
    drawPhysics(linkOf(this), context, area ?? around(this.camera));
  }

  /** The text of a scene file, which `game.loadScene` turns back into all that is here. */
  serialize(options: SerializeOptions = {}): string {
    return serialize(linkOf(this), options);
  }

  /** Sends a message to every entity in it. */
  send<Name extends MessageName>(message: Name, ...data: Sending<Name>): void;
  send(message: string, data?: unknown): void {
    const link = linkOf(this);
    sendMessage(link.runtime, link.readable(), message, data);
  }

  /** Destroys all that is in it, and frees its name. */
  destroy(): void {
    linkOf(this).destroy();
  }
}

forwardSettings(Scene, 'Scene', ['background']);
