// The instances that play has spawned gain and lose the children that their definitions do.

import type { Resolved } from '../document/inheritance.js';
import type { Arrangement } from './arrangement.js';
import type { Blueprints } from './blueprints.js';
import type { LooseNode } from './saved-nodes.js';

/** A node of the running game, and how the former and the next definitions would make it. */
export interface Instance {
  readonly live: LooseNode;
  readonly before: LooseNode | undefined;
  readonly after: LooseNode | undefined;
  readonly isPart: boolean;
}

interface Bases {
  readonly before: Resolved | undefined;
  readonly after: Resolved | undefined;
}

const childOf = (base: Resolved | undefined, key: string): Resolved | undefined =>
  base?.children.find((child) => child.key === key);

/** Adds and removes parts in `tree`. Gives those of `spawned`, which are in tree order, whose values are yet to follow. */
export function followInstances(
  tree: Arrangement,
  spawned: readonly LooseNode[],
  { former, next }: { readonly former: Blueprints; readonly next: Blueprints },
  newId: () => number,
): Instance[] {
  const parts = new Map<LooseNode, Bases>();
  const partOf = ({ id }: LooseNode, key: string): LooseNode | undefined => tree.get(tree.step(id, key));
  const found = spawned.map((live) => {
    // A part that play has moved away still has what its place gave it, which its own definition does not say.
    const isLoose = !!live.origin?.part && !parts.has(live);
    const bases = parts.get(live) ?? { before: former.definitionOf(live), after: next.definitionOf(live) };
    for (const before of bases.before?.children ?? []) {
      const child = partOf(live, before.key);
      if (child) parts.set(child, { before, after: childOf(bases.after, before.key) });
    }
    const before = bases.before && former.instanceLike(live, bases.before, tree.step);
    return { live, bases, before, isLoose };
  });

  const added = new Map<LooseNode, Resolved>();
  const add = (parent: LooseNode, base: Resolved): LooseNode => {
    const origin = { definition: base.definition, properties: null, ownProperties: null, part: base.key };
    const node = { id: newId(), parent: parent.id, origin, components: [] };
    tree.add(node);
    added.set(node, base);
    for (const child of base.children) add(node, child);
    return node;
  };
  for (const { live, bases } of found) {
    if (!bases.before || !bases.after) continue;
    for (const { key } of bases.before.children) {
      const gone = childOf(bases.after, key) ? undefined : partOf(live, key);
      if (gone) tree.remove(gone);
    }
    const { children } = bases.after;
    for (const [index, base] of children.entries()) {
      if (childOf(bases.before, base.key) ?? partOf(live, base.key)) continue;
      const [later] = children.slice(index + 1).flatMap(({ key }) => partOf(live, key) ?? []);
      const node = add(live, base);
      if (later) tree.putBefore(node, later);
    }
  }

  // Only now is every part there that a reference may lead to.
  for (const [node, base] of added) Object.assign(node, next.instanceLike(node, base, tree.step));
  return found.map(({ live, bases, before, isLoose }) => {
    const after = bases.after && next.instanceLike(live, bases.after, tree.step);
    return {
      live,
      before,
      after: after && isLoose ? { ...after, origin: before?.origin } : after,
      isPart: parts.has(live),
    };
  });
}
