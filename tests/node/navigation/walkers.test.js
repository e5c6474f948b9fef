import assert from 'node:assert/strict';
import { test } from 'node:test';
import { vec } from 'orrery2d';
import { png } from '../../support/assets/sheets.js';
import { assertNear, engineError, newGame, open } from '../../support/games.js';
import { cellsOf, mapText, maze, orientations, rubble } from '../../support/mazes.js';

const kinds = {
  'a plain entity': {},
  'a round Character': { Character: {}, Collider: { shape: 'circle', radius: 6 } },
  'a square Character': { Character: {}, Collider: { size: [14, 14] } },
  'a Character with its collider at its feet': { Character: {}, Collider: { size: [10, 6], offset: [0, 3] } },
  'a round Body': { Body: { fixedRotation: true }, Collider: { shape: 'circle', radius: 6 } },
  'a square Body': { Body: { fixedRotation: true }, Collider: { size: [13, 13] } },
  'a kinematic Body': { Body: { type: 'kinematic' }, Collider: { size: [12, 12] } },
};

/** Gives a list of the entities that hear "arrived", and a function that spawns a walker. */
function walkersIn(game, scene) {
  const arrivals = [];
  game.defineComponent('Ear', {
    onMessage: (entity, message) => void (message === 'arrived' && arrivals.push(entity)),
  });
  const spawn = (position, Walker, more = {}) =>
    scene.spawn({ components: { Walker, Ear: {}, ...more } }, { position });
  return { arrivals, spawn };
}

const nearestPair = (crowd) =>
  Math.min(
    ...crowd.flatMap((one, at) => crowd.slice(0, at).map((other) => one.position.distanceTo(other.position))),
  );

test('with no map it walks straight at its speed, stops exactly, and says so once', async (t) => {
  const { game, scene } = await newGame(t);
  const { arrivals, spawn } = walkersIn(game, scene);
  const entity = spawn([0, 0], { speed: 50 });
  const walker = entity.get('Walker');
  game.step(5);
  walker.destination = vec(30, 40);
  game.step(30);
  assertNear(entity.position, [15, 20]);
  assertNear(walker.velocity, [30, 40]);
  assert.equal(walker.arrived, false);
  game.step(60);
  assertNear(entity.position, [30, 40]);
  assert.deepEqual([arrivals.length, walker.arrived, walker.destination], [1, true, null]);
  Object.assign(walker, { destination: { x: 30, y: 0 }, stopDistance: 10 });
  game.step(90);
  assertNear(entity.position, [30, 10]);
  assert.equal(arrivals.length, 2);
});

for (const [name, components] of Object.entries(kinds)) {
  test(`${name} gets through rubble without sticking or entering a wall`, async (t) => {
    const rows = rubble(16, 0.28, 2);
    const { game, scene, map } = await maze(t, rows);
    const { spawn } = walkersIn(game, scene);
    const cells = cellsOf(rows, '.');
    let trips = 0;
    for (let at = 0; at < 70; at += 3) {
      const [from, to] = [cells[at], cells.at(-1 - at)];
      const path = map.findPath(from, to);
      if (!path) continue;
      trips++;
      const destination = map.cellCenter(to.x, to.y);
      const entity = spawn(vec(map.cellCenter(from.x, from.y)), { destination, speed: 120 }, components);
      for (let tick = 0; tick < path.length * 8 + 10 && !entity.get('Walker').arrived; tick++) {
        game.step();
        const { x, y } = map.cellAt(entity.position);
        assert.equal(rows[y][x], '.');
      }
      assertNear(entity.position, vec(destination), 0.6);
      entity.destroy();
    }
    assert.ok(trips >= 8, `${trips} trips`);
  });
}

for (const [name, attributes] of Object.entries(orientations)) {
  test(`walkers find their way on a moved, turned and scaled map: ${name}`, async (t) => {
    const rows = rubble(14, 0.25, 2);
    const { game, scene, walls, map } = await maze(t, rows, { attributes });
    Object.assign(walls, { position: [300, -70], scale: [2, 3], rotation: 0.4 });
    const { spawn } = walkersIn(game, scene);
    const cells = cellsOf(rows, '.');
    const destination = map.cellCenter(cells[70].x, cells[70].y);
    const crowd = cells.map(({ x, y }) =>
      spawn(map.cellCenter(x, y), { destination, speed: 300, keepsApart: false }),
    );
    game.step(400);
    for (const [at, entity] of crowd.entries()) {
      const hasWay = map.findPath(cells[at], cells[70]) !== null;
      assert.deepEqual([entity.get('Walker').arrived, entity.get('Walker').blocked], [hasWay, !hasWay]);
    }
  });
}

test('it waits while there is no way, and goes on when a door opens', async (t) => {
  const { game, scene, map } = await maze(t, ['..1..', '..1..']);
  const entity = walkersIn(game, scene).spawn([8, 8], { destination: [72, 8] });
  game.step(20);
  assert.deepEqual([...entity.position, entity.get('Walker').blocked], [8, 8, true]);
  map.setTile(2, 1, 0);
  game.step(100);
  assertNear(entity.position, [72, 8]);
});

test('it stops beside a wall that it is sent into, and may come from or go beyond the edge', async (t) => {
  const { game, scene } = await maze(t, ['....1', '....1']);
  const { arrivals, spawn } = walkersIn(game, scene);
  const entity = spawn([-50, 8], { destination: [70, 8] });
  game.step(150);
  assertNear(entity.position, [60, 8], 0.5);
  entity.get('Walker').destination = [20, 90];
  game.step(150);
  assertNear(entity.position, [20, 90]);
  assert.equal(arrivals.length, 2);
});

test('a wide walker takes the wide gap, and any walker avoids mud on another layer', async (t) => {
  const rows = ['....1....', '.........', '....1....', '....1....', '.........', '.........'];
  const Ground = rows.map((_, y) => (y === 1 ? '111222111' : '111111111'));
  for (const [layers, more] of [
    [{}, { Character: {}, Collider: { size: [24, 24] } }],
    [{ Ground }, {}],
  ]) {
    const { game, scene } = await maze(t, rows, layers);
    const entity = walkersIn(game, scene).spawn([24, 24], { destination: [120, 24], speed: 120 }, more);
    for (let tick = 0; tick < 200 && entity.position.x < 72; tick++) game.step();
    assert.ok(entity.position.y > 64, `it crossed at ${entity.position.y}`);
    game.step(100);
    assertNear(entity.position, [120, 24], 0.6);
  }
});

test('it follows a target, arrives each time that it catches up, and stops when the target is gone', async (t) => {
  const { game, scene } = await maze(t, ['..1...', '..1...', '......']);
  const { arrivals, spawn } = walkersIn(game, scene);
  const hero = scene.spawn({ components: kinds['a round Character'] }, { position: [80, 8] });
  const entity = spawn([8, 8], { target: hero }, kinds['a round Character']);
  game.step(200);
  assertNear(entity.position.distanceTo(hero.position), 12, 0.5);
  assert.equal(arrivals.length, 1);
  hero.position = [8, 8];
  game.step(200);
  assert.equal(arrivals.length, 2);
  hero.position = [80, 8];
  game.step(5);
  hero.destroy();
  game.step();
  assert.deepEqual([...entity.get('Character').velocity], [0, 0]);
});

const rooms = Array.from({ length: 11 }, (_, y) =>
  y % 10 === 0 ? '1'.repeat(23) : `1${'.'.repeat(10)}${y === 5 ? '.' : '1'}${'.'.repeat(10)}1`,
);

for (const name of ['a plain entity', 'a round Character', 'a square Character', 'a round Body']) {
  test(`a crowd passes a door, keeps apart and comes to rest: each is ${name}`, async (t) => {
    const { game, scene } = await maze(t, rooms);
    const { arrivals, spawn } = walkersIn(game, scene);
    const crowd = Array.from({ length: 30 }, (_, at) =>
      spawn([30 + (at % 6) * 18, 40 + Math.floor(at / 6) * 18], { destination: [290, 88] }, kinds[name]),
    );
    game.step(1200);
    assert.equal(arrivals.length, 30);
    assert.ok(crowd.every(({ position }) => position.x > 192));
    assert.ok(nearestPair(crowd) > 7.9, `${nearestPair(crowd)} apart`);
    const places = crowd.map(({ position }) => [...position]);
    game.step(60);
    for (const [at, { position }] of crowd.entries()) assertNear(position, places[at], 1);
  });
}

test('chasers that start on one point spread round their target', async (t) => {
  const { game, scene } = await maze(t, rooms);
  const { spawn } = walkersIn(game, scene);
  const target = scene.spawn({}, { position: [280, 88] });
  const crowd = Array.from({ length: 50 }, () => spawn([60, 60], { target }));
  game.step(1200);
  assert.ok(crowd.every(({ position }) => position.distanceTo(target.position) < 70));
  assert.ok(nearestPair(crowd) > 6, `${nearestPair(crowd)} apart`);
});

test('two that meet head on in a corridor pass each other', async (t) => {
  for (const more of [{}, { Character: {}, Collider: { shape: 'circle', radius: 3.5 } }]) {
    const { game, scene } = await maze(t, ['11111111', '........', '11111111']);
    const { arrivals, spawn } = walkersIn(game, scene);
    spawn([8, 24], { destination: [120, 24] }, more);
    spawn([120, 24], { destination: [8, 24] }, more);
    game.step(200);
    assert.equal(arrivals.length, 2);
  }
});

test('a chase goes on alike after a restore in a new game, a rewind and a replay', async (t) => {
  const setup = async (game) => {
    game.assets.supply('sheet.png', png(64, 16));
    game.assets.supply('map.tmx', mapText({ Walls: rooms }));
    const scene = await game.loadScene('map.tmx', { solid: ['Walls'] });
    const target = scene.spawn({ components: { Motion: { velocity: [0, 10] } } }, { position: [280, 30] });
    for (let at = 0; at < 40; at++) {
      const Walker = at % 2 ? { target } : { destination: [100, 100] };
      const position = [30 + (at % 8) * 16, 30 + Math.floor(at / 8) * 16];
      scene.spawn({ components: { Walker, ...(at % 3 ? {} : kinds['a round Character']) } }, { position });
    }
  };
  const game = await open(t, { setup, record: true });
  const map = game.scene.find('Walls').get('TileMap');
  const field = map.flowField([20, 2], { diagonal: false });
  game.step(60);
  map.setTile(11, 2, 0);
  game.step(60);
  const save = game.save();
  assert.equal(field.cost([24, 40]), 19);
  game.step(120);
  const hash = game.hash();

  const other = await open(t, { setup });
  await other.restore(save);
  other.step(120);
  assert.equal(other.hash(), hash);
  const replaying = await open(t, { setup });
  await replaying.replay(game.recording());
  assert.equal(replaying.hash(), hash);
  await game.seek(30);
  assert.equal(field.cost([24, 40]), 25);
  await game.seek(240);
  assert.equal(game.hash(), hash);
});

test('a bad destination is refused, and a map that is too large is reported once', async (t) => {
  const errors = [];
  const game = await open(t, { onError: (error) => errors.push(error) });
  game.assets.supply('sheet.png', png(64, 16));
  game.assets.supply('map.tmx', mapText({ Walls: ['..'] }));
  const scene = await game.loadScene('map.tmx', { solid: ['Walls'] });
  const walker = walkersIn(game, scene)
    .spawn([8, 8], { destination: [24, 8] })
    .get('Walker');
  for (const destination of ['there', [1], [1, 'a'], { x: 1 }, [NaN, 0]])
    assert.throws(
      () => (walker.destination = destination),
      engineError('INVALID_VALUE', /Walker.destination/),
    );
  assert.deepEqual([...walker.destination], [24, 8]);
  scene.find('Walls').get('TileMap').setTile(5000, 5000, 1);
  game.step(3);
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['LIMIT_EXCEEDED'],
  );
  assert.equal(walker.blocked, true);
});
