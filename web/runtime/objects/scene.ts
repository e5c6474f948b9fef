import { EngineError } from '../../bridge/errors.js';
import type { QueryOptions, TerrainSheet, TileCollision } from '../../modules/generated/declarations.js';
import { separateRows } from '../../modules/maps/tile-rows.js';
import { drawPhysics } from '../../modules/physics/drawing.js';
import { queryArea, queryPoint, raycast, type Circle } from '../../modules/physics/physics.js';
import { serialize, type SerializeOptions } from '../assets/scene-files.js';
import { encode } from '../components/values.js';
import type { Vector, VectorLike, Point } from '../components/vector.js';
import { checkName } from '../support/checks.js';
import type { CheckedName, ComponentName, Match, OneName } from '../typing/component-typing.js';
import type { MessageName, Sending } from '../typing/name-typing.js';
import type { Infer } from '../typing/spelling.js';
import { boundsFields, readBounds, type Rectangle } from './bounds.js';
import type { Camera, CameraOptions } from './camera.js';
import type { Entity } from './entity.js';
import type { Layer, LayerOptions } from './layer.js';
import { forwardSettings, handleOf, propertiesOf } from './node.js';
import { sendMessage } from './owner.js';
import { Spawner, type SpawnOptions } from './spawner.js';

/** The settings of a scene, however it is made. */
export interface SceneOptions {
  /** Pixels per second squared. By default there is none. */
  readonly gravity?: VectorLike;
  /** A colour that fills each section that shows the scene. */
  readonly background?: string;
  /** The light where no `Light` reaches. By default it is white. */
  readonly ambient?: string;
}

/** For `game.createScene`. */
export interface CreateSceneOptions extends SceneOptions {
  /** A map or a world that `assets.load` has loaded. There is no wait, so a hook can start a level afresh. */
  readonly map?: string | URL;
  /** The layers of that map that collide. */
  readonly solid?: readonly string[];
}

/** For `scene.createTileMap`. It needs either `image` or `tileset`. */
export interface TileMapOptions extends Omit<SpawnOptions, 'properties'> {
  /** A sheet of tiles, which are numbered from 1, row by row. */
  readonly image?: string | URL;
  /** A Tiled tileset that `assets.load` has loaded. Its tile with the id 0 has the number 1. */
  readonly tileset?: string | URL;
  /** Of a cell, in pixels. By default the tileset's, or else 16. */
  readonly tileSize?: number | VectorLike;
  /** Pixels around the tiles of the image. */
  readonly margin?: number;
  /** Pixels between the tiles of the image. */
  readonly spacing?: number;
  /** Rows of equal length, from the top. 0 is an empty cell. */
  readonly tiles?: readonly ArrayLike<number>[];
  /** The size in cells, for a map that starts with no `tiles`. */
  readonly width?: number;
  readonly height?: number;
  /** By name, the sheets of edge and corner tiles that `paint` uses. */
  readonly terrains?: Readonly<Record<string, TerrainSheet>>;
  /** Named groups of tiles that do not collide as whole cells. */
  readonly collision?: Readonly<Record<string, TileCollision>>;
  /** These five are the fields of the `TileMap`. */
  readonly solid?: boolean;
  readonly sorted?: boolean;
  readonly opacity?: number;
  readonly tint?: string | number;
  readonly visible?: boolean;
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

/** A level: ordered layers, cameras and one physics world. */
export class Scene extends Spawner<'Scene'> {
  declare background: string;

  /** The light where no `Light` reaches. It multiplies what is lit. */
  get ambient(): string {
    return handleOf(this).settings('Scene').object.ambient as string;
  }

  set ambient(value: string) {
    handleOf(this).runtime.modules.require('lighting', 'scene.ambient');
    handleOf(this).settings('Scene').object.ambient = value;
  }

  /** Only active scenes tick. An inactive one is still drawn by a section that shows it. */
  get active(): boolean {
    return handleOf(this).active;
  }

  set active(value: boolean) {
    handleOf(this).active = value;
  }

  /** Pixels per second squared. */
  get gravity(): Vector {
    return handleOf(this).settings('Scene').object.gravity as Vector;
  }

  set gravity(value: VectorLike) {
    handleOf(this).settings('Scene').object.gravity = value;
  }

  /** The area of its map, if it was loaded from one. */
  get bounds(): Rectangle | null {
    return readBounds(handleOf(this).settings('Scene'));
  }

  /** The custom properties of its map, if it was loaded from one. Read-only. */
  get properties(): Readonly<Record<string, unknown>> {
    return propertiesOf(this);
  }

  /** In drawing order; a copy of the list. */
  get layers(): Layer[] {
    const handle = handleOf(this);
    return handle.runtime.nodes.children('layer', handle);
  }

  get cameras(): Camera[] {
    const handle = handleOf(this);
    return handle.runtime.nodes.children('camera', handle);
  }

  /** The first. */
  get camera(): Camera {
    const [first] = this.cameras;
    if (first) return first;
    throw new EngineError(
      'INVALID_OPERATION',
      `There is no camera left in ${handleOf(this).label()}. Create one first.`,
    );
  }

  /** The layer of that name, which must exist. */
  layer(name: string): Layer {
    const handle = handleOf(this);
    return handle.runtime.nodes.named('layer', name, handle);
  }

  /** Adds a layer over the others. */
  createLayer(name: string, options?: LayerOptions): Layer {
    const handle = handleOf(this);
    const { runtime } = handle;
    const settings = encode(runtime, options, "createLayer's options");
    return runtime.nodes.known(
      'layer',
      runtime.writer.createLayer(handle.living(), checkName(name, "A layer's name"), settings),
    );
  }

  /** Adds a camera, for a section to show the scene through. */
  createCamera(given?: CameraOptions): Camera {
    const { bounds = null, ...options } = given ?? {};
    const handle = handleOf(this);
    const { runtime } = handle;
    const settings = encode(runtime, { ...options, ...boundsFields(bounds) }, "createCamera's options");
    return runtime.nodes.known('camera', runtime.writer.createCamera(handle.living(), settings));
  }

  /** Makes an entity with a `TileMap` that needs no map file. */
  createTileMap(options: TileMapOptions): Match<'TileMap'>;
  createTileMap(options: TileMapOptions): Entity {
    const handle = handleOf(this);
    const { runtime } = handle;
    runtime.modules.require('maps', 'createTileMap');
    const [rest, tiles] = separateRows(options);
    const settings = encode(runtime, rest, "createTileMap's options");
    return runtime.nodes.known('entity', runtime.writer.createTileMap(handle.living(), settings, tiles));
  }

  /** The living entity that has had this name for longest, active or not. */
  find(name: string): Entity | undefined {
    const handle = handleOf(this);
    const { core, nodes } = handle.runtime;
    const entity = nodes.maybe(
      'entity',
      core.findEntity(handle.readable(), checkName(name, 'The name to find')),
    );
    return entity ?? undefined;
  }

  /** The active entities that have all of these components, oldest first. */
  query<Names extends readonly ComponentName[]>(
    ...componentNames: Infer<Names> | { [At in keyof Names]: CheckedName<Names[At]> }
  ): Match<{ [At in keyof Names]: OneName<Names[At]> }[number]>[];
  query(...componentNames: string[]): Entity[] {
    const handle = handleOf(this);
    const { core, nodes, types } = handle.runtime;
    const indexes = componentNames.map((name) => types.named(name).index);
    return nodes.list('entity', core.query(handle.readable(), indexes.join()));
  }

  /** The first collider on a line, or null. One that the line starts in is not hit. */
  raycast(from: VectorLike, to: VectorLike, options?: QueryOptions): RayHit | null {
    return raycast(handleOf(this), from, to, options);
  }

  /** The bodies, and the colliders without one, that hold a point; oldest first. */
  queryPoint(point: VectorLike, options?: QueryOptions): Entity[] {
    return queryPoint(handleOf(this), point, options);
  }

  /** The bodies, and the colliders without one, that reach into an area; oldest first. */
  queryArea(area: Rectangle | Circle, options?: QueryOptions): Entity[] {
    return queryArea(handleOf(this), area, options);
  }

  /** Outlines colliders and joints, on a context in the scene's space: by default those near the first camera. */
  drawPhysics(context: CanvasRenderingContext2D, area?: Rectangle | Circle): void {
    const around = ({ position, size, zoom }: Camera): Circle => ({
      ...position.clone(),
      radius: Math.hypot(size.x, size.y) / zoom / 2,
    });
    drawPhysics(handleOf(this), context, area ?? around(this.camera));
  }

  /** The text of a scene file, which `game.loadScene` turns back into all that is here. */
  serialize(options: SerializeOptions = {}): string {
    return serialize(handleOf(this), options);
  }

  /** Sends a message to every entity in it. */
  send<Name extends MessageName>(message: Name, ...data: Sending<Name>): void;
  send(message: string, data?: unknown): void {
    const handle = handleOf(this);
    sendMessage(handle.runtime, handle.readable(), message, data);
  }

  /** Destroys all that is in it, and frees its name. */
  destroy(): void {
    handleOf(this).destroy();
  }
}

forwardSettings(Scene, 'Scene', ['background']);
