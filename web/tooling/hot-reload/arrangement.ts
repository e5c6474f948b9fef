import type { LooseNode } from './saved-nodes.js';

/** The running game's tree, while changes to its sources are carried over. 0 stands for the parent of the roots. */
export class Arrangement {
  readonly #nodes = new Map<number, LooseNode>();
  readonly #children = new Map<number, LooseNode[]>();

  constructor(nodes: readonly LooseNode[]) {
    for (const node of nodes) this.add(node);
  }

  get(id: number | undefined): LooseNode | undefined {
    return this.#nodes.get(id ?? 0);
  }

  /** The parent for "..", or else the child that a definition gave the node under that key. */
  readonly step = (id: number, key: string): number | undefined =>
    key === '..'
      ? this.get(id)?.parent
      : this.#children.get(id)?.find(({ origin }) => origin?.part === key)?.id;

  /** Moves a node ahead of a sibling. */
  putBefore(node: LooseNode, sibling: LooseNode): void {
    this.remove(node);
    const siblings = this.#childrenOf(node.parent);
    siblings.splice(siblings.indexOf(sibling), 0, node);
  }

  /** Adds a node as the last child of its parent. */
  add(node: LooseNode): void {
    this.#nodes.set(node.id, node);
    this.#childrenOf(node.parent).push(node);
  }

  /** Removes a node and its remaining descendants. */
  remove(node: LooseNode): void {
    const siblings = this.#childrenOf(node.parent);
    siblings.splice(siblings.indexOf(node), 1);
  }

  /** Does nothing if the parent is gone, or play has put it under the node. */
  move(node: LooseNode, parent: number | undefined): void {
    let above = this.get(parent);
    if (!above) return;
    while (above && above !== node) above = this.get(above.parent);
    if (above) return;
    this.remove(node);
    this.add(Object.assign(node, { parent }));
  }

  /** Puts the nodes of `after` in its order, among siblings whose order play has left as `before` had it. */
  reorder(before: readonly LooseNode[], after: readonly LooseNode[]): void {
    const places = (nodes: readonly LooseNode[]): Map<number, [place: number, parent?: number]> =>
      new Map(nodes.map(({ id, parent }, place) => [id, [place, parent]]));
    const [former, next] = [places(before), places(after)];
    for (const [parent, siblings] of this.#children) {
      const placeIn = (order: typeof next, { id }: LooseNode): number => {
        const [place = -1, under = 0] = order.get(id) ?? [];
        return under === parent ? place : -1;
      };
      const formerPlaces = siblings.map((node) => placeIn(former, node)).filter((place) => place >= 0);
      if (formerPlaces.some((place, at) => place < (formerPlaces[at - 1] ?? 0))) continue;
      const listed = siblings.filter((node) => placeIn(next, node) >= 0);
      listed.sort((a, b) => placeIn(next, b) - placeIn(next, a));
      this.#children.set(
        parent,
        siblings.map((node) => (placeIn(next, node) >= 0 && listed.pop()) || node),
      );
    }
  }

  inTreeOrder(): LooseNode[] {
    const nodes: LooseNode[] = [];
    const waiting = this.#childrenOf(0).toReversed();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      nodes.push(node);
      for (const child of this.#children.get(node.id)?.toReversed() ?? []) waiting.push(child);
    }
    return nodes;
  }

  #childrenOf(parent = 0): LooseNode[] {
    const children = this.#children.get(parent) ?? [];
    this.#children.set(parent, children);
    return children;
  }
}
