// The layout of the command buffer, in 32-bit words. src/core/render/commands.h writes it and explains each field.

export const Op = {
  end: 0,
  quads: 1,
  beginChunk: 2,
  endChunk: 3,
  shape: 4,
  text: 5,
  hook: 6,
  dots: 7,
} as const;

export const SectionField = { box: 0, slanted: 4, outline: 5, view: 11, background: 17 } as const;
export const sectionWords = 18;

export const Batch = { auto: 0, always: 1, never: 2 } as const;

/** The ways to sample an image, which differ widely in cost. */
export const Sampling = { stamp: 0, copy: 1, stretch: 2, filter: 3, turn: 4 } as const;
export const samplingCount = 5;

export const QuadField = {
  a: 0,
  b: 1,
  c: 2,
  d: 3,
  x: 4,
  y: 5,
  origin: 6,
  size: 7,
  image: 8,
  color: 9,
} as const;
export const quadWords = 10;

export const RunField = { count: 1, blend: 2, batch: 3, box: 4, tints: 8, quads: 9, pixels: 14 } as const;
export const runWords = 19;

export const ChunkField = { slot: 1, side: 2 } as const;
export const chunkWords = 3;

/** Image ids from here up name the slots of the chunk cache. */
export const firstChunkImage = 1 << 24;

/** What shapes, texts and hooks begin with. */
export const PlacedField = { words: 1, transform: 2, opacity: 8, blend: 9 } as const;

export const ShapeField = {
  figure: 10,
  box: 11,
  fill: 15,
  stroke: 16,
  strokeWidth: 17,
  gradients: 18,
  rest: 19,
} as const;
export const HasGradient = { fill: 1, stroke: 2 } as const;
export const GradientField = { id: 0, radial: 2, line: 3, count: 7, stops: 8 } as const;
export const Figure = { rectangle: 0, ellipse: 1, capsule: 2, polygon: 3, line: 4 } as const;

export const TextField = {
  id: 10,
  familyBytes: 12,
  textBytes: 13,
  bold: 14,
  italic: 15,
  size: 16,
  wrapWidth: 17,
  lineHeight: 18,
  align: 19,
  baseline: 20,
  color: 21,
  stroke: 22,
  strokeWidth: 23,
  fontFile: 24,
  underline: 25,
  strikethrough: 26,
  bytes: 27,
} as const;

export const HookField = { row: 10 } as const;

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
