// Where rooms are kept. A store knows none of a room's rules: it swaps records and appends to logs, atomically.

import { returnTime } from '../protocol/limits.js';
import type { Entry } from '../protocol/posts.js';

/** A member's entries must outlast its seat, and also the time that it takes to notice that it has gone. */
export const logTime = returnTime + 20_000;
/** About how much one `read` gives. */
export const pageBytes = 256 * 1024;

export interface RoomKey {
  readonly code: string;
  /** Tells it from earlier and later rooms with the same code. */
  readonly id: string;
}

/** The post of an entry from seat 0 is the room's new record. */
export interface LogEntry extends Entry {
  /** A seat, or 0 for all. */
  readonly to: number;
}

export interface Stored {
  readonly record: Uint8Array;
  /** The position of the entry that made it. */
  readonly version: number;
}

export interface Change {
  readonly room: RoomKey;
  /** The version that it replaces, or 0 to open the room. */
  readonly version: number;
  readonly record: Uint8Array;
  /** The connections that may post from now on. */
  readonly holders: readonly string[];
  /** The room and its log are deleted, once its followers have the entry. */
  readonly isLast: boolean;
  /** Of a matchmade room, which opens only if its lobby lists no other. */
  readonly lobby: string | undefined;
  readonly isListed: boolean;
}

export interface Sender {
  readonly code: string;
  readonly holder: string;
  readonly seat: number;
}

/** The entries that a log still has. */
export interface Span {
  readonly first: number;
  readonly last: number;
  readonly bytes: number;
}

export interface Follower {
  /** It may miss entries, or get one that it has read already. */
  receive(entry: LogEntry): void;
  /** It may have missed some until now, and should read the log. */
  resync(): void;
}

export interface Advert {
  readonly address: string;
  /** It is only where the relay listens, which players behind a proxy cannot reach. */
  readonly isLocal: boolean;
}

export interface Lease {
  readonly until: number;
  readonly advert?: Advert | undefined;
}

/** The relays that share a store, by id. One whose lease has run out stays for as long as its rooms could. */
export interface Census {
  /** By the store's clock, as all times in records are. */
  readonly now: number;
  readonly leases: ReadonlyMap<string, Lease>;
}

/** Calls other than `append` take effect in the order made. Any may reject, and may have taken effect even so. */
export interface Store {
  load(code: string): Promise<Stored | undefined>;
  /** Sets the record and appends it. Gives its position, or nothing if another change came first. */
  commit(change: Change): Promise<number | undefined>;
  /** Appends in the order called, unless the sender is no longer a holder. If one rejects, so do all that wait. */
  append(sender: Sender, to: number, post: Uint8Array): Promise<void>;
  /** A page of the entries that follow `after`, or nothing if they are gone. */
  read(room: RoomKey, after: number): Promise<LogEntry[] | undefined>;
  /** Keeps a room from lapsing, and trims its log to `logTime` and `maxBytes`. Gives nothing if it is gone. */
  keep(room: RoomKey, maxBytes: number): Promise<Span | undefined>;
  /** Gives the function that stops it. */
  follow(room: RoomKey, follower: Follower): () => void;
  /** The code of the oldest room that a lobby lists. */
  oldestIn(lobby: string): Promise<string | undefined>;
  /** Gives a relay a lease of `time` milliseconds from now. */
  renew(relay: string, time: number, advert: Advert | undefined): Promise<Census>;
}
