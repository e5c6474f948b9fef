import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labels, pointOn, tap, uiGame } from '../../support/ui/widgets.js';

test('a mouse that has not moved since a restore or a seek clicks what it is over', async (t) => {
  const { game, ui } = await uiGame(t, { record: true });
  ui.add({ anchor: 'center', toggle: 'Music' });
  game.step();
  game.input.movePointer(...pointOn(game, 'Music'));
  game.step(5);
  for (const rewind of [() => game.restore(game.save()), () => game.seek(4)]) {
    await rewind();
    tap(game, 'MouseLeft');
    assert.deepEqual([labels(game), ui.describe()[0].value], [['Music'], true]);
  }
});
