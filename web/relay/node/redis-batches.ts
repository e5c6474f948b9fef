import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { ByteWriter, toBytes } from '../../protocol/bytes.js';
import type { Sender } from '../store.js';
import { holderList, keyOfRoom } from './redis-scripts.js';

/** Redis does nothing else during a batch. */
const batchBytes = 64 * 1024;
/** Posts wait so long for a connection that has broken, in milliseconds, before their senders are closed. */
const patience = 2000;
const retryStep = 25;

interface Batch {
  readonly posts: ByteWriter;
  readonly done: Promise<void>;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

const writeLength = (out: ByteWriter, length: number): ByteWriter => out.byte(length >> 8).byte(length & 255);

function headerOf({ code, holder }: Sender): Uint8Array {
  const out = new ByteWriter();
  for (const bytes of [keyOfRoom(code), holderList([holder])].map(toBytes))
    writeLength(out, bytes.length).bytes(bytes);
  return out.finish();
}

/**
 * Gathers the posts of all rooms into one call, so the cost of each falls as the load rises.
 * One batch is under way at a time: a later one could otherwise leave a hole where an earlier one had failed.
 */
export class Batches {
  readonly #send: (number: number, posts: Buffer) => Promise<unknown>;
  readonly #headers = new WeakMap<Sender, Uint8Array>();
  readonly #waiting: Batch[] = [];
  #isSending = false;
  #count = 0;

  constructor(send: (number: number, posts: Buffer) => Promise<unknown>) {
    this.#send = send;
  }

  add(sender: Sender, to: number, post: Uint8Array): Promise<void> {
    let header = this.#headers.get(sender);
    if (!header) this.#headers.set(sender, (header = headerOf(sender)));
    const last = this.#waiting.at(-1);
    const batch = last && last.posts.length < batchBytes ? last : this.#open();
    writeLength(batch.posts.bytes(header), post.length + 2)
      .byte(sender.seat)
      .byte(to)
      .bytes(post);
    if (!this.#isSending) void this.#sendAll();
    return batch.done;
  }

  #open(): Batch {
    let settlers!: Pick<Batch, 'resolve' | 'reject'>;
    const done = new Promise<void>((resolve, reject) => (settlers = { resolve, reject }));
    const batch = { posts: new ByteWriter(), done, ...settlers };
    this.#waiting.push(batch);
    return batch;
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    await nextTurn();
    for (let batch; (batch = this.#waiting.shift());) {
      try {
        await this.#insist(++this.#count, Buffer.from(batch.posts.finish()));
        batch.resolve();
      } catch (error) {
        for (const { reject } of [batch, ...this.#waiting.splice(0)]) reject(error);
      }
    }
    this.#isSending = false;
  }

  async #insist(number: number, posts: Buffer): Promise<unknown> {
    for (let deadline; ;) {
      try {
        return await this.#send(number, posts);
      } catch (error) {
        deadline ??= performance.now() + patience;
        if (performance.now() > deadline) throw error;
        await sleep(retryStep);
      }
    }
  }
}
