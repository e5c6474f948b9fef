// A relay gives seats, and puts each room's posts in one order. It needs nothing of Node, so it also runs on a fake network.

import { realTimers, type Timers } from '../protocol/timers.js';
import { TokenBucket } from '../protocol/token-bucket.js';
import { defaultLimits, fairShare, savedJoinSeconds, type Limits } from './limits.js';
import { MemoryStore } from './memory-store.js';
import { Dispatcher, type Socket } from './outbox.js';
import { Refused } from './record.js';
import { Rooms } from './rooms.js';
import { Session, type SessionHost } from './session.js';
import type { Advert, Store } from './store.js';

export type { Socket };

/** What a socket's events are given to. */
export interface Connection {
  receive(data: string | Uint8Array): void;
  closed(): void;
}

export interface RelayOptions {
  /** By default this process's memory. Closing the relay does not close it. */
  readonly store?: Store | undefined;
  readonly timers?: Timers;
  /** Whether players may connect to each other, as they may by default. */
  readonly direct?: boolean;
  readonly limits?: Partial<Limits>;
  /** What the other relays of the store tell their players of this one. */
  readonly advert?: Advert;
  /** Entries for one connection are sent together until this calls back. By default that takes a microtask. */
  readonly defer?: (run: () => void) => void;
  /** Hears of failures, such as the store's. The connections that they concern are closed, and come back. */
  readonly report?: (error: unknown) => void;
}

const roundTime = 1000;
const maxOtherRelays = 16;

const inMicrotask = (run: () => void): void => void Promise.resolve().then(run);
const ignored: Connection = { receive: () => undefined, closed: () => undefined };

export class Relay {
  readonly #host: SessionHost;
  readonly #advert: Advert | undefined;
  readonly #sessions = new Set<Session>();
  readonly #countsByAddress = new Map<string, number>();
  readonly #joins = new Map<string, { readonly bucket: TokenBucket; usedAt: number }>();
  /** What closing waits for. */
  readonly #pending = new Set<Promise<void>>();
  #cancelRound: () => void;
  #isTending = false;
  #toldRelays = '';
  #closing: Promise<void> | undefined;

  constructor(options: RelayOptions = {}) {
    const { timers = realTimers, store = new MemoryStore(timers), direct = true, advert } = options;
    const { defer = inMicrotask, report = console.error } = options;
    const limits = { ...defaultLimits, ...options.limits };
    this.#advert = advert;
    this.#host = {
      rooms: new Rooms({ store, limits, advert, report }),
      dispatcher: new Dispatcher(timers, defer),
      timers,
      limits,
      direct,
      mayJoin: ({ address }, isReturning) => this.#mayJoin(address, isReturning),
      otherRelays: ({ isLocal }) => this.#otherRelays(isLocal),
      ended: (session, settled) => {
        this.#sessions.delete(session);
        this.#count(session.address, -1);
        this.#await(settled);
      },
    };
    this.#cancelRound = timers.after(roundTime, this.#round);
    this.#tend();
  }

  /**
   * Takes a new connection. Without an `address` no limit for addresses applies.
   * `isLocal` says that it came by the address that this relay listens on, and so can reach those of the others.
   */
  accept(socket: Socket, address?: string, isLocal = false): Connection {
    const objection = this.#objectionTo(address);
    if (objection ?? this.#closing) {
      if (objection) socket.send(JSON.stringify(new Refused('RELAY_FULL', objection).refusal));
      socket.close();
      return ignored;
    }
    const session = new Session(this.#host, socket, address, isLocal);
    this.#sessions.add(session);
    this.#count(address, 1);
    return { receive: (data) => session.receive(data), closed: () => session.closed() };
  }

  /** Closes every connection, and leaves their seats for them to take again on another relay. */
  close(): Promise<void> {
    return (this.#closing ??= this.#shutDown());
  }

  async #shutDown(): Promise<void> {
    const { dispatcher, rooms } = this.#host;
    this.#cancelRound();
    for (const session of this.#sessions) session.dismiss();
    dispatcher.close();
    await Promise.all(this.#pending);
    await rooms.close().catch(rooms.report);
  }

  #objectionTo(address: string | undefined): string | undefined {
    const { connections, connectionsPerAddress } = this.#host.limits;
    if (this.#sessions.size >= connections) return `The relay has its limit of ${connections} connections.`;
    if (address !== undefined && (this.#countsByAddress.get(address) ?? 0) >= connectionsPerAddress)
      return `The relay has its limit of ${connectionsPerAddress} connections from this address.`;
    return undefined;
  }

  #count(address: string | undefined, change: number): void {
    if (address === undefined) return;
    const count = (this.#countsByAddress.get(address) ?? 0) + change;
    if (count > 0) this.#countsByAddress.set(address, count);
    else this.#countsByAddress.delete(address);
  }

  #mayJoin(address: string | undefined, isReturning: boolean): boolean {
    if (address === undefined) return true;
    const [now, perSecond] = [this.#host.timers.now(), this.#host.limits.joinsPerSecond];
    // Apart, so that a guesser does not lock out the players who share its address.
    const key = `${isReturning ? 'return' : 'join'} ${address}`;
    const bucket =
      this.#joins.get(key)?.bucket ??
      new TokenBucket({ perSecond, burst: perSecond * savedJoinSeconds }, now);
    this.#joins.set(key, { bucket, usedAt: now });
    return bucket.take(1, now);
  }

  #otherRelays(isLocal: boolean): string[] {
    const { census, relay } = this.#host.rooms;
    const addresses = [...census.leases]
      // Each relay begins with another, so that the players of different relays do not all go to the same.
      .sort(([a], [b]) => Number(a < relay) - Number(b < relay) || (a < b ? -1 : 1))
      .flatMap(([, { until, advert }]) =>
        advert && until > census.now && (isLocal || !advert.isLocal) ? advert.address : [],
      );
    return [...new Set(addresses)].filter((each) => each !== this.#advert?.address).slice(0, maxOtherRelays);
  }

  #await(job: Promise<void>): void {
    this.#pending.add(job);
    void job.then(() => this.#pending.delete(job));
  }

  readonly #round = (): void => {
    const { timers, limits } = this.#host;
    this.#cancelRound = timers.after(roundTime, this.#round);
    const fullAgain = timers.now() - savedJoinSeconds * 1000;
    for (const [key, { usedAt }] of this.#joins) if (usedAt < fullAgain) this.#joins.delete(key);
    const backlogs = Array.from(this.#sessions, ({ backlog }) => backlog);
    const share = fairShare(backlogs, limits.totalBacklogBytes);
    for (const session of this.#sessions) if (session.backlog > share) session.dismiss();
    this.#tend();
  };

  #tend(): void {
    if (this.#isTending) return;
    this.#isTending = true;
    const { rooms } = this.#host;
    const tended = rooms.tend().catch(rooms.report);
    this.#await(
      tended.then(() => {
        this.#isTending = false;
        this.#tellRelays();
      }),
    );
  }

  #tellRelays(): void {
    const lists = JSON.stringify([this.#otherRelays(true), this.#otherRelays(false)]);
    if (lists === this.#toldRelays) return;
    this.#toldRelays = lists;
    for (const session of this.#sessions) session.tellRelays();
  }
}
