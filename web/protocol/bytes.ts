/** A message breaks the protocol. Its text says how, as the end of a sentence. */
export class BadMessage extends Error {}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true });

export const toBytes = (text: string): Uint8Array => encoder.encode(text);

export function toText(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new BadMessage('its text is not UTF-8');
  }
}

export const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

export class ByteWriter {
  length = 0;
  #buffer = new Uint8Array(64);

  byte(value: number): this {
    this.#reserve(1);
    this.#buffer[this.length++] = value;
    return this;
  }

  /** A whole number from 0, as LEB128: seven bits to a byte. */
  varint(value: number): this {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.byte((rest % 128) + 128);
    return this.byte(rest);
  }

  signed(value: number): this {
    return this.varint(Math.abs(value) * 2 + Number(value < 0));
  }

  bytes(bytes: Uint8Array): this {
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** With their count in front. */
  block(bytes: Uint8Array): this {
    return this.varint(bytes.length).bytes(bytes);
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#buffer.slice(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#buffer);
    this.#buffer = larger;
  }
}

/** Reads what a `ByteWriter` wrote. It throws a `BadMessage` rather than read past the end. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#at >= this.#bytes.length;
  }

  byte(): number {
    const value = this.#bytes[this.#at++];
    if (value === undefined) throw new BadMessage('it is cut off');
    return value;
  }

  varint(max = 2 ** 48): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 49; scale *= 128) {
      const byte = this.byte();
      value += (byte % 128) * scale;
      if (value > max) break;
      if (byte < 128) return value;
    }
    throw new BadMessage(`it has a number above ${String(max)}`);
  }

  signed(max: number): number {
    const value = this.varint(2 * max + 1);
    return value % 2 === 0 ? value / 2 : (1 - value) / 2;
  }

  block(maxLength?: number): Uint8Array {
    const end = this.varint(maxLength) + this.#at;
    if (end > this.#bytes.length) throw new BadMessage('it is cut off');
    return this.#bytes.subarray(this.#at, (this.#at = end));
  }

  rest(): Uint8Array {
    return this.#bytes.subarray(this.#at, (this.#at = this.#bytes.length));
  }
}
