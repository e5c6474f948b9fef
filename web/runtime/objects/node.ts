import { invalid } from '../../bridge/errors.js';
import type { NodeKind } from '../../bridge/layout.js';
import type { TimerContext } from '../../modules/flow/timers.js';
import type { Resources } from '../assets/resources.js';
import type { RowType } from '../components/component-handle.js';
import type { LoadHooks } from '../components/load-hooks.js';
import { decode, freezeData } from '../components/values.js';
import type { Changes } from '../nodes/changes.js';
import { refOf, GameNode } from '../nodes/game-node.js';
import type { TypeTable, NodeHandle } from '../nodes/node-handle.js';
import type { World } from '../nodes/nodes.js';
import type { SpawnTemplates } from '../nodes/spawn-templates.js';
import type { Camera } from './camera.js';
import type { Entity } from './entity.js';
import type { Layer } from './layer.js';
import type { Scene } from './scene.js';
import type { Screen, Section } from './screen.js';
import type { System } from './system.js';

/** The public class of each kind of node. */
export interface Kinds {
  entity: Entity;
  scene: Scene;
  layer: Layer;
  camera: Camera;
  system: System;
  screen: Screen;
  section: Section;
}

/** What the public classes of nodes need of their game. */
export interface ObjectRuntime extends World<Kinds> {
  readonly loadHooks: LoadHooks;
  readonly spawnTemplates: SpawnTemplates;
  readonly changes: Changes;
  readonly resources: Resources;
  readonly types: TypeTable & { define(name: string, spec: object, isInline: boolean): RowType };
  readonly ticker: World['ticker'] & { start(handle: NodeHandle): void };
  readonly hooks: TimerContext['hooks'] & { readonly runs: number; readonly currentRow: number };
  readonly screenCode: {
    readonly isAttaching: boolean;
    note(screen: Screen): void;
    noteChanged(name: string, isByHook: boolean): void;
  };
}

export interface ObjectHandle extends NodeHandle {
  readonly runtime: ObjectRuntime;
}

/** Only `Nodes` makes a public object, and always with a whole handle. */
export const handleOf = refOf as (node: GameNode) => ObjectHandle;

/** For a node whose kind the caller knows. */
export function asKind<Kind extends NodeKind>(_kind: Kind, node: GameNode): Kinds[Kind] {
  return node as Kinds[Kind];
}

/** The handle of an argument, which must be a living node of one of these kinds in the same game. */
export function expectNode(
  runtime: ObjectRuntime,
  value: unknown,
  kinds: readonly NodeKind[],
  subject: string,
): ObjectHandle {
  const handle = value instanceof GameNode ? handleOf(value) : undefined;
  if (handle?.runtime !== runtime || !kinds.includes(handle.kind)) {
    throw invalid(subject, `one of this game's: ${kinds.join(' or ')}`, handle ? handle.label() : value);
  }
  handle.living();
  return handle;
}

/** Gives a class accessors for fields of one of its node's built-in components. */
export function forwardSettings(
  target: { prototype: GameNode },
  component: string,
  names: readonly string[],
): void {
  for (const name of names) {
    Object.defineProperty(target.prototype, name, {
      get(this: GameNode) {
        return handleOf(this).settings(component).object[name];
      },
      set(this: GameNode, value: unknown) {
        handleOf(this).settings(component).object[name] = value;
      },
    });
  }
}

/** The custom properties that a map gave a scene or layer. */
export function propertiesOf(node: GameNode): Readonly<Record<string, unknown>> {
  const handle = handleOf(node);
  const { runtime } = handle;
  const [, properties] = decode(runtime, runtime.core.originOf(handle.readable())) as [
    string?,
    Record<string, unknown>?,
  ];
  return freezeData(properties ?? {});
}
