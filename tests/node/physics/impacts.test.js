import assert from 'node:assert/strict';
import { test } from 'node:test';
import { floorMap } from '../../support/physics/arena.js';
import { assertNear, open, supplyMap } from '../../support/games.js';

/** A weightless scene. `heard` gets "self:other" for each start that a Shot or an entity with Ears hears. */
async function openRange(t) {
  const game = await open(t);
  const heard = [];
  const contacts = [];
  const note = (entity, contact) => {
    heard.push(`${entity.name}:${contact.other.name}`);
    contacts.push({ point: contact.point, normal: contact.normal });
  };
  game.defineComponent('Ears', { onCollisionStart: note });
  game.defineComponent('Shot', {
    onCollisionStart(entity, contact) {
      note(entity, contact);
      entity.destroy();
    },
  });
  game.defineComponent('Flying', {
    fields: { speed: 0 },
    update(entity, dt) {
      entity.position.x += this.speed * dt;
    },
  });
  game.defineComponent('Tweened', {
    fields: { speed: 0 },
    start(entity) {
      entity.tween({ by: { 'position.x': this.speed }, duration: 1 });
    },
  });
  const scene = game.createScene('range');
  const add = (name, position, components, parent) => scene.spawn({ components }, { name, position, parent });
  return { game, scene, add, heard, contacts };
}

const solid = { size: [4, 4] };
const sensor = { size: [4, 4], sensor: true };
const ways = {
  'Motion and a sensor': (v) => ({ Motion: { velocity: [v, 0] }, Collider: sensor }),
  'Motion and a solid collider': (v) => ({ Motion: { velocity: [v, 0] }, Collider: solid }),
  'Motion that spins': (v) => ({ Motion: { velocity: [v, 0], angularVelocity: 20 }, Collider: sensor }),
  'a round sensor': (v) => ({ Motion: { velocity: [v, 0] }, Collider: { ...sensor, shape: 'circle' } }),
  'a kinematic body': (v) => ({ Body: { type: 'kinematic', velocity: [v, 0] }, Collider: sensor }),
  'a dynamic sensor': (v) => ({ Body: { velocity: [v, 0] }, Collider: sensor }),
  'a bullet body': (v) => ({ Body: { velocity: [v, 0], bullet: true }, Collider: solid }),
  'a character': (v) => ({ Character: { velocity: [v, 0] }, Collider: solid }),
  Waypoints: (v) => ({ Waypoints: { points: [[1e9, 0]], speed: v }, Collider: sensor }),
  'a tween': (v) => ({ Tweened: { speed: v }, Collider: sensor }),
  code: (v) => ({ Flying: { speed: Math.min(v, 1900) }, Collider: sensor }),
};
const enemies = [
  { Collider: {} },
  { Collider: { sensor: true } },
  { Collider: {}, Character: {} },
  { Collider: {}, Body: {} },
];

for (const [way, componentsAt] of Object.entries(ways)) {
  test(`a shot that flies by ${way} hits the wall, and not the enemy behind it`, async (t) => {
    const { game, add, heard } = await openRange(t);
    let lanes = 0;
    for (const speed of [600, 1400, 9000]) {
      for (const enemy of enemies) {
        for (let lane = 0; lane < 8; lane++) {
          const y = 100 * lanes++;
          const parts = [
            () => add('enemy', [212.5, y], { ...enemy, Ears: {} }),
            () => add('wall', [202, y], { Collider: { size: [4, 40] } }),
            () => add('shot', [190 - (lane * speed) / 420, y], { ...componentsAt(speed), Shot: {} }),
          ];
          for (const make of lane % 2 ? parts : parts.reverse()) make();
        }
      }
    }
    game.step(10);
    assert.deepEqual(heard, Array(lanes).fill('shot:wall'));
  });

  test(`a shot that flies by ${way} hears of what it passes in the order of its path`, async (t) => {
    const { game, add, heard } = await openRange(t);
    add('wall', [26, 0], { Collider: { size: [4, 40] } });
    for (const x of [20, 8, 14]) add(`ring ${x}`, [x, 0], { Collider: { size: [2, 40], sensor: true } });
    add('shot', [0, 0], { ...componentsAt(6000), Ears: {} });
    game.step();
    assert.deepEqual(heard, ['shot:ring 8', 'shot:ring 14', 'shot:ring 20', 'shot:wall']);
  });

  test(`of two shots, one flying by ${way}, the enemy hears first of the one that arrives first`, async (t) => {
    for (const [start, first] of [
      [-20, 'enemy:left'],
      [-30, 'enemy:right'],
    ]) {
      const { game, add, heard } = await openRange(t);
      add('enemy', [0, 0], { Collider: { size: [16, 60] }, Ears: {} });
      // Each goes 30 px in the tick. The left one has 10 or 20 px to go, and the right one 15.
      add('right', [25, 20], { Motion: { velocity: [-1800, 0] }, Collider: sensor });
      add('left', [start, -20], componentsAt(1800));
      game.step();
      assert.equal(heard.length, 2);
      assert.equal(heard[0], first);
    }
  });
}

test('a shot hits the near side of a wall of tiles, from either side', async (t) => {
  const { game, add, heard, contacts } = await openRange(t);
  await supplyMap(game, 'floor.tmj', floorMap());
  for (const x of [-8, 136]) add('enemy', [x, 56], { Collider: { size: [8, 8] } });
  add('tiles', [0, 0], { TileMap: { map: 'floor.tmj', solid: true } });
  add('shot', [131, 56], {
    Shot: {},
    Motion: { velocity: [-12000, 0] },
    Collider: { ...sensor, size: [1, 1] },
  });
  game.step();
  add('shot', [-3, 56], {
    Shot: {},
    Motion: { velocity: [12000, 0] },
    Collider: { ...sensor, size: [1, 1] },
  });
  game.step();
  assert.deepEqual(heard, ['shot:tiles', 'shot:tiles']);
  assert.deepEqual(contacts, [
    { point: { x: 128, y: 56 }, normal: { x: -1, y: 0 } },
    { point: { x: 0, y: 56 }, normal: { x: 1, y: 0 } },
  ]);
});

test('a shot and a target that pass each other within a tick meet, where they were at that time', async (t) => {
  const { game, add, heard, contacts } = await openRange(t);
  add('wall', [45, 0], { Collider: solid });
  add('target', [34, 0], { Motion: { velocity: [-3000, 0] }, Collider: solid });
  add('shot', [0, 0], { Shot: {}, Motion: { velocity: [3000, 0] }, Collider: sensor });
  game.step();
  assert.deepEqual(heard, ['shot:target']);
  assertNear(contacts[0].point.x, 17, 1e-6);
});

test('a shot that starts in a wall hits it, but one that leaves its shooter does not hit that', async (t) => {
  const { game, add, heard } = await openRange(t);
  add('enemy', [30, 0], { Collider: {} });
  add('wall', [12, 0], { Collider: { size: [4, 40] } });
  add('shooter', [9, 0], { Collider: { size: [8, 8] } });
  add('shot', [9, 0], { Shot: {}, Motion: { velocity: [1200, 0] }, Collider: sensor });
  game.step(2);
  assert.deepEqual(heard, ['shot:wall']);
});

test('a shot that is fired again, or is a child of what moves, hits what it passes in its first tick', async (t) => {
  const { game, add, heard } = await openRange(t);
  add('wall', [20, 0], { Collider: { size: [4, 400] } });
  const Motion = { velocity: [3000, 0] };
  const old = add('old', [500, 100], { Ears: {}, Motion, Collider: sensor });
  game.step(2);
  old.position.x = 0;
  add('child', [5, 0], { Ears: {}, Collider: sensor }, add('carrier', [0, 0], { Motion }));
  game.step();
  assert.deepEqual(heard, ['child:wall', 'old:wall']);
});

test('a tween that starts over takes a sensor back without meeting what lies between', async (t) => {
  const { game, add, heard } = await openRange(t);
  add('ring', [250, 0], { Collider: sensor });
  const shot = add('shot', [0, 0], { Ears: {}, Collider: sensor });
  shot.tween({ to: { 'position.x': 600 }, duration: 0.1, repeat: 2 });
  game.step(30);
  assert.deepEqual(heard, Array(3).fill('shot:ring'));
});

test('a ball that bounces within a tick meets what lies on its path, and nothing that it cuts off', async (t) => {
  const { game, add, heard } = await openRange(t);
  // It goes from (0, 0) by (50, 50) to (100, 0).
  add('after', [75, 25], { Collider: sensor });
  add('short cut', [50, 0], { Collider: sensor });
  add('floor', [0, 62], { Collider: { size: [400, 20], friction: 0 } });
  add('before', [25, 25], { Collider: sensor });
  const Collider = { shape: 'circle', radius: 2, restitution: 1 };
  add('ball', [0, 0], { Ears: {}, Body: { velocity: [6000, 6000] }, Collider });
  game.step();
  assert.deepEqual(heard, ['ball:before', 'ball:floor', 'ball:after']);
});

test('a body that runs into two others in a tick hears first of the nearer', async (t) => {
  const { game, add, heard } = await openRange(t);
  add('far', [24, 9], { Body: {}, Collider: {} });
  add('near', [21, -9], { Body: {}, Collider: {} });
  add('ram', [0, 0], { Ears: {}, Body: { velocity: [600, 0] }, Collider: { size: [16, 40] } });
  game.step(2);
  assert.deepEqual(heard, ['ram:near', 'ram:far']);
});

test('a swung blade meets things in the order of its swing', async (t) => {
  const { game, add, heard } = await openRange(t);
  for (const angle of [1, 0.4, 0.7])
    add(`${angle}`, [40 * Math.cos(angle), 40 * Math.sin(angle)], { Collider: solid });
  const Collider = { size: [50, 2], offset: [25, 0], sensor: true };
  add('blade', [0, 0], { Ears: {}, Motion: { angularVelocity: 60 }, Collider });
  game.step();
  assert.deepEqual(heard, ['blade:0.4', 'blade:0.7', 'blade:1']);
});

test('what is hit at the same moment comes oldest first', async (t) => {
  const { game, add, heard } = await openRange(t);
  for (const y of [0.3, -10.1, 10.7]) add(`${y}`, [20.1, y], { Collider: solid });
  add('shot', [0.3, 0], {
    Ears: {},
    Motion: { velocity: [1700, 0] },
    Collider: { ...sensor, size: [3, 30] },
  });
  game.step();
  assert.deepEqual(heard, ['shot:0.3', 'shot:-10.1', 'shot:10.7']);
});

test('a shot whose hook takes its collider away starts no further contact', async (t) => {
  const { game, add, heard } = await openRange(t);
  game.defineComponent('Dud', { onCollisionStart: (entity) => void entity.remove('Collider') });
  add('enemy', [30, 0], { Collider: {}, Ears: {} });
  add('wall', [12, 0], { Collider: solid });
  add('shot', [0, 0], { Dud: {}, Motion: { velocity: [3000, 0] }, Collider: sensor });
  game.step(2);
  assert.deepEqual(heard, []);
});

async function openCounting(t, onStart) {
  const game = await open(t);
  game.defineComponent('Count', {
    fields: { log: '' },
    onCollisionStart(entity, contact) {
      this.log += '+';
      onStart?.(entity, contact);
    },
    onCollisionEnd() {
      this.log += '-';
    },
  });
  const scene = game.createScene('level');
  const zone = scene.spawn({ name: 'zone', components: { Count: {}, Collider: { sensor: true } } });
  const hero = scene.spawn({ components: { Count: {}, Character: {} } });
  return { game, zone, hero, logs: () => [zone, hero].map((each) => each.get('Count').log) };
}

test('an entity that is deactivated hears the end of its contacts, and a new start when it wakes', async (t) => {
  const { game, hero, logs } = await openCounting(t);
  game.step();
  hero.active = false;
  game.step();
  assert.deepEqual(logs(), ['+-', '+-']);
  hero.active = true;
  game.step();
  assert.deepEqual(logs(), ['+-+', '+-+']);
});

test('an entity that is deactivated before it hears a start hears no end, also after a restore', async (t) => {
  const { game, logs } = await openCounting(t, (entity, { other }) => (other.active = false));
  game.step();
  await game.restore(game.save());
  game.step();
  assert.deepEqual(logs(), ['+-', '']);
});
