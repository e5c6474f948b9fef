import { areEqual } from '../../protocol/bytes.js';
import type { Frame, Run } from '../../protocol/frames.js';

/** Runs that came out of order, or after a loss. */
const maxEarlyRuns = 32;

/**
 * One player's frames. Those from the room's log are final. Those that came straight from the player are used meanwhile,
 * and the log has the last word. A tick that is not known yet is predicted to have no change.
 */
export class InputQueue {
  /** The first tick that is not known. */
  known: number;
  readonly frames = new Map<number, Frame>();
  readonly #onChanged: (tick: number) => void;
  #early: Run[] = [];

  /** `onChanged` hears of each tick whose frame is no longer what it was, or was predicted to be. */
  constructor(known: number, onChanged: (tick: number) => void) {
    this.known = known;
    this.#onChanged = onChanged;
  }

  /** Takes the ticks of a run from `first` on, in place of what it had. */
  overwrite(run: Run, first: number): void {
    for (let tick = first; tick < run.to; tick++) {
      const [had, frame] = [this.frames.get(tick), run.frames.get(tick)];
      if (had === frame || (had && frame && areEqual(had.bytes, frame.bytes))) continue;
      if (frame) this.frames.set(tick, frame);
      else this.frames.delete(tick);
      this.#onChanged(tick);
    }
    this.known = Math.max(this.known, run.to);
    if (this.#early.length > 0) for (const early of this.#early.splice(0)) this.extend(early);
  }

  /** Takes what is new in a run that is not final. */
  extend(run: Run): void {
    if (run.to <= this.known) return;
    if (run.from <= this.known) this.overwrite(run, this.known);
    else if (this.#early.push(run) > maxEarlyRuns) this.#early.shift();
  }

  /** The player's input ends, or begins again, at this tick. */
  restartAt(first: number): void {
    for (const tick of this.frames.keys()) {
      if (tick < first) continue;
      this.frames.delete(tick);
      this.#onChanged(tick);
    }
    this.known = first;
    this.#early = [];
  }

  /** As a run, with its frames in order. */
  slice(from: number, to: number): Run {
    const frames = new Map<number, Frame>();
    for (let tick = from; tick < to; tick++) {
      const frame = this.frames.get(tick);
      if (frame) frames.set(tick, frame);
    }
    return { from, to, frames };
  }

  forgetBefore(first: number): void {
    for (const tick of this.frames.keys()) if (tick < first) this.frames.delete(tick);
  }
}
