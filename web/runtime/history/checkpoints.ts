import type { Past } from '../identity/identities.js';
import { isAfter, type Position } from './log.js';
import { MemoryCopies } from './memory-copies.js';
import { Ring } from './ring.js';
import { revertTo, takeSnapshot, type Snapshot, type SnapshotContext } from './snapshot.js';

/** A seek in a small game runs at most this many ticks, which leaves it time to put memory back within that of 60. */
const interval = 45;
const maxCount = 400;
/**
 * Taking a checkpoint reads all of memory, whatever has changed. So in a large game the next waits until the ticks
 * have taken several times as long as that does.
 */
const smallMemory = 16 * 2 ** 20;
const bytesPerMillisecond = 2 ** 19;
/** A small game also keeps a ring of plain copies, for seeks within the last few ticks. */
const ringInterval = 12;
const ringSize = 3;

export interface Checkpoint extends Position {
  readonly snapshot: Snapshot;
}

/** The snapshots that a seek starts from. The first is always kept; over budget, the distant are thinned out. */
export class Checkpoints {
  readonly #runtime: SnapshotContext;
  readonly #budget: number;
  readonly #copies: MemoryCopies;
  readonly #ring: Ring;
  /** Whoever seeks in every frame will next ask for the tick after the one that they last did. */
  #likelyTarget = -1;
  /** Oldest first. */
  readonly #all: Checkpoint[] = [];
  /** How many more milliseconds ticks must take before the next. */
  #wait = 0;
  #tickStart = 0;

  constructor(runtime: SnapshotContext, budget: number) {
    this.#runtime = runtime;
    this.#budget = budget;
    this.#copies = new MemoryCopies(runtime.bridge);
    this.#ring = new Ring(runtime);
  }

  get bytes(): number {
    return this.#copies.bytes;
  }

  /** The last one that is not after `position`. */
  before(position: Position): Checkpoint | undefined {
    const kept = this.#all[this.#countUpTo(position) - 1];
    const recent = this.#ring.slots.findLast((slot) => !isAfter(slot, position));
    return recent && kept && !isAfter(kept, recent) ? recent : kept;
  }

  /** Puts the game back or forth to one that `before` gave, on the way to `target`. */
  revertTo(checkpoint: Checkpoint, past: Past, target: Position): void {
    const slot = this.#ring.slots.find((each) => each === checkpoint);
    if (slot) this.#ring.rollBack(slot, past);
    else revertTo(this.#runtime, checkpoint.snapshot, past);
    this.#runtime.ticker.alpha = 1;
    this.#likelyTarget = target.step + 1;
  }

  beginTick(): void {
    if (this.#wait > 0) this.#tickStart = performance.now();
  }

  /** While a load is under way, a copy of memory would not hold the whole game. */
  endTick(position: Position, isQuiet: boolean): void {
    if (this.#wait > 0) this.#wait -= performance.now() - this.#tickStart;
    if (!isQuiet) return;
    const last = this.#all[this.#countUpTo(position) - 1];
    if (!last || (position.step - last.step >= interval && this.#wait <= 0)) this.take(position);
    this.#fillRing(position);
  }

  #fillRing(position: Position): void {
    const { slots } = this.#ring;
    const since = position.step - (slots.at(-1)?.step ?? -Infinity);
    if (since < ringInterval && position.step !== this.#likelyTarget) return;
    if (this.#runtime.core.memoryEnd() > Math.min(smallMemory, this.#budget / (2 * ringSize))) {
      this.#ring.clear();
      return;
    }
    if (slots.length === ringSize) this.#ring.drop(0);
    this.#ring.take(position);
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
    this.#ring.dropAfter(position);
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
