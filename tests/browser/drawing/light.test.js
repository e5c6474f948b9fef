import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame } from '../../support/drawing.js';

for (const resolution of ['device', 'game']) {
  test(`shadows, glow and hooks keep their pixels when text enlarges a frame at "${resolution}" resolution`, async (t) => {
    const { draw } = await openGame(t, {
      size: [12, 3],
      deviceScaleFactor: 3,
      resolution,
      background: '#fff',
    });
    const picture = await draw(({ game, scene }) => {
      game.defineComponent('Dot', {
        draw(entity, ctx) {
          ctx.fillStyle = '#00f';
          ctx.fillRect(0, 0, 2, 1);
        },
      });
      scene.ambient = '#f00';
      scene.spawn({ position: [1, 2], components: { Text: { text: '.', size: 1 } } });
      scene.spawn({ components: { Light: { color: '#0f0', falloff: 0 } } });
      scene.spawn({ position: [5, 0], components: { Occluder: { size: [2, 20] } } });
      scene.spawn({ position: [8, 0], components: ['Dot', 'Glow'] });
      scene.spawn({ position: [10, 1], components: { Shape: { size: [2, 2] } } });
      game.render();
    });
    const row = [...picture.rows(0, 1, 36, 1)[0]];
    assert.equal(row.join(''), [...'YYYYYYRRBRRR'].map((letter) => letter.repeat(3)).join(''));
  });
}
