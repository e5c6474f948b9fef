// An object that is moved in its map starts afresh there. What its `start` noted, such as a home to patrol around, is
// of the old place, and would take it back.

import { isSame } from '../document/records.js';
import { poseOf } from './joints.js';
import { partOf, type LooseNode } from './saved-nodes.js';

export const isMovedInMap = (before: LooseNode, after: LooseNode): boolean =>
  partOf(after, 'orrery.MapObject') !== undefined && !isSame(poseOf(before), poseOf(after));

/**
 * Gives a node the components that the map now makes. In a level that was made in play, the game's code may have added
 * others, and would not again, so those stay.
 */
export function restart(live: LooseNode, before: LooseNode, after: LooseNode, isFromSetUp: boolean): void {
  const isAdded = (type: string): boolean =>
    !partOf(before, type) && !partOf(after, type) && type !== 'orrery.Timers';
  // Whether its level of a world is loaded is not the object's own state.
  const isDormancy = (type: string): boolean => type === 'orrery.Dormant';
  const kept = live.components.filter(({ type }) => isDormancy(type) || (!isFromSetUp && isAdded(type)));
  live.components = [...structuredClone(after.components.filter(({ type }) => !isDormancy(type))), ...kept];
}
