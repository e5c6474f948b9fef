import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blackGame, look } from '../../support/effects.js';

const art = {
  'a.png': ['RG', 'B_'],
  'soft.png': ['r'],
  'sheet.png': ['RG'],
  'box.png': ['RRR', 'RGR', 'RRR'],
};
const sprite = (fields) => ({ Sprite: { image: 'a.png', origin: [0, 0], ...fields } });

for (const batch of ['always', 'never']) {
  async function stage(t, size, options) {
    const made = await blackGame(t, size, art, options);
    made.scene.layers[0].batch = batch;
    return made;
  }

  test(`a fill replaces colours after the tint, and keeps the shape (batch: ${batch})`, async (t) => {
    const { game, add } = await stage(t, [8, 2], { modules: [] });
    add([0, 0], sprite({ fill: 'white', tint: 'blue' }));
    add([2, 0], sprite({}));
    add([4, 0], sprite({ fill: '#0000ff80' }));
    add([6, 0], sprite({ image: 'soft.png', fill: 'lime' }));
    const { rows, at } = look(game);
    assert.deepEqual(rows, ['WWRG???.', 'W.B.B...']);
    assert.deepEqual(
      [at(4, 0), at(6, 0)],
      [
        [127, 0, 128],
        [0, 128, 0],
      ],
    );
    assert.equal(game.display.stats.batches, batch === 'always' ? 1 : 0);
  });

  test(`an outline lies around the frame's own pixels, untinted (batch: ${batch})`, async (t) => {
    const { game, add } = await stage(t, [8, 4]);
    add([1, 1], sprite({ outline: 'white' }));
    add([6, 1], sprite({ image: 'sheet.png', columns: 2, frame: 1, outline: 'blue', tint: 'lime' }));
    assert.deepEqual(look(game).rows, ['.WW...B.', 'WRGW.BGB', 'WBW...B.', '.W......']);
  });

  test(`a palette swaps only its colours, by its amount (batch: ${batch})`, async (t) => {
    const { game, add } = await stage(t, [3, 2]);
    const Palette = { from: ['red', 'blue'], to: ['blue', 'white'] };
    const entity = add([0, 0], { ...sprite({}), Palette });
    add([2, 0], { ...sprite({ image: 'soft.png' }), Palette });
    assert.deepEqual(look(game).rows, ['BG?', 'W..']);
    assert.deepEqual(look(game).at(2, 0), [0, 0, 128]);
    entity.get('Palette').amount = 0.5;
    assert.deepEqual(look(game).at(0, 0), [128, 0, 128]);
  });

  test(`a tweened fill stays right as its copies come and go (batch: ${batch})`, async (t) => {
    const { game, add } = await stage(t, [4, 2]);
    add([2, 0], sprite({ fill: 'white' }));
    const entity = add([0, 0], sprite({ fill: 'black' }));
    entity.tween({ to: { 'Sprite.fill': 'blue' }, duration: 255 / 60 });
    for (let tick = 1; tick <= 255; tick++) {
      game.step();
      const { at } = look(game);
      assert.deepEqual(
        [at(0, 0), at(2, 0)],
        [
          [0, 0, tick],
          [255, 255, 255],
        ],
      );
    }
  });
}

test('the outline of a sprite that is itself out of view shows', async (t) => {
  const { game, add } = await blackGame(t, [2, 1], art);
  add([-3, 0], sprite({ outline: 'white', outlineWidth: 2 }));
  assert.deepEqual(look(game).rows, ['W.']);
});

test('a nine-slice keeps its outline thin', async (t) => {
  const { game, add } = await blackGame(t, [8, 5], art);
  const NineSlice = { left: 1, top: 1, right: 1, bottom: 1 };
  add([1, 1], { ...sprite({ image: 'box.png', size: [6, 3], outline: 'white' }), NineSlice });
  assert.deepEqual(look(game).rows, ['.WWWWWW.', 'WRRRRRRW', 'WRGGGGRW', 'WRRRRRRW', '.WWWWWW.']);
});

test('in a smooth game, part of a pixel of outline is that much fainter', async (t) => {
  const { game, add } = await blackGame(t, [4, 4], art, { pixelArt: false });
  add([1, 1], sprite({ outline: 'white', outlineWidth: 0.5 }));
  assert.ok(Math.abs(look(game).at(0, 1)[0] - 128) <= 1);
});

test('a width that is not finite is refused by name', async (t) => {
  const { add } = await blackGame(t, [4, 4], art);
  const own = add([0, 0], sprite({})).get('Sprite');
  assert.throws(() => (own.outlineWidth = Infinity), /Sprite\.outlineWidth/);
  assert.equal(own.outlineWidth, 1);
});
