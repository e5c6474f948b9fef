import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { openPage } from '../../support/browser.js';
import { agreement, corpus, skip } from '../../support/corpus.js';

const entries = skip ? [] : JSON.parse(readFileSync(join(corpus, 'index.json'), 'utf8'));

/** Runs in the page. Draws a map as its reference shows it: tiles and images alone, with no parallax. */
async function drawMap({ map, width, height, origin }) {
  const { createGame } = await import('orrery2d');
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const game = await createGame({ canvas, size: [width, height], pixelArt: true, assets: '/corpus/' });
  const scene = await game.loadScene(map, { background: 'transparent' });
  for (const layer of scene.layers) layer.parallax = 1;
  for (const object of scene.query('MapObject')) object.active = false;
  scene.camera.position = [origin[0] + width / 2, origin[1] + height / 2];
  game.render();
  const picture = canvas.toDataURL().split(',')[1];
  game.destroy();
  canvas.remove();
  return picture;
}

test("other people's maps look as Tiled draws them", { skip }, async (t) => {
  const page = await openPage(t, { mounts: { '/corpus': corpus } });
  for (const entry of entries.filter(({ reference }) => reference)) {
    await t.test(entry.map, async (t) => {
      const ours = PNG.sync.read(Buffer.from(await page.evaluate(drawMap, entry), 'base64'));
      const theirs = PNG.sync.read(readFileSync(join(corpus, entry.reference)));
      assert.deepEqual([ours.width, ours.height], [theirs.width, theirs.height]);
      const share = agreement(ours, theirs);
      t.diagnostic(`${(100 * share).toFixed(2)}% of the pixels agree`);
      assert.ok(share >= 0.99, `Only ${(100 * share).toFixed(2)}% of the pixels agree.`);
    });
  }
});

test(
  'a character walks through the city, is stopped by a house, and the camera follows',
  { skip },
  async (t) => {
    const page = await openPage(t, { body: '<canvas></canvas>', mounts: { '/corpus': corpus } });
    const city = entries.find(({ map }) => map.endsWith('/example-city.tmx'));
    await page.evaluate(async ({ map }) => {
      const { createGame } = await import('orrery2d');
      const game = await createGame({
        canvas: 'canvas',
        size: [200, 120],
        pixelArt: true,
        assets: '/corpus/',
      });
      game.input.bind({ left: ['ArrowLeft'], right: ['ArrowRight'], up: ['ArrowUp'], down: ['ArrowDown'] });
      game.defineComponent('Walk', {
        update(entity) {
          entity.get('Character').velocity = [
            game.input.axis('left', 'right') * 120,
            game.input.axis('up', 'down') * 120,
          ];
        },
      });
      game.define({
        'player-start': {
          components: { Shape: { size: [8, 8], fill: '#ff00ff' }, Collider: {}, Character: {}, Walk: {} },
        },
      });
      const scene = await game.loadScene(map);
      scene.layer('Parallax').parallax = 1;
      scene.camera.follow(scene.find('player-start'));
      Object.assign(globalThis, { game, scene });
    }, city);
    const walk = async (key, ticks) => {
      await page.keyboard.down(key);
      await page.evaluate((ticks) => globalThis.game.step(ticks), ticks);
      await page.keyboard.up(key);
      return page.evaluate(() => {
        const { game, scene } = globalThis;
        game.render();
        const [hero, camera] = [scene.find('player-start'), scene.camera].map(({ position }) =>
          [position.x, position.y].map(Math.round),
        );
        return { hero, camera, picture: document.querySelector('canvas').toDataURL().split(',')[1] };
      });
    };

    // It starts at (375, 104), under a house whose wall ends at y = 96.
    assert.deepEqual((await walk('ArrowUp', 30)).hero, [375, 100]);
    assert.deepEqual((await walk('ArrowDown', 22)).hero, [375, 144]);
    const { hero, camera, picture } = await walk('ArrowRight', 300);
    assert.deepEqual(
      [hero, camera],
      [
        [975, 144],
        [975, 144],
      ],
    );

    const ours = PNG.sync.read(Buffer.from(picture, 'base64'));
    const expected = new PNG({ width: 200, height: 120 });
    PNG.bitblt(
      PNG.sync.read(readFileSync(join(corpus, city.reference))),
      expected,
      975 - 100,
      144 - 60,
      200,
      120,
    );
    const centre = (60 * 200 + 100) * 4;
    assert.deepEqual([...ours.data.subarray(centre, centre + 4)], [255, 0, 255, 255]);
    assert.ok(agreement(ours, expected) >= 0.99);
  },
);
