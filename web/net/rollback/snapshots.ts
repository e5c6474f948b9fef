import { LocalPart } from '../../bridge/layout.js';
import type { Ring, Slot } from '../../runtime/history/ring.js';
import type { Engine } from '../engine.js';

const maxSlots = 6;
/** In rollbacks. */
const rehearsalInterval = 30;

/** The copies of memory that a match can go back to. Copying costs about as much as a tick, so there are few. */
export class Snapshots {
  readonly #engine: Engine;
  readonly #ring: Ring;
  #untilRehearsal = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#ring = new engine.Ring(engine.runtime);
  }

  get oldestTick(): number | undefined {
    return this.#ring.slots[0]?.tick;
  }

  get newestTick(): number | undefined {
    return this.#ring.slots.at(-1)?.tick;
  }

  /**
   * Keeps the present state. Of the earlier ones, the last that is not after each of `needed` stays. With `isUndrawn`, the
   * state comes from a rollback.
   */
  take(needed: readonly number[], isUndrawn: boolean): void {
    const { runtime, carry } = this.#engine;
    // Under constant rollbacks no copy descends from a state that was drawn, so each frame would have more to catch up with.
    if (isUndrawn && this.#untilRehearsal-- <= 0) {
      const putCachesBack = carry(runtime, LocalPart.caches);
      runtime.core.rehearseFrame();
      putCachesBack();
      this.#untilRehearsal = rehearsalInterval;
    }
    this.#makeRoom(needed);
    this.#ring.take(runtime.journal);
  }

  /** Goes back to the last one that is not after `tick`, and gives its tick. */
  rollBack(tick: number): number {
    const { identities, journal } = this.#engine.runtime;
    const slot = (this.#lastUpTo(tick) ?? this.#ring.slots[0]) as Slot;
    this.#ring.rollBack(slot, identities.past, LocalPart.caches | LocalPart.choices);
    journal.rollBackTo(slot);
    return slot.tick;
  }

  /** The game has done something that cannot be rolled back. */
  clear(): void {
    this.#ring.clear();
    this.#untilRehearsal = 0;
  }

  #lastUpTo(tick: number): Slot | undefined {
    return this.#ring.slots.findLast((slot) => slot.tick <= tick);
  }

  #makeRoom(needed: readonly number[]): void {
    const ring = this.#ring;
    const kept = needed.map((tick) => this.#lastUpTo(tick) ?? ring.slots[0]);
    while (ring.slots.length > 0 && !kept.includes(ring.slots[0])) ring.drop(0);
    if (ring.slots.length < maxSlots) return;
    // The one that leaves the smallest gap goes, so that the rest stay spread out.
    const now = this.#engine.runtime.core.tick();
    const gaps = ring.slots.map((slot, index, all) =>
      kept.includes(slot) ? Infinity : (all[index + 1]?.tick ?? now) - (all[index - 1]?.tick ?? 0),
    );
    ring.drop(gaps.indexOf(Math.min(...gaps)));
  }
}
