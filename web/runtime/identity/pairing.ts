import { groupBy } from '../support/grouping.js';

export interface Clue<Thing> {
  /** Things that have the same key may be the same thing. None means that this clue cannot tell. */
  readonly key: (thing: Thing) => readonly unknown[] | undefined;
  /** What else it takes to pair the things that share a key, which is done in their order. */
  readonly needs: 'nothing' | 'as many on each side' | 'one on each side';
}

/**
 * Finds which of `former` each of `own` is, trying one clue after another on what is still unpaired. Only things of
 * the same class can pair. With `needsAll`, every clue needs as many on each side.
 */
export function pairByClues<Thing>(
  own: readonly Thing[],
  former: readonly Thing[],
  clues: readonly Clue<Thing>[],
  classOf: (thing: Thing) => unknown,
  needsAll = false,
): Map<Thing, Thing> {
  const pairs = new Map<Thing, Thing>();
  let [ours, theirs] = [own, former];
  for (const { key, needs } of clues) {
    if (ours.length === 0 || theirs.length === 0) break;
    const textOf = (thing: Thing): string | undefined => {
      const found = key(thing);
      return found && JSON.stringify([classOf(thing), found]);
    };
    const candidates = groupBy(theirs, textOf);
    for (const [text, left] of groupBy(ours, textOf)) {
      const right = text === undefined ? [] : (candidates.get(text) ?? []);
      if ((needsAll || needs !== 'nothing') && left.length !== right.length) continue;
      if (needs === 'one on each side' && left.length > 1) continue;
      left.slice(0, right.length).forEach((thing, index) => pairs.set(thing, right[index] as Thing));
    }
    const taken = new Set(pairs.values());
    [ours, theirs] = [ours.filter((each) => !pairs.has(each)), theirs.filter((each) => !taken.has(each))];
  }
  return pairs;
}
