import assert from 'node:assert/strict';
import { test } from 'node:test';
import swarm from '../../../scenes/swarm/game.js';
import { open } from '../../support/games.js';
import { clickAt, labels, pointOn } from '../../support/ui/widgets.js';

test('swarm: a tap adds ten gems, holding pours them in, and the counter is right', async (t) => {
  const game = await open(t, swarm);
  const counts = () => [game.scene.find('Keeper').get('Keeper').count, game.scene.query('Gem').length];
  game.input.press('Space');
  game.step(61);
  assert.deepEqual(counts(), [110, 110]);
  game.step(10);
  assert.deepEqual(counts(), [165, 165]);
  game.input.release('Space');
  game.step(600);
  const inside = game.scene
    .query('Gem')
    .filter(({ position: { x, y } }) => x > 0 && x < 960 && y > 0 && y < 540);
  assert.equal(inside.length, 165);
  game.input.press('KeyC');
  game.step();
  assert.deepEqual(counts(), [0, 0]);
});

test('swarm: the panel counts the gems, and a click on its buttons adds none', async (t) => {
  const game = await open(t, swarm);
  clickAt(game, [600, 400]);
  clickAt(game, pointOn(game, 'Batching'));
  assert.deepEqual([labels(game)[0], game.scene.layers[0].batch], ['110 sprites', 'never']);
  clickAt(game, pointOn(game, 'Clear'));
  game.step();
  assert.deepEqual([labels(game)[0], game.scene.query('Gem').length], ['0 sprites', 0]);
});
