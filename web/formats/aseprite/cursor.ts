import { fault, type Fault } from '../fault.js';

/** Reads little-endian values from a part of a file. */
export class Cursor {
  at: number;
  readonly #file: Uint8Array;
  readonly #view: DataView;
  readonly #end: number;
  /** What errors call this part. */
  readonly #subject: string;

  constructor(file: Uint8Array, subject: string, start = 0, end = file.length) {
    this.#file = file;
    this.#view = new DataView(file.buffer, file.byteOffset, file.length);
    this.#subject = subject;
    this.at = start;
    this.#end = end;
  }

  get left(): number {
    return this.#end - this.at;
  }

  /** `predicate` follows the part's name. */
  fault(predicate: string, code: Fault['code'] = 'INVALID_ATLAS'): Fault {
    return fault(code, `${this.#subject} ${predicate} (at byte ${String(this.at)}).`);
  }

  /** Gives where the bytes began. */
  skip(count: number): number {
    if (count > this.left) throw this.fault('is cut off');
    return (this.at += count) - count;
  }

  /** Takes a part that begins with its own size. */
  part(subject: string): Cursor {
    const part = new Cursor(this.#file, subject, this.at, this.#end);
    const size = part.u32();
    if (size < 4 || size > this.left) throw part.fault(size < 4 ? 'has no size' : 'is cut off');
    return new Cursor(this.#file, subject, this.skip(size) + 4, this.at);
  }

  bytes(count: number): Uint8Array {
    return this.#file.subarray(this.skip(count), this.at);
  }

  u8(): number {
    return this.#view.getUint8(this.skip(1));
  }

  i8(): number {
    return this.#view.getInt8(this.skip(1));
  }

  u16(): number {
    return this.#view.getUint16(this.skip(2), true);
  }

  i16(): number {
    return this.#view.getInt16(this.skip(2), true);
  }

  u32(): number {
    return this.#view.getUint32(this.skip(4), true);
  }

  i32(): number {
    return this.#view.getInt32(this.skip(4), true);
  }

  f32(): number {
    return this.#view.getFloat32(this.skip(4), true);
  }

  f64(): number {
    return this.#view.getFloat64(this.skip(8), true);
  }

  text(): string {
    return new TextDecoder().decode(this.bytes(this.u16()));
  }

  /** Reads `count` items, each of which takes at least a byte. */
  list<T>(count: number, read: () => T): T[] {
    if (count > this.left) throw this.fault('is cut off');
    return Array.from({ length: count }, read);
  }
}
