import type { Bytes } from '../../../runtime/platform.js';

/** The least of a file that can be cut out: a frame, or a page. */
export interface Block {
  readonly start: number;
  readonly end: number;
  /** The seconds of sound up to its end. */
  readonly time: number;
}

/** As much of a file as has come. */
export interface Layout {
  readonly blocks: readonly Block[];
  /** Where the sound ends, if an encoder has padded the last block. */
  readonly duration?: number | undefined;
  /** The parts of a file that holds only these blocks. */
  wrap(blocks: readonly Block[]): Bytes[];
}

export function contentsOf(bytes: Bytes, blocks: readonly Block[]): Bytes[] {
  return blocks.map(({ start, end }) => bytes.subarray(start, end));
}
