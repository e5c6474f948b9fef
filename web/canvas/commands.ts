// How to read the command buffer, which src/core/render/commands.h writes and explains.

/** The same memory, read as integers and as floats. */
export interface Words {
  readonly ints: Int32Array;
  readonly floats: Float32Array;
}

export function wordsOf(buffer: ArrayBufferLike): Words {
  return { ints: new Int32Array(buffer), floats: new Float32Array(buffer) };
}

export function intAt(words: Words, index: number): number {
  return words.ints[index] ?? 0;
}

export function floatAt(words: Words, index: number): number {
  return words.floats[index] ?? 0;
}

/** Whole device pixels. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Reads a `PixelBox`. */
export function boxAt(words: Words, index: number): Box {
  const left = intAt(words, index);
  const top = intAt(words, index + 1);
  return { left, top, width: intAt(words, index + 2) - left, height: intAt(words, index + 3) - top };
}

/** A run of quads in the buffer, or a part of one. */
export interface Run {
  words: Words;
  /** Where its header is. */
  header: number;
  /** Where its first quad is. */
  first: number;
  count: number;
}
