// What the tools and orrery2d/net, which are bundled apart, tell each other of a game.

import type { Game } from '../runtime/objects/game.js';
import type { SetupOptions } from '../runtime/setup.js';
import { runtimeIn } from './runtime-access.js';

interface RoomNotes {
  /** From a call of `join` until the session ends, so also while it waits for players. */
  isInRoom?: boolean;
  /** If a tool has set it, `join` calls it and then waits for ever. */
  insteadOfJoining?: () => void;
}

const key = Symbol.for('orrery2d.roomNotes');

export const roomNotesOf = (game: Game): RoomNotes =>
  ((runtimeIn(game) as { [key]?: RoomNotes })[key] ??= {});

/** A tool runs a game's code to inspect it, and must not take it into a room. */
export function keepOffline(game: Game, onJoin: () => void = () => undefined): void {
  roomNotesOf(game).insteadOfJoining = onJoin;
}

/** The options, with `keepOffline` ahead of all the game's own code. */
export function keptOffline<Options extends SetupOptions>(options: Options, onJoin?: () => void): Options {
  const { plugins = [] } = options;
  const first = { name: 'kept offline', install: (game: Game) => keepOffline(game, onJoin) };
  // What is not a list is left for the engine to refuse.
  return { ...options, plugins: plugins instanceof Array ? [first, ...plugins] : plugins };
}
