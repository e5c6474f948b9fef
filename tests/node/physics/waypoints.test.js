import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, newGame } from '../../support/games.js';

const corner = [
  [0, 0],
  [30, 0],
  [30, 40],
];

/** Where it is after each second, at 10 pixels a tick. */
async function placesOf(t, Waypoints, seconds) {
  const { game, scene } = await newGame(t, { tickRate: 2 });
  const { position } = scene.spawn({
    components: { Waypoints: { points: corner, speed: 20, ...Waypoints } },
  });
  return Array.from(
    { length: seconds },
    () => (game.step(2), `${+position.x.toFixed(6)},${+position.y.toFixed(6)}`),
  ).join(' ');
}

test('it keeps its speed round corners, and goes back, round or no further', async (t) => {
  assert.equal(await placesOf(t, {}, 8), '20,0 30,10 30,30 30,30 30,10 20,0 0,0 20,0');
  assert.equal(await placesOf(t, { route: 'loop' }, 7), '20,0 30,10 30,30 24,32 12,16 0,0 20,0');
  assert.equal(await placesOf(t, { route: 'once', wait: '250ms' }, 6), '15,0 30,0 30,20 30,40 30,40 30,40');
  assert.equal(
    await placesOf(
      t,
      {
        points: [
          [0, 0],
          [0, 0],
        ],
        next: 9,
      },
      1,
    ),
    '0,0',
  );
});

test("it follows another entity's line, reports each point, and carries a character", async (t) => {
  const { game, scene } = await newGame(t);
  scene.gravity = [0, 900];
  const reached = [];
  game.defineComponent('Ears', {
    onMessage: (_, message, { index }) => void reached.push(`${message} ${index}`),
  });
  const path = scene.spawn(
    { components: { Shape: { kind: 'line', points: corner } } },
    { position: [100, 100] },
  );
  const Waypoints = { path, route: 'once', message: 'arrived' };
  const lift = scene.spawn(
    { components: { Waypoints, Collider: { size: [40, 8] }, Ears: {} } },
    { position: [100, 100] },
  );
  const rider = scene.spawn(
    { components: { Character: {}, Collider: { size: [8, 8] } } },
    { position: [100, 92] },
  );
  game.step(120);
  assertNear([lift.position.x, lift.position.y], [130, 140]);
  assertNear([rider.position.x, rider.position.y], [130, 132], 1.01);
  assert.deepEqual(
    [reached, lift.get('Waypoints').finished],
    [['arrived 0', 'arrived 1', 'arrived 2'], true],
  );
});
