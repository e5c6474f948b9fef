// AAC in MP4, as in a .m4a file. Its frames are handed to the decoder as a plain AAC (ADTS) file.

import { charactersOf, viewOf } from '../../../runtime/assets/signatures.js';
import type { Bytes } from '../../../runtime/platform.js';
import type { Block, Layout } from './blocks.js';

const rates = [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000];
const frameSamples = 1024;

/** The contents of the box at the end of a path such as "moov/trak". */
function boxIn(bytes: Bytes | undefined, path: string): Bytes | undefined {
  if (!bytes) return undefined;
  for (let at = 0, size; at + 16 <= bytes.length; at += size) {
    size = viewOf(bytes).getUint32(at);
    if (size === 1) size = viewOf(bytes).getUint32(at + 12);
    if (size < 8 || at + size > bytes.length) break;
    if (charactersOf(bytes, at + 4, at + 8) !== path.slice(0, 4)) continue;
    const contents = bytes.subarray(at + 8, at + size);
    return path.length > 4 ? boxIn(contents, path.slice(5)) : contents;
  }
  return undefined;
}

/** The 32-bit number at an index of a box, or 0. */
function wordOf(box: Bytes | undefined, index: number): number {
  return box && index * 4 + 4 <= box.length ? viewOf(box).getInt32(index * 4) : 0;
}

/** The first two bytes of the AudioSpecificConfig, which lies within two other descriptors. */
function configIn(descriptions: Bytes | undefined): number {
  const text = descriptions ? charactersOf(descriptions, 0, 512) : '';
  // eslint-disable-next-line no-control-regex -- the tags of the descriptors
  const found = /esds.{4}\x03[\x80-\xff]*.{4}\x04[\x80-\xff]*.\x40.{12}\x05[\x80-\xff]*.(..)/s.exec(
    text,
  )?.[1];
  return found ? found.charCodeAt(0) * 256 + found.charCodeAt(1) : 0;
}

/** Which seconds are the sound, and not the encoder's padding. The duration is 0 if the file does not say. */
function extentOf(movie: Bytes | undefined, rate: number): [start: number, duration: number] {
  // Apple's encoder says it in a tag, and others in the first edit.
  const tags = new TextDecoder('latin1').decode(boxIn(movie, 'udta'));
  const [, delay, length] = /iTunSMPB.{0,32} \w{8} ([\dA-F]{8}) \w{8} ([\dA-F]{16})/s.exec(tags) ?? [];
  if (delay && length) return [parseInt(delay, 16) / rate, parseInt(length, 16) / rate];
  const edits = boxIn(movie, 'trak/edts/elst');
  if (wordOf(edits, 0) !== 0 || wordOf(edits, 1) !== 1) return [0, 0];
  const unitsOf = (path: string): number => wordOf(boxIn(movie, path), 3) || rate;
  return [wordOf(edits, 3) / unitsOf('trak/mdia/mdhd'), wordOf(edits, 2) / unitsOf('mvhd')];
}

export function layoutOfMp4(bytes: Bytes): Layout | undefined {
  const movie = boxIn(bytes, 'moov');
  const table = boxIn(movie, 'trak/mdia/minf/stbl');
  const config = configIn(boxIn(table, 'stsd'));
  const [rateIndex, channels] = [(config >> 7) & 15, (config >> 3) & 15];
  const rate = rates[rateIndex];
  const [sizes, runs, offsets] = ['stsz', 'stsc', 'stco'].map((name) => boxIn(table, name));
  // Only the usual profile, Low Complexity.
  if (config >> 11 !== 2 || !rate || channels < 1 || channels > 7 || !offsets) return undefined;

  const [skipped, duration] = extentOf(movie, rate);
  const blocks: Block[] = [];
  const count = Math.min(wordOf(sizes, 2), (sizes?.length ?? 0) / 4);
  for (let chunk = 0, run = 0; chunk < offsets.length / 4 - 2; chunk++) {
    if (wordOf(runs, 5 + 3 * run) === chunk + 1) run++;
    let start = wordOf(offsets, 2 + chunk);
    for (let left = wordOf(runs, 3 + 3 * run); left > 0 && blocks.length < count; left--) {
      const end = start + wordOf(sizes, 3 + blocks.length);
      blocks.push({ start, end, time: ((blocks.length + 1) * frameSamples) / rate - skipped });
      start = end;
    }
  }
  const firstLacking = blocks.findIndex(({ start, end }) => end > bytes.length || end <= start);
  if (firstLacking >= 0) blocks.length = firstLacking;

  const withHeader = ({ start, end }: Block): Bytes[] => {
    const header = Uint8Array.of(0xff, 0xf1, 0x40 | (rateIndex << 2) | (channels >> 2), 0, 0, 0, 0);
    viewOf(header).setUint32(3, (channels << 30) | ((end - start + 7) << 13) | 0x1ffc);
    return [header, bytes.subarray(start, end)];
  };
  return { blocks, duration: duration || undefined, wrap: (some) => some.flatMap(withHeader) };
}
