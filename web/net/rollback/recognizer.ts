import { NodeAt, RowAt } from '../../bridge/layout.js';
import type { NodeHandle } from '../../runtime/nodes/node-handle.js';
import type { Recognizer } from '../../runtime/nodes/nodes.js';
import type { Runtime } from '../../runtime/runtime.js';

/**
 * Decides what becomes of the object of an entity whose spawn was rolled back. It stands for the entity that gets its
 * id again if that is made in the same tick, with the same name, parent and components. Otherwise it stays dead.
 */
export class SpawnRecognizer implements Recognizer {
  readonly #runtime: Runtime;
  readonly #signatures = new WeakMap<NodeHandle, string>();
  readonly #undone = new WeakSet<NodeHandle>();
  #unsettled: NodeHandle[] = [];
  /** The last id at the start of each tick from `#firstTick` on. */
  #lastIds: number[] = [];
  #firstTick = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  beginTick(tick: number): void {
    const index = tick - this.#firstTick;
    if (index < 0 || index > this.#lastIds.length) this.#firstTick = tick;
    this.#lastIds.length = tick - this.#firstTick;
    this.#lastIds.push(this.#runtime.core.lastId());
  }

  lastIdBefore(tick: number): number {
    return this.#lastIds[Math.max(tick - this.#firstTick, 0)] ?? this.#runtime.core.lastId();
  }

  forgetBefore(tick: number): void {
    if (tick > this.#firstTick) this.#firstTick += this.#lastIds.splice(0, tick - this.#firstTick).length;
  }

  noteMade(handle: NodeHandle): void {
    if (handle.id > (this.#lastIds[0] ?? Infinity))
      this.#signatures.set(handle, this.#signatureAt(handle.address));
  }

  noteUndone(handle: NodeHandle): void {
    this.#undone.add(handle);
    this.#unsettled.push(handle);
  }

  recognizes(handle: NodeHandle, address: number): boolean {
    return !this.#undone.delete(handle) || this.#signatures.get(handle) === this.#signatureAt(address);
  }

  /** Once the ticks have run again: has each such object look for its entity while the tick of its spawn is known. */
  settle(): void {
    const { nodes } = this.#runtime;
    for (const handle of this.#unsettled.splice(0)) if (handle.address === 0) nodes.rebind(handle);
  }

  #signatureAt(address: number): string {
    const { core, heap } = this.#runtime;
    const id = heap.word(address + NodeAt.id);
    const tick = this.#firstTick + this.#lastIds.findLastIndex((lastId) => lastId < id);
    const parent = heap.word(address + NodeAt.parent);
    let signature = `${String(tick)} ${String(parent && heap.word(parent + NodeAt.id))}`;
    for (let row = heap.word(address + NodeAt.firstRow); row !== 0; row = heap.word(row + RowAt.next))
      signature += ` ${String(heap.half(row + RowAt.type))}`;
    return heap.word(address + NodeAt.name) === 0 ? signature : `${signature} ${core.nameOf(id)}`;
  }
}
