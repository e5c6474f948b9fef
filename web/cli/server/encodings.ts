// The encodings that `ensureString` reads, for writing a file back in the one that it had.

import { isUtf8 } from 'node:buffer';
import { ensureString } from 'ensure-string';
import { FileError, type Encoding } from '../../tooling/dev-server/protocol.js';

export function encodingOf(bytes: Buffer): Encoding {
  const start = bytes.toString('hex', 0, 3);
  if (start.startsWith('fffe')) return 'utf-16le';
  if (start.startsWith('feff')) return 'utf-16be';
  if (!isUtf8(bytes)) return 'windows-1252';
  return start === 'efbbbf' ? 'utf-8-bom' : 'utf-8';
}

/** The character of each byte. */
const windows1252 = ensureString(
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
  { encoding: 'latin1' },
);

/** `path` is for the error. */
export function encode(text: string, encoding: Encoding, path: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-8-bom') return Buffer.from(`\uFEFF${text}`);
  if (encoding !== 'windows-1252') {
    const bytes = Buffer.from(`\uFEFF${text}`, 'utf16le');
    return encoding === 'utf-16be' ? bytes.swap16() : bytes;
  }
  const byteOf = (character: string): number => {
    const byte = windows1252.indexOf(character);
    if (byte >= 0) return byte;
    throw new FileError(
      'INVALID',
      `"${path}" is in Windows-1252, which has no "${character}". Save it as UTF-8 first.`,
    );
  };
  return Buffer.from(Array.from(text, byteOf));
}
