// As much of a save's layout as merging needs: see docs/saves.md.

import { runtimeOf, type Game } from '../../runtime/objects/game.js';
import type { Lineage } from '../../runtime/identity/lineage.js';
import type { Save, SavedComponent, SavedNode } from '../../runtime/saves/save-format.js';
import { writeState } from '../../runtime/saves/saving.js';
import { isSame } from '../document/records.js';
import { controlsOf, type Controls } from './reload.js';

export type Values = Record<string, unknown>;

export interface Origin {
  readonly definition: string;
  readonly properties: Values | null;
  readonly ownProperties: Values | null;
  /** Its key among the children that a definition gave its parent. */
  readonly part?: string;
}

export type Part = SavedComponent;

/** A saved node that holds its origin itself, and so can move between saves. */
export interface LooseNode extends Omit<SavedNode, 'origin'> {
  origin?: Origin;
}

/** Nodes in tree order, and for a whole game what set-up may also have chosen. */
export interface TreeSnapshot {
  readonly nodes: LooseNode[];
  readonly screens?: unknown;
  readonly controls?: Controls;
  /** What its ids stand for. */
  readonly lineage: Lineage;
}

export const looseNodesOf = ({ nodes, origins }: Save): LooseNode[] =>
  nodes.map((node) => ({ ...node, origin: origins[node.origin ?? -1] as Origin | undefined }));

export function snapshotTree(game: Game): TreeSnapshot {
  const runtime = runtimeOf(game);
  const save = JSON.parse(writeState(runtime)) as Save & { screens: unknown };
  const lineage = runtime.identities.past.nodes;
  return { nodes: looseNodesOf(save), screens: save.screens, controls: controlsOf(game), lineage };
}

export function putNodes(save: Save, nodes: readonly LooseNode[]): void {
  const places = new Map<Origin, number>();
  for (const { origin } of nodes) if (origin && !places.has(origin)) places.set(origin, places.size);
  save.origins = [...places.keys()];
  save.nodes = nodes.map((node) => ({ ...node, origin: node.origin && places.get(node.origin) }));
}

/** The root of each node, by id. */
export function rootsOf(nodes: readonly LooseNode[]): Map<number, LooseNode> {
  const roots = new Map<number, LooseNode>();
  for (const node of nodes) roots.set(node.id, roots.get(node.parent ?? 0) ?? node);
  return roots;
}

export function treeOf({ nodes, lineage }: TreeSnapshot, rootId: number): TreeSnapshot {
  const roots = rootsOf(nodes);
  return { nodes: nodes.filter(({ id }) => roots.get(id)?.id === rootId), lineage };
}

export const partOf = (node: LooseNode | undefined, type: string): Part | undefined =>
  node?.components.find((part) => part.type === type);

/** The rule of hot reload: a value follows its source unless play has changed it. */
export const follow = <T>(live: T, before: T, after: T): T => (isSame(live, before) ? after : live);

export function followEach(live: Values, before: Values, after: Values): Values {
  const keys = Object.keys({ ...live, ...after });
  const entries = keys.map((key) => [key, follow(live[key], before[key], after[key])] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
