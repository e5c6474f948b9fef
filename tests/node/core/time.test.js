import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCanvas } from '@napi-rs/canvas';
import { assertNear, engineError, newGame } from '../../support/games.js';

async function wanderers(t, options) {
  const { game, scene } = await newGame(t, options);
  game.defineComponent('Wander', {
    update({ position }, dt) {
      position.x += game.math.cos(game.random() * 6) * dt + game.input.axis('KeyA', 'KeyD');
    },
  });
  for (let i = 0; i < 5; i++) scene.spawn({ components: ['Wander'] });
  game.input.press('KeyD');
  return game;
}

test('the same input at 30, 60 and 144 frames a second gives the same hash at tick 600', async (t) => {
  const reference = await wanderers(t);
  reference.step(600);
  assert.match(reference.hash(), /^[0-9a-f]{16}$/);
  for (const rate of [30, 60, 144]) {
    const game = await wanderers(t);
    for (let frame = 0; frame < rate * 10; frame++) game.advance(1 / rate);
    assert.deepEqual([game.tick, game.hash()], [600, reference.hash()]);
  }
});

test('a frame of 60 s runs five ticks, and there is no race afterwards', async (t) => {
  const { game } = await newGame(t);
  game.advance(60);
  assert.equal(game.tick, 5);
  game.advance(1 / 60);
  assert.equal(game.tick, 6);
  for (const bad of [NaN, -1, '1']) assert.throws(() => game.advance(bad), engineError('INVALID_VALUE'));
  assert.throws(() => game.step(1.5), engineError('INVALID_VALUE'));
});

test('tickRate sets dt', async (t) => {
  const { game, scene } = await newGame(t, { tickRate: 20 });
  const entity = scene.spawn({ components: { Motion: { velocity: [10, 0], angularVelocity: 2 } } });
  game.advance(0.25);
  assert.equal(game.tick, 5);
  assertNear([entity.position.x, entity.rotation], [2.5, 0.5]);
});

test('a seed settles the random numbers, which are spread evenly over [0, 1)', async (t) => {
  const draw = async (seed) => {
    const { game } = await newGame(t, { seed });
    assert.equal(game.seed, seed ?? 0);
    return Array.from({ length: 10000 }, () => game.random());
  };
  const numbers = await draw(0);
  assert.deepEqual(await draw(undefined), numbers);
  assert.notEqual((await draw(1))[0], numbers[0]);
  for (let tenth = 0; tenth < 10; tenth++) {
    assertNear(numbers.filter((number) => Math.floor(number * 10) === tenth).length, 1000, 120);
  }
});

test('the hash sees each part of the state, and reading it changes nothing', async (t) => {
  const { game, scene } = await newGame(t);
  const [a, b] = [scene.spawn(), scene.spawn()];
  const system = game.createSystem('s');
  const changes = [
    () => game.step(),
    () => game.random(),
    () => (a.position.x = 1e-12),
    () => (a.name = 'a'),
    () => (a.active = false),
    () => (b.parent = a),
    () => b.add('Shape'),
    () => b.send('hello'),
    () => (scene.camera.zoom = 2),
    () => (scene.layers[0].opacity = 0.5),
    () => (scene.gravity.y = 1),
    () => (system.parts = [a]),
    () => system.deactivate(),
    () => b.destroy(),
  ];
  const hashes = new Set([game.hash()]);
  for (const change of changes) {
    change();
    assert.ok(!hashes.has(game.hash()), String(change));
    hashes.add(game.hash());
    assert.ok(hashes.has(game.hash()));
  }
});

test('game.math agrees with Math', async (t) => {
  const { game } = await newGame(t);
  assert.equal(Object.keys(game.math).length, 12);
  for (const [name, calculate] of Object.entries(game.math))
    assertNear(calculate(0.3, 1.7), Math[name](0.3, 1.7), 1e-15);
});

test('a headless game runs in real time from start until stop', async (t) => {
  const { game } = await newGame(t);
  game.start();
  game.start();
  while (game.tick < 3) await sleep(5);
  game.stop();
  const { tick } = game;
  await sleep(60);
  assert.equal(game.tick, tick);
});

test('a frame shows a part of its last tick alone, however the ticks before it were run', async (t) => {
  const { game, scene } = await newGame(t, { canvas: createCanvas(1, 1), size: [100, 100] });
  let shown;
  game.defineComponent('Probe', { draw: (_entity, context) => (shown = context.getTransform().e) });
  const parent = scene.spawn({ components: { Motion: { velocity: [480, 0] } } });
  scene.spawn({ components: ['Probe'], parent });
  const movedAfter = (run) => {
    run();
    game.render();
    return shown;
  };
  const start = movedAfter(() => undefined);
  const runs = [
    () => game.step(3),
    () => game.advance(1.5 / 60),
    () => game.advance(2.75 / 60),
    () => game.step(),
  ];
  assert.deepEqual(
    runs.map((run) => Math.round(movedAfter(run) - start)),
    [24, 28, 50, 64],
  );
});
