// What a page fetches of the engine, for each prebuilt one.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from '../support/paths.js';
import { engines } from './engines.js';

export interface Download {
  readonly wasm: string;
  readonly modules: readonly string[];
  /** Of the wasm and the script, gzipped. */
  readonly kilobytes: number;
}

const gzipped = (file: string): number =>
  gzipSync(readFileSync(join(root, 'dist', file)), { level: 9 }).length;

export function measureDownloads(): Download[] {
  const script = gzipped('orrery.js');
  return engines
    .filter(({ hasEditor }) => !hasEditor)
    .map(({ name, modules }) => {
      const wasm = `${name}.wasm`;
      return { wasm, modules, kilobytes: (script + gzipped(wasm)) / 1000 };
    });
}
