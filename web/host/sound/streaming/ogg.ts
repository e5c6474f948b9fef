// Vorbis and Opus in Ogg. A page's granule position counts the samples up to the last packet that ends in it.

import { charactersOf, viewOf } from '../../../runtime/assets/signatures.js';
import type { Bytes } from '../../../runtime/platform.js';
import { contentsOf, type Block, type Layout } from './blocks.js';

/** The most samples in a page: 255 packets of the longest kind. */
const maxPageSamples = 255 * 5760;

export function layoutOfOgg(bytes: Bytes): Layout | undefined {
  if (bytes.length < 58) return undefined;
  const view = viewOf(bytes);
  const isOpus = charactersOf(bytes, 28, 36) === 'OpusHead';
  if (!isOpus && charactersOf(bytes, 28, 35) !== '\x01vorbis') return undefined;
  const [rate, skipped] = isOpus ? [48000, view.getUint16(38, true)] : [view.getUint32(40, true), 0];

  const blocks: Block[] = [];
  let [headerEnd, samples] = [0, 0];
  for (let at = 0, end; at + 27 <= bytes.length && charactersOf(bytes, at, at + 4) === 'OggS'; at = end) {
    const body = at + 27 + view.getUint8(at + 26);
    end = bytes.subarray(at + 27, body).reduce((sum, length) => sum + length, body);
    if (end > bytes.length) break;
    const granule = view.getInt32(at + 10, true) * 2 ** 32 + view.getUint32(at + 6, true);
    // Several streams in one file, or one that was cut out of a broadcast, cannot be placed in time.
    if (view.getUint32(at + 14) !== view.getUint32(14) || granule > samples + maxPageSamples)
      return undefined;
    if (granule === 0 && samples === 0) headerEnd = end;
    if (granule <= samples) continue;
    samples = granule;
    blocks.push({ start: blocks.at(-1)?.end ?? headerEnd, end, time: (samples - skipped) / rate });
  }
  return rate > 0
    ? { blocks, wrap: (some) => [bytes.subarray(0, headerEnd), ...contentsOf(bytes, some)] }
    : undefined;
}
