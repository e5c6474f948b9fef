// Works out which of the things in a save are the ones that this game's objects stand for.

import { birthOf, idAcross, itemsIn, withBirths, type KnownSave, type Past } from '../identity/identities.js';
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
import { componentOf, rootName, type Save, type SavedNode } from './save-format.js';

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
      const owner = item.owner && idAcross(item.owner, made.past, past);
      const moved = number === undefined || owner === undefined ? undefined : { ...item, number, owner };
      return moved && counts(moved) ? [moved] : [];
    }),
  );
}

export const inventoryOf = (items: readonly Item[]): Inventory => withItems(emptyInventory, items);

/** A save from another run shares with this game only what was made before the first tick, so that is matched. */
function matchOpenings(runtime: Runtime, save: Save): KnownSave {
  const { identities } = runtime;
  const opening = identities.opening();
  const former = (save.made ??= guessInventories(runtime, save).map(inventoryOf));
  const nameIn = (owner: number | undefined, node: Item | SavedNode): string =>
    `${String(owner)} ${rootName(node)}`;
  // Their names are unique, so they are known even if the update has moved their making from play into set-up.
  const named = new Map(
    save.nodes
      .filter((node) => node.kind && node.name && (node.parent ?? !save.setUp.includes(rootName(node))))
      .map((node) => [nameIn(node.parent ?? 0, node), node.id]),
  );
  const ids = new Map<number, number>();
  /** By id, or by the negative of a serial. */
  const births = new Map<number, [Item, number]>();
  const taken = new Set<number>();
  for (const [stage, made] of opening.entries()) {
    const items = itemsIn(made);
    const pairs = matchItems(items, itemsOf(former[stage] ?? emptyInventory), ids);
    for (const other of pairs.values()) if (isNode(other)) taken.add(other.number);
    for (const item of items) {
      const id = pairs.has(item) ? undefined : named.get(nameIn(item.owner && ids.get(item.owner), item));
      if (id === undefined || taken.has(id)) continue;
      taken.add(id);
      ids.set(item.number, id);
      pairs.set(item, { ...item, number: id });
    }
    for (const [item, other] of pairs)
      births.set(isNode(item) ? other.number : -other.number, [other, birthOf(item, made.past)]);
  }
  const { past, counts } = opening[1] ?? { past: identities.past, counts: identities.counts() };
  const { additions } = identities.branch(past, counts);
  return {
    past: withBirths({ ...identities.fresh(), additions }, [...births.values()]),
    additions: counts.additions,
  };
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
