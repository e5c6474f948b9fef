import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  comparePicture,
  createTestGame,
  drawCalls,
  hold,
  recordingContext,
  screenshot,
  stepUntil,
} from 'orrery2d/testing';
import { PNG } from 'pngjs';
import { arena } from '../../support/physics/arena.js';
import { assertNear, engineError } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

async function open(t, options) {
  const game = await createTestGame(options);
  t.after(() => game.destroy());
  return game;
}

const square = {
  size: [40, 30],
  background: '#000',
  draws: true,
  setup(game) {
    game.defineComponent('Label', {
      draw: (_, ctx) => ((ctx.fillStyle = 'transparent'), ctx.fillText('hi', 1, 2)),
    });
    const components = { Shape: { size: [10, 10], fill: 'red' }, Label: {} };
    game.createScene().spawn({ name: 'Square', position: [15, 15], components });
  },
};

test('hold keeps a key down for that many ticks, and stepUntil counts ticks', async (t) => {
  const game = await open(t, { ...arena(), canvas: '#game' });
  const { position } = game.scene.find('Hero');
  const { x } = position;
  hold(game, 'ArrowRight', 30);
  assert.equal(
    stepUntil(game, () => game.tick === 40),
    10,
  );
  assertNear(position.x, x + 60, 1e-6);
  assert.equal(
    stepUntil(game, () => true),
    0,
  );
  const waiting = /after 5 ticks, from tick 40: \(\) => position\.x < 0\nat \d+\n.*scene "arena"/;
  const options = { limit: 5, message: () => `at ${Math.round(position.x)}` };
  assert.throws(
    () => stepUntil(game, () => position.x < 0, options),
    engineError('TEST_FAILED', waiting, { tick: 45 }),
  );
  assert.throws(() => stepUntil(game, async () => false), engineError('INVALID_VALUE', /promise/));
});

test('a test game names the hook that calls Math.random', async (t) => {
  const game = await open(t, arena({ onUpdate: () => Math.random() }));
  assert.throws(
    () => game.step(),
    engineError('HOOK_FAILED', /Hero\.update .*Math\.random\(\).*game\.random\(\)/),
  );
});

test('a recording context notes calls with their state, with or without a game', async (t) => {
  const context = recordingContext();
  context.save();
  context.translate(5, 0);
  context.scale(2, 3);
  context.fillStyle = 'red';
  context.fillRect(0, 0, 1, 1);
  context.restore();
  context.fillText('a', 0, 0);
  const painted = context.calls.filter(({ method }) => method.startsWith('fill'));
  assert.deepEqual(
    painted.map(({ transform, fillStyle }) => [transform, fillStyle]),
    [
      [[2, 0, 0, 3, 5, 0], 'red'],
      [[1, 0, 0, 1, 0, 0], '#000000'],
    ],
  );

  const [call, ...others] = drawCalls(await open(t, square), 'fillText');
  assert.deepEqual(
    [call.args, call.transform.map((part) => part + 0), others],
    [['hi', 1, 2], [1, 0, 0, 1, 15, 15], []],
  );
  const headless = await open(t, {});
  assert.throws(() => drawCalls(headless), engineError('INVALID_OPERATION', /draws: true/));
});

test('a picture that differs from the stored one fails, and leaves an image of the difference', async (t) => {
  const game = await open(t, square);
  const folder = scratchFolder(t, {});
  const path = join(folder, 'shots/square.png');
  const pixel = (bytes, x, y) => [
    ...PNG.sync
      .read(Buffer.from(bytes))
      .data.subarray((y * 40 + x) * 4)
      .slice(0, 4),
  ];
  assert.deepEqual(
    [pixel(screenshot(game), 15, 15), pixel(screenshot(game), 2, 2)],
    [
      [255, 0, 0, 255],
      [0, 0, 0, 255],
    ],
  );
  await comparePicture(screenshot(game), path, { update: true });
  await comparePicture(screenshot(game), path);

  game.scene.find('Square').position.x += 1;
  await assert.rejects(
    comparePicture(screenshot(game), path),
    engineError('TEST_FAILED', /20 pixels differ/),
  );
  const diff = readFileSync(join(folder, 'shots/square.diff.png'));
  assert.deepEqual(
    [10, 11, 20].map((x) => pixel(diff, x, 15)[1] === 0),
    [true, false, true],
  );
  await comparePicture(screenshot(game), path, { maxPixels: 20 });
  assert.equal(existsSync(join(folder, 'shots/square.diff.png')), false);
  const small = await open(t, { ...square, size: [8, 8] });
  await assert.rejects(
    comparePicture(screenshot(small), path),
    engineError('TEST_FAILED', /40×30, and the game drew 8×8/),
  );
});
