// Decoders differ on what they forgive, and a headless game has none. These checks run everywhere, so that a
// file which fails in one place fails in all.

import { imageMeta } from 'image-meta';
import { charactersOf, checkLength, viewOf } from '../runtime/assets/signatures.js';
import { TooLarge, type Bytes, type Picture } from '../runtime/platform.js';
import { importInNode } from './files.js';

/** image-meta measures others too, but a headless game must refuse what a page might. */
const webFormats = ['png', 'jpg', 'gif', 'webp', 'avif', 'bmp', 'svg'];
const maxSide = 32767;
const maxPixels = 16384 ** 2;

export function checkImageSize({ width, height }: Picture): Picture {
  if (!(width >= 1 && height >= 1)) throw new Error('it has no size');
  if (width <= maxSide && height <= maxSide && width * height <= maxPixels) return { width, height };
  const limit = 'an image may have 32767 pixels on a side and 16384×16384 in all';
  throw new TooLarge(`it is ${String(width)}×${String(height)}, and ${limit}`);
}

export function pngChunks(png: Bytes): { name: string; whole: Bytes }[] {
  const view = viewOf(png);
  const chunks: { name: string; whole: Bytes }[] = [];
  for (let at = 8, end; chunks.at(-1)?.name !== 'IEND'; at = end) {
    checkLength(png, at + 12);
    end = at + 12 + view.getUint32(at);
    checkLength(png, end);
    chunks.push({ name: charactersOf(png, at + 4, at + 8), whole: png.subarray(at, end) });
  }
  return chunks;
}

/** For Node. A browser checks the same chunks as it decodes: those whose names start with a capital. */
export async function checkPngSums(png: Bytes): Promise<void> {
  // Node has it from 20.15.
  const { crc32 } = await importInNode<Partial<typeof import('node:zlib')>>('node:zlib');
  for (const { name, whole } of pngChunks(png)) {
    if (
      crc32 &&
      /^[A-Z]/.test(name) &&
      crc32(whole.subarray(4, -4)) !== viewOf(whole).getUint32(whole.length - 4)
    ) {
      throw new Error(`it is damaged (the checksum of its ${name} chunk is wrong)`);
    }
  }
}

/** The end marker must follow the pixels: a thumbnail before them has one of its own. */
function checkJpegEnd(jpeg: Bytes): void {
  const view = viewOf(jpeg);
  let at = 2;
  for (
    ;
    jpeg[at] === 0xff && jpeg[at + 1] !== 0xda;
    at += jpeg[at + 1] === 0xff ? 1 : 2 + view.getUint16(at + 2)
  ) {
    checkLength(jpeg, at + 4);
  }
  while (at >= 0 && jpeg[at + 1] !== 0xd9) at = jpeg.indexOf(0xff, at + 1);
  if (at < 0) checkLength(jpeg, Infinity);
}

function checkWhole(bytes: Bytes): void {
  const start = charactersOf(bytes);
  if (start.startsWith('\x89PNG')) {
    if (!pngChunks(bytes).some(({ name }) => name === 'IDAT')) throw new Error('it has no pixels');
  } else if (start.startsWith('\xff\xd8')) {
    checkJpegEnd(bytes);
  } else if (/^RIFF.{4}WEBP/s.test(start)) {
    checkLength(bytes, 8 + viewOf(bytes).getUint32(4, true));
  } else if (/^BM.{4}/s.test(start)) {
    checkLength(bytes, viewOf(bytes).getUint32(2, true));
  }
}

/** The format, and the size that a browser would show. Throws for a file that is cut off or too large. */
export function inspectImage(bytes: Bytes): Picture & { readonly type: string } {
  checkWhole(bytes);
  let meta;
  try {
    meta = imageMeta(bytes);
    if (!webFormats.includes(meta.type ?? ''))
      throw new Error(`not every browser shows ${meta.type ?? 'it'}`);
  } catch (cause) {
    const isSvg = charactersOf(bytes, 0, 1024).includes('<svg');
    throw new Error(
      isSvg ? 'it needs a width and a height' : 'it is not PNG, JPEG, GIF, WebP, AVIF, BMP or SVG',
      { cause },
    );
  }
  const { type = '', width, height, orientation = 1 } = meta;
  // From 5 up, a camera's note says that the picture is stored on its side.
  return { type, ...checkImageSize(orientation >= 5 ? { width: height, height: width } : { width, height }) };
}
