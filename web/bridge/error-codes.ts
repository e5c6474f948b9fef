import type { CoreErrorCodes } from './generated/error-codes.js';

/** What each `EngineError.code` means: the core's, and those that only the host throws. */
export type ErrorCodes = CoreErrorCodes & HostErrorCodes;

interface HostErrorCodes {
  /** A file could not be fetched or decoded. The message has the URL, the status and who asked. */
  LOAD_FAILED: never;
  /** Something tried to change the world while it was being drawn, or in `beforeLoad`. */
  READ_ONLY: never;
  /** A hook threw. The message has the entity, component and tick, and `cause` is what was thrown. */
  HOOK_FAILED: never;
  /** A save is damaged, or does not fit this game. */
  INVALID_SAVE: never;
  /** A recording is damaged, or does not fit this game. */
  INVALID_RECORDING: never;
  /** A replay or a seek did not come out as the recorded run did, at `error.tick`. */
  REPLAY_DIVERGED: never;
  /** The browser has no room for a save slot. */
  STORAGE_FULL: never;
  /** The browser refused to read or write a save slot. */
  STORAGE_FAILED: never;
  /** The game is online, and something tried to change it from outside its hooks. */
  OUTSIDE_CHANGE: never;
  /** The players of a match came to different states at `error.tick`. They are brought together again. */
  DESYNC: never;
  /** No relay could be reached, or it refused the connection. */
  CONNECTION_FAILED: never;
  /** A match has ended for this player, who could not get back to it in time. The game goes on offline. */
  CONNECTION_LOST: never;
  /** The room's players have another build of the game or of the engine. */
  OTHER_BUILD: never;
  /** Every seat of the room is taken. */
  ROOM_FULL: never;
  /** There is no room with that code. */
  NO_SUCH_ROOM: never;
  /** A helper of `orrery2d/testing` did not find what it was told to expect. */
  TEST_FAILED: never;
  /** `orrery.wasm` could not be fetched, compiled or started. */
  WASM_FAILED: never;
  /** The game has been destroyed. */
  GAME_DESTROYED: never;
  /** The engine trapped, most likely past its 2 GiB of memory. That game has ended; others go on. */
  CRASHED: never;
}

/** Any text, since a later release may add codes, but an editor offers the known ones. */
export type ErrorCode = keyof ErrorCodes | (string & {});
