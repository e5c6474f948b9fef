import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError } from '../../support/games.js';
import { labels, tap, uiGame } from '../../support/ui/widgets.js';

test('a choice and a slider that are given no value hold the one that they show', async (t) => {
  const { ui } = await uiGame(t);
  const choice = ui.add({ choice: 'Class', options: ['Knight', 'Thief'] });
  const slider = ui.add({ slider: 'Age', min: 18, max: 80 });
  assert.deepEqual([choice.get('Choice').value, slider.get('Slider').value], ['Knight', 18]);
});

test('the slider of a setting with no range reaches its default', async (t) => {
  const { game, ui } = await uiGame(t);
  game.settings.define({ speed: 5 });
  ui.add({ menu: [{ setting: 'speed' }] });
  game.step();
  tap(game, 'ArrowRight');
  assert.equal(game.settings.get('speed'), 5.5);
});

test('a container keeps its `children` after its own list', async (t) => {
  const { game, ui } = await uiGame(t);
  ui.add({ column: ['a'], children: ['b'] });
  assert.deepEqual(labels(game), ['a', 'b']);
});

test('a test cannot give a field more than a player could type', async (t) => {
  const { game, ui } = await uiGame(t);
  const field = ui.add({ field: 'Name', maxLength: 3 });
  assert.throws(() => ui.set(field, 'abcd'), engineError('INVALID_VALUE', /maxLength is 3/));
  ui.set(field, 'ab👍🏽');
  game.step();
  assert.equal(field.get('TextField').value, 'ab👍🏽');
});
