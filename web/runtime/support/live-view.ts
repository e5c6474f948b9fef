import type { Runtime } from '../runtime.js';

/**
 * An object that can be spread and logged, whose every value is read from the game when it is asked for. Once the
 * game has ended they are undefined, since tools such as React's walk old objects and do not survive an error.
 */
export function liveView<View>({ bridge }: Runtime, readers: { [Key in keyof View]: () => View[Key] }): View {
  const view = {};
  for (const [key, read] of Object.entries<() => unknown>(readers))
    Object.defineProperty(view, key, {
      enumerable: true,
      get: () => (bridge.hasEnded() ? undefined : read()),
    });
  return view as View;
}
