import type { Heap } from '../../bridge/heap.js';
import { RowAt, RowFlag } from '../../bridge/layout.js';
import type { ComponentType } from '../components/component-types.js';
import { RosterEntry as Entry } from './roster-entry.js';

/**
 * Brings a type's roster into line with the rows at the front of a list that are its own and on entities, and counts
 * them. `from` and `end` are in words. A roster has all that a hook's call needs side by side, and changes little
 * from tick to tick.
 */
export function updateRoster(type: ComponentType, heap: Heap, from: number, end: number): number {
  const { roster } = type;
  const revision = type.runningRevision;
  if (revision === type.rosterRevision) return roster.length / Entry.size;
  let { i32 } = heap;
  let filled = 0;
  let at = from;
  // A loop with no call in it is several times as quick, and often all there is to do.
  for (; at < end && filled < roster.length; at++, filled += Entry.size)
    if (roster[filled] !== i32[(i32[at] ?? 0) >> 2]) break;
  for (let old = filled; at < end; at++, filled += Entry.size) {
    const row = i32[at] ?? 0;
    const stamp = i32[row >> 2] ?? 0;
    // Rows come oldest first, so those with lower stamps have left.
    while (old < roster.length && (roster[old] as number) < stamp) old += Entry.size;
    if (old < roster.length && roster[old] === stamp) {
      if (old !== filled)
        for (let part = 0; part < Entry.size; part++) roster[filled + part] = roster[old + part];
      old += Entry.size;
      continue;
    }
    if (heap.half(row + RowAt.type) !== type.index || (heap.byte(row + RowAt.flags) & RowFlag.onEntity) === 0)
      break;
    const { object, owner } = type.handleAt(row);
    // Asking for a node's name may have grown the memory.
    ({ i32 } = heap);
    roster[filled] = stamp;
    roster[filled + Entry.row] = row;
    roster[filled + Entry.object] = object;
    roster[filled + Entry.owner] = owner.node;
    if (old === filled) old += Entry.size;
  }
  roster.length = filled;
  type.rosterRevision = revision;
  return filled / Entry.size;
}
