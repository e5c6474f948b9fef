import { groupBy } from '../support/grouping.js';
import { isNode, type Item } from './inventory.js';
import { type Clue, pairByClues } from './pairing.js';

const label = (item: Item): unknown[] => [item.name, item.definition, item.components];

/** Surest first. What stays in doubt is left unpaired, since a dead object is better than a wrong one. */
const clues: readonly Clue<Item>[] = [
  { key: (item) => (item.idInMap ? [item.idInMap, item.definition] : undefined), needs: 'nothing' },
  { key: (item) => [label(item), item.place, item.values], needs: 'nothing' },
  { key: (item) => [label(item), item.values], needs: 'one on each side' },
  { key: (item) => [label(item), item.place], needs: 'one on each side' },
  { key: (item) => (item.idInMap ? undefined : label(item)), needs: 'as many on each side' },
  { key: (item) => (item.name ? [item.name, item.place] : undefined), needs: 'one on each side' },
  { key: (item) => (item.name && !item.idInMap ? [item.name] : undefined), needs: 'as many on each side' },
  // One with no name, to which the update has added a component.
  {
    key: ({ name, components: [first], place }) => (!name && first ? [first, place] : undefined),
    needs: 'one on each side',
  },
  // Play may have given a section another scene, which would be lost if it were made anew.
  { key: ({ kind }) => (kind === 'section' ? [] : undefined), needs: 'nothing' },
];

/** Pairs two lists that have the same owner. */
const pairUp = (own: readonly Item[], former: readonly Item[], needsAll = false): Map<Item, Item> =>
  pairByClues(own, former, clues, ({ kind }) => kind, needsAll);

/** The entities of `items` that are not `isPaired`, by the owner at the top of each one's chain. */
function leftOver(items: readonly Item[], isPaired: (item: Item) => boolean): Map<number, Item[]> {
  const entities = items.filter(({ kind }) => kind === 'entity');
  const tops = new Map<number, number>();
  for (const { number, owner } of entities) tops.set(number, tops.get(owner) ?? owner);
  return groupBy(
    entities.filter((item) => !isPaired(item)),
    ({ number }) => tops.get(number) ?? 0,
  );
}

/**
 * Pairs what this set-up made with what a former one made. `ids` has the former ids of the nodes that are paired
 * already, by their own, and gets those of the new pairs.
 */
export function matchItems(
  own: readonly Item[],
  former: readonly Item[],
  ids: Map<number, number>,
): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const taken = new Set<Item>();
  const [ours, theirs] = [groupBy(own, ({ owner }) => owner), groupBy(former, ({ owner }) => owner)];
  /** Pairs of owners whose things have yet to be paired. It is no recursion, as a tree may be of any depth. */
  const owners: [number, number][] = [[0, 0], ...ids];
  const accept = (item: Item, other: Item): void => {
    pairs.set(item, other);
    taken.add(other);
    if (!isNode(item)) return;
    ids.set(item.number, other.number);
    owners.push([item.number, other.number]);
  };
  const descend = (): void => {
    for (let next; (next = owners.pop());) {
      const left = ours.get(next[0])?.filter((item) => !pairs.has(item)) ?? [];
      const right = theirs.get(next[1])?.filter((item) => !taken.has(item)) ?? [];
      for (const [item, other] of pairUp(left, right)) accept(item, other);
    }
  };
  descend();
  // An update may have given an entity another parent, so the rest are looked for in their whole scene.
  const formerRest = leftOver(former, (item) => taken.has(item));
  for (const [top, rest] of leftOver(own, (item) => pairs.has(item))) {
    const moved = pairUp(rest, formerRest.get(ids.get(top) ?? -1) ?? [], true);
    // Parents come first, and settle who their children are.
    for (const item of rest) {
      const other = moved.get(item);
      if (!other || pairs.has(item) || taken.has(other)) continue;
      accept(item, other);
      descend();
    }
  }
  return pairs;
}
