import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';

async function openStage(t) {
  const game = await open(t);
  const scene = game.createScene('level', { gravity: [0, 900] });
  const add = (position, components, parent) => scene.spawn({ components }, { position, parent });
  return { game, add };
}

const hero = (size = [16, 16]) => ({ Character: {}, Collider: { size } });
/** Spawn it at y = 104, and its top is at 100. */
const ledge = (oneWay) => ({ Collider: { size: [20000, 8], oneWay } });

for (const oneWay of [false, true]) {
  test(`a character that grows stays on ${oneWay ? 'one-way' : 'solid'} ground, also just after a restore`, async (t) => {
    const { game, add } = await openStage(t);
    add([0, 104], ledge(oneWay));
    const [croucher, squasher] = [add([0, 92], hero()), add([100, 92], hero())];
    game.step(5);
    croucher.get('Collider').size = [16, 32];
    squasher.tween({ to: { scale: [1.2, 0.8] }, duration: 0.1, yoyo: true });
    game.step(9);
    await game.restore(game.save());
    game.step(30);
    assert.deepEqual([croucher.position.y, squasher.position.y], [84, 92]);
    croucher.position.y += 1;
    game.step(30);
    assert.equal(croucher.position.y > 100, oneWay);
  });
}

test('a thin wall or a lift takes a character along at any speed, and the character hears of it', async (t) => {
  for (const speed of [90, 800, 6000]) {
    const { game, add } = await openStage(t);
    const met = [];
    game.defineComponent('Ear', { onCollisionStart: (_, { other }) => met.push(other) });
    const moving = (velocity, size) => ({ Body: { type: 'kinematic', velocity }, Collider: { size } });
    add([0, 104], ledge(false));
    const [wall, pushed] = [
      add([-33, 69], moving([speed, 0], [8, 60])),
      add([0, 92], { ...hero(), Ear: {} }),
    ];
    const [lift, lifted] = [add([-500, -67], moving([0, -speed], [60, 8])), add([-500, -100], hero())];
    game.step(30);
    assertNear(pushed.position.x - wall.position.x, 12, 1e-6);
    assertNear(lift.position.y - lifted.position.y, 12, 1e-6);
    assert.equal(met.filter((other) => other === wall).length, 1, `at ${speed}`);
  }
});

test('a jump shares its speed with a body overhead', async (t) => {
  const heightUnder = async (mass) => {
    const { game, add } = await openStage(t);
    add([0, 104], ledge(false));
    add([0, 60], { Body: { mass, fixedRotation: true }, Collider: { size: [4, 4] } });
    const jumper = add([0, 92], hero());
    game.step(60);
    jumper.get('Character').velocity.y = -300;
    const heights = Array.from({ length: 40 }, () => (game.step(), 92 - jumper.position.y));
    return Math.max(...heights);
  };
  // With nothing overhead it is 50.
  assertNear(await heightUnder(0.01), 46, 5);
  assertNear(await heightUnder(25600), 0, 1);
});

test('a character that is a child of its platform moves with it once', async (t) => {
  const { game, add } = await openStage(t);
  const platform = add([0, 12], { Collider: { size: [300, 8] }, Motion: { velocity: [60, 0] } });
  const rider = add([0, -12], hero(), platform);
  game.step(60);
  assertNear(rider.position.x, 0, 1e-6);
  assertNear(rider.worldPosition.x, 60, 1e-6);
});

test('a wall takes along a character that aims, over a pebble and up a step', async (t) => {
  const { game, add } = await openStage(t);
  game.defineComponent('Aim', { update: (entity) => void (entity.rotation = (game.tick % 2) * 1e-3) });
  add([0, 104], ledge(false));
  add([700, 99], { Collider: { size: [1000, 2] } });
  add([60, 98], { Body: {}, Collider: { size: [4, 4] } });
  const wall = add([-33, 60], {
    Body: { type: 'kinematic', velocity: [800, 0] },
    Collider: { size: [8, 60] },
  });
  const pushed = add([0, 92], { Character: {}, Collider: { shape: 'circle', radius: 8 }, Aim: {} });
  game.step(30);
  assertNear(pushed.position.x - wall.position.x, 12, 0.5);
  assertNear(pushed.position.y, 90, 0.01);
});

test('a character that grows on a one-way slope stays on it as on a solid one', async (t) => {
  const { game, add } = await openStage(t);
  const growers = [false, true].map((oneWay, index) => {
    add([index * 500, 104], { Collider: { size: [200, 8], oneWay } }).rotation = 0.3;
    return add([index * 500, 80], hero());
  });
  game.step(30);
  for (const each of growers) each.tween({ to: { scale: 1.5 }, duration: 0.5 });
  game.step(60);
  assertNear(growers[1].position.y, growers[0].position.y, 0.01);
});

test('characters that are put on each other in a corner come apart inside the room', async (t) => {
  for (const wall of [2, 4, 8]) {
    const { game, add } = await openStage(t);
    add([-wall / 2, 0], { Collider: { size: [wall, 200] } });
    add([0, -wall / 2], { Collider: { size: [200, wall] } });
    const topDown = { ...hero(), Character: { gravityScale: 0 } };
    const crowd = Array.from({ length: 4 }, () => [add([8, 8], topDown), game.step(3)][0]);
    for (const { position } of crowd)
      assert.ok(position.x > 7.99 && position.y > 7.99, `at ${[...position]}`);
    assert.ok(crowd.some(({ position }) => position.x > 23.99 || position.y > 23.99));
  }
});

const corners = (...points) => ({ Collider: { shape: 'polygon', points } });
const slope = (side, degrees) => {
  const run = 100 / Math.tan((degrees * Math.PI) / 180);
  return corners([0, 0], [side * run, -100], [side * (run + 20), -100], [side * (run + 20), 0]);
};
const boulder = (x) => ({ Collider: { shape: 'circle', radius: 40, offset: [x, -20] } });
const wedges = {
  'two slopes of 63°': [slope(-1, 63), slope(1, 63)],
  'slopes of 55° and 80°': [slope(-1, 55), slope(1, 80)],
  'a slope and a wall': [slope(1, 63), { Collider: { size: [20, 400], offset: [-10, 0] } }],
  'a slope and an overhang': [slope(1, 55), corners([0, 0], [-30, 0], [-30, -100], [2, -100])],
  'two circles': [boulder(-43), boulder(43)],
  'the sides of a chain': [
    {
      Collider: {
        shape: 'chain',
        points: [
          [-40, -100],
          [0, 0],
          [40, -100],
        ],
      },
    },
  ],
};

for (const [name, sides] of Object.entries(wedges)) {
  test(`a character that drops between ${name} stands still, and can jump out`, async (t) => {
    for (const shape of ['box', 'circle', 'capsule']) {
      for (const rotation of [0, Math.PI / 2, 2.5]) {
        const game = await open(t);
        const down = { x: -Math.sin(rotation), y: Math.cos(rotation) };
        const scene = game.createScene('pit', { gravity: [900 * down.x, 900 * down.y] });
        for (const components of sides) scene.spawn({ components }, { rotation });
        const position = [14 * down.y - 120 * down.x, -14 * down.x - 120 * down.y];
        const Collider = { shape, size: [16, 20] };
        const entity = scene.spawn({ components: { Character: {}, Collider } }, { position, rotation });
        const character = entity.get('Character');
        game.step(90);
        const rest = entity.position.clone();
        for (let tick = 0; tick < 60; tick++) {
          game.step();
          assert.deepEqual(
            [character.grounded, ...character.velocity],
            [true, 0, 0],
            `${shape} at ${rotation}`,
          );
        }
        assertNear(entity.position, [rest.x, rest.y], 1e-3);
        character.velocity = [-300 * down.x, -300 * down.y];
        game.step(20);
        const height = (rest.x - entity.position.x) * down.x + (rest.y - entity.position.y) * down.y;
        assertNear(height, 300 ** 2 / (2 * 900), 0.1);
      }
    }
  });
}

test('a jump into a peaked roof ends there', async (t) => {
  const { game, add } = await openStage(t);
  add([0, 0], {
    Collider: {
      shape: 'chain',
      points: [
        [-50, 100],
        [0, 0],
        [50, 100],
      ],
    },
  });
  const entity = add([3, 40], { ...hero(), Character: { velocity: [0, -1800] } });
  game.step();
  assertNear(entity.position, [0, 24], 1e-3);
  assert.deepEqual([entity.get('Character').onCeiling, entity.get('Character').velocity.y], [true, 0]);
});
