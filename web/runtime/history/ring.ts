import { LocalPart } from '../../bridge/layout.js';
import type { Past } from '../identity/identities.js';
import type { RecentHandle } from '../nodes/node-handle.js';
import { isAfter, type Position } from './log.js';
import { putBack } from './memory-copies.js';
import { revertTo, snapshotWith, type Snapshot, type SnapshotContext } from './snapshot.js';

/** One recent state. */
export interface Slot extends Position {
  readonly tick: number;
  readonly lastId: number;
  readonly snapshot: Snapshot;
  /** While it stays the same, so does all that a snapshot has of the host. None if that cannot be told. */
  readonly hostRevision: number | undefined;
  /** The handles that have found their places since, up to the next slot. */
  readonly handles: RecentHandle[];
}

/** Takes some of this machine's own state out of memory, and gives the function that puts it into another. */
export function carry({ core, heap }: SnapshotContext, parts: number): () => void {
  const at = core.packLocalState(parts);
  const [start, length] = [heap.double(at), heap.double(at + 8)];
  const bytes = heap.u8.slice(start, start + length);
  return () => {
    const room = core.roomForLocalState(length);
    heap.u8.set(bytes, room);
    core.unpackLocalState();
  };
}

/**
 * Copies of the last few ticks, which a game can go back to at once. Unlike with a checkpoint, the objects of what
 * existed then stay bound, and the canvases that were drawn stay valid.
 */
export class Ring {
  readonly #runtime: SnapshotContext;
  /** Oldest first, and none after the present. */
  readonly #slots: Slot[] = [];
  /** Allocating a large buffer costs more than filling it. */
  readonly #spare: ArrayBufferLike[] = [];
  #rewinds = 0;

  constructor(runtime: SnapshotContext) {
    this.#runtime = runtime;
  }

  get slots(): readonly Slot[] {
    // Any other jump leaves them in another past.
    if (this.#rewinds !== this.#runtime.rewinds) this.clear();
    return this.#slots;
  }

  take({ step, cursor }: Position): void {
    const runtime = this.#runtime;
    const { core, heap, identities, nodes } = runtime;
    const last = this.slots.at(-1);
    const [start, end] = [core.memoryStart() >> 2, (core.memoryEnd() + 3) >> 2];
    let buffer = this.#spare.pop();
    if (!buffer || buffer.byteLength < (end - start) * 4) buffer = new ArrayBuffer(heap.u8.length);
    const words = new Int32Array(buffer, 0, end - start);
    words.set(heap.i32.subarray(start, end));
    const memory = [{ words, users: 1 }];
    const hostRevision = this.#hostRevision();
    const snapshot =
      last && this.#hasHostOf(last)
        ? { ...last.snapshot, memory, additions: identities.additions }
        : snapshotWith(runtime, memory);
    nodes.recent = [];
    this.#slots.push({
      step,
      cursor,
      tick: core.tick(),
      lastId: core.lastId(),
      snapshot,
      hostRevision,
      handles: nodes.recent,
    });
  }

  /** Frees a slot, without changing the game. */
  drop(index: number): void {
    const [slot] = this.#slots.splice(index, 1);
    if (!slot) return;
    const earlier = this.#slots[index - 1];
    for (const handle of slot.handles) earlier?.handles.push(handle);
    for (const { words } of slot.snapshot.memory) this.#spare.push(words.buffer);
    this.#runtime.nodes.recent = this.#slots.at(-1)?.handles;
  }

  dropAfter(position: Position): void {
    while (isAfter(this.#slots.at(-1) ?? position, position)) this.drop(this.#slots.length - 1);
  }

  clear(): void {
    this.#rewinds = this.#runtime.rewinds;
    while (this.#slots.length > 0) this.drop(0);
  }

  /** Puts the game back to a slot, and drops those after it. `parts` are what is carried over. */
  rollBack(slot: Slot, past: Past, parts: number = LocalPart.caches): void {
    const runtime = this.#runtime;
    const { bridge, identities, journal, nodes, types } = runtime;
    const putLocalBack = carry(runtime, parts);
    this.dropAfter(slot);
    const unbindRecent = (): void => {
      Object.assign(identities, { past, additions: slot.snapshot.additions });
      nodes.unbind(slot.handles.splice(0), slot.lastId);
    };
    if (this.#hasHostOf(slot)) {
      unbindRecent();
      putBack(bridge, slot.snapshot.memory);
      runtime.rewinds++;
      journal.noteJump();
      nodes.refillMaps();
      types.noteRolledBack();
      for (const listener of runtime.onMemoryReplaced) listener();
    } else {
      revertTo(runtime, slot.snapshot, past, unbindRecent);
    }
    putLocalBack();
    this.#rewinds = runtime.rewinds;
  }

  #hostRevision(): number | undefined {
    const { faults, resources, screenCode, types } = this.#runtime;
    if (!resources.background.isIdle) return undefined;
    return types.revision + resources.table.revision + screenCode.revision + faults.switchedOff.size;
  }

  #hasHostOf({ hostRevision, snapshot }: Slot): boolean {
    return (
      hostRevision !== undefined &&
      hostRevision === this.#hostRevision() &&
      snapshot.supplied === this.#runtime.resources.files.allSupplied()
    );
  }
}
