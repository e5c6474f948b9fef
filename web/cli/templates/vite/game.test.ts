import { createGame } from 'orrery2d';
import { expect, test } from 'vitest';
import options from './game.js';

test('walking right collects the first star', async () => {
  const game = await createGame(options);
  // The game may start elsewhere, such as in a menu.
  game.scene?.destroy();
  await game.loadScene('level.json');
  game.input.press('ArrowRight');
  game.step(60);
  expect(game.scene?.find('Score')?.get('Text')?.text).toBe('Stars: 1');
  game.destroy();
});
