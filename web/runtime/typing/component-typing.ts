// What TypeScript can work out about a component from its name or its spec. Nothing here exists at run time.

import type { BuiltInComponents } from '../built-in-types.js';
import type { Component } from '../components/component.js';
import type { Point, Vector } from '../components/vector.js';
import type { Entity } from '../objects/entity.js';
import type { System } from '../objects/system.js';
import type { Infer, IsLiteral, IsUnion, Meant } from './spelling.js';

/**
 * Your own components by name. Add to it, and `get`, `add` and `extends` know their fields and methods:
 *
 * ```ts
 * declare module 'orrery2d' {
 *   interface Components {
 *     Shield: { charge: number; absorb(damage: number): void };
 *   }
 * }
 * ```
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- authors fill it in
export interface Components {}

/** What every component has. Unlike `Component`, it takes no other name, so a misspelt field is an error. */
export type ComponentBasics = Pick<Component, 'local' | 'entity' | 'system'>;

/** Any text, but an editor offers the known names. */
export type ComponentName = keyof (Components & BuiltInComponents) | (string & {});

export type KnownComponent = keyof (Components & BuiltInComponents);

/** What was meant in place of a misspelt name, or `never`. Until the author declares one, any name may be theirs. */
export type MeantComponent<Name> = [keyof Components] extends [never]
  ? never
  : Name extends `orrery.${keyof BuiltInComponents}`
    ? never
    : Meant<Name, KnownComponent>;

/** Each of these names, or what was meant in its place. */
export type Spelt<Name> = Name extends unknown
  ? [MeantComponent<Name>] extends [never]
    ? Name
    : MeantComponent<Name>
  : never;

type Verdict<Name> = Name extends unknown
  ? [MeantComponent<Name>] extends [never]
    ? 'fine'
    : 'misspelt'
  : never;

/** As `Spelt`, for one name. Unlike a conditional type, a look-up takes a name whose type is a type parameter. */
export type CheckedName<Name> = Infer<Name> | { fine: Name; misspelt: MeantComponent<Name> }[Verdict<Name>];

/** The component of that name: yours, else a built-in, else one whose fields are unknown. */
export type ComponentNamed<Name> = Name extends keyof Components
  ? Components[Name] & ComponentBasics
  : Name extends keyof BuiltInComponents
    ? BuiltInComponents[Name]
    : Component;

interface ValueByType {
  number: number;
  integer: number;
  angle: number;
  duration: number;
  boolean: boolean;
  string: string;
  color: string;
  asset: string;
  vector2: Vector;
  entity: Entity | null;
}

type Named<Type> = Type extends keyof ValueByType ? ValueByType[Type] : unknown;

type ItemOf<Spec> = Spec extends { options: readonly (infer Option)[] }
  ? Option
  : Spec extends { of: infer Type }
    ? Type extends 'vector2'
      ? Readonly<Point>
      : Named<Type>
    : unknown;

type Widened<Value> = Value extends number
  ? number
  : Value extends boolean
    ? boolean
    : Value extends string
      ? string
      : unknown;

type Implied<Default> = Default extends readonly [number, number] | Readonly<Point>
  ? Vector
  : Default extends readonly []
    ? readonly unknown[]
    : Default extends readonly (infer Item)[]
      ? readonly Widened<Item>[]
      : Widened<Default>;

type FieldValue<Spec> = Spec extends { type: 'list' } | { of: string }
  ? readonly ItemOf<Spec>[]
  : Spec extends { options: readonly (infer Option)[] }
    ? Option
    : Spec extends { type: infer Type }
      ? Named<Type>
      : Implied<Spec extends { default: infer Default } ? Default : Spec>;

/** What reading each of a spec's `fields` gives. Declare them `as const` to use this in `Components`. */
export type FieldValues<Fields> = { -readonly [Name in keyof Fields]: FieldValue<Fields[Name]> };

/** `Omit` loses the type that a setter takes, so it is used only where there is something to leave out. */
type Without<Members, Names> = [Names & keyof Members] extends [never]
  ? Members
  : Omit<Members, Names & string>;

type Inherited<Base, Own> = [Base] extends [never]
  ? ComponentBasics
  : Base extends keyof Components
    ? Without<Components[Base], Own> & ComponentBasics
    : Component;

type VectorNames<Values> = {
  [Name in keyof Values]: Values[Name] extends Vector ? Name : never;
}[keyof Values];

/**
 * A mapped type has one type for reading and writing, so only an accessor that is spelled out in `Components` lets a
 * vector take `[x, y]`. Those that are declared there replace the inferred ones.
 */
type WithDeclaredVectors<Values, Name> = Name extends keyof Components
  ? [VectorNames<Values> & keyof Components[Name]] extends [never]
    ? Values
    : Omit<Values, VectorNames<Values> & keyof Components[Name]> & Components[Name]
  : Values;

/** `this` in a hook or a method. */
export type Self<Fields, Methods, Base, Name = string, Needs = never> = string extends keyof Fields
  ? Component
  : WithDeclaredVectors<FieldValues<Fields>, Name> &
      Methods &
      OnEntity<Needs> &
      Inherited<Base, keyof Fields | keyof Methods>;

/** A component that needs a built-in is on an entity. */
type OnEntity<Needs> = [Extract<Needs, Exclude<keyof BuiltInComponents, keyof Components>>] extends [never]
  ? unknown
  : { readonly entity: Match<Needs> };

/** An owner that is sure to have the components that a spec `needs`. */
export type Having<Owner, Needs> = [Needs] extends [never]
  ? Owner
  : string extends Needs
    ? Owner
    : { get<Name extends Needs>(name: Name): ComponentNamed<Name> } & Owner;

/** An entity that is sure to have these components, as in `EntityWith<'Body' | 'Sprite'>`. */
export type EntityWith<Names extends ComponentName> = Having<Entity, Spelt<Names>>;

/** A system whose `query` has these components, for annotating the owner in its hooks. */
export type SystemWith<Names extends ComponentName> = {
  readonly entities: readonly Match<Names>[];
  readonly added: readonly Match<Names>[];
} & System;

/** The name, unless it could be any of several. */
export type OneName<Name> = IsUnion<Name> extends true ? never : IsLiteral<Name> extends true ? Name : never;

/**
 * A `get` that is sure of these names. Any entity may stand in for one that has it, so that
 * `query('Body').includes(entity)` compiles: overloads are compared with `Name` erased, which the test here sees. The
 * second can never be called, and only makes the first an overload.
 */
interface Holding<Names> {
  get<Name extends Names>(name: Name): [unknown] extends [Name] ? Name : ComponentNamed<Name>;
  get(name: never, never: never): unknown;
}

/** An entity that the engine has found or made with these components. */
export type Match<Names> = [Names] extends [never] ? Entity : Holding<Names> & Entity;

declare const proof: unique symbol;

/** What `has` proves. The mark makes it news even the second time, or the other branch would narrow to `never`. */
export type Has<Name, Owner> = Holding<OneName<Name>> & { readonly [proof]?: [Name, Owner] } & Owner;
