import type { Bytes, Picture, Run } from '../platform.js';
import { loadFirstFrame, loadSheet } from './foreign-atlases.js';
import { unreadable } from './load-failures.js';
import type { Request, ResourceType } from './request.js';
import { charactersOf } from './signatures.js';
import { loadReader } from './with-reader.js';

/** For a file whose name says nothing, such as a blob's. */
export function looksLikeImage(bytes: Bytes): boolean {
  return /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftypavi[fs]|<svg)/s.test(charactersOf(bytes));
}

const loadImage = (request: Request, file: string) => request.load(file, 'image', []) as Promise<Picture>;

/** An image that was supplied as a picture has no bytes. */
async function loadWithBytes(request: Request, file: string): Promise<[Picture, Bytes | undefined]> {
  const isPicture = request.runtime.resources.files.supplied(file) instanceof Promise;
  // The bytes come first, so that the image is decoded from them and not fetched again.
  const bytes = isPicture ? undefined : ((await request.load(file, 'bytes', [])) as Bytes);
  return [await loadImage(request, file), bytes];
}

/** For a font's page: in an 8-bit grey PNG, grey is how much a glyph covers. Any other image stays as it is. */
async function asCoverage(request: Request, file: string): Promise<Picture> {
  const { platform } = request.runtime.resources;
  const [picture, bytes] = await loadWithBytes(request, file);
  const isGrey = bytes && charactersOf(bytes, 1, 4) === 'PNG' && bytes[25] === 0;
  const pixels = isGrey ? platform.pixelsOf(picture) : undefined;
  if (!pixels) return picture;
  for (let at = 0; at < pixels.length; at += 4) {
    pixels[at + 3] = Math.min(pixels[at] as number, pixels[at + 3] as number);
    pixels.fill(255, at, at + 3);
  }
  return platform.imageFrom({ width: picture.width, height: picture.height }, pixels);
}

async function withoutColor(request: Request, file: string, rgb: string): Promise<Picture> {
  return request.runtime.resources.platform.withoutColor(await loadImage(request, file), parseInt(rgb, 16));
}

async function unpremultiplied(request: Request, file: string): Promise<Picture> {
  const { platform } = request.runtime.resources;
  const [picture, bytes] = await loadWithBytes(request, file);
  const { storedPixels, unpremultiply } = await loadReader('orrery-libgdx.js', file);
  const pixels = (bytes && storedPixels(bytes)) ?? platform.pixelsOf(picture);
  if (!pixels) return picture;
  unpremultiply(pixels);
  return platform.imageFrom({ width: picture.width, height: picture.height }, pixels);
}

/** Along one axis: where a part of an image starts, its length, the length to fill, and the part's two borders. */
type Tiling = [start: number, length: number, wanted: number, before: number, after: number];

function* runsOf([start, length, wanted, before, after]: Tiling): Generator<Run> {
  const [head, middle] = [Math.min(before, wanted), Math.max(length - before - after, 1)];
  const tail = Math.min(after, wanted - head);
  if (head > 0) yield [start, head];
  for (let left = wanted - head - tail; left > 0; left -= middle)
    yield [start + before, Math.min(middle, left)];
  if (tail > 0) yield [start + length - tail, tail];
}

/** Fills a size with a part of an image, by repeating what lies between its borders. */
async function tiled(request: Request, file: string, numbers: string): Promise<Picture> {
  const all = numbers.split(',').map(Number);
  const [across, down] = [all.slice(0, 5), all.slice(5)] as [Tiling, Tiling];
  const [picture, size] = [await loadImage(request, file), { width: across[2], height: down[2] }];
  return request.runtime.resources.platform.stitch(picture, size, runsOf(across), runsOf(down));
}

type Derive = (request: Request, file: string, setting: string) => Promise<Picture>;

/** Images that are made from another file, by what follows its path and a "#". */
const derivations: readonly (readonly [RegExp, Derive])[] = [
  [/^key=([0-9a-f]{6})$/i, withoutColor],
  [/^coverage$/, asCoverage],
  [/^premultiplied$/, unpremultiplied],
  [/^tiled=(\d+(?:,\d+){9})$/, tiled],
  [/^sheet=(\d+)$/, (request, file, index) => loadSheet(request, file, Number(index))],
  [/^frame=0$/, loadFirstFrame],
];

/** How to make the image at this path, unless it is a file's own. */
export function derivationOf(path: string): ((request: Request) => Promise<Picture>) | undefined {
  const mark = path.lastIndexOf('#');
  for (const [pattern, derive] of mark > 0 ? derivations : []) {
    const found = pattern.exec(path.slice(mark + 1));
    if (found) return (request) => derive(request, path.slice(0, mark), found[1] ?? '');
  }
  return undefined;
}

async function decodeImage(request: Request): Promise<Picture> {
  const { path } = request;
  const { platform, files } = request.runtime.resources;
  const derive = derivationOf(path);
  if (derive) return derive(request);
  const given = files.supplied(path);
  const bytes = given instanceof Promise ? undefined : await request.bytes();
  try {
    return await (bytes ? platform.decodeImage(bytes) : (given as Promise<Picture>));
  } catch (cause) {
    throw unreadable(path, 'an image', cause, bytes);
  }
}

export const imageType: ResourceType = {
  isInCore: true,
  extensions: ['png', 'jpg', 'jpeg', 'gif', 'webp', 'avif', 'bmp', 'svg'],
  async load(request) {
    const { core, resources } = request.runtime;
    const picture = await decodeImage(request);
    const id = core.assetId(request.path);
    resources.pictures[id] = picture;
    core.setImage(id, picture.width, picture.height);
    return request.arrive(picture);
  },
  release(_picture, { path, runtime: { core, resources } }) {
    const id = core.assetId(path);
    resources.pictures[id] = undefined;
    core.removeAsset(id);
    resources.onArtChanged();
  },
};
