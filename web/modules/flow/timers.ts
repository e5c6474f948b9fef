import { invalid } from '../../bridge/errors.js';
import { checkBoolean, checkName } from '../../runtime/support/checks.js';
import type { MessageName, Timing } from '../../runtime/typing/name-typing.js';
import { GameNode, handleOf, type NodeHandle } from '../../runtime/objects/node.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { CheckedTween } from '../../runtime/typing/tween-typing.js';
import { encode } from '../../runtime/components/values.js';

type Curve = 'quad' | 'cubic' | 'quart' | 'quint' | 'sine' | 'expo' | 'circ' | 'back' | 'elastic' | 'bounce';
/** The curve of a tween or of a particle's change. */
export type Easing = 'linear' | `${Curve}${'In' | 'Out' | 'InOut'}`;

/** Seconds, or text such as "250ms". */
type Duration = number | string;
/** By field: `position`, `'position.x'`, `zoom`, `'Sprite.opacity'`. */
export type TweenValues = Readonly<Record<string, unknown>>;

/** For `after`, `every` and `tween`. */
export interface TimerOptions {
  /** Sent with each of its messages. */
  readonly data?: unknown;
  /** It takes the place of its owner's earlier timer or tween of this name. */
  readonly name?: string;
  /** It ignores `game.timeScale` and `game.paused`. */
  readonly realTime?: boolean;
}

/** For `every`. */
export interface RepeatOptions extends TimerOptions {
  /** How often in all; by default for ever. */
  readonly times?: number;
}

/** A wait, and then a movement of some fields. */
export interface TweenStep<To = TweenValues, From = TweenValues, By = TweenValues> {
  readonly to?: To;
  /** By default a field starts from the value that it has when the movement begins. */
  readonly from?: From;
  /** In place of `to`: how far to move. */
  readonly by?: By;
  readonly duration?: Duration;
  readonly ease?: Easing;
  readonly delay?: Duration;
  /** Sent when it ends. */
  readonly message?: MessageName;
}

/** For `tween`: see docs/time.md. */
export interface TweenOptions<
  To = TweenValues,
  From = TweenValues,
  By = TweenValues,
  Steps = readonly TweenStep[],
>
  extends TweenStep<To, From, By>, TimerOptions {
  /** In place of `to`, `from`, `by` and `duration`: movements to make one after another. */
  readonly steps?: Steps;
  /** Plays after the first; `Infinity` for ever. */
  readonly repeat?: number;
  /** Each play goes there and back. */
  readonly yoyo?: boolean;
  /** In place of a `message`: destroys its entity when it ends. */
  readonly destroy?: boolean;
}

/** As src/bindings/flow.cpp numbers them. */
const Part = { paused: 0, remaining: 1, period: 2 } as const;

/** A timer or a tween that has been started. It holds nothing itself, so `timer(name)` can always give another. */
export class Timer {
  readonly #runtime: Runtime;
  /** None for the game. */
  readonly #owner: NodeHandle | undefined;
  readonly #birth: number;

  /** @internal */
  constructor(runtime: Runtime, owner: NodeHandle | undefined, serial: number) {
    this.#runtime = runtime;
    this.#owner = owner;
    this.#birth = runtime.identities.past.serials.birthOf(serial);
    Object.freeze(this);
  }

  /** False once it has finished, been cancelled or lost its owner. */
  get alive(): boolean {
    return this.#read(Part.paused) >= 0;
  }

  get paused(): boolean {
    return this.#read(Part.paused) === 1;
  }

  set paused(value: boolean) {
    this.#runtime.writer.pauseTimer(...this.#address(), checkBoolean(value, 'paused'));
  }

  /** Seconds until it next fires, or until the current play ends. */
  get remaining(): number {
    return Math.max(this.#read(Part.remaining), 0);
  }

  /** From 0 to 1 over the current wait or play. */
  get progress(): number {
    const period = this.#read(Part.period);
    return period > 0 ? Math.max(1 - this.remaining / period, 0) : 1;
  }

  /** Ends it where it is, with no message. */
  cancel(): void {
    this.#runtime.writer.cancelTimer(...this.#address());
  }

  /** Its owner's id and its serial, which is 0 if it belongs to another future. */
  #address(): [owner: number, serial: number] {
    return [this.#owner?.currentId ?? 0, this.#runtime.identities.past.serials.numberOf(this.#birth) ?? 0];
  }

  #read(part: number): number {
    return this.#runtime.core.readTimer(...this.#address(), part);
  }
}

function checkCount(value: number, least: number, subject: string): number {
  if (value === Infinity) return -1;
  if (Number.isInteger(value) && value >= least && value < 2 ** 31) return value - least;
  throw invalid(subject, `a whole number from ${String(least)}, or Infinity`, value);
}

/** The timers of a node, or with none those of the game or of one of its states. */
export class TimerSet {
  readonly #runtime: Runtime;
  readonly #handle: NodeHandle | undefined;
  readonly #owner: number;
  readonly #state: number;

  constructor(runtime: Runtime, owner?: NodeHandle, state = 0) {
    this.#runtime = runtime;
    this.#handle = owner;
    this.#owner = owner?.readable() ?? 0;
    this.#state = state;
  }

  after(delay: Duration, message: string, options: TimerOptions = {}): Timer {
    this.#runtime.checkOptions(options, ['data', 'name', 'realTime'], "after's options");
    return this.#start({ ...options, steps: [this.#wait(delay, message)] }, 'the timer');
  }

  every(interval: Duration, message: string, options: RepeatOptions = {}): Timer {
    this.#runtime.checkOptions(options, ['times', 'data', 'name', 'realTime'], "every's options");
    const { times = Infinity, ...rest } = options;
    const repeat = checkCount(times, 1, "A timer's times");
    return this.#start({ ...rest, repeat, steps: [this.#wait(interval, message)] }, 'the timer');
  }

  tween(options: TweenOptions): Timer {
    if (typeof options !== 'object' || (options as unknown) === null || Array.isArray(options))
      throw invalid('A tween', 'an object, such as { to: { rotation: 1 }, duration: 2 }', options);
    for (const [key, value] of Object.entries({ message: options.message, name: options.name }))
      if (value !== undefined) checkName(value, `A tween's ${key}`);
    const repeat = checkCount(options.repeat ?? 0, 0, "A tween's repeat");
    return this.#start({ ...options, repeat }, 'the tween');
  }

  find(name: string): Timer | undefined {
    const serial = this.#runtime.core.findTimer(this.#owner, this.#state, checkName(name, "A timer's name"));
    return serial === 0 ? undefined : new Timer(this.#runtime, this.#handle, serial);
  }

  cancel(name?: string): void {
    const given = name === undefined ? '' : checkName(name, "A timer's name");
    this.#runtime.writer.cancelNamedTimers(this.#owner, this.#state, given);
  }

  #wait(duration: Duration, message: string): TweenStep {
    if ((duration as unknown) == null)
      throw invalid("A timer's duration", 'seconds, or text such as "250ms"', duration);
    return { duration, message: checkName(message, "A timer's message") };
  }

  #start(options: TweenOptions, subject: string): Timer {
    const runtime = this.#runtime;
    const serial = runtime.writer.beginTimer(this.#owner, this.#state, encode(runtime, options, subject));
    if (runtime.hooks.isStartingSystem(this.#owner)) runtime.writer.replaceEarlierTimers(this.#owner);
    return new Timer(runtime, this.#handle, serial);
  }
}

const timersOf = (node: GameNode): TimerSet => new TimerSet(handleOf(node).runtime, handleOf(node));

/** Owns timers and tweens, which wait while it is inactive and end with it. A tween names the fields of `Settings` bare. */
export abstract class TimedNode<Settings = never> extends GameNode {
  /** Sends a message once: to this if it is an entity, a system or a scene, and otherwise to everything. */
  after<Name extends MessageName>(
    delay: Duration,
    message: Name,
    ...options: Timing<Name, TimerOptions>
  ): Timer;
  after(delay: Duration, message: string, options?: TimerOptions): Timer {
    return timersOf(this).after(delay, message, options);
  }

  /** As `after`, again and again. */
  every<Name extends MessageName>(
    interval: Duration,
    message: Name,
    ...options: Timing<Name, RepeatOptions>
  ): Timer;
  every(interval: Duration, message: string, options?: RepeatOptions): Timer {
    return timersOf(this).every(interval, message, options);
  }

  /** Moves numbers, vectors and colours of this or of its components over time. */
  tween<
    const To extends TweenValues,
    const From extends TweenValues,
    const By extends TweenValues,
    const Steps extends readonly TweenStep[],
  >(options: CheckedTween<Settings, To, From, By, Steps>): Timer;
  tween(options: object): Timer {
    return timersOf(this).tween(options);
  }

  /** Its oldest timer or tween with this name or message. */
  timer(name: string): Timer | undefined {
    return timersOf(this).find(name);
  }

  /** Cancels its timers and tweens with this name or message, or else all of them. */
  cancelTimers(name?: string): void {
    timersOf(this).cancel(name);
  }
}
