// States are too long for one message, so they go compressed and in pieces, between the sender's input.

import { deflateSync, inflateSync } from 'fflate';
import { BadMessage, ByteReader, ByteWriter } from '../../protocol/bytes.js';
import { byteRate, maxPackedBytes, maxUnpackedBytes } from '../../protocol/limits.js';
import type { Piece, Post } from '../../protocol/posts.js';
import type { Timers } from '../../protocol/timers.js';
import { TokenBucket } from '../../protocol/token-bucket.js';

const pieceBytes = 16 * 1024;
/** In milliseconds. */
const pieceInterval = 8;

interface Upload extends Pick<Piece, 'purpose'> {
  readonly to: number;
  readonly packed: Uint8Array;
  offset: number;
}

export class Uploads {
  readonly #timers: Timers;
  readonly #post: (post: Post) => void;
  /** Well within the relay's limit, however often others ask. */
  readonly #budget: TokenBucket;
  #queue: Upload[] = [];
  #cancel: (() => void) | undefined;

  constructor(timers: Timers, post: (post: Post) => void) {
    this.#timers = timers;
    this.#post = post;
    this.#budget = new TokenBucket(
      { perSecond: byteRate.perSecond / 2, burst: byteRate.burst * 0.8 },
      timers.now(),
    );
  }

  /** Takes the place of an earlier one for the same seat and purpose. False if it is too large. */
  send(to: number, purpose: Piece['purpose'], bytes: Uint8Array): boolean {
    if (bytes.length > maxUnpackedBytes) return false;
    const packed = new ByteWriter()
      .varint(bytes.length)
      .bytes(deflateSync(bytes, { level: 3 }))
      .finish();
    if (packed.length > maxPackedBytes) return false;
    this.#queue = [
      ...this.#queue.filter((each) => each.to !== to || each.purpose !== purpose),
      { to, purpose, packed, offset: 0 },
    ];
    if (!this.#cancel) this.#sendPiece();
    return true;
  }

  end(): void {
    this.#cancel?.();
    this.#queue = [];
  }

  #sendPiece(): void {
    const upload = this.#queue.shift();
    this.#cancel = upload && this.#timers.after(pieceInterval, () => this.#sendPiece());
    if (!upload) return;
    const { to, purpose, packed, offset } = upload;
    const bytes = packed.subarray(offset, offset + pieceBytes);
    if (this.#budget.take(bytes.length, this.#timers.now())) {
      this.#post({ kind: 'piece', to, piece: { purpose, length: packed.length, offset, bytes } });
      upload.offset += bytes.length;
    }
    // They take turns, so that none of those who wait gives up.
    if (upload.offset < packed.length) this.#queue.push(upload);
  }
}

/** Puts together what one seat sends. */
export class Download {
  #packed = new ByteWriter();

  /** Gives the whole once it is there. Throws a `BadMessage` if that is damaged. */
  add({ length, offset, bytes }: Piece): Uint8Array | undefined {
    if (offset === 0) this.#packed = new ByteWriter();
    if (offset !== this.#packed.length || this.#packed.bytes(bytes).length < length) return undefined;
    const reader = new ByteReader(this.#packed.finish());
    this.#packed = new ByteWriter();
    const out = new Uint8Array(reader.varint(maxUnpackedBytes));
    try {
      return inflateSync(reader.rest(), { out });
    } catch {
      throw new BadMessage('it cannot be decompressed');
    }
  }
}
