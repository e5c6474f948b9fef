// What players and relays agree on. docs/relay.md lists these for operators.

/** Rises with any change to the messages. */
export const protocolVersion = 1;

/** Seats 1 to 8 are the players', and those after them the watchers'. */
export const maxPlayers = 8;
export const maxSeat = 40;

/** Of one WebSocket message from a player. */
export const maxMessageBytes = 20 * 1024;
/** Of one player's input in one tick. */
export const maxFrameBytes = 8 * 1024;
/** Of the ticks that one message covers. */
export const maxFramesInRun = 255;
/** Of a game's state on its way to another player: compressed, and as text. */
export const maxPackedBytes = 6 * 2 ** 20;
export const maxUnpackedBytes = 64 * 2 ** 20;
export const maxJsonDepth = 32;

export const maxRoomLength = 100;
export const maxBuildLength = 400;

/** Token buckets for one connection: how much it may send in a second, and at once after a rest. */
export const messageRate = { perSecond: 300, burst: 1200 } as const;
export const byteRate = { perSecond: 512 * 1024, burst: 8 * 2 ** 20 } as const;

/** How long a seat is kept for a player whose connection has dropped, in milliseconds. */
export const returnTime = 30_000;
