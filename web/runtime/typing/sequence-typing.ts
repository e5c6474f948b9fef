// The steps of a sequence. Nothing here exists at run time.

import type { Duration, TimerOptions } from '../../modules/flow/timers.js';
import type { MessageData, MessageName } from './name-typing.js';
import type { TweenOptions } from './tween-typing.js';

/** An entity, system, scene, layer, camera or section, the name of one, or the game. */
export type StepTarget = string | { readonly timer: unknown; readonly tween: unknown };

type SendStep<Name = MessageName> = Name extends string
  ? { readonly send: Name; readonly data?: MessageData<Name>; readonly to?: StepTarget }
  : never;

/** Each kind of step, by the key that marks it. A module that adds a kind adds it here. */
export interface SequenceSteps {
  wait: { readonly wait: Duration };
  tween: { readonly tween: Omit<TweenOptions, 'name' | 'realTime'>; readonly on?: StepTarget };
  send: SendStep;
  until: { readonly until: MessageName; readonly on?: StepTarget };
  play: { readonly play: string; readonly on?: StepTarget; readonly loop?: boolean };
  all: { readonly all: readonly (SequenceStep | readonly SequenceStep[])[] };
}

/** One step of a sequence: see docs/sequences.md. */
export type SequenceStep = SequenceSteps[keyof SequenceSteps];

/** For `sequence`. */
export interface SequenceOptions extends TimerOptions {
  /** Sent once, when all plays have ended. */
  readonly message?: MessageName;
  /** Plays after the first; `Infinity` for ever. */
  readonly repeat?: number;
}
