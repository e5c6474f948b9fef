import { resumeLoad } from '../assets/loading.js';
import type { Runtime } from '../runtime.js';
import { restore } from '../saves/restoring.js';
import { nextTask } from '../support/next-task.js';
import { awaitedKinds, type Entry } from './entry.js';
import { isAfter, type Position } from './log.js';

async function redoAwaited(runtime: Runtime, entry: Entry): Promise<void> {
  const { gate } = runtime.journal;
  const [kind, path, detail] = entry as readonly [string, string, string];
  if (kind === '@file') {
    await runtime.resources.load(path, detail);
    return;
  }
  const waited = gate.admit(entry);
  if (waited) {
    await waited;
    // What the author chained to it runs meanwhile.
    return nextTask();
  }
  // The log may have nothing but an answer or a failure, which nobody here asked for.
  const started = kind === '@restore' ? restore(runtime, path) : resumeLoad(runtime, entry);
  void gate.admit(entry);
  // Only an author's own type of asset can be missing here, and the core knows nothing of those.
  await (kind === '@asset' ? started?.catch(() => undefined) : started);
}

export interface Observer {
  beforeTick?(): void;
  afterTick?(): void;
  /** An entry could not be done again. */
  onFailure?(error: unknown, isLoad: boolean): void;
}

/** Runs a game along its log, from where it is to `target`. The journal's `repeatedEntries` must be set. */
export async function redo(runtime: Runtime, target: Position, observer: Observer): Promise<void> {
  const { journal, ticker } = runtime;
  const repeatedEntries = journal.repeatedEntries ?? [];
  while (isAfter(target, journal)) {
    const entry = journal.dueEntry();
    if (!entry) {
      repeatedEntries.length = 0;
      observer.beforeTick?.();
      ticker.tick();
      runtime.bridge.check();
      observer.afterTick?.();
      continue;
    }
    const isLoad = awaitedKinds.has(entry[0]);
    const takeIfRepeated = (): boolean => {
      journal.flush();
      const index = repeatedEntries.length === 0 ? -1 : repeatedEntries.indexOf(JSON.stringify(entry));
      return index >= 0 && repeatedEntries.splice(index, 1).length > 0;
    };
    try {
      if (takeIfRepeated()) {
        // The author's code has just done it.
      } else if (isLoad) {
        await redoAwaited(runtime, entry);
        takeIfRepeated();
      } else {
        journal.apply(entry);
      }
    } catch (error) {
      runtime.bridge.check();
      observer.onFailure?.(error, isLoad);
    }
    journal.cursor++;
  }
}
