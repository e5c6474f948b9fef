import { invalid } from '../../bridge/errors.js';
import { NodeAt } from '../../bridge/layout.js';
import type { ComponentHandle } from '../components/component-handle.js';
import { isBound, vectorOf, type FieldVector } from '../components/field-vector.js';
import type { Field } from '../components/fields.js';
import { decode, freezeData } from '../components/values.js';
import {
  axesOf,
  LiveVector,
  toPoint,
  type Point,
  type Vector,
  type VectorLike,
} from '../components/vector.js';
import type { Layer } from './layer.js';
import { expectNode, handleOf, type ObjectHandle } from './node.js';
import { Owner } from './owner.js';
import type { Scene } from './scene.js';
import type { Section } from './screen.js';

/** The places of Transform's fields in its table. */
const [positionField, rotationField, scaleField, zField] = [0, 1, 2, 3];

function setWorldPosition(handle: ObjectHandle, value: unknown): void {
  const { x, y } = toPoint(value, 'worldPosition');
  handle.runtime.writer.setWorldPosition(handle.readable(), x, y);
}

/** One of a pose's five numbers: x, y, rotation, and the two scales. */
function worldPosePart(handle: ObjectHandle, index: number): number {
  const address = handle.runtime.core.worldPose(handle.readable());
  return handle.runtime.heap.double(address + index * 8);
}

class WorldPosition extends LiveVector {
  readonly #handle: ObjectHandle;

  constructor(handle: ObjectHandle) {
    super(worldAxes);
    this.#handle = handle;
  }

  get x(): number {
    return worldPosePart(this.#handle, 0);
  }

  set x(x: number) {
    setWorldPosition(this.#handle, { x, y: this.y });
  }

  get y(): number {
    return worldPosePart(this.#handle, 1);
  }

  set y(y: number) {
    setWorldPosition(this.#handle, { x: this.x, y });
  }
}

const worldAxes = axesOf(WorldPosition);

type Origin = readonly [definition?: string, properties?: Readonly<Record<string, unknown>> | null];

/**
 * It runs once for each entity, just while V8 is deciding what to inline into a hook, and would crowd out the
 * accessors. What a variable holds is not inlined through `call`.
 */
let findPosition: (this: Entity) => Vector;

/** A thing in a scene: a name, a transform, children and components. */
export class Entity extends Owner<'Transform'> {
  #transform: ComponentHandle | undefined;
  #position: FieldVector | undefined;
  #worldPosition: Vector | undefined;

  override get name(): string {
    return handleOf(this).name;
  }

  override set name(name: string) {
    const handle = handleOf(this);
    if (typeof name !== 'string') throw invalid('A name', 'text', name);
    handle.runtime.writer.rename(handle.readable(), name);
    handle.name = name;
  }

  /** Its own flag. An inactive entity and all below it are not updated, drawn, collided with or matched by queries. */
  get active(): boolean {
    return handleOf(this).active;
  }

  set active(value: boolean) {
    handleOf(this).active = value;
  }

  /** Relative to the parent. */
  get position(): Vector {
    const known = this.#position;
    return known !== undefined && isBound(known) ? known : findPosition.call(this);
  }

  set position(value: VectorLike) {
    this.#field(positionField).setVector(this.#handle(), value);
  }

  /** Radians, clockwise, relative to the parent. */
  get rotation(): number {
    return this.#field(rotationField).numberIn(this.#handle());
  }

  set rotation(value: number | string) {
    this.#field(rotationField).setNumber(this.#handle(), value);
  }

  /** Relative to the parent. A single number sets both axes. */
  get scale(): Vector {
    return vectorOf(this.#handle(), this.#field(scaleField));
  }

  set scale(value: VectorLike | number) {
    this.#field(scaleField).setVector(this.#handle(), typeof value === 'number' ? [value, value] : value);
  }

  /** Higher is drawn later within the layer. It adds to the parent's. */
  get z(): number {
    return this.#field(zField).numberIn(this.#handle());
  }

  set z(value: number) {
    this.#field(zField).setNumber(this.#handle(), value);
  }

  /** In the scene, whatever its parents do, and exact at any moment. */
  get worldPosition(): Vector {
    handleOf(this).readable();
    return (this.#worldPosition ??= new WorldPosition(handleOf(this)));
  }

  set worldPosition(value: VectorLike) {
    setWorldPosition(handleOf(this), value);
  }

  get worldRotation(): number {
    return worldPosePart(handleOf(this), 2);
  }

  /**
   * For drawing code: where this frame shows the entity, or a point in its own space, in the coordinates that the code was
   * given. A `frame` may say in which section. It is null if the entity's scene is not shown there.
   */
  drawnAt(point: VectorLike = [0, 0], section?: Section): Point | null {
    const handle = handleOf(this);
    const { runtime } = handle;
    const wanted =
      section === undefined ? 0 : expectNode(runtime, section, ['section'], "drawnAt's section").living();
    return runtime.drawing.locate(handle.living(), toPoint(point, "drawnAt's point"), wanted);
  }

  get scene(): Scene {
    return this.layer.scene;
  }

  /** Setting it, to a layer of any scene or the name of one in this, makes the entity top-level there. */
  get layer(): Layer {
    const handle = handleOf(this);
    return handle.runtime.nodes.known('layer', handle.follow(NodeAt.layer));
  }

  set layer(layer: Layer | string) {
    const { runtime } = handleOf(this);
    const target = typeof layer === 'string' ? this.scene.layer(layer) : layer;
    if (target !== this.layer) this.#moveTo(expectNode(runtime, target, ['layer'], "An entity's layer"));
  }

  /** Setting it keeps the world pose, and moves the entity to the parent's layer. */
  get parent(): Entity | null {
    const handle = handleOf(this);
    return handle.runtime.nodes.maybe('entity', handle.follow(NodeAt.parent));
  }

  set parent(parent: Entity | null | undefined) {
    const { runtime } = handleOf(this);
    this.#moveTo(
      parent == null ? handleOf(this.layer) : expectNode(runtime, parent, ['entity'], "An entity's parent"),
    );
  }

  /** A copy of the list. */
  get children(): Entity[] {
    const handle = handleOf(this);
    return handle.runtime.nodes.children('entity', handle);
  }

  /** The name of the definition that it was made from. */
  get definition(): string | null {
    const [name = ''] = this.#readOrigin();
    return name === '' ? null : name;
  }

  /** The properties of its definition and its own, as they were written. Read-only. */
  get properties(): Readonly<Record<string, unknown>> {
    return this.#readOrigin()[1] ?? Object.freeze({});
  }

  /** Sets the position without the next frame showing the way there. A camera that follows it jumps along. */
  teleport(position: VectorLike): void {
    const handle = handleOf(this);
    this.position = position;
    handle.runtime.writer.teleport(handle.id);
  }

  /**
   * Calls `listener` when this entity has been written to, renamed, moved in the tree or destroyed, or its
   * components have changed, until the returned function is called. Changes come together: once at the end of a
   * frame or `step`, and otherwise in a microtask. A parent's movement is not its child's change.
   */
  subscribe(listener: (entity: Entity) => void): () => void {
    if (typeof listener !== 'function') throw invalid('A subscriber', 'a function', listener);
    return handleOf(this).runtime.changes.watch(handleOf(this).birth, () => listener(this));
  }

  #handle(): ComponentHandle {
    return (this.#transform ??= handleOf(this).settings('Transform'));
  }

  #field(index: number): Field {
    return this.#handle().type.fields[index] ?? handleOf(this).gone();
  }

  #moveTo(parent: ObjectHandle): void {
    const handle = handleOf(this);
    handle.runtime.writer.moveEntity(handle.living(), parent.living());
  }

  #readOrigin(): Origin {
    const handle = handleOf(this);
    const id = handle.readable();
    if (handle.origin) return handle.origin as Origin;
    const json = handle.runtime.core.originOf(id);
    const origin = freezeData(decode(handle.runtime, json)) as Origin;
    // An entity among the properties may be destroyed at any time.
    if (!json.includes('"$entity"')) handle.origin = origin;
    return origin;
  }

  static {
    findPosition = function () {
      return (this.#position = vectorOf(this.#handle(), this.#field(positionField)));
    };
  }
}
