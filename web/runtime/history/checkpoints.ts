import type { Position } from './log.js';
import { MemoryCopies } from './memory-copies.js';
import { takeSnapshot, type Snapshot, type SnapshotContext } from './snapshot.js';

/** A seek in a small game runs at most this many ticks, which leaves it time to put memory back within that of 60. */
const interval = 45;
const maxCount = 400;
/**
 * Taking a checkpoint reads all of memory, whatever has changed. So in a large game the next waits until the ticks
 * have taken several times as long as that does.
 */
const smallMemory = 16 * 2 ** 20;
const bytesPerMillisecond = 2 ** 19;

export interface Checkpoint extends Position {
  readonly snapshot: Snapshot;
}

export const isAfter = (a: Position, b: Position): boolean =>
  a.step > b.step || (a.step === b.step && a.cursor > b.cursor);

/** The snapshots that a seek starts from. The first is always kept; over budget, the distant are thinned out. */
export class Checkpoints {
  readonly #runtime: SnapshotContext;
  readonly #budget: number;
  readonly #copies: MemoryCopies;
  /** Oldest first. */
  readonly #all: Checkpoint[] = [];
  /** How many more milliseconds ticks must take before the next. */
  #wait = 0;
  #tickStart = 0;

  constructor(runtime: SnapshotContext, budget: number) {
    this.#runtime = runtime;
    this.#budget = budget;
    this.#copies = new MemoryCopies(runtime.bridge);
  }

  get bytes(): number {
    return this.#copies.bytes;
  }

  /** The last one that is not after `position`. */
  before(position: Position): Checkpoint | undefined {
    return this.#all[this.#countUpTo(position) - 1];
  }

  beginTick(): void {
    if (this.#wait > 0) this.#tickStart = performance.now();
  }

  /** Call it at the end of each tick. */
  isDue(position: Position): boolean {
    if (this.#wait > 0) this.#wait -= performance.now() - this.#tickStart;
    const last = this.before(position);
    return !last || (position.step - last.step >= interval && this.#wait <= 0);
  }

  take({ step, cursor }: Position): void {
    const index = this.#countUpTo({ step, cursor });
    const snapshot = takeSnapshot(this.#runtime, this.#copies, this.#all[index - 1]?.snapshot);
    const size = this.#runtime.core.memoryEnd();
    this.#wait = size > smallMemory ? size / bytesPerMillisecond : 0;
    this.#all.splice(index, 0, { step, cursor, snapshot });
    while (this.#all.length > 1 && (this.bytes > this.#budget || this.#all.length > maxCount)) {
      this.#drop(this.#leastMissed(step), 1);
    }
  }

  dropAfter(position: Position): void {
    this.#drop(this.#countUpTo(position), Infinity);
  }

  #countUpTo(position: Position): number {
    let count = this.#all.length;
    while (count > 0 && isAfter(this.#all[count - 1] ?? position, position)) count--;
    return count;
  }

  /**
   * The checkpoint to drop: the one that leaves the smallest gap for its distance from `now`. Those within a minute go
   * last.
   */
  #leastMissed(now: number): number {
    const minute = 60 * this.#runtime.tickRate + interval;
    let [best, lowest] = [1, Infinity];
    this.#all.forEach(({ step }, index) => {
      const next = this.#all[index + 1]?.step ?? step + interval;
      const gap = next - (this.#all[index - 1]?.step ?? -Infinity);
      const distance = Math.abs(now - step);
      const loss = (gap / (distance + interval)) * (distance <= minute ? 1e6 : 1);
      if (loss < lowest) [best, lowest] = [index, loss];
    });
    return best;
  }

  #drop(index: number, count: number): void {
    for (const { snapshot } of this.#all.splice(index, count)) this.#copies.free(snapshot.memory);
  }
}
