// Hashes are compared only now and then. To name the first tick and field that differ, the odd player out runs the
// ticks since the last agreement again and sends their hashes. The other does the same, and answers with its state at
// the first that differs.

import { BadMessage, ByteReader, ByteWriter, toBytes, toText } from '../../protocol/bytes.js';
import { maxProbeHashes, maxReportLength, type Piece } from '../../protocol/posts.js';
import type { MatchParts } from '../match/parts.js';
import { Download } from '../transport/transfers.js';
import { describeDifferences } from './differences.js';

/** In milliseconds. */
const longestWait = 2500;
const probeInterval = 500;

interface Open {
  readonly tick: number;
  readonly reference: number;
  /** How running the same ticks again changed this machine's own state. */
  readonly unrepeatable: string | undefined;
  readonly download: Download;
  readonly cancel: () => void;
}

export interface InvestigationEvents {
  onReport(tick: number, text: string): void;
  /** This machine now needs that player's state. */
  onConcluded(reference: number): void;
}

export class Investigation {
  readonly #parts: MatchParts;
  readonly #events: InvestigationEvents;
  #open: Open | undefined;
  readonly #probedAt = new Map<number, number>();

  constructor(parts: MatchParts, events: InvestigationEvents) {
    this.#parts = parts;
    this.#events = events;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  begin(tick: number, reference: number): void {
    const { engine, link, timers } = this.#parts;
    const hashes: number[] = [];
    let first = 0;
    const unrepeatable = this.#retrace((each) => {
      if (hashes.length === 0) first = each;
      if (each <= tick && hashes.length < maxProbeHashes) hashes.push(engine.runtime.core.shortHash());
    });
    const cancel = timers.after(longestWait, () => this.#conclude());
    this.#open = { tick, reference, unrepeatable, download: new Download(), cancel };
    link.post({ kind: 'letter', to: reference, letter: { type: 'probe', tick: first, hashes } });
  }

  answer(seat: number, first: number, hashes: readonly number[]): void {
    const { engine, timers, uploads } = this.#parts;
    if (timers.now() - (this.#probedAt.get(seat) ?? -Infinity) < probeInterval) return;
    this.#probedAt.set(seat, timers.now());
    const evidence = new ByteWriter();
    const unrepeatable = this.#retrace((tick) => {
      const theirs = hashes[tick - first];
      if (evidence.length === 0 && theirs !== undefined && theirs !== engine.runtime.core.shortHash())
        evidence.varint(tick).bytes(toBytes(engine.writeState(engine.runtime)));
    });
    // A byte alone says that running the ticks again has mended this side.
    if (evidence.length === 0 && unrepeatable) {
      this.#report(first + hashes.length - 1, this.#describeUnrepeatable(unrepeatable));
      evidence.byte(0);
    }
    uploads.send(seat, 'evidence', evidence.finish());
  }

  takeEvidence(seat: number, piece: Piece): void {
    const open = this.#open;
    if (seat !== open?.reference) return;
    let [tick, theirs] = [0, ''];
    try {
      const bytes = open.download.add(piece);
      if (!bytes) return;
      if (bytes.length === 1) {
        this.#conclude('');
        return;
      }
      const reader = new ByteReader(bytes);
      [tick, theirs] = [reader.varint(), toText(reader.rest())];
    } catch (error) {
      if (!(error instanceof BadMessage)) throw error;
      this.#conclude();
      return;
    }
    const { engine } = this.#parts;
    let found: string | undefined;
    this.#retrace((each) => {
      const sides = [`for player ${String(this.#parts.seat)}`, `for player ${String(seat)}`] as const;
      if (each === tick) found = describeDifferences(engine.writeState(engine.runtime), theirs, sides);
    });
    if (found) this.#report(tick, `The players first differed at tick ${String(tick)}: ${found}.`);
    this.#conclude(found);
  }

  end(): void {
    this.#open?.cancel();
    this.#open = undefined;
  }

  /** `reported` is given if a report has been made. */
  #conclude(reported?: string): void {
    const { tick, reference, unrepeatable } = this.#open as Open;
    this.end();
    const plain = `Players ${String(this.#parts.seat)} and ${String(reference)} differed at tick ${String(tick)}.`;
    if (reported === undefined)
      this.#report(tick, unrepeatable ? this.#describeUnrepeatable(unrepeatable) : plain);
    this.#events.onConcluded(reference);
  }

  #describeUnrepeatable(differences: string): string {
    const { seat, simulation } = this.#parts;
    const when = `The players differed soon after tick ${String(simulation.agreedTick)}`;
    return `${when}, and player ${String(seat)} got another result from the same input: ${differences}.`;
  }

  #report(tick: number, text: string): void {
    this.#events.onReport(tick, text.slice(0, maxReportLength).replace(/\p{Surrogate}/gu, ''));
  }

  /** Runs the ticks since the oldest copy of memory again, and says how that changed the present, if it did. */
  #retrace(visit: (tick: number) => void): string | undefined {
    const { engine, inputs, simulation } = this.#parts;
    simulation.run(simulation.tick);
    if (simulation.work) return undefined;
    const { confirmedTick } = simulation;
    const before = engine.writeState(engine.runtime);
    inputs.noteChanged(simulation.oldestTick);
    simulation.run(simulation.tick, {
      visit(tick) {
        if (tick <= confirmedTick) visit(tick);
      },
    });
    return describeDifferences(before, engine.writeState(engine.runtime), ['the first time', 'the second']);
  }
}
