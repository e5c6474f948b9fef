import { charactersOf, viewOf } from '../../../runtime/assets/signatures.js';
import type { Bytes } from '../../../runtime/platform.js';
import { contentsOf, type Block, type Layout } from './blocks.js';

/** Layer III's, in kbit/s: of MPEG 1, and of MPEG 2 and 2.5. */
const bitRates = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
/** The samples by which every decoder lags. */
const decoderDelay = 529;

interface Frame {
  readonly end: number;
  readonly rate: number;
  readonly samples: number;
}

function frameAt(view: DataView, at: number): Frame | undefined {
  const header = at + 4 <= view.byteLength ? view.getUint32(at) : 0;
  const version = (header >>> 19) & 3;
  if (header >>> 21 !== 0x7ff || ((header >>> 17) & 3) !== 1 || version === 1) return undefined;
  const bitRate = bitRates[version === 3 ? 0 : 1]?.[(header >>> 12) & 15];
  const fullRate = [44100, 48000, 32000][(header >>> 10) & 3];
  if (!bitRate || !fullRate) return undefined;
  const [rate, samples] = version === 3 ? [fullRate, 1152] : [fullRate / (version === 2 ? 2 : 4), 576];
  return { end: at + Math.floor((samples * bitRate * 125) / rate) + ((header >>> 9) & 1), rate, samples };
}

/** A first frame may hold no sound, but the encoder's notes. Gives the samples to drop from the start and the end. */
function paddingIn(frame: Bytes): [before: number, after: number] | undefined {
  const tag = /Xing|Info|VBRI/.exec(charactersOf(frame, 0, 42));
  if (!tag) return undefined;
  const flags = frame[tag.index + 7] ?? 0;
  const at = [4, 4, 100, 4].reduce((sum, size, bit) => sum + ((flags >> bit) & 1) * size, tag.index + 8);
  if (at + 24 > frame.length || !/^(LAME|Lav[cf])/.test(charactersOf(frame, at, at + 4))) return [0, 0];
  const both = viewOf(frame).getUint32(at + 20);
  return [((both >> 12) & 0xfff) + decoderDelay, Math.max((both & 0xfff) - decoderDelay, 0)];
}

export function layoutOfMp3(bytes: Bytes): Layout | undefined {
  const view = viewOf(bytes);
  let at = 0;
  while (charactersOf(bytes, at, at + 3) === 'ID3')
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((size, part) => size * 128 + part, 0);

  const blocks: Block[] = [];
  let [samples, rate, after, expected] = [0, 0, 0, -1];
  for (; at >= 0 && at < bytes.length; at = bytes.indexOf(0xff, Math.max(expected, at + 1))) {
    const frame = frameAt(view, at);
    if (!frame || (rate && frame.rate !== rate)) continue;
    // Among tags and rubbish, only a second header shows that the first is one.
    if (at !== expected && frameAt(view, frame.end)?.rate !== frame.rate) continue;
    if (frame.end > bytes.length) break;
    const padding = rate ? undefined : paddingIn(bytes.subarray(at, frame.end));
    [rate, expected] = [frame.rate, frame.end];
    if (padding) [samples, after] = [-padding[0], padding[1]];
    else blocks.push({ start: at, end: frame.end, time: (samples += frame.samples) / rate });
  }
  return rate
    ? { blocks, duration: (samples - after) / rate, wrap: (some) => contentsOf(bytes, some) }
    : undefined;
}
