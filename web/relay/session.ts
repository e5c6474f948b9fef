import { BadMessage, toBytes } from '../protocol/bytes.js';
import { readRequest, type Hello, type Request } from '../protocol/control.js';
import { parseJson } from '../protocol/json.js';
import { byteRate, maxMessageBytes, messageRate, protocolVersion } from '../protocol/limits.js';
import { mayPost, readPost, type Entry, type Post } from '../protocol/posts.js';
import type { Timers } from '../protocol/timers.js';
import { TokenBucket } from '../protocol/token-bucket.js';
import type { Feed, Place, Reader } from './feed.js';
import type { Limits } from './limits.js';
import { Outbox, type Dispatcher, type Socket } from './outbox.js';
import { Refused } from './record.js';
import type { Rooms } from './rooms.js';
import { pageBytes, type Sender } from './store.js';

export interface SessionHost {
  readonly rooms: Rooms;
  readonly timers: Timers;
  readonly dispatcher: Dispatcher;
  readonly limits: Limits;
  readonly direct: boolean;
  /** Counts a hello against the session's address. */
  mayJoin(session: Session, isReturning: boolean): boolean;
  otherRelays(session: Session): readonly string[];
  /** `settled` resolves when its room knows. */
  ended(session: Session, settled: Promise<void>): void;
}

/** It may give a promise, which the connection's next step waits for. */
type Step = () => unknown;

const drainStep = 20;

function readHello(data: string | Uint8Array): Hello {
  if (typeof data === 'string') {
    // Another version's hello may have another form.
    const { protocol } = (parseJson(data) ?? {}) as { protocol?: unknown };
    if (typeof protocol === 'number' && protocol !== protocolVersion) {
      const reason = `The relay speaks version ${protocolVersion} of the protocol, and the game version ${protocol}.`;
      throw new Refused('OTHER_PROTOCOL', reason);
    }
    const request = readRequest(data);
    if (request.type === 'hello') return request;
  }
  throw new BadMessage('a hello must come first');
}

const badMessage = ({ message }: BadMessage): Refused =>
  new Refused('BAD_MESSAGE', `The relay refused a message: ${message}.`);

/** One connection: it checks what arrives, and carries it out in the order sent. */
export class Session implements Reader {
  readonly address: string | undefined;
  readonly isLocal: boolean;
  readonly #host: SessionHost;
  readonly #socket: Socket;
  readonly #outbox: Outbox;
  readonly #holder: string;
  readonly #messages: TokenBucket;
  readonly #bytes: TokenBucket;
  readonly #cancelDeadline: () => void;
  /** The first is under way. */
  readonly #steps: Step[] = [];
  #appended: Promise<void> | undefined;
  #sender: Sender | undefined;
  #feed: Feed | undefined;
  #state: 'new' | 'greeted' | 'leaving' | 'ended' = 'new';
  #hasSeatToKeep = false;
  /** One of its steps has failed, so the later ones must not take effect. */
  #hasFailed = false;
  #toldRelays = '';

  constructor(host: SessionHost, socket: Socket, address: string | undefined, isLocal: boolean) {
    const { timers, limits } = host;
    this.address = address;
    this.isLocal = isLocal;
    this.#host = host;
    this.#socket = socket;
    this.#outbox = new Outbox(socket, host.dispatcher, () => {
      if (this.backlog > limits.backlogBytes) this.dismiss();
    });
    this.#holder = host.rooms.newHolder();
    this.#messages = new TokenBucket(messageRate, timers.now());
    this.#bytes = new TokenBucket(byteRate, timers.now());
    // With no refusal, since a slow network is reason to try again.
    this.#cancelDeadline = timers.after(limits.helloTime, () => this.dismiss());
  }

  get backlog(): number {
    return this.#socket.bufferedAmount ?? 0;
  }

  receive(data: string | Uint8Array): void {
    if (this.#state === 'leaving' || this.#state === 'ended') return;
    try {
      this.#checkRates(typeof data === 'string' ? toBytes(data).length : data.length);
      if (this.#state === 'new') this.#greet(readHello(data));
      else if (typeof data === 'string') this.#request(readRequest(data));
      else this.#post(readPost(data), data);
    } catch (error) {
      this.#stop(error);
    }
  }

  /** The other end has gone. */
  closed(): void {
    this.#end(false);
  }

  deliver(entry: Entry): void {
    if (this.#state === 'ended') return;
    // A player needs the echo of its input, the first kind of post, no sooner than the others' input.
    this.#outbox.add(entry, entry.seat === this.#sender?.seat && entry.post[0] === 0);
  }

  async drained(): Promise<void> {
    while (this.#state !== 'ended' && this.backlog > pageBytes)
      await new Promise<void>((resolve) => this.#host.timers.after(drainStep, resolve));
  }

  dismiss(refused?: Refused): void {
    this.#end(true, this.#state === 'leaving' ? undefined : refused);
  }

  tellRelays(): void {
    if (!this.#feed) return;
    const addresses = this.#host.otherRelays(this);
    if (addresses.join(' ') === this.#toldRelays) return;
    this.#toldRelays = addresses.join(' ');
    this.#outbox.reply({ type: 'relays', addresses });
  }

  #checkRates(size: number): void {
    const now = this.#host.timers.now();
    if (size > maxMessageBytes) throw new BadMessage(`it is over ${maxMessageBytes} bytes`);
    if (!this.#messages.take(1, now)) throw new BadMessage(`over ${messageRate.perSecond} came in a second`);
    if (!this.#bytes.take(size, now))
      throw new BadMessage(`over ${byteRate.perSecond} bytes came in a second`);
  }

  #greet(hello: Hello): void {
    this.#state = 'greeted';
    this.#cancelDeadline();
    const isReturning = hello.ticket !== undefined;
    if (!this.#host.mayJoin(this, isReturning)) {
      // A refusal would end the match for one who has a seat.
      const reason = 'This address has tried to join too many rooms. Try again shortly.';
      this.dismiss(isReturning ? undefined : new Refused('RELAY_FULL', reason));
      return;
    }
    this.#hasSeatToKeep = isReturning;
    this.#then(() =>
      this.#host.rooms.enter(hello, this.#holder, (feed, place) => this.#welcome(feed, place)),
    );
  }

  #welcome(feed: Feed, place: Place): void {
    const { seat, ticket, holder } = place;
    this.#sender = { code: feed.record.code, holder, seat };
    if (this.#state === 'ended') return;
    this.#hasSeatToKeep = true;
    (this.#feed = feed).add(this, place);
    this.#outbox.reply({ type: 'welcome', room: feed.record.code, seat, ticket, direct: this.#host.direct });
    this.tellRelays();
  }

  #request(request: Request): void {
    if (request.type === 'hello') throw new BadMessage('it is a second hello');
    if (request.type === 'ping') {
      if (this.#feed) this.#outbox.reply({ type: 'pong' });
      else this.#then(() => this.#feed && this.#outbox.reply({ type: 'pong' }));
    } else if (request.type === 'ready') {
      this.#thenInRoom((code) => this.#host.rooms.markReady(code, this.#holder, request.founds));
    } else {
      this.#state = 'leaving';
      // It closes last, so that a player who waits for that finds the seat free.
      this.#thenInRoom((code) => this.#host.rooms.leave(code, this.#holder).then(() => this.dismiss()));
    }
  }

  #post(post: Post, bytes: Uint8Array): void {
    if (this.#steps.length === 0) this.#append(post, bytes);
    else this.#then(() => this.#append(post, bytes));
  }

  #append(post: Post, bytes: Uint8Array): void {
    if (!this.#sender || this.#hasFailed) return;
    if (!mayPost(this.#sender.seat, post)) throw new BadMessage("it is not this seat's to send");
    const appended = this.#host.rooms.store.append(this.#sender, 'to' in post ? post.to : 0, bytes);
    if (appended !== this.#appended) appended.catch(this.#fail);
    this.#appended = appended;
  }

  #thenInRoom(change: (code: string) => Promise<void>): void {
    this.#then(async () => {
      await this.#appended;
      if (this.#sender && !this.#hasFailed) await change(this.#sender.code);
    });
  }

  #then(step: Step): void {
    if (this.#steps.push(step) === 1) void this.#runSteps();
  }

  async #runSteps(): Promise<void> {
    for (let step; (step = this.#steps[0]); this.#steps.shift()) {
      try {
        await step();
      } catch (error) {
        this.#fail(error);
      }
    }
  }

  readonly #fail = (error: unknown): void => {
    this.#hasFailed = true;
    this.#stop(error);
  };

  #stop(error: unknown): void {
    if (error instanceof BadMessage) this.#hasSeatToKeep = false;
    else if (!(error instanceof Refused)) this.#host.rooms.report(error);
    const refused = error instanceof BadMessage ? badMessage(error) : error;
    this.#end(true, refused instanceof Refused ? refused : undefined);
  }

  #end(isOpen: boolean, refused?: Refused): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    this.#cancelDeadline();
    this.#feed?.remove(this);
    this.#feed = undefined;
    if (isOpen) {
      this.#outbox.flush();
      if (refused) this.#outbox.reply(refused.refusal);
      this.#socket.close();
    } else this.#outbox.clear();
    this.#host.ended(this, new Promise((resolve) => this.#then(() => this.#release().finally(resolve))));
  }

  async #release(): Promise<void> {
    const { rooms } = this.#host;
    const code = this.#sender?.code;
    try {
      await this.#appended;
      if (code !== undefined && !this.#hasSeatToKeep) await rooms.leave(code, this.#holder);
    } finally {
      await rooms.release(code, this.#holder);
    }
  }
}
