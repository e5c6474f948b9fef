import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labels, uiGame } from '../../support/ui/widgets.js';

test('a button opens the dialog of its own menu, where two have one name', async (t) => {
  const { game, ui } = await uiGame(t);
  for (const name of ['Quit', 'Reset']) {
    const confirm = { name: 'confirm', visible: false, dialog: [`${name}?`] };
    game.states.define(name, { ui: { menu: [{ button: name, opens: 'confirm' }, confirm] } });
    game.states.push(name);
  }
  game.step();
  ui.click('Reset');
  game.step();
  assert.deepEqual(labels(game), ['Reset?', 'Reset?']);
});
