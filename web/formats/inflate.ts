import { Unzlib } from 'fflate';

/** One piece is inflated whole, so small ones keep a bomb from going far. */
const pieceSize = 4096;

/** The first `size` bytes of a zlib stream, which may be in parts. None if it is damaged or has fewer. */
export function inflate(parts: readonly Uint8Array[], size: number): Uint8Array | undefined {
  const all = new Uint8Array(size);
  let length = 0;
  const stream = new Unzlib((piece) => {
    all.set(piece.subarray(0, size - length), length);
    length = Math.min(length + piece.length, size);
  });
  try {
    for (const part of parts) {
      for (let at = 0; at < part.length && length < size; at += pieceSize)
        stream.push(part.subarray(at, at + pieceSize));
    }
    if (length < size) stream.push(new Uint8Array(), true);
  } catch {
    // What came out is too short.
  }
  return length === size ? all : undefined;
}
