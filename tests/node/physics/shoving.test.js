// What moving colliders do to the characters and sensors in their way.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';

async function openStage(t, gravity) {
  const game = await open(t);
  const scene = game.createScene('level', { gravity });
  const add = (position, components, rotation = 0) => scene.spawn({ components }, { position, rotation });
  return { game, add };
}

const down = [0, 900];
const none = [0, 0];
const hero = { Character: {}, Collider: { size: [16, 16] } };
/** Spawn it at y = 104, and its top is at 100. */
const floor = { Collider: { size: [20000, 8] } };
const kinematic = (Body, Collider) => ({ Body: { type: 'kinematic', ...Body }, Collider });

for (const [view, gravity] of Object.entries({ side: down, top: none })) {
  test(`seen from the ${view}, a wall pushes a row of characters before it, in their order`, async (t) => {
    for (const speed of [30, 90, 800, 6000]) {
      for (const places of [
        [0, 17, 40],
        [40, 17, 0],
      ]) {
        const { game, add } = await openStage(t, gravity);
        add([0, 104], floor);
        const wall = add([-20, 69], kinematic({ velocity: [speed, 0] }, { size: [8, 60] }));
        const row = places.map((x) => add([x, 92], hero)).sort((a, b) => a.position.x - b.position.x);
        game.step(60);
        row.forEach(({ position }, index) => {
          assertNear(position.x - wall.position.x, 12 + 16 * index, 1e-3);
          assertNear(position.y, 92, 1e-6);
        });
      }
    }
  });
}

test('a lift carries a stack of characters up and down', async (t) => {
  for (const speed of [-30, -120, -900, 30, 120]) {
    for (const heights of [
      [92, 76, 60],
      [60, 76, 92],
    ]) {
      const { game, add } = await openStage(t, down);
      const lift = add([0, 104], kinematic({}, { size: [60, 8] }));
      const stack = heights.map((y) => add([0, y], hero));
      game.step(5);
      lift.get('Body').velocity = [0, speed];
      for (let tick = 0; tick < 40; tick++) {
        game.step();
        stack.forEach((each, index) => {
          assertNear(each.position.y - lift.position.y, heights[index] - 104, 1e-3);
          assertNear(each.position.x, 0, 1e-6);
          assert.ok(each.get('Character').grounded, `at ${speed}, in tick ${tick}`);
        });
      }
    }
  }
});

test('a wall pushes a packed crowd before it, and crushes none of them into another wall', async (t) => {
  const { game, add } = await openStage(t, none);
  add([410, 0], { Collider: { size: [20, 2000] } });
  const wall = add([-30, 0], kinematic({ velocity: [120, 0] }, { size: [8, 2000] }));
  const ball = { Character: {}, Collider: { shape: 'circle', radius: 8 } };
  const crowd = Array.from({ length: 144 }, (_, i) =>
    add([(i % 12) * 17, Math.floor(i / 12) * 17 + (i % 12)], ball),
  );
  const xs = () => crowd.map(({ position }) => position.x);
  game.step(100);
  assertNear(Math.min(...xs()) - wall.position.x, 12, 1e-3);
  game.step(100);
  assertNear(Math.max(...xs()), 392, 1e-3);
});

test('a turning blade keeps a character before it at any speed, and the character hears of it', async (t) => {
  for (const spin of [1, 8, 29, -29, 80]) {
    const { game, add } = await openStage(t, none);
    const met = [];
    game.defineComponent('Ear', { onCollisionStart: (_, { other }) => met.push(other) });
    const blade = add([0, 0], kinematic({ angularVelocity: spin }, { size: [2000, 4] }));
    const way = Math.sign(spin);
    const struck = add([100, 30 * way], { ...hero, Ear: {} });
    while (Math.abs(blade.rotation) < 1) {
      game.step();
      const lead = (Math.atan2(struck.position.y, struck.position.x) - blade.rotation) * way;
      assert.ok(lead > 0, `at ${spin}, the blade is ${-lead} past it`);
    }
    assert.equal(met[0], blade);
  }
});

test('a spinning wheel leaves a character beside it where it is', async (t) => {
  const { game, add } = await openStage(t, down);
  add([0, 104], floor);
  add([0, 92], kinematic({ angularVelocity: 29 }, { shape: 'circle', radius: 50 }));
  const bystander = add([58, 92], hero);
  game.step(30);
  assert.deepEqual([...bystander.position], [58, 92]);
});

test('a sensor that is swung notices what it passes between two ticks, and nothing out of its reach', async (t) => {
  const { game, add } = await openStage(t, none);
  const met = [];
  game.defineComponent('Edge', { onCollisionStart: (_, { other }) => met.push(other) });
  const sword = add([0, 0], { Collider: { size: [80, 2], offset: [40, 0], sensor: true }, Edge: {} });
  const at = (angle, distance) => [Math.cos(angle) * distance, Math.sin(angle) * distance];
  const post = { Collider: { shape: 'circle', radius: 3 } };
  const within = [add(at(0.2, 60), post), add(at(0.6, 81), { ...post, Character: {} })];
  add(at(1, 84), post);
  add(at(1.4, 60), post);
  game.step();
  for (let tick = 0; tick < 3; tick++) {
    sword.rotation += 0.4;
    game.step();
  }
  assert.deepEqual(met, within);
});

test('a crusher does not put a character through the floor, even one that was once moved', async (t) => {
  const { game, add } = await openStage(t, down);
  const ground = add([0, 105], floor);
  game.step();
  ground.position.y = 104;
  add([0, 40], kinematic({ velocity: [0, 20] }, { size: [900, 40] }));
  const crushed = add([0, 92], hero);
  game.step(240);
  assert.ok(crushed.position.y <= 92, `at ${crushed.position.y}`);
});

test('a blade that turns in a packed room puts nobody outside it', async (t) => {
  const { game, add } = await openStage(t, down);
  for (const side of [-160, 160]) {
    add([0, side], { Collider: { size: [340, 20] } });
    add([side, 0], { Collider: { size: [20, 340] } });
  }
  add([0, 0], kinematic({ angularVelocity: 4 }, { size: [260, 8] }));
  const crowd = Array.from({ length: 150 }, (_, index) => {
    const row = Math.floor(index / 15);
    return add([-133 + 19 * (index % 15), (row % 2 ? 1 : -1) * (25 + 19 * (row >> 1))], hero);
  });
  game.step(300);
  for (const { position } of crowd) assert.ok(Math.max(Math.abs(position.x), Math.abs(position.y)) < 150);
});

test('a wall pushes a row of 2,000 characters', async (t) => {
  const game = await open(t);
  const scene = game.createScene('row');
  const add = (x, components) => scene.spawn({ components }, { position: [x, 0] });
  add(-16, { Collider: {}, Motion: { velocity: [120, 0] } });
  const row = Array.from({ length: 2000 }, (_, index) => add(16 * index, { Character: {} }));
  game.step(3);
  row.forEach((entity, index) => assertNear(entity.position, [16 * index + 6, 0], 1e-3));
});
