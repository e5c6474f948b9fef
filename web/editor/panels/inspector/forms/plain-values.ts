// The core gives a field's value in one spelling, but JSON data stays as its author wrote it.

import { units } from '../../../../bridge/layout.js';
import { isData } from '../../../../tooling/document/records.js';
import { toHexColor } from '../colors.js';
import type { PlainForm } from './form.js';

const factors = new Map(Object.entries({ '': 1, ...units.angle, ...units.duration }));

function toNumber(value: unknown): number | undefined {
  if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
  const [, digits, unit = ''] = /^\s*(\S*?[\d.])\s*([a-z]*)\s*$/.exec(value) ?? [];
  const number = Number(digits) * (factors.get(unit) ?? NaN);
  return Number.isFinite(number) ? number : undefined;
}

/** The value as its widget takes it, if it can. */
export function forWidget({ type, options }: PlainForm, value: unknown): unknown {
  if (type === 'color') return toHexColor(value);
  if (type === 'enum') return options?.find((option) => option === value);
  if (type === 'boolean') return typeof value === 'boolean' ? value : undefined;
  if (type === 'string' || type === 'asset') return typeof value === 'string' ? value : undefined;
  if (type !== 'vector2') return toNumber(value);
  const parts = (isData(value) ? [value.x, value.y] : [value].flat()).map(toNumber);
  return parts.length === 2 && !parts.includes(undefined) ? parts : undefined;
}
