/** What an operator may set. The limits that players must know too are in the protocol. */
export interface Limits {
  /** No room is opened while this relay serves so many. */
  readonly rooms: number;
  readonly connections: number;
  readonly connectionsPerAddress: number;
  /** How many hellos an address may send in a second. It can save up `savedJoinSeconds` of them. */
  readonly joinsPerSecond: number;
  /** Milliseconds. */
  readonly helloTime: number;
  /** What may wait to be sent: to one connection, and to all. */
  readonly backlogBytes: number;
  readonly totalBacklogBytes: number;
  /** What is kept for members who return: of one room, and of all that this relay serves. */
  readonly logBytes: number;
  readonly totalLogBytes: number;
}

export const mebibyte = 2 ** 20;
export const savedJoinSeconds = 100;

export const defaultLimits: Limits = {
  rooms: 5000,
  connections: 10_000,
  connectionsPerAddress: 1000,
  joinsPerSecond: 20,
  helloTime: 10_000,
  backlogBytes: 16 * mebibyte,
  totalBacklogBytes: 256 * mebibyte,
  logBytes: 32 * mebibyte,
  totalLogBytes: 512 * mebibyte,
};

/** The most that each may have if all must fit in `total`, taking only from the largest. */
export function fairShare(sizes: readonly number[], total: number): number {
  if (sizes.reduce((sum, size) => sum + size, 0) <= total) return Infinity;
  let left = total;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return Infinity;
}
