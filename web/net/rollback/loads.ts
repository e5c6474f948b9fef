// A load cannot be rolled back. So the game stands still from the tick that begins one until that tick is confirmed and
// the load has ended. It then ends between the same two ticks for all players, however long it takes each of them.

import type { Need } from '../../runtime/assets/request.js';
import { nextTask } from '../../runtime/support/next-task.js';
import type { Engine } from '../engine.js';
import type { Guard } from './guard.js';

export class Loads {
  readonly #engine: Engine;
  readonly #guard: Guard;

  constructor(engine: Engine, guard: Guard) {
    this.#engine = engine;
    this.#guard = guard;
  }

  /** Whether a hook has called for one, and it has not begun. */
  get areWaiting(): boolean {
    return !this.#engine.runtime.journal.gate.isQuiet && this.#engine.runtime.journal.gate.waiting.length > 0;
  }

  /** Begins loading the files that fields have named and that no tick can tell from missing ones. Gives the others. */
  sortWantedFiles(): Need[] {
    const { runtime, guessType } = this.#engine;
    const { resources } = runtime;
    if (resources.background.isIdle) return [];
    return resources.background.startDeferred(
      ({ path }) =>
        resources.find(path) !== undefined ||
        resources.table.get(path.replace(/(\.json)#.*/is, '$1'), 'audioSprite') !== undefined ||
        ['sound', 'font'].includes(guessType(resources.types, path) ?? ''),
    );
  }

  /** The ticks that called for them have been rolled back. */
  abandon(): void {
    const { journal, resources } = this.#engine.runtime;
    if (this.areWaiting) journal.gate.abandon();
    resources.background.dropDeferred();
  }

  /** A failure goes to `onError`, as it does offline. */
  async fetchFiles(needs: readonly Need[]): Promise<void> {
    const { resources } = this.#engine.runtime;
    for (const need of needs) resources.background.start(need);
    resources.background.startDeferred();
    await resources.settle();
  }

  /** Runs the waiting loads, and what the author has chained to them, strictly one after another. */
  async finish(): Promise<void> {
    const { runtime } = this.#engine;
    const { gate } = runtime.journal;
    const fetching = new Set<unknown>();
    while (runtime.online && this.areWaiting) {
      for (const entry of gate.waiting.filter((each) => each[0] === '@asset' && !fetching.has(each))) {
        fetching.add(entry);
        // The files are fetched side by side all the same. The load itself reports what is wrong with its own.
        runtime.resources.load(entry[1] as string, entry[2] as string).catch(() => undefined);
      }
      // Which of them has arrived must not show, so all have before the author's code runs.
      await Promise.allSettled(runtime.resources.table.all().map(({ loading }) => loading));
      await gate.admitNext();
      this.#guard.isOpen = true;
      await nextTask();
      this.#guard.isOpen = false;
      if (!runtime.bridge.hasEnded()) await this.fetchFiles([]);
    }
  }
}
