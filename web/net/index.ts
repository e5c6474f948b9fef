// orrery2d/net. Whatever is exported here stays in every later release.

import { randomCode } from '../protocol/control.js';
import type { Game } from '../runtime/objects/game.js';
import { joinOn } from './session/join.js';
import type { JoinOptions } from './session/options.js';
import type { Session } from './session/session.js';
import { realNetwork } from './transport/real-network.js';
import { webSocketClass } from './transport/web-socket.js';

export { roomInLink } from './session/page.js';
export type { JoinOptions, Status } from './session/options.js';
export type { Session } from './session/session.js';
export type { Stats } from './session/stats.js';

/** Takes a game online. It resolves once `players.min` are there, and the game has the room's state. */
export function join(game: Game, options?: JoinOptions): Promise<Session> {
  return joinOn(realNetwork(webSocketClass), game, options);
}

/** A code for a private room, which nobody can guess. */
export function createRoomCode(): string {
  return randomCode();
}
