import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';

interface Manifest {
  name: string;
  exports: Record<string, string | { types: string; default: string }>;
}

export interface PackageEntry {
  /** As it is imported. */
  readonly name: string;
  /** From the root, starting with "./". */
  readonly path: string;
  /** The full path of its declarations, if it is code. */
  readonly types?: string;
}

/** What package.json exports by name. */
export function packageEntries(): PackageEntry[] {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Manifest;
  const named = Object.entries(manifest.exports).filter(([subpath]) => !subpath.includes('*'));
  return named.map(([subpath, target]) => {
    const name = manifest.name + subpath.slice(1);
    return typeof target === 'string'
      ? { name, path: target }
      : { name, path: target.default, types: join(root, target.types) };
  });
}

export const typedEntries = (): { name: string; file: string }[] =>
  packageEntries().flatMap(({ name, types }) => (types ? { name, file: types } : []));
