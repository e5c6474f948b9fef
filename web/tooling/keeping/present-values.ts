import type { ReflectedType } from '../../runtime/components/reflected-type.js';
import { valueAt } from '../document/records.js';
import type { Tree } from '../tree.js';
import { componentChanges, isKeyOf, isSameType, snapshotsOf, valueKeys, type Change } from './differences.js';

interface Place {
  readonly tree: Tree;
  readonly id: number;
}

function snapshotOf({ tree, id }: Place) {
  const scene = tree.closest(id, 'scene') ?? 0;
  // It throws the reason, where a snapshot would only be missing.
  tree.describe(scene, [id], '');
  return snapshotsOf(tree, scene, [id])[0]?.[1];
}

/** The changes that make an edited node as it is in the playing game now: all of it, or one component. */
export function presentValues(playing: Place, edited: Place, only?: ReflectedType): Change[] {
  const [node, before, after] = [playing.id, snapshotOf(edited), snapshotOf(playing)];
  if (!before || !after) return [];
  // The fields of a scene, a layer or a camera are the record's own keys.
  const isAtTop = !!only && !after.components.some(({ type }) => isSameType(type, only));
  const isWanted = ([key, component]: readonly string[]): boolean =>
    !only ||
    (isAtTop
      ? only.fields.some(({ name }) => name === key)
      : key === 'components' && isKeyOf(only, component));
  const components = componentChanges(node, before, after).filter(
    (change) => !only || ('type' in change && isSameType(change.type, only)),
  );
  const values = valueKeys(before, after)
    .filter(isWanted)
    .map((keys): Change => ({ kind: 'value', node, keys, value: valueAt(after.record, keys) }));
  // A pose is relative to the parent that it has now.
  const isPlaced = playing.tree.kind(node) === 'entity' && (!only || only.name === 'Transform');
  return [
    ...(isPlaced ? [{ kind: 'reparent', node, parent: after.parent } as const] : []),
    ...components,
    ...values,
  ];
}
