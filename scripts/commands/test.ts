import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureChromium } from '../browser/chromium.js';
import { buildTargets, folderOf } from '../build/cmake.js';
import { buildDist, flavourFromEnvironment } from '../build/dist.js';
import { Failure } from '../support/failure.js';
import { filesUnder } from '../support/paths.js';
import { run } from '../support/process.js';
import { forLater, runSteps } from '../support/steps.js';
import { ensureToolchain } from '../toolchain/toolchain.js';

const usage = 'Usage: npm test [-- native|node|browser [filter [test name]]]';

async function testNative(module?: string, name?: string): Promise<void> {
  const files = filesUnder('tests/native', /_test\.cpp$/);
  const known = [...new Set(files.map((file) => file.split('/').slice(2, 4).join('/')))];
  const folders = known.filter((folder) => folder.includes(module ?? ''));
  if (folders.length === 0) {
    throw new Failure(
      `No folder of tests/native has "${module ?? ''}" in its path. There are: ${known.join(', ')}.`,
    );
  }
  const targets = folders.map((folder) => `${folder.replace('/', '_')}_test`);
  await buildTargets('native', targets);
  const args = ['--no-intro', ...(name ? [`--test-case=*${name}*`] : [])];
  const env = { UBSAN_OPTIONS: process.env.UBSAN_OPTIONS ?? 'print_stacktrace=1' };
  await runSteps(
    targets.map((target) => [target, () => run(join(folderOf('native'), target), args, { env })]),
  );
}

let dist: Promise<void> | undefined;

async function testJavaScript(part: 'node' | 'browser', filter = '', name?: string): Promise<void> {
  const folder = `tests/${part}/`;
  const files = filesUnder(folder, /\.test\.js$/).filter((file) => file.includes(filter, folder.length));
  if (files.length === 0) throw new Failure(`No test file in ${folder} has "${filter}" in its path.`);
  if (part === 'browser') await ensureChromium();
  await (dist ??= buildDist(flavourFromEnvironment()));
  const args = ['--enable-source-maps', '--test', '--test-reporter=spec', '--test-timeout=300000'];
  // By default Node leaves a core idle, which is half of a small machine.
  args.push(`--test-concurrency=${Math.min(availableParallelism(), part === 'node' ? 8 : 4)}`);
  if (name) args.push(`--test-name-pattern=${name}`);
  await run(process.execPath, [...args, ...files]);
}

const parts = new Map<string, (filter?: string, name?: string) => Promise<void>>([
  ['native', testNative],
  ['node', (filter, name) => testJavaScript('node', filter, name)],
  ['browser', (filter, name) => testJavaScript('browser', filter, name)],
]);

/** Linking, bundling and waiting for a page leave cores idle, so the native tests are built and run meanwhile. */
async function testEverything(): Promise<void> {
  await ensureToolchain();
  const args = ['scripts/run.js', 'test', 'native'];
  const native = forLater(run(process.execPath, args, { quiet: true, givesWay: true }));
  await runSteps([
    ['node tests', () => testJavaScript('node')],
    ['browser tests', () => testJavaScript('browser')],
    ['native tests', () => native.then(console.log)],
  ]);
}

export async function main(args: string[]): Promise<void> {
  const [part, filter, name, ...rest] = parseArgs({ args, allowPositionals: true }).positionals;
  if (part === undefined) return testEverything();
  const test = parts.get(part);
  if (!test || rest.length > 0) throw new Failure(usage);
  await test(filter, name);
}
