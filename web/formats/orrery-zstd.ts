/*! Includes fzstd, © 2020 Arjun Barrett, under the MIT licence. */

// A bundle of its own, fetched only for a map that was saved with Zstandard.

import { Decompress } from 'fzstd';

/** Takes output piece by piece, and says whether it wants more. */
export type Sink = (piece: Uint8Array) => boolean;

/** The most that compressors ask for below their "ultra" levels. */
const usualWindow = 2 ** 23;

/** The memory that a frame's header asks the decoder to set aside (RFC 8878, 3.1.1.1). */
function windowOf(frame: Uint8Array): number {
  const [descriptor = 0, window = 0] = frame.subarray(4);
  if ((descriptor & 0x20) === 0) return 2 ** (10 + (window >> 3));
  const sizeAt = 5 + ((1 << (descriptor & 3)) >> 1);
  const size = frame.subarray(sizeAt, sizeAt + (1 << (descriptor >> 6)));
  return size.reduceRight((sum, byte) => sum * 256 + byte, 0);
}

/** Throws if the data is damaged, or is out of all proportion to the `expected` size. */
export function unzstd(packed: Uint8Array, expected: number, sink: Sink): void {
  if (windowOf(packed) > Math.max(expected, usualWindow)) throw new Error('The window is too large.');
  const enough = new Error('No more is wanted.');
  try {
    new Decompress((piece) => {
      if (!sink(piece)) throw enough;
    }).push(packed, true);
  } catch (error) {
    if (error !== enough) throw error;
  }
}
