import { parseArgs } from 'node:util';
import { buildDist, flavourFromEnvironment } from '../build/dist.js';
import { measureDownloads } from '../build/downloads.js';

export async function main(args: string[]): Promise<void> {
  parseArgs({ args });
  const flavour = flavourFromEnvironment();
  await buildDist(flavour);
  console.log(`Downloads of this ${flavour} build, gzipped, with dist/orrery.js:`);
  for (const { wasm, modules, kilobytes } of measureDownloads())
    console.log(`  ${kilobytes.toFixed(1)} kB  dist/${wasm} (${modules.join(', ') || 'no optional module'})`);
}
