import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { createGame } from 'orrery2d';
import { bytesAllocatedBy, countingWasm } from '../../support/allocations.js';

const assets = new URL('../../../scenes/swarm/', import.meta.url);
const Sprite = { image: 'gems.png', columns: 6 };

async function open(t, options) {
  const game = await createGame({ canvas: createCanvas(1, 1), assets, size: [160, 120], ...options });
  t.after(() => game.destroy());
  await game.assets.load(Sprite.image);
  const run = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      game.step();
      game.render();
    }
  };
  return { game, scene: game.createScene('test'), run };
}

function addCrowd(place, count, components) {
  for (let i = 0; i < count; i++) place.spawn({ components }, { position: [(i * 37) % 160, (i * 59) % 120] });
}

test('a steady frame allocates nothing in wasm, in the game or in the compositor', async (t) => {
  const { wasm, mallocs } = countingWasm(t);
  const { game, scene, run } = await open(t, { wasm });
  game.defineComponent('Sway', {
    update({ position }) {
      position.x += game.tick % 2 === 0 ? 1 : -1;
    },
  });
  for (const options of [{ batch: 'always' }, { batch: 'never', sort: 'y' }]) {
    const layer = scene.createLayer(options.batch, options);
    addCrowd(layer, 20, { Sprite });
    addCrowd(layer, 20, { Sprite, Sway: {} });
    addCrowd(layer, 20, { Sprite: { ...Sprite, tint: 'red' }, Motion: { angularVelocity: 9 } });
    addCrowd(layer, 2, { Shape: {}, Sway: {} });
    addCrowd(layer, 2, { Text: { text: 'A text too long for a short string to hold' }, Sway: {} });
    addCrowd(layer, 1, {
      Emitter: { counter: { type: 'steady', rate: 600 }, initializers: { lifetime: 0.2 } },
    });
  }
  scene.layers[0].spawn({ components: { Backdrop: { image: Sprite.image, repeatX: true, repeatY: true } } });
  run(60);
  const before = await mallocs();
  assert.ok(before > 100, 'The counter saw the set-up.');
  run(60);
  assert.equal((await mallocs()) - before, 0);
  assert.ok(game.display.stats.batches >= 2 && game.display.stats.sprites > 300);
});

test('a steady frame allocates nothing for each entity in JavaScript', async (t) => {
  const { game, scene, run } = await open(t, { pixelArt: true });
  game.defineComponent('Sway', {
    update({ position }) {
      position.x += game.tick % 2 === 0 ? 1 : -1;
    },
  });
  scene.layers[0].batch = 'always';
  const [count, frames] = [4000, 20];
  addCrowd(scene, count, { Sprite, Sway: {} });
  // Code that is not yet optimised boxes its numbers, so the best of several tries counts.
  let least = Infinity;
  for (let attempt = 0; attempt < 20 && least >= 4; attempt++) {
    run(frames);
    least = Math.min(least, (await bytesAllocatedBy(() => run(frames))) / frames / count);
  }
  // The smallest object takes 12 bytes.
  assert.ok(least < 4, `A frame allocates ${least} bytes for each entity.`);
  assert.equal(game.display.stats.sprites, count);
});
