import { EngineError } from '../../bridge/errors.js';
import { type NodeKind, NodeAt, nodeKinds, Life, RowAt, RowFlag } from '../../bridge/layout.js';
import type { RowType, RowContext, RowOwner, ComponentHandle } from '../components/component-handle.js';
import { Additions } from '../identity/additions.js';
import type { Identities } from '../identity/identities.js';
import { checkBoolean } from '../support/checks.js';
import type { GameNode } from './game-node.js';

/** Finds the types of component. `ComponentTypes` has the details. */
export interface TypeTable {
  at(index: number): RowType;
  builtIn(name: string): RowType;
  named(name: string): RowType;
  isCurrent(type: RowType): boolean;
}

/** What a node's handle needs of its game. */
export interface NodeContext extends RowContext {
  readonly identities: Identities;
  readonly types: TypeTable;
  readonly nodes: RowContext['nodes'] & {
    readonly keptUpTo: number;
    readonly recent: RecentHandle[] | undefined;
    rebind(handle: NodeHandle): boolean;
    noteDestroyed(handle: NodeHandle): void;
  };
  readonly ticker: { readonly isBusy: boolean; settle(): void };
}

/** A handle that a rollback must have look for its place again. */
export type RecentHandle = NodeHandle | ComponentHandle;

/** The birth of a handle that must not find a node again after a rewind. */
export const noBirth = -1;

/** A handle whose game is known to have more than `NodeContext` says. */
export type HandleIn<Context> = NodeHandle & { readonly runtime: Context };

/** Points from a public object to its node in wasm memory. After a rewind it finds the node again when next used. */
export class NodeHandle implements RowOwner {
  readonly runtime: NodeContext;
  /** 0 once the game has been rewound, until the node is found again. */
  address: number;
  /** The id when it last found its node. Restoring a save from another release may change it. */
  id: number;
  /** Unlike an id, it is never used for another node, even after a rewind: see identity/lineage.ts. */
  birth: number;
  readonly kind: NodeKind;
  readonly node: GameNode;
  /** A cache of the core's `originOf`: the definition and the properties. */
  origin: unknown = undefined;
  /** Only JavaScript renames, so this copy stays right, and outlives the node. */
  #name = '';
  /** The count of rewinds when it last had its node. Until the next, an id that has died stays dead. */
  #epoch = 0;
  /** A linked list of the handles of its components, with at most one for each type. */
  #components: ComponentHandle | undefined;
  /** The first of a chain, for the types that were added while an earlier state could come back. */
  #additions: Additions | undefined;

  constructor(
    runtime: NodeContext,
    address: number,
    birth: number,
    wrap: (handle: NodeHandle) => GameNode,
    name?: string,
  ) {
    this.runtime = runtime;
    this.birth = birth;
    this.address = address;
    this.id = runtime.heap.word(address + NodeAt.id);
    this.kind = nodeKinds[runtime.heap.byte(address + NodeAt.kind)] ?? 'entity';
    this.bind(address, name);
    this.node = wrap(this);
  }

  bind(address: number, name?: string): void {
    const { core, heap } = this.runtime;
    this.address = address;
    this.id = heap.word(address + NodeAt.id);
    this.#epoch = this.runtime.rewinds;
    this.#name = name ?? (heap.word(address + NodeAt.name) === 0 ? '' : core.nameOf(this.id));
  }

  unbind(): void {
    this.address = 0;
    this.origin = undefined;
  }

  get currentId(): number {
    if (this.address === 0) this.#findAgain();
    return this.id;
  }

  /** The id to store in a field. 0 if a rewind has undone the node's making, since its id may now be another's. */
  get reference(): number {
    const { core, identities, rewinds } = this.runtime;
    if (this.address !== 0 || this.#epoch === rewinds) return this.id;
    const id = identities.past.nodes.numberOf(this.birth) ?? Infinity;
    return id <= core.lastId() ? id : 0;
  }

  get name(): string {
    if (this.address === 0) this.#findAgain();
    return this.#name;
  }

  set name(name: string) {
    this.#name = name;
    this.runtime.nodes.recent?.push(this);
  }

  get life(): number {
    const { heap } = this.runtime;
    const isThere = this.address === 0 ? this.#findAgain() : heap.word(this.address + NodeAt.id) === this.id;
    return isThere ? heap.byte(this.address + NodeAt.life) : Life.dead;
  }

  #findAgain(): boolean {
    const { runtime } = this;
    return this.#epoch !== runtime.rewinds && !runtime.bridge.hasEnded() && runtime.nodes.rebind(this);
  }

  /** The latest handle for a type of component, which may have been removed since. */
  lastComponent(type: RowType): ComponentHandle | undefined {
    let handle = this.#components;
    while (handle !== undefined && handle.type !== type) handle = handle.next;
    return handle;
  }

  /** The handle that its present component of this type had before the game jumped, if it had one. */
  formerComponent(type: RowType): ComponentHandle | undefined {
    const additions = this.#additions?.of(type.name);
    const handle = additions ? additions.handle(this.runtime.identities) : this.lastComponent(type);
    return handle?.type === type && handle.wasRewound ? handle : undefined;
  }

  /** Remembers the handle of a component that the node has now. */
  keepComponent(handle: ComponentHandle): void {
    const last = this.#dropComponent(handle.type);
    handle.next = undefined;
    if (last) last.next = handle;
    else this.#components = handle;
    this.#additions?.of(handle.type.name)?.keep(handle, this.runtime.identities);
  }

  /** Takes a type's handle out of the list, and returns the last one that is left. */
  #dropComponent(type: RowType): ComponentHandle | undefined {
    let last: ComponentHandle | undefined;
    for (let other = this.#components; other !== undefined; other = other.next) {
      if (other.type !== type) last = other;
      else if (last) last.next = other.next;
      else this.#components = other.next;
    }
    return last;
  }

  /** Runs a call that adds components to it. They are new ones, whatever it had of their types before. */
  adding(add: () => void): void {
    const { heap, identities, nodes, types } = this.runtime;
    let last = 0;
    for (let row = this.follow(NodeAt.firstRow); row !== 0; row = heap.word(row + RowAt.next)) last = row;
    add();
    nodes.recent?.push(this);
    const first = last === 0 ? this.follow(NodeAt.firstRow) : heap.word(last + RowAt.next);
    for (let row = first; row !== 0; row = heap.word(row + RowAt.next)) {
      const type = types.at(heap.half(row + RowAt.type));
      const birth = identities.nextAddition();
      if (birth !== undefined && (this.id <= nodes.keptUpTo || this.#additions)) {
        const additions =
          this.#additions?.of(type.name) ??
          (this.#additions = new Additions(type.name, this.lastComponent(type), this.#additions));
        additions.add(birth, identities, nodes.keptUpTo === Infinity);
      }
      // Set-up that runs again adds the component that the object stood for before.
      if (birth !== undefined || !this.lastComponent(type)?.wasRewound) this.#dropComponent(type);
    }
  }

  /** After a rollback, which gives the numbers of the additions that it undid to others. */
  forgetUndoneAdditions(): void {
    this.#additions?.forgetUndone(this.runtime.identities);
  }

  /** For a message: `the entity "Hero"`, or `entity 12`. */
  label(): string {
    return this.name ? `the ${this.kind} "${this.name}"` : `${this.kind} ${String(this.id)}`;
  }

  gone(): never {
    this.runtime.bridge.check();
    const reason =
      this.reference === 0
        ? 'the game has been restored or rewound to a state that does not have it'
        : 'it has been destroyed';
    throw new EngineError('DESTROYED', `Cannot use ${this.label()}: ${reason}. Check "alive" first.`);
  }

  /** The id of a node that can be read: alive, or destroyed since the last commit. */
  readable(): number {
    return this.life === Life.dead ? this.gone() : this.id;
  }

  living(): number {
    return this.life === Life.alive ? this.id : this.gone();
  }

  /** One of the node's pointers. */
  follow(offset: number): number {
    this.readable();
    return this.runtime.heap.word(this.address + offset);
  }

  get active(): boolean {
    return this.life !== Life.dead && this.runtime.heap.byte(this.address + NodeAt.active) !== 0;
  }

  set active(value: boolean) {
    this.runtime.writer.setActive(this.readable(), checkBoolean(value, 'active'));
  }

  component(type: RowType): ComponentHandle | undefined {
    const { heap } = this.runtime;
    const known = this.lastComponent(type);
    if (known?.isPresent() && (heap.byte(known.row + RowAt.flags) & RowFlag.removed) === 0) return known;
    for (let row = this.follow(NodeAt.firstRow); row !== 0; row = heap.word(row + RowAt.next)) {
      if (heap.half(row + RowAt.type) !== type.index || heap.byte(row + RowAt.flags) & RowFlag.removed)
        continue;
      return type.handleAt(row);
    }
    return undefined;
  }

  /** The built-in component that every node of this kind has. */
  settings(name: string): ComponentHandle {
    return this.component(this.runtime.types.builtIn(name)) ?? this.gone();
  }

  destroy(): void {
    if (this.life !== Life.alive) return;
    const { writer, heap, nodes, ticker } = this.runtime;
    let isSettled = false;
    // While the journal is logging, settling must be an entry of its own.
    if (ticker.isBusy || heap.isWatched) writer.destroyNode(this.id);
    else isSettled = writer.destroyAndSettle(this.id);
    nodes.noteDestroyed(this);
    if (!isSettled) ticker.settle();
  }
}
