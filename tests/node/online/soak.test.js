import assert from 'node:assert/strict';
import { test } from 'node:test';
import { soak } from '../../support/online/soak.js';

// The full run, of three seeds with 100,000 ticks each, takes minutes: see docs/contributing.md.
const [ticks, seeds] = process.env.ORRERY_SOAK ? [100_000, [1, 2, 3]] : [4000, [1, 2]];

for (const seed of seeds) {
  test(`four players agree after ${ticks} ticks with delay, jitter, loss, joins and drops (seed ${seed})`, async (t) => {
    const { players, mishaps, errors } = await soak({ seed, ticks, direct: seed !== 2 });
    t.after(() => players.forEach(({ game }) => game.destroy()));
    t.diagnostic(JSON.stringify({ tick: players[0].game.tick, ...mishaps, ...players[0].session.stats }));
    assert.deepEqual(errors, []);
    assert.deepEqual(
      players.map(({ game }) => game.players),
      Array(4).fill([1, 2, 3, 4]),
    );
    assert.equal(new Set(players.map(({ game }) => game.hash())).size, 1);
    assert.ok(players[0].game.tick >= ticks && Math.min(...Object.values(mishaps)) > 0);
  });
}
