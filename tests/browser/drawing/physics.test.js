import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame } from '../../support/drawing.js';

test('in pixel art, a crate and a character rest on the floor with no gap or overlap', async (t) => {
  const { draw } = await openGame(t, { size: [40, 40] });
  const picture = await draw(({ game, scene }) => {
    scene.gravity = [0, 900];
    const add = (position, size, fill, more) =>
      scene.spawn({ components: { Shape: { size, fill }, Collider: {}, ...more } }, { position });
    add([20, 35], [40, 10], '#0f0');
    add([10, 5], [8, 8], '#f00', { Body: { fixedRotation: true } });
    add([30, 5], [8, 8], '#00f', { Character: {} });
    game.step(90);
  });
  assert.equal(picture.rows(10, 20, 1, 12).join(''), '..RRRRRRRRGG');
  assert.equal(picture.rows(30, 20, 1, 12).join(''), '..BBBBBBBBGG');
});

test('drawPhysics outlines a collider in the colour of its kind, and leaves its inside alone', async (t) => {
  const { draw } = await openGame(t, { size: [60, 40] });
  const picture = await draw(({ game, scene }) => {
    game.defineComponent('ShowPhysics', { draw: (entity, ctx) => scene.drawPhysics(ctx) });
    scene.spawn({ components: { ShowPhysics: {} } });
    scene.spawn({ components: { Collider: { size: [21, 21] } } }, { position: [15, 20] });
    scene.spawn(
      { components: { Collider: { size: [11, 31], shape: 'capsule', sensor: true } } },
      { position: [45, 20] },
    );
  });
  assert.deepEqual(picture.at(4, 20), [0x4c, 0xd9, 0x64, 255]);
  assert.deepEqual(picture.at(50, 20), [0xff, 0xd6, 0x0a, 255]);
  assert.equal(picture.letter(15, 20), '.');
  assert.equal(picture.letter(50, 4), '.');
});

test('drawPhysics outlines every one of a crowd of colliders, in few strokes', async (t) => {
  const { draw } = await openGame(t, { size: [300, 200] });
  const picture = await draw(({ game, scene }) => {
    game.defineComponent('ShowPhysics', {
      draw(entity, ctx) {
        let strokes = 0;
        ctx.stroke = () => strokes++;
        scene.drawPhysics(ctx);
        delete ctx.stroke;
        if (strokes <= 10) scene.drawPhysics(ctx);
      },
    });
    scene.spawn({ components: { ShowPhysics: {} } });
    for (let index = 0; index < 600; index++) {
      const Collider = { size: [7, 7], radius: 3.5, shape: index % 2 ? 'circle' : 'box' };
      scene.spawn(
        { components: { Collider } },
        { position: [5 + (index % 30) * 10, 5 + Math.floor(index / 30) * 10] },
      );
    }
  });
  for (let index = 0; index < 600; index++) {
    const [x, y] = [(index % 30) * 10, Math.floor(index / 30) * 10 + 5];
    assert.deepEqual(
      [1, 5, 8].map((across) => picture.at(x + across, y)[1] > 128),
      [true, false, true],
      `${index}`,
    );
  }
});
