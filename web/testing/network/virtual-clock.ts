import type { Timers } from '../../protocol/timers.js';

interface Pending {
  readonly at: number;
  readonly run: () => void;
}

/** Time that passes only when it is told to. */
export class VirtualClock implements Timers {
  #now = 0;
  /** Soonest last. Those for one moment run in the order in which they were set. */
  readonly #pending: Pending[] = [];

  now(): number {
    return this.#now;
  }

  after(delay: number, run: () => void): () => void {
    return this.at(this.#now + delay, run);
  }

  at(time: number, run: () => void): () => void {
    const pending = { at: Math.max(time, this.#now), run };
    this.#pending.splice(this.#pending.findLastIndex(({ at }) => at > pending.at) + 1, 0, pending);
    return () => {
      const index = this.#pending.indexOf(pending);
      if (index >= 0) this.#pending.splice(index, 1);
    };
  }

  /** Runs what is due up to `end`, as far as one millisecond's worth. False once it has reached `end`. */
  runSome(end: number): boolean {
    const first = this.#pending.at(-1)?.at ?? Infinity;
    if (first > end) this.#now = end;
    for (let next; (next = this.#pending.at(-1)) && next.at <= Math.min(first + 1, end);) {
      this.#pending.pop();
      this.#now = next.at;
      next.run();
    }
    return first <= end;
  }
}
