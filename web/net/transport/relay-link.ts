import { BadMessage } from '../../protocol/bytes.js';
import { readReply, type Hello, type Refusal, type Request, type Welcome } from '../../protocol/control.js';
import { returnTime } from '../../protocol/limits.js';
import { readEntries, readPost, writePost, type Post } from '../../protocol/posts.js';
import type { Environment, Socket } from './environment.js';

export interface LinkEvents {
  /** The first time, and after each return. */
  onWelcome(welcome: Welcome): void;
  onPost(position: number, seat: number, post: Post): void;
  /** It is trying to get back. */
  onDropped(): void;
  /** It has given up. Without a refusal, no relay answered. */
  onEnd(refusal?: Pick<Refusal, 'reason' | 'build'> & { readonly code: string }): void;
}

/** In milliseconds. */
const heartbeat = 1000;
const [firstRetry, longestRetry] = [50, 1000];
/** Counted in beats rather than by the clock, since a hidden tab's timers are slowed. */
const silentBeats = 4;

/** A seat in a room. When its connection drops it takes the seat again, at any of the relays, and misses no entry. */
export class RelayLink {
  bytesSent = 0;
  bytesReceived = 0;
  readonly #environment: Environment;
  readonly #events: LinkEvents;
  readonly #given: readonly string[];
  #addresses: readonly string[];
  #hello: Hello;
  #socket: Socket | undefined;
  #isWelcome = false;
  #attempts = 0;
  #droppedAt: number | undefined;
  #position: number | undefined;
  #silence = 0;
  #cancelTimer: () => void = () => undefined;

  constructor(environment: Environment, addresses: readonly string[], hello: Hello, events: LinkEvents) {
    this.#environment = environment;
    this.#events = events;
    this.#addresses = this.#given = addresses;
    this.#hello = hello;
    this.#connect();
  }

  get isUp(): boolean {
    return this.#isWelcome;
  }

  get ticket(): string | undefined {
    return this.#hello.ticket;
  }

  /** While the link is down it is lost, and its sender must try again. */
  post(post: Post): void {
    if (this.#isWelcome) this.#send(writePost(post));
  }

  request(request: Request): void {
    if (this.#isWelcome) this.#send(JSON.stringify(request));
  }

  close(): void {
    this.#cancelTimer();
    this.#socket?.close();
    this.#socket = undefined;
    this.#isWelcome = false;
  }

  #send(data: string | Uint8Array<ArrayBuffer>): void {
    this.bytesSent += data.length;
    this.#socket?.send(data);
  }

  #connect(): void {
    const address = this.#addresses[this.#attempts++ % this.#addresses.length] as string;
    this.#silence = 0;
    this.#after(heartbeat, () => this.#beat());
    try {
      this.#socket = this.#environment.openSocket(address, {
        onOpen: () => this.#send(JSON.stringify({ ...this.#hello, after: this.#position })),
        onMessage: (data) => this.#receive(data),
        onClose: () => this.#drop(),
      });
    } catch {
      // A secure page may not open ws://, and another relay's address may be no URL.
      this.#after(0, () => this.#drop());
    }
  }

  #after(delay: number, run: () => void): void {
    this.#cancelTimer();
    this.#cancelTimer = this.#environment.timers.after(delay, run);
  }

  #beat(): void {
    if (++this.#silence > silentBeats) {
      this.#drop();
      return;
    }
    if (this.#silence > 1) this.request({ type: 'ping' });
    this.#after(heartbeat, () => this.#beat());
  }

  #drop(): void {
    const wasWelcome = this.#isWelcome;
    const now = this.#environment.timers.now();
    this.close();
    if (wasWelcome) [this.#droppedAt, this.#attempts] = [now, 0];
    const hasTime =
      this.#droppedAt === undefined
        ? this.#attempts < this.#addresses.length
        : now - this.#droppedAt < returnTime;
    if (!hasTime) {
      this.#events.onEnd();
      return;
    }
    const rounds = Math.floor(this.#attempts / this.#addresses.length);
    this.#after(Math.min(firstRetry * 2 ** rounds, longestRetry), () => this.#connect());
    if (wasWelcome) this.#events.onDropped();
  }

  #receive(data: string | Uint8Array): void {
    this.#silence = 0;
    this.bytesReceived += data.length;
    try {
      if (typeof data === 'string') this.#takeReply(data);
      else this.#takeEntries(data);
    } catch (error) {
      if (!(error instanceof BadMessage)) throw error;
      this.close();
      this.#events.onEnd({ code: 'BAD_MESSAGE', reason: `The relay sent a bad message: ${error.message}.` });
    }
  }

  #takeReply(text: string): void {
    const reply = readReply(text);
    if (reply.type === 'welcome') {
      this.#isWelcome = true;
      this.#hello = { ...this.#hello, room: reply.room, ticket: reply.ticket };
      this.#events.onWelcome(reply);
    } else if (reply.type === 'relays') {
      this.#addresses = [
        ...new Set([...this.#given, ...reply.addresses.filter((each) => /^wss?:/.test(each))]),
      ];
    } else if (reply.type === 'refusal') {
      // Another relay may have room.
      if (
        reply.code === 'RELAY_FULL' &&
        (this.#droppedAt !== undefined || this.#attempts < this.#addresses.length)
      ) {
        this.#drop();
        return;
      }
      this.close();
      this.#events.onEnd(reply);
    }
  }

  #takeEntries(bytes: Uint8Array): void {
    for (const { position, seat, post } of readEntries(bytes)) {
      if (!this.#isWelcome || position <= (this.#position ?? 0)) continue;
      this.#position = position;
      this.#events.onPost(position, seat, readPost(post));
    }
  }
}
