// The steps of a sequence. Nothing here exists at run time.

import type { Duration, TimerOptions } from '../../modules/flow/timers.js';
import type { MessageData, MessageName } from './name-typing.js';
import type { TweenOptions } from './tween-typing.js';

/** An entity, system, scene, layer, camera or section, the name of one, or the game. */
export type StepTarget = string | { readonly timer: unknown; readonly tween: unknown };

type SendStep<Name = MessageName> = Name extends string
  ? { readonly send: Name; readonly data?: MessageData<Name>; readonly to?: StepTarget }
  : never;

/** Shows a line in the dialogue box, and waits for the player. It needs the module ui. Its texts are markup. */
export interface SayStep {
  readonly say: string;
  readonly speaker?: string;
  /** A picture; with `frame`, `columns` and `rows`, one cell of it. */
  readonly portrait?: string | URL;
  readonly frame?: number;
  readonly columns?: number;
  readonly rows?: number;
  /** What each {name} in its texts stands for. */
  readonly values?: Readonly<Record<string, string | number>>;
  /** Characters a second; by default 45, and with 0 all at once. */
  readonly typing?: number;
  /** More of the theme's styles for the box. */
  readonly style?: string;
  readonly anchor?: 'bottom' | 'top' | 'center';
  /** Answers. The steps of the chosen one run next. */
  readonly choices?: readonly { readonly text: string; readonly then?: readonly SequenceStep[] }[];
}

/** Each kind of step, by the key that marks it. A module that adds a kind adds it here. */
export interface SequenceSteps {
  wait: { readonly wait: Duration };
  tween: { readonly tween: Omit<TweenOptions, 'name' | 'realTime'>; readonly on?: StepTarget };
  send: SendStep;
  until: { readonly until: MessageName; readonly on?: StepTarget };
  play: { readonly play: string; readonly on?: StepTarget; readonly loop?: boolean };
  say: SayStep;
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
