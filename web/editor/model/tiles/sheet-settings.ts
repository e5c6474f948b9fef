// A PNG may say how it is cut up, in a text chunk, so that a map made from it has its terrains and collision at once.

import { filterKeys, isData, type Data } from '../../../tooling/document/records.js';

const keyword = 'orrery2d.TileMap\0';
const signature = '\x89PNG';

/** The fields of a TileMap that describe its sheet, and so hold for every map of that sheet. */
export const sheetFieldsOf = (fields: object): Data =>
  filterKeys(fields as Data, (key) =>
    ['tileSize', 'margin', 'spacing', 'terrains', 'collision'].includes(key),
  );

/** Empty for any other image. `path` is for the error. */
export function settingsInImage(bytes: Uint8Array, path: string): Data {
  const textAt = (at: number, length: number): string =>
    Array.from(bytes.subarray(at, at + length), (byte) => String.fromCharCode(byte)).join('');
  if (textAt(0, signature.length) !== signature) return {};
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // A chunk is its length, its type, its data and a checksum.
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (textAt(at + 4, 4 + keyword.length) !== `tEXt${keyword}`) continue;
    try {
      const settings: unknown = JSON.parse(
        textAt(at + 8 + keyword.length, view.getUint32(at) - keyword.length),
      );
      return isData(settings) ? sheetFieldsOf(settings) : {};
    } catch (cause) {
      throw new Error(`The text "${keyword.slice(0, -1)}" in ${path} is not JSON.`, { cause });
    }
  }
  return {};
}
