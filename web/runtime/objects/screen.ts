import { EngineError } from '../../bridge/errors.js';
import { NodeAt } from '../../bridge/layout.js';
import { encode } from '../components/values.js';
import type { Vector, VectorLike, Point } from '../components/vector.js';
import { GameNode } from '../nodes/game-node.js';
import { checkFunction, checkList, checkName } from '../support/checks.js';
import type { Camera } from './camera.js';
import type { Entity } from './entity.js';
import { expectNode, forwardSettings, handleOf, type ObjectRuntime } from './node.js';
import type { Scene } from './scene.js';
import { TimedNode } from './timed-node.js';

/** Draws a section in place of the built-in renderer. The context is clipped, and in world coordinates. */
export type Renderer = (context: CanvasRenderingContext2D, section: Section) => void;

/** One of a screen's `sections`. It names a scene, a camera or both. */
export interface SectionOptions {
  readonly scene?: Scene | string;
  /** By default the scene's first. */
  readonly camera?: Camera | string;
  /** Its centre; by default the screen's. */
  readonly position?: VectorLike;
  readonly scale?: VectorLike | number;
  readonly rotation?: number | string;
  /** Online, the only player who sees it. */
  readonly player?: number;
  readonly renderer?: Renderer;
}

/** For `game.createScreen`. */
export interface ScreenOptions {
  readonly sections?: readonly SectionOptions[];
  readonly update?: Screen['update'];
  readonly frame?: Screen['frame'];
}

/** An entity at a point of the screen. */
export interface Hit {
  readonly entity: Entity;
  /** The one that it is seen through. */
  readonly section: Section | null;
  readonly screen: Point;
  /** The point in the entity's layer, whose parallax may set it apart from `pointer.world`. */
  readonly world: Point;
  /** The point in the entity's own space. */
  readonly local: Point;
  /** The cell, if the entity has a TileMap. */
  readonly cell: Point | null;
}

/** The data of the messages that an Interactive gets. */
export interface PointerMessage extends Hit {
  /** The finger's id, or null for the mouse. */
  readonly touch: number | null;
  /** Such as "MouseRight". A finger is "MouseLeft". */
  readonly button: string;
  /** Whose pointer it is, in a game with the option `players`. */
  readonly player?: number;
  /** In `dragEnd`: the Interactive that it was dropped on. */
  readonly over?: Entity | null;
}

function noteChangeOfCode(screen: GameNode, key: 'update' | 'frame' | 'renderer', isChanged: boolean): void {
  const { runtime } = handleOf(screen);
  const { online, screenCode, ticker } = runtime;
  // What a page draws for itself is nobody else's business.
  if (isChanged && !screenCode.isAttaching && (key === 'update' || online?.holdsLoads))
    runtime.checkOffline(`Setting the ${key} of the screen "${screen.name}"`);
  screenCode.noteChanged(screen.name, ticker.isBusy);
}

/** Shows one scene through one camera, clipped to the camera's size × scale. */
export class Section extends TimedNode<'Section'> {
  /** Radians, clockwise about its centre. */
  declare rotation: number;
  /** Online, the only player who sees it; 0 is everyone. */
  declare player: number;
  #renderer: Renderer | undefined;

  get renderer(): Renderer | undefined {
    return this.#renderer;
  }

  set renderer(hook: Renderer | undefined) {
    const handle = handleOf(this);
    if (this.alive)
      noteChangeOfCode(
        handle.runtime.nodes.handleAt(handle.follow(NodeAt.parent)).node,
        'renderer',
        hook !== this.#renderer,
      );
    this.#renderer = hook;
  }

  /** Its centre on the screen. */
  get position(): Vector {
    return this.#settings().position as Vector;
  }

  set position(value: VectorLike) {
    this.#settings().position = value;
  }

  get scale(): Vector {
    return this.#settings().scale as Vector;
  }

  set scale(value: VectorLike | number) {
    this.#settings().scale = typeof value === 'number' ? [value, value] : value;
  }

  /** Null once it has been destroyed; the section then shows nothing. */
  get camera(): Camera | null {
    return this.#settings().camera as Camera | null;
  }

  set camera(camera: Camera | null) {
    if (camera !== null) expectNode(handleOf(this).runtime, camera, ['camera'], "A section's camera");
    this.#settings().camera = camera;
  }

  /** Its camera's. Setting another shows that through its first camera. */
  get scene(): Scene | null {
    return this.camera?.scene ?? null;
  }

  set scene(scene: Scene | null) {
    if (scene !== null) expectNode(handleOf(this).runtime, scene, ['scene'], "A section's scene");
    if (scene !== this.scene) this.camera = scene?.camera ?? null;
  }

  #settings(): Record<string, unknown> {
    return handleOf(this).settings('Section').object;
  }
}

forwardSettings(Section, 'Section', ['rotation', 'player']);

/** What the player sees: sections, then whatever `frame` draws over them. */
export class Screen extends GameNode {
  #update: Screen['update'];
  #frame: Screen['frame'];

  /** Runs each tick while the screen is current, before any component's `update`. A menu reads input here. */
  get update(): ((screen: Screen, dt: number) => void) | undefined {
    return this.#update;
  }

  set update(hook: ((screen: Screen, dt: number) => void) | undefined) {
    noteChangeOfCode(this, 'update', hook !== this.#update);
    this.#update = hook;
  }

  /** Draws over the sections, in screen coordinates. The world is read-only meanwhile. */
  get frame(): ((context: CanvasRenderingContext2D, screen: Screen) => void) | undefined {
    return this.#frame;
  }

  set frame(hook: ((context: CanvasRenderingContext2D, screen: Screen) => void) | undefined) {
    noteChangeOfCode(this, 'frame', hook !== this.#frame);
    this.#frame = hook;
  }

  /** In drawing order; a copy of the list. */
  get sections(): Section[] {
    const handle = handleOf(this);
    return handle.runtime.nodes.children('section', handle);
  }

  /** Frees its name. If it was current, the default screen takes its place. */
  destroy(): void {
    if (this.name === 'default')
      throw new EngineError('INVALID_OPERATION', 'The default screen cannot be destroyed.');
    handleOf(this).destroy();
  }
}

export function createScreen(runtime: ObjectRuntime, name: string, options: ScreenOptions): Screen {
  const subject = `the screen "${checkName(name, "A screen's name")}"`;
  runtime.checkOptions(options, ['sections', 'update', 'frame'], `The screen "${name}"`);
  const sections = checkList(options.sections ?? [], `The sections of ${subject}`);
  const update = checkFunction(options.update, `The update of ${subject}`);
  const frame = checkFunction(options.frame, `The frame of ${subject}`);
  const data = sections.map((section) => {
    runtime.checkOptions(
      section,
      ['scene', 'camera', 'position', 'scale', 'rotation', 'player', 'renderer'],
      'A section',
    );
    checkFunction(section.renderer, "A section's renderer");
    return { ...section, renderer: undefined };
  });
  const screen = runtime.nodes.known(
    'screen',
    runtime.writer.createScreen(name, encode(runtime, data, 'sections')),
  );
  Object.assign(screen, { update, frame });
  screen.sections.forEach((section, index) => (section.renderer = sections[index]?.renderer));
  runtime.screenCode.note(screen);
  runtime.nodes.refreshMaps();
  return screen;
}
