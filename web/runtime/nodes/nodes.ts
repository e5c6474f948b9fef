import { Life, NodeAt, nodeKinds, type NodeKind } from '../../bridge/layout.js';
import { AbsentHandles } from '../identity/absent-handles.js';
import { checkName } from '../support/checks.js';
import type { GameNode, NodeRef } from './game-node.js';
import { noBirth, NodeHandle, type NodeContext, type RecentHandle } from './node-handle.js';

/** The class of each kind of node. This file knows only that they are nodes. */
export type AnyKinds = Record<NodeKind, GameNode>;

type Classes<Kinds extends AnyKinds> = { readonly [Kind in NodeKind]: new (handle: NodeRef) => Kinds[Kind] };

/** A game with its tree of nodes. */
export interface World<Kinds extends AnyKinds = AnyKinds> extends NodeContext {
  readonly nodes: Nodes<Kinds>;
}

/** Online, a rollback gives ids out again with the same births. This tells whether one stands for the same thing. */
export interface Recognizer {
  noteMade(handle: NodeHandle): void;
  noteUndone(handle: NodeHandle): void;
  recognizes(handle: NodeHandle, address: number): boolean;
}

/** Gives each node of a game one public object, made when it is first asked for. */
export class Nodes<Kinds extends AnyKinds = AnyKinds> {
  readonly scenes = new Map<string, Kinds['scene']>();
  readonly systems = new Map<string, Kinds['system']>();
  readonly screens = new Map<string, Kinds['screen']>();
  /** The objects of destroyed nodes with ids up to this are kept, since a save or a seek may bring those back. */
  keptUpTo = 0;
  /** Set while a ring of recent states is kept: where handles note that they were bound or changed since the last. */
  recent: RecentHandle[] | undefined;
  recognizer: Recognizer | undefined;
  readonly #runtime: NodeContext;
  readonly #wrap: (handle: NodeHandle) => GameNode;
  readonly #bySlot: (NodeHandle | undefined)[] = [];
  readonly #absent = new AbsentHandles();

  constructor(runtime: NodeContext, classes: Classes<Kinds>) {
    this.#runtime = runtime;
    // Closed, so that `entity.x = 5` fails at once. Only screens and sections hold values: the author's functions.
    this.#wrap = (handle) => Object.preventExtensions(new classes[handle.kind](handle));
    this.refreshMaps();
  }

  /** A `name` that the caller knows saves asking the core. */
  handleAt(address: number, name?: string): NodeHandle {
    const { heap } = this.#runtime;
    const slot = heap.word(address + NodeAt.slot);
    const known = this.#bySlot[slot];
    const id = heap.word(address + NodeAt.id);
    if (known?.id === id && known.address === address) return known;
    const birth = this.#runtime.identities.past.nodes.birthOf(id);
    let former = this.#runtime.rewinds > 0 ? this.#absent.get(birth) : undefined;
    if (former && this.recognizer?.recognizes(former, address) === false) {
      this.#absent.delete(birth);
      former.birth = noBirth;
      former = undefined;
    }
    if (former && this.#isOfKind(former, address)) return this.#putInSlot(former, slot, address);
    // The kinds differ only in a damaged save, or while set-up that runs again is tried with its former births.
    const handle = new NodeHandle(this.#runtime, address, former ? noBirth : birth, this.#wrap, name);
    this.recognizer?.noteMade(handle);
    return this.#putInSlot(handle, slot);
  }

  /** Finds a handle's node again after a rewind. False if the present state has no such node. */
  rebind(handle: NodeHandle): boolean {
    const { core, identities } = this.#runtime;
    const id = identities.past.nodes.numberOf(handle.birth);
    const address = id === undefined ? 0 : core.findNode(id);
    return address !== 0 && this.handleAt(address) === handle;
  }

  /** A rewind makes every address stale. Each handle looks for its node again when it is next used. */
  noteRewound(): void {
    const handles = this.#bySlot.splice(0).filter((handle) => handle !== undefined);
    for (const handle of handles) {
      handle.unbind();
      this.keptUpTo = Math.max(this.keptUpTo, handle.id);
    }
    this.#absent.noteJump(handles.filter(({ birth }) => birth !== noBirth));
    this.#runtime.identities.keep();
    this.refillMaps();
  }

  /** Before memory is put back a few ticks, to when `lastId` was the last id. Only these handles will be stale. */
  unbind(handles: readonly RecentHandle[], lastId: number): void {
    for (const handle of handles) {
      if (handle instanceof NodeHandle) {
        if (handle.birth !== noBirth) this.#absent.add(handle);
        if (this.recognizer) handle.forgetUndoneAdditions();
        if (handle.id > lastId) this.recognizer?.noteUndone(handle);
      }
      handle.unbind();
    }
  }

  /** The order of these maps must not depend on what was rolled back. */
  refillMaps(): void {
    for (const map of [this.scenes, this.systems, this.screens]) map.clear();
    this.refreshMaps();
  }

  #isOfKind(handle: NodeHandle, address: number): boolean {
    return handle.kind === nodeKinds[this.#runtime.heap.byte(address + NodeAt.kind)];
  }

  #putInSlot(handle: NodeHandle, slot: number, address?: number): NodeHandle {
    const former = this.#bySlot[slot];
    // One that a rollback has unbound is absent already, or has another slot by now.
    if (former && former !== handle && former.address === (address ?? handle.address)) {
      former.unbind();
      if (former.id <= this.keptUpTo && former.birth !== noBirth) this.#absent.add(former);
    }
    if (address !== undefined) {
      handle.bind(address);
      this.#absent.delete(handle.birth);
    }
    this.recent?.push(handle);
    // A far jump would turn the array into a dictionary.
    while (this.#bySlot.length < slot) this.#bySlot.push(undefined);
    return (this.#bySlot[slot] = handle);
  }

  at(address: number): GameNode | null {
    return address === 0 ? null : this.handleAt(address).node;
  }

  /** For a node whose kind the caller knows. */
  known<Kind extends NodeKind>(_kind: Kind, address: number): Kinds[Kind] {
    return this.handleAt(address).node;
  }

  maybe<Kind extends NodeKind>(kind: Kind, address: number): Kinds[Kind] | null {
    return address !== 0 && this.handleAt(address).kind === kind ? this.known(kind, address) : null;
  }

  living(id: number): GameNode | null {
    const node = id === 0 ? null : this.at(this.#runtime.core.findNode(id));
    return node?.alive ? node : null;
  }

  /** Throws, offering the nearest name, if there is none. */
  named<Kind extends NodeKind>(kind: Kind, name: string, within?: NodeHandle): Kinds[Kind] {
    const index = nodeKinds.indexOf(kind);
    checkName(name, `The name of a ${kind}`);
    return this.known(kind, this.#runtime.core.requireNamed(index, name, within?.readable() ?? 0));
  }

  /** Reads a list of addresses that ends with a 0. */
  list<Kind extends NodeKind>(kind: Kind, address: number): Kinds[Kind][] {
    const { heap } = this.#runtime;
    const nodes = [];
    for (let at = address; heap.word(at) !== 0; at += 4) nodes.push(this.known(kind, heap.word(at)));
    return nodes;
  }

  /** The living nodes of one kind, from `first` along its siblings. */
  siblings<Kind extends NodeKind>(kind: Kind, first: number): Kinds[Kind][] {
    const { heap } = this.#runtime;
    const nodes: Kinds[Kind][] = [];
    for (let at = first; at !== 0; at = heap.word(at + NodeAt.next)) {
      const matches =
        nodeKinds[heap.byte(at + NodeAt.kind)] === kind && heap.byte(at + NodeAt.life) === Life.alive;
      if (matches) nodes.push(this.known(kind, at));
    }
    return nodes;
  }

  children<Kind extends NodeKind>(kind: Kind, parent: NodeHandle): Kinds[Kind][] {
    return this.siblings(kind, parent.follow(NodeAt.firstChild));
  }

  noteDestroyed(handle: NodeHandle): void {
    if (handle.kind !== 'entity') this.refreshMaps();
  }

  /** Call it when a scene, system or screen has come or gone. */
  refreshMaps(): void {
    const first = this.#runtime.core.firstRoot();
    refill(
      this.scenes,
      this.siblings('scene', first).filter(({ name }) => name !== interfaceScene),
    );
    refill(this.systems, this.siblings('system', first));
    refill(this.screens, this.siblings('screen', first));
  }
}

/** The scene of the boxes that lie over every screen. It is the engine's, so `game.scenes` leaves it out. */
const interfaceScene = 'orrery.ui';

/** In place and with no needless removal, since an author may be iterating over the map. */
function refill<T extends GameNode>(map: Map<string, T>, nodes: readonly T[]): void {
  for (const [name, node] of map) if (!node.alive) map.delete(name);
  for (const node of nodes) map.set(node.name, node);
}
