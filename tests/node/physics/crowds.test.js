import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';

async function openStage(t, gravity = [0, 0]) {
  const game = await open(t);
  const scene = game.createScene('level', { gravity });
  const add = (position, components, parent) => scene.spawn({ components }, { position, parent });
  return { game, scene, add };
}

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const walker = (shape, side = 16) => ({ Character: {}, Collider: { shape, size: [side, side] } });
const distanceOf = ({ position }) => Math.hypot(position.x, position.y);

function assertApart(crowd) {
  const shapes = crowd.map((each) => ({
    ...each.position,
    isRound: each.get('Collider').shape === 'circle',
    half: each.get('Collider').size.x / 2,
  }));
  shapes.forEach((a, index) => {
    for (const b of shapes.slice(0, index)) {
      const way = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
      const apart = a.isRound ? Math.hypot(...way) : Math.max(...way);
      if (apart < a.half + b.half - 0.001) assert.fail(`two are at ${a.x}, ${a.y} and ${b.x}, ${b.y}`);
    }
  });
}

/** Thin walls round a square about the origin. */
function addRoom(add, half) {
  for (const side of [-half - 1, half + 1]) {
    add([0, side], { Collider: { size: [2 * half + 4, 2] } });
    add([side, 0], { Collider: { size: [2, 2 * half + 4] } });
  }
}

for (const shape of ['box', 'circle']) {
  test(`${shape} characters that are spawned on one point come apart into a disc round the oldest`, async (t) => {
    const { game, add } = await openStage(t);
    const crowd = many(400, () => add([0, 0], walker(shape)));
    game.step();
    assertApart(crowd);
    assert.deepEqual([...crowd[0].position], [0, 0]);
    // 400 squares of 16 px fill a circle of radius 180.5.
    assertNear(Math.max(...crowd.map(distanceOf)), 180.5, 8);
  });

  test(`a crowd of ${shape} characters flows round a hero from one side, and comes to rest`, async (t) => {
    const { game, add } = await openStage(t);
    const hero = add([0, 0], walker(shape));
    const crowd = many(60, (i) => add([60 + 20 * (i % 10), 20 * Math.floor(i / 10) - 53], walker(shape)));
    const converge = (ticks) => {
      for (let tick = 0; tick < ticks; tick++) {
        for (const each of crowd) {
          const factor = -120 / distanceOf(each);
          each.get('Character').velocity = [each.position.x * factor, each.position.y * factor];
        }
        game.step();
      }
    };
    converge(100);
    const saved = game.save();
    converge(60);
    const expected = game.hash();
    await game.restore(saved);
    converge(60);
    assert.equal(game.hash(), expected);

    converge(1400);
    assertApart([hero, ...crowd]);
    assert.deepEqual([...hero.position], [0, 0]);
    const beyond = crowd.filter(({ position }) => position.x < -8).length;
    assert.ok(beyond >= 15, `${beyond} are beyond the hero`);
    const places = crowd.map(({ position }) => [...position]);
    converge(30);
    crowd.forEach(({ position }, index) => assertNear(position, places[index], 2));
  });
}

test('a character goes round one who is held up on the same way, but not one who stands or comes at it', async (t) => {
  for (const [speed, goesRound] of [
    [60, true],
    [0, false],
    [-60, false],
  ]) {
    const { game, add } = await openStage(t);
    add([32, 0], { Collider: {} });
    const [ahead, behind] = [add([16, 0], walker('box')), add([0, 0], walker('box'))];
    for (let tick = 0; tick < 60; tick++) {
      ahead.get('Character').velocity = [speed, 0];
      behind.get('Character').velocity = [60, 0];
      game.step();
    }
    if (goesRound) assert.ok(behind.position.x > 32, `at ${[...behind.position]}`);
    else assert.deepEqual([...behind.position], [0, 0]);
  }
});

test('characters of many sizes that are strewn over each other come apart', async (t) => {
  const { game, add } = await openStage(t);
  const crowd = many(300, (i) => add([(i * 37) % 101, (i * 53) % 89], walker('circle', 6 + ((i * 7) % 30))));
  game.step(2);
  assertApart(crowd);
});

test('two crowds that are put on each other come apart, each on its own side of a wall', async (t) => {
  const { game, add } = await openStage(t);
  add([0, 0], { Collider: { size: [2, 10_000] } });
  const place = (i) => [(i % 2 ? 1 : -1) * (9 + 16 * ((i >> 1) % 12)), 16 * (Math.floor(i / 24) % 12)];
  const crowd = many(576, (i) => add(place(i), walker('box')));
  game.step(2);
  assertApart(crowd);
  crowd.forEach(({ position }, i) => assert.equal(position.x > 0, i % 2 === 1));
});

test('a pile comes apart within its room, also from inside the floor and under gravity', async (t) => {
  for (const gravity of [0, 900]) {
    const { game, add } = await openStage(t, [0, gravity]);
    addRoom(add, 100);
    const crowd = many(100, () => add([-90, 94], walker('box')));
    game.step(30);
    assertApart(crowd);
    for (const { position } of crowd) assertNear(position, [0, 0], 92.001);
  }
});

test('those of a pile for whom there is no room wait, and come out when there is', async (t) => {
  const { game, scene, add } = await openStage(t);
  addRoom(add, 24);
  const walls = [...scene.query('Collider')];
  const crowd = many(40, () => add([0, 0], walker('box')));
  game.step(5);
  for (const { position } of crowd) assertNear(position, [0, 0], 16.001);
  walls[0].destroy();
  game.step(2);
  assertApart(crowd);
});

test('characters that ignore each other stay on one point, and a wall still stops them', async (t) => {
  const { game, add } = await openStage(t);
  add([46, 0], { Collider: {} });
  const ghost = { Character: { velocity: [60, 0] }, Collider: { layer: 'ghost', ignores: ['ghost'] } };
  const crowd = many(50, () => add([0, 0], ghost));
  game.step(60);
  for (const { position } of crowd) assertNear(position, [30, 0], 1e-6);
});

test('bodies with hundreds of different filters each land on the floor that they accept', async (t) => {
  const { game, add } = await openStage(t, [0, 900]);
  const floors = many(9, (index) => `floor${index}`);
  floors.forEach((layer, index) => add([0, 50 * (index + 1)], { Collider: { size: [100, 4], layer } }));
  const accepted = (bits) => floors.filter((_, index) => ((bits + 1) >> index) & 1);
  const bodies = many(300, (bits) => add([0, 0], { Body: {}, Collider: { collidesWith: accepted(bits) } }));
  game.step(120);
  bodies.forEach(({ position }, bits) => {
    assertNear(position.y, 50 * (floors.indexOf(accepted(bits)[0]) + 1) - 10, 0.2);
  });
});

async function openSensors(t) {
  const stage = await openStage(t);
  const heard = [];
  stage.game.defineComponent('Ear', {
    onCollisionStart: () => heard.push('start'),
    onCollisionEnd: () => heard.push('end'),
  });
  return { ...stage, heard };
}

const sensor = { Collider: { sensor: true } };
const shot = { ...sensor, Motion: { velocity: [60, 0] } };

test('two sensors meet if either listens, or the body of either', async (t) => {
  for (const listener of ['zone', 'shot', 'body']) {
    const { game, add, heard } = await openSensors(t);
    const body = add([-30, 0], { Body: { type: 'kinematic', velocity: [60, 0] } });
    ({ zone: add([0, 0], sensor), shot: add([0, 0], sensor, body), body })[listener].add('Ear');
    game.step(60);
    assert.deepEqual(heard, ['start', 'end'], listener);
  }
});

test('a sensor that begins to listen hears of those that it is in, and queries find them all along', async (t) => {
  for (const listener of [0, 1]) {
    const { game, scene, add, heard } = await openSensors(t);
    const pair = [add([0, 0], sensor), add([0, 0], { ...sensor, Motion: {} })];
    game.step(5);
    assert.deepEqual(scene.queryPoint([0, 0], { sensors: true }), pair);
    pair[listener].add('Ear');
    game.step(5);
    await game.restore(game.save());
    game.step(5);
    assert.deepEqual(heard, ['start']);
    pair[1].position.x = 100;
    game.step();
    assert.deepEqual(heard, ['start', 'end']);
  }
});

test('no contacts are kept between sensors that nobody listens to, or has stopped listening to', async (t) => {
  const { game, add } = await openSensors(t);
  const contacts = () => JSON.parse(game.save()).physics.contacts.length;
  const shots = many(30, () => add([0, 0], shot));
  game.step(2);
  assert.equal(contacts(), 0);
  shots[0].add('Ear');
  game.step(2);
  assert.equal(contacts(), 29);
  shots[0].remove('Ear');
  game.step(2);
  assert.equal(contacts(), 0);
});
