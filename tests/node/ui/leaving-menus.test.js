import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tap, uiGame } from '../../support/ui/widgets.js';

async function pausedGame(t) {
  const { game } = await uiGame(t);
  game.input.bind({ pause: 'KeyP' });
  for (const name of ['title', 'play']) game.states.define(name);
  game.ui.defineMenus({
    pause: [{ button: 'Quit', send: 'quit' }],
    onMessage(_state, message) {
      if (message === 'quit') game.states.go('title', {}, { fade: 0.5 });
    },
  });
  game.states.go('play');
  game.states.push('pause');
  game.step();
  return game;
}

const stackOf = (game) => game.states.stack.map(({ name }) => name);

test('Escape during the fade out of a menu does not pop the state that follows', async (t) => {
  const game = await pausedGame(t);
  game.ui.click('Quit');
  game.step(3);
  tap(game, 'Escape');
  game.step(90);
  assert.deepEqual(stackOf(game), ['title']);
});

test('a screen reader is told the name of the options', async (t) => {
  const game = await pausedGame(t);
  game.ui.click('Options');
  game.step();
  const [{ role, label }] = game.ui.describe();
  assert.deepEqual([role, label], ['dialog', 'Options']);
});

test('Escape and the pause key in one tick close the pause menu only once', async (t) => {
  const game = await pausedGame(t);
  game.input.press('Escape');
  tap(game, 'KeyP');
  assert.deepEqual(stackOf(game), ['play']);
});
