import type { ComponentHandle } from '../components/component-handle.js';
import type { Identities } from './identities.js';

/** One time that a node had a component of some type. */
interface Stay {
  /** Of its addition. None if the node has had it since it was made, or since before any state that can come back. */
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
  /** Oldest first. */
  readonly #stays: Stay[];

  /** `first` is the handle of the component that the node had before, if any. */
  constructor(first: ComponentHandle | undefined) {
    this.#stays = [{ birth: undefined, marks: -1, handle: first }];
  }

  /** With `keepsAll`, as in a game that records, any earlier state may come back. */
  add(birth: number, { marks }: Identities, keepsAll: boolean): void {
    const stays = this.#stays;
    const last = stays.at(-1) as Stay;
    // Births rise, unless a seek is going over this addition again.
    if (birth <= (last.birth ?? -1) && stays.some((stay) => stay.birth === birth)) return;
    if (!keepsAll && last.marks === marks) stays.pop();
    else if (last.handle && !(last.handle instanceof WeakRef)) last.handle = new WeakRef(last.handle);
    stays.push({ birth, marks });
  }

  /** The handle of the component that the node has in the present state, if one was made. */
  handle(identities: Identities): ComponentHandle | undefined {
    const { handle } = this.#present(identities);
    return handle instanceof WeakRef ? handle.deref() : handle;
  }

  keep(handle: ComponentHandle, identities: Identities): void {
    this.#present(identities).handle = handle;
  }

  #present(identities: Identities): Stay {
    return this.#stays.findLast(({ birth }) => birth === undefined || identities.hasAdded(birth)) as Stay;
  }
}
