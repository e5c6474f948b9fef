import { EngineError, reasonOf } from '../../bridge/errors.js';
import type { PendingLoads } from '../saves/pending-loads.js';
import type { ChangeLog } from '../session.js';
import type { Entry } from './entry.js';

interface GatedLog extends ChangeLog {
  holdsLoads(entry: Entry): boolean;
}

/** Makes the change that a load is for, and logs it. */
export type Commit = <T>(change: () => T) => T;

interface Waiter {
  readonly entry: Entry;
  readonly key: string;
  readonly isFromHook: boolean;
  /** Lets the load run: with the log's entry for it, or with none as an ordinary load. */
  readonly admit: (entry?: Entry) => Promise<unknown>;
}

export function keyOf(entry: Entry): string {
  if (entry[0] === '@answer' || entry[0] === '@failure') return String(entry[1]);
  // The text of one save differs between builds of the engine and of the game, so its tick stands for it.
  return JSON.stringify(entry[0] === '@restore' ? [entry[0], entry[2]] : entry);
}

/**
 * The network decides when a load finishes, so that moment is logged. During a seek or a replay, the loads that
 * hooks start wait here until the log says that they finished.
 */
export class LoadGate {
  readonly #journal: GatedLog;
  readonly #pending: PendingLoads;
  readonly #inFlight = new Set<Promise<unknown>>();
  #waiters: Waiter[] = [];

  constructor(journal: GatedLog, pending: PendingLoads) {
    this.#journal = journal;
    this.#pending = pending;
  }

  /** Whether no load is under way. Only then does a copy of memory hold the whole game. */
  get isQuiet(): boolean {
    return this.#inFlight.size === 0 && this.#waiters.length === 0;
  }

  /** The loads that wait to be admitted, in the order of their calls. */
  get waiting(): Entry[] {
    return this.#waiters.map(({ entry }) => entry);
  }

  /** Runs the first of those as an ordinary load. */
  admitNext(): Promise<unknown> | undefined {
    return this.#waiters.shift()?.admit();
  }

  async quiet(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.allSettled(this.#inFlight);
  }

  /** Runs a load that `entry` describes well enough to do again. It must end by calling `commit`. */
  load<T>(entry: Entry, work: (commit: Commit) => Promise<T>): Promise<T> {
    const isHeld = this.#journal.holdsLoads(entry);
    const end = this.#pending.begin(entry[0] === '@restore' ? undefined : entry);
    const commit: Commit = (change) => {
      end();
      return this.#journal.perform(entry, change, false);
    };
    return this.#pass(entry, isHeld, () => work(commit)).finally(end);
  }

  /**
   * Gets JSON data from outside the game. A seek or a replay gives the logged answer and skips `work`. `load` is
   * for a question that waits for files, and so may hold up a save.
   */
  ask<T>(question: Entry, work: () => Promise<T>, load?: Entry): Promise<T> {
    const key = keyOf(question);
    const isHeld = this.#journal.holdsLoads(question);
    const end = this.#pending.begin(load);
    return this.#pass(question, isHeld, async (logged) => {
      const answer = logged ? (logged[2] as T) : await work();
      this.#journal.add(answer === undefined ? ['@answer', key] : ['@answer', key, answer]);
      return answer;
    }).finally(end);
  }

  /** Runs the waiting load that `entry` records, and returns its promise. Undefined if no such load is waiting. */
  admit(entry: Entry): Promise<unknown> | undefined {
    const key = keyOf(entry);
    const index = this.#waiters.findIndex((waiter) => waiter.key === key);
    return index < 0 ? undefined : this.#waiters.splice(index, 1)[0]?.admit(entry);
  }

  /** Whether a load that was started outside the hooks is waiting, and is not among `entries`. */
  hasUnloggedLoad(entries: () => readonly Entry[]): boolean {
    const fromOutside = this.#waiters.filter((waiter) => !waiter.isFromHook);
    const keys = new Set(fromOutside.length > 0 ? entries().map(keyOf) : []);
    return fromOutside.some(({ key }) => !keys.has(key));
  }

  /** The game has reached the end of the log, so loads no longer wait for it. */
  open(): void {
    for (const waiter of this.#waiters.splice(0)) void waiter.admit();
  }

  /** Forgets the waiting loads, since the game has jumped to before they were started. */
  abandon(): void {
    this.#waiters = [];
    this.#pending.abandon();
  }

  #pass<T>(entry: Entry, isHeld: boolean, work: (logged?: Entry) => Promise<T>): Promise<T> {
    const key = keyOf(entry);
    if (!isHeld) return this.#run(key, work);
    return new Promise((resolve, reject) => {
      this.#waiters.push({
        entry,
        key,
        isFromHook: this.#journal.isInside,
        admit: (logged) => this.#run(key, work, logged).then(resolve, reject),
      });
    });
  }

  #run<T>(key: string, work: (logged?: Entry) => Promise<T>, logged?: Entry): Promise<T> {
    const attempt = async (): Promise<T> => {
      try {
        if (logged?.[0] === '@failure') throw new EngineError(String(logged[2]), String(logged[3]));
        return await work(logged);
      } catch (error) {
        this.#journal.add([
          '@failure',
          key,
          error instanceof EngineError ? error.code : 'LOAD_FAILED',
          reasonOf(error),
        ]);
        throw error;
      }
    };
    const running = attempt().finally(() => this.#inFlight.delete(settled));
    const settled = running.catch(() => undefined);
    this.#inFlight.add(settled);
    // A fresh promise, so that a failure which nobody handles is still reported.
    return running.then();
  }
}
