// A three-way merge: what the sources made before, what they make now, and what play has made of the first.

import type { Save } from '../../runtime/history/save-format.js';
import { isSame } from '../records.js';
import { Arrangement } from './arranging.js';
import type { Blueprints } from './blueprints.js';
import { poseOf, rejoin } from './joints.js';
import { matchNodes, withIds } from './matching.js';
import { follow, followEach, partOf, pictureOf, putNodes } from './saved-nodes.js';
import type { LooseNode, Part, Picture, Values } from './saved-nodes.js';

export interface Versions {
  readonly former: Blueprints;
  readonly next: Blueprints;
  /** Components that were disabled for throwing then get another chance. */
  readonly hasNewCode: boolean;
}

/** Carries changes in a game's sources over to its save. */
export class Merge {
  readonly #save: Save & { screens?: unknown; input?: unknown };
  readonly #versions: Versions;
  readonly #tree: Arrangement;
  /** The nodes that a source accounts for. The rest were spawned in play. */
  readonly #followed = new Set<LooseNode>();
  /** Where the new sources put each of those, and the ones for which that is a change. */
  readonly #poses = new Map<LooseNode, Values>();
  readonly #moved = new Set<LooseNode>();

  constructor(save: Save, versions: Versions) {
    this.#save = save;
    this.#versions = versions;
    this.#tree = new Arrangement(pictureOf(save).nodes);
  }

  /** A restore takes the count of ids back, perhaps to before a node that a source has given since. */
  reserveIds({ nodes }: Picture): void {
    const { ids } = this.#save;
    ids[0] = nodes.reduce((last, { id }) => Math.max(last, id), Number(ids[0]));
  }

  /** `before` has the running game's ids. Gives `made` with them too, to be the next change's `before`. */
  follow(before: Picture, made: Picture): Picture {
    const save = this.#save;
    const ids = matchNodes(before.nodes, made.nodes);
    for (const { id } of made.nodes) if (!ids.has(id)) ids.set(id, (save.ids[0] = Number(save.ids[0]) + 1));
    const after = withIds(made, ids);
    const showsSame = isSame(save.screens, before.screens);
    const unseen = new Map(before.nodes.map((node) => [node.id, node]));
    for (const next of after.nodes) {
      const former = unseen.get(next.id);
      const live = this.#counterpart(former);
      unseen.delete(next.id);
      if (former && live) this.#followNode(live, former, next);
      // Where play has moved on to another screen, that decides which scenes are active.
      else if (!former) this.#add(next.kind === 'scene' && !showsSame ? { ...next, active: false } : next);
    }
    for (const former of unseen.values()) {
      const live = this.#counterpart(former);
      if (live) this.#tree.remove(live);
    }
    this.#tree.reorder(before.nodes, after.nodes);
    if (showsSame) save.screens = after.screens;
    if (after.input)
      save.input = followInput(save.input as Values, before.input as Values, after.input as Values);
    return after;
  }

  /** Has all other entities follow their definitions and their fields' defaults, and writes the save. */
  finish(): void {
    const { former, next } = this.#versions;
    const nodes = this.#tree.inTreeOrder();
    const ids = new Set(nodes.map(({ id }) => id));
    for (const live of nodes) {
      if (!this.#followed.has(live)) {
        const [before, after] = [former.instanceLike(live), next.instanceLike(live)];
        // An instance of a definition that has gone stays as it is.
        if (after) this.#followParts(live, before, after, true);
        else this.#followParts(live, before, before, true);
        if (after && !isSame(before?.origin, after.origin)) live.origin = after.origin;
      }
      const parts = live.system?.parts as ({ $entity: number } | null)[] | undefined;
      if (parts)
        live.system = { ...live.system, parts: parts.filter((part) => part && ids.has(part.$entity)) };
    }
    rejoin(this.#tree, this.#moved, this.#poses);
    putNodes(this.#save, nodes);
  }

  /** After a save from another run has been restored, an id may be another node's. */
  #counterpart(former: LooseNode | undefined): LooseNode | undefined {
    const live = this.#tree.get(former?.id);
    return live?.kind === former?.kind && live?.origin?.definition === former?.origin?.definition
      ? live
      : undefined;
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
    for (const key of ['parts', 'query', 'scene'])
      if (live.system) live.system[key] = follow(live.system[key], before.system?.[key], after.system?.[key]);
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
      for (const field of next.misfits(part, former)) values[field] = now.values[field];
      part.values = values;
      // A scene's state holds bare ids.
      if (type !== 'orrery.Scene') part.state = follow(part.state, was.state, now.state);
      part.disabled =
        hasNewCode && !type.startsWith('orrery.')
          ? now.disabled
          : follow(part.disabled, was.disabled, now.disabled);
    }
    const added = after?.components.filter(({ type }) => !partOf(live, type) && !partOf(before, type)) ?? [];
    live.components = [...kept, ...structuredClone(added)];
  }
}

/** Action by action, so that the player's own bindings do not hold back a new action. */
function followInput(live: Values, before: Values, after: Values): Values {
  const actions = followEach(live.actions as Values, before.actions as Values, after.actions as Values);
  return { ...followEach(live, before, after), actions };
}
