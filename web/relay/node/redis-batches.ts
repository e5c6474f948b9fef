import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Sender } from '../store.js';
import { holderList, keyOfRoom } from './redis-scripts.js';

/** Enough for any one post. Redis does nothing else during a batch. */
const batchBytes = 64 * 1024;
/** The least time between batches that are not full, in milliseconds. A call costs as much as several posts. */
const batchGap = 1;
/** Posts wait so long for a connection that has broken, in milliseconds, before their senders are closed. */
const patience = 2000;
const retryStep = 25;

interface Batch {
  readonly posts: Buffer;
  length: number;
  readonly done: Promise<void>;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

function headerOf({ code, holder }: Sender): Buffer {
  const parts = [keyOfRoom(code), holderList([holder])].map((text) => Buffer.from(text));
  return Buffer.concat(parts.flatMap((part) => [Uint8Array.of(part.length >> 8, part.length), part]));
}

/**
 * Gathers the posts of all rooms into one call, so the cost of each falls as the load rises.
 * One batch is under way at a time: a later one could otherwise leave a hole where an earlier one had failed.
 */
export class Batches {
  readonly #send: (number: number, posts: Buffer) => Promise<unknown>;
  readonly #headers = new WeakMap<Sender, Uint8Array>();
  readonly #waiting: Batch[] = [];
  /** The buffers of batches that are done. */
  readonly #spare: Buffer[] = [];
  #isSending = false;
  #count = 0;

  constructor(send: (number: number, posts: Buffer) => Promise<unknown>) {
    this.#send = send;
  }

  add(sender: Sender, to: number, post: Uint8Array): Promise<void> {
    let header = this.#headers.get(sender);
    if (!header) this.#headers.set(sender, (header = headerOf(sender)));
    const size = header.length + 4 + post.length;
    const last = this.#waiting.at(-1);
    const batch = last && last.length + size <= batchBytes ? last : this.#open();
    const { posts, length } = batch;
    posts.set(header, length);
    const at = posts.writeUInt16BE(2 + post.length, length + header.length);
    posts[at] = sender.seat;
    posts[at + 1] = to;
    posts.set(post, at + 2);
    batch.length += size;
    if (!this.#isSending) void this.#sendAll();
    return batch.done;
  }

  #open(): Batch {
    let settlers!: Pick<Batch, 'resolve' | 'reject'>;
    const done = new Promise<void>((resolve, reject) => (settlers = { resolve, reject }));
    const batch = {
      posts: this.#spare.pop() ?? Buffer.allocUnsafe(batchBytes),
      length: 0,
      done,
      ...settlers,
    };
    this.#waiting.push(batch);
    return batch;
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    await nextTurn();
    for (let batch; (batch = this.#waiting.shift());) {
      try {
        const gap = this.#waiting.length === 0 ? sleep(batchGap) : undefined;
        await this.#insist(++this.#count, batch.posts.subarray(0, batch.length));
        if (this.#spare.length < 2) this.#spare.push(batch.posts);
        batch.resolve();
        await gap;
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
