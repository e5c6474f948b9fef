import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blackGame, look } from '../../support/effects.js';

const art = { 'comb.png': ['W_Wr'], 'long.png': ['GGGGGGGGGGGG'] };
const hidden = (size) => ({ Shape: { size, visible: false } });
const wide = (fill) => ({ Shape: { fill, size: [100, 100] } });

for (const batch of ['always', 'never']) {
  test(`a shape masks its descendants and nothing else (batch: ${batch})`, async (t) => {
    const { game, scene, add } = await blackGame(t, [12, 1], art);
    scene.layers[0].batch = batch;
    add([0, 0], wide('blue'));
    const parent = add([8, 0], { ...hidden([4, 4]), Mask: {} });
    add([-8, 0], { Sprite: { image: 'long.png', origin: [0, 0] } }, { parent });
    add([0, 0], { Shape: { fill: 'red', size: [2, 2] } });
    assert.deepEqual(look(game).rows, ['RBBBBBGGGGBB']);
    parent.get('Mask').inverted = true;
    assert.deepEqual(look(game).rows, ['RGGGGGBBBBGG']);
  });
}

test("another entity's sprite masks by its alpha, until it is destroyed", async (t) => {
  const { game, add } = await blackGame(t, [8, 1], art);
  const by = add([2, 0], { Sprite: { image: 'comb.png', origin: [0, 0], visible: false } });
  add([0, 0], { ...wide('lime'), Mask: { by } });
  assert.deepEqual(look(game).rows, ['..G.G?..']);
  assert.deepEqual(look(game).at(5, 0), [0, 128, 0]);
  by.destroy();
  assert.deepEqual(look(game).rows, ['........']);
});

test('masks nest, and cut what a hook draws', async (t) => {
  const { game, add } = await blackGame(t, [16, 1]);
  game.defineComponent('Wash', {
    draw: (_entity, ctx) => ((ctx.fillStyle = 'red'), ctx.fillRect(-50, -50, 100, 100)),
  });
  const outer = add([8, 0], { ...hidden([6, 4]), Mask: {} });
  const inner = add([3, 0], { ...hidden([6, 4]), Mask: {} }, { parent: outer });
  add([0, 0], { Wash: {} }, { parent: inner });
  assert.deepEqual(look(game).rows, ['........RRR.....']);
});

test('what is masked on an unlit layer stays bright in the dark', async (t) => {
  const { game, scene, add } = await blackGame(t, [8, 1]);
  scene.ambient = 'black';
  add([0, 0], wide('blue'));
  const by = add([4, 0], hidden([2, 4]));
  scene.createLayer('signs', { lit: false }).spawn({ components: { ...wide('red'), Mask: { by } } });
  assert.deepEqual(look(game).rows, ['...RR...']);
});
