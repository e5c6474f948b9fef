import { Valkey } from 'iovalkey';
import { randomCode } from '../../protocol/control.js';
import type { Timers } from '../../protocol/timers.js';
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
} from '../store.js';
import { Batches } from './redis-batches.js';
import { channelOf, holderList, scripts, type ScriptName } from './redis-scripts.js';

type Argument = string | number | Buffer;
type Scripted = Record<`orrery_${ScriptName}Buffer`, (...args: Argument[]) => Promise<unknown>>;

/** A connection that is silent for so long after a command is made again. */
const answerTime = 3000;

function clientOf(url: string): Valkey {
  return new Valkey(url, {
    lazyConnect: true,
    connectTimeout: answerTime,
    socketTimeout: answerTime,
    disconnectTimeout: 100,
    retryStrategy: (attempt) => Math.min(25 * attempt, 500),
    // After a failover the old primary takes no writes.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
    // A command fails at once while there is no connection, and only its caller knows whether to repeat it.
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    autoResubscribe: false,
  });
}

const entryOf = (position: number, bytes: Buffer, at: number): LogEntry => ({
  position,
  seat: bytes.readUInt8(at),
  to: bytes.readUInt8(at + 1),
  post: bytes.subarray(at + 2),
});

/** Rooms in Redis or Valkey, for one relay. Logs are lists, and pub/sub announces what is added to them. */
export class RedisStore implements Store {
  readonly #commands: Valkey;
  readonly #subscriber: Valkey;
  /** Without the password. */
  readonly #host: string;
  readonly #clock: Pick<Timers, 'now'> | undefined;
  readonly #batches: Batches;
  /** By channel. */
  readonly #followers = new Map<string, Follower>();
  #lastError: Error | undefined;
  #probe: Promise<boolean> | undefined;

  private constructor(url: string, clock?: Pick<Timers, 'now'>) {
    const id = randomCode();
    this.#host = new URL(url).host;
    this.#clock = clock;
    this.#commands = clientOf(url);
    this.#subscriber = clientOf(url);
    this.#batches = new Batches((number, posts) => this.#run('append', id, number, posts));
    for (const { name, lua } of scripts)
      this.#commands.defineCommand(`orrery_${name}`, { lua, numberOfKeys: 0 });
    for (const client of [this.#commands, this.#subscriber])
      client.on('error', (error: Error) => (this.#lastError = error));
    this.#subscriber.on('ready', () => {
      for (const channel of this.#followers.keys()) this.#subscribe(channel);
    });
    this.#subscriber.on('messageBuffer', (channel: Buffer, message: Buffer) => {
      this.#followers.get(channel.toString())?.receive(entryOf(message.readDoubleBE(0), message, 8));
    });
  }

  /** Times come from Redis, so that the relays' clocks need not agree, unless a `clock` stands in for it. */
  static async connect(url: string, clock?: Pick<Timers, 'now'>): Promise<RedisStore> {
    const store = new RedisStore(url, clock);
    try {
      await Promise.all([store.#commands.connect(), store.#subscriber.connect()]);
      // Access rules may forbid channels or scripts.
      await store.#subscriber.subscribe(channelOf(''));
      await store.oldestIn('');
      if (store.#lastError) throw store.#lastError;
      return store;
    } catch (error) {
      store.close();
      const cause = store.#lastError ?? (error as Error);
      const reason = cause.message || (cause as NodeJS.ErrnoException).code;
      throw new Error(`Could not use Redis at ${store.#host}: ${reason ?? 'it does not answer'}`, {
        cause: error,
      });
    }
  }

  isReachable(): Promise<boolean> {
    const probe = async (): Promise<boolean> => {
      const answers = await Promise.allSettled([this.#commands.ping(), this.#subscriber.ping()]);
      this.#probe = undefined;
      return answers.every(({ status }) => status === 'fulfilled');
    };
    return (this.#probe ??= probe());
  }

  close(): void {
    this.#commands.disconnect();
    this.#subscriber.disconnect();
  }

  async load(code: string): Promise<Stored | undefined> {
    const [record, version] = await this.#run<[Buffer | null, Buffer | null]>('load', code);
    return record ? { record, version: Number(version) } : undefined;
  }

  async commit(change: Change): Promise<number | undefined> {
    const { room, version, record, holders, isLast, lobby = '', isListed } = change;
    const rest = [Buffer.from(record), holderList(holders), String(isLast), lobby, String(isListed)];
    return (await this.#run<number | null>('commit', room.code, room.id, version, ...rest)) ?? undefined;
  }

  append(sender: Sender, to: number, post: Uint8Array): Promise<void> {
    return this.#batches.add(sender, to, post);
  }

  async read({ code, id }: RoomKey, after: number): Promise<LogEntry[] | undefined> {
    const entries = await this.#run<Buffer[] | null>('read', code, id, after);
    return entries?.map((bytes, index) => entryOf(after + 1 + index, bytes, 0));
  }

  async keep({ code, id }: RoomKey, maxBytes: number): Promise<Span | undefined> {
    const span = await this.#run<[number, number, number] | null>('keep', code, id, maxBytes, this.#now());
    return span ? { first: span[0], last: span[1], bytes: span[2] } : undefined;
  }

  follow({ id }: RoomKey, follower: Follower): () => void {
    const channel = channelOf(id);
    this.#followers.set(channel, follower);
    this.#subscribe(channel);
    return () => {
      this.#followers.delete(channel);
      this.#subscriber.unsubscribe(channel).catch(() => undefined);
    };
  }

  async oldestIn(lobby: string): Promise<string | undefined> {
    return (await this.#run<Buffer | null>('oldestIn', lobby))?.toString();
  }

  async renew(relay: string, time: number, advert: Advert | undefined): Promise<Census> {
    // Nothing else is ever sent on that connection for long, so a dead one would go unnoticed.
    void this.isReachable();
    const args = [relay, time, JSON.stringify({ advert }), this.#now()];
    const [now, rows] = await this.#run<[number, [Buffer, number, Buffer][]]>('renew', ...args);
    const leases = new Map<string, Lease>();
    for (const [id, until, json] of rows)
      leases.set(id.toString(), { ...(JSON.parse(json.toString()) as { advert?: Advert }), until });
    return { now, leases };
  }

  #now(): Argument {
    return this.#clock ? Math.floor(this.#clock.now()) : '';
  }

  /** If it fails, the connection has broken, and it is done again when that is back. */
  #subscribe(channel: string): void {
    this.#subscriber.subscribe(channel).then(
      () => this.#followers.get(channel)?.resync(),
      () => undefined,
    );
  }

  async #run<Result>(script: ScriptName, ...args: Argument[]): Promise<Result> {
    try {
      return (await (this.#commands as unknown as Scripted)[`orrery_${script}Buffer`](...args)) as Result;
    } catch (cause) {
      const { name, message } = cause as Error;
      const problem = name === 'ReplyError' ? `answered: ${message}` : 'cannot be reached.';
      throw new Error(`Redis at ${this.#host} ${problem}`, { cause });
    }
  }
}
