import {
  TimerSet,
  type Duration,
  type TimerOptions,
  type Timer,
  type RepeatOptions,
} from '../../modules/flow/timers.js';
import { GameNode } from '../nodes/game-node.js';
import type { MessageName, Timing } from '../typing/name-typing.js';
import type { SequenceOptions, SequenceStep } from '../typing/sequence-typing.js';
import type { TweenValues, TweenStep, CheckedTween } from '../typing/tween-typing.js';
import { handleOf } from './node.js';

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

  /** Runs steps one after another: waits, tweens, clips and messages. */
  sequence(steps: readonly SequenceStep[], options?: SequenceOptions): Timer {
    return timersOf(this).sequence(steps, options);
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
