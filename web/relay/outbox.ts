import type { Reply } from '../protocol/control.js';
import { writeEntries, type Entry } from '../protocol/posts.js';
import type { Timers } from '../protocol/timers.js';

/** The relay's end of a WebSocket. */
export interface Socket {
  send(data: string | Uint8Array): void;
  close(): void;
  readonly bufferedAmount?: number;
}

/** A sender's echo waits between one and two of these, in milliseconds, for another entry to ride with. */
const echoStep = 20;
/** A message is full once it has this much. */
const messageBytes = 64 * 1024;

/** Decides when outboxes are sent. A write to a socket costs more than all else, so it makes few. */
export class Dispatcher {
  readonly #timers: Timers;
  readonly #defer: (run: () => void) => void;
  #urgent: Outbox[] = [];
  /** Outboxes whose echo came in this step and in the one before, each with its count of messages at the time. */
  #young: [Outbox, number][] = [];
  #old: [Outbox, number][] = [];
  #cancel: (() => void) | undefined;

  constructor(timers: Timers, defer: (run: () => void) => void) {
    this.#timers = timers;
    this.#defer = defer;
  }

  soon(outbox: Outbox): void {
    if (this.#urgent.push(outbox) === 1) this.#defer(this.#sendUrgent);
  }

  later(outbox: Outbox): void {
    this.#young.push([outbox, outbox.flushes]);
    this.#cancel ??= this.#timers.after(echoStep, this.#step);
  }

  close(): void {
    this.#cancel?.();
  }

  readonly #sendUrgent = (): void => {
    const outboxes = this.#urgent;
    this.#urgent = [];
    for (const outbox of outboxes) outbox.flush();
  };

  readonly #step = (): void => {
    const due = this.#old;
    [this.#old, this.#young] = [this.#young, []];
    this.#cancel = this.#old.length > 0 ? this.#timers.after(echoStep, this.#step) : undefined;
    for (const [outbox, flushes] of due) if (outbox.flushes === flushes) outbox.flush();
  };
}

/** What waits to be sent to one connection. */
export class Outbox {
  flushes = 0;
  readonly #socket: Socket;
  readonly #dispatcher: Dispatcher;
  readonly #sent: () => void;
  #entries: Entry[] = [];
  #bytes = 0;
  #isUrgent = false;

  constructor(socket: Socket, dispatcher: Dispatcher, sent: () => void) {
    this.#socket = socket;
    this.#dispatcher = dispatcher;
    this.#sent = sent;
  }

  add(entry: Entry, canWait: boolean): void {
    this.#entries.push(entry);
    this.#bytes += entry.post.length;
    if (this.#bytes >= messageBytes) this.flush();
    else if (canWait) {
      if (this.#entries.length === 1) this.#dispatcher.later(this);
    } else if (!this.#isUrgent) {
      this.#isUrgent = true;
      this.#dispatcher.soon(this);
    }
  }

  reply(reply: Reply): void {
    this.#socket.send(JSON.stringify(reply));
    this.#sent();
  }

  flush(): void {
    if (this.#entries.length === 0) return;
    const message = writeEntries(this.#entries);
    this.clear();
    this.#socket.send(message);
    this.#sent();
  }

  clear(): void {
    this.#entries = [];
    this.#bytes = 0;
    this.#isUrgent = false;
    this.flushes++;
  }
}
