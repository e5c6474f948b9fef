import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import { openGame, writeArt } from '../../support/drawing.js';

test('an SVG has one size in a page, in Node and headless, however it states it', async (t) => {
  const sizes = {
    'viewBox="0 0 16 8"': [16, 8],
    'width="100%" height="100%" stroke-width="3" viewBox="0 0 16 8"': [16, 8],
    "width='32' viewBox='0 0 16 8'": [32, 16],
    'width="20.6" height="10.3" viewBox="0 0 16 8"': [21, 10],
  };
  const measure = async ({ game }, attributes) => {
    game.assets.supply(
      'a.svg',
      `<!-- é <svg width="1"> --><svg xmlns="http://www.w3.org/2000/svg" ${attributes}><rect width="16" height="8"/></svg>`,
    );
    const { width, height } = await game.assets.load('a.svg');
    game.assets.release('a.svg');
    return [width, height];
  };
  const { stage } = await openGame(t, { size: [1, 1] });
  const games = [await createTestGame({ draws: true }), await createTestGame()];
  t.after(() => games.forEach((game) => game.destroy()));
  for (const [attributes, size] of Object.entries(sizes)) {
    assert.deepEqual(await stage.evaluate(measure, attributes), size, attributes);
    for (const game of games) assert.deepEqual(await measure({ game }, attributes), size, attributes);
  }
});

test('a PNG keeps its stored values in a browser that applies its gamma regardless, as WebKit does', async (t) => {
  const { page, draw } = await openGame(t, { size: [1, 1] });
  await page.evaluate(() => {
    const decode = createImageBitmap;
    window.createImageBitmap = (source) => decode(source);
  });
  const file = PNG.sync.write({ width: 1, height: 1, gamma: 1, data: Buffer.from([200, 100, 50, 255]) });
  assert.ok(file.includes('gAMA'));
  const picture = await draw(
    async ({ game, scene }, bytes) => {
      game.assets.supply('a.png', new Uint8Array(bytes));
      await game.assets.load('a.png');
      scene.spawn({ image: 'a.png', position: [0.5, 0.5] });
    },
    [...file],
  );
  assert.deepEqual(picture.at(0, 0), [200, 100, 50, 255]);
});

test('an image larger than any canvas of iOS is copied, keyed and batched', async (t) => {
  const { page, draw, stage } = await openGame(t, { size: [4, 2] });
  await page.evaluate(() => {
    window.OffscreenCanvas = class extends OffscreenCanvas {
      getContext(...values) {
        return this.width * this.height > 4096 ** 2 ? null : super.getContext(...values);
      }
    };
  });
  const picture = await draw(async ({ game, scene }) => {
    // The game shows the pixels around the point where four pieces meet.
    const image = new ImageData(4098, 4097);
    const [red, green, blue, key] = [0xff0000ff, 0xff00ff00, 0xffff0000, 0xffff00ff];
    new Uint32Array(image.data.buffer).set([red, key, green, blue], 4095 * 4098 + 4094);
    new Uint32Array(image.data.buffer).set([blue, green, 0, red], 4096 * 4098 + 4094);
    game.assets.supply('big.png', image);
    await game.assets.load('big.png#key=ff00ff');
    const Sprite = { image: 'big.png#key=ff00ff', origin: [0, 0] };
    scene
      .createLayer('batched', { batch: 'always' })
      .spawn({ position: [-4094, -4095], components: { Sprite } });
  });
  assert.deepEqual(picture.rows(), ['R.GB', 'BG.R']);
  assert.equal(await stage.evaluate(({ game }) => game.display.stats.batches), 1);
});

test('where reading a canvas gives noise, batched and tinted sprites and the background are still right', async (t) => {
  writeArt('pair.png', ['WG']);
  const { page, draw } = await openGame(t, {
    size: [5, 1],
    background: 'hsl(240 100% 50%)',
    load: ['pair.png'],
  });
  await page.evaluate(() => {
    OffscreenCanvasRenderingContext2D.prototype.getImageData = (_x, _y, width, height) =>
      new ImageData(
        new Uint8ClampedArray(width * height * 4).map((_, at) => ((at % 32) * 73 + 41) % 256),
        width,
      );
  });
  const picture = await draw(({ scene }) => {
    const layer = scene.createLayer('batched', { batch: 'always' });
    layer.spawn({ components: { Sprite: { image: 'pair.png', origin: [0, 0] } } });
    layer.spawn({
      position: [2, 0],
      components: { Sprite: { image: 'pair.png', origin: [0, 0], tint: '#ff0' } },
    });
  });
  assert.deepEqual(picture.rows(), ['WGYGB']);
});
