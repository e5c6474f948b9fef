import { EngineError, errorFrom, reasonOf, type Diagnostic } from './errors.js';
import type { CoreFunctions } from './generated/functions.js';
import { Heap } from './heap.js';
import { CallFlag } from './layout.js';
import type { RawModule } from './module.js';
import { ChangeTable } from './reflection.js';

type Bound = (...values: unknown[]) => unknown;

/** One game's wasm instance: its memory, and its functions with failures and traps turned into errors. */
export class Bridge {
  readonly heap = new Heap();
  /** Every bound function of the module, and `HEAPU8`. */
  readonly core: CoreFunctions & Readonly<RawModule>;
  /** Called after a change that named assets which are not loaded. */
  onAssetsWanted: () => void = () => undefined;
  /** May put right what a call failed for and make it again, in place of throwing the error. */
  onFailure: ((error: EngineError, retry: () => unknown) => unknown) | undefined;
  /** Answers the core's `askHost`, in the middle of a call. It must not call the core. */
  answer: (question: unknown[]) => unknown = () => null;
  /** Called once, however the game ends. */
  onEnd: () => void = () => undefined;
  #module: (RawModule & CoreFunctions & Record<string, unknown>) | undefined;
  /** The module's functions, which are quicker to find by index than by name. Emptied when the game ends. */
  readonly #functions: Bound[] = [];
  #ending: EngineError | undefined;
  readonly #flags: number;
  #changes: ChangeTable | undefined;

  constructor(raw: RawModule) {
    const module = raw as RawModule & CoreFunctions & Record<string, unknown>;
    const { heap } = this;
    this.#module = module;
    this.#flags = module.flagsAddress();
    // No closure here may mention `module`: they share what they capture, so all would keep it after `end`.
    const calls = Object.entries(module).filter(([, value]) => typeof value === 'function');
    const core = Object.fromEntries(calls.map(([name, call]) => [name, this.#guarded(name, call as Bound)]));
    this.core = Object.defineProperty(core, 'HEAPU8', { get: () => heap.u8 }) as unknown as typeof this.core;

    module.answer = this.#answer.bind(this);

    // Emscripten assigns this whenever memory grows.
    heap.attach(module.HEAPU8.buffer);
    Object.defineProperty(module, 'HEAPU8', {
      get: () => heap.u8,
      set(view: Uint8Array) {
        heap.attach(view.buffer);
      },
    });
  }

  get changes(): ChangeTable {
    return (this.#changes ??= new ChangeTable(this.core.listChanges()));
  }

  /** Has a function throw from now on, whether or not the wasm has it. */
  refuse(name: string, error: () => EngineError): void {
    Object.assign(this.core, {
      [name]() {
        throw error();
      },
    });
  }

  hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  /** Throws if the game was destroyed or has crashed. */
  check(): void {
    if (this.#ending)
      throw new EngineError(this.#ending.code, this.#ending.message, { cause: this.#ending.cause });
  }

  /** A crash must surface even if a hook caught it. */
  checkNotCrashed(): void {
    if (this.#ending?.code === 'CRASHED') this.check();
  }

  /** Lets go of the instance, so that its memory is freed even while the game's objects are held. */
  end(reason = new EngineError('GAME_DESTROYED', 'This game has been destroyed.')): void {
    if (this.#ending) return;
    this.#ending = reason;
    this.#module = undefined;
    this.#functions.length = 0;
    this.heap.attach();
    this.onEnd();
  }

  #answer(question: string): string {
    try {
      return JSON.stringify(this.answer(JSON.parse(question) as unknown[]) ?? null);
    } catch {
      // An exception would end the game. `Intl` throws for a tag that is no language's.
      return 'null';
    }
  }

  #guarded(name: string, call: Bound): Bound {
    const index = this.#functions.push(call) - 1;
    const guarded: Bound = (...values) => {
      const module = this.#module;
      if (!module) {
        this.check();
        return undefined;
      }
      let result: unknown;
      try {
        result = (this.#functions[index] as Bound)(...values);
      } catch (cause) {
        // Unwinding skipped C++ destructors, so nothing in that memory can be trusted again.
        const guess =
          cause instanceof RangeError
            ? 'perhaps under a function that calls itself without end'
            : 'perhaps out of memory';
        const message = `The engine crashed in ${name} (${reasonOf(cause)}), ${guess}, and this game has ended.`;
        this.end(new EngineError('CRASHED', message, { cause }));
        this.check();
      }
      const flags = this.heap.byte(this.#flags);
      if (flags & CallFlag.failed) {
        const error = errorFrom(JSON.parse(module.takeFailure()) as Diagnostic);
        if (!this.onFailure) throw error;
        return this.onFailure(error, guarded.bind(undefined, ...values));
      }
      if (flags & CallFlag.assets) this.onAssetsWanted();
      return result;
    };
    return guarded;
  }
}
