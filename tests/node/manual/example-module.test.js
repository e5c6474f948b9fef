// The module that docs/architecture.md shows, built into an engine of its own.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { assertNear, engineError, open } from '../../support/games.js';
import { importScript } from '../../support/scripts.js';

const { root } = await importScript('support/paths.ts');
const { buildTargets, folderOf } = await importScript('build/cmake.ts');
const { flavourFromEnvironment } = await importScript('build/dist.ts');
const { reflectEngine } = await importScript('build/bridge.ts');
const { declareMethods } = await importScript('build/method-text.ts');

const flavour = flavourFromEnvironment();
await buildTargets(flavour, ['orrery-example']);
const wasm = await WebAssembly.compile(readFileSync(join(folderOf(flavour), 'orrery-example.wasm')));

const setup = (game) =>
  game.createScene('level').spawn({ name: 'torch', position: [20, 5], components: { Battery: {} } });

async function openTorch(t, options) {
  const game = await open(t, { wasm, setup, size: [40, 10], ...options });
  return { game, battery: game.scene.find('torch').get('Battery') };
}

test('the manual shows the very module that is built', () => {
  const read = (file) => readFileSync(join(root, file), 'utf8');
  assert.ok(
    read('docs/architecture.md').includes(`\`\`\`cpp\n${read('tests/example-module/battery.cpp')}\`\`\``),
  );
});

test("a module's method is called with checked arguments, and its step follows its option", async (t) => {
  const { game, battery } = await openTorch(t, { rechargeRate: 0.25 });
  assert.deepEqual([battery.drain(0.75), battery.drain(0.75), battery.charge], [true, false, 0.25]);
  assert.throws(
    () => battery.drain(2),
    engineError('INVALID_VALUE', /drain's amount must be a number from 0 to 1, not 2/),
  );
  game.step(60);
  assertNear(battery.charge, 0.5);
  game.paused = true;
  game.step(60);
  assertNear(battery.charge, 0.5);
  await assert.rejects(
    openTorch(t, { rechargeRate: -1 }),
    engineError('INVALID_VALUE', /rechargeRate must be at least 0/),
  );
});

test("a module's picture is drawn, and follows its fields", async (t) => {
  const canvas = createCanvas(40, 10);
  const { game, battery } = await openTorch(t, { canvas, background: '#000000' });
  const greenPixels = () => {
    game.render();
    return canvas
      .getContext('2d')
      .getImageData(0, 0, 40, 10)
      .data.filter((value, at) => at % 4 === 1 && value === 255).length;
  };
  assert.equal(greenPixels(), 20 * 4);
  battery.drain(0.5);
  assert.equal(greenPixels(), 10 * 4);
});

test("a module's state is hashed, saved, replayed and rewound", async (t) => {
  const { game, battery } = await openTorch(t, { record: true, rechargeRate: 60 });
  const { game: unused } = await openTorch(t, { rechargeRate: 60 });
  for (const each of [game, unused]) each.step(5);
  battery.drain(0.5);
  for (const each of [game, unused]) each.step(5);
  assert.equal(battery.charge, 1);
  assert.notEqual(game.hash(), unused.hash());

  for (const bringBack of [
    (other) => other.restore(game.save()),
    (other) => other.replay(game.recording()),
  ]) {
    const other = await openTorch(t, { rechargeRate: 60 });
    await bringBack(other.game);
    assert.deepEqual([other.battery.totalUsed(), other.game.hash()], [0.5, game.hash()]);
  }
  await game.seek(3);
  assert.equal(battery.totalUsed(), 0);
});

test("a module's methods and options get their types", async () => {
  const text = declareMethods(await reflectEngine(folderOf(flavour), 'orrery-example'));
  assert.match(text, /interface BatteryMethods \{[^}]*drain\(amount: number\): boolean;/);
  assert.match(text, /interface ModuleOptions \{[^}]*readonly rechargeRate\?: number;/);
});
