import { writeHandover, type RoomAtEntry } from './handover.js';
import type { MatchParts } from './parts.js';

/** In milliseconds, for one seat. */
const shortestInterval = 500;

/** Gives the game's state to those who have asked this machine for it. */
export class Donations {
  readonly #parts: MatchParts;
  /** By the seat that has asked. */
  readonly #waiting = new Map<number, RoomAtEntry>();
  readonly #givenAt = new Map<number, number>();

  constructor(parts: MatchParts) {
    this.#parts = parts;
  }

  /** The tick that the game must reach for that, if anyone is waiting. */
  get awaitedTick(): number | undefined {
    return this.#waiting.size > 0
      ? Math.min(...[...this.#waiting.values()].map(({ room }) => room.lastSync))
      : undefined;
  }

  /** Call it just after the entry that asks. */
  promise(seat: number, position: number): void {
    const { codec, engine, inputs } = this.#parts;
    const room = structuredClone(inputs.room.data);
    room.changes = room.changes.filter(({ tick }) => tick >= room.lastSync);
    const frames = inputs.queues.map(
      (queue, index) => queue.slice(room.lastSync, room.seats[index]?.next ?? 0).frames,
    );
    this.#waiting.set(seat, { position, seed: engine.runtime.seed, actions: codec.actions, room, frames });
    this.give();
  }

  /** Sends what can be sent. */
  give(): void {
    const { engine, simulation, timers, uploads } = this.#parts;
    const state = simulation.shared;
    for (const [seat, asked] of this.#waiting) {
      if (!state || state.tick < asked.room.lastSync) continue;
      const isCurrent = state.tick === asked.room.lastSync;
      if (isCurrent && timers.now() - (this.#givenAt.get(seat) ?? -Infinity) < shortestInterval) continue;
      this.#waiting.delete(seat);
      this.#givenAt.set(seat, timers.now());
      if (!isCurrent || uploads.send(seat, 'state', writeHandover({ ...asked, state }))) continue;
      const message =
        'This game is too large for anyone to join: its save may be at most 64 MiB, and 6 MiB when compressed.';
      if (engine.runtime.online?.isNewProblem(message))
        engine.runtime.faults.report(engine.fail('LIMIT_EXCEEDED', message));
    }
  }
}
