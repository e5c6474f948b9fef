import { ByteReader, ByteWriter } from '../protocol/bytes.js';
import { logTime, pageBytes, type LogEntry, type Span } from './store.js';

const chunkBytes = 64 * 1024;

interface Chunk {
  readonly last: number;
  readonly bytes: Uint8Array;
  readonly sealedAt: number;
}

/** Entries are packed into chunks, since an object for each would make collections long enough to feel. */
export class MemoryLog {
  last = 0;
  #first = 1;
  readonly #chunks: Chunk[] = [];
  #sealedBytes = 0;
  #open = new ByteWriter();

  append(seat: number, to: number, post: Uint8Array, now: () => number): LogEntry {
    if (this.#open.length >= chunkBytes) this.#seal(now());
    this.#open.byte(seat).byte(to).block(post);
    return { position: ++this.last, seat, to, post };
  }

  read(after: number): LogEntry[] | undefined {
    if (after + 1 < this.#first || after > this.last) return undefined;
    const entries: LogEntry[] = [];
    let [position, size] = [this.#first - 1, 0];
    for (let index = 0; index <= this.#chunks.length && size < pageBytes; index++) {
      const { last, bytes } = this.#chunks[index] ?? { last: this.last, bytes: this.#open.finish() };
      if (last <= after) {
        position = last;
        continue;
      }
      size += bytes.length;
      for (const reader = new ByteReader(bytes); !reader.isDone;) {
        const entry = { position: ++position, seat: reader.byte(), to: reader.byte(), post: reader.block() };
        if (position > after) entries.push(entry);
      }
    }
    return entries;
  }

  trim(maxBytes: number, now: number): Span {
    this.#seal(now);
    for (let oldest; (oldest = this.#chunks[0]); this.#chunks.shift()) {
      if (now - oldest.sealedAt <= logTime && this.#sealedBytes <= maxBytes) break;
      this.#first = oldest.last + 1;
      this.#sealedBytes -= oldest.bytes.length;
    }
    return { first: this.#first, last: this.last, bytes: this.#sealedBytes };
  }

  #seal(now: number): void {
    if (this.#open.length === 0) return;
    this.#chunks.push({ last: this.last, bytes: this.#open.finish(), sealedAt: now });
    this.#sealedBytes += this.#open.length;
    this.#open = new ByteWriter();
  }
}
