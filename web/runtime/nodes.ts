import { Life, NodeAt, nodeKinds, type NodeKind } from '../bridge/layout.js';
import { Camera } from './camera.js';
import { checkName } from './checks.js';
import { Entity } from './entity.js';
import { AbsentLinks } from './identity/absent-links.js';
import { Layer } from './layer.js';
import { asKind, Link, type GameNode } from './node.js';
import type { Runtime } from './runtime.js';
import { Scene } from './scene.js';
import { Screen, Section } from './screen.js';
import { System } from './system.js';

export interface Kinds {
  entity: Entity;
  scene: Scene;
  layer: Layer;
  camera: Camera;
  system: System;
  screen: Screen;
  section: Section;
}

const classes: { [Kind in NodeKind]: new (link: Link) => Kinds[Kind] } = {
  entity: Entity,
  scene: Scene,
  layer: Layer,
  camera: Camera,
  system: System,
  screen: Screen,
  section: Section,
};

/** For a link that must not outlast its node. */
const noBirth = -1;

/** Closed, so that `entity.x = 5` fails at once. Only screens and sections hold values: the author's functions. */
function wrap(link: Link): GameNode {
  return Object.preventExtensions(new classes[link.kind](link));
}

/** Gives each node of a game one public object, made when it is first asked for. */
export class Nodes {
  readonly scenes = new Map<string, Scene>();
  readonly systems = new Map<string, System>();
  readonly screens = new Map<string, Screen>();
  /** The objects of destroyed nodes with ids up to this are kept, since a save or a seek may bring those back. */
  keptUpTo = 0;
  readonly #runtime: Runtime;
  readonly #bySlot: (Link | undefined)[] = [];
  readonly #absent = new AbsentLinks();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.refreshMaps();
  }

  /** A `name` that the caller knows saves asking the core. */
  linkAt(address: number, name?: string): Link {
    const { heap } = this.#runtime;
    const slot = heap.word(address + NodeAt.slot);
    const known = this.#bySlot[slot];
    const id = heap.word(address + NodeAt.id);
    if (known?.id === id) return known;
    const birth = this.#runtime.identities.past.nodes.birthOf(id);
    const former = this.#runtime.rewinds > 0 ? this.#absent.get(birth) : undefined;
    if (former && this.#isOfKind(former, address)) return this.#seat(former, slot, address);
    // The kinds differ only in a damaged save, or while set-up that runs again is tried with its former births.
    return this.#seat(new Link(this.#runtime, address, former ? noBirth : birth, wrap, name), slot);
  }

  /** Gives a link its node, if the present state has that. */
  rebind(link: Link): boolean {
    const { core, identities } = this.#runtime;
    const id = identities.past.nodes.numberOf(link.birth);
    const address = id === undefined ? 0 : core.findNode(id);
    return address !== 0 && this.linkAt(address) === link;
  }

  /** No address holds any more. Each object looks for its node again when it is next used. */
  noteRewound(): void {
    const links = this.#bySlot.splice(0).filter((link) => link !== undefined);
    for (const link of links) {
      link.unbind();
      this.keptUpTo = Math.max(this.keptUpTo, link.id);
    }
    this.#absent.noteJump(links.filter(({ birth }) => birth !== noBirth));
    this.#runtime.identities.keep();
    for (const map of [this.scenes, this.systems, this.screens]) map.clear();
    this.refreshMaps();
  }

  #isOfKind(link: Link, address: number): boolean {
    return link.kind === nodeKinds[this.#runtime.heap.byte(address + NodeAt.kind)];
  }

  #seat(link: Link, slot: number, address?: number): Link {
    const displaced = this.#bySlot[slot];
    displaced?.unbind();
    if (displaced && displaced.id <= this.keptUpTo && displaced.birth !== noBirth)
      this.#absent.add(displaced);
    if (address !== undefined) {
      link.bind(address);
      this.#absent.delete(link.birth);
    }
    // A far jump would turn the array into a dictionary.
    while (this.#bySlot.length < slot) this.#bySlot.push(undefined);
    return (this.#bySlot[slot] = link);
  }

  at(address: number): GameNode | null {
    return address === 0 ? null : this.linkAt(address).node;
  }

  /** For a node whose kind the caller knows. */
  known<Kind extends NodeKind>(kind: Kind, address: number): Kinds[Kind] {
    return asKind(kind, this.linkAt(address).node);
  }

  maybe<Kind extends NodeKind>(kind: Kind, address: number): Kinds[Kind] | null {
    return address !== 0 && this.linkAt(address).kind === kind ? this.known(kind, address) : null;
  }

  living(id: number): GameNode | null {
    const node = id === 0 ? null : this.at(this.#runtime.core.findNode(id));
    return node?.alive ? node : null;
  }

  /** Throws, offering the nearest name, if there is none. */
  named<Kind extends NodeKind>(kind: Kind, name: string, within?: Link): Kinds[Kind] {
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

  children<Kind extends NodeKind>(kind: Kind, parent: Link): Kinds[Kind][] {
    return this.siblings(kind, parent.follow(NodeAt.firstChild));
  }

  noteDestroyed(link: Link): void {
    if (link.kind !== 'entity') this.refreshMaps();
  }

  /** Call it when a scene, system or screen has come or gone. */
  refreshMaps(): void {
    const first = this.#runtime.core.firstRoot();
    refill(this.scenes, this.siblings('scene', first));
    refill(this.systems, this.siblings('system', first));
    refill(this.screens, this.siblings('screen', first));
  }
}

/** In place and with no needless removal, since an author may be iterating over the map. */
function refill<T extends GameNode>(map: Map<string, T>, nodes: readonly T[]): void {
  for (const [name, node] of map) if (!node.alive) map.delete(name);
  for (const node of nodes) map.set(node.name, node);
}
