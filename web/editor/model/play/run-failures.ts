// The errors of a run that a replay of it would meet again.

import type { EngineError } from '../../../index.js';
import type { Log } from '../../../runtime/history/log.js';
import type { Runtime } from '../../../runtime/runtime.js';

export interface Failure {
  readonly message: string;
  /** The tick that a replay must reach. */
  readonly until: number;
  /** False if it came between two ticks: from drawing, or from a hook's promise. */
  readonly isInTick: boolean;
}

interface Noted extends Failure {
  /** A hot reload starts a new log, and a change after a seek replaces this log's later checks. */
  readonly log: Log;
  readonly step: number;
  check?: number | undefined;
}

const maxNoted = 200;

export class RunFailures {
  readonly #runtime: Runtime;
  #noted: Noted[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  note({ code, message }: EngineError): void {
    const { bridge, core, journal } = this.#runtime;
    const { log, isInside: isInTick } = journal;
    // A file that fails to load in the background stops no replay.
    if (!log || bridge.hasEnded() || (!isInTick && code !== 'HOOK_FAILED')) return;
    if (this.#noted.length >= maxNoted) this.#noted = this.#current();
    if (this.#noted.length >= maxNoted) return;
    const ahead = Number(isInTick);
    const noted: Noted = { message, until: core.tick() + ahead, isInTick, log, step: journal.step + ahead };
    this.#noted.push(noted);
    // A tick has its check once it is over.
    queueMicrotask(() => (noted.check = log.checks[noted.step]));
  }

  /** The one that a headless replay would stop at. */
  first(): Failure | undefined {
    return this.#current().sort((a, b) => a.step - b.step)[0];
  }

  /** Where a replay must get to so as to include the tick that starts at `tick`, if that one failed. */
  through(tick: number): number {
    return this.#current().some(({ until, isInTick }) => isInTick && until === tick + 1) ? tick + 1 : tick;
  }

  #current(): Noted[] {
    const { journal } = this.#runtime;
    return this.#noted.filter(
      ({ log, step, check }) =>
        log === journal.log && step <= log.end.step && (check ?? log.checks[step]) === log.checks[step],
    );
  }
}
