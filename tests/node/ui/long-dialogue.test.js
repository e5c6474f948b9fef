import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clickAt, pointOn, tap, uiGame } from '../../support/ui/widgets.js';

test('answers that do not fit the screen scroll into view', async (t) => {
  const { game, ui, told } = await uiGame(t, { size: [320, 180] });
  const choices = Array.from({ length: 12 }, (_, index) => ({
    text: `Ware ${index}`,
    then: [{ send: `bought ${index}` }],
  }));
  game.sequence([{ say: 'What will it be?', typing: 0, choices }]);
  game.step(2);
  tap(game, 'End');
  const { y, height } = ui.rectOf(ui.find('Ware 11'));
  assert.ok(y >= 0 && y + height <= 180, `it lies at ${y}`);
  clickAt(game, pointOn(game, 'Ware 11'));
  game.step();
  assert.deepEqual(
    told.map(([message]) => message),
    ['bought 11'],
  );
});
