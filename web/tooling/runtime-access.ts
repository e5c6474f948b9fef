import type { internals } from '../runtime/internals.js';
import type { Game, historyOf } from '../runtime/objects/game.js';
import type { Runtime } from '../runtime/runtime.js';

const key = Symbol.for('orrery2d.runtimeOf');

/**
 * `runtimeOf`, for a tool that is bundled apart from the engine. Such a tool may take only types and plain
 * functions from web/runtime: a second copy of its classes would not know the game's objects.
 */
export function runtimeIn(game: Game): Runtime {
  return (game.constructor as unknown as Record<typeof key, (game: Game) => Runtime>)[key](game);
}

export type Internals = typeof internals & { readonly historyOf: typeof historyOf };

const internalsKey = Symbol.for('orrery2d.internals');

/** Those of the engine that made the game. Nothing if it is no game. */
export function internalsIn(game: unknown): Internals | undefined {
  return (game as { constructor?: Partial<Record<typeof internalsKey, Internals>> } | null | undefined)
    ?.constructor?.[internalsKey];
}
