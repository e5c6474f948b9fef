import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tap, uiGame } from '../../support/ui/widgets.js';

async function waitingGame(t, device) {
  const { game, ui } = await uiGame(t);
  game.input.bind({ jump: ['Space', 'PadA'] });
  const menu = ui.add({ menu: [{ rebind: 'jump', device }] });
  ui.click('jump');
  game.step();
  assert.equal(game.input.rebinding, 'jump');
  return { game, menu };
}

test("a row binds only its own device, and the other's press calls it off", async (t) => {
  for (const [device, code, expected] of [
    ['pad', 'KeyQ', ['Space', 'PadA']],
    ['pad', 'MouseLeft', ['Space', 'PadA']],
    ['pad', 'PadY', ['Space', 'PadY']],
    ['keyboard', 'PadB', ['Space', 'PadA']],
    ['keyboard', 'KeyQ', ['KeyQ', 'PadA']],
  ]) {
    const { game } = await waitingGame(t, device);
    tap(game, code);
    assert.deepEqual([game.input.bindings().jump, game.input.rebinding], [expected, null], code);
  }
});

test('a row that goes while it waits does not bind the next key of the game', async (t) => {
  const { game, menu } = await waitingGame(t, 'keyboard');
  menu.destroy();
  game.step();
  tap(game, 'KeyW');
  assert.deepEqual(game.input.bindings().jump, ['Space', 'PadA']);
});

test("the game's own rebind waits with no widget", async (t) => {
  const { game } = await uiGame(t);
  game.input.bind({ jump: 'Space' });
  game.input.rebind('jump');
  game.step(3);
  tap(game, 'KeyW');
  assert.deepEqual(game.input.bindings().jump, ['KeyW']);
});
