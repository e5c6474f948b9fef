import { BadMessage } from '../../protocol/bytes.js';
import type { Member, Post } from '../../protocol/posts.js';
import type { Timers } from '../../protocol/timers.js';
import { Download } from '../transport/transfers.js';
import { readHandover, type Handover } from './handover.js';

/** In milliseconds without a piece, after which another player is asked. */
const patience = 3000;

export interface RequestParts {
  readonly timers: Timers;
  readonly seat: number;
  readonly seatCount: number;
  readonly post: (post: Post) => void;
  /** Who may be asked, best first. */
  readonly donors: () => readonly number[];
  readonly onHandover: (handover: Handover) => void;
}

export const donorsAmong = (members: readonly Member[], self: number): number[] =>
  members
    .filter(({ seat, isReady, isConnected }) => isReady && isConnected && seat !== self)
    .map(({ seat }) => seat);

/** Asks other players in turn for the game's state, until one of them has given it. */
export class StateRequest {
  /** Of the latest request in the log, once it has come back from there. */
  position: number | undefined;
  readonly #parts: RequestParts;
  #download = new Download();
  #donor = 0;
  #attempts = 0;
  #cancel: () => void = () => undefined;

  constructor(parts: RequestParts) {
    this.#parts = parts;
    this.#ask();
  }

  /** Give it every entry of the log. */
  take(position: number, seat: number, post: Post): void {
    if (post.kind === 'members' && !this.#parts.donors().includes(this.#donor)) this.#ask();
    if (post.kind === 'notice' && post.notice.type === 'want' && seat === this.#parts.seat)
      this.position = position;
    if (post.kind !== 'piece' || post.piece.purpose !== 'state' || seat !== this.#donor) return;
    this.#wait();
    let handover;
    try {
      const bytes = this.#download.add(post.piece);
      handover = bytes && readHandover(bytes, this.#parts.seatCount);
    } catch (error) {
      // Another player is asked when the wait is over.
      if (!(error instanceof BadMessage)) throw error;
    }
    if (!handover || handover.position !== this.position) return;
    this.end();
    this.#parts.onHandover(handover);
  }

  end(): void {
    this.#cancel();
  }

  #ask(): void {
    const donors = this.#parts.donors();
    this.#donor = donors.length > 0 ? (donors[this.#attempts++ % donors.length] as number) : 0;
    this.#download = new Download();
    this.position = undefined;
    if (this.#donor !== 0) this.#parts.post({ kind: 'notice', notice: { type: 'want', seat: this.#donor } });
    this.#wait();
  }

  #wait(): void {
    this.#cancel();
    this.#cancel = this.#parts.timers.after(patience, () => this.#ask());
  }
}
