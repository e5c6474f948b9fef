import { EngineError, reasonOf } from '../../bridge/errors.js';
import type { Runtime } from '../runtime.js';
import { checkName } from '../support/checks.js';
import { nextTask } from '../support/next-task.js';
import { restore } from './restoring.js';
import { writeSave } from './saving.js';

/** Texts by name. A write that fails leaves what was there. */
export interface Store {
  read(name: string): Promise<string | undefined>;
  write(name: string, text: string | undefined): Promise<void>;
  names(): Promise<string[]>;
}

/** Saves by name. They last in a browser, and headless for as long as the game. A replay never touches them. */
export class SaveSlots {
  readonly #runtime: Runtime;
  readonly #store: Store;
  /** A save may have to wait, and what is asked after it must see it. */
  #last: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(runtime: Runtime, store: Store) {
    this.#runtime = runtime;
    this.#store = store;
  }

  /**
   * Saves the game as it is now, or from a hook as it is once that frame's ticks have run. If code is waiting for a
   * load, it saves once that has ended.
   */
  save(name: string): Promise<void> {
    const runtime = this.#runtime;
    const { bridge, pendingLoads, ticker } = runtime;
    return pendingLoads.watch(() => {
      bridge.check();
      const { isEntering } = pendingLoads;
      const text = ticker.isBusy || pendingLoads.obstacle ? undefined : writeSave(runtime);
      return this.#ask('write', name, async () => {
        await this.#write(name, text);
        if (isEntering) void this.#followUp(name);
      });
    });
  }

  async #write(name: string, text?: string): Promise<void> {
    const runtime = this.#runtime;
    while (text === undefined && runtime.pendingLoads.obstacle) await runtime.pendingLoads.nextEnd();
    await this.#store.write(name, text ?? writeSave(runtime));
  }

  /** An `enter` that awaits its save and then a load has saved a state in which that load will never begin. */
  async #followUp(name: string): Promise<void> {
    const { bridge, faults, pendingLoads } = this.#runtime;
    const [written, { awaitedCount }] = [this.#last, pendingLoads];
    await nextTask();
    if (bridge.hasEnded() || this.#last !== written || pendingLoads.awaitedCount === awaitedCount) return;
    await this.#inTurn('write', name, () => this.#write(name)).catch((error: unknown) => {
      if (!bridge.hasEnded()) faults.report(error as EngineError);
    });
  }

  async restore(name: string): Promise<void> {
    const text = await this.#ask('read', name, () => this.#store.read(name));
    if (text === undefined) throw new EngineError('UNKNOWN_NAME', `There is no save in the slot "${name}".`);
    return restore(this.#runtime, text);
  }

  async has(name: string): Promise<boolean> {
    return this.#ask('look for', name, async () => (await this.#store.names()).includes(name));
  }

  async delete(name: string): Promise<void> {
    return this.#ask('delete', name, () => this.#store.write(name, undefined));
  }

  /** The names of the slots that hold a save, sorted. */
  async list(): Promise<string[]> {
    return this.#ask('list', '*', async () => (await this.#store.names()).sort());
  }

  #ask<T>(verb: string, name: string, work: () => Promise<T>): Promise<T> {
    this.#runtime.bridge.check();
    const { journal } = this.#runtime;
    const question = [verb, checkName(name, "A slot's name")] as const;
    const attempt = (): Promise<T> => this.#inTurn(verb, name, work);
    // Saving a rewound game changes nothing in it, so its future stays.
    const isAside = journal.hasFuture && !journal.isInside && !journal.repeatedEntries;
    return isAside ? attempt() : journal.gate.ask(question, attempt);
  }

  #inTurn<T>(verb: string, name: string, work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work).catch((cause: unknown) => {
      if (cause instanceof EngineError) throw cause;
      const isFull = (cause as Error | null)?.name === 'QuotaExceededError';
      const reason = isFull
        ? "the browser's storage is full"
        : `the browser does not allow it (${reasonOf(cause)})`;
      const outcome = verb === 'write' ? ' The previous save is still there.' : '';
      const message = `Could not ${verb} the save slot "${name}": ${reason}.${outcome}`;
      throw new EngineError(isFull ? 'STORAGE_FULL' : 'STORAGE_FAILED', message, { cause });
    });
    this.#last = result.catch(() => undefined);
    return result;
  }
}
