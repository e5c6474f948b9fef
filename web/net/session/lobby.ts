import { maxPlayers } from '../../protocol/limits.js';
import type { Member, Post } from '../../protocol/posts.js';
import type { Timers } from '../../protocol/timers.js';
import type { Engine } from '../engine.js';
import type { Handover } from '../match/handover.js';
import { donorsAmong, StateRequest } from '../match/state-request.js';
import type { RelayLink } from '../transport/relay-link.js';

export type LogEntry = readonly [position: number, seat: number, post: Post];

export interface LobbyParts {
  readonly engine: Engine;
  readonly timers: Timers;
  readonly link: RelayLink;
  readonly seat: number;
  readonly members: () => readonly Member[];
  /** Called once. With no handover, this player is to begin the match. */
  readonly onStart: (handover: Handover | undefined) => void;
}

/** A member who lacks the game's state. It gets that from another, or begins the match once enough players are there. */
export class Lobby {
  /** The entries that the match must be given once it has its state. */
  backlog: LogEntry[] = [];
  readonly #parts: LobbyParts;
  #request: StateRequest | undefined;
  #hasStarted = false;
  /** By seat: the position of its latest input. Whoever is playing can give the state soonest. */
  readonly #lastInputs = new Map<number, number>();

  constructor(parts: LobbyParts) {
    this.#parts = parts;
  }

  get isWaiting(): boolean {
    return !this.#request && !this.#hasStarted;
  }

  take(position: number, seat: number, post: Post): void {
    if (post.kind === 'input') this.#lastInputs.set(seat, position);
    if (this.#hasStarted || this.#request?.position !== undefined) this.backlog.push([position, seat, post]);
    if (this.#hasStarted) return;
    this.#request?.take(position, seat, post);
    if (this.#request?.position === position) this.backlog = [];
    if (post.kind === 'members') this.proceed();
  }

  /** Does what the list of members calls for. */
  proceed(): void {
    const { engine, link, members, seat, timers } = this.#parts;
    const { core } = engine.runtime;
    const all = members();
    if (this.#hasStarted) return;
    if (all.some((member) => member.isReady && member.seat !== seat)) {
      const recency = (each: number): number => this.#lastInputs.get(each) ?? 0;
      this.#request ??= new StateRequest({
        timers,
        seat,
        seatCount: core.mostPlayers(),
        post: (post) => link.post(post),
        donors: () =>
          donorsAmong(members(), seat).sort((a, b) => Math.sign(recency(b)) - Math.sign(recency(a))),
        onHandover: (handover) => this.#start(handover),
      });
      return;
    }
    this.end();
    const players = all.filter((member) => member.seat <= maxPlayers && member.isConnected);
    if (all.some(({ isReady }) => isReady)) {
      this.backlog = [];
      this.#start(undefined);
    } else if (players[0]?.seat === seat && players.length >= core.leastPlayers()) {
      link.request({ type: 'ready', founds: true });
    }
  }

  end(): void {
    this.#request?.end();
    this.#request = undefined;
  }

  #start(handover: Handover | undefined): void {
    this.#hasStarted = true;
    this.end();
    this.#parts.onStart(handover);
  }
}
