// How the core describes its functions and methods. src/core/engine/wire.h explains the letters.

/** A key of an object of options, or a field that has a grammar: `Field` in src/core/schema/field.h. */
export interface OptionDescription {
  readonly name: string;
  readonly doc: string;
  readonly type: string;
  /** The type of a list's elements. */
  readonly of?: string;
  readonly min?: number;
  readonly max?: number;
  /** The names that it may be. */
  readonly options?: readonly string[];
  readonly declaredAs?: string;
  readonly grammar?: Grammar;
  readonly arity?: 'range' | 'several' | 'byName';
  readonly required?: boolean;
  readonly takesNames?: boolean;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly rivals?: readonly string[];
  readonly endless?: string;
  readonly pairedWith?: string;
  readonly example?: unknown;
}

/** `OptionsType` in src/core/schema/options.h. */
export interface Grammar {
  readonly name: string;
  readonly doc: string;
  readonly fields: readonly OptionDescription[];
  readonly variants?: readonly Grammar[];
  readonly isTypeOptional?: boolean;
  readonly bareKey?: string;
}

export interface ArgumentDescription {
  readonly name: string;
  readonly min?: number;
  readonly max?: number;
  readonly whole?: boolean;
  readonly optional?: boolean;
  readonly hint?: string;
  readonly options?: Grammar;
}

/** A method of a built-in component. */
export interface MethodDescription {
  readonly name: string;
  readonly doc: string;
  /** What the core calls it. */
  readonly function: string;
  /** For the result, for the component or its owner, and then for each argument. */
  readonly letters: string;
  readonly arguments: readonly ArgumentDescription[];
  readonly changes?: boolean;
  /** The type of a result that is JSON. */
  readonly returns?: string;
  /** A change that it makes first, which a recording must repeat. */
  readonly firstChange?: string;
}

/** A function whose calls are recorded. */
export interface Change {
  readonly function: string;
  /** Its name in a recording. */
  readonly name: string;
  /** Its first argument is a row's address. */
  readonly takesRow: boolean;
  /** Its second argument is the index of a component type. */
  readonly takesType: boolean;
}

/** The functions that are recorded, by their own names and by those in a recording. */
export class ChangeTable {
  readonly byFunction = new Map<string, Change>();
  readonly byName = new Map<string, Change>();

  constructor(json: string) {
    for (const [call, name, letters] of JSON.parse(json) as [string, string, string][]) {
      const change = { function: call, name, takesRow: letters[1] === 'r', takesType: letters[2] === 't' };
      this.byFunction.set(call, change);
      this.byName.set(name, change);
    }
  }
}
