import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { engineError, namesOf, newGame } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';

/** Defines a component that logs its hooks, and then does what `extra` says. */
function defineLogger(game, name, log, extra = {}) {
  const hooks = ['start', 'update', 'onMessage', 'lateUpdate', 'onDestroy'].map((hook) => [
    hook,
    function (owner, ...rest) {
      log.push(`${owner.name}.${hook}`);
      extra[hook]?.call(this, owner, ...rest);
    },
  ]);
  game.defineComponent(name, { fields: { n: 0 }, ...Object.fromEntries(hooks) });
}

const only = (log, hook) =>
  log.filter((entry) => entry.endsWith(`.${hook}`)).map((entry) => entry.split('.')[0]);

test('a tick runs start, the screen, entities by type and then age, systems, messages and lateUpdate', async (t) => {
  const { game, scene } = await newGame(t);
  const log = [];
  defineLogger(game, 'First', log, { update: (owner) => owner.name === 'c' && owner.send('hi') });
  game.defineComponent('Second', { update: (owner) => log.push(`${owner.name}.second`) });
  game.createSystem('s', { components: [{ update: () => log.push('s.update') }] });
  game.screens.get('default').update = () => log.push('screen');
  scene.spawn({ name: 'a', components: ['Second'] });
  scene.spawn({ name: 'b', components: ['First'] });
  scene.spawn({ name: 'c', components: ['First'] });
  game.step();
  const expected =
    'b.start c.start screen b.update c.update a.second s.update c.onMessage b.lateUpdate c.lateUpdate';
  assert.equal(log.join(' '), expected);
  assert.equal(game.tick, 1);
});

test('when A destroys itself in update, B and C each update once', async (t) => {
  const { game, scene } = await newGame(t);
  const log = [];
  defineLogger(game, 'L', log, { update: (owner) => owner.name === 'A' && owner.destroy() });
  for (const name of 'ABC') scene.spawn({ name, components: ['L'] });
  game.step();
  assert.deepEqual(only(log, 'update'), ['A', 'B', 'C']);
  assert.deepEqual(only(log, 'lateUpdate'), ['B', 'C']);
  assert.deepEqual(only(log, 'onDestroy'), ['A']);
});

test('what an earlier hook destroyed, deactivated or removed gets no update', async (t) => {
  const { game, scene } = await newGame(t);
  const log = [];
  defineLogger(game, 'L', log, {
    update(owner) {
      if (owner.name !== 'A') return;
      const doomed = scene.find('B');
      doomed.destroy();
      doomed.destroy();
      assert.deepEqual([doomed.alive, doomed.get('L').n], [false, 0]);
      scene.find('C').active = false;
      scene.find('D').remove('L');
    },
  });
  for (const name of 'ABCDE') scene.spawn({ name, components: ['L'] });
  game.step();
  assert.deepEqual(only(log, 'update'), ['A', 'E']);
  assert.deepEqual(only(log, 'onDestroy'), ['B', 'D']);
});

test('an entity spawned in a hook is usable and found at once, and starts at the next commit', async (t) => {
  const { game, scene } = await newGame(t);
  const [log, counts] = [[], []];
  defineLogger(game, 'L', log);
  game.createSystem('maker', {
    components: [
      {
        update() {
          if (game.tick === 0) scene.spawn({ name: 'new', components: ['L'] }).get('L').n = 4;
          counts.push(scene.query('L').length);
        },
        lateUpdate: () => counts.push(scene.query('L').length),
      },
    ],
  });
  game.step();
  assert.deepEqual(counts, [1, 1]);
  assert.deepEqual(log, ['new.start', 'new.lateUpdate']);
  assert.equal(scene.find('new').get('L').n, 4);
});

test('a query in a hook sees each change that the hook has made', async (t) => {
  const { game, scene } = await newGame(t);
  const seen = [];
  const [a, b] = [
    scene.spawn({ name: 'a' }),
    scene.spawn({ name: 'b', components: ['Motion'], active: false }),
  ];
  const changes = [
    () => scene.spawn({ name: 'c', components: ['Motion'] }),
    () => a.add('Motion'),
    () => (b.active = true),
    () => scene.find('c').destroy(),
    () => a.remove('Motion'),
    () => (b.active = false),
  ];
  game.screens.get('default').update = () => {
    for (const change of changes) {
      change();
      seen.push(namesOf(scene.query('Motion')).join(''));
    }
  };
  game.step();
  assert.deepEqual(seen, ['c', 'ac', 'abc', 'ab', 'b', '']);
});

test('start waits until the entity is active, and runs once', async (t) => {
  const { game, scene } = await newGame(t);
  const log = [];
  defineLogger(game, 'L', log);
  const entity = scene.spawn({ name: 'e', components: ['L'], active: false });
  game.step();
  assert.deepEqual(log, []);
  for (const active of [true, false, true, false, true]) {
    entity.active = active;
    game.step();
  }
  assert.deepEqual([only(log, 'start').length, only(log, 'update').length], [1, 3]);
});

test('a destroyed entity and all that was got from it throw by name, even after its place is reused', async (t) => {
  const { game, scene } = await newGame(t);
  const entity = scene.spawn({ name: 'Ghost', components: ['Motion'] });
  const child = scene.spawn({}, { parent: entity });
  const [position, motion] = [entity.position, entity.get('Motion')];
  assert.deepEqual(entity.properties, {});
  entity.destroy();
  game.step();
  const heir = scene.spawn({ components: ['Motion'] });
  const uses = [
    () => position.x,
    () => (position.x = 1),
    () => motion.angularVelocity,
    () => entity.get('Motion'),
    () => entity.properties,
  ];
  for (const use of [...uses, () => entity.position, () => entity.add('Shape'), () => entity.children]) {
    assert.throws(use, engineError('DESTROYED', /"Ghost"/));
  }
  assert.deepEqual([child.alive, heir.position.x, scene.find('Ghost')], [false, 0, undefined]);
  assert.notEqual(heir.id, entity.id);
});

test('a component removed and added again in one tick is a new one, and the old one hears of its end', async (t) => {
  const { game, scene } = await newGame(t);
  const seen = [];
  game.defineComponent('Tag', {
    fields: { n: 0 },
    update(entity) {
      if (this.n !== 1) return;
      entity.remove('Tag');
      entity.add('Tag', { n: 2 });
    },
    onDestroy() {
      seen.push(this.n);
    },
  });
  const entity = scene.spawn();
  const old = entity.add('Tag', { n: 1 });
  game.step();
  assert.deepEqual([seen, entity.get('Tag').n], [[1], 2]);
  assert.throws(() => old.n, engineError('DESTROYED', /removed/));
});

test('messages carry a copy of their data, with entities, to one entity, a scene or everything', async (t) => {
  const { game, scene } = await newGame(t);
  const heard = [];
  game.defineComponent('Ear', {
    onMessage: (owner, message, data) => heard.push([owner.name, message, data]),
  });
  const [a, b] = ['a', 'b'].map((name) => scene.spawn({ name, components: ['Ear'] }));
  game.createSystem('s', { components: ['Ear'] });
  const data = { from: b, n: 1 };
  a.send('one', data);
  data.n = 2;
  scene.send('some', null);
  game.send('all');
  assert.deepEqual(heard, []);
  game.step();
  assert.equal(heard[0][2].from, b);
  assert.deepEqual(heard, [
    ['a', 'one', { from: b, n: 1 }],
    ...['a', 'b'].map((name) => [name, 'some', null]),
    ...['a', 'b', 's'].map((name) => [name, 'all', undefined]),
  ]);
});

test('a message to an entity spawned just before arrives after its start', async (t) => {
  const { game, scene } = await newGame(t);
  const log = [];
  defineLogger(game, 'L', log, {
    onMessage: (_, message) =>
      message === 'breed' && scene.spawn({ name: 'kid', components: ['L'] }).send('hello'),
  });
  scene.spawn({ name: 'mum', components: ['L'] }).send('breed');
  game.step();
  assert.deepEqual(log.slice(2, 5), ['mum.onMessage', 'kid.start', 'kid.onMessage']);
});

test('hooks that cause each other without end cannot hang a tick, and nothing is dropped', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Echo', {
    fields: { count: 0 },
    onMessage(entity) {
      if (++this.count < 100) entity.send('again');
    },
  });
  game.defineComponent('Chain', { start: () => scene.spawn({ components: ['Chain'] }) });
  const entity = scene.spawn({ components: ['Echo', 'Chain'] });
  entity.send('go');
  game.step();
  assert.equal(entity.get('Echo').count, 32);
  game.step(3);
  assert.equal(entity.get('Echo').count, 100);
});

test('a headless game finishes the tick in which a hook throws, then throws with entity, component and tick', async (t) => {
  const { game, scene } = await newGame(t);
  const [log, cause] = [[], new RangeError('boom')];
  defineLogger(game, 'L', log, {
    update(owner) {
      if (owner.name === 'A' && game.tick === 2) throw cause;
    },
  });
  for (const name of 'AB') scene.spawn({ name, components: ['L'] });
  const expected = engineError('HOOK_FAILED', /L\.update of the entity "A" threw at tick 2: boom/, { cause });
  assert.throws(() => game.step(10), expected);
  assert.deepEqual([game.tick, only(log, 'lateUpdate').length], [3, 6]);
  game.step();
});

test('after a hook has thrown 100,000 times the game still runs, in the same memory', async (t) => {
  const grow = t.mock.method(WebAssembly.Memory.prototype, 'grow');
  const { game, scene } = await newGame(t);
  const error = new Error('again');
  game.defineComponent('Faulty', {
    update() {
      throw error;
    },
  });
  const entities = Array.from({ length: 100 }, () => scene.spawn({ components: ['Faulty'] }));
  const growths = grow.mock.callCount();
  for (let tick = 0; tick < 1000; tick++) assert.throws(() => game.step(), /again/);
  for (const entity of entities) entity.remove('Faulty');
  game.step();
  assert.deepEqual([game.tick, grow.mock.callCount()], [1001, growths]);
});

test('memory stays flat while entities and scenes come and go', async (t) => {
  const grow = t.mock.method(WebAssembly.Memory.prototype, 'grow');
  const { game } = await newGame(t);
  game.defineComponent('Tag', { fields: { text: '' } });
  game.createSystem('all', { query: ['Tag'] });
  game.createSystem('asleep', { query: ['Tag'], active: false });
  const churn = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const scene = game.createScene();
      const text = `a text that is too long to be stored in place ${game.tick}`;
      for (let i = 0; i < 500; i++) scene.spawn({ name: `${text} ${i}`, components: { Tag: { text } } });
      game.scene.destroy();
      game.show(scene);
      game.step();
    }
  };
  churn(20);
  const growths = grow.mock.callCount();
  churn(200);
  assert.equal(grow.mock.callCount(), growths);
  for (let i = 0; i < 100000; i++) game.scene.spawn();
  assert.ok(grow.mock.callCount() > growths, 'growth is seen when it does happen');
});

test('a hook cannot step its own game, but may destroy it', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Stepper', { start: () => game.step() });
  game.defineComponent('Quitter', { update: () => game.destroy() });
  scene.spawn({ components: ['Stepper'] });
  assert.throws(() => game.step(), /cannot be called from a hook/);
  const [entity] = [1, 2].map(() => scene.spawn({ components: ['Quitter'] }));
  game.step(5);
  assert.equal(entity.alive, false);
  for (const use of [
    () => game.step(),
    () => entity.position.x,
    () => game.hash(),
    () => game.createScene(),
  ]) {
    assert.throws(use, engineError('GAME_DESTROYED'));
  }
});

test('games share nothing', async (t) => {
  const [first, second] = [await newGame(t), await newGame(t)];
  first.game.defineComponent('Mine', {});
  const stranger = first.scene.spawn({ name: 'x' });
  assert.throws(() => second.scene.spawn({ components: ['Mine'] }), engineError('UNKNOWN_COMPONENT'));
  assert.throws(() => second.scene.spawn({}, { parent: stranger }), /belongs to another/);
  assert.deepEqual(namesOf(second.scene.query()), []);
});

test('a failure in setup rejects createGame, and so do slips in its options', async () => {
  await assert.rejects(createGame({ setup: () => Promise.reject(new Error('no')) }), /no/);
  await assert.rejects(createGame({ size: [0, 5] }), engineError('INVALID_VALUE', /size must be at least 1/));
  await assert.rejects(createGame({ tickRate: NaN }), engineError('INVALID_VALUE', /tickRate/));
  await assert.rejects(createGame({ pixelart: true }), engineError('UNKNOWN_KEY', /Did you mean "pixelArt"/));
  await assert.rejects(createGame({ scale: 'big' }), engineError('INVALID_VALUE', /one of none, fit/));
  await assert.rejects(
    createGame({ wasm: new Uint8Array(9) }),
    engineError('WASM_FAILED', /not WebAssembly/),
  );
});

test("one receiver's change to a message's data does not reach the next", async (t) => {
  const { game, scene } = await newGame(t);
  const seen = [];
  game.defineComponent('Greedy', { onMessage: (_owner, _message, data) => seen.push(data.n--) });
  for (let i = 0; i < 3; i++) scene.spawn({ components: ['Greedy'] });
  scene.send('share', { n: 5 });
  game.step();
  assert.deepEqual(seen, [5, 5, 5]);
});

test('spawning and destroying with no tick between does not use up memory', async (t) => {
  const grow = t.mock.method(WebAssembly.Memory.prototype, 'grow');
  const { scene } = await newGame(t);
  const growths = grow.mock.callCount();
  for (let i = 0; i < 50000; i++) scene.spawn().destroy();
  assert.equal(grow.mock.callCount(), growths);
});

test('updates reach just the running components, oldest first, as they come, go and are switched', async (t) => {
  const { game, scene } = await newGame(t);
  const [log, random] = [[], seeded(5)];
  const note = function (owner) {
    log.push(owner.get('Tag') === this && owner.id);
  };
  game.defineComponent('Tag', { update: note, lateUpdate: note });
  const system = game.createSystem('tagged', { components: ['Tag'] });
  let all = [];
  for (let tick = 0; tick < 60; tick++) {
    for (const entity of all) {
      const roll = random();
      if (roll < 0.1) entity.destroy();
      else if (roll < 0.3) entity.active = !entity.active;
    }
    all = all.filter(({ alive }) => alive);
    for (let count = random() * 6; count > 1; count--) all.push(scene.spawn({ components: ['Tag'] }));
    game.step();
    const due = [...all.filter(({ active }) => active), system].map(({ id }) => id);
    assert.deepEqual(log.splice(0), [...due, ...due]);
  }
});

test('onDestroy hooks that keep making more to destroy are cut off, but a long chain is not', async (t) => {
  const { game, scene } = await newGame(t);
  let calls = 0;
  game.defineComponent('Link', {
    fields: { next: { type: 'entity' } },
    onDestroy() {
      calls++;
      scene.spawn();
      this.next?.destroy();
    },
  });
  let next = null;
  for (let count = 0; count < 1200; count++) next = scene.spawn({ components: { Link: { next } } });
  next.destroy();
  assert.equal(calls, 1200);

  const hatch = () => scene.spawn({ components: ['Phoenix'] });
  game.defineComponent('Phoenix', { onDestroy: () => hatch().destroy() });
  const endless = engineError('LIMIT_EXCEEDED', /Phoenix\.onDestroy was not called.*1000 rounds/);
  assert.throws(() => hatch().destroy(), endless);
  game.createSystem('once', { components: [{ start: () => hatch().destroy() }] });
  assert.throws(() => game.step(), endless);
  game.step();
  assert.deepEqual(scene.query('Phoenix'), []);
});

test('no movement leaves a pose that a number cannot hold', async (t) => {
  const { game, scene } = await newGame(t);
  const rocket = scene.spawn({ position: [1.7e308, 0], components: { Motion: { velocity: [1e308, 0] } } });
  const top = scene.spawn({ rotation: -1.7e308, components: { Motion: { angularVelocity: -1e308 } } });
  game.step(30);
  assert.ok(rocket.position.x > 1.75e308 && Number.isFinite(rocket.position.x - top.rotation / 1e300));
  const speck = scene.spawn({ scale: 1e-300 });
  const child = scene.spawn({ parent: speck });
  const tooFar = engineError('LIMIT_EXCEEDED', /too large for a number/);
  assert.throws(() => (child.worldPosition = [1e100, 0]), tooFar);
  assert.throws(() => (rocket.parent = speck), tooFar);
  assert.deepEqual([rocket.parent, ...child.position], [null, 0, 0]);
  const hash = game.hash();
  await game.restore(game.save());
  assert.equal(game.hash(), hash);
});

test('a destroyed game can be walked as plain data, as React does with an old prop', async (t) => {
  const { game, scene } = await newGame(t);
  const entity = scene.spawn({ components: { Motion: {} } });
  const { pointer } = game.input;
  const props = { game, scene, entity, motion: entity.get('Motion'), pad: game.input.pad(1) };
  assert.equal({ ...pointer }.down, false);
  game.destroy();
  const seen = new Set([props]);
  for (const each of seen)
    for (const value of Object.values(each))
      if (value && typeof value === 'object' && !ArrayBuffer.isView(value)) seen.add(value);
  assert.ok(seen.has(pointer));
  assert.equal(pointer.x, undefined);
});

test('an abort rejects createGame, though setup waits for something else', async () => {
  const controller = new AbortController();
  const setup = () => new Promise(() => controller.abort(new Error('no longer wanted')));
  await assert.rejects(createGame({ signal: controller.signal, setup }), /no longer wanted/);
});
