// How TypeScript tells a misspelt name from one that has not been declared. Nothing here exists at run time.

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it stands for `fields: {}`
export type NoFields = {};

/**
 * Add `complete: true` to say that `Components` lists every component of yours, with all of its fields. Any other name
 * is then an error, and not only one that is nearly a known name.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- authors fill it in
export interface ComponentChecks {}

/** Always `never`. In a parameter's type, it has TypeScript infer `Given` from the argument. */
export type Infer<Given> = Given extends never ? Given : never;

/**
 * A parameter that takes `Right`, which is what `Given` should have been. If it is, any `Loose` will do: from an argument
 * that is one of several shapes, TypeScript infers only one.
 */
export type Checked<Given, Right, Loose> = Infer<Given> | Right | ([Given] extends [Right] ? Loose : never);

/** Whether at most one letter has been added, dropped or changed, or two have been swapped. */
type IsNear<A, B> = [A, B] extends [`${infer A1}${infer RestA}`, `${infer B1}${infer RestB}`]
  ? A1 extends B1
    ? IsNear<RestA, RestB>
    : RestA extends RestB | B
      ? true
      : A extends RestB
        ? true
        : RestA extends `${B1}${infer Tail}`
          ? RestB extends `${A1}${Tail}`
            ? true
            : false
          : false
  : `${A & string}${B & string}` extends `${string}${infer Rest}`
    ? Rest extends ''
      ? true
      : false
    : true;

/** Those of `Known` that `Name` nearly is. They must begin alike, since a Ball is no misspelt Wall. */
type Near<Name extends string, Known> = Known extends string
  ? Lowercase<Name> extends `${infer First}${infer Rest}`
    ? Lowercase<Known> extends `${First}${infer KnownRest}`
      ? IsNear<Rest, KnownRest> extends true
        ? Known
        : never
      : never
    : never
  : never;

/** False for `string` and for a pattern such as `enemy${number}`, whose text is known only when the game runs. */
export type IsLiteral<Name> = NoFields extends Record<Name & string, 1> ? false : true;

export type IsUnion<Type, All = Type> = Type extends unknown ? ([All] extends [Type] ? false : true) : never;

/** What was meant in place of a name that may be one of the author's own, or `never` if the name may stand. */
export type Meant<Name, Known> = Name extends Known
  ? never
  : IsLiteral<Name> extends false
    ? never
    : [Near<Name & string, Known>] extends [never]
      ? ComponentChecks extends { complete: true }
        ? Known
        : never
      : Near<Name & string, Known>;
