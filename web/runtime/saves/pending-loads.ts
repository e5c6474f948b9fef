// A save can hold a load that is under way, but not the code that awaits it: see "Loads" in docs/saves.md.

import { EngineError } from '../../bridge/errors.js';
import type { Entry } from '../history/entry.js';
import type { Session } from '../session.js';
import { nextTask } from '../support/next-task.js';
import type { Save } from './save-format.js';

/** One stay of a state on the stack. */
interface State {
  readonly alive: boolean;
}

interface Context extends Session {
  readonly stateHooks: { at(depth: number): State };
}

/** A call of a state's `enter`. */
interface Entering {
  readonly state: State;
  /** It has changed nothing and none of its loads has ended, so a restored game can simply call it again. */
  isRepeatable: boolean;
}

interface Pending {
  /** None for the use of a save slot. */
  readonly entry: Entry | undefined;
  readonly entering: Entering | undefined;
  /** A hook began it, or code that a hook began and that has waited for another load since. */
  readonly isFromHook: boolean;
  /** It was begun by such code after its wait, and not by the hook itself. */
  readonly isContinuation: boolean;
  isAwaited: boolean;
}

const holdsHook = ({ isAwaited, isFromHook }: Pending): boolean => isAwaited && isFromHook;

/** A promise that calls `onAwaited` when some code comes to depend on its result. */
function watched<T>(promise: Promise<T>, onAwaited: () => void): Promise<T> {
  const outer = promise.then();
  const then = outer.then.bind(outer);
  let isChaining = false;
  const chain: typeof then = (onValue, onError) => {
    if (onValue) onAwaited();
    isChaining = true;
    const chained = then(onValue, onError);
    isChaining = false;
    return chained;
  };
  // `await` does not call `then`, but it does read `constructor`.
  const getConstructor = (): PromiseConstructor => {
    if (!isChaining) onAwaited();
    return Promise;
  };
  return Object.defineProperties(outer, { then: { value: chain }, constructor: { get: getConstructor } });
}

export class PendingLoads {
  /** The current state was saved while its `enter` was waiting. */
  mustEnterAgain = false;
  /** Rises whenever some code begins to wait for a load. */
  awaitedCount = 0;
  readonly #runtime: Context;
  readonly #all = new Set<Pending>();
  /** Those that the call in `watch` has begun. */
  #begun: Pending[] | undefined;
  #entering: Entering | undefined;
  /** Above 0 while the code that a hook left waiting for a load goes on. */
  #continuing = 0;
  /** The last that `hooksDone` gave, so that restores keep their order. */
  #hooksDone: Promise<void> | undefined;
  readonly #onEnd: (() => void)[] = [];

  constructor(runtime: Context) {
    this.#runtime = runtime;
  }

  get isEntering(): boolean {
    return this.#entering !== undefined;
  }

  entering(state: State, enter: () => void): void {
    const { heap } = this.#runtime;
    const entering: Entering = (this.#entering = { state, isRepeatable: true });
    const { onWrite } = heap;
    const noteWrite = (heap.onWrite = () => {
      entering.isRepeatable = false;
      heap.onWrite = onWrite;
      onWrite?.();
    });
    try {
      enter();
    } finally {
      if (heap.onWrite === noteWrite) heap.onWrite = onWrite;
      this.#entering = undefined;
    }
  }

  /** Gives the function to call when it has ended, which may be called again. */
  begin(entry?: Entry): () => void {
    const { isInside } = this.#runtime.journal;
    const isContinuation = !isInside && this.#continuing > 0;
    const pending = {
      entry,
      entering: this.#entering,
      isFromHook: isInside || isContinuation,
      isContinuation,
      isAwaited: false,
    };
    this.#all.add(pending);
    this.#begun?.push(pending);
    return () => {
      if (pending.entering) pending.entering.isRepeatable = false;
      if (this.#all.delete(pending) && holdsHook(pending)) {
        this.#continuing++;
        void nextTask().then(() => this.#continuing--);
      }
      for (const tell of this.#onEnd.splice(0)) tell();
    };
  }

  /** For a public call that begins loads. */
  watch<T>(call: () => Promise<T>): Promise<T> {
    const begun: Pending[] = (this.#begun = []);
    const result = (async () => call())();
    this.#begun = undefined;
    return watched(result, () => {
      for (const pending of begun) pending.isAwaited = true;
      if (begun.some(({ entry }) => entry)) this.awaitedCount++;
    });
  }

  /** The game has jumped to before these began. */
  abandon(): void {
    this.#all.clear();
    for (const tell of this.#onEnd.splice(0)) tell();
  }

  /** A load that a restored game would wait for without end. */
  get obstacle(): Entry | undefined {
    const repeated = this.#toRepeat();
    // A page that fetches pictures ahead of the game is no part of the game's state.
    const counts = ({ entry, isFromHook }: Pending): boolean =>
      entry !== undefined && (isFromHook || (entry[0] !== '@asset' && entry[0] !== '@ready'));
    return [...this.#all].find(
      (each) => each.isAwaited && counts(each) && !(repeated && each.entering === repeated),
    )?.entry;
  }

  /** Waits until one has ended, and the code that was waiting for it has run. */
  async nextEnd(): Promise<void> {
    await new Promise<void>((resolve) => this.#onEnd.push(resolve));
    await nextTask();
  }

  /**
   * For a restore. Hooks that are waiting for loads belong to the game that it replaces, so they must end first, or they
   * would go on in the restored one. Gives nothing if there are none.
   */
  hooksDone(): Promise<void> | undefined {
    const waiting = new Set([...this.#all].filter((each) => each.entry && holdsHook(each)));
    if (waiting.size === 0) return this.#hooksDone;
    const isLeft = (each: Pending): boolean =>
      waiting.has(each) || (each.entry !== undefined && each.isContinuation && each.isAwaited);
    const wait = async (earlier: Promise<void> | undefined): Promise<void> => {
      await earlier;
      while ([...this.#all].some(isLeft)) await this.nextEnd();
    };
    const done: Promise<void> = wait(this.#hooksDone).finally(() => {
      if (this.#hooksDone === done) this.#hooksDone = undefined;
    });
    return (this.#hooksDone = done);
  }

  describe(): Pick<Save, 'loads' | 'enters'> {
    const { obstacle } = this;
    if (obstacle) {
      const what = obstacle[0] === '@ready' ? 'assets' : `"${String(obstacle[1])}"`;
      const reason = `code is waiting for ${what} to load, and a save cannot hold that code`;
      const advice = 'Save once it has loaded, or use game.slots.save(), which waits for that.';
      throw new EngineError('INVALID_OPERATION', `The game cannot be saved now: ${reason}. ${advice}`);
    }
    const repeated = this.#toRepeat();
    const others = [...this.#all].filter(({ entering }) => !repeated || entering !== repeated);
    return {
      loads: others.flatMap(({ entry }) => (entry && entry[0] !== '@ready' ? [entry] : [])),
      enters: this.mustEnterAgain || repeated !== undefined,
    };
  }

  #toRepeat(): Entering | undefined {
    const { core, stateHooks } = this.#runtime;
    const waiting = [...this.#all].filter(({ isAwaited }) => isAwaited).map(({ entering }) => entering);
    return [this.#entering, ...waiting].find(
      (each) => each?.isRepeatable && each.state.alive && each.state === stateHooks.at(core.stateCount() - 1),
    );
  }
}
