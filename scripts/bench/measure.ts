import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import type { Browser, JSHandle, Page } from 'playwright-core';
import { Failure, messageOf } from '../support/failure.js';
import { root } from '../support/paths.js';
import { checkPictures, decode, type Pictures } from './checks.js';
import type { Runner } from './page/main.js';
import { startProfile } from './profile.js';
import type { Rounds, SceneResult, SweepCell } from './results.js';
import { earlier, isDrawn, sweep, type BenchScene, type ContenderName } from './scenes.js';
import { ownSize, webGlPeers } from './screen-scenes.js';

export interface Bench {
  readonly browser: Browser;
  /** Has WebGL, in software. */
  readonly webGlBrowser: () => Promise<Browser>;
  readonly url: string;
  /** Serves the same pages with an earlier build, if there is one to compare with. */
  readonly earlierUrl: string | undefined;
  readonly rounds: number;
  /** Prints where Orrery's time went. */
  readonly profile: boolean;
}

/** These look for their wasm beside the bundle. */
const wasmFiles = [
  'box2d-wasm/dist/es/Box2D.simd.wasm',
  'box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.wasm',
];

/** Returns the folder. Every library is in its production build. */
export async function bundlePage(): Promise<string> {
  const outdir = join(root, 'build/bench');
  await build({
    entryPoints: [join(root, 'scripts/bench/page/main.ts')],
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    conditions: ['production'],
    external: ['fs', 'path', 'module', 'worker_threads', 'node:*'],
    logLevel: 'error',
  });
  for (const file of wasmFiles)
    await copyFile(join(root, 'node_modules', file), join(outdir, basename(file)));
  return outdir;
}

/** Isolation gives the page a clock that steps by 5 µs in place of 100, and Box2D 3 its SIMD build. */
async function openPage(
  bench: Bench,
  name: ContenderName,
  { size, showing }: Pick<BenchScene, 'size' | 'showing'>,
): Promise<Page> {
  const { window, ratio } = showing && name !== ownSize ? showing : { window: size, ratio: 1 };
  const browser = webGlPeers.some((peer) => peer === name) ? await bench.webGlBrowser() : bench.browser;
  const page = await browser.newPage({
    viewport: { width: window[0], height: window[1] },
    deviceScaleFactor: ratio,
  });
  await page.route(/\.(html|js)$/, async (route) => {
    const response = await route.fetch();
    const isolation = {
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    };
    await route.fulfill({ response, headers: { ...response.headers(), ...isolation } });
  });
  await page.goto(`${(name === earlier && bench.earlierUrl) || bench.url}/bench.html`);
  return page;
}

const blaming = (name: ContenderName, scene: BenchScene) => (error: unknown) => {
  throw new Failure(`${name} failed in "${scene.title}": ${messageOf(error)}`);
};

/** Each contender has a page to itself, so that none inherits another's garbage or compiled code. */
export async function measureScene(bench: Bench, scene: BenchScene): Promise<SceneResult> {
  const order: { name: ContenderName; page: Page; runner: JSHandle<Runner> }[] = [];
  for (const name of scene.contenders) {
    const page = await openPage(bench, name, scene);
    const runner = await page
      .evaluateHandle((args) => setUpContender(...args), [name, scene] as const)
      .catch(blaming(name, scene));
    order.push({ name, page, runner });
  }
  const timings = new Map<ContenderName, Rounds>(scene.contenders.map((name) => [name, []]));
  const profiled = bench.profile ? order.find(({ name }) => name === 'Orrery') : undefined;
  let stopProfile: (() => Promise<string>) | undefined;
  let previous: Pictures | undefined;
  // Round 0 is the warm-up.
  for (let round = 0; round <= bench.rounds; round++) {
    if (round === 1 && profiled) stopProfile = await startProfile(profiled.page);
    const pictures: Pictures = new Map();
    for (const { name, runner } of order) {
      const times = await runner.evaluate((each) => each.round()).catch(blaming(name, scene));
      if (round > 0) timings.get(name)?.push(times);
      if (isDrawn(scene.kind)) pictures.set(name, decode(await runner.evaluate((each) => each.picture())));
    }
    checkPictures(scene, pictures, previous);
    previous = pictures;
    // Each takes its turn at going first.
    order.push(...order.splice(0, 1));
  }
  if (stopProfile) console.log(`\n${await stopProfile()}`);
  for (const { page } of order) await page.close();
  return { scene, timings };
}

async function measureSide(bench: Bench, name: ContenderName, side: number): Promise<SweepCell[]> {
  const page = await openPage(bench, name, { size: [800, 600] });
  const cells = await page.evaluate((args) => sweepSide(...args), [side, bench.rounds] as const);
  await page.close();
  return cells;
}

export async function measureSweep(bench: Bench): Promise<SweepCell[]> {
  const cells: SweepCell[] = [];
  for (const side of sweep.sides) {
    const own = await measureSide(bench, 'Orrery', side);
    const before = bench.earlierUrl ? await measureSide(bench, earlier, side) : [];
    cells.push(...own.map((cell, index) => ({ ...cell, earlier: before[index]?.timings.auto })));
  }
  return cells;
}
