import assert from 'node:assert/strict';
import { test } from 'node:test';
import { uiGame } from '../../support/ui/widgets.js';

test('a long text is counted by whole characters, wherever they lie', async (t) => {
  const { game, ui } = await uiGame(t);
  const field = ui.add({ field: 'Story', maxLength: 400 });
  ui.focus = field;
  for (const character of ['👩‍👩‍👧', '🇫🇷', '👍🏽', 'e\u0301']) {
    for (const lead of ['', 'a', 'ab', 'abc']) {
      ui.set(field, '');
      game.input.type(lead + character.repeat(450));
      game.step();
      assert.equal(field.get('TextField').value, lead + character.repeat(400 - lead.length));
    }
  }
});
