import { invalid } from '../bridge/errors.js';
import { NodeAt } from '../bridge/layout.js';
import type { Cell } from './cell.js';
import type { Field } from './fields.js';
import type { Layer } from './layer.js';
import { expectNode, linkOf, type Link } from './node.js';
import { Owner } from './owner.js';
import type { Scene } from './scene.js';
import { decode, freezeData } from './values.js';
import { axesOf, isBound, toPoint, Vector, vectorOf, type FieldVector, type VectorLike } from './vector.js';

/** The places of Transform's fields in its table. */
const [positionField, rotationField, scaleField, zField] = [0, 1, 2, 3];

function setWorldPosition(link: Link, value: unknown): void {
  const { x, y } = toPoint(value, 'worldPosition');
  link.runtime.writer.setWorldPosition(link.readable(), x, y);
}

/** One of a pose's five numbers: x, y, rotation, and the two scales. */
function worldPosePart(link: Link, index: number): number {
  const address = link.runtime.core.worldPose(link.readable());
  return link.runtime.heap.double(address + index * 8);
}

class WorldPosition extends Vector {
  readonly #link: Link;

  constructor(link: Link) {
    super(worldAxes);
    this.#link = link;
  }

  get x(): number {
    return worldPosePart(this.#link, 0);
  }

  set x(x: number) {
    setWorldPosition(this.#link, { x, y: this.y });
  }

  get y(): number {
    return worldPosePart(this.#link, 1);
  }

  set y(y: number) {
    setWorldPosition(this.#link, { x: this.x, y });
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
  #transform: Cell | undefined;
  #position: FieldVector | undefined;
  #worldPosition: Vector | undefined;

  override get name(): string {
    return linkOf(this).name;
  }

  override set name(name: string) {
    const link = linkOf(this);
    if (typeof name !== 'string') throw invalid('A name', 'text', name);
    link.runtime.writer.rename(link.readable(), name);
    link.name = name;
  }

  /** Its own flag. An inactive entity and all below it are not updated, drawn, collided with or matched by queries. */
  get active(): boolean {
    return linkOf(this).active;
  }

  set active(value: boolean) {
    linkOf(this).active = value;
  }

  /** Relative to the parent. */
  get position(): Vector {
    const known = this.#position;
    return known !== undefined && isBound(known) ? known : findPosition.call(this);
  }

  set position(value: VectorLike) {
    this.#field(positionField).setVector(this.#cell(), value);
  }

  /** Radians, clockwise, relative to the parent. */
  get rotation(): number {
    return this.#field(rotationField).numberIn(this.#cell());
  }

  set rotation(value: number | string) {
    this.#field(rotationField).setNumber(this.#cell(), value);
  }

  /** Relative to the parent. A single number sets both axes. */
  get scale(): Vector {
    return vectorOf(this.#cell(), this.#field(scaleField));
  }

  set scale(value: VectorLike | number) {
    this.#field(scaleField).setVector(this.#cell(), typeof value === 'number' ? [value, value] : value);
  }

  /** Higher is drawn later within the layer. It adds to the parent's. */
  get z(): number {
    return this.#field(zField).numberIn(this.#cell());
  }

  set z(value: number) {
    this.#field(zField).setNumber(this.#cell(), value);
  }

  /** In the scene, whatever its parents do, and exact at any moment. */
  get worldPosition(): Vector {
    linkOf(this).readable();
    return (this.#worldPosition ??= new WorldPosition(linkOf(this)));
  }

  set worldPosition(value: VectorLike) {
    setWorldPosition(linkOf(this), value);
  }

  get worldRotation(): number {
    return worldPosePart(linkOf(this), 2);
  }

  get scene(): Scene {
    return this.layer.scene;
  }

  /** Setting it, to a layer of any scene or the name of one in this, makes the entity top-level there. */
  get layer(): Layer {
    const link = linkOf(this);
    return link.runtime.nodes.known('layer', link.follow(NodeAt.layer));
  }

  set layer(layer: Layer | string) {
    const { runtime } = linkOf(this);
    const target = typeof layer === 'string' ? this.scene.layer(layer) : layer;
    if (target !== this.layer) this.#moveTo(expectNode(runtime, target, ['layer'], "An entity's layer"));
  }

  /** Setting it keeps the world pose, and moves the entity to the parent's layer. */
  get parent(): Entity | null {
    const link = linkOf(this);
    return link.runtime.nodes.maybe('entity', link.follow(NodeAt.parent));
  }

  set parent(parent: Entity | null | undefined) {
    const { runtime } = linkOf(this);
    this.#moveTo(
      parent == null ? linkOf(this.layer) : expectNode(runtime, parent, ['entity'], "An entity's parent"),
    );
  }

  /** A copy of the list. */
  get children(): Entity[] {
    const link = linkOf(this);
    return link.runtime.nodes.children('entity', link);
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
    const link = linkOf(this);
    this.position = position;
    link.runtime.writer.teleport(link.id);
  }

  /**
   * Calls `listener` when this entity has been written to, renamed, moved in the tree or destroyed, or its
   * components have changed, until the returned function is called. Changes come together: once at the end of a
   * frame or `step`, and otherwise in a microtask. A parent's movement is not its child's change.
   */
  subscribe(listener: (entity: Entity) => void): () => void {
    if (typeof listener !== 'function') throw invalid('A subscriber', 'a function', listener);
    return linkOf(this).runtime.changes.watch(linkOf(this).birth, () => listener(this));
  }

  #cell(): Cell {
    return (this.#transform ??= linkOf(this).settings('Transform'));
  }

  #field(index: number): Field {
    return this.#cell().type.fields[index] ?? linkOf(this).gone();
  }

  #moveTo(parent: Link): void {
    const link = linkOf(this);
    link.runtime.writer.moveEntity(link.living(), parent.living());
  }

  #readOrigin(): Origin {
    const link = linkOf(this);
    const id = link.readable();
    if (link.origin) return link.origin as Origin;
    const json = link.runtime.core.originOf(id);
    const origin = freezeData(decode(link.runtime, json)) as Origin;
    // An entity among the properties may be destroyed at any time.
    if (!json.includes('"$entity"')) link.origin = origin;
    return origin;
  }

  static {
    findPosition = function () {
      return (this.#position = vectorOf(this.#cell(), this.#field(positionField)));
    };
  }
}
