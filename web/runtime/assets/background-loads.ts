import type { EngineError } from '../../bridge/errors.js';
import type { Session } from '../session.js';
import type { Faults } from '../ticks/faults.js';
import type { Need } from './request.js';

interface Context extends Session {
  readonly faults: Faults;
  readonly resources: { find(path: string): unknown; loadNeed(need: Need): Promise<void> };
}

interface Attempt {
  readonly need: Need;
  /** Never rejects. */
  readonly outcome: Promise<EngineError | undefined>;
  hasFailed: boolean;
  hasEnded: boolean;
}

/** Loads what fields name while nobody awaits it. A failure is reported once, not for each entity that follows. */
export class BackgroundLoads {
  readonly #runtime: Context;
  readonly #attempts = new Map<string, Attempt>();
  /** How many callers are waiting, set-up included. They get any failure, so it is not reported as well. */
  #waiting = 1;
  #unfinished = 0;
  /** By path: files that were named during a seek or a replay, where the log decides when they arrive. */
  readonly #deferred = new Map<string, Need>();

  constructor(runtime: Context) {
    this.#runtime = runtime;
    runtime.bridge.onAssetsWanted = () => {
      this.#defer(JSON.parse(runtime.core.takeWantedAssets()) as Need[]);
      const { journal, online } = runtime;
      if (online) online.noteWantedFiles();
      else if (!journal.repeatedEntries && !journal.hasFuture) this.startDeferred();
    };
  }

  /** Starts those that `mayStart`, and gives the others. */
  startDeferred(mayStart: (need: Need) => boolean = () => true): Need[] {
    for (const need of this.#deferred.values()) {
      if (!this.#attempts.has(need.path) && mayStart(need)) this.start(need);
      if (this.#attempts.has(need.path)) this.#deferred.delete(need.path);
    }
    return [...this.#deferred.values()];
  }

  /** The ticks that named them have been rolled back. */
  dropDeferred(): void {
    this.#deferred.clear();
  }

  get isIdle(): boolean {
    return this.#unfinished + this.#deferred.size === 0;
  }

  /** What has been named and has not arrived. */
  awaited(): Need[] {
    const open = [...this.#attempts.values()].filter(({ hasEnded }) => !hasEnded).map(({ need }) => need);
    return [...open, ...this.#deferred.values()].filter(({ path }) => !this.#runtime.resources.find(path));
  }

  /** After a jump to another state, in which just these were awaited. */
  startOver(awaited: readonly Need[]): void {
    this.#attempts.clear();
    this.#deferred.clear();
    this.#defer(awaited);
  }

  #defer(needs: readonly Need[]): void {
    for (const need of needs) this.#deferred.set(need.path, need);
  }

  cancelWaiting(): void {
    void this.stopWaiting().catch(() => undefined);
  }

  /** Set-up runs again, and is given the failures. */
  startWaiting(): void {
    this.#waiting++;
  }

  forget(path: string): void {
    this.#attempts.delete(path);
  }

  /** Tries one path again, if it failed. */
  retry(path: string): void {
    const attempt = this.#attempts.get(path);
    if (attempt?.hasFailed) this.start(attempt.need);
  }

  /** Waits for what is on its way, and gives the first failure, old or new. */
  async settle(): Promise<EngineError | undefined> {
    const failures = await Promise.all([...this.#attempts.values()].map(({ outcome }) => outcome));
    return failures.find((failure) => failure);
  }

  /** Tries again what has failed, and waits for all of it. */
  async ready(): Promise<void> {
    this.#waiting++;
    for (const path of this.#attempts.keys()) this.retry(path);
    await this.stopWaiting();
  }

  async stopWaiting(): Promise<void> {
    const attempts = [...this.#attempts.values()];
    const failure = await this.settle();
    this.#waiting--;
    // What began meanwhile was not waited for, so its failure has yet to be told.
    const awaited = new Set(attempts);
    for (const attempt of this.#attempts.values()) {
      if (attempt.hasFailed && !awaited.has(attempt)) this.#report(await attempt.outcome);
    }
    if (failure) throw failure;
  }

  start(need: Need): void {
    this.#unfinished++;
    const outcome = this.#runtime.resources.loadNeed(need).then(
      () => void (attempt.hasEnded = true),
      (error: unknown) => {
        attempt.hasFailed = attempt.hasEnded = true;
        this.#report(error as EngineError);
        return error as EngineError;
      },
    );
    void outcome.then(() => this.#unfinished--);
    const attempt: Attempt = { need, outcome, hasFailed: false, hasEnded: false };
    this.#attempts.set(need.path, attempt);
  }

  #report(error: EngineError | undefined): void {
    if (error && this.#waiting === 0 && !this.#runtime.bridge.hasEnded()) this.#runtime.faults.report(error);
  }
}
