import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame } from 'orrery2d/testing';
import { art, openGame, writeArt } from '../../support/drawing.js';
import { look } from '../../support/effects.js';

writeArt('ship.png', ['_RR_', 'RGGR', 'BBBB', 'B__B']);

/** It runs in the page and in Node. */
function populate({ game, scene }) {
  const add = (position, components, more) => scene.spawn({ position, components }, more);
  const ship = (fields) => ({ image: 'ship.png', size: [16, 16], ...fields });
  add([12, 12], { Sprite: ship({ fill: '#ffffff80', outline: 'gold' }) });
  add([40, 12], { Sprite: ship(), Palette: { from: ['red'], to: ['cyan'] } });
  add([10, 36], { Sprite: ship(), Motion: { velocity: [480, 0] }, Trail: { kind: 'sprite', fill: 'blue' } });
  const parent = add([68, 12], { Shape: { size: [8, 12], visible: false }, Mask: {} });
  add([0, 0], { Sprite: ship() }, { parent });
  const brush = add([20, 56], { Sprite: ship() });
  add([20, 56], { Canvas: { width: 12, height: 12 } })
    .get('Canvas')
    .draw(brush);
  brush.destroy();
  add([0, 0], { SectionEffects: { blur: 0.7, bloom: 1, hue: 1, vignette: 0.5, pixelate: 2 } });
  game.step(8);
}

test('a page shows the same effects as Node does', async (t) => {
  const size = [96, 64];
  const inPage = await (await openGame(t, { size, load: ['ship.png'] })).draw(populate);
  const options = { draws: true, size, pixelArt: true, background: '#000', assets: `${art}/` };
  const game = await createTestGame(options);
  t.after(() => game.destroy());
  await game.assets.load('ship.png');
  populate({ game, scene: game.createScene('test') });
  const { data } = look(game);
  assert.ok(data.filter((value) => value > 100 && value < 255).length > 500, 'The picture is blank.');
  const worst = data.reduce((most, value, at) => Math.max(most, Math.abs(value - inPage.data[at])), 0);
  assert.ok(worst <= 4, `A channel differs by ${worst}.`);
});
