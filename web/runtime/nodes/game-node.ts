import { type NodeKind, Life } from '../../bridge/layout.js';

/** What can be asked of any node's handle, without knowing about components. `NodeHandle` has the details. */
export interface NodeRef {
  readonly runtime: object;
  readonly kind: NodeKind;
  readonly currentId: number;
  readonly reference: number;
  readonly name: string;
  readonly life: number;
  label(): string;
}

export let refOf: (node: GameNode) => NodeRef;

/** What entities, scenes, layers, cameras, systems, screens and sections have in common. */
export abstract class GameNode {
  /**
   * No other living node has it. A restore or a seek sets the count of ids back, and a save from another release may
   * change this one, so hold and compare the objects themselves.
   */
  declare readonly id: number;
  readonly #handle: NodeRef;
  /** An own property, so that comparing two nodes as data tells them apart. */
  static readonly #idProperty = {
    enumerable: true,
    get(this: GameNode): number {
      return this.#handle.currentId;
    },
  };

  /** @internal */
  constructor(handle: NodeRef) {
    this.#handle = handle;
    Object.defineProperty(this, 'id', GameNode.#idProperty);
  }

  /** False from the moment that it is destroyed. */
  get alive(): boolean {
    return this.#handle.life === Life.alive;
  }

  get name(): string {
    return this.#handle.name;
  }

  static {
    refOf = (node) => node.#handle;
  }
}
