// The names of an author's actions, states and messages. Nothing here exists at run time.

import type { FadeOptions } from '../../modules/generated/declarations.js';
import type { Entity } from '../objects/entity.js';
import type { PointerMessage } from '../objects/screen.js';

/* eslint-disable @typescript-eslint/no-empty-object-type -- authors fill them in */

/** Your actions, as keys. Once it has one, `input` takes no other action: see docs/typescript.md. */
export interface Actions {}

/** Your states, each with the type of its `params`. Once it has one, `states` takes no other. */
export interface GameStates {}

/** Your messages, each with the type of its data. Once it has one, no other can be sent or heard, but the built-in ones. */
export interface Messages {}

/* eslint-enable @typescript-eslint/no-empty-object-type */

/** The messages that the engine sends, each with the type of its data. */
export interface BuiltInMessages {
  animationEnd: { clip: string };
  emitterSpent: undefined;
  arrived: undefined;
  pointerEnter: PointerMessage;
  pointerLeave: undefined;
  pointerDown: PointerMessage;
  pointerUp: PointerMessage;
  /** From a widget it has only `entity`, and a Button's `value`. */
  click: PointerMessage & { readonly value?: unknown };
  change: { entity: Entity; player?: number; value: boolean | number | string };
  submit: { entity: Entity; player?: number; value: string };
  close: { entity: Entity; player?: number; value: unknown };
  drop: { entity: Entity; player?: number; item: Entity; from: Entity; replaced: Entity | null };
  settingChanged: { name: string; value: unknown };
  dragStart: PointerMessage;
  drag: PointerMessage;
  dragEnd: PointerMessage & { readonly over: Entity | null };
  playerJoined: { player: number };
  playerLeft: { player: number };
  command: { player: number; name: string; data: unknown };
  padConnected: { pad: number };
  padDisconnected: { pad: number };
  rebound: { action: ActionName; binding: string | null };
}

type IfDeclared<Names, Then, Otherwise> = [keyof Names] extends [never] ? Otherwise : Then;

/** One of `Actions`, or any text if there are none. */
export type ActionName = IfDeclared<Actions, Extract<keyof Actions, string>, string>;

/** An action, or a code such as "Space". Every code begins with a capital. */
export type ActionOrCode = ActionName | Capitalize<string>;

/** One of `GameStates`, or any text if there are none. */
export type StateName = IfDeclared<GameStates, Extract<keyof GameStates, string>, string>;

/** What a state is entered with: JSON data, which may hold entities. */
export type StateParams = Readonly<Record<string, unknown>>;

export type ParamsOf<Name> = IfDeclared<
  GameStates,
  Name extends keyof GameStates ? { readonly [Key in keyof GameStates[Name]]: GameStates[Name][Key] } : never,
  StateParams
>;

/** What follows the name in `go` and `push`. */
export type Entering<Name> = IfDeclared<
  GameStates,
  Name extends keyof GameStates
    ? Partial<GameStates[Name]> extends GameStates[Name]
      ? [params?: GameStates[Name], options?: FadeOptions]
      : [params: GameStates[Name], options?: FadeOptions]
    : never,
  [params?: object, options?: FadeOptions]
>;

/** One of `Messages` or `BuiltInMessages`, or any text if you have declared none. */
export type MessageName = IfDeclared<Messages, Extract<keyof (Messages & BuiltInMessages), string>, string>;

/** The data of a message of yours, else of a built-in one. */
export type MessageData<Name> = Name extends keyof Messages
  ? Messages[Name]
  : Name extends keyof BuiltInMessages
    ? BuiltInMessages[Name]
    : unknown;

/** What follows the name in `send`. */
export type Sending<Name> = IfDeclared<
  Messages,
  undefined extends MessageData<Name> ? [data?: MessageData<Name>] : [data: MessageData<Name>],
  [data?: unknown]
>;

/** What follows the message in `after` and `every`. */
export type Timing<Name, Options> = IfDeclared<
  Messages,
  undefined extends MessageData<Name>
    ? [options?: Options & { readonly data?: MessageData<Name> }]
    : [options: Options & { readonly data: MessageData<Name> }],
  [options?: Options]
>;

type Heard<Owner, Name = MessageName> = Name extends string
  ? [owner: Owner, message: Name, data: MessageData<Name>]
  : never;

/** They are methods so that an author may annotate a parameter with a narrower type. */
interface Listeners<Owner> {
  plain(owner: Owner, message: string, data: unknown): void;
  /** A union of lists is what lets a test of `message` narrow `data`. */
  narrowing(...heard: Heard<Owner>): void;
  /**
   * TypeScript refuses a hook with fewer parameters than such a list has, so this takes those. With overloads that
   * differ in their type parameters, it leaves the typing of parameters to `narrowing`.
   */
  shorter(owner: Owner, message: MessageName, data: unknown): void;
  shorter<Name extends MessageName>(owner: Owner, message: Name, data: MessageData<Name>): void;
}

/** An `onMessage` hook. */
export type MessageHook<Owner> = IfDeclared<
  Messages,
  Listeners<Owner>['narrowing' | 'shorter'],
  Listeners<Owner>['plain']
>;
