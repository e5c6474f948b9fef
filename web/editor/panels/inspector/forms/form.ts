// A form describes JSON that has a grammar of its own, so that it can be edited with the ordinary widgets.

import type { FieldType } from '../../../../runtime/components/fields.js';
import { filterKeys, isData, isSame, type Data } from '../../../../tooling/document/records.js';

export interface PlainForm {
  readonly kind: 'plain';
  readonly type: FieldType;
  readonly min?: number;
  readonly max?: number;
  readonly options?: readonly string[];
}

/** One value or [low, high]. */
export interface RangeForm {
  readonly kind: 'range';
  readonly of: PlainForm;
  /** A word that may stand for no limit. */
  readonly endless?: string;
}

export interface ListForm {
  readonly kind: 'list';
  readonly of: PlainForm | ChoiceForm;
  readonly min: number;
  readonly max?: number;
  /** A list of one is written as its item. */
  readonly allowsBare?: boolean;
  /** Something else decides its length. */
  readonly isFixed?: boolean;
}

export interface Member {
  readonly form: Form;
  /** What it is added with, which the engine must accept. */
  readonly start: unknown;
  readonly doc: string;
  /** Unless a rival is there. */
  readonly isRequired?: boolean;
  /** Members that cannot be there along with it. One side's word is enough. */
  readonly rivals?: readonly string[];
}

export type Members = Readonly<Record<string, Member>>;

interface ObjectForm {
  /** Gives the object that a shorthand stands for, and anything else as it is. */
  readonly expand?: (value: unknown) => unknown;
  /** Restores what must hold between members, after one has changed. */
  readonly mend?: (value: Data) => Data;
}

export interface RecordForm extends ObjectForm {
  readonly kind: 'record';
  readonly members: Members;
}

/** An object whose `type` decides its other members. */
export interface ChoiceForm extends ObjectForm {
  readonly kind: 'choice';
  readonly types: Readonly<Record<string, Members>>;
  readonly allowsNone?: boolean;
}

/** An object whose keys are the author's. */
export interface NamedForm {
  readonly kind: 'named';
  readonly of: RecordForm;
  readonly noun: string;
}

/** `frames` is a list of numbers and names, typed on one line. */
export type Form =
  PlainForm | RangeForm | ListForm | RecordForm | ChoiceForm | NamedForm | { readonly kind: 'frames' };

const areRivals = (members: Members, a: string, b: string): boolean =>
  !!members[a]?.rivals?.includes(b) || !!members[b]?.rivals?.includes(a);

/** With every member that it must have. */
export function completed(members: Members, value: Data): Data {
  const result = { ...value };
  for (const [key, { isRequired, start }] of Object.entries(members)) {
    const isDue =
      isRequired && !Object.keys(result).some((other) => other === key || areRivals(members, key, other));
    if (isDue) result[key] = start;
  }
  return result;
}

export function withAdded(members: Members, value: Data, key: string): Data {
  const kept = filterKeys(value, (other) => !areRivals(members, key, other));
  return completed(members, { ...kept, [key]: members[key]?.start });
}

/** Keeps the members that the two types read in the same way. */
export function withType({ types }: ChoiceForm, value: Data, type: string): Data {
  const [before = {}, after = {}] = [types[value.type as string], types[type]];
  const kept = filterKeys(value, (key) => key in after && isSame(before[key]?.form, after[key]?.form));
  return completed(after, { type, ...kept });
}

/** The value as an object. Null has no members, and what is not an object gives nothing. */
export function expanded(form: RecordForm | ChoiceForm, value: unknown): Data | undefined {
  if (value === null) return {};
  const object =
    form.expand?.(value) ?? (typeof value === 'string' && form.kind === 'choice' ? { type: value } : value);
  return isData(object) ? filterKeys(object, (key) => object[key] !== null) : undefined;
}

export function membersOf(form: RecordForm | ChoiceForm, value: Data): Members {
  return form.kind === 'record' ? form.members : (form.types[value.type as string] ?? {});
}
