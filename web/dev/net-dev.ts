// What `orrery2d/net` resolves to under `orrery2d dev`. It differs only in a frame of the page `players/`.

import type { Game } from '../index.js';
import { join as joinAsAsked, type JoinOptions, type Session, type Status } from '../net/index.js';
import { frameHost, type FrameHost } from './players/host.js';

export * from '../net/index.js';

/** A frame's one session. The game and the development engine may both ask for it, in either order. */
class SharedSession {
  readonly joined: Promise<Session>;
  status: Status | undefined;
  readonly #listeners = new Set<(status: Status) => void>();
  readonly #left = new AbortController();

  constructor(game: Game, host: FrameHost, inputDelay: number | undefined) {
    const onStatus = (status: Status): void => {
      this.status = status;
      host.onStatus(status);
      for (const listener of this.#listeners) listener(status);
    };
    const { server, room } = host;
    // WebRTC would go round the sliders.
    this.joined = joinAsAsked(game, {
      server,
      room,
      direct: false,
      inputDelay,
      onStatus,
      signal: this.#left.signal,
    });
    this.joined.then(
      (session) => host.onSession(session),
      (error: unknown) => host.onFailure(error),
    );
  }

  add({ onStatus, signal }: JoinOptions): void {
    const leave = (): void => this.#left.abort(signal?.reason);
    if (onStatus) this.#listeners.add(onStatus);
    if (this.status) onStatus?.(this.status);
    signal?.addEventListener('abort', leave);
    if (signal?.aborted) leave();
  }
}

const sessions = new WeakMap<Game, SharedSession>();

/** In a frame it goes to the page's room, whichever relay and room the game names. */
export async function join(game: Game, options: JoinOptions = {}): Promise<Session> {
  const host = frameHost();
  if (!host) return joinAsAsked(game, options);
  let shared = sessions.get(game);
  if (!shared || shared.status?.phase === 'ended')
    sessions.set(game, (shared = new SharedSession(game, host, options.inputDelay)));
  shared.add(options);
  return shared.joined;
}
