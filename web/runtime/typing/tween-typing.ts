// The options of a tween, and checks of the fields that it names as in value-typing.ts. Nothing here exists at run time.

import type { Duration, Easing, TimerOptions } from '../../modules/flow/timers.js';
import type { BuiltInTweens } from '../built-in-types.js';
import type { Point, VectorLike } from '../components/vector.js';
import type { Components, MeantComponent } from './component-typing.js';
import type { MessageName } from './name-typing.js';
import type { Checked, IsLiteral } from './spelling.js';
import type { IsMisspelt, NoSuchComponent, OwnFields, Value, Written } from './value-typing.js';

/** By field: `position`, `'position.x'`, `zoom`, `'Sprite.opacity'`. */
export type TweenValues = Readonly<Record<string, unknown>>;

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

/** Any text may be a colour. */
type Moved<Read> = Read extends number
  ? Written<number>
  : Read extends Point
    ? VectorLike | number
    : string extends Read
      ? string | number | null
      : never;

type OwnTweens<Fields> = { [Field in keyof Fields]: Moved<Fields[Field]> } & {
  [Field in keyof Fields as Fields[Field] extends Point ? `${Field & string}.${'x' | 'y'}` : never]: number;
};

type TweensOf<Name> = Name extends keyof Components
  ? OwnTweens<OwnFields<Name>>
  : Name extends keyof BuiltInTweens
    ? BuiltInTweens[Name]
    : never;

/** No value has this type or the next. They are here for the compiler to print. */
interface CannotTween<Key> {
  readonly mistake: Key;
}

interface NoSuchOption<Key> {
  readonly mistake: Key;
}

/** The names that need no component before them, with their values. `Settings` are built-in components. */
type Bare<Settings> = Settings extends keyof BuiltInTweens ? BuiltInTweens[Settings] : never;
type BareKey<Tweens> = Tweens extends unknown ? keyof Tweens : never;
type BareValue<Tweens, Key> = Tweens extends unknown ? Tweens[Key & keyof Tweens] : never;

type Qualified<Key, Name, Field, Given> = Name extends keyof (Components & BuiltInTweens)
  ? Field extends keyof TweensOf<Name>
    ? [TweensOf<Name>[Field]] extends [never]
      ? CannotTween<Key>
      : Value<Given, TweensOf<Name>[Field]>
    : IsMisspelt<Name, Field, keyof TweensOf<Name>> extends true
      ? CannotTween<Key>
      : unknown
  : [MeantComponent<Name>] extends [never]
    ? Field extends 'x' | 'y'
      ? // A component's name has a capital, so this is a misspelt setting, such as "positon.x".
        Name extends Capitalize<string>
        ? unknown
        : CannotTween<Key>
      : unknown
    : NoSuchComponent<Name>;

type Move<Settings, Key, Given> =
  IsLiteral<Key> extends false
    ? unknown
    : Key extends BareKey<Bare<Settings>>
      ? Value<Given, BareValue<Bare<Settings>, Key>>
      : Key extends `${infer Name}.${infer Field}`
        ? Qualified<Key, Name, Field, Given>
        : CannotTween<Key>;

type Moves<Settings, Given> = { readonly [Key in keyof Given]: Move<Settings, Key, Given[Key]> };

type Step<Settings, Given> = {
  readonly [Key in keyof Given]: Key extends 'to' | 'from' | 'by'
    ? Moves<Settings, Given[Key]>
    : Key extends keyof TweenStep
      ? Given[Key]
      : NoSuchOption<Key>;
};

/** For `tween`, on an owner whose own settings are the fields of the built-in components `Settings`. */
export type CheckedTween<Settings, To, From, By, Steps> = TweenOptions<
  Checked<To, Moves<Settings, To>, TweenValues>,
  Checked<From, Moves<Settings, From>, TweenValues>,
  Checked<By, Moves<Settings, By>, TweenValues>,
  Checked<Steps, { readonly [At in keyof Steps]: Step<Settings, Steps[At]> }, readonly TweenStep[]>
>;
