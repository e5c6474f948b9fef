// Every machine must make the same changes, so online only ticks, and the loads that they wait for, may make any.

import { RowAt } from '../../bridge/layout.js';
import type { Entry } from '../../runtime/history/entry.js';
import type { Engine } from '../engine.js';

/** The core's functions for what stays on this machine. */
const localCalls = new Set([
  'input',
  'holdInput',
  'bindActions',
  'rebind',
  'setDeadZone',
  'setVolume',
  'resetSettings',
]);
/** The entries that end a load or a restore, which the match itself has begun. */
const endsOfLoads = new Set(['@asset', '@scene', '@definitions', '@restore', '@unload']);
/** Questions whose answers differ from one machine to the next. */
const slotQuestions = new Set(['read', 'look for', 'list']);

/** What authors call them. */
const publicNames: Readonly<Record<string, string | undefined>> = {
  '@asset': 'assets.load',
  '@scene': 'game.loadScene',
  '@definitions': 'game.loadDefinitions',
  '@restore': 'game.restore',
  '@seek': 'game.seek',
  '@replay': 'game.replay',
  '@supply': 'assets.supply',
  '@release': 'assets.release',
  'message.send': 'send',
  'random.next': 'game.random',
  'time.write': 'Setting game.paused or game.timeScale',
  'node.spawn': 'spawn',
  'node.destroy': 'destroy',
};

export class Guard {
  /** The match is feeding input, or the author's code is going on after a load. */
  isOpen = false;
  /** The match is running a load or a restore. */
  isLoading = false;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  opened<T>(change: () => T): T {
    const { isOpen } = this;
    this.isOpen = true;
    try {
      return change();
    } finally {
      this.isOpen = isOpen;
    }
  }

  get holdsLoads(): boolean {
    return this.isOpen || this.#engine.runtime.journal.isInside;
  }

  admitCall(name: string, [first]: readonly unknown[]): boolean {
    const { bridge, core, heap, nodes } = this.#engine.runtime;
    if (localCalls.has(name) || (name === 'setSetting' && !core.isSharedSetting(first as string)))
      return false;
    if (this.isOpen) return true;
    const { name: recorded = name, takesRow } = bridge.changes.byFunction.get(name) ?? {};
    const isOnNode = /^(node|component)\./.test(recorded) && typeof first === 'number';
    const address = takesRow
      ? heap.word((first as number) + RowAt.owner)
      : isOnNode
        ? core.findNode(first)
        : 0;
    const what = publicNames[recorded] ?? recorded;
    return this.#refuse(address === 0 ? what : `${what} on ${nodes.handleAt(address).label()}`);
  }

  admit([kind, first, second]: Entry): void {
    if (this.isOpen && kind !== '@seek' && kind !== '@replay') return;
    if (this.isLoading && endsOfLoads.has(kind)) return;
    this.#refuse(
      kind === '@set' ? `A write to the ${String(first)} of ${String(second)}` : (publicNames[kind] ?? kind),
    );
  }

  admitLoad(entry: Entry): void {
    const [kind] = entry;
    if (kind === '@restore' || (this.holdsLoads && slotQuestions.has(kind))) {
      const what = kind === '@restore' ? 'game.restore' : 'Reading save slots in a hook';
      throw this.#engine.fail(
        'OUTSIDE_CHANGE',
        `${what} is refused while the game is online, since the other players lack that save.`,
      );
    }
    if (!this.holdsLoads && endsOfLoads.has(kind))
      this.#refuse(`${publicNames[kind] ?? kind} of "${String(entry[1])}"`);
  }

  #refuse(what: string): never {
    throw this.#engine.fail(
      'OUTSIDE_CHANGE',
      `${what} is refused: the game is online, and only its hooks run for every player. ` +
        'Call game.command(name, data), and make the change in the hook that hears "command".',
    );
  }
}
