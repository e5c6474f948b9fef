import type { ReflectedField } from '../../../runtime/components/fields.js';

export interface WidgetProps {
  readonly label: string;
  readonly field: Omit<ReflectedField, 'offset'>;
  /** One for each selected node, with the leading one first. */
  readonly values: readonly unknown[];
  /** Sets each node's value from its own, so that one axis of several vectors can be set alone. */
  readonly onChange: (update: (old: unknown) => unknown) => void;
}

export const mixedMark = '—';

export function isMixed(values: readonly unknown[]): boolean {
  const first = JSON.stringify(values[0]);
  return values.some((value) => JSON.stringify(value) !== first);
}
