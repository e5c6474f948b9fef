import type { Entry } from '../protocol/posts.js';
import {
  entriesLost,
  heldBy,
  membersPost,
  readRecord,
  Refused,
  seatLost,
  type RoomRecord,
} from './record.js';
import type { Follower, LogEntry, Store } from './store.js';

/** A connection, as its room's feed sees it. */
export interface Reader {
  deliver(entry: Entry): void;
  /** Resolves when little is waiting to be sent to it. */
  drained(): Promise<void>;
  /** Closes it. Without a refusal its player comes back. */
  dismiss(refused?: Refused): void;
}

export interface Place {
  readonly seat: number;
  readonly ticket: string;
  readonly holder: string;
  /** The position of the record that gave it the seat. */
  readonly seatedAt: number;
  /** Its entries follow this position. */
  readonly after: number;
}

interface Cursor extends Place {
  readonly reader: Reader;
  after: number;
  /** Until then it reads from the log. */
  isLive: boolean;
}

export interface FeedOwner {
  readonly store: Store;
  readonly relay: string;
  forget(feed: Feed): void;
  report(error: unknown): void;
}

const recordIn = ({ post, position }: LogEntry): RoomRecord =>
  readRecord({ record: post, version: position });

/** One room's log on its way to this relay's connections: in order, with nothing missing and nothing twice. */
export class Feed implements Follower {
  record: RoomRecord;
  /** About the size of the log. */
  bytes = 0;
  roundsUnkept = 0;
  readonly #owner: FeedOwner;
  readonly #cursors = new Map<Reader, Cursor>();
  readonly #unfollow: () => void;
  /** Of the last entry handed on, and of the last that is known to exist. */
  #position: number;
  #latest: number;
  #mustRead = false;
  #isReading = false;
  #isClosed = false;

  /** It begins with the record at `position`. */
  constructor(owner: FeedOwner, record: RoomRecord, position: number) {
    this.#owner = owner;
    this.record = record;
    this.#position = this.#latest = position;
    this.#unfollow = owner.store.follow(record, this);
  }

  add(reader: Reader, place: Place): void {
    const cursor = { ...place, reader, isLive: false };
    this.#cursors.set(reader, cursor);
    this.#catchUp(cursor).catch((error: unknown) => {
      if (!(error instanceof Refused)) this.#owner.report(error);
      reader.dismiss(error instanceof Refused ? error : undefined);
    });
  }

  remove(reader: Reader): void {
    this.#cursors.delete(reader);
  }

  receive(entry: LogEntry): void {
    if (entry.position === this.#position + 1) this.#advance(entry);
    else this.#learnOf(entry.position);
  }

  resync(): void {
    this.#mustRead = true;
    this.repair();
  }

  /** Reads from the log whatever it has missed. If the store fails, the next call tries again. */
  repair(): void {
    if (this.#isReading || !this.#isBehind) return;
    this.#isReading = true;
    this.#readMissed().catch((error: unknown) => {
      this.#mustRead = true;
      this.#owner.report(error);
    });
  }

  async keep(maxBytes: number): Promise<void> {
    const span = await this.#owner.store.keep(this.record, maxBytes);
    this.roundsUnkept = 0;
    this.bytes = span?.bytes ?? 0;
    if (span) this.#learnOf(span.last);
    else this.close();
  }

  /** Those who still have a seat come back, and are served from their own positions. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#unfollow();
    this.#owner.forget(this);
    for (const reader of this.#cursors.keys()) reader.dismiss();
  }

  get #isBehind(): boolean {
    return !this.#isClosed && (this.#mustRead || this.#position < this.#latest);
  }

  #learnOf(position: number): void {
    this.#latest = Math.max(this.#latest, position);
    this.repair();
  }

  async #readMissed(): Promise<void> {
    try {
      while (this.#isBehind) {
        this.#mustRead = false;
        const latest = this.#latest;
        const entries = await this.#owner.store.read(this.record, this.#position);
        // A store that lacks what it once announced has lost data.
        if (!entries || (entries.length === 0 && this.#position < latest)) this.close();
        for (const entry of entries ?? []) {
          if (entry.position === this.#position + 1) this.#advance(entry);
          // A page may not be all.
          this.#mustRead = true;
        }
      }
    } finally {
      this.#isReading = false;
    }
  }

  #advance(entry: LogEntry): void {
    if (this.#isClosed) return;
    this.#position = entry.position;
    this.bytes += entry.post.length;
    if (entry.seat === 0) this.#adopt(entry);
    else for (const cursor of this.#cursors.values()) if (cursor.isLive) this.#give(cursor, entry);
  }

  #adopt(entry: LogEntry): void {
    const record = (this.record = recordIn(entry));
    const told = { ...entry, post: membersPost(record) };
    for (const cursor of this.#cursors.values())
      if (this.#staysIn(record, entry.position, cursor) && cursor.isLive) this.#give(cursor, told);
    const isNeeded =
      this.#cursors.size > 0 || record.members.some(({ relay }) => relay === this.#owner.relay);
    if (!isNeeded) this.close();
  }

  #staysIn(record: RoomRecord, position: number, { seatedAt, holder, ticket, reader }: Cursor): boolean {
    if (position <= seatedAt || heldBy(record, holder)) return true;
    const member = record.members.find((each) => each.ticket === ticket);
    if (!member) reader.dismiss(seatLost());
    // Another relay took this one for dead, and the seat is still kept.
    else if (member.holder === undefined) reader.dismiss();
    else reader.dismiss(new Refused('SEAT_LOST', 'Another connection has taken the seat with its ticket.'));
    return false;
  }

  #give(cursor: Cursor, entry: LogEntry): void {
    if (entry.position <= cursor.after) return;
    cursor.after = entry.position;
    if (entry.to === 0 || entry.to === cursor.seat) cursor.reader.deliver(entry);
  }

  /** A page at a time, and no faster than it is taken, so that a long log costs little memory. */
  async #catchUp(cursor: Cursor): Promise<void> {
    const { reader } = cursor;
    while (cursor.after < this.#position) {
      await reader.drained();
      if (!this.#cursors.has(reader)) return;
      const entries = await this.#owner.store.read(this.record, cursor.after);
      if (!entries?.length) throw entriesLost();
      for (const entry of entries) {
        const record = entry.seat === 0 && recordIn(entry);
        if (record && !this.#staysIn(record, entry.position, cursor)) return;
        this.#give(cursor, record ? { ...entry, post: membersPost(record) } : entry);
      }
    }
    cursor.isLive = true;
  }
}
