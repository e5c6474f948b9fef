import { readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { lookup } from 'mrmime';
import type { Reply } from './http.js';

/** Maps the start of a URL's path, such as `/dist`, to a folder or a file. */
export type Mounts = Record<string, string>;

export function contentTypeOf(file: string): string {
  const type = lookup(file) ?? 'application/octet-stream';
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}

/** The file that a decoded URL path names, unless it is missing, hidden or outside its mount. */
export async function findFile(mounts: Mounts, path: string): Promise<string | undefined> {
  if (/[/\\]\./.test(path)) return undefined;
  const [mount] = Object.entries(mounts)
    .map(([prefix, target]) => ({ prefix: prefix.replace(/\/$/, ''), target }))
    .filter(({ prefix }) => `${path}/`.startsWith(`${prefix}/`))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  if (!mount) return undefined;
  try {
    // Comparing real paths also stops links that lead out of the mount.
    const base = await realpath(mount.target);
    const file = await realpath(join(base, path.slice(mount.prefix.length)));
    return (file + sep).startsWith(base + sep) && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

export async function fileReply(file: string, name = file): Promise<Reply> {
  return { status: 200, type: contentTypeOf(name), body: await readFile(file) };
}
