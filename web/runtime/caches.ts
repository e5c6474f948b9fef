import type { Copy } from './components/live-json.js';
import type { Session } from './session.js';

/** Tells what JavaScript keeps of the core's data when it must look again. */
export class Caches {
  /** The parts of `json` fields that the last write copied. A save lacks them, so they never outlast a tick. */
  readonly copies: Copy[] = [];
  readonly #runtime: Session;
  #invalidations = 0;
  #countAddress = 0;
  #addressEpoch = -1;

  constructor(runtime: Session) {
    this.#runtime = runtime;
  }

  /** Rises when anything at all may have changed. */
  get epoch(): number {
    return this.#runtime.rewinds + this.#invalidations;
  }

  /** Within one epoch, it changes whenever a node is destroyed, by whatever means. */
  get destroyedCount(): number {
    const { core, heap, rewinds } = this.#runtime;
    if (this.#addressEpoch !== rewinds) {
      this.#countAddress = core.destroyedCountAddress();
      this.#addressEpoch = rewinds;
    }
    return heap.word(this.#countAddress);
  }

  /** After a call that went straight to the core, past the objects that keep its data. */
  invalidate(): void {
    this.#invalidations++;
  }
}
