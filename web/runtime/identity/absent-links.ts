import type { Link } from '../node.js';
import { WeakValues } from './weak-values.js';

/** By birth, the links that have no node now but may have one again. One that nobody holds is let go. */
export class AbsentLinks {
  /** Those that lost their nodes in the last jump. Most get them back at once, and a weak reference is slow to make. */
  #recent = new Map<number, Link>();
  readonly #older = new WeakValues<Link>();

  get(birth: number): Link | undefined {
    return this.#recent.get(birth) ?? this.#older.get(birth);
  }

  delete(birth: number): void {
    if (!this.#recent.delete(birth)) this.#older.delete(birth);
  }

  add(link: Link): void {
    this.#older.set(link.birth, link);
  }

  noteJump(links: readonly Link[]): void {
    for (const link of this.#recent.values()) this.add(link);
    this.#recent = new Map(links.map((link) => [link.birth, link]));
  }
}
