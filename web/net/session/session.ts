import { maxPlayers } from '../../protocol/limits.js';
import type { Match } from '../match/match.js';
import type { Connection } from './connection.js';
import type { Status } from './options.js';
import { statsOf, type Stats } from './stats.js';

/** A game's place in a room. None of it is part of the simulation, so a hook must not depend on it. */
export class Session {
  readonly #connection: Connection;
  readonly #match: Match;

  /** @internal */
  constructor(connection: Connection) {
    this.#connection = connection;
    this.#match = connection.match as Match;
    Object.seal(this);
  }

  /** The local player's number. Null for a watcher. */
  get player(): number | null {
    const { seat } = this.#connection;
    return seat <= maxPlayers ? seat : null;
  }

  /** The room's code. */
  get room(): string {
    return this.#connection.room as string;
  }

  get status(): Status {
    return this.#connection.status;
  }

  /** The game has had everyone's real input up to this tick, so that is the same for all players and will not change. */
  get confirmedTick(): number {
    return this.#match.parts.simulation.confirmedTick;
  }

  get stats(): Stats {
    return statsOf(this.#match, this.#connection.link);
  }

  /** For a watcher: shows the game as this player sees it, while they are in play. */
  watchPlayer(player: number): void {
    const { engine } = this.#match.parts;
    this.#match.watched = engine.game.input.player(player).number;
  }

  /** Frees the seat. The others play on, and this game goes on offline from where it is. */
  leave(): void {
    const { ticker } = this.#match.parts.engine.runtime;
    if (ticker.isBusy) queueMicrotask(() => this.leave());
    else this.#connection.leave();
  }
}
