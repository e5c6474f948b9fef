/* global game -- the page's */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import platformer from '../../../scenes/platformer/game.js';
import { openPage } from '../../support/browser.js';
import { open } from '../../support/games.js';

async function startPlatformer(page, options) {
  await page.evaluate(async (options) => {
    const { createGame } = await import('orrery2d');
    const { default: platformer } = await import('/scenes/platformer/game.js');
    window.game = await createGame({ ...platformer, canvas: document.body, ...options });
  }, options);
}

const ticksPass = async (page, count) =>
  page.waitForFunction((tick) => game.tick >= tick, (await page.evaluate(() => game.tick)) + count);

test('a run of real keys and pointer on the real clock replays in Node, and rewinds to the same picture', async (t) => {
  const page = await openPage(t);
  await startPlatformer(page, { record: true });
  await page.evaluate(() => game.start());
  await page.mouse.move(40, 30);
  await page.keyboard.press('Enter');
  await ticksPass(page, 60);
  await page.keyboard.down('ArrowRight');
  await ticksPass(page, 30);
  const look = () => (game.render(), [game.tick, game.hash(), document.querySelector('canvas').toDataURL()]);
  // After so long a gap, as after a seek, no sprite is shifted to keep it steady with the last frame.
  await page.evaluate(() => (game.stop(), game.step(20)));
  const then = await page.evaluate(look);
  await page.evaluate(() => game.start());
  await page.keyboard.press('Space', { delay: 100 });
  await ticksPass(page, 60);
  await page.keyboard.up('ArrowRight');
  await ticksPass(page, 2);
  const [text, hash, end] = await page.evaluate(
    () => (game.stop(), [JSON.stringify(game.recording()), game.hash(), game.tick]),
  );

  const game2 = await open(t, platformer);
  assert.deepEqual(await game2.replay(text), { ticks: end, hash, warnings: [] });
  assert.ok(game2.input.pointer.x > 0 && game2.scene.query('Character')[0].position.x > 60);

  await page.evaluate((tick) => game.seek(tick), then[0]);
  assert.deepEqual(await page.evaluate(look), then);
  await page.mouse.move(90, 50);
  assert.equal(await page.evaluate(() => game.timeline.end), end);
  // The recorded arrow is still down, and the player's is not.
  await page.keyboard.press('Space');
  assert.deepEqual(
    await page.evaluate(() => (game.step(), [game.timeline.end, game.input.down('ArrowRight')])),
    [then[0] + 1, false],
  );
});

test('a draw hook that fails in a page is switched off at the same tick in the replay', async (t) => {
  const options = {
    setup(game) {
      const draw = () => {
        throw new Error('no paint');
      };
      game.defineComponent('Faulty', { update: (entity) => entity.position.x++, draw });
      game.createScene().spawn({ name: 'It', components: ['Faulty'] });
    },
  };
  const page = await openPage(t);
  const recording = await page.evaluate(async (source) => {
    const { createGame } = await import('orrery2d');
    const game = await createGame({
      ...eval(`({${source}})`),
      canvas: document.body,
      record: true,
      onError() {},
    });
    game.step(5);
    game.render();
    game.step(5);
    return game.recording();
  }, String(options.setup));
  const replayed = await open(t, options);
  await replayed.replay(recording);
  assert.equal(replayed.scene.find('It').position.x, 5);
});

test('a slot outlasts the page, and a full or forbidden store keeps the previous save', async (t) => {
  const page = await openPage(t);
  const session = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_000_000 });
  await startPlatformer(page);
  const hash = await page.evaluate(async () => (game.step(40), await game.slots.save('one'), game.hash()));
  await page.reload();
  await startPlatformer(page);
  const attempt = () =>
    page.evaluate(() => game.slots.save('one').catch(({ code, message }) => `${code} ${message}`));

  await page.evaluate(() => {
    game.defineComponent('Luggage', { fields: { noise: '' } });
    const noise = Array.from({ length: 400_000 }, () => Math.random().toString(36)).join('');
    game.scene.spawn({ components: { Luggage: { noise } } });
  });
  assert.match(await attempt(), /^STORAGE_FULL .*slot "one".*previous save is still there/);

  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  assert.match(await attempt(), /^STORAGE_FAILED .*Access is denied/);
  await page.evaluate(() => delete indexedDB.open);
  assert.equal(await page.evaluate(async () => (await game.slots.restore('one'), game.hash())), hash);

  await startPlatformer(page, { id: 'another game' });
  assert.deepEqual(await page.evaluate(() => game.slots.list()), []);
});

test("a screen's or a state's update that threw runs again after a seek to before that", async (t) => {
  const page = await openPage(t);
  const seen = await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    const errors = [];
    const game = await createGame({
      canvas: document.body,
      record: true,
      onError: (error) => errors.push(error.tick),
      setup(game) {
        const { position } = game.createScene().spawn({ name: 'Counter' });
        const countUntil = (axis, tick) => () => {
          if (game.tick === tick) throw new Error('Enough');
          position[axis]++;
        };
        game.screens.get('default').update = countUntil('x', 20);
        game.states.define('play', { update: countUntil('y', 30) });
        game.states.go('play');
      },
    });
    game.step(60);
    const counts = [];
    for (const tick of [10, 25, 50]) {
      await game.seek(tick);
      game.step(2);
      counts.push([...game.scene.find('Counter').position]);
    }
    return JSON.stringify({ errors, counts });
  });
  assert.equal(seen, '{"errors":[20,30],"counts":[[12,12],[20,27],[20,30]]}');
});

test('a canvas that was supplied in play comes back from a slot after a reload, as it was when supplied', async (t) => {
  const page = await openPage(t);
  const start = () =>
    page.evaluate(async () => {
      const { createGame } = await import('orrery2d');
      window.game = await createGame({
        canvas: document.body,
        size: [8, 8],
        setup: (game) => void game.createScene(),
      });
    });
  await start();
  await page.evaluate(() => {
    const context = new OffscreenCanvas(8, 8).getContext('2d');
    for (const color of ['red', 'blue']) {
      context.fillStyle = color;
      context.fillRect(0, 0, 8, 8);
      game.assets.supply(color, context.canvas);
    }
    game.scene.spawn({ image: 'red', position: [4, 4] });
    return game.slots.save('drawn');
  });
  await page.reload();
  await start();
  const pixel = await page.evaluate(async () => {
    await game.slots.restore('drawn');
    game.render();
    const canvas = document.querySelector('canvas');
    return [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];
  });
  assert.deepEqual(pixel, [255, 0, 0, 255]);
});
