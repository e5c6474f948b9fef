import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import options from './game.js';

test('walking right collects the first star', async () => {
  const game = await createGame(options);
  // The game may start elsewhere, such as in a menu.
  game.scene.destroy();
  await game.loadScene('level.json');
  game.input.press('ArrowRight');
  game.step(60);
  assert.equal(game.scene.find('Score').get('Text').text, 'Stars: 1');
  game.destroy();
});
