import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arena, floorMap, playRandomly } from '../../support/physics/arena.js';
import { assertNear, engineError, namesOf, newGame, open } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';
import { png } from '../../support/assets/sheets.js';

test('a save gives the same hash and text in another game, and goes on the same way each time', async (t) => {
  const game = await open(t, arena());
  playRandomly(game, 300);
  const [text, hash] = [game.save(), game.hash()];
  const other = await open(t, { ...arena(), seed: 9 });
  playRandomly(other, 77, 5);
  const endings = [];
  for (const each of [game, other, game]) {
    await each.restore(text);
    assert.deepEqual([each.tick, each.hash(), each.save()], [300, hash, text]);
    endings.push(playRandomly(each, 200, 2).at(-1));
  }
  assert.equal(new Set(endings).size, 1);
});

test('keys that a script holds are held again, without being pressed again, and new actions stay', async (t) => {
  const game = await open(t, arena());
  game.input.press('ArrowRight');
  game.input.press('Space');
  game.step(3);
  const other = await open(t, arena());
  other.input.bind({ dash: 'KeyX' });
  await other.restore(game.save());
  const hero = other.scene.find('Hero');
  const { x } = hero.position;
  other.step(30);
  assertNear(hero.position.x, x + 60, 0.5);
  assert.deepEqual([hero.get('Hero').shots, other.input.down('dash')], [1, false]);
});

test('objects that the author holds are the same objects after a restore, and dead while absent', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Purse', { fields: { coins: 1 } });
  const coin = scene.spawn({ name: 'Coin', position: [5, 6], components: ['Purse'] });
  const [purse, position, layer] = [coin.get('Purse'), coin.position, coin.layer];
  purse.local.cache = 1;
  const before = game.save();
  coin.destroy();
  game.step();
  const later = Array.from({ length: 600 }, () => scene.spawn({ name: 'Later', components: ['Purse'] }));
  const after = game.save();

  await game.restore(before);
  assert.deepEqual(
    [coin.alive, later[0].alive, purse.coins, position.x, purse.local],
    [true, false, 1, 5, {}],
  );
  assert.ok(scene.find('Coin') === coin && coin.get('Purse') === purse && coin.layer === layer);
  assert.ok(game.scene === scene && game.scenes.get('level') === scene);
  assert.throws(() => later[0].position.x, engineError('DESTROYED'));
  position.x = 50;
  assert.equal(scene.query('Purse')[0].position.x, 50);

  await game.restore(after);
  assert.ok(!coin.alive && later[599].alive && scene.find('Later') === later[0]);
  assert.throws(() => purse.coins, engineError('DESTROYED'));
});

test('no hook runs on a restore, and start runs later only where it had not', async (t) => {
  const { game, scene } = await newGame(t);
  const calls = [];
  const note = (hook) => (entity) => calls.push(`${hook} ${entity.name}`);
  game.defineComponent('Noisy', { start: note('start'), onDestroy: note('gone'), afterLoad: note('load') });
  scene.spawn({ name: 'old', components: ['Noisy'] });
  game.step();
  scene.spawn({ name: 'new', components: ['Noisy'] });
  const text = game.save();
  calls.length = 0;
  await game.restore(text);
  scene.find('old').add('Motion');
  game.step();
  assert.deepEqual(calls, ['start new']);
});

test('the order of updates and of namesakes is kept where the tree does not show it', async (t) => {
  const { game, scene } = await newGame(t);
  const order = [];
  game.defineComponent('Counted', { update: (entity) => order.push(entity.id) });
  const [a, b, c] = [0, 1, 2].map(() => scene.spawn({}));
  for (const entity of [c, a, b]) entity.add('Counted');
  for (const entity of [b, a]) entity.name = 'Twin';
  await game.restore(game.save());
  game.step();
  assert.deepEqual(order, [c.id, a.id, b.id]);
  assert.equal(scene.find('Twin'), b);
});

test('a contact neither starts again nor loses its end, even if the other side was destroyed', async (t) => {
  const { game, scene } = await newGame(t);
  const events = [];
  game.defineComponent('Feeler', {
    onCollisionStart: (_, { other }) => events.push(`start ${other.id}`),
    onCollisionEnd: (_, { other }) => events.push(`end ${other.id}`),
  });
  scene.gravity = [0, 500];
  const floor = scene.spawn({ position: [0, 20], components: { Collider: { size: [200, 20] } } });
  scene.spawn({ components: { Body: {}, Collider: { size: [10, 10] }, Feeler: {} } });
  game.step(120);
  await game.restore(game.save());
  game.step(10);
  assert.deepEqual(events, [`start ${floor.id}`]);
  floor.destroy();
  await game.restore(game.save());
  game.step();
  assert.deepEqual(events, [`start ${floor.id}`, `end ${floor.id}`]);
});

test('velocities, joints, timers, tweens, messages, states and systems come back in a new game', async (t) => {
  const heard = [];
  const options = {
    setup(game) {
      game.defineComponent('Ear', {
        onMessage: (_, message, data) => heard.push([game.tick, message, data]),
      });
      const scene = game.createScene('level', { gravity: [0, 500] });
      const joint = { type: 'distance', target: [0, 0] };
      scene.spawn({
        name: 'Bob',
        position: [50, 0],
        components: { Body: {}, Collider: { size: [4, 4] }, Joint: joint },
      });
      scene.spawn({ name: 'Box', components: ['Ear'] });
      game.createSystem('crew', {});
      game.states.define('play');
      game.states.define('shop', { freezes: false });
      game.states.go('play');
    },
  };
  const game = await open(t, options);
  const box = game.scene.find('Box');
  box.after(1, 'ring');
  box.tween({ to: { 'position.x': 60 }, duration: 1 });
  game.states.push('shop', { gold: 3 });
  Object.assign(game.systems.get('crew'), { parts: [box], active: false });
  game.step(20);
  box.send('letter', { page: 2 });
  const other = await open(t, options);
  await other.restore(game.save());
  assertNear(other.scene.find('Bob').get('Body').velocity, game.scene.find('Bob').get('Body').velocity);
  other.step(10);
  assertNear(other.scene.find('Box').position.x, 30);
  other.step(40);
  assertNear(Math.hypot(...other.scene.find('Bob').position), 50, 0.5);
  assert.deepEqual(
    heard.map(([tick, message]) => [tick, message]),
    [
      [20, 'letter'],
      [59, 'ring'],
    ],
  );
  assert.deepEqual(
    [namesOf(other.states.stack), other.states.current.params],
    [['play', 'shop'], { gold: 3 }],
  );
  const crew = other.systems.get('crew');
  assert.deepEqual([crew.active, namesOf(crew.parts)], [false, ['Box']]);
});

test("a system's added and removed lists miss nothing across a restore", async (t) => {
  const game = await open(t, arena());
  const balls = [0, 1].map((x) => game.scene.spawn('Ball', { position: [x * 20, 0] }));
  game.step(2);
  balls[0].destroy();
  game.scene.spawn('Ball');
  await game.restore(game.save());
  game.step();
  const census = game.systems.get('census');
  assert.deepEqual(
    [census.added.length, census.removed.map(({ id }) => id), census.entities.length],
    [1, [balls[0].id], 2],
  );
});

test('a level that was loaded in mid-run is restored with its map and edited tiles', async (t) => {
  const assets = scratchFolder(t, { 'cave.tmj': floorMap(), 'tiles.png': png(32, 16) });
  const game = await open(t, { assets, setup: (game) => void game.createScene('menu') });
  game.step(5);
  const cave = await game.loadScene('cave.tmj', { gravity: [0, 500], solid: ['Ground'] });
  game.show(cave);
  cave.query('TileMap')[0].get('TileMap').setTile(2, 2, 2);
  cave.spawn({ name: 'Hero', position: [40, 0], components: { Character: {}, Collider: { size: [8, 8] } } });
  game.step();
  const other = await open(t, { assets, setup: (game) => void game.createScene('menu') });
  await other.restore(game.save());
  assert.equal(other.scene.serialize(), cave.serialize());
  other.step(60);
  assertNear(other.scene.find('Hero').position.y, 28, 0.6);

  const lacking = await open(t, {
    assets: scratchFolder(t, {}),
    setup: (game) => void game.createScene('menu'),
  });
  const hash = lacking.hash();
  await assert.rejects(lacking.restore(game.save()), engineError('LOAD_FAILED', /cave\.tmj/));
  assert.equal(lacking.hash(), hash);
});

test('a save outlives an update that migrates, adds and drops fields, and adds a level and a system', async (t) => {
  const old = await open(t, {
    setup(game) {
      game.defineComponent('Vitals', { fields: { life: 3, speed: 1, junk: 'x' } });
      game.createScene('one').spawn({ name: 'Hero', components: { Vitals: { life: 2 } } });
    },
  });
  old.step(3);
  const game = await open(t, {
    setup(game) {
      game.defineComponent('Vitals', {
        version: 2,
        needs: ['Motion'],
        fields: { health: 100, speed: 5, armour: 7 },
        migrate: ({ life, ...values }, version) => ({ ...values, health: life * 10 + version }),
      });
      const two = game.createScene('two');
      const hero = game.createScene('one').spawn({ name: 'Hero', components: ['Vitals'] });
      two.spawn({ name: 'Boss' });
      const heal = { update: (system) => system.entities[0].get('Vitals').health++ };
      game.createSystem('healing', { parts: [hero], components: [heal] });
    },
  });
  await game.restore(old.save());
  game.step();
  const hero = game.scene.find('Hero');
  assert.deepEqual(hero.get('Vitals').toJSON(), { health: 22, speed: 1, armour: 7 });
  assert.ok(hero.has('Motion') && game.scenes.get('two').find('Boss') && !game.scenes.get('two').active);
  await assert.rejects(
    old.restore(game.save()),
    engineError('UNSUPPORTED', /version 2 of the component Vitals/),
  );
});

test('a damaged or newer save is refused by name, and changes nothing', async (t) => {
  const game = await open(t, arena());
  playRandomly(game, 100);
  const text = game.save();
  game.step(7);
  const [hash, hero] = [game.hash(), game.scene.find('Hero').get('Hero')];
  hero.local.kept = true;
  const refusals = [
    [text.slice(0, -9), 'INVALID_SAVE', /cut off/],
    ['{"format":"orrery-scene"}', 'INVALID_SAVE', /"format"/],
    [text.replace('"version":2', '"version":3'), 'UNSUPPORTED', /version 3, from a newer Orrery/],
    [text.replace('"made":[', '"made":[7,'), 'INVALID_SAVE', /"made"/],
    [text.replace(/"shots":\d+/, '"shots":"many"'), 'INVALID_SAVE', /entity "Hero", Hero\.shots must be/],
    [text.replace('"kind":"layer"', '"kind":"camera"'), 'INVALID_SAVE', /components of the camera/],
    [undefined, 'INVALID_VALUE', /A save must be/],
  ];
  for (const [given, code, message] of refusals)
    await assert.rejects(game.restore(given), engineError(code, message));
  assert.deepEqual([game.hash(), hero.local.kept], [hash, true]);
});

test('whatever value of a save is replaced, it is refused or gives a game that runs', async (t) => {
  const game = await open(t, { ...arena(), onError() {} });
  playRandomly(game, 90);
  const text = game.save();
  const paths = [];
  const walk = (value, path) => {
    if (path.length > 0) paths.push(path);
    if (typeof value === 'object' && value)
      for (const key of Object.keys(value)) walk(value[key], [...path, key]);
  };
  walk(JSON.parse(text), []);
  const junk = [null, -1, 3, 1e30, 'x', [], {}, [[]], { $entity: 3 }];
  let refused = 0;
  for (const [index, path] of [...paths, ...paths.slice(1)].entries()) {
    const save = JSON.parse(text);
    path.slice(0, -1).reduce((value, key) => value[key], save)[path.at(-1)] = junk[index % junk.length];
    const hash = game.hash();
    try {
      await game.restore(JSON.stringify(save));
    } catch (error) {
      assert.match(error.code, /INVALID_SAVE|UNSUPPORTED/, `${path}: ${error.stack}`);
      assert.equal(game.hash(), hash);
      refused++;
      continue;
    }
    try {
      game.step(3);
    } catch (error) {
      assert.notEqual(error.code, 'CRASHED', `${path}: ${error.message}`);
    }
  }
  assert.ok(refused > paths.length / 2);
});

test('slots keep saves by name, and one made from a hook is of a whole tick', async (t) => {
  let saving;
  const game = await open(
    t,
    arena({ onUpdate: (_, game) => game.tick === 4 && (saving = game.slots.save('auto')) }),
  );
  game.step(5);
  const hash = game.hash();
  await saving;
  game.step(9);
  await game.slots.save('b');
  assert.deepEqual(await game.slots.list(), ['auto', 'b']);
  await game.slots.restore('auto');
  assert.equal(game.hash(), hash);
  await game.slots.delete('auto');
  assert.equal(await game.slots.has('auto'), false);
  await assert.rejects(game.slots.restore('auto'), engineError('UNKNOWN_NAME', /slot "auto"/));
});

test('what is made or destroyed before the first tick is not taken for an update of setup', async (t) => {
  const setup = (game) => ['menu', 'level'].forEach((name) => game.createScene(name));
  const [game, other] = [await open(t, { setup }), await open(t, { setup })];
  const [start, hash] = [game.save(), game.hash()];
  const extras = [game.createScene('extra'), game.createSystem('rules')];
  game.scenes.get('menu').destroy();
  game.step(10);
  other.createScene('junk');
  await other.restore(game.save());
  assert.equal(other.hash(), game.hash());
  await game.restore(start);
  assert.deepEqual([game.hash(), ...extras.map(({ alive }) => alive)], [hash, false, false]);
});
