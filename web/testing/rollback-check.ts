// Finds state that a rollback does not put back, by running each tick several times, as GGPO's sync test does.

import { LocalPart } from '../bridge/layout.js';
import { usualCauses } from '../runtime/history/usual-causes.js';
import { describeDifferences } from '../net/desync/differences.js';
import type { Engine } from '../net/engine.js';
import { awaitedKinds, type Entry } from '../runtime/history/entry.js';
import type { Log } from '../runtime/history/log.js';
import type { Ring, Slot } from '../runtime/history/ring.js';

/** In ticks. */
const depth = 8;
/** What was awaited cannot be done again within a tick. */
const isAwaited = ([kind]: Entry): boolean => awaitedKinds.has(kind);

export class RollbackCheck {
  readonly #engine: Engine;
  readonly #ring: Ring;
  readonly #log: Log;
  /** By step, modulo their count: memory as each tick first left it. */
  readonly #firstResults: Uint8Array[] = [];

  constructor(engine: Engine) {
    const { history, runtime } = engine;
    this.#engine = engine;
    this.#ring = new engine.Ring(runtime);
    this.#log = history.newLog(runtime.core.tick());
    runtime.journal.begin(this.#log);
  }

  afterTick(): void {
    const { bridge, heap, journal } = this.#engine.runtime;
    if (bridge.hasEnded() || journal.log !== this.#log) return;
    const index = journal.step % (depth + 1);
    if (this.#firstResults[index]?.length !== heap.u8.length)
      this.#firstResults[index] = new Uint8Array(heap.u8.length);
    this.#firstResults[index].set(heap.u8);
    const [slot] = this.#ring.slots;
    const isRepeatable =
      slot && journal.step - slot.step <= depth && !this.#log.entries.slice(slot.cursor).some(isAwaited);
    if (isRepeatable && journal.gate.isQuiet) {
      this.#runAgain(slot);
    } else {
      this.#ring.clear();
      if (journal.gate.isQuiet) this.#ring.take(journal);
    }
  }

  #runAgain(slot: Slot): void {
    const { runtime, carry } = this.#engine;
    const { core, faults, identities, journal, ticker } = runtime;
    const end = { step: journal.step, cursor: journal.cursor };
    const putBack = [carry(runtime, LocalPart.choices), carry(runtime, LocalPart.picture)];
    this.#ring.rollBack(slot, identities.past);
    // As when a player joins.
    runtime.types.emptyLocals();
    Object.assign(journal, { step: slot.step, cursor: slot.cursor, repeatedEntries: [] });
    runtime.isSeeking = faults.areRepeats = true;
    try {
      while (journal.step < end.step) {
        this.#applyEntries();
        ticker.tick(journal.step === end.step - 1);
        if (core.shortHash() !== this.#log.checks[journal.step]) this.#fail();
        if (journal.step !== end.step - depth + 1) continue;
        this.#ring.take(journal);
        this.#ring.drop(0);
      }
      for (const each of putBack) each();
    } finally {
      runtime.isSeeking = faults.areRepeats = false;
      journal.repeatedEntries = undefined;
      journal.rollBackTo(journal);
      journal.resume();
    }
  }

  #applyEntries(): void {
    const { journal } = this.#engine.runtime;
    for (let entry; (entry = journal.dueEntry()); journal.cursor++) {
      try {
        journal.apply(entry);
      } catch {
        // It failed the first time too, and its caller was told then.
      }
    }
  }

  #fail(): never {
    const { runtime, writeState } = this.#engine;
    const { core, heap, journal } = runtime;
    const [tick, second, memory] = [core.tick(), writeState(runtime), heap.u8.slice()];
    heap.u8.set(this.#firstResults[journal.step % (depth + 1)] as Uint8Array);
    const first = writeState(runtime);
    heap.u8.set(memory);
    this.#ring.clear();
    const found = describeDifferences(first, second, ['the first time', 'after a rollback']);
    const message = `Tick ${String(tick)} came out differently when it was run again${found ? `: ${found}` : ''}. ${usualCauses}`;
    throw this.#engine.fail('TEST_FAILED', message, { tick });
  }
}
