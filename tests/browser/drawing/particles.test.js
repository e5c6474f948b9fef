import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { art, openGame, paintArt, writeArt } from '../../support/drawing.js';

writeArt('frames.png', ['RRGGBB', 'RRGGBB']);
writeFileSync(
  join(art, 'frames.json'),
  JSON.stringify({
    frames: ['red', 'green', 'blue'].map((filename, i) => ({
      filename,
      frame: { x: 2 * i, y: 0, w: 2, h: 2 },
    })),
    meta: { image: 'frames.png', frameTags: [{ name: 'cool', from: 1, to: 2, direction: 'reverse' }] },
  }),
);
paintArt('blob.png', 8, 8, (x, y) => [255, 32 * x, 32 * y, 255]);

function spawnBurst({ game, scene }, { place, batch = 'auto', count = 1, ticks = 0, ...values }) {
  for (const entity of scene.query('Emitter')) entity.destroy();
  scene.layers[0].batch = batch;
  const emitter = scene.spawn({ components: { Emitter: { counter: null, seed: 1, ...values } } }, place);
  emitter.get('Emitter').burst(count);
  game.step(ticks);
}

test('a plain particle covers exactly its pixels, by either path, and is clipped at the edge', async (t) => {
  const { draw } = await openGame(t, { size: [6, 4], deviceScaleFactor: 2 });
  const initializers = { size: 2, color: 'yellow', velocity: [60, 0] };
  for (const batch of ['always', 'never']) {
    const inside = await draw(spawnBurst, { initializers, batch, place: { position: [1, 2] }, ticks: 2 });
    assert.deepEqual(inside.rows(3, 1, 6, 6), ['......', '.YYYY.', '.YYYY.', '.YYYY.', '.YYYY.', '......']);
    const cut = await draw(spawnBurst, { initializers, batch, place: { position: [6, 0] } });
    assert.deepEqual(cut.rows(8, 0, 4, 3), ['..YY', '..YY', '....']);
  }
});

test('particles in the world stay in view when their entity leaves, and local ones go with it', async (t) => {
  const { draw } = await openGame(t, { size: [4, 1] });
  const moveTo = ({ game, scene }, x) => {
    scene.query('Emitter')[0].position.x = x;
    // Long enough for a still entity to be filed in the culling grid.
    for (let frame = 0; frame < 40; frame++) (game.step(), game.render());
  };
  const values = { initializers: { size: 1, lifetime: 9 }, place: { position: [0.5, 0.5] } };
  await draw(spawnBurst, values);
  assert.deepEqual((await draw(moveTo, 5000)).rows(), ['W...']);
  await draw(spawnBurst, { ...values, space: 'local' });
  assert.deepEqual((await draw(moveTo, 2.5)).rows(), ['..W.']);
});

test('a frame between two ticks shows a particle between them, and a paused one still', async (t) => {
  const { draw } = await openGame(t, { size: [9, 1] });
  await draw(spawnBurst, { initializers: { size: 1, velocity: [240, 0] }, place: { position: [0.5, 0.5] } });
  assert.deepEqual((await draw(({ game }) => game.advance(1.5 / 60))).rows(), ['..W......']);
  const paused = await draw(({ game, scene }) => {
    scene.query('Emitter')[0].get('Emitter').pause();
    game.advance(1 / 60);
  });
  assert.deepEqual(paused.rows(), ['....W....']);
});

test('an animation plays over a life or at its rate, and colours add', async (t) => {
  const { draw } = await openGame(t, { size: [2, 2], load: ['frames.png'] });
  const place = { position: [1, 1] };
  const shown = async (more, ticks) => {
    const initializers = { lifetime: 3, animation: { image: 'frames.png', columns: 3, ...more } };
    return (await draw(spawnBurst, { initializers, place, ticks })).rows().join('');
  };
  assert.deepEqual(
    [await shown({}, 30), await shown({}, 90), await shown({}, 179)],
    ['RRRR', 'GGGG', 'BBBB'],
  );
  assert.equal(await shown({ frames: [2, 0], rate: 10 }, 20), 'RRRR');
  const initializers = { size: 2, palette: ['#f00', '#0f0'] };
  assert.deepEqual((await draw(spawnBurst, { initializers, place, count: 20, blend: 'add' })).rows(), [
    'YY',
    'YY',
  ]);
});

test('particles show the frames and clips of an atlas, and a clip that it lacks is named', async (t) => {
  const { draw, page } = await openGame(t, { size: [2, 2], load: ['frames.json'] });
  const shown = async (initializers, ticks) =>
    (await draw(spawnBurst, { initializers, place: { position: [1, 1] }, ticks })).rows().join('');
  const animation = { image: 'frames.json', clip: 'cool' };
  assert.equal(await shown({ image: 'frames.json#green' }, 1), 'GGGG');
  assert.deepEqual([await shown({ animation }, 20), await shown({ animation }, 40)], ['BBBB', 'GGGG']);
  const wrong = { animation: { ...animation, clip: 'col' } };
  const reports = [];
  page.on('console', (message) => reports.push(message.text()));
  assert.equal(await shown(wrong, 3), '....');
  assert.match([...reports, ...page.uncaughtErrors.splice(0)].join(), /clip is "col".*Did you mean "cool"/);
});

test('the compositor and the canvas give the same picture', async (t) => {
  const options = { size: [160, 120], pixelArt: false, background: '#204060', load: ['blob.png'] };
  const { draw } = await openGame(t, { ...options, deviceScaleFactor: 1.5 });
  const common = { velocity: { type: 'disc', radius: 200 }, lifetime: [0.6, 2], palette: ['gold', 'teal'] };
  for (const [look, tolerance] of [
    [{ size: 1.4 }, 2],
    [{ scale: [0.1, 3] }, 2],
    [{ shape: 'glow', size: 14 }, 8],
    [{ shape: 'circle', scale: [1, 3] }, 8],
    [{ size: 8, spin: [-5, 5] }, 8],
    [{ image: 'blob.png', rotation: [0, 6] }, 8],
  ]) {
    for (const blend of ['normal', 'add']) {
      const values = {
        initializers: { ...common, ...look },
        actions: ['fade'],
        blend,
        count: 300,
        ticks: 30,
      };
      const place = { position: [80, 60] };
      const one = (await draw(spawnBurst, { ...values, place, batch: 'always' })).data;
      const other = (await draw(spawnBurst, { ...values, place, batch: 'never' })).data;
      let [covered, wrong] = [0, 0];
      for (let at = 0; at < one.length; at += 4) {
        if (other.readUInt32BE(at) !== 0x204060ff) covered++;
        if ([0, 1, 2].some((i) => Math.abs(one[at + i] - other[at + i]) > tolerance)) wrong++;
      }
      const report = `${JSON.stringify(look)}, ${blend}: ${wrong} of ${covered} pixels differ`;
      assert.ok(covered > 500 && wrong <= (tolerance === 2 ? 0 : covered / 100), report);
    }
  }
});
