import type { VectorLike } from '../components/vector.js';
import { spawn } from '../nodes/spawn.js';
import type { Match } from '../typing/component-typing.js';
import type { GivenNames, CheckedComponents, CheckedProperties } from '../typing/value-typing.js';
import type { Entity } from './entity.js';
import type { Layer } from './layer.js';
import { handleOf, asKind } from './node.js';
import { TimedNode } from './timed-node.js';

export type Properties = Readonly<Record<string, unknown>>;

/** For `spawn`. */
export interface SpawnOptions<GivenProperties = Properties> {
  /** By default the definition's name. */
  readonly name?: string;
  readonly position?: VectorLike;
  readonly rotation?: number | string;
  readonly scale?: VectorLike | number;
  readonly z?: number;
  readonly active?: boolean;
  /** By default the top layer that is visible and has no parallax. */
  readonly layer?: Layer | string;
  readonly parent?: Entity | null;
  /** Bare or qualified, as in a definition, and above all of its values. */
  readonly properties?: GivenProperties;
}

export type ComponentValues = Readonly<Record<string, Readonly<Record<string, unknown>>>>;

export type ComponentList = ComponentValues | readonly (string | ComponentValues)[];

export type Spawned<Given> = Match<GivenNames<Given>>;

/** An entity described in place, for `spawn`. */
export interface SpawnData<
  GivenComponents = ComponentList,
  GivenProperties = Properties,
> extends SpawnOptions<GivenProperties> {
  readonly definition?: string;
  readonly components?: GivenComponents;
  /** Adds a Sprite. */
  readonly image?: string | URL;
  /** Of the Sprite. */
  readonly size?: VectorLike;
}

/** What entities are spawned in: a scene or a layer. */
export abstract class Spawner<Settings> extends TimedNode<Settings> {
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
    return asKind('entity', spawn(handleOf(this), what, options));
  }
}
