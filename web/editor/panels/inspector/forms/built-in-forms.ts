// The forms of the built-in components' JSON fields, made from the core's grammars.

import { grammars } from '../../../../bridge/generated/grammars.js';
import type { Grammar, OptionDescription } from '../../../../bridge/reflection.js';
import { isData, type Data } from '../../../../tooling/document/records.js';
import type { ChoiceForm, Form, Members, PlainForm, RecordForm } from './form.js';

function membersOf({ fields }: Grammar): Members {
  return Object.fromEntries(
    fields.map((key) => [
      key.name,
      { form: formOf(key), start: key.example, doc: key.doc, isRequired: key.required, rivals: key.rivals },
    ]),
  );
}

/** Spreads a list evenly from 0 to 1 when the one that it is paired with has changed its length. */
function withPairsEven({ fields }: Grammar, value: Data): Data {
  const mended = { ...value };
  for (const { name, pairedWith = '' } of fields) {
    const [own, other] = [value[name], value[pairedWith]];
    if (Array.isArray(own) && Array.isArray(other) && own.length !== other.length)
      mended[name] = other.map((_, index) => Number((index / (other.length - 1)).toFixed(3)));
  }
  return mended;
}

function objectFormOf(grammar: Grammar): RecordForm | ChoiceForm {
  const { variants, bareKey, isTypeOptional } = grammar;
  const first = variants && { type: variants[0]?.name };
  const expand = (value: unknown): unknown => {
    const isBare = Array.isArray(value) || (isData(value) && 'x' in value);
    if (bareKey !== undefined && isBare) return { ...first, [bareKey]: value };
    return isTypeOptional && isData(value) ? { ...first, ...value } : undefined;
  };
  if (!variants) return { kind: 'record', expand, members: membersOf(grammar) };
  return {
    kind: 'choice',
    expand,
    mend: (value) => withPairsEven(variants.find(({ name }) => name === value.type) ?? grammar, value),
    types: Object.fromEntries(variants.map((variant) => [variant.name, membersOf(variant)])),
  };
}

function formOf(key: OptionDescription): Form {
  const { arity, min, max, options } = key;
  const type = (options ? 'enum' : (key.of ?? key.type)) as PlainForm['type'];
  const plain: PlainForm = { kind: 'plain', type, min, max, options };
  const one = key.grammar ? objectFormOf(key.grammar) : plain;
  if (arity === 'range') return { kind: 'range', of: plain, endless: key.endless };
  if (one.kind === 'record')
    return arity === 'byName' ? { kind: 'named', of: one, noun: key.name.replace(/s$/, '') } : one;
  if (arity !== 'several' && key.type !== 'list') return one;
  if (type === 'integer') return { kind: 'frames' };
  if (arity === 'several') return { kind: 'list', of: one, min: 1, allowsBare: true };
  return {
    kind: 'list',
    of: one,
    min: key.minItems ?? 0,
    max: key.maxItems,
    isFixed: key.pairedWith !== undefined,
  };
}

/** By "Component.field". A whole field may be null. */
export const builtInForms: Readonly<Record<string, Form | undefined>> = Object.fromEntries(
  Object.entries(grammars).map(([name, field]) => {
    const form = formOf(field);
    return [name, form.kind === 'choice' ? { ...form, allowsNone: true } : form];
  }),
);
