import { EngineError, formatPlace, invalid, reasonOf, type Place } from '../../bridge/errors.js';
import { NodeAt, RowAt, RowFlag } from '../../bridge/layout.js';
import type { NodeHandle, NodeContext } from '../nodes/node-handle.js';
import type { ComponentHandle, RowType } from './component-handle.js';
import { savedName } from './reflected-type.js';
import { encode } from './values.js';

type Values = Record<string, unknown>;
type Wanted = [question: string, place: [file: string, line: number, column: number]][];

/** Runs `beforeLoad` and `afterLoad`. Each has a caller, so a throw undoes that call and is passed on to it. */
export class LoadHooks {
  /** The editor holds `afterLoad` back during an edit, so that what it does is not taken for part of the edit. */
  isPaused = false;
  readonly #runtime: NodeContext;
  #anyAfterLoad = false;

  constructor(runtime: NodeContext) {
    this.#runtime = runtime;
  }

  /** A game with no such hooks pays nothing for them. */
  noteDefined({ spec }: RowType): void {
    if (spec?.afterLoad) this.#anyAfterLoad = true;
    if (spec?.beforeLoad) this.#runtime.bridge.onFailure = this.#answerAndRetry.bind(this);
  }

  /** The JSON of `values` as the type's `beforeLoad` leaves them. */
  rewrite(type: RowType, json: string, place: Place = {}): string {
    const hook = type.spec?.beforeLoad;
    if (!hook || !json.startsWith('{"')) return json;
    const { heap } = this.#runtime;
    const values = JSON.parse(json) as Values;
    const { readOnly } = heap;
    heap.readOnly = true;
    try {
      const result: unknown = hook(values) ?? values;
      if (typeof result !== 'object' || Array.isArray(result))
        throw invalid('Its result', 'an object', result);
      return encode(this.#runtime, result, 'its result');
    } catch (cause) {
      const where = formatPlace(place);
      const message = `${where && `${where}: `}${type.name}.beforeLoad failed: ${reasonOf(cause)}`;
      throw new EngineError('HOOK_FAILED', message, { ...place, cause });
    } finally {
      heap.readOnly = readOnly;
    }
  }

  /** Calls `afterLoad` on a new node and all below it. If one throws, the node is destroyed. */
  finishTree(root: NodeHandle, file?: string): void {
    if (!this.#anyAfterLoad || this.isPaused) return;
    this.#runtime.journal.perform(['@afterLoad', root.id], () => {
      this.#finishTree(root, file);
    });
  }

  #finishTree(root: NodeHandle, file?: string): void {
    const { heap } = this.#runtime;
    const due: ComponentHandle[] = [];
    for (let node = root.address; node !== 0;) {
      due.push(...this.#dueOn(node));
      let next = heap.word(node + NodeAt.firstChild);
      for (; next === 0 && node !== root.address; node = heap.word(node + NodeAt.parent))
        next = heap.word(node + NodeAt.next);
      node = next;
    }
    this.#run(due, root.destroy.bind(root), file);
  }

  /** Calls `afterLoad` on the components that `add` has just given a node. */
  finishAdding(owner: NodeHandle, type: RowType): void {
    if (!this.#anyAfterLoad || this.isPaused) return;
    const runtime = this.#runtime;
    runtime.journal.perform(['@afterAdd', owner.id, savedName(type.reflected)], () => {
      this.#run(this.#dueOn(owner.address), () => {
        runtime.writer.removeComponent(owner.readable(), type.index);
        runtime.ticker.settle();
      });
    });
  }

  /** As `finishAdding`, for components that the editor gave. One whose hook throws stays, to be put right. */
  finishEditing(owner: NodeHandle): void {
    if (!this.#anyAfterLoad || this.isPaused) return;
    this.#runtime.journal.perform(['@afterAdd', owner.id, 'orrery.Transform'], () => {
      this.#run(this.#dueOn(owner.address), () => undefined);
    });
  }

  #dueOn(node: number): ComponentHandle[] {
    const { heap, types } = this.#runtime;
    const due = [];
    for (let row = heap.word(node + NodeAt.firstRow); row !== 0; row = heap.word(row + RowAt.next)) {
      const type = types.at(heap.half(row + RowAt.type));
      const flags = heap.byte(row + RowAt.flags);
      if (!type.spec?.afterLoad || flags & RowFlag.loaded) continue;
      due.push(type.handleAt(row));
      heap.u8[row + RowAt.flags] = flags | RowFlag.loaded;
    }
    return due;
  }

  #run(due: readonly ComponentHandle[], undo: () => void, file?: string): void {
    const { heap } = this.#runtime;
    for (const handle of due) {
      // An earlier hook may have destroyed or removed it.
      if (
        !handle.owner.node.alive ||
        !handle.isPresent() ||
        heap.byte(handle.row + RowAt.flags) & RowFlag.removed
      )
        continue;
      try {
        handle.type.spec?.afterLoad?.call(handle.object, handle.owner.node as never);
      } catch (cause) {
        const message = `${handle.type.name}.afterLoad of ${handle.owner.label()} failed: ${reasonOf(cause)}`;
        undo();
        throw new EngineError('HOOK_FAILED', file ? `${file}: ${message}` : message, { file, cause });
      }
    }
  }

  /** A call fails, having changed nothing, when it needs `beforeLoad` to run; see src/core/content/rewriting.h. */
  #answerAndRetry(error: EngineError, retry: () => unknown): unknown {
    const { bridge, core, types } = this.#runtime;
    const wanted = JSON.parse(core.takeWantedRewrites()) as Wanted;
    if (wanted.length === 0) throw error;
    try {
      for (const [question, [file, line, column]] of wanted) {
        const comma = question.indexOf(',');
        const type = types.at(Number(question.slice(1, comma)));
        const place = { ...(file && { file }), ...(line && { line, column }) };
        core.supplyRewrite(question, this.rewrite(type, question.slice(comma + 1, -1), place));
      }
      return retry();
    } finally {
      if (!bridge.hasEnded()) core.forgetRewrites();
    }
  }
}
