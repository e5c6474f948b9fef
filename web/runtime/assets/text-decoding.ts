import type { Bytes } from '../platform.js';

/** Without a byte-order mark, UTF-16 gives itself away: these formats start with an ASCII character. */
function encodingOf([first, second]: Bytes): string {
  if (second === undefined) return 'utf-8';
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Reads UTF-8 or UTF-16, with or without a byte-order mark, and else what old Windows editors write. */
export function decodeText(bytes: Bytes): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
