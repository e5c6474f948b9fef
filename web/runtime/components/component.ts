import type { Entity } from '../objects/entity.js';
import { asKind } from '../objects/node.js';
import type { System } from '../objects/system.js';
import type { Having, Self, Spelt } from '../typing/component-typing.js';
import type { MessageHook } from '../typing/name-typing.js';
import type { ComponentHandle } from './component-handle.js';
import type { FieldType } from './fields.js';
import type { Point } from './vector.js';

export let componentHandleOf: (component: Component) => ComponentHandle;

/** What `get` returns, and `this` in a hook: a component's fields and methods. It is sealed. */
export class Component {
  [field: string]: unknown;
  readonly #handle: ComponentHandle;

  /** @internal */
  constructor(handle: ComponentHandle) {
    this.#handle = handle;
    Object.seal(this);
  }

  /** Scratch space, for caches and for drawing. It is never saved or hashed. */
  get local(): Record<string, unknown> {
    return (this.#handle.local ??= {});
  }

  set local(value: Record<string, unknown>) {
    this.#handle.local = value;
  }

  /** Its owner, unless that is a system. */
  get entity(): Entity | null {
    const { owner } = this.#handle;
    return owner.kind === 'entity' ? asKind('entity', owner.node) : null;
  }

  /** Its owner, unless that is an entity. */
  get system(): System | null {
    const { owner } = this.#handle;
    return owner.kind === 'system' ? asKind('system', owner.node) : null;
  }

  static {
    componentHandleOf = (component) => component.#handle;
  }
}

/** A field spelled out. A bare default, such as `120`, `true`, `'text'` or `[0, 0]`, implies its type. */
export interface FieldSpec {
  readonly type?: FieldType;
  readonly default?: unknown;
  readonly min?: number | string;
  readonly max?: number | string;
  /** The names of an enum. */
  readonly options?: readonly string[];
  /** The type of a list's elements. */
  readonly of?: FieldType;
  readonly doc?: string;
}

export type FieldSpecs = Readonly<Record<string, FieldSpec | number | boolean | string | readonly unknown[]>>;

type AnyMethods = Readonly<Record<string, (...values: never[]) => unknown>>;

/** For `game.defineComponent`, which infers the type parameters: see docs/components.md. */
export type ComponentSpec<
  Owner extends Entity | System = Entity,
  Fields = FieldSpecs,
  Methods = AnyMethods,
  Base = string,
  Needs = string,
  Name = string,
> = SpecMembers<Owner, Fields, Methods, Base, Needs, Name> &
  ThisType<Self<Fields, Methods, Base, Name, Needs>>;

interface SpecMembers<Owner, Fields, Methods, Base, Needs, Name> {
  readonly doc?: string;
  readonly fields?: Fields;
  /** Components that are added along with this one, and cannot be removed while it is there. */
  readonly needs?: readonly Spelt<Needs>[];
  readonly methods?: Methods & ThisType<Self<Fields, Methods, Base, Name, Needs>>;
  /** One of your own components, whose fields, needs, methods and hooks this one starts from. */
  readonly extends?: Spelt<Base>;
  /** Written in saves; 1 by default. Raise it when what its fields mean has changed. */
  readonly version?: number;
  /** Brings the values in an older save up to date, by changing them or returning others. */
  readonly migrate?: (
    values: Record<string, unknown>,
    savedVersion: number,
  ) => Record<string, unknown> | undefined;
  /**
   * Gets a copy of the values that data gives the component, before they are checked, and may change them or return
   * others. It must depend on nothing else, and leave alone values that are up to date.
   */
  readonly beforeLoad?: (values: Record<string, unknown>) => Record<string, unknown> | undefined;
  /** Runs once, as soon as its values are set and all that came with it exists, even if its owner is inactive. */
  afterLoad?(owner: Having<Owner, Needs>): void;
  start?(owner: Having<Owner, Needs>): void;
  update?(owner: Having<Owner, Needs>, dt: number): void;
  lateUpdate?(owner: Having<Owner, Needs>, dt: number): void;
  /** Runs each frame in the editor while the game is not playing, and never in a game. What it changes is not saved. */
  editorUpdate?(entity: Having<Entity, Needs>, dt: number): void;
  /** The context is in the entity's own space. The world is read-only meanwhile. */
  draw?(entity: Having<Entity, Needs>, context: CanvasRenderingContext2D, pass: 'game' | 'editor'): void;
  onMessage?: MessageHook<Having<Owner, Needs>>;
  onCollisionStart?(entity: Having<Entity, Needs>, contact: Contact): void;
  onCollisionEnd?(entity: Having<Entity, Needs>, contact: Contact): void;
  onDestroy?(owner: Having<Owner, Needs>): void;
}

/** The start or end of a touch. On an end, the other side may have been destroyed. */
export interface Contact {
  /** The entity of the other body, or of the other collider if it has no body. */
  readonly other: Entity;
  readonly otherCollider: Entity;
  /** The entity of this side's collider. */
  readonly collider: Entity;
  readonly point: Point;
  /** A unit vector from this side towards the other. */
  readonly normal: Point;
  readonly impulse: number;
  /** Whether either collider is a sensor. */
  readonly sensor: boolean;
}
