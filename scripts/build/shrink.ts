import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { withLock } from '../support/lock.js';
import { wasmOpt } from '../toolchain/binaryen.js';
import { withNamesInOrder } from './function-order.js';

const shrinking = [
  // Inlining more than short functions makes long ones, whose offsets compress badly.
  '--one-caller-inline-max-function-size=15',
  '--always-inline-max-function-size=5',
  '--low-memory-unused',
  '-Oz',
  '--strip-debug',
  '--strip-producers',
];
const ordering = ['--reorder-functions-by-name', '--strip-target-features'];

const optimise = (from: string, options: string[], to: string) => wasmOpt([from, ...options, '-o', to]);

/** Gives the path of a smaller copy of a module. Making one takes ten seconds or more, so it is kept. */
export function shrink(wasm: string): Promise<string> {
  const [small, record] = [`${wasm}.small`, `${wasm}.digest`];
  return withLock(small, async () => {
    const digest = createHash('sha256')
      .update([...shrinking, ...ordering].join(' '))
      .update(await readFile(wasm))
      .digest('hex');
    if (existsSync(record) && (await readFile(record, 'utf8')) === digest) return small;
    console.log(`Shrinking ${basename(wasm)}`);
    await rm(record, { force: true });
    await optimise(wasm, shrinking, small);
    await writeFile(small, withNamesInOrder(await readFile(small)));
    await optimise(small, ordering, small);
    await writeFile(record, digest);
    return small;
  });
}
