import { isNode, type Item } from './inventory.js';

interface Clue {
  /** Things that have the same key may be the same thing. None means that this clue cannot tell. */
  readonly key: (item: Item) => readonly unknown[] | undefined;
  /** When those that share a key are paired, in order. */
  readonly needs: 'nothing' | 'as many on each side' | 'one on each side';
}

const label = (item: Item): unknown[] => [item.name, item.definition, item.components];

/** Surest first. What stays in doubt is left unpaired, since a dead object is better than a wrong one. */
const clues: readonly Clue[] = [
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
];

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
  const pairUp = (isInTurn: (item: Item) => boolean): void => {
    let [ours, theirs] = [own.filter(isInTurn), former.filter(isInTurn)];
    for (const { key, needs } of clues) {
      const groups = new Map<string, [Item[], Item[]]>();
      const file = (item: Item, owner: number | undefined, side: 0 | 1): void => {
        const found = key(item);
        if (!found) return;
        const text = JSON.stringify([item.kind, owner, found]);
        const group = groups.get(text) ?? [[], []];
        groups.set(text, group);
        group[side].push(item);
      };
      for (const item of ours) file(item, item.owner && ids.get(item.owner), 0);
      for (const item of theirs) file(item, item.owner, 1);
      const taken = new Set<Item>();
      for (const [left, right] of groups.values()) {
        if (needs !== 'nothing' && left.length !== right.length) continue;
        if (needs === 'one on each side' && left.length > 1) continue;
        right.forEach((other, index) => {
          const item = left[index];
          if (!item) return;
          pairs.set(item, other);
          taken.add(other);
          if (isNode(item)) ids.set(item.number, other.number);
        });
      }
      [ours, theirs] = [ours.filter((item) => !pairs.has(item)), theirs.filter((item) => !taken.has(item))];
    }
  };
  // Each is looked for under its owner, so the owners go first.
  pairUp((item) => isNode(item) && item.owner === 0);
  pairUp((item) => isNode(item) && item.owner !== 0);
  pairUp((item) => !isNode(item));
  return pairs;
}
