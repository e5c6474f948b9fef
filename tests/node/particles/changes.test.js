import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countsAfter, immortal, pair, withBurst, withEmitter } from '../../support/emitters.js';
import { assertNear, engineError } from '../../support/games.js';

test('particles keep their place, course and size when the space changes, either way', async (t) => {
  const place = { position: [100, 50], rotation: Math.PI / 2, scale: [2, 2] };
  const { game, entity, emitter, first } = await withBurst(
    t,
    1,
    { position: [10, 0], velocity: [60, 0] },
    [],
    place,
  );
  emitter.space = 'local';
  game.step();
  assertNear([...pair(first().position), ...pair(first().velocity), first().scale], [11, 0, 60, 0, 1], 1e-3);
  entity.position = [500, 50];
  emitter.space = 'world';
  game.step();
  assertNear(
    [...pair(first().position), ...pair(first().velocity), first().scale],
    [500, 74, 0, 120, 2],
    1e-3,
  );
});

test('another type of counter, or another blast, starts from its beginning, also over a save', async (t) => {
  const { game, emitter } = await withEmitter(t, {
    counter: { type: 'steady', rate: 60 },
    initializers: immortal,
  });
  game.step(100);
  emitter.counter = { type: 'blast', count: 80 };
  const save = game.save();
  assert.deepEqual(countsAfter(game, emitter, [1, 10]), [180, 180]);
  await game.restore(save);
  assert.deepEqual(countsAfter(game, emitter, [1]), [180]);
  emitter.counter = { type: 'blast', count: 20 };
  assert.deepEqual(countsAfter(game, emitter, [1, 10]), [200, 200]);
  emitter.counter = { type: 'steady', rate: 60, total: 30 };
  game.step(10);
  emitter.counter = { type: 'steady', rate: 120, total: 30 };
  assert.deepEqual(countsAfter(game, emitter, [5, 60]), [220, 230], 'A new rate goes on with the same total');
});

test('a very fast emitter leaves an even trail, and one that is teleported leaves none', async (t) => {
  const values = { counter: { type: 'steady', rate: 240 }, initializers: immortal };
  const { game, entity, emitter } = await withEmitter(t, values);
  const bornIn = (move) => {
    move();
    emitter.clear();
    game.step();
    return emitter.particles().map(({ position }) => Math.round(position.x));
  };
  game.step();
  assert.deepEqual(
    bornIn(() => entity.teleport([40, 0])),
    [40, 40, 40, 40],
  );
  assert.deepEqual(
    bornIn(() => (entity.position.x += 200)),
    [240, 240, 240, 240],
  );
  assert.deepEqual(
    bornIn(() => (entity.position.x += 200)),
    [290, 340, 390, 440],
  );
});

test('meeting the default maxParticles is reported once, and meeting a chosen one is not', async (t) => {
  const errors = [];
  const onError = (error) => errors.push(error);
  const { game, scene, emitter } = await withEmitter(t, { counter: null, maxParticles: 10 }, {}, { onError });
  emitter.burst(11);
  game.step();
  assert.deepEqual([emitter.count(), errors], [10, []]);
  scene.spawn({
    name: 'Snow',
    components: { Emitter: { counter: { type: 'pulse', count: 250_001, period: 0.02 } } },
  });
  game.step(3);
  assert.equal(errors.length, 1);
  engineError('LIMIT_EXCEEDED', /"Snow".*250000 particles.*maxParticles/)(errors[0]);
});
