// Checks the fields that a tween names, and their values, as value-typing.ts does. Nothing here exists at run time.

import type { BuiltInTweens } from '../built-in-types.js';
import type { Components, MeantComponent } from './component-typing.js';
import type { Checked, IsLiteral } from './spelling.js';
import type { TweenOptions, TweenStep, TweenValues } from '../../modules/flow/timers.js';
import type { IsMisspelt, NoSuchComponent, OwnFields, Value, Written } from './value-typing.js';
import type { Point, VectorLike } from '../components/vector.js';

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
