// Works out which of the things in a save are the ones that this game's objects stand for.

import { birthOf, itemsIn, withBirths, type KnownSave, type Past } from '../identity/identities.js';
import {
  emptyInventory,
  isNode,
  itemsOf,
  withItems,
  type Inventory,
  type Item,
} from '../identity/inventory.js';
import { matchItems } from '../identity/matching.js';
import type { Runtime } from '../runtime.js';
import { guessInventories } from './save-format-1.js';
import { componentOf, rootName, type Save } from './save-format.js';

export const lastSerialOf = ({ nodes }: Save): number =>
  Number(componentOf(nodes[0], 'orrery.Pace')?.values.lastSerial) || 0;

/** What this game's opening made, under the numbers that `past` has for it. Only the things that `counts`. */
export function ownInventories(
  { identities }: Runtime,
  past: Past,
  counts: (item: Item) => boolean,
): Item[][] {
  return identities.opening().map((made) =>
    itemsIn(made).flatMap((item) => {
      const number = (isNode(item) ? past.nodes : past.serials).numberOf(birthOf(item, made.past));
      const owner = item.owner && past.nodes.numberOf(made.past.nodes.birthOf(item.owner));
      const moved = number === undefined || owner === undefined ? undefined : { ...item, number, owner };
      return moved && counts(moved) ? [moved] : [];
    }),
  );
}

export const inventoryOf = (items: readonly Item[]): Inventory => withItems(emptyInventory, items);

/** For a save from another run, all that the two have in common is what their openings made. */
function matchOpenings(runtime: Runtime, save: Save): KnownSave {
  const { identities } = runtime;
  const opening = identities.opening();
  const former = (save.made ??= guessInventories(runtime, save).map(inventoryOf));
  const roots = new Map(save.nodes.filter(({ parent }) => !parent).map((node) => [rootName(node), node.id]));
  const ids = new Map<number, number>();
  const births: [Item, number][] = [];
  const taken = new Set<number>();
  for (const [stage, made] of opening.entries()) {
    const items = itemsIn(made);
    const pairs = matchItems(items, itemsOf(former[stage] ?? emptyInventory), ids);
    for (const item of items) {
      // The update may have moved the making of a scene, system or screen into set-up.
      const id =
        item.owner === 0 && !save.setUp.includes(rootName(item)) ? roots.get(rootName(item)) : undefined;
      const other = pairs.get(item) ?? (id === undefined ? undefined : { ...item, number: id });
      const key = other && (isNode(other) ? other.number : -other.number);
      if (key === undefined || !other || taken.has(key)) continue;
      taken.add(key);
      births.push([other, birthOf(item, made.past)]);
    }
  }
  const { past, counts } = opening[1] ?? { past: identities.past, counts: identities.counts() };
  const { additions } = identities.branch(past, counts);
  return { past: withBirths({ ...identities.fresh(), additions }, births), additions: counts.additions };
}

/** Gives a past in which every number that the save has not used is new. */
export function recognize(runtime: Runtime, save: Save): KnownSave {
  const { core, identities } = runtime;
  const { hash = '' } = save;
  // Another game may have come to the very same state.
  if (hash !== '' && !identities.saves.has(hash) && hash === core.hash()) identities.noteSaved(hash);
  const { past, additions } = identities.saves.get(hash) ?? matchOpenings(runtime, save);
  save.made ??= ownInventories(runtime, past, () => true).map(inventoryOf);
  return {
    past: identities.branch(past, { ids: save.ids, serial: lastSerialOf(save), additions }),
    additions,
  };
}
