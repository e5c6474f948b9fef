import type { Game } from '../../runtime/objects/game.js';
import { roomNotesOf } from '../../tooling/rooms.js';
import { engineOf, type Engine } from '../engine.js';
import type { Environment } from '../transport/environment.js';
import { Connection } from './connection.js';
import { readOptions, type JoinOptions, type Settings } from './options.js';
import { Session } from './session.js';

interface Stay {
  readonly room: string | undefined;
  readonly joined: Promise<Session>;
}

const stays = new WeakMap<Game, Stay>();

function setStay(game: Game, stay: Stay | undefined): void {
  if (stay) stays.set(game, stay);
  else stays.delete(game);
  roomNotesOf(game).isInRoom = stay !== undefined;
}

/** In milliseconds. */
const [setUpPoll, longestIdleSetUp] = [10, 3000];

/** `setup` may call `join`, which then begins once that has ended. */
async function untilSetUp(engine: Engine, { timers }: Environment): Promise<void> {
  const { bridge, journal, resources } = engine.runtime;
  // If a hook called, its tick must end first.
  await Promise.resolve();
  for (let idle = 0; !journal.isSetUp;) {
    await new Promise<void>((resolve) => timers.after(setUpPoll, resolve));
    bridge.check();
    const { loaded, total } = resources.progress.current;
    idle = loaded < total ? 0 : idle + setUpPoll;
    if (idle > longestIdleSetUp)
      throw engine.fail('INVALID_OPERATION', 'join waits for setup to end, so setup must not await it.');
  }
}

function connect(
  engine: Engine,
  environment: Environment,
  settings: Settings,
  onConnection?: (made: Connection) => void,
): Promise<Session> {
  const { game, runtime } = engine;
  const { signal } = settings;
  runtime.bridge.check();
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let hasJoined = false;
    const abort = (): void => queueMicrotask(() => connection.leave(hasJoined ? undefined : signal?.reason));
    const end = (): void =>
      connection.end(hasJoined ? undefined : engine.fail('GAME_DESTROYED', 'This game has been destroyed.'));
    const connection: Connection = new Connection(engine, environment, settings, {
      onPlaying() {
        hasJoined = true;
        resolve(new Session(connection));
      },
      onEnd(error) {
        setStay(game, undefined);
        runtime.onEnded.delete(end);
        signal?.removeEventListener('abort', abort);
        if (!hasJoined)
          // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- a signal's reason may be anything
          reject(error ?? engine.fail('CONNECTION_FAILED', 'The page was left while it was joining.'));
        else if (error) runtime.faults.report(error as never);
      },
    });
    runtime.onEnded.add(end);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    onConnection?.(connection);
  });
}

/** As `join`, on any network. */
export async function joinOn(
  environment: Environment,
  game: Game,
  options: JoinOptions = {},
  onConnection?: (made: Connection) => void,
): Promise<Session> {
  const engine = engineOf(game);
  const { runtime } = engine;
  const { insteadOfJoining } = roomNotesOf(game);
  if (insteadOfJoining) {
    insteadOfJoining();
    return new Promise(() => undefined);
  }
  runtime.bridge.check();
  const stay = stays.get(game);
  if (stay && (options.room ?? stay.room) === stay.room) return stay.joined;
  // A hook or a set-up that joined runs again in a replay, which has the match's input already.
  if (!stay && runtime.isSeeking) return new Promise(() => undefined);
  if (stay || runtime.online)
    throw engine.fail('INVALID_OPERATION', 'This game is in another room. Leave that first.');
  const settings = readOptions(engine, options);
  const joined = untilSetUp(engine, environment).then(() =>
    connect(engine, environment, settings, onConnection),
  );
  setStay(game, { room: settings.room, joined });
  try {
    return await joined;
  } catch (error) {
    if (stays.get(game)?.joined === joined) setStay(game, undefined);
    throw error;
  }
}
