import { ByteWriter } from '../../protocol/bytes.js';
import { writeRun, type InputEvent } from '../../protocol/frames.js';
import { maxFrameBytes, maxFramesInRun } from '../../protocol/limits.js';
import { TokenBucket } from '../../protocol/token-bucket.js';
import type { InputQueue } from '../room/input-queue.js';
import type { Peers } from '../transport/environment.js';
import type { MatchParts } from './parts.js';

/** In milliseconds: the least time between two posts, and the longest that input waits for more to go with it. */
const shortestGap = 8;
const longestWait = 40;
/** While every player gets it directly, the relay only keeps the record, and gets input this seldom. */
const recordInterval = 100;
/** A direct channel counts as working for this long after its last datagram. */
const directTimeout = 300;

/** A datagram repeats the frames before it, against loss: up to so many, from so many ticks. */
const [repeatedFrames, repeatedTicks] = [3, 20];
const maxDatagramBytes = 1000;
/** In bytes, for all direct channels together. What does not fit goes by the relay alone. */
const directBudget = { perSecond: 1400, burst: 700 };

/** Makes the local player's frames, and sends them: to the relay always, and straight to players where it can. */
export class Outbox {
  peers: Peers | undefined;
  directBytes = 0;
  readonly #parts: MatchParts;
  readonly #queue: InputQueue;
  readonly #budget: TokenBucket;
  /** The first ticks that have not gone to the relay, and to the players. */
  #posted = 0;
  #sentDirectly = 0;
  #postedAt = -Infinity;
  #overBudgetAt = -Infinity;
  readonly #heardAt = new Map<number, number>();
  /** Widgets' uses and commands, until their ticks have run and are final. */
  #deeds: { readonly tick: number; readonly event: InputEvent }[] = [];
  #cancelTimer: (() => void) | undefined;

  constructor(parts: MatchParts, queue: InputQueue) {
    this.#parts = parts;
    this.#queue = queue;
    this.#budget = new TokenBucket(directBudget, parts.timers.now());
  }

  /** The players whose input comes straight from them. */
  get directSeats(): number[] {
    const now = this.#parts.timers.now();
    return [...this.#heardAt].filter(([, at]) => now - at < directTimeout).map(([seat]) => seat);
  }

  /** The JSON of the widgets' uses that the simulation has not come to. */
  get unappliedUses(): string[] {
    const { codec, simulation } = this.#parts;
    const framed = this.#deeds.filter(({ tick }) => tick >= simulation.tick).map(({ event }) => event);
    return [...framed, ...codec.waiting].flatMap((event) => (event.kind === 'widget' ? [event.json] : []));
  }

  noteHeard(seat: number): void {
    this.#heardAt.set(seat, this.#parts.timers.now());
  }

  /** The log has ended this player's input at `tick`, or lets it begin there. What they did since is sent again. */
  restartAt(tick: number): void {
    const { codec } = this.#parts;
    this.#posted = this.#sentDirectly = tick;
    codec.waiting.unshift(...this.#deeds.filter((deed) => deed.tick >= tick).map(({ event }) => event));
    this.#deeds = this.#deeds.filter((deed) => deed.tick < tick);
    codec.restart();
  }

  /** Posts again what may have been lost with a connection. */
  resume(): void {
    const { inputs, seat } = this.#parts;
    this.#posted = inputs.room.seat(seat)?.next ?? 0;
    this.flush(true);
  }

  /** Makes the frames of the ticks before `end`. With `areEmpty` the devices are not asked. */
  fillUpTo(end: number, areEmpty = false): void {
    for (let tick = this.#queue.known; tick < end; tick++) {
      const frame = areEmpty ? undefined : this.#parts.codec.sample();
      this.#queue.extend({ from: tick, to: tick + 1, frames: new Map(frame && [[tick, frame]]) });
      for (const event of frame?.events ?? []) if ('json' in event) this.#deeds.push({ tick, event });
    }
  }

  /** Sends what is due. With `isUrgent`, others are waiting for all of it. */
  flush(isUrgent = false): void {
    const { inputs, seat, simulation, timers } = this.#parts;
    if (!inputs.room.isActive(seat)) return;
    if (this.#deeds.length > 0)
      this.#deeds = this.#deeds.filter(({ tick }) => tick >= simulation.confirmedTick);
    const now = timers.now();
    const isDirect = this.#sendDirectly(now);
    if (this.#posted >= this.#queue.known) return;
    const sincePost = now - this.#postedAt;
    const isDue = isDirect ? sincePost >= recordInterval : this.#isWorthSending(this.#posted);
    if ((isUrgent || isDue) && sincePost >= shortestGap) this.#post();
    else this.#postWithin(isUrgent || isDue ? shortestGap : isDirect ? recordInterval : longestWait);
  }

  end(): void {
    this.#cancelTimer?.();
  }

  /** A tick with no change is predicted rightly anyway, so it can wait for the next. */
  #isWorthSending(from: number): boolean {
    return this.#queue.known - from > 1 || this.#queue.frames.has(from);
  }

  #postWithin(delay: number): void {
    if (this.#cancelTimer && delay > shortestGap) return;
    this.#cancelTimer?.();
    const { timers } = this.#parts;
    this.#cancelTimer = timers.after(Math.max(this.#postedAt + delay - timers.now(), 1), () => this.#post());
  }

  #post(): void {
    const { inputs, link, seat, timers } = this.#parts;
    const { frames, known } = this.#queue;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#postedAt = timers.now();
    while (this.#posted < known && inputs.room.isActive(seat)) {
      const from = this.#posted;
      for (let bytes = 0; this.#posted < Math.min(known, from + maxFramesInRun) && bytes < maxFrameBytes;)
        bytes += frames.get(this.#posted++)?.bytes.length ?? 0;
      link.post({ kind: 'input', run: this.#queue.slice(from, this.#posted) });
    }
  }

  /** Returns whether all other players are being served this way. */
  #sendDirectly(now: number): boolean {
    const { peers } = this;
    if (!peers) return false;
    const { inputs, seat } = this.#parts;
    const others = inputs.room.activeSeats.filter((each) => each !== seat);
    const open = others.filter((each) => peers.isOpen(each));
    if (open.length > 0 && this.#isWorthSending(this.#sentDirectly)) {
      const bytes = this.#datagram();
      this.#sentDirectly = this.#queue.known;
      if (bytes.length <= maxDatagramBytes && this.#budget.take(bytes.length * open.length, now)) {
        for (const each of open) peers.send(each, bytes);
        this.directBytes += bytes.length * open.length;
      } else {
        this.#overBudgetAt = now;
      }
    }
    const isHeard = (each: number): boolean => now - (this.#heardAt.get(each) ?? -Infinity) < directTimeout;
    return (
      open.length > 0 &&
      open.length === others.length &&
      open.every(isHeard) &&
      now - this.#overBudgetAt > 1000
    );
  }

  #datagram(): Uint8Array<ArrayBuffer> {
    const { inputs, seat } = this.#parts;
    const { frames, known } = this.#queue;
    const earliest = Math.max(inputs.room.seat(seat)?.next ?? 0, known - repeatedTicks);
    let from = known;
    for (let count = 0; from > earliest && (count += Number(frames.has(from - 1))) <= repeatedFrames;) from--;
    return writeRun(new ByteWriter(), this.#queue.slice(Math.min(from, known), known)).finish();
  }
}
