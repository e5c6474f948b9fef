import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countsAfter, immortal, pair, withBurst, withEmitter } from '../../support/emitters.js';
import { assertNear, engineError } from '../../support/games.js';
import { entitiesIn, plainPng, workshop } from '../../support/assets/scene-files.js';

const share = (list, isIn) => list.filter(isIn).length / list.length;

test('5 a second for 10 s is 50 particles, at any tick rate', async (t) => {
  for (const tickRate of [3, 30, 60, 144]) {
    const values = { counter: { type: 'steady', rate: 5 }, initializers: immortal };
    const { game, emitter } = await withEmitter(t, values, {}, { tickRate });
    game.step(10 * tickRate);
    assert.equal(emitter.count(), 50, `at ${tickRate} Hz`);
  }
});

test('each counter releases what it says', async (t) => {
  for (const [counter, steps, expected] of [
    [{ type: 'blast', count: 7 }, [1, 300], [7, 7]],
    [{ type: 'pulse', count: 4, period: '500ms' }, [1, 29, 1, 569], [4, 4, 8, 80]],
    [{ type: 'pulse', count: 4, period: 1, total: 10 }, [61, 600], [8, 10]],
    [{ type: 'steady', rate: 600, total: 25 }, [1, 1, 100], [10, 20, 25]],
    [{ type: 'steady', rate: 10, duration: 2 }, [600], [20]],
    [{ type: 'steady', rate: 0 }, [600], [0]],
  ]) {
    const { game, emitter } = await withEmitter(t, { counter, initializers: immortal });
    assert.deepEqual(countsAfter(game, emitter, steps), expected, JSON.stringify(counter));
  }
});

test('a random counter leaves uneven gaps, between those of its two rates', async (t) => {
  const values = { counter: { type: 'random', rate: [2, 10] }, initializers: immortal };
  const { game, emitter } = await withEmitter(t, values);
  game.step(1800);
  const ages = emitter.particles().map(({ age }) => age);
  const gaps = ages.slice(1).map((age, i) => ages[i] - age);
  assertNear([Math.min(...gaps), Math.max(...gaps)], [0.11, 0.49], 0.02);
});

test('points are spread evenly over each zone', async (t) => {
  const pointsOf = async (position) =>
    (await withBurst(t, 2000, { position })).emitter.particles().map((particle) => particle.position);
  assert.deepEqual((await pointsOf([3, 4]))[9], { x: 3, y: 4 });
  const line = await pointsOf({ type: 'line', from: [10, 0], to: [20, 20] });
  assert.ok(line.every(({ x, y }) => Math.abs(y - 2 * (x - 10)) < 1e-4 && x >= 10 && x <= 20));
  const box = await pointsOf({ type: 'rectangle', size: [40, 10], at: [100, 0] });
  assert.ok(box.every(({ x, y }) => Math.abs(x - 100) <= 20 && Math.abs(y) <= 5));
  const disc = await pointsOf({ type: 'disc', radius: 10 });
  const ring = await pointsOf({ type: 'ring', radius: [6, 10], angle: '-90deg', spread: '90deg' });
  assert.ok(ring.every(({ x, y }) => Math.abs(Math.hypot(x, y) - 8) <= 2.001 && -y >= Math.abs(x) - 1e-3));
  const shares = [
    share(line, ({ x }) => x < 12.5),
    share(box, ({ x, y }) => x < 100 && y < 0),
    share(disc, ({ x, y }) => Math.hypot(x, y) < 5),
    share(ring, ({ x, y }) => Math.hypot(x, y) < Math.sqrt(52)),
  ];
  assertNear(shares, [0.25, 0.25, 0.25, 0.25], 0.03);
});

test('ranges fill their bounds, a list of colours mixes and a palette does not', async (t) => {
  const ranges = { lifetime: ['1s', '3s'], scale: [2, 4], rotation: [0, '90deg'], alpha: [0.2, 0.6] };
  const all = (await withBurst(t, 1000, { ...ranges, color: ['#ff0000', '#0000ff'] })).emitter.particles();
  const bounds = (key) => [Math.min(...all.map((p) => p[key])), Math.max(...all.map((p) => p[key]))];
  assertNear(Object.keys(ranges).flatMap(bounds), [1, 3, 2, 4, 0, Math.PI / 2, 0.2, 0.6], 0.02);
  assert.ok(all.some(({ color }) => /^#7.008.$/.test(color)));
  const chosen = (await withBurst(t, 100, { palette: ['red', 'blue'] })).emitter.particles();
  assert.deepEqual([...new Set(chosen.map(({ color }) => color))].sort(), ['#0000ff', '#ff0000']);
});

test('a particle moves and spins unasked, and lives exactly its lifetime', async (t) => {
  const { game, emitter, first } = await withBurst(t, 1, {
    velocity: [60, -30],
    spin: '180deg',
    lifetime: 2,
  });
  game.step(60);
  assertNear([...pair(first().position), first().rotation], [60, -30, Math.PI], 1e-3);
  assert.deepEqual(countsAfter(game, emitter, [59, 1]), [1, 0]);
});

test('forces have their textbook effect after a second', async (t) => {
  const kept = Math.exp(-2);
  for (const [action, expected] of [
    [{ type: 'accelerate', by: [10, -20] }, [70, 60]],
    [{ type: 'friction', amount: 50 }, [30, 40]],
    [{ type: 'friction', amount: 500 }, [0, 0]],
    [{ type: 'drag', amount: 2 }, [60 * kept, 80 * kept]],
    [{ type: 'targetVelocity', velocity: [0, 100], rate: 2 }, [60 * kept, 100 - 20 * kept]],
  ]) {
    const { game, first } = await withBurst(t, 1, { velocity: [60, 80] }, [action]);
    game.step(60);
    assertNear(pair(first().velocity), expected, 1e-2);
  }
  const actions = [{ type: 'targetScale', scale: 3, rate: 2 }, 'align'];
  const { game, first } = await withBurst(t, 1, { velocity: [0, 5] }, actions);
  game.step(60);
  assertNear([first().scale, first().rotation], [3 - 2 * kept, Math.PI / 2], 1e-4);
});

test('drift is unbiased and stays within its vector; a well pulls by the inverse square', async (t) => {
  const drifting = await withBurst(t, 2000, {}, [{ type: 'drift', by: [600, 0] }]);
  drifting.game.step();
  const speeds = drifting.emitter.particles().map(({ velocity }) => velocity.x + 1000 * velocity.y);
  assertNear([Math.min(...speeds), Math.max(...speeds), share(speeds, (v) => v > 0)], [-10, 10, 0.5], 0.05);

  const well = { type: 'gravityWell', strength: 2400, at: [100, 0], radius: 50 };
  for (const [space, expected] of [
    ['local', 10],
    ['world', -2.5],
  ]) {
    const { game, first } = await withBurst(t, 1, {}, [{ ...well, space }], { position: [300, 0] });
    game.step();
    assertNear(pair(first().velocity), [expected, 0], 1e-4);
  }
});

test('fade, scale and colour follow the eased life, and multiply what was born', async (t) => {
  const born = { lifetime: 2, alpha: 0.5, scale: 2 };
  const curves = ['fade', { type: 'scale', values: [1, 5, 0] }, { type: 'color', from: 'red', to: 'blue' }];
  for (const [more, alpha, scale, color] of [
    [[], 0.25, 10, '#800080'],
    [[{ type: 'age', ease: 'quadIn' }], 0.375, 6, '#bf0040'],
    [[{ type: 'scale', from: 0, to: 1, ease: 'cubicIn' }], 0.25, 1.25, '#800080'],
  ]) {
    const { game, first } = await withBurst(t, 1, born, [...curves, ...more]);
    game.step(60);
    assertNear([first().alpha, first().scale], [alpha, scale], 0.005);
    assert.equal(first().color, color);
  }
});

test('a death zone takes what is inside or outside it, and the rest keep their order', async (t) => {
  const position = { type: 'rectangle', size: [100, 100] };
  for (const [zone, outside, isInside] of [
    [
      { type: 'rectangle', size: [60, 20], at: [10, 0] },
      false,
      ({ x, y }) => Math.abs(x - 10) <= 30 && Math.abs(y) <= 10,
    ],
    [{ type: 'disc', radius: 30 }, true, ({ x, y }) => Math.hypot(x, y) <= 30],
    [
      { type: 'ring', radius: [20, 50], angle: '90deg', spread: '180deg' },
      false,
      ({ x, y }) => y > 0 && Math.abs(Math.hypot(x, y) - 35) <= 15,
    ],
  ]) {
    const { game, emitter } = await withBurst(t, 1501, { position }, [{ type: 'deathZone', zone, outside }]);
    const positions = () => emitter.particles().map((particle) => particle.position);
    const expected = positions().filter((point) => isInside(point) === outside);
    game.step();
    assert.deepEqual(positions(), expected);
    assert.equal(emitter.count(), expected.length);
  }
});

test('a particle bounces off the sides of a box that turns with its entity', async (t) => {
  const bounce = { type: 'bounce', size: [100, 20], restitution: 0.5 };
  const { game, first } = await withBurst(t, 1, { velocity: [100, 0] }, [bounce], { rotation: '90deg' });
  game.step(60);
  assertNear([...pair(first().position), ...pair(first().velocity)], [0, 25, 0, -50], 0.01);
});

test('particles in the world are born through the pose and left behind; local ones are not', async (t) => {
  const born = { position: [10, 0], velocity: [30, 0] };
  const place = { position: [1e9, 50], rotation: '90deg', scale: 2 };
  const world = await withBurst(t, 1, born, [], place);
  world.entity.position.x += 9000;
  world.game.step(60);
  assertNear([...pair(world.first().position), world.first().scale], [1e9, 130, 2], 0.01);
  world.emitter.burst(1, [1e9 + 8000, 0]);
  assertNear(pair(world.emitter.particles()[1].position), [1e9 + 8000, 20], 0.01);

  const local = await withBurst(t, 1, born, [], place, { space: 'local' });
  local.entity.position.x += 500;
  local.game.step(60);
  assertNear([...pair(local.first().position), local.first().scale], [40, 0, 1], 0.01);
});

test('a moving emitter leaves an even trail, but none across a jump', async (t) => {
  const values = { counter: { type: 'steady', rate: 240 }, initializers: immortal };
  const { game, entity, emitter } = await withEmitter(t, values);
  entity.add('Motion', { velocity: [2400, 0] });
  game.step(2);
  entity.position.x = 1000;
  game.step();
  const xs = emitter.particles().map(({ position }) => Math.round(position.x));
  assert.deepEqual(xs, [10, 20, 30, 40, 50, 60, 70, 80, 1040, 1040, 1040, 1040]);
});

test('start, pause, resume, stop, advance and clear', async (t) => {
  const values = { counter: { type: 'steady', rate: 60 }, initializers: { lifetime: 1 }, emitting: false };
  const { game, emitter } = await withEmitter(t, values);
  const after = (method, ticks, ...given) => (emitter[method](...given), game.step(ticks), emitter.count());
  assert.deepEqual(countsAfter(game, emitter, [10]), [0]);
  assert.equal(emitter.isSpent(), false);
  const counts = [after('start', 10), after('pause', 200), after('resume', 10), after('advance', 0, 0.5)];
  assert.deepEqual([...counts, after('stop', 30), after('clear', 0)], [10, 10, 20, 50, 30, 0]);
});

test('a pre-warmed emitter starts full, and none is born past maxParticles', async (t) => {
  const values = { counter: { type: 'steady', rate: 100 }, initializers: { lifetime: 2 }, prewarm: '5sec' };
  const { game, emitter } = await withEmitter(t, values);
  game.step();
  assertNear(emitter.count(), 200, 1);
  emitter.maxParticles = 210;
  emitter.burst(1000);
  assert.equal(emitter.count(), 210);
});

test('a spent emitter says so once, and is destroyed unless it is started again', async (t) => {
  const values = {
    counter: { type: 'blast', count: 3 },
    initializers: { lifetime: 0.5 },
    destroyWhenSpent: true,
  };
  const { game, entity } = await withEmitter(t, { ...values, spentMessage: 'over' });
  const heard = [];
  game.defineComponent('Encore', {
    onMessage(owner, message) {
      if (heard.push([message, game.tick, owner.get('Emitter').isSpent()]) === 1)
        owner.get('Emitter').start();
    },
  });
  entity.add('Encore');
  game.step(60);
  assert.equal(entity.alive, true);
  game.step();
  assert.equal(entity.alive, false);
  assert.deepEqual(heard, [
    ['over', 30, true],
    ['over', 60, true],
  ]);
});

test('a new recipe applies to the living at the next tick', async (t) => {
  const { game, emitter, first } = await withBurst(t, 1, {});
  game.step(5);
  emitter.actions = [{ type: 'accelerate', by: [60, 0] }];
  emitter.counter = { type: 'steady', rate: 60 };
  game.step();
  assertNear([first().velocity.x, emitter.count()], [1, 2], 1e-6);
});

test('particles are in the hash, follow the seed, and leave game.random() alone', async (t) => {
  const run = async (gameSeed, seed, bursts = 5) => {
    const values = { seed, counter: null, initializers: { velocity: { type: 'disc', radius: 50 } } };
    const { game, emitter } = await withEmitter(t, values, {}, { seed: gameSeed });
    emitter.burst(bursts);
    game.step(10);
    return { hash: game.hash(), particles: emitter.particles(), next: game.random() };
  };
  const [one, same, other, fixed, fixedToo, more] = await Promise.all(
    [
      [1, 0],
      [1, 0],
      [2, 0],
      [1, 7],
      [2, 7],
      [1, 0, 6],
    ].map((each) => run(...each)),
  );
  assert.deepEqual(same, one);
  assert.notDeepEqual(other.particles, one.particles);
  assert.deepEqual(fixedToo.particles, fixed.particles);
  assert.notEqual(more.hash, one.hash);
  assert.equal(more.next, one.next);
});

test('a mistake is refused with its path and the nearest name, and changes nothing', async (t) => {
  const { emitter } = await withEmitter(t, {});
  const before = JSON.stringify(emitter);
  for (const [field, value, message] of [
    ['counter', { type: 'stedy' }, /^Emitter\.counter\.type must be one of .* Did you mean "steady"\?/],
    ['counter', 5, /Emitter\.counter must be an object with a "type"/],
    ['counter', { rate: 5 }, /Emitter\.counter needs a "type", such as "steady"\.$/m],
    ['counter', { type: 'pulse', count: 2 }, /Emitter\.counter needs "period"/],
    ['counter', { type: 'steady', rate: -1 }, /counter\.rate must be at least 0/],
    ['initializers', { lifetme: 1 }, /Emitter\.initializers .*"lifetme"\. Did you mean "lifetime"\?/],
    ['initializers', [], /Emitter\.initializers must be an object/],
    ['initializers', { alpha: [0, 2] }, /initializers\.alpha\[1\] must be at most 1/],
    ['initializers', { scale: [1, 2, 3] }, /scale must be one value or \[low, high\]/],
    ['initializers', { velocity: { type: 'disk', radius: 1 } }, /velocity\.type .* Did you mean "disc"\?/],
    ['initializers', { color: ['red', 'nope'] }, /color\[1\] must be a colour/],
    ['initializers', { palette: [] }, /palette must be a list of at least one/],
    ['initializers', { image: 'a.png', shape: 'glow' }, /shape must be left out where there is "image"/],
    ['initializers', { animation: { columns: 2 } }, /animation needs "image"/],
    ['actions', ['fade', 'mvoe'], /Emitter\.actions\[1\] .* Did you mean "move"\?/],
    ['actions', ['drag'], /actions\[0\] needs "amount"/],
    ['actions', [{ type: 'drag', amont: 1 }], /actions\[0\] .*"amont"\. Did you mean "amount"\?/],
    ['actions', [{ type: 'fade', ease: 'quadin' }], /actions\[0\]\.ease .* Did you mean "quadIn"\?/],
    ['actions', [{ type: 'deathZone', zone: [0, 0] }], /zone must be a rectangle, a disc or a ring/],
    ['actions', [{ type: 'accelerate', by: [1e300, 0] }], /by must be at most 10000000/],
    ['actions', { type: 'fade' }, /actions must be a list/],
  ]) {
    assert.throws(() => (emitter[field] = value), { name: 'EngineError', message });
  }
  assert.throws(() => emitter.burst(1.5), engineError('INVALID_VALUE', /whole number/));
  assert.throws(() => emitter.burst(1, [NaN, 0]), engineError('INVALID_VALUE'));
  assert.throws(() => emitter.advance(-1), engineError('INVALID_VALUE', /from 0 to 600/));
  assert.equal(JSON.stringify(emitter), before);
});

test('an absurd pose leaves every particle finite', async (t) => {
  const actions = [
    { type: 'bounce', size: [9, 9] },
    { type: 'gravityWell', strength: 1e7 },
    { type: 'friction', amount: 1 },
  ];
  for (const place of [{ scale: 0 }, { scale: 1e300 }, { position: [1e308, -1e308] }]) {
    for (const space of ['world', 'local']) {
      const { game, emitter } = await withBurst(t, 5, { velocity: [1e7, 0] }, actions, place, { space });
      emitter.burst(1, [-1e308, 5]);
      game.step(5);
      const numbers = emitter.particles().flatMap((p) => [...pair(p.position), ...pair(p.velocity), p.scale]);
      assert.ok(numbers.length === 30 && numbers.every(Number.isFinite), JSON.stringify(place));
    }
  }
});

test('images resolve against their file, load with it, and round-trip through a scene file', async (t) => {
  const effects = `{ Puff: { components: { Emitter: { initializers: { image: ["../art/a.png", "b.png"] } } } } }`;
  const files = { 'fx/effects.json': effects, 'fx/b.png': plainPng(2, 2), 'art/sheet.png': plainPng(8, 2) };
  const shop = workshop(t, files, (game) => game.loadDefinitions('fx/effects.json'));
  const game = await shop.newGame();
  assert.equal(game.assets.get('fx/b.png').width, 2);
  const scene = game.createScene('level');
  assert.deepEqual(scene.spawn('Puff').get('Emitter').initializers.image, ['art/a.png', 'fx/b.png']);

  await game.assets.load('art/sheet.png');
  const values = {
    counter: { type: 'pulse', count: 2, period: '1sec' },
    initializers: { animation: { image: 'art/sheet.png', columns: 4 }, spin: '90deg' },
    actions: ['fade'],
  };
  scene.spawn({ components: { Emitter: values } }, { name: 'Own' });
  game.step(30);
  const text = scene.serialize({ path: 'levels/one.json' });
  assert.equal(entitiesIn(text)[1].components.Emitter.initializers.animation.image, '../art/sheet.png');

  const loaded = await shop.reload(text, 'levels/one.json');
  assert.equal(loaded.game.assets.get('art/sheet.png').width, 8);
  const { counter, initializers, actions } = loaded.scene.find('Own').get('Emitter');
  assert.deepEqual({ counter, initializers, actions }, values);
  assert.equal(loaded.scene.serialize(), text);
});

test('a fault in a file names its line, and a frame that is not there is reported once', async (t) => {
  const bad = '{ Fire: { components: { Emitter: {\n actions: [\n  { type: "drag", amount: "x" }] } } } }';
  const game = await workshop(t, { 'bad.json': bad }).newGame();
  const message = /"Fire": Emitter\.actions\[0\]\.amount must be a number/;
  await assert.rejects(game.loadDefinitions('bad.json'), engineError('INVALID_VALUE', message, { line: 3 }));

  await game.assets.load('art/a.png');
  const animation = { image: 'art/a.png', columns: 2, frames: [0, 2] };
  game.createScene('level').spawn({ components: { Emitter: { initializers: { animation } } } });
  assert.throws(() => game.step(), /animation\.frames has 2, but the frames are numbered from 0 to 1/);
  game.step(5);
});

test('particles survive a save exactly, and are replayed and rewound', async (t) => {
  const values = {
    counter: { type: 'random', rate: [50, 300] },
    initializers: { lifetime: [0.2, 1], velocity: { type: 'disc', radius: 80 } },
    actions: [{ type: 'drift', by: [50, 50] }, 'fade'],
  };
  const setup = (game) =>
    game.createScene('level').spawn({ components: { Emitter: values } }, { name: 'Spray' });
  const { newGame: open } = workshop(t, {}, setup);
  const emitterIn = (game) => game.scene.find('Spray').get('Emitter');
  const stateOf = (game) => [game.hash(), emitterIn(game).particles()];
  const [game, restored, replayed] = [await open({ record: true }), await open(), await open()];
  game.step(40);
  emitterIn(game).burst(9, [5, 5]);
  game.step(10);
  const middle = stateOf(game);
  await restored.restore(game.save());
  assert.deepEqual(stateOf(restored), middle);
  for (const each of [game, restored]) each.step(70);
  assert.deepEqual(stateOf(restored), stateOf(game));
  await replayed.replay(game.recording());
  assert.deepEqual(stateOf(replayed), stateOf(game));
  await game.seek(50);
  assert.deepEqual(stateOf(game), middle);
});
