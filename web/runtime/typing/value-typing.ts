// Checks the values that code gives to components. Nothing here exists at run time.
//
// Each type takes what was given, and makes the type that it should have had. So the compiler points at the one value
// that is wrong, and a component that TypeScript has not been told of can stand beside those that it has.

import type { units } from '../../bridge/layout.js';
import type { BuiltInValues } from '../built-in-types.js';
import type { Point, VectorLike } from '../components/vector.js';
import type { ComponentList, Properties } from '../objects/spawner.js';
import type { Components, KnownComponent, MeantComponent, OneName } from './component-typing.js';
import type { Checked, Infer, IsLiteral, IsUnion, Meant } from './spelling.js';

type Unit = keyof typeof units.angle | keyof typeof units.duration;

/** A declaration says only what a field reads as, so a number may be a duration, and text a colour or an asset. */
export type Written<Read> = Read extends number
  ? number | `${number}${Unit | ''}`
  : Read extends boolean
    ? boolean | `${boolean}`
    : Read extends string
      ? string extends Read
        ? string | number | boolean | URL | null
        : Read
      : Read extends Point
        ? VectorLike
        : Read extends readonly (infer Item)[]
          ? readonly Written<Item>[]
          : Read;

export type OwnFields<Name extends keyof Components> = {
  [
    Field in keyof Components[Name] as Components[Name][Field] extends (...values: never[]) => unknown
      ? never
      : Field
  ]-?: Components[Name][Field];
};

type ValuesOf<Name> = Name extends keyof Components
  ? { [Field in keyof OwnFields<Name>]: Written<OwnFields<Name>[Field]> }
  : Name extends keyof BuiltInValues
    ? BuiltInValues[Name]
    : never;

type ItemOf<Wanted> = Wanted extends readonly (infer Item)[] ? Item : never;

/**
 * The parts of a value that cannot be right. A type that only says too little may be: in a variable, `'static'` is a
 * `string` and `[1, 2]` a `number[]`, and a property of a map's object is `unknown`.
 */
type Wrong<Given, Wanted> = unknown extends Given
  ? never
  : Given extends Wanted | undefined
    ? never
    : Given extends string
      ? [IsLiteral<Given>, Extract<Wanted, string>] extends [true, unknown] | [false, never]
        ? Given
        : never
      : Given extends readonly (infer Item)[]
        ? [ItemOf<Wanted>] extends [never]
          ? Given
          : number extends Given['length']
            ? Wrong<Item, ItemOf<Wanted>>
            : Extract<{ length: Given['length'] }, LengthOf<Wanted>> extends never
              ? Given
              : Wrong<Item, ItemOf<Wanted>>
        : [Given, Point] extends [{ x: infer X; y: infer Y }, Wanted]
          ? Wrong<X | Y, number>
          : true extends Fits<Given, Exclude<Extract<Wanted, object>, readonly unknown[]>>
            ? never
            : Given;

type WrongMembers<Given, Wanted> = {
  [Key in keyof Given]-?: Key extends keyof Wanted
    ? Wrong<Given[Key], Wanted[Key]>
    : Given[Key] extends undefined
      ? never
      : Key;
}[keyof Given];

/** Whether it may be one of these objects, such as a particle's action: it has their keys, and no wrong value. */
type Fits<Given, Wanted> = Wanted extends unknown
  ? Given extends { [Key in keyof Wanted]: unknown } & object
    ? [WrongMembers<Given, Wanted>] extends [never]
      ? true
      : false
    : false
  : never;

type LengthOf<Wanted> = Wanted extends readonly unknown[] ? { length: Wanted['length'] } : never;

export type Value<Given, Wanted> = [Wrong<Given, Wanted>] extends [never] ? Given | Wanted : Wanted;

/** No value has this type or the next. They are here for the compiler to print. */
interface NoSuchField<Name, Field> {
  readonly mistake: [Name, Field];
}

export interface NoSuchComponent<Name> {
  readonly mistake: Name;
}

/** A built-in's fields are all known. One of the author's may have more than were declared. */
export type IsMisspelt<Name, Field, Known> = Name extends keyof Components
  ? [Meant<Field, Known>] extends [never]
    ? false
    : true
  : IsLiteral<Field>;

type FieldOf<Name, Field, Given> = Field extends keyof ValuesOf<Name>
  ? Value<Given, ValuesOf<Name>[Field]>
  : IsMisspelt<Name, Field, keyof ValuesOf<Name>> extends true
    ? NoSuchField<Name, Field>
    : unknown;

/** The fields that were not given are there for an editor to offer. */
type Fields<Name, Given> = {
  readonly [Field in keyof Given | keyof ValuesOf<Name>]?:
    FieldOf<Name, Field, Field extends keyof Given ? Given[Field] : never> | undefined;
};

type Kind<Name> = Name extends unknown
  ? OneName<Name> & KnownComponent extends never
    ? 'other'
    : 'known'
  : never;

/** For `add`. It is a look-up for the same reason as `CheckedName`. */
export type CheckedValues<Name, Given> =
  Infer<Given> | { known: Checked<Given, object & Fields<Name, Given>, object>; other: object }[Kind<Name>];

type ByName<Given> = {
  readonly [Name in keyof Given | KnownComponent]?: Name extends KnownComponent
    ? Fields<Name, Name extends keyof Given ? NonNullable<Given[Name]> : unknown> | undefined
    : [MeantComponent<Name>] extends [never]
      ? unknown
      : NoSuchComponent<Name>;
};

type Listed<Item> = Item extends string
  ? [MeantComponent<Item>] extends [never]
    ? Item
    : MeantComponent<Item>
  : ByName<Item>;

/** For the `components` of `spawn`. */
export type CheckedComponents<Given> = Checked<
  Given,
  Given extends readonly unknown[] ? { readonly [At in keyof Given]: Listed<Given[At]> } : ByName<Given>,
  ComponentList
>;

/** For the `properties` of `spawn`. Only those such as "Body.mass" name a field for certain. */
export type CheckedProperties<Given> = Checked<
  Given,
  {
    readonly [Key in keyof Given]: Key extends `${infer Name extends KnownComponent}.${infer Field}`
      ? FieldOf<Name, Field, Given[Key]>
      : Given[Key];
  },
  Properties
>;

type NamesIn<Item> = [Item] extends [string]
  ? OneName<Item>
  : { [Name in keyof Item]-?: undefined extends Item[Name] ? never : OneName<Name> }[keyof Item];

/** The components that an entity is sure to have, if it was spawned with these. */
export type GivenNames<Given> =
  IsUnion<Given> extends false
    ? Given extends readonly unknown[]
      ? number extends Given['length']
        ? never
        : { [At in keyof Given]: NamesIn<Given[At]> }[number]
      : NamesIn<Given>
    : never;
