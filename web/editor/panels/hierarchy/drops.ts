import type { Tree } from '../../../tooling/tree.js';
import { canPlace, type DragPayload } from '../../model/editing/drag-and-drop.js';
import { canEdit } from '../../model/editing/editing.js';
import { likelyLayer } from '../../model/editing/node-actions.js';
import { viewedScene } from '../../model/state.js';
import type { Row } from './rows.js';

export interface Drop {
  /** The row that shows it. */
  readonly row: number;
  readonly zone: 'before' | 'into' | 'after';
  readonly parent: number;
  readonly before: number | undefined;
}

/** On the scene as a whole, entities go to the top level of their layer, and an asset where a new entity would. */
function dropOnScene(tree: Tree, payload: DragPayload | undefined): Drop | undefined {
  const [first = 0] = payload?.type === 'nodes' ? payload.ids : [];
  const layer = canPlace(payload) ? likelyLayer(true) : tree.entity(first)?.layer.id;
  if (layer === undefined || !canEdit(layer)) return undefined;
  return { row: layer, zone: 'into', parent: layer, before: undefined };
}

/** Where a drop would go at this height within a row, from 0 to 1; undefined if it cannot be dropped there. */
export function dropAt(
  tree: Tree,
  payload: DragPayload | undefined,
  row: Row | undefined,
  share: number,
): Drop | undefined {
  if (!row || row.id === viewedScene())
    return viewedScene() === undefined ? undefined : dropOnScene(tree, payload);
  const { id, isOpen } = row;
  const ids = payload?.type === 'nodes' ? payload.ids : [];
  const carried = canPlace(payload) ? 'entity' : tree.kind(ids[0] ?? 0);
  const kind = tree.kind(id);
  if (!carried || !canEdit(id) || (kind !== carried && !(kind === 'layer' && carried === 'entity')))
    return undefined;

  const edge = carried === 'entity' ? 0.28 : 0.5;
  const zone = kind !== carried ? 'into' : share < edge ? 'before' : share >= 1 - edge ? 'after' : 'into';
  // Just under an open row is above its first child.
  const isInside = zone === 'into' || (zone === 'after' && isOpen === true && carried === 'entity');
  const parent = isInside ? id : (tree.parent(id) ?? 0);
  if (ids.some((moved) => moved === parent || tree.ancestors(parent).includes(moved))) return undefined;
  if (carried !== 'entity' && ids.some((moved) => tree.parent(moved) !== parent)) return undefined;
  const siblings = zone === 'after' ? tree.children(parent) : [];
  return { row: id, zone, parent, before: zone === 'before' ? id : siblings[siblings.indexOf(id) + 1] };
}
