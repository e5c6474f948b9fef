import type { Run } from '../../protocol/frames.js';
import { InputQueue } from './input-queue.js';
import type { RoomState, SeatChange } from './room-state.js';

/** Everything that the ticks of a match are given, as far as it is known. */
export class Inputs {
  readonly room: RoomState;
  /** From seat 1. */
  readonly queues: readonly InputQueue[];
  /** The first tick whose input has changed since the simulation last looked. */
  firstChanged = Infinity;
  /** Earlier input has been forgotten. */
  oldestTick = 0;
  onSeatChange: (change: SeatChange) => void = () => undefined;

  constructor(room: RoomState) {
    this.room = room;
    this.queues = room.data.seats.map(({ next }) => new InputQueue(next, (tick) => this.noteChanged(tick)));
    room.onChange = (change) => {
      this.queue(change.seat)?.restartAt(change.tick);
      this.noteChanged(change.tick);
      this.onSeatChange(change);
    };
  }

  queue(seat: number): InputQueue | undefined {
    return this.queues[seat - 1];
  }

  get final(): number {
    return this.room.data.final;
  }

  /** The first tick for which some input must be predicted. `except` is not counted, unless nobody else plays. */
  firstUnknown(except = 0): number {
    let least = Infinity;
    this.queues.forEach(({ known }, index) => {
      if (index + 1 !== except && this.room.isActive(index + 1)) least = Math.min(least, known);
    });
    return least < Infinity ? least : this.room.isActive(except) ? this.firstUnknown() : this.final;
  }

  noteChanged(tick: number): void {
    this.firstChanged = Math.min(this.firstChanged, tick);
  }

  takeFinal(seat: number, run: Run): void {
    const first = this.room.takeInput(seat, run);
    if (first !== undefined) this.queue(seat)?.overwrite(run, first);
  }

  /** A run that has not come through the log. `limit` keeps a wrong one from filling memory. */
  takeEarly(seat: number, run: Run, limit: number): void {
    if (this.room.isActive(seat) && run.to <= limit) this.queue(seat)?.extend(run);
  }

  forgetBefore(tick: number): void {
    this.oldestTick = tick;
    this.room.forgetBefore(tick);
    for (const queue of this.queues) queue.forgetBefore(tick);
  }
}
