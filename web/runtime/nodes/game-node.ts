import { type NodeKind, Life } from '../../bridge/layout.js';

/** What can be asked of any node's handle, without knowing about components. `NodeHandle` has the details. */
export interface NodeRef {
  readonly runtime: object;
  readonly kind: NodeKind;
  readonly birth: number;
  readonly currentId: number;
  readonly reference: number;
  readonly name: string;
  readonly life: number;
  label(): string;
  /** Its id. It throws if the node has been destroyed. */
  living(): number;
}

export let refOf: (node: GameNode) => NodeRef;

/** What entities, scenes, layers, cameras, systems, screens and sections have in common. */
export abstract class GameNode {
  /**
   * Its only own property, so that comparing two nodes as data tells them apart. `id` can change, and an own accessor
   * would take a sixth of the time of a spawn to define.
   * @internal
   */
  readonly birth: number;
  readonly #handle: NodeRef;

  /** @internal */
  constructor(handle: NodeRef) {
    this.#handle = handle;
    this.birth = handle.birth;
  }

  /**
   * No other living node has it. A restore or a seek sets the count of ids back, and a save from another release may
   * change this one, so hold and compare the objects themselves.
   */
  get id(): number {
    return this.#handle.currentId;
  }

  /** False from the moment that it is destroyed. */
  get alive(): boolean {
    return this.#handle.life === Life.alive;
  }

  get name(): string {
    return this.#handle.name;
  }

  /** @internal For consoles, since a release has no class names. */
  get [Symbol.toStringTag](): string {
    return this.#handle.kind.replace(/^./, (letter) => letter.toUpperCase());
  }

  /** @internal */
  toJSON(): { id: number } {
    return { id: this.id };
  }

  static {
    refOf = (node) => node.#handle;
  }
}
