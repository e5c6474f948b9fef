// The example plug-in is packed and installed with npm once, and then used as an author would.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { orrery, spawnOrrery } from '../../support/command.js';
import { newProject, send, serveFolder } from '../../support/dev.js';
import { assertNear } from '../../support/games.js';
import { inCheckout, needsTypes, runIn } from '../../support/package.js';
import { projectWithPlugin } from '../../support/plugin-project.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';

const root = await projectWithPlugin({ after });
writeFiles(root, {
  'tests/imports.js': `export { createTestGame } from 'orrery2d/testing';
    export { default as achievements, achievementsOf } from 'orrery2d-achievements';
    export { default as options } from '../game.js';`,
});
const { createTestGame, achievements, achievementsOf, options } = await import(
  pathToFileURL(join(root, 'tests/imports.js')).href
);
const installedCommand = (...args) =>
  spawnOrrery(root, args, join(root, 'node_modules/orrery2d/dist/cli.js'));
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'));

async function start(t, given) {
  const game = await createTestGame(given);
  t.after(() => game.destroy());
  return game;
}

test('its state is hashed, saved, rewound and replayed', async (t) => {
  const heard = [];
  const walk = {
    plugins: [achievements({ file: 'walk.json' })],
    assets: scratchFolder(t, { 'walk.json': [{ id: 'far', stat: 'distance', goal: 99 }] }),
    record: true,
    setup(game) {
      game.defineComponent('Ear', {
        onMessage: (_, message, data) => void heard.push([game.tick, message, data]),
      });
      const components = { Motion: { velocity: [72, 96] }, Odometer: {}, Ear: {} };
      game.createScene('level').spawn({ name: 'walker', components });
    },
  };
  // At 120 pixels a second, each tick adds 2, and the 50th reaches the goal.
  const expectAt = (game, total, unlockedAt) => {
    const [progress] = achievementsOf(game).progress();
    assertNear(progress.total, total, 1e-6);
    assert.equal(progress.unlockedAt, unlockedAt);
  };
  const game = await start(t, walk);
  game.step(30);
  const early = game.save();
  game.step(30);
  expectAt(game, 120, 49);
  assert.deepEqual(heard, [[50, 'achievementUnlocked', { id: 'far', title: 'far' }]]);
  const [hash, recording] = [game.hash(), game.recording()];

  await game.seek(10);
  expectAt(game, 20, null);

  const restored = await start(t, walk);
  await restored.restore(early);
  expectAt(restored, 60, null);
  restored.step(30);
  assert.equal(restored.hash(), hash);
  achievementsOf(restored).add('other');
  assert.notEqual(restored.hash(), hash);
  restored.scene.find('walker').position = [5000, 0];
  restored.step();
  expectAt(restored, 120, 49);

  const replayed = await start(t, { ...walk, seed: 9 });
  await replayed.replay(recording);
  expectAt(replayed, 120, 49);
});

test('a mistake in its file names the plug-in, the file and the entry', async (t) => {
  const assets = scratchFolder(t, { 'game.achievements.json': [{ id: 'odd', stat: 'a', goal: -1 }] });
  await assert.rejects(
    createTestGame({ assets, plugins: [achievements()] }),
    /plug-in "achievements".*game\.achievements\.json.*goal of "odd"/,
  );
});

test('the commands check and replay a game that uses it', async (t) => {
  const game = await start(t, { ...options, record: true });
  game.input.press('ArrowRight');
  game.step(60);
  assert.equal(achievementsOf(game).total('collected'), 1);
  const recording = join(root, 'tests/run.json');
  writeFileSync(recording, JSON.stringify(game.recording()));
  for (const command of [
    ['check', '--setup', 'level.json'],
    ['replay', recording],
  ]) {
    const { status, stderr } = installedCommand(...command);
    assert.deepEqual([status, stderr], [0, ''], command[0]);
  }
});

test('a build has its panel only if it has the editor', (t) => {
  const built = (...flags) => {
    const target = scratchFolder(t);
    const { status, stderr } = installedCommand('build', '-o', target, ...flags);
    assert.deepEqual([status, stderr], [0, '']);
    return filesIn(target)
      .filter((path) => /achievements.*\.js$/.test(path))
      .sort();
  };
  const folder = 'orrery2d/packages/orrery2d-achievements@0.1.0';
  assert.deepEqual(built(), [`${folder}/index.js`]);
  assert.deepEqual(built('--editor'), [
    `${folder}/editor.js`,
    `${folder}/index.js`,
    'orrery2d/plugin-editors/orrery2d-achievements/editor.js',
  ]);
});

test("a build without the editor leaves out the panel of a plug-in in the game's folder", async (t) => {
  const target = scratchFolder(t);
  assert.equal((await orrery('build', inCheckout('scenes/achievements'), '-o', target)).status, 0);
  assert.deepEqual(
    filesIn(join(target, 'plugin')).filter((path) => path.endsWith('.js')),
    ['index.js'],
  );
});

test('its types compile, and catch a mistake', needsTypes, async () => {
  writeFiles(root, {
    'tests/typed.ts': `import { createGame } from 'orrery2d';
      import achievements, { achievementsOf } from 'orrery2d-achievements';
      const game = await createGame({ plugins: [achievements()] });
      export const stat: string | undefined = game.scene?.find('Hero')?.get('Odometer')?.stat;
      // @ts-expect-error
      achievementsOf(game).add(1);`,
  });
  const flags = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--skipLibCheck',
    '--ignoreConfig',
    'tests/typed.ts',
  ];
  await runIn(root, process.execPath, inCheckout('node_modules/typescript/bin/tsc'), ...flags);
});

/** A new game that imports these packages, of which `outer` needs another version of `inner`. */
async function projectImporting(t, ...names) {
  const folder = await newProject(t);
  const exports = { node: './node.js', require: './old.cjs', import: './lib/index.js' };
  return writeFiles(folder, {
    'game.js': names.map((name) => `import '${name}';\n`).join('') + readFileSync(join(folder, 'game.js')),
    'node_modules/@us/outer/package.json': { name: '@us/outer', version: '1.0.0', type: 'module', exports },
    'node_modules/@us/outer/node.js': '',
    'node_modules/@us/outer/unused.js': 'export {};',
    'node_modules/@us/outer/lib/index.js': "export * from './part.js'; import 'orrery2d';",
    'node_modules/@us/outer/lib/part.js': "export * from 'inner';",
    'node_modules/@us/outer/node_modules/inner/package.json': {
      name: 'inner',
      version: '2.0.0',
      type: 'module',
    },
    'node_modules/@us/outer/node_modules/inner/index.js': 'export const version = 2;',
    'node_modules/inner/package.json': { name: 'inner', version: '1.0.0', type: 'module', main: 'index.js' },
    'node_modules/inner/index.js': 'export const version = 1;',
    'node_modules/old/package.json': { name: 'old', version: '1.0.0' },
    'node_modules/old/index.js': '// To import this, require it.\nmodule.exports = 1;',
  });
}

test('a build ships what is imported of packages and their dependencies, as a page would resolve them', async (t) => {
  const folder = await projectImporting(t, '@us/outer', 'inner');
  const { status, stderr } = await orrery('build', folder);
  assert.deepEqual([status, stderr], [0, '']);
  const packages = join(folder, 'dist/orrery2d/packages');
  assert.deepEqual(
    filesIn(packages)
      .filter((path) => path.endsWith('.js'))
      .sort(),
    [
      '@us/outer@1.0.0/lib/index.js',
      '@us/outer@1.0.0/lib/part.js',
      'inner@1.0.0/index.js',
      'inner@2.0.0/index.js',
    ],
  );
  assert.equal((await import(pathToFileURL(join(packages, '@us/outer@1.0.0/lib/index.js')).href)).version, 2);
});

test('a build refuses a package that is CommonJS', async (t) => {
  const { status, stderr } = await orrery('build', await projectImporting(t, 'old'));
  assert.equal(status, 1);
  assert.match(stderr, /game\.js:1: error: "old" is a package, and .* no ES module/);
});

test("the server gives out only the imported modules of a package, and heeds the page's import map", async (t) => {
  const folder = await projectImporting(t, '@us/outer', 'inner');
  writeFiles(folder, {
    'index.html': '<script type="importmap">{ "imports": { "inner": "./mine.js" } }</script>',
  });
  const url = await serveFolder(t, folder);
  const outer = '/orrery2d/packages/@us/outer@1.0.0';
  const lines = (await send(url, '/game.js')).body.split('\n');
  assert.deepEqual(lines.slice(0, 2), [`import '.${outer}/lib/index.js';`, "import 'inner';"]);
  assert.equal((await send(url, `${outer}/lib/index.js`)).status, 200);
  for (const path of [`${outer}/unused.js`, `${outer}/package.json`, '/orrery2d/plugin-editors/old.js'])
    assert.equal((await send(url, path)).status, 404, path);
});
