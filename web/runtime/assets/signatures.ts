import type { Bytes } from '../platform.js';

/** One character for each byte, so that a pattern can match a file's signature. */
export function charactersOf(bytes: Bytes, from = 0, to = 16): string {
  return String.fromCharCode(...bytes.subarray(from, to));
}

export function viewOf(bytes: Bytes): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function checkLength(bytes: Bytes, needed: number): void {
  if (bytes.length < needed) throw new Error(`it is cut off after ${String(bytes.length)} bytes`);
}

/** For a file whose name says nothing. A bare MP3 frame is too easily something else. */
export function looksLikeSound(bytes: Bytes): boolean {
  return /^(RIFF.{4}WAVE|OggS|fLaC|ID3|.{4}ftypM4A)/s.test(charactersOf(bytes));
}
