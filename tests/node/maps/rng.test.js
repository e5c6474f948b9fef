import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, engineError, open } from '../../support/games.js';

function assertShares(draw, expected) {
  const counts = {};
  for (let at = 0; at < 20000; at++) {
    const key = draw();
    counts[key] = (counts[key] ?? 0) + 1;
  }
  assert.deepEqual(Object.keys(counts).sort(), Object.keys(expected).sort());
  for (const [key, share] of Object.entries(expected)) assertNear(counts[key] / 20000, share, 0.015);
}

test('each pick is as likely as it should be', async (t) => {
  const { rng } = await open(t, { seed: 1 });
  assertShares(() => rng.integer(-1, 2), { '-1': 0.25, 0: 0.25, 1: 0.25, 2: 0.25 });
  assertShares(() => Math.floor(rng.between(3, 5)), { 3: 0.5, 4: 0.5 });
  assertShares(() => rng.chance(0.2), { true: 0.2, false: 0.8 });
  assertShares(() => rng.pick(['a', 'b']), { a: 0.5, b: 0.5 });
  assertShares(() => rng.weighted([...'abcd'], [0, 3, 1, 0]), { b: 0.75, c: 0.25 });
  const letters = Object.freeze([...'abc']);
  const orders = 'abc acb bac bca cab cba'.split(' ').map((order) => [order, 1 / 6]);
  assertShares(() => rng.shuffle(letters).join(''), Object.fromEntries(orders));
});

test('picks and noise go on alike after a restore, and a mistake takes no number', async (t) => {
  const [game, other] = [await open(t, { seed: 1 }), await open(t, { seed: 2 })];
  const draw = ({ rng }) => [rng.integer(0, 1e9), rng.noise()(3, 4)];
  assert.notDeepEqual(draw(other), draw(game));
  await other.restore(game.save());
  for (const mistake of [
    () => game.rng.integer(3, 2),
    () => game.rng.pick([]),
    () => game.rng.chance(NaN),
    () => game.rng.weighted([1, 2], [1]),
    () => game.rng.weighted([1, 2], [0, 0]),
    () => game.rng.weighted([1, 2], [2, -1]),
    () => game.rng.noise({ octaves: 0 }),
    () => game.rng.noise({ seed: 1 })(Infinity),
  ])
    assert.throws(mistake, engineError('INVALID_VALUE'));
  assert.deepEqual(draw(other), draw(game));
});

test('noise is smooth and varied near and far, and depends on all of its seed', async (t) => {
  const { rng } = await open(t, {});
  const noise = rng.noise({ seed: 7, scale: 50 });
  for (const start of [-2000, 1e12]) {
    const values = Array.from({ length: 4000 }, (_, x) => noise(start + x, x / 3));
    assert.ok(values.every((value, x) => Math.abs(value - (values[x - 1] ?? value)) < 0.08));
    assert.ok(Math.min(...values) < -0.3 && Math.max(...values) > 0.3);
  }
  assert.equal(rng.noise({ seed: 7, scale: 50 })(5, 6), noise(5, 6));
  assert.notEqual(rng.noise({ seed: 7 + 256, scale: 50 })(5, 6), noise(5, 6));
  assert.notEqual(rng.noise({ seed: 7, scale: 50, octaves: 2 })(5, 6), noise(5, 6));
});
