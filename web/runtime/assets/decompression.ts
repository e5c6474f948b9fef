import type { Sink } from '../../formats/orrery-zstd.js';
import type { Bytes } from '../platform.js';
import { loadReader } from './with-reader.js';

async function inflate(packed: Bytes, format: CompressionFormat, sink: Sink): Promise<void> {
  const stream = new DecompressionStream(format);
  const reader = stream.readable.getReader();
  const writer = stream.writable.getWriter();
  // A failure reaches the reader too.
  const feed = async (): Promise<void> => {
    // One write is inflated whole, so small ones keep a bomb from going far.
    for (let at = 0; at < packed.length; at += 4096) await writer.write(packed.subarray(at, at + 4096));
    await writer.close();
  };
  feed().catch(() => undefined);
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (!sink(next.value)) return reader.cancel();
  }
}

/**
 * Answers `Sources::decompressed`, whose `job` is "method size base64". It gives at most one byte more than the
 * expected size, and none if the data is damaged; the core then says what is wrong, and where.
 */
export async function decompress(job: string, file: string): Promise<Bytes> {
  const [method, size = ''] = job.split(' ', 2);
  const zstd = method === 'zstd' ? await loadReader('orrery-zstd.js', file) : undefined;
  const output = new Uint8Array(Number(size) + 1);
  let length = 0;
  const sink: Sink = (piece) => {
    const fitting = piece.subarray(0, output.length - length);
    output.set(fitting, length);
    length += fitting.length;
    return length < output.length;
  };
  try {
    const text = atob(job.slice(job.indexOf(' ', 5) + 1));
    const packed = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
    // Tiled takes either header under either name.
    if (zstd) zstd.unzstd(packed, output.length, sink);
    else await inflate(packed, packed[0] === 0x1f ? 'gzip' : 'deflate', sink);
  } catch {
    length = 0;
  }
  return output.subarray(0, length);
}
