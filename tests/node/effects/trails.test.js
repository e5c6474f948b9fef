import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blackGame, look } from '../../support/effects.js';

const band = { color: 'red', width: 2, endWidth: 2, duration: 4 / 60, fades: false };

/** It moves two pixels in each tick. */
async function comet(t, Trail, more = {}) {
  const { game, add } = await blackGame(t, [24, 2], { 'dot.png': ['GB', 'GB'] });
  const entity = add([0, 1], { ...more, Trail, Motion: { velocity: [120, 0] } });
  return { game, entity, row: () => look(game).rows[0] };
}

test("a ribbon is as long as its duration, and lies behind the entity's shape", async (t) => {
  const { game, row } = await comet(t, band, { Shape: { size: [2, 2] } });
  game.step(8);
  assert.equal(row(), '........RRRRRRRWW.......');
});

test('a ribbon fades evenly with age', async (t) => {
  const { game } = await comet(t, { ...band, fades: true, duration: 6 / 60 });
  game.step(10);
  const { at } = look(game);
  for (let x = 8; x < 20; x++)
    assert.ok(Math.abs(at(x, 0)[0] - (255 * (x - 7)) / 12) < 8, `${at(x, 0)[0]} at ${x}`);
});

test('a teleport leaves a gap, and a trail that stops plays out', async (t) => {
  const { game, entity, row } = await comet(t, { ...band, duration: 1 });
  game.step(3);
  entity.teleport([12, 1]);
  game.step(3);
  assert.equal(row(), '..RRRR........RRRR......');
  entity.get('Trail').emitting = false;
  game.step(61);
  assert.equal(row(), '.'.repeat(24));
});

test('copies keep the frame that the sprite had', async (t) => {
  const Sprite = { image: 'dot.png', columns: 2, origin: [0, 0.5] };
  const { game, entity, row } = await comet(
    t,
    { kind: 'sprite', interval: 2 / 60, duration: 1, fades: false },
    { Sprite },
  );
  game.step(4);
  entity.get('Sprite').frame = 1;
  game.step(2);
  assert.equal(row(), '..G...G...B.B...........');
});

test('a trail is saved, and counts in the hash', async (t) => {
  const { game, entity, row } = await comet(t, band);
  game.step(8);
  const [saved, hash] = [game.save(), game.hash()];
  const other = await comet(t, band);
  await other.game.restore(saved);
  assert.equal(other.game.hash(), hash);
  assert.equal(other.row(), '........RRRRRRRR........');
  entity.get('Trail').clear();
  assert.notEqual(game.hash(), hash);
  assert.equal(row(), '.'.repeat(24));
});
