import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame, writeArt } from '../../support/drawing.js';

writeArt('four.png', ['RG', 'BW']);
writeArt('white.png', ['W']);
const load = ['four.png', 'white.png'];

test('a split screen shows each camera, clipped to its own half', async (t) => {
  const { draw } = await openGame(t, { size: [8, 2], load });
  const picture = await draw(({ game, scene }) => {
    scene.spawn({ image: 'four.png', size: [6, 2], position: [103, 1] });
    const sections = [
      { camera: scene.createCamera({ size: [4, 2], position: [101, 1] }), position: [2, 1] },
      { camera: scene.createCamera({ size: [4, 2], position: [106, 1] }), position: [6, 1] },
    ];
    game.show(game.createScreen('split', { sections }));
    game.step();
  });
  assert.deepEqual(picture.rows(), ['.RRRGG..', '.BBBWW..']);
});

for (const batch of ['always', 'never']) {
  test(`a turned minimap is scaled, turned and clipped (batch ${batch})`, async (t) => {
    const { draw } = await openGame(t, { size: [100, 100], load });
    const picture = await draw(({ game, scene }, batch) => {
      scene.layers[0].batch = batch;
      scene.spawn({ image: 'four.png', size: [4000, 4000] });
      const camera = scene.createCamera({ size: [400, 400], position: [0, 0] });
      game.show(game.createScreen('map', { sections: [{ camera, scale: 0.1, rotation: Math.PI / 4 }] }));
      game.step();
    }, batch);
    // A diamond whose corners are 28 pixels from the middle, with the image's top left at the top.
    const letters = (...points) => points.map(([x, y]) => picture.letter(x, y)).join('');
    assert.equal(letters([50, 26], [74, 50], [50, 74], [26, 50]), 'RGWB');
    assert.equal(letters([33, 33], [67, 33], [67, 67], [33, 67], [50, 19]), '.....');
  });
}

test('a camera far from the origin turns about its own centre', async (t) => {
  const { draw } = await openGame(t, { size: [40, 40], load, pixelArt: false });
  const picture = await draw(({ scene }) => {
    const far = [123456789, -987654321];
    scene.spawn({ components: { Shape: { kind: 'circle', radius: 3 } } }, { position: far });
    scene.spawn(
      { components: { Shape: { kind: 'circle', radius: 3, fill: 'red' } } },
      { position: [far[0] + 15, far[1]] },
    );
    scene.camera.position = far;
    scene.camera.rotation = Math.atan2(4, 3);
  });
  assert.deepEqual(picture.rows(19, 19, 2, 2), ['WW', 'WW']);
  assert.deepEqual(picture.rows(28, 7, 2, 2), ['RR', 'RR']);
});

test("a draw hook paints at its place in the order, in its entity's space", async (t) => {
  const { draw, notes } = await openGame(t, { size: [8, 1], load });
  const picture = await draw(({ game, scene, canvas, notes }) => {
    game.defineComponent('Bar', {
      draw(entity, ctx, pass) {
        notes.push([entity.name, pass, ctx === canvas.getContext('2d')]);
        ctx.fillStyle = 'lime';
        ctx.fillRect(0, 0, 2, 1);
      },
    });
    scene.spawn({ components: { Sprite: { image: 'white.png', size: [8, 1], origin: [0, 0] } } });
    scene.spawn({ components: { Bar: {} } }, { name: 'bar', position: [2, 0] }).scale = [2, 1];
    scene.spawn(
      { components: { Sprite: { image: 'white.png', tint: 'red', origin: [0, 0] } } },
      { position: [4, 0] },
    );
  });
  assert.deepEqual(picture.rows(), ['WWGGRGWW']);
  assert.deepEqual(await notes(), [['bar', 'game', true]]);
});

test('a hook that throws, or saves and restores unevenly, spoils nothing after it', async (t) => {
  const { draw, page } = await openGame(t, { size: [6, 1], load });
  await draw(({ game, scene }) => {
    const spoil = (ctx) => {
      Object.assign(ctx, { filter: 'invert(1)', globalAlpha: 0.1, fillStyle: 'blue' });
      ctx.translate(50, 50);
      ctx.clip();
    };
    const hooks = {
      Saves: (ctx) => [ctx.save(), spoil(ctx), ctx.save()],
      Restores: (ctx) => [ctx.restore(), ctx.restore(), ctx.restore(), ctx.restore(), spoil(ctx)],
      Throws: (ctx) => [ctx.save(), spoil(ctx), ctx.noSuchMethod()],
    };
    const red = { Shape: { size: [2, 2], fill: 'red' } };
    scene.spawn({ components: red });
    for (const [name, hook] of Object.entries(hooks)) {
      game.defineComponent(name, { draw: (entity, ctx) => hook(ctx) });
      scene.spawn({ components: { [name]: {} } });
    }
    scene.spawn({ components: red }, { position: [2, 0] });
    scene.spawn({ image: 'white.png', size: [20, 2], position: [13, 0] });
    const camera = scene.createCamera({ size: [5, 1], position: [2.5, 0.5] });
    game.show(game.createScreen('narrow', { sections: [{ camera, position: [2.5, 0.5] }] }));
    game.step();
  }).then((picture) => assert.deepEqual(picture.rows(), ['RRRWW.']));
  assert.deepEqual((await draw()).rows(), ['RRRWW.']);
  page.uncaughtErrors.splice(0);
});

test("an author's renderer draws in the world, clipped, and then the screen's frame over it", async (t) => {
  const { draw } = await openGame(t, { size: [8, 1], load, deviceScaleFactor: 2 });
  const picture = await draw(({ game, scene }) => {
    scene.spawn({ image: 'white.png', size: [999, 999] });
    const renderer = (ctx) => {
      ctx.fillStyle = 'red';
      ctx.fillRect(99, 0, 50, 1);
    };
    const frame = (ctx) => {
      ctx.fillStyle = 'blue';
      ctx.fillRect(4, 0, 1, 1);
      ctx.fillRect(7, 0, 1, 1);
    };
    const camera = scene.createCamera({ size: [4, 1], position: [100, 0.5] });
    game.show(game.createScreen('own', { sections: [{ camera, renderer }], frame }));
    game.step();
  });
  assert.deepEqual(picture.rows(0, 1, 16, 1), ['......RRBBRR..BB']);
});
