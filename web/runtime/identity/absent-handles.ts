import type { NodeHandle } from '../nodes/node-handle.js';
import { WeakValues } from './weak-values.js';

/** By birth, the handles that have no node now but may have one again. One that nobody holds is let go. */
export class AbsentHandles {
  /** Those that lost their nodes in the last jump. Most get them back at once, and a weak reference is slow to make. */
  #recent = new Map<number, NodeHandle>();
  readonly #older = new WeakValues<NodeHandle>();

  get(birth: number): NodeHandle | undefined {
    return this.#recent.get(birth) ?? this.#older.get(birth);
  }

  delete(birth: number): void {
    if (!this.#recent.delete(birth)) this.#older.delete(birth);
  }

  add(handle: NodeHandle): void {
    this.#older.set(handle.birth, handle);
  }

  noteJump(handles: readonly NodeHandle[]): void {
    for (const handle of this.#recent.values()) this.add(handle);
    this.#recent = new Map(handles.map((handle) => [handle.birth, handle]));
  }
}
