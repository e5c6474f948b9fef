// Files that were given to `assets.supply` in play exist nowhere else, so saves and recordings hold them.

import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import type { Bytes } from '../platform.js';
import { type Supplied, maxFileBytes } from './files.js';
import type { Entry } from './resource-table.js';
import type { Resources } from './resources.js';

interface Context {
  readonly resources: Resources;
}

export interface PackedFile {
  readonly path: string;
  /** An image's width and height. */
  readonly size?: readonly number[];
  /** The bytes, or an image's RGBA pixels, deflated and in base64. A game with no canvas has no pixels to give. */
  readonly data?: string;
  /** How many bytes `data` holds. */
  readonly length?: number;
}

const packings = new WeakMap<Supplied, PackedFile>();

export function packFile({ resources }: Context, path: string, file: Supplied): PackedFile {
  const known = packings.get(file);
  if (known) return known;
  const { contents, image } = file;
  const bytes = image ? resources.platform.pixelsOf(image) : (contents as Bytes);
  const packed = {
    path,
    ...(image && { size: [image.width, image.height] }),
    ...(bytes && { data: btoa(strFromU8(deflateSync(bytes, { level: 3 }), true)), length: bytes.length }),
  };
  packings.set(file, packed);
  return packed;
}

export function unpackFile({ resources }: Context, packed: PackedFile): Supplied {
  const { size: [width, height = 0] = [], data, length = 0 } = packed;
  if (length > (width === undefined ? maxFileBytes : width * height * 4)) throw new Error('it is too long');
  const out = new Uint8Array(length);
  const bytes = data === undefined || length === 0 ? out : inflateSync(strToU8(atob(data), true), { out });
  if (bytes.length !== length) throw new Error('it is cut off');
  const image = width === undefined ? undefined : resources.platform.imageFrom({ width, height }, bytes);
  const file = { contents: image ? Promise.resolve(image) : bytes, image, isState: true };
  packings.set(file, packed);
  return file;
}

/** Supplied files that were released while another still used them. That one cannot be loaded again without them. */
const stillUsed = new WeakMap<Entry, Supplied>();

export function releaseFile({ resources }: Context, path: string): void {
  const file = resources.files.allSupplied().get(path.normalize());
  resources.files.supply(path, undefined);
  resources.release(path);
  if (file) for (const entry of resources.table.at(path)) stillUsed.set(entry, file);
}

export function packedFiles(runtime: Context): PackedFile[] {
  const { files, table } = runtime.resources;
  const released = table.all().flatMap((entry) => {
    const file = stillUsed.get(entry);
    return file ? [[entry.path, file] as const] : [];
  });
  return [...new Map([...released, ...files.allSupplied()])]
    .filter(([, { isState }]) => isState)
    .map(([path, file]) => packFile(runtime, path, file))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
