import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { createGame } from 'orrery2d';
import { PNG } from 'pngjs';
import { scratchFolder } from '../../support/scratch.js';

const [red, green, black] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 0, 255],
];

/** A game of 6×1 on a canvas in Node, with an image of a red and a green pixel. */
async function open(t) {
  const image = Object.assign(new PNG({ width: 2, height: 1 }), { data: Buffer.from([...red, ...green]) });
  const assets = scratchFolder(t, { 'pair.png': PNG.sync.write(image) });
  const canvas = createCanvas(1, 1);
  const game = await createGame({ canvas, assets, size: [6, 1], pixelArt: true, background: 'black' });
  t.after(() => game.destroy());
  await game.assets.load('pair.png');
  const pixels = () => [...canvas.getContext('2d').getImageData(0, 0, 6, 1).data];
  return { game, scene: game.createScene('test'), pixels };
}

for (const batch of ['always', 'never']) {
  test(`sprites, tints and chunks are drawn on a canvas in Node (batch ${batch})`, async (t) => {
    const { game, scene, pixels } = await open(t);
    scene.layers[0].batch = batch;
    scene.spawn({ components: { Backdrop: { image: 'pair.png', repeatX: true } } });
    const sprite = scene.spawn({ components: { Sprite: { image: 'pair.png', flipX: true, tint: 'red' } } });
    sprite.position = [1, 0.5];
    game.render();
    assert.deepEqual(pixels(), [black, red, red, green, red, green].flat());
    sprite.position.x = 5;
    scene.camera.position.x += 1;
    game.render();
    assert.deepEqual(pixels(), [green, red, green, black, red, red].flat());
  });
}

test('nothing of the last frame is left, whether a batch covers the canvas or only part of it', async (t) => {
  const { game, scene, pixels } = await open(t);
  scene.layers[0].batch = 'always';
  const pairs = [1, 3, 5].map((x) => scene.spawn({ image: 'pair.png', position: [x, 0.5] }));
  game.render();
  pairs[1].destroy();
  game.render();
  assert.deepEqual(pixels(), [red, green, black, black, red, green].flat());
  pairs[2].destroy();
  scene.background = 'lime';
  game.render();
  assert.deepEqual(pixels(), [red, green, green, green, green, green].flat());
  pairs[0].destroy();
  scene.background = 'red';
  game.render();
  assert.deepEqual(pixels(), Array(6).fill(red).flat());
});

test('a draw hook that throws in Node fails the frame only once it is whole', async (t) => {
  const { game, scene, pixels } = await open(t);
  game.defineComponent('Broken', {
    draw(entity, ctx) {
      ctx.save();
      ctx.globalAlpha = 0;
      throw new Error('no brush');
    },
  });
  scene.spawn({ components: { Broken: {} } });
  scene.spawn({ image: 'pair.png', position: [1, 0.5] });
  assert.throws(() => game.render(), /Broken\.draw.*no brush/);
  assert.deepEqual(pixels().slice(0, 12), [red, green, black].flat());
});

test('memory that grows inside a draw hook does not lose the rest of the frame', async (t) => {
  const { game, scene, pixels } = await open(t);
  game.defineComponent('Greedy', { draw: () => scene.find('x'.repeat(30_000_000)) });
  scene.spawn({ components: { Greedy: {} } });
  scene.spawn({ image: 'pair.png', position: [1, 0.5] });
  game.render();
  assert.deepEqual(pixels().slice(0, 12), [red, green, black].flat());
});
