import assert from 'node:assert/strict';
import { test } from 'node:test';
import hello from '../../../scenes/hello/game.js';
import { open } from '../../support/games.js';

const rounded = ({ x, y }) => [Math.round(x), Math.round(y)];

test('hello: the rocket flies right, is steered, and comes round again', async (t) => {
  const game = await open(t, hello);
  const { position } = game.scene.find('Rocket');
  game.input.press('ArrowUp');
  game.step(30);
  game.input.release('ArrowUp');
  game.step(30);
  assert.deepEqual(rounded(position), [100, 60]);
  game.step(300);
  assert.ok(Math.abs(position.x - 40) <= 1, `After one lap of 360 pixels it is at ${position.x}`);
});
