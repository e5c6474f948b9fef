import { TokenBucket } from '../../protocol/token-bucket.js';
import type { MatchParts } from '../match/parts.js';
import { checkInterval } from '../rollback/simulation.js';

/** In seconds: a player who has said nothing of a tick by then is not waited for, and an older one is not posted. */
const longestWait = 4;

/** Compares the hashes of confirmed ticks. Whoever differs from most, or in a tie from the lowest seat, is the one to mend. */
export class HashCheck {
  readonly #parts: MatchParts;
  readonly #isPlayer: boolean;
  /** A game that a test drives faster than real time must keep within the relay's limits. */
  readonly #budget: TokenBucket;
  /** By tick, then by seat. */
  readonly #reports = new Map<number, Map<number, number>>();
  readonly #latest = new Map<number, number>();
  #posted: number;
  #judged: number;

  constructor(parts: MatchParts, isPlayer: boolean) {
    this.#parts = parts;
    this.#isPlayer = isPlayer;
    this.#budget = new TokenBucket({ perSecond: 100, burst: 100 }, parts.timers.now());
    this.#posted = this.#judged = Math.floor(parts.simulation.tick / checkInterval) * checkInterval;
  }

  note(seat: number, tick: number, hash: number): void {
    if (tick <= this.#judged || tick > this.#parts.inputs.final || tick % checkInterval !== 0) return;
    this.#latest.set(seat, tick);
    this.#reports.set(tick, (this.#reports.get(tick) ?? new Map<number, number>()).set(seat, hash));
  }

  /** The game has taken another player's state, so its hashes so far, and those up to this tick, no longer count. */
  startOver(tick: number): void {
    this.#skipTo(Math.max(tick, this.#posted));
  }

  #skipTo(tick: number): void {
    this.#judged = Math.max(this.#judged, Math.floor(tick / checkInterval) * checkInterval);
    this.#posted = Math.max(this.#posted, this.#judged);
    for (const each of this.#reports.keys()) if (each <= this.#judged) this.#reports.delete(each);
  }

  /** Call it after ticks have run. Gives the first tick at which this machine is the odd one out, and a seat that is not. */
  update(): { tick: number; reference: number } | undefined {
    const { engine, inputs, link, seat, simulation, timers } = this.#parts;
    const tooOld = inputs.final - engine.ticksIn(longestWait);
    while (this.#posted + checkInterval <= simulation.confirmedTick) {
      const tick = (this.#posted += checkInterval);
      const hash = simulation.hashes.get(tick);
      for (const each of simulation.hashes.keys()) if (each <= tick) simulation.hashes.delete(each);
      if (hash === undefined) continue;
      this.note(seat, tick, hash);
      if (this.#isPlayer && tick > tooOld && this.#budget.take(1, timers.now()))
        link.post({ kind: 'notice', notice: { type: 'hash', tick, hash } });
    }
    for (let tick; (tick = this.#judged + checkInterval) <= this.#posted;) {
      const hasSpoken = (each: number): boolean => each === seat || (this.#latest.get(each) ?? 0) >= tick;
      if (tick > tooOld && !inputs.room.activeSeats.every(hasSpoken)) break;
      const reference = this.#judge(tick);
      this.#skipTo(tick);
      if (reference !== undefined) return { tick, reference };
    }
    return undefined;
  }

  #judge(tick: number): number | undefined {
    const { seat, simulation } = this.#parts;
    const all = [...(this.#reports.get(tick) ?? [])];
    const own = all.find(([each]) => each === seat)?.[1];
    if (all.every(([, hash]) => hash === all[0]?.[1])) {
      simulation.agreedTick = tick;
      return undefined;
    }
    // A watcher has no vote.
    const votes = all.filter(([each]) => this.#isPlayer || each !== seat);
    const support = (hash: number): number => votes.filter(([, each]) => each === hash).length;
    const [best] = votes.sort(([seatA, a], [seatB, b]) => support(b) - support(a) || seatA - seatB);
    return own === undefined || best?.[1] === own ? undefined : best?.[0];
  }
}
