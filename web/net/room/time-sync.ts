// Keeps the players' clocks in step, as GGPO does: each tells the others how late their input reaches it. If that is
// the same both ways, neither is ahead, and it is the delay of the network.

/** In ticks, all of them. */
interface Lag {
  /** How far this machine is ahead of the other's input as it arrives. */
  own: number;
  /** The mean of that and of what the other says. None until it has said. */
  oneWay: number | undefined;
}

const smoothing = 0.1;
/** A stalled connection ends in a burst of late input, which says little about the clocks. */
const largestStep = 4;
const deadZone = 0.25;
/** The share of a skew that a tick makes up. Reports take a round trip to answer it, so more would overshoot. */
const gain = 0.015;
const [slowest, fastest] = [0.85, 1.3];

export class TimeSync {
  readonly #lags = new Map<number, Lag>();

  /** Call it when more of a player's input has arrived. */
  measure(seat: number, lag: number): void {
    const known = this.#lags.get(seat);
    if (known) known.own += smoothing * Math.max(-largestStep, Math.min(lag - known.own, largestStep));
    else this.#lags.set(seat, { own: lag, oneWay: undefined });
  }

  noteReport(seat: number, theirs: number): void {
    const known = this.#lags.get(seat);
    if (known) known.oneWay = Math.max((known.own + theirs) / 2, 0);
  }

  /** This machine has skipped ahead, or changed its input delay. */
  shift(ticks: number): void {
    for (const lag of this.#lags.values()) lag.own += ticks;
  }

  /** With no seat, all. */
  forget(seat?: number): void {
    if (seat === undefined) this.#lags.clear();
    else this.#lags.delete(seat);
  }

  lagOf(seat: number): number | undefined {
    return this.#lags.get(seat)?.own;
  }

  /** Of the player who is furthest away. */
  get oneWay(): number {
    let longest = 0;
    for (const { oneWay = 0 } of this.#lags.values()) longest = Math.max(longest, oneWay);
    return longest;
  }

  /** What to multiply wall time by. */
  get speed(): number {
    let [sum, count] = [0, 0];
    for (const { own, oneWay } of this.#lags.values()) {
      if (oneWay === undefined) continue;
      sum += own - oneWay;
      count++;
    }
    const skew = count > 0 ? sum / count : 0;
    return Math.abs(skew) < deadZone ? 1 : Math.max(slowest, Math.min(1 - gain * skew, fastest));
  }
}
