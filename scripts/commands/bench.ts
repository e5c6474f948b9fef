import { readArguments } from '../bench/arguments.js';
import { ensureChromium } from '../browser/chromium.js';
import { buildDist, flavourFromEnvironment, runScript } from '../build/dist.js';

export async function main(args: string[]): Promise<void> {
  // A mistake in them should not wait for minutes of building.
  readArguments(args);
  await ensureChromium();
  await buildDist(flavourFromEnvironment());
  await runScript('scripts/bench/main.ts', args);
}
