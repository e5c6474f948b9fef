import type { EngineError } from '../bridge/errors.js';
import type { ErrorCode } from '../bridge/error-codes.js';
import type { History } from '../runtime/history/history.js';
import type { Game } from '../runtime/objects/game.js';
import type { Runtime } from '../runtime/runtime.js';
import { internalsIn, runtimeIn, type Internals } from '../tooling/runtime-access.js';

/** A game, with the parts of the engine that made it. This bundle holds no copy of those. */
export interface Engine extends Internals {
  readonly game: Game;
  readonly runtime: Runtime;
  readonly history: History;
  fail(code: ErrorCode, message: string, details?: { tick?: number; cause?: unknown }): EngineError;
  /** So many seconds as a whole number of ticks, at least one. */
  ticksIn(seconds: number): number;
}

export function engineOf(game: Game): Engine {
  const internals = internalsIn(game);
  if (!internals) throw new TypeError('The first argument must be a game. Await createGame for it.');
  const runtime = runtimeIn(game);
  return {
    ...internals,
    game,
    runtime,
    history: internals.historyOf(game),
    fail: (code, message, details) => new internals.EngineError(code, message, details),
    ticksIn: (seconds) => Math.max(Math.round(seconds * runtime.tickRate), 1),
  };
}
