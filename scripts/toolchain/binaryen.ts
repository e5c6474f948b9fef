import { join } from 'node:path';
import { firstThatWorks } from '../support/failure.js';
import { run, runPackage } from '../support/process.js';
import { condaEnvironment, unixRoot } from './conda.js';

/** The latest that conda-forge has. */
const version = 121;

type WasmOpt = (args: string[]) => Promise<unknown>;

async function fromConda(): Promise<WasmOpt> {
  const prefix = await condaEnvironment(`binaryen-${version}`, [`binaryen=${version}`]);
  return (args) => run(join(unixRoot(prefix), 'bin/wasm-opt'), args);
}

const fromNpm: WasmOpt = (args) => runPackage('binaryen', 'bin/wasm-opt', args);

let found: Promise<WasmOpt> | undefined;

/** Runs Binaryen's optimiser. npm's is itself wasm, and takes over twice as long as a native one. */
export async function wasmOpt(args: string[]): Promise<void> {
  found ??= firstThatWorks(
    'find or install Binaryen',
    [
      ['conda-forge', fromConda],
      ['npm', () => Promise.resolve(fromNpm)],
    ],
    'Run npm ci, and try again.',
  );
  const optimise = await found;
  await optimise(args);
}
