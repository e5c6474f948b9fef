import type { Timers } from '../protocol/timers.js';
import { MemoryLog } from './memory-log.js';
import type {
  Advert,
  Census,
  Change,
  Follower,
  Lease,
  LogEntry,
  RoomKey,
  Sender,
  Span,
  Store,
  Stored,
} from './store.js';

interface Room {
  readonly key: RoomKey;
  /** Older rooms have lower ones. */
  readonly serial: number;
  readonly log: MemoryLog;
  readonly followers: Set<Follower>;
  stored?: Stored;
  holders: readonly string[];
}

const done = Promise.resolve();

/** The rooms of one process. Everything takes effect at once, and nothing fails. */
export class MemoryStore implements Store {
  readonly #now: () => number;
  readonly #rooms = new Map<string, Room>();
  readonly #lobbies = new Map<string, Set<Room>>();
  readonly #leases = new Map<string, Lease>();
  #opened = 0;

  constructor(timers: Timers) {
    this.#now = () => timers.now();
  }

  load(code: string): Promise<Stored | undefined> {
    return Promise.resolve(this.#rooms.get(code)?.stored);
  }

  commit(change: Change): Promise<number | undefined> {
    const room = change.version === 0 ? this.#open(change) : this.#find(change.room);
    if (!room || (room.stored?.version ?? 0) !== change.version) return Promise.resolve(undefined);
    const version = room.log.last + 1;
    room.stored = { record: change.record, version };
    room.holders = change.holders;
    if (change.isLast) this.#rooms.delete(room.key.code);
    if (change.lobby !== undefined) this.#list(change.lobby, room, change.isListed);
    this.#append(room, 0, 0, change.record);
    return Promise.resolve(version);
  }

  append({ code, holder, seat }: Sender, to: number, post: Uint8Array): Promise<void> {
    const room = this.#rooms.get(code);
    if (room?.holders.includes(holder)) this.#append(room, seat, to, post);
    return done;
  }

  read(key: RoomKey, after: number): Promise<LogEntry[] | undefined> {
    return Promise.resolve(this.#find(key)?.log.read(after));
  }

  keep(key: RoomKey, maxBytes: number): Promise<Span | undefined> {
    return Promise.resolve(this.#find(key)?.log.trim(maxBytes, this.#now()));
  }

  follow(key: RoomKey, follower: Follower): () => void {
    const followers = this.#find(key)?.followers.add(follower);
    follower.resync();
    return () => followers?.delete(follower);
  }

  oldestIn(lobby: string): Promise<string | undefined> {
    let oldest: Room | undefined;
    for (const room of this.#lobbies.get(lobby) ?? [])
      if (!oldest || room.serial < oldest.serial) oldest = room;
    return Promise.resolve(oldest?.key.code);
  }

  renew(relay: string, time: number, advert: Advert | undefined): Promise<Census> {
    const now = this.#now();
    return Promise.resolve({ now, leases: this.#leases.set(relay, { until: now + time, advert }) });
  }

  #find({ code, id }: RoomKey): Room | undefined {
    const room = this.#rooms.get(code);
    return room?.key.id === id ? room : undefined;
  }

  #open({ room: key, lobby }: Change): Room | undefined {
    if (this.#rooms.has(key.code) || (lobby !== undefined && this.#lobbies.has(lobby))) return undefined;
    const room: Room = {
      key,
      serial: this.#opened++,
      log: new MemoryLog(),
      followers: new Set(),
      holders: [],
    };
    this.#rooms.set(key.code, room);
    return room;
  }

  #list(lobby: string, room: Room, isListed: boolean): void {
    const rooms = this.#lobbies.get(lobby) ?? new Set();
    if (isListed) rooms.add(room);
    else rooms.delete(room);
    if (rooms.size > 0) this.#lobbies.set(lobby, rooms);
    else this.#lobbies.delete(lobby);
  }

  #append(room: Room, seat: number, to: number, post: Uint8Array): void {
    const entry = room.log.append(seat, to, post, this.#now);
    for (const follower of room.followers) follower.receive(entry);
  }
}
