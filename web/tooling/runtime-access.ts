import type { Game } from '../runtime/objects/game.js';
import type { Runtime } from '../runtime/runtime.js';

const key = Symbol.for('orrery2d.runtimeOf');

/**
 * `runtimeOf`, for a tool that is bundled apart from the engine. Such a tool may take only types and plain
 * functions from web/runtime: a second copy of its classes would not know the game's objects.
 */
export function runtimeIn(game: Game): Runtime {
  return (game.constructor as unknown as Record<typeof key, (game: Game) => Runtime>)[key](game);
}
