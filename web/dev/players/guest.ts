// What the development engine does in a frame of the page `players/`.

import type { Game } from '../../index.js';
import type * as net from '../../net/index.js';
import { runtimeOf } from '../../runtime/objects/game.js';
import type { FrameHost } from './host.js';

/** The page's import map resolves it. In a variable, the bundler leaves it alone. */
const netModule = ['orrery2d', 'net'].join('/');

/** A browser shows a pad to every frame, where it would work all the players at once. */
export function givePadsWithKeyboard(): void {
  const getGamepads = navigator.getGamepads.bind(navigator);
  navigator.getGamepads = () => (parent.document.activeElement === frameElement ? getGamepads() : []);
}

/** Joins for a game, which may not do so by itself. */
export async function joinInFrame(game: Game, host: FrameHost): Promise<void> {
  const { core } = runtimeOf(game);
  const most = core.isMultiplayer() ? core.mostPlayers() : 0;
  host.onGame(game, most > 0 ? [core.leastPlayers(), most] : undefined);
  if (most < 2) return;
  const { join } = (await import(/* @vite-ignore */ netModule)) as typeof net;
  await join(game);
}
