import { maxPlayers } from '../../protocol/limits.js';
import type { Post } from '../../protocol/posts.js';
import { usualCauses } from '../../runtime/history/usual-causes.js';
import { HashCheck } from '../desync/hash-check.js';
import { Investigation } from '../desync/investigation.js';
import type { Handover } from './handover.js';
import type { MatchParts } from './parts.js';
import { StateRequest } from './state-request.js';

/** Notices when this machine has come to differ from the others, has that reported, and takes their state. */
export class Mending {
  desyncs = 0;
  readonly #parts: MatchParts;
  readonly #donors: () => readonly number[];
  readonly #isPlayer: boolean;
  readonly #check: HashCheck;
  readonly #investigation: Investigation;
  #request: StateRequest | undefined;
  #isAdopting = false;

  constructor(parts: MatchParts, donors: () => readonly number[]) {
    this.#parts = parts;
    this.#donors = donors;
    this.#isPlayer = parts.seat <= maxPlayers;
    this.#check = new HashCheck(parts, this.#isPlayer);
    this.#investigation = new Investigation(parts, {
      onReport: (tick, text) => {
        this.#tell(tick, text);
        parts.link.post({ kind: 'notice', notice: { type: 'report', tick, text } });
      },
      onConcluded: (reference) => this.#askFor(reference),
    });
  }

  /** Call it after ticks have run. */
  update(): void {
    const found = this.#check.update();
    if (!found || this.#request || this.#isAdopting || this.#investigation.isOpen) return;
    if (this.#isPlayer) {
      this.#investigation.begin(found.tick, found.reference);
    } else {
      this.#tell(found.tick, `This watcher differed from the players at tick ${String(found.tick)}.`);
      this.#askFor(found.reference);
    }
  }

  take(position: number, seat: number, post: Post): void {
    const isOwn = seat === this.#parts.seat;
    this.#request?.take(position, seat, post);
    if (post.kind === 'notice' && !isOwn) {
      const { notice } = post;
      if (notice.type === 'hash') this.#check.note(seat, notice.tick, notice.hash);
      if (notice.type === 'report') this.#tell(notice.tick, notice.text);
    } else if (post.kind === 'letter' && post.letter.type === 'probe' && this.#isPlayer) {
      this.#investigation.answer(seat, post.letter.tick, post.letter.hashes);
    } else if (post.kind === 'piece' && post.piece.purpose === 'evidence') {
      this.#investigation.takeEvidence(seat, post.piece);
    }
  }

  end(): void {
    this.#investigation.end();
    this.#request?.end();
  }

  #tell(tick: number, text: string): void {
    const { engine } = this.#parts;
    const { faults, online } = engine.runtime;
    this.desyncs++;
    if (online?.isNewProblem(text)) faults.report(engine.fail('DESYNC', `${text} ${usualCauses}`, { tick }));
  }

  #askFor(reference: number): void {
    const { inputs, link, seat, timers } = this.#parts;
    this.#request = new StateRequest({
      timers,
      seat,
      seatCount: inputs.queues.length,
      post: (post) => link.post(post),
      donors: () => [...this.#donors()].sort((a, b) => Number(b === reference) - Number(a === reference)),
      onHandover: (handover) => void this.#adopt(handover),
    });
  }

  async #adopt({ state, room }: Handover): Promise<void> {
    const { engine, inputs, simulation } = this.#parts;
    this.#request = undefined;
    // The input since must still be here, and any later sync must not be missed.
    if (state.tick !== inputs.room.data.lastSync || state.tick < inputs.oldestTick) return;
    this.#isAdopting = true;
    try {
      await simulation.adopt(state, false);
      this.#check.startOver(room.final);
    } catch (error) {
      if (engine.runtime.online) engine.runtime.faults.report(error as never);
    } finally {
      this.#isAdopting = false;
    }
  }
}
