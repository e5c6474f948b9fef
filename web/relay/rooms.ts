import { randomCode, type Hello } from '../protocol/control.js';
import { Feed, type FeedOwner, type Place } from './feed.js';
import { fairShare, type Limits } from './limits.js';
import {
  admit,
  changeTo,
  emptyRoom,
  entriesLost,
  freeSeat,
  heldBy,
  lobbyOf,
  markReady,
  readmit,
  readRecord,
  Refused,
  remove,
  seatLost,
  sweep,
  type Caller,
  type RoomRecord,
} from './record.js';
import type { Advert, Census, Store } from './store.js';

/** A relay that has not renewed its lease for this long is taken for dead, and its members for dropped. */
const leaseTime = 5000;
/** Each room is kept, and its log trimmed, in one of so many rounds. */
const roundsPerKeep = 5;

export interface RoomsOptions {
  readonly store: Store;
  readonly limits: Limits;
  readonly advert: Advert | undefined;
  readonly report: (error: unknown) => void;
}

interface Committed {
  readonly record: RoomRecord;
  readonly position: number;
}

/** Gives the next record, or the same to change nothing. It runs again if another relay changed the room first. */
type Rule = (room: RoomRecord | undefined) => RoomRecord | undefined | Promise<RoomRecord>;

export type Seated = (feed: Feed, place: Place) => void;

/** Runs the jobs of one key one after another, so that only different relays ever race. */
class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  async take<T>(key: string, job: () => Promise<T>): Promise<T> {
    const turn = (this.#last.get(key) ?? Promise.resolve()).then(job, job);
    this.#last.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.#last.get(key) === turn) this.#last.delete(key);
    }
  }
}

/** Applies the rules of rooms to a store, for one relay, and looks after the rooms that it serves. */
export class Rooms implements FeedOwner {
  readonly relay = randomCode();
  readonly store: Store;
  readonly report: (error: unknown) => void;
  census: Census = { now: 0, leases: new Map() };
  readonly #limits: Limits;
  readonly #advert: Advert | undefined;
  /** By the room's id. */
  readonly #feeds = new Map<string, Feed>();
  readonly #holders = new Set<string>();
  /** Holders that are opening a room, which has no feed to count yet. */
  readonly #opening = new Set<string>();
  /** Codes of rooms where a commit failed: it may have seated a connection that is now gone. */
  readonly #doubtful = new Set<string>();
  readonly #roomTurns = new Turns();
  readonly #lobbyTurns = new Turns();
  #holderCount = 0;

  constructor({ store, limits, advert, report }: RoomsOptions) {
    this.store = store;
    this.report = report;
    this.#limits = limits;
    this.#advert = advert;
  }

  /** A name for a connection, which counts as alive until it is released. */
  newHolder(): string {
    const holder = `${this.relay}.${(this.#holderCount++).toString(36)}`;
    this.#holders.add(holder);
    return holder;
  }

  /** Gives a seat, or throws `Refused`. */
  async enter(hello: Hello, holder: string, seated: Seated): Promise<void> {
    const caller = { relay: this.relay, holder };
    try {
      const { record, position } = await this.#seat(hello, caller);
      const member = heldBy(record, holder);
      if (!member) throw seatLost();
      const { seat, ticket, since = position } = member;
      const after = Math.max(hello.ticket === undefined ? 0 : (hello.after ?? 0), since - 1);
      seated(this.#feedOf(record, position), { seat, ticket, holder, seatedAt: position, after });
    } finally {
      this.#opening.delete(holder);
    }
  }

  async markReady(code: string, holder: string, founds: boolean): Promise<void> {
    await this.#change(code, (room) => room && markReady(room, holder, founds));
  }

  async leave(code: string, holder: string): Promise<void> {
    await this.#change(code, (room) => room && remove(room, holder));
  }

  /** Ends a holder. If it still has a seat in the room, that is kept for it. */
  async release(code: string | undefined, holder: string): Promise<void> {
    this.#holders.delete(holder);
    if (code !== undefined) await this.#sweep(code);
  }

  forget(feed: Feed): void {
    this.#feeds.delete(feed.record.id);
  }

  /** One round, about every second: renews the lease, frees seats whose time is up, and trims logs. */
  async tend(): Promise<void> {
    const census = await this.#renew(leaseTime);
    const feeds = [...this.#feeds.values()];
    const sizes = feeds.map(({ bytes }) => bytes);
    const maxBytes = Math.min(this.#limits.logBytes, fairShare(sizes, this.#limits.totalLogBytes));
    const jobs = [...this.#doubtful].map((code) => this.#sweep(code));
    this.#doubtful.clear();
    for (const feed of feeds) {
      feed.repair();
      if (this.#swept(feed.record, census) !== feed.record) jobs.push(this.#sweep(feed.record.code));
      if (feed.bytes > maxBytes || ++feed.roundsUnkept >= roundsPerKeep) jobs.push(feed.keep(maxBytes));
    }
    await Promise.all(jobs);
  }

  /** Gives up the lease, so that the other relays stop naming this one. */
  async close(): Promise<void> {
    for (const feed of this.#feeds.values()) feed.close();
    await this.#renew(0);
  }

  async #seat(hello: Hello, caller: Caller): Promise<Committed> {
    const { room: code } = hello;
    let committed: Committed | undefined;
    if (hello.ticket !== undefined) {
      if (code !== undefined)
        committed = await this.#change(code, (room) => this.#readmit(room, hello, caller));
    } else if (code === undefined) {
      committed = await this.#lobbyTurns.take(lobbyOf(hello), () => this.#match(hello, caller));
    } else {
      committed = await this.#change(code, (room) => {
        if (!room && !hello.create) throw new Refused('NO_SUCH_ROOM', 'There is no room with that code.');
        return admit(room ?? this.#open(code, hello, caller), hello, caller);
      });
    }
    if (!committed) throw seatLost();
    return committed;
  }

  async #readmit(room: RoomRecord | undefined, hello: Hello, caller: Caller): Promise<RoomRecord> {
    const next = readmit(room, hello, caller);
    if (hello.after === undefined) return next;
    // Before anything changes, so that the ticket still serves to begin afresh.
    const after = Math.max(hello.after, (heldBy(next, caller.holder)?.since ?? 1) - 1);
    const span = await this.store.keep(next, this.#limits.logBytes);
    if (!span || after + 1 < span.first || after > span.last) throw entriesLost();
    return next;
  }

  async #match(hello: Hello, caller: Caller): Promise<Committed> {
    const lobby = lobbyOf(hello);
    const join: Rule = (room) =>
      room?.isMatchmade && freeSeat(room, false) !== undefined ? admit(room, hello, caller) : room;
    // Each turn of the loop means that someone else has got a seat or left.
    for (;;) {
      const code = await this.store.oldestIn(lobby);
      const committed = await (code === undefined
        ? this.#openMatch(hello, caller)
        : this.#change(code, join));
      if (committed) return committed;
    }
  }

  async #openMatch(hello: Hello, caller: Caller): Promise<Committed | undefined> {
    await this.#renew(leaseTime);
    return this.#commit(admit(this.#open(randomCode(), hello, caller), hello, caller), 0);
  }

  #open(code: string, hello: Hello, { holder }: Caller): RoomRecord {
    this.#opening.add(holder);
    if (this.#feeds.size + this.#opening.size <= this.#limits.rooms) return emptyRoom(code, hello);
    this.#opening.delete(holder);
    throw new Refused('RELAY_FULL', `The relay has its limit of ${this.#limits.rooms} rooms.`);
  }

  #feedOf(record: RoomRecord, position: number): Feed {
    let feed = this.#feeds.get(record.id);
    if (feed) return feed;
    this.#feeds.set(record.id, (feed = new Feed(this, record, position)));
    // A room whose members hop between relays might otherwise never be trimmed.
    feed.keep(this.#limits.logBytes).catch(this.report);
    return feed;
  }

  async #renew(time: number): Promise<Census> {
    return (this.census = await this.store.renew(this.relay, time, this.#advert));
  }

  #swept(room: RoomRecord, { now, leases }: Census): RoomRecord {
    return sweep(room, now, ({ relay, holder }) => {
      if (relay === this.relay) return this.#holders.has(holder) ? undefined : now;
      const until = leases.get(relay)?.until ?? now;
      return until > now ? undefined : until;
    });
  }

  async #sweep(code: string): Promise<void> {
    await this.#change(code, (room) => room);
  }

  /** Sweeps a room, and then applies a rule to it. Gives nothing if the rule changes nothing. */
  #change(code: string, rule: Rule): Promise<Committed | undefined> {
    return this.#roomTurns.take(code, async () => {
      for (;;) {
        // In this order, so that the census knows every relay that the record names.
        const [stored, census] = await Promise.all([this.store.load(code), this.#renew(leaseTime)]);
        const room = stored && readRecord(stored);
        const swept = room && this.#swept(room, census);
        const next = swept === room ? await rule(room) : swept;
        if (!next || next === room) return undefined;
        const committed = await this.#commit(next, stored?.version ?? 0);
        if (committed && swept === room) return committed;
      }
    });
  }

  async #commit(record: RoomRecord, version: number): Promise<Committed | undefined> {
    try {
      const position = await this.store.commit(changeTo(record, version));
      return position === undefined ? undefined : { record, position };
    } catch (error) {
      this.#doubtful.add(record.code);
      throw error;
    }
  }
}
