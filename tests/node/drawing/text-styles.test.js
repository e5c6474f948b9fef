import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame, drawCalls } from 'orrery2d/testing';
import { assertNear } from '../../support/games.js';

async function gameShowing(t, Text) {
  const game = await createTestGame({ draws: true });
  t.after(() => game.destroy());
  game.createScene().spawn({ position: [400, 300], components: { Text } });
  return game;
}

test('an underline and a strike-through span each line, under it and through it', async (t) => {
  const game = await gameShowing(t, {
    text: 'mm\nmmmm',
    size: 30,
    align: 'right',
    underline: true,
    strikethrough: true,
  });
  const bars = drawCalls(game, 'fillRect')
    .map(({ args }) => args)
    .slice(-4);
  // The middles of the lines are 18 px above and below the entity.
  const middles = bars.map(([, top, , height]) => top + height / 2);
  assertNear(middles, [-18 + 12, 18 + 12, -18, 18], 2);
  for (const [left, , width] of bars) assertNear(left + width, 0);
  assert.ok(bars[0][2] > 10);
  assertNear(bars[1][2], 2 * bars[0][2], 1);
});
