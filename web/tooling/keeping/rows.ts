// The author's edits as a list to choose from.

import { isOfPose, isVector, nodesOf, type Change } from './differences.js';
import type { PlayEdit } from './edit-tracker.js';

/** Edits that are kept or left together, such as all those to one field. */
export interface EditRow {
  readonly subject: string;
  readonly what: string;
  /** The latest value, if it is about one. */
  readonly value: string;
  readonly edits: readonly PlayEdit[];
}

const verbs = { add: 'Add', remove: 'Remove', enable: 'Enable', disable: 'Disable' };

function whatOf(change: Change): string {
  if (change.kind === 'value') return change.keys.slice(change.keys[0] === 'components' ? 1 : 0).join('.');
  if ('type' in change) return `${verbs[change.kind]} ${change.type.name}`;
  if (change.kind === 'sortComponents') return 'Reorder components';
  if (change.kind === 'sortChildren') return 'Reorder children';
  return change.kind === 'reparent' ? 'Reparent' : change.kind === 'delete' ? 'Delete' : 'Create';
}

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toFixed(3)) : value;

function valueOf(edits: readonly PlayEdit[]): string {
  let shown: unknown;
  let axes: (number | undefined)[] = [];
  for (const { change } of edits) {
    if (change.kind !== 'value') return '';
    const { value, axis } = change;
    if (axis !== undefined && isVector(value)) axes[axis] = value[axis];
    else axes = isVector(value) ? [...value] : [];
    shown =
      change.keys.at(-1) === 'rotation' ? `${Math.round((Number(value ?? 0) * 180) / Math.PI)}°` : value;
  }
  const parts = axes.flatMap((part, axis) =>
    part === undefined ? [] : `${'xy'[axis]} ${String(rounded('', part))}`,
  );
  if (parts.length > 0) return parts.join(', ');
  return shown === undefined ? 'default' : typeof shown === 'string' ? shown : JSON.stringify(shown, rounded);
}

export function rowsOf(edits: readonly PlayEdit[]): EditRow[] {
  const groups = new Map<string, PlayEdit[]>();
  const created = new Map<number, string>();
  const reparented = new Set<number>();
  for (const edit of edits) {
    const { change } = edit;
    const { node, kind } = change;
    if (kind === 'reparent') reparented.add(node);
    // A new node is kept with all that was done to it, and a new parent with the pose that goes with it.
    const isPose = kind === 'value' && reparented.has(node) && isOfPose(change.keys);
    const key = created.get(node) ?? `${node} ${isPose ? 'Reparent' : whatOf(change)}`;
    if (kind.startsWith('create')) for (const id of nodesOf(change)) created.set(id, key);
    if (!groups.get(key)?.push(edit)) groups.set(key, [edit]);
  }
  return [...groups.values()].flatMap((group) => {
    const [first, last] = [group[0], group.at(-1)];
    if (!first || !last) return [];
    const isOneNode = first.change.kind !== 'createEntities' || first.change.parents.size === 1;
    const isAboutFirst = isOneNode && last.change.node === first.change.node;
    if (isAboutFirst && first.change.kind === 'createEntities' && last.change.kind === 'delete') return [];
    const { subject } = isAboutFirst ? last : first;
    return { subject, what: whatOf(first.change), value: valueOf(group), edits: group };
  });
}
