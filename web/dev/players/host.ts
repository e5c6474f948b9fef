import type { Game } from '../../index.js';
import type { Session, Status } from '../../net/index.js';

/** What the page `players/` gives the game in each of its frames, as a property of the frame's element. */
export interface FrameHost {
  readonly server: string;
  readonly room: string;
  /** `range` is missing for a game without the option `players`. */
  onGame(game: Game, range: readonly [least: number, most: number] | undefined): void;
  onStatus(status: Status): void;
  onSession(session: Session): void;
  onFailure(error: unknown): void;
  /** The game's files have changed. */
  restart(): void;
}

export const hostKey = 'orrery2dHost';

/** None unless this page is such a frame. */
export const frameHost = (): FrameHost | undefined =>
  (frameElement as { [hostKey]?: FrameHost } | null)?.[hostKey];
