// Finds the hooks that make a run depend on more than its seed and input.

import { hookNames, RowAt } from '../../bridge/layout.js';
import type { Runtime } from '../runtime.js';

type Callable = (...values: unknown[]) => unknown;

const sources = [
  [Math, 'random', 'Math.random()', 'game.random()'],
  [Date, 'now', 'Date.now()', 'dt or game.tick'],
  [globalThis, 'Date', 'new Date()', 'dt or game.tick'],
  [globalThis.performance, 'now', 'performance.now()', 'dt or game.tick'],
] as const;

/** The author's function that is running in a tick, for a message. */
export function runningHook({ heap, hooks, types }: Runtime): string {
  const row = hooks.currentRow;
  if (row === 0) return 'A function of a screen or a state';
  const handle = types.at(heap.half(row + RowAt.type)).handleAt(row);
  return `${handle.type.name}.${hookNames[hooks.currentHook] ?? ''} of ${handle.owner.label()}`;
}

/** Gives what goes around a tick, so that `onUse` hears of each use of a clock or `Math.random` in it. */
export function watchImpurities(onUse: (call: string, instead: string) => void): (run: () => void) => void {
  return (run) => {
    const undos = sources.map(([owner, key, call, instead]) => {
      const own = Object.getOwnPropertyDescriptor(owner, key);
      const value = new Proxy(Reflect.get(owner, key) as Callable, {
        apply(target, self, values: unknown[]) {
          onUse(call, instead);
          return Reflect.apply(target, self, values);
        },
        construct(target, values: unknown[], newTarget) {
          if (values.length === 0) onUse(call, instead);
          return Reflect.construct(target, values, newTarget) as object;
        },
      });
      Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
      return () => (own ? Reflect.defineProperty(owner, key, own) : Reflect.deleteProperty(owner, key));
    });
    try {
      run();
    } finally {
      for (const undo of undos) undo();
    }
  };
}

export const refuseImpurities = watchImpurities((call, instead) => {
  throw new Error(`it called ${call}, so this run could not be replayed. Use ${instead}.`);
});
