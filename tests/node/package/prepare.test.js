import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { inCheckout, npmInstall, runIn } from '../../support/package.js';
import { scratchFolder } from '../../support/scratch.js';
import { importScript } from '../../support/scripts.js';

const read = (path) => readFileSync(inCheckout(path), 'utf8');

/** The package's own scripts and list of files, around a build that takes no time and counts its runs. */
function checkout(t) {
  const { name, version, type, files, scripts } = JSON.parse(read('package.json'));
  return scratchFolder(t, {
    'package.json': JSON.stringify({ name, version, type, files, scripts }),
    '.gitignore': read('.gitignore'),
    'scripts/prepare.js': read('scripts/prepare.js'),
    'scripts/run.js': `import * as fs from 'node:fs';
      console.log('Building');
      fs.mkdirSync('dist', { recursive: true });
      fs.appendFileSync('dist/cli.js', process.argv[2]);`,
  });
}

test('installed from a git URL, the package builds itself once', async (t) => {
  const repository = checkout(t);
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'All']])
    await runIn(repository, 'git', ...args);
  const app = scratchFolder(t, { 'package.json': '{}' });
  await npmInstall(app, `git+${pathToFileURL(repository)}`);
  assert.equal(readFileSync(join(app, 'node_modules/orrery2d/dist/cli.js'), 'utf8'), 'build');
});

test("a checkout's own install builds nothing, and packing builds once and prints only its result", async (t) => {
  const folder = checkout(t);
  await npmInstall(folder);
  assert.ok(!existsSync(join(folder, 'dist')));
  const [{ files }] = JSON.parse(await runIn(folder, 'npm', 'pack', '--json', '--dry-run'));
  assert.equal(files.find(({ path }) => path === 'dist/cli.js').size, 'build'.length);
});

test('the notices cover every library that is linked into the engine', async () => {
  const { libraries } = await importScript('toolchain/libraries.ts');
  const linked = libraries.map(({ name }) => name).filter((name) => name !== 'doctest');
  for (const name of [...linked, 'Orrery', 'Emscripten', 'fzstd'])
    assert.match(read('dist/NOTICES.txt'), new RegExp(`^===== ${name}.*\n\n[^=]*Copyright`, 'im'));
  assert.match(read('dist/cli.NOTICES.txt'), /===== chokidar/);
});
