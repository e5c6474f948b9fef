import type { ComponentHandle } from '../components/component-handle.js';
import type { Identities } from './identities.js';

/** One addition of a component to a node. */
interface Addition {
  /** None if the node has had the component since it was made, or since before any state that can come back. */
  readonly birth: number | undefined;
  /** `Identities.marks` when it was added. */
  readonly marks: number;
  handle?: WeakRef<ComponentHandle> | ComponentHandle;
}

/**
 * The times that one node has been given a component of one type. Each is a different component with its own object,
 * and a state holds the latest that lies in its past.
 */
export class Additions {
  readonly #typeName: string;
  /** Those of the node's other types. A chain is much quicker to make than a map. */
  readonly #next: Additions | undefined;
  /** Oldest first. */
  readonly #all: Addition[];

  /** `first` is the handle of the component that the node had before, if any. */
  constructor(typeName: string, first: ComponentHandle | undefined, next: Additions | undefined) {
    this.#typeName = typeName;
    this.#next = next;
    this.#all = [{ birth: undefined, marks: -1, handle: first }];
  }

  /** Looks along the chain that starts here. */
  of(typeName: string): Additions | undefined {
    return this.#typeName === typeName ? this : this.#next?.of(typeName);
  }

  /** With `keepsAll`, as in a game that records, any earlier state may come back. */
  add(birth: number, { marks }: Identities, keepsAll: boolean): void {
    const all = this.#all;
    const last = all.at(-1) as Addition;
    // Births rise, unless a seek is going over this addition again.
    if (birth <= (last.birth ?? -1) && all.some((each) => each.birth === birth)) return;
    if (!keepsAll && last.marks === marks) all.pop();
    else if (last.handle && !(last.handle instanceof WeakRef)) last.handle = new WeakRef(last.handle);
    all.push({ birth, marks });
  }

  /** The handle of the component that the node has in the present state, if one was made. */
  handle(identities: Identities): ComponentHandle | undefined {
    const { handle } = this.#present(identities);
    return handle instanceof WeakRef ? handle.deref() : handle;
  }

  keep(handle: ComponentHandle, identities: Identities): void {
    this.#present(identities).handle = handle;
  }

  /** Along the whole chain. */
  forgetUndone(identities: Identities): void {
    this.#all.length = this.#all.lastIndexOf(this.#present(identities)) + 1;
    this.#next?.forgetUndone(identities);
  }

  #present(identities: Identities): Addition {
    return this.#all.findLast(({ birth }) => birth === undefined || identities.hasAdded(birth)) as Addition;
  }
}
