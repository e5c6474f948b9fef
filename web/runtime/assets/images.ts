import type { Bytes, Picture } from '../platform.js';
import { loadSheet, splitSheetPath } from './foreign-atlases.js';
import { unreadable } from './load-failures.js';
import type { Request, ResourceType } from './request.js';
import { charactersOf } from './signatures.js';

/** For a file whose name says nothing, such as a blob's. */
export function looksLikeImage(bytes: Bytes): boolean {
  return /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftypavi[fs]|<svg)/s.test(charactersOf(bytes));
}

/** For a font's page: in an 8-bit grey PNG, grey is how much a glyph covers. Any other image stays as it is. */
async function asCoverage(request: Request, file: string): Promise<Picture> {
  const { platform, files } = request.runtime.resources;
  const isPicture = files.supplied(file) instanceof Promise;
  // The bytes come first, so that the image is decoded from them and not fetched again.
  const bytes = isPicture ? undefined : ((await request.load(file, 'bytes', [])) as Bytes);
  const picture = (await request.load(file, 'image', [])) as Picture;
  if (!bytes) return picture;
  const pixels =
    charactersOf(bytes, 1, 4) === 'PNG' && bytes[25] === 0 ? platform.pixelsOf(picture) : undefined;
  if (!pixels) return picture;
  for (let at = 0; at < pixels.length; at += 4) {
    pixels[at + 3] = Math.min(pixels[at] as number, pixels[at + 3] as number);
    pixels.fill(255, at, at + 3);
  }
  return platform.imageFrom({ width: picture.width, height: picture.height }, pixels);
}

async function decodeImage(request: Request): Promise<Picture> {
  const { path } = request;
  const { platform, files } = request.runtime.resources;
  const [, file, colorKey] = /^(.*)#key=([0-9a-f]{6})$/i.exec(path) ?? [];
  if (file && colorKey) {
    return platform.withoutColor((await request.load(file, 'image', [])) as Picture, parseInt(colorKey, 16));
  }
  if (path.endsWith('#coverage')) return asCoverage(request, path.slice(0, -'#coverage'.length));
  const sheet = splitSheetPath(path);
  if (sheet) return loadSheet(request, ...sheet);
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
