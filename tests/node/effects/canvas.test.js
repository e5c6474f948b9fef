import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blackGame, look } from '../../support/effects.js';

async function easel(t, options) {
  const { game, scene, add } = await blackGame(t, [12, 1], { 'dab.png': ['RG'], 'soft.png': ['r'] }, options);
  const entity = add([2, 0], { Canvas: { width: 4, height: 1 }, Sprite: { origin: [0, 0] } });
  const brush = add([0, 0], { Sprite: { image: 'dab.png', origin: [0, 0] } });
  brush.active = false;
  const canvas = entity.get('Canvas');
  const dab = (x, method = 'draw') => {
    brush.position = [x, 0];
    canvas[method](brush);
  };
  return { game, scene, add, entity, canvas, brush, dab, row: () => look(game).rows[0] };
}

for (const batch of ['always', 'never']) {
  test(`a canvas keeps what is drawn, and its sprite shows that (batch: ${batch})`, async (t) => {
    const { scene, entity, canvas, dab, row } = await easel(t);
    scene.layers[0].batch = batch;
    dab(2);
    assert.equal(row(), '..RG........');
    dab(5);
    assert.equal(row(), '..RG.R......');
    entity.get('Sprite').outline = 'white';
    assert.equal(row(), '.WRGWRW.....');
    dab(1, 'erase');
    assert.equal(row(), '..WGWRW.....');
    canvas.clear();
    assert.equal(row(), '............');
  });
}

test('each stroke is painted once, however many frames show it', async (t) => {
  const { game, brush, dab } = await easel(t);
  brush.get('Sprite').image = 'soft.png';
  for (const x of [2, 3, 4]) {
    dab(x);
    assert.deepEqual(look(game).at(2, 0), [128, 0, 0]);
  }
});

test('another sprite can show the same canvas', async (t) => {
  const { add, entity, dab, row } = await easel(t);
  add([12, 0], { Canvas: { source: entity }, Sprite: { origin: [0, 0], flipX: true } });
  dab(2);
  assert.equal(row(), '..RG......GR');
});

test('a canvas comes back after a long time out of view', async (t) => {
  const { game, entity, dab, row } = await easel(t);
  dab(2);
  for (const frames of [100, 170, 300]) {
    assert.equal(row(), '..RG........');
    entity.active = false;
    for (let frame = 0; frame < frames; frame++) game.render();
    entity.active = true;
  }
  assert.equal(row(), '..RG........');
});

test('a canvas is saved, and restored in a new game', async (t) => {
  const { game, add, canvas, dab } = await easel(t);
  game.step();
  dab(2);
  const dot = add([5.5, 0.5], { Shape: { size: [1, 1], fill: 'blue' } });
  canvas.draw(dot);
  dot.destroy();
  game.step();
  const other = await easel(t);
  other.row();
  await other.game.restore(game.save());
  assert.equal(other.row(), '..RG.B......');
  assert.equal(other.game.hash(), game.hash());
});

test('a rewind takes strokes back, and going on replays them', async (t) => {
  const { game, dab, row } = await easel(t, { record: true });
  for (const x of [2, 4]) {
    game.step(2);
    dab(x);
  }
  game.step(2);
  assert.equal(row(), '..RGRG......');
  await game.seek(3);
  assert.equal(row(), '..RG........');
  await game.seek(6);
  assert.equal(row(), '..RGRG......');
});

test('what cannot be drawn is refused', async (t) => {
  const { scene, canvas } = await easel(t);
  assert.throws(() => canvas.draw('dab.png'), /draw's entity/);
  assert.throws(() => canvas.draw(scene.spawn({ name: 'Empty' })), /"Empty" has no visible one/);
});
