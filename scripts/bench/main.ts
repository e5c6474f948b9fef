import { cpus } from 'node:os';
import type { Browser } from 'playwright-core';
import { blankPage } from '../browser/blank-page.js';
import { ensureChromium, launchChromium } from '../browser/chromium.js';
import { startServer } from '../server/server.js';
import { Failure, messageOf } from '../support/failure.js';
import { readArguments } from './arguments.js';
import { bundlePage, measureScene, measureSweep, type Bench } from './measure.js';
import { publish } from './publish.js';
import { comparison, details, summary, sweepTable } from './report.js';
import type { SceneResult } from './results.js';

/** The last two keep a software GPU from being used for anything but WebGL. */
const webGlFlags = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-compositing',
];

async function main(): Promise<void> {
  const { chosen, sweeps, rounds, against, profile, write } = readArguments(process.argv.slice(2));
  await ensureChromium();
  const mounts = { '/bench': await bundlePage() };
  const pages = { '/bench.html': blankPage('<script type="module" src="/bench/main.js"></script>') };
  const server = await startServer({ mounts, pages });
  const earlierServer = against
    ? await startServer({ mounts: { ...mounts, '/dist': against }, pages })
    : undefined;
  let browser: Browser | undefined;
  let withWebGl: Promise<Browser> | undefined;
  const webGlBrowser = () => (withWebGl ??= launchChromium(webGlFlags));
  try {
    browser = await launchChromium();
    const bench: Bench = {
      browser,
      webGlBrowser,
      url: server.url,
      earlierUrl: earlierServer?.url,
      rounds,
      profile,
    };
    const machine = `${cpus().length} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`;
    const conditions = `Medians of ${rounds} rounds in Chromium ${browser.version()} without a GPU, on ${machine}.`;
    console.log(conditions);
    const results: SceneResult[] = [];
    for (const scene of chosen) {
      results.push(await measureScene(bench, scene));
      console.log(`\n${details(results.slice(-1))}`);
    }
    const cells = sweeps ? await measureSweep(bench) : [];
    if (sweeps) console.log(`\n${sweepTable(cells)}`);
    console.log(`\n${summary(results, cells)}`);
    if (against) console.log(`\n${comparison(results, cells)}`);
    console.log(`\nIt took ${Math.round(process.uptime())} s.`);
    if (write) await publish(conditions, results, cells);
  } finally {
    await browser?.close();
    await (await withWebGl)?.close();
    await server.close();
    await earlierServer?.close();
  }
}

await main().catch((error: unknown) => {
  console.error(error instanceof Failure ? messageOf(error) : error);
  process.exitCode = 1;
});
