import { charactersOf, viewOf } from '../../../runtime/assets/signatures.js';
import type { Bytes } from '../../../runtime/platform.js';
import { contentsOf, type Block, type Layout } from './blocks.js';

/** Whole numbers, floats, A-law, µ-law and "extensible". In these, each frame has one sample of each channel. */
const plainEncodings = [1, 3, 6, 7, 0xfffe];

export function layoutOfWav(bytes: Bytes): Layout | undefined {
  const view = viewOf(bytes);
  let [at, format] = [12, 0];
  for (; at + 8 <= bytes.length && charactersOf(bytes, at, at + 4) !== 'data';) {
    if (charactersOf(bytes, at, at + 4) === 'fmt ') format = at + 8;
    const size = view.getUint32(at + 4, true);
    at += 8 + size + (size % 2);
  }
  const first = at + 8;
  if (first > bytes.length || !format || format + 16 > at) return undefined;
  const [rate, frameBytes] = [view.getUint32(format + 4, true), view.getUint16(format + 12, true)];
  if (!plainEncodings.includes(view.getUint16(format, true)) || rate < 1000 || frameBytes === 0)
    return undefined;

  const frames = Math.floor(Math.min(view.getUint32(at + 4, true), bytes.length - first) / frameBytes);
  const blocks: Block[] = [];
  for (let from = 0, to; from < frames; from = to) {
    to = Math.min(from + Math.floor(rate / 4), frames);
    blocks.push({ start: first + from * frameBytes, end: first + to * frameBytes, time: to / rate });
  }
  const wrap = (some: readonly Block[]): Bytes[] => {
    const header = bytes.slice(0, first);
    const size = some.reduce((sum, { start, end }) => sum + end - start, 0);
    viewOf(header).setUint32(4, first - 8 + size, true);
    viewOf(header).setUint32(first - 4, size, true);
    return [header, ...contentsOf(bytes, some)];
  };
  return { blocks, wrap };
}
