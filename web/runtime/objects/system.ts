import { SystemList } from '../../bridge/layout.js';
import type { ComponentSpec, FieldSpecs } from '../components/component.js';
import { encode } from '../components/values.js';
import { checkBoolean, checkList, checkName } from '../support/checks.js';
import type { Spelt } from '../typing/component-typing.js';
import type { Camera } from './camera.js';
import type { Entity } from './entity.js';
import { handleOf, type ObjectRuntime } from './node.js';
import { Owner } from './owner.js';
import type { Scene } from './scene.js';

/** What a system may have among its `parts`. */
export type Part = Entity | Camera | System;

type OwnSpec<Fields> = ComponentSpec<System, Fields, object> & { readonly fields?: FieldSpecs };

/** For `game.createSystem`, which infers `Fields`: the fields of each spec in `components`. */
export interface SystemOptions<Fields extends readonly unknown[] = readonly FieldSpecs[], Names = string> {
  readonly parts?: readonly Part[];
  /** Active entities with all of these components join it. */
  readonly query?: readonly Spelt<Names>[];
  /** Confines the query, which otherwise spans the active scenes. */
  readonly scene?: Scene | string;
  /** Names, or specs for this system alone. Their hooks get the system as their owner. */
  readonly components?: { readonly [At in keyof Fields]: string | OwnSpec<Fields[At]> };
  readonly active?: boolean;
  /** When in a tick its components' `update` runs; `'update'` by default. See docs/plugins.md. */
  readonly phase?: 'beforeUpdate' | 'update' | 'afterPhysics' | 'afterCameras';
}

interface KnownList {
  nodes: readonly Entity[];
  /** As it was when the destroyed were last dropped. */
  destroyedCount: number;
  /** The call of a hook that last read it. */
  run: number;
  row: number;
}

/** Runs its components over a set of parts, over a query's matches, or both. Its lists are read-only. */
export class System extends Owner {
  #lists: (KnownList | undefined)[] = [];
  #revision = 0;
  #epoch = 0;

  /** Its own flag: a subsystem does not follow the system that it is part of. */
  get active(): boolean {
    return handleOf(this).active;
  }

  set active(value: boolean) {
    if (!checkBoolean(value, 'active')) this.deactivate();
    else if (!this.active) this.activate();
  }

  /** Switches it on, and runs its components' `start` now. */
  activate(): void {
    const handle = handleOf(this);
    handle.runtime.writer.activateSystem(handle.living());
    handle.runtime.ticker.start(handle);
  }

  deactivate(): void {
    handleOf(this).active = false;
  }

  /** Assign a new list to change it. A system cannot come to contain itself. */
  get parts(): readonly Part[] {
    return this.#list(SystemList.parts);
  }

  set parts(parts: readonly Part[]) {
    const handle = handleOf(this);
    const { runtime } = handle;
    runtime.writer.setSystemParts(handle.living(), encode(runtime, checkList(parts, 'parts'), 'parts'));
  }

  /** Its entity parts and its query's matches, the parts first and then the oldest. */
  get entities(): readonly Entity[] {
    return this.#list(SystemList.entities);
  }

  /** Those that joined since its previous update. */
  get added(): readonly Entity[] {
    return this.#list(SystemList.added);
  }

  /** Those that left since its previous update. Destroyed ones still have their `id` and `name`. */
  get removed(): readonly Entity[] {
    return this.#list(SystemList.removed);
  }

  /** Only `parts` holds other kinds than entities. */
  #list(which: SystemList): readonly Entity[] {
    const handle = handleOf(this);
    const { caches, core, nodes, hooks, ticker } = handle.runtime;
    const revision = core.systemRevision(handle.readable());
    // Revisions repeat after a rewind.
    if (revision !== this.#revision || this.#epoch !== caches.epoch) this.#lists = [];
    this.#revision = revision;
    this.#epoch = caches.epoch;
    const known = (this.#lists[which] ??= {
      nodes: Object.freeze(nodes.list('entity', core.systemList(handle.id, which))),
      destroyedCount: -1,
      run: -1,
      row: 0,
    });
    // What was destroyed drops out between hooks but not within one, where the list may be walked by index.
    const isSameCall = ticker.isBusy && known.run === hooks.runs && known.row === hooks.currentRow;
    known.run = ticker.isBusy ? hooks.runs : -1;
    known.row = hooks.currentRow;
    if (which !== SystemList.removed && !isSameCall && known.destroyedCount !== caches.destroyedCount) {
      known.destroyedCount = caches.destroyedCount;
      const living = known.nodes.filter((node) => node.alive);
      if (living.length < known.nodes.length) known.nodes = Object.freeze(living);
    }
    return known.nodes;
  }
}

export function createSystem(runtime: ObjectRuntime, name: string, options: SystemOptions): System {
  checkName(name, "A system's name");
  runtime.checkOptions(
    options,
    ['parts', 'query', 'scene', 'components', 'active', 'phase'],
    `The system "${name}"`,
  );
  const components = checkList(options.components ?? [], `The components of the system "${name}"`).map(
    (given, index) =>
      typeof given === 'string'
        ? given
        : runtime.types.define(`${name}[${String(index)}]`, given, true).index,
  );
  const settings = encode(runtime, { ...options, components }, `the system "${name}"`);
  const system = runtime.nodes.known('system', runtime.writer.createSystem(name, settings));
  runtime.nodes.refreshMaps();
  return system;
}
