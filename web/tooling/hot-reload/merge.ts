// A three-way merge: what the sources made before, what they make now, and what play has made of the first.

import { builtInPrefix } from '../../runtime/components/reflected-type.js';
import { takeId, type Save } from '../../runtime/saves/save-format.js';
import { isSame } from '../document/records.js';
import type { Carried, Controls } from './reload.js';
import { Arrangement } from './arrangement.js';
import type { Blueprints } from './blueprints.js';
import { followInstances } from './instances.js';
import { poseOf, rejoin } from './joints.js';
import { withIds } from './matching.js';
import { isMovedInMap, restart } from './moved-objects.js';
import { follow, followEach, looseNodesOf, partOf, putNodes } from './saved-nodes.js';
import type { LooseNode, Part, TreeSnapshot, Values } from './saved-nodes.js';

export interface Versions {
  readonly former: Blueprints;
  readonly next: Blueprints;
  /** Components that were disabled for throwing then get another chance. */
  readonly hasNewCode: boolean;
}

/** Carries changes in a game's sources over to its save. */
export class Merge {
  readonly #carried: Carried;
  readonly #save: Save & { screens?: unknown };
  readonly #versions: Versions;
  readonly #tree: Arrangement;
  /** The nodes that a source accounts for. The rest were spawned in play. */
  readonly #followed = new Set<LooseNode>();
  /** Where the new sources put each of those, and the ones for which that is a change. */
  readonly #poses = new Map<LooseNode, Values>();
  readonly #moved = new Set<LooseNode>();

  constructor(carried: Carried, versions: Versions) {
    this.#carried = carried;
    this.#save = carried.save;
    this.#versions = versions;
    this.#tree = new Arrangement(looseNodesOf(carried.save));
  }

  /** A copy that uses the running game's ids for the same nodes. A node that the game never had gets a new id. */
  #withRunningIds(
    snapshot: TreeSnapshot,
    birthOf = (id: number): number => snapshot.lineage.birthOf(id),
  ): TreeSnapshot {
    const { past, additions } = this.#carried.known;
    const lastId = this.#save.ids[0] ?? 0;
    const births: [number, number][] = [];
    const ids = new Map<number, number>();
    for (const { id } of snapshot.nodes) {
      let running = past.nodes.numberOf(birthOf(id)) ?? Infinity;
      if (running > lastId) births.push([(running = takeId(this.#save)), birthOf(id)]);
      ids.set(id, running);
    }
    const nodes = past.nodes.withBirths(births);
    this.#carried.known = { past: { ...past, nodes }, additions };
    return withIds(snapshot, ids, nodes);
  }

  /** Gives `made` with the running game's ids, to be the next change's `former`. `matches` are those of `matchNodes`. */
  follow(former: TreeSnapshot, made: TreeSnapshot, matches: ReadonlyMap<number, number>): TreeSnapshot {
    const save = this.#save;
    const before = this.#withRunningIds(former);
    const after = this.#withRunningIds(made, (id) => {
      const match = matches.get(id);
      return match === undefined ? made.lineage.birthOf(id) : former.lineage.birthOf(match);
    });
    const showsSame = isSame(save.screens, before.screens);
    const preserved = new Map(before.nodes.map((node) => [node.id, node]));
    const restarted = new Set<number>();
    const isFromSetUp = before.controls !== undefined;
    for (const next of after.nodes) {
      const [was, live] = [preserved.get(next.id), this.#tree.get(next.id)];
      preserved.delete(next.id);
      if (was && live) {
        const isAfresh = restarted.has(next.parent ?? 0) || isMovedInMap(was, next);
        this.#followNode(live, was, next);
        if (isAfresh) restarted.add(next.id);
        if (isAfresh) restart(live, was, next, isFromSetUp);
      }
      // Where play has moved on to another screen, that decides which scenes are active.
      else if (!was) this.#add(next.kind === 'scene' && !showsSame ? { ...next, active: false } : next);
    }
    for (const id of preserved.keys()) {
      const live = this.#tree.get(id);
      if (live) this.#tree.remove(live);
    }
    // Their `start` runs again, and would spawn its children a second time.
    for (const child of restarted.size > 0 && isFromSetUp ? this.#tree.inTreeOrder() : [])
      if (restarted.has(child.parent ?? 0) && !this.#followed.has(child)) this.#tree.remove(child);
    this.#tree.reorder(before.nodes, after.nodes);
    if (showsSame) save.screens = after.screens;
    if (before.controls && after.controls)
      this.#carried.controls = followControls(this.#carried.controls, before.controls, after.controls);
    return after;
  }

  /** Applies changed definitions and field defaults to the entities spawned in play, and writes the save. */
  finish(): void {
    const spawned = this.#tree.inTreeOrder().filter((live) => !this.#followed.has(live));
    const newId = (): number => takeId(this.#save);
    for (const { live, before, after, isPart } of followInstances(
      this.#tree,
      spawned,
      this.#versions,
      newId,
    )) {
      // An instance of a definition that has gone stays as it is.
      this.#followParts(live, before, after ?? before, true);
      if (after && !isSame(before?.origin, after.origin)) live.origin = after.origin;
      if (!isPart || !before || !after) continue;
      live.name = follow(live.name ?? '', before.name, after.name);
      live.active = follow(live.active, before.active, after.active);
    }
    const nodes = this.#tree.inTreeOrder();
    const ids = new Set(nodes.map(({ id }) => id));
    for (const live of nodes) {
      const parts = live.system?.parts;
      if (parts)
        live.system = { ...live.system, parts: parts.filter((part) => part && ids.has(part.$entity)) };
    }
    rejoin(this.#tree, this.#moved, this.#poses);
    putNodes(this.#save, nodes);
  }

  #add(node: LooseNode): void {
    if (node.parent !== undefined && !this.#tree.get(node.parent)) return;
    const added = structuredClone(node);
    // These lists hold the bare ids of the other run.
    if (added.system) Object.assign(added.system, { seen: [], added: [], removed: [] });
    this.#tree.add(added);
    this.#followed.add(added);
  }

  #followNode(live: LooseNode, before: LooseNode, after: LooseNode): void {
    this.#followed.add(live);
    this.#followParts(live, before, after, false);
    this.#poses.set(live, poseOf(after));
    if (!isSame(poseOf(before), poseOf(after))) this.#moved.add(live);
    live.name = follow(live.name, before.name, after.name);
    live.active = follow(live.active, before.active, after.active);
    live.origin = after.origin;
    if (live.parent === before.parent && live.parent !== after.parent) this.#tree.move(live, after.parent);
    const { system } = live;
    for (const key of system ? (['parts', 'query', 'scene', 'phase'] as const) : [])
      Object.assign(system ?? {}, {
        [key]: follow(system?.[key], before.system?.[key], after.system?.[key]),
      });
  }

  /** With `isSpawned`, `before` and `after` are plain instances, which know nothing of this one's own properties. */
  #followParts(
    live: LooseNode,
    before: LooseNode | undefined,
    after: LooseNode | undefined,
    isSpawned: boolean,
  ): void {
    const { former, next, hasNewCode } = this.#versions;
    const kept = live.components.filter(
      ({ type }) => next.knows(type) && (partOf(after, type) ?? !partOf(before, type)),
    );
    for (const part of kept) {
      const { type } = part;
      const was: Part | undefined = partOf(before, type) ?? former.defaults(type);
      const now: Part | undefined = partOf(after, type) ?? next.defaults(type);
      if (!was || !now) continue;
      const values = followEach(part.values, was.values, now.values);
      for (const field of isSpawned ? former.overriddenBy(live.origin, type) : [])
        values[field] = part.values[field];
      for (const field of next.invalidValues(part, former)) values[field] = now.values[field];
      part.values = values;
      // A scene's state holds bare ids.
      if (type !== 'orrery.Scene') part.state = follow(part.state, was.state, now.state);
      part.disabled =
        hasNewCode && !type.startsWith(builtInPrefix)
          ? now.disabled
          : follow(part.disabled, was.disabled, now.disabled);
    }
    const added = after?.components.filter(({ type }) => !partOf(live, type) && !partOf(before, type)) ?? [];
    live.components = [...kept, ...structuredClone(added)];
  }
}

/** Merges each action separately, so that a new action arrives even if the player has rebound others. */
function followControls(live: Controls, before: Controls, after: Controls): Controls {
  const actions = followEach(live.actions, before.actions, after.actions) as Controls['actions'];
  return { actions, deadZone: follow(live.deadZone, before.deadZone, after.deadZone) };
}
