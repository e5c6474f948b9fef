import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame } from 'orrery2d/testing';
import { assertNear, namesOf } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';
import { room, rowOf, thing } from '../../support/worlds.js';

const box = { size: [8, 8] };
const eight = (rooms) => rowOf(Array.from({ length: 8 }, (_, at) => rooms[at] ?? room()));

/** The hero walks while an arrow is held. A Ticker counts its ticks. */
async function play(t, files, { assets = scratchFolder(t, files), prepare } = {}) {
  const heard = [];
  const game = await createTestGame({
    ...{ assets, size: [80, 80], seed: 1, record: true },
    async setup(game) {
      game.input.bind({ left: ['ArrowLeft'], right: ['ArrowRight'] });
      game.defineComponent('Controls', {
        update: (entity) => (entity.get('Character').velocity.x = game.input.axis('left', 'right') * 300),
        onMessage: (_entity, name, data) => heard.push(`${name} ${data.level.name}`),
      });
      game.defineComponent('Ticker', {
        fields: { ticks: 0, starts: 0 },
        start() {
          this.starts++;
        },
        update() {
          this.ticks++;
        },
        onMessage: (entity, name, data) => name === 'open' && heard.push(`${entity.name} opens ${data}`),
      });
      game.define({
        Hero: { components: { Character: {}, Collider: box, Controls: {} } },
        Bridge: { components: { Collider: {} } },
        Ghost: { components: { Ticker: {} } },
        Crate: { components: { Body: {}, Collider: { ...box, friction: 0 } } },
      });
      const scene = await game.loadScene('w.world', { gravity: [0, 900], solid: ['Ground'] });
      if (scene.find('Hero')) scene.camera.follow(scene.find('Hero'));
      prepare?.(scene);
    },
  });
  t.after(() => game.destroy());
  const walk = (key, ticks) => {
    game.input.press(key);
    game.step(ticks);
    game.input.release(key);
  };
  const loaded = () => namesOf(game.scene.query('Level').filter((level) => level.get('Level').loaded));
  return { game, scene: game.scene, walk, loaded, heard, assets };
}

test('levels load and unload around the camera, and what play changed is still so on return', async (t) => {
  const first = room([thing(1, 'Hero', 20), thing(2, 'Ghost', 4), thing(3, 'Ghost', 8, { name: 'Gone' })]);
  const { game, scene, walk, loaded, heard } = await play(
    t,
    eight({ 0: first, 7: room([thing(1, 'Ghost', 150)]) }),
  );
  const [home, end] = ['r0', 'r7'].map((name) => scene.find(name).get('Level'));
  const [hero, near, far, ground] = [
    scene.find('Hero'),
    home.find('Ghost'),
    end.find('Ghost'),
    home.find('Ground'),
  ];
  assert.deepEqual({ ...scene.bounds }, { x: 0, y: 0, width: 1280, height: 80 });
  game.step(10);
  assert.deepEqual(loaded(), ['r0', 'r1']);
  assert.deepEqual([near.get('Ticker').ticks, far.get('Ticker').starts, far.active], [10, 0, false]);
  home.find('Gone').destroy();
  ground.get('TileMap').setTile(0, 0, 2);

  walk('ArrowRight', 230);
  assertNear(hero.position, [24 + 230 * 5, 60], 0.1);
  assert.deepEqual(
    [loaded(), home.contains(hero.position), end.contains(hero.position)],
    [['r5', 'r6', 'r7'], false, true],
  );
  assert.deepEqual([near.active, ground.active, far.get('Ticker').starts], [false, false, 1]);
  assert.deepEqual(
    heard.filter((line) => line.endsWith('r0')),
    ['levelLoaded r0', 'levelUnloaded r0'],
  );
  const { ticks } = near.get('Ticker');
  game.step(50);
  assert.equal(near.get('Ticker').ticks, ticks);

  walk('ArrowLeft', 230);
  assertNear(hero.position, [24, 60], 0.1);
  assert.ok(near.get('Ticker').ticks > ticks);
  assert.deepEqual(
    [near.get('Ticker').starts, home.find('Gone'), ground.get('TileMap').getTile(0, 0)],
    [1, null, 2],
  );
});

test('a world is the same after a save, a seek and a replay', async (t) => {
  const files = eight({
    0: room([thing(1, 'Hero', 20), thing(2, 'Ghost', 4)]),
    5: room([thing(1, 'Ghost', 9)]),
  });
  const { game, walk, assets } = await play(t, files);
  walk('ArrowRight', 150);
  game.step();
  const [save, middle] = [game.save(), game.hash()];
  walk('ArrowLeft', 140);
  const end = game.hash();

  const restored = await play(t, files, { assets });
  await restored.game.restore(save);
  assert.equal(restored.game.hash(), middle);
  restored.walk('ArrowLeft', 140);
  assert.equal(restored.game.hash(), end);

  const replayed = await play(t, files, { assets });
  await replayed.game.replay(game.recording());
  assert.equal(replayed.game.hash(), end);
  await game.seek(151);
  assert.equal(game.hash(), middle);
});

test('a body slides over the joins without catching, and waits in the first level that is not loaded', async (t) => {
  const { game, scene } = await play(t, eight({ 0: room([thing(1, 'Crate', 20)]) }));
  const crate = scene.find('Crate');
  game.step(20);
  crate.get('Body').velocity = [60, 0];
  for (let tick = 0; tick < 290; tick++) {
    game.step();
    assertNear(crate.get('Body').velocity, [60, 0], 0.01);
  }
  game.step(200);
  assertNear(crate.position, [320.5, 60], 0.6);
  assert.ok(crate.has('Dormant'));
  scene.camera.position = [400, 40];
  game.step(60);
  assertNear(crate.position, [380.5, 60], 0.6);
});

test('a wall that is dug out at a join, or put back, is so for bodies on either side', async (t) => {
  const solid = { ground: Array(50).fill(1).fill(0, 0, 10) };
  const { game, scene } = await play(
    t,
    rowOf([room([thing(1, 'Crate', 100, { y: 8 })], solid), room([], solid)]),
  );
  const [crate, next] = [scene.find('Crate'), scene.find('r1').get('Level').find('Ground').get('TileMap')];
  game.step(5);
  for (const x of [0, 1, 2]) next.setTile(x, 1, 0);
  crate.position = [180, 28];
  crate.get('Body').velocity = [-100, 0];
  game.step(60);
  assertNear(crate.position, [164, 28], 0.2);
});

test("what code spawns sleeps only if it needs the ground, and the game's own switches stand", async (t) => {
  const last = room([
    thing(1, 'Ghost', 9),
    thing(2, 'Ghost', 9, { name: 'Off' }),
    thing(3, 'Ghost', 900, { name: 'Outside' }),
  ]);
  const { game, scene, loaded } = await play(t, eight({ 7: last }), {
    prepare: (scene) => (scene.find('Off').active = false),
  });
  const [keeper, crate] = ['Ghost', 'Crate'].map((name) => scene.spawn(name, { position: [1200, 10] }));
  const [ghost, off, outside] = ['Ghost', 'Off', 'Outside'].map((name) => scene.find(name));
  const activity = () => [keeper, crate, ghost, off, outside].map(({ active }) => active);
  game.step(30);
  assert.deepEqual([activity(), crate.position.y], [[true, false, false, false, true], 10]);

  keeper.add('LevelLoader');
  game.step(60);
  assert.deepEqual(
    [activity(), loaded()],
    [
      [true, true, true, false, true],
      ['r0', 'r1', 'r6', 'r7'],
    ],
  );
  keeper.remove('LevelLoader');
  game.step();
  assert.equal(ghost.active, false);
  ghost.position = [30, 30];
  game.step();
  assert.equal(ghost.active, true);
});

test('a hero who is teleported far lands on ground that is there, however slowly the camera follows', async (t) => {
  const { game, scene } = await play(t, eight({ 0: room([thing(1, 'Hero', 20)]) }));
  scene.camera.smoothing = 100;
  game.step(5);
  scene.find('Hero').position = [1200, 60];
  game.step(60);
  assertNear(scene.find('Hero').position, [1200, 60], 0.1);
});

test('levels share the layers that are alike, and keep their own order, parallax, colour and references', async (t) => {
  const sky = (more) => ({ type: 'objectgroup', name: 'Sky', objects: [thing(9, 'Cloud', 0)], ...more });
  const link = { properties: [{ name: 'opens', type: 'object', value: 2 }] };
  const things = [thing(1, 'Lever', 0, link), thing(2, 'Door', 40)];
  const rooms = [
    room(things, { below: [sky({ parallaxx: 0.5 })], backgroundcolor: '#000080' }),
    room(things, {
      below: [sky({ parallaxx: 0.5 })],
      above: [{ ...sky(), name: 'Roof' }],
      backgroundcolor: '#000080',
    }),
    room([], {
      below: [sky({ opacity: 0.5 })],
      backgroundcolor: '#800000',
      properties: [{ name: 'music', value: 'cave' }],
    }),
  ];
  const { scene } = await play(t, rowOf(rooms, { properties: [{ name: 'chapter', type: 'int', value: 2 }] }));
  const [a, b, c] = scene.query('Level');
  assert.deepEqual(namesOf(scene.layers), ['Levels', 'Sky', 'Sky 2', 'Ground', 'Things', 'Roof']);
  for (const level of [a, b].map((each) => each.get('Level')))
    assert.equal(level.find('Lever').properties.opens, level.find('Door'));
  // With the camera at a level's corner, its cloud is where Tiled shows it.
  const shownAt = (level, camera) =>
    level.get('Level').find('Cloud').position.x + (camera - scene.layer('Sky').parallaxOrigin.x) * 0.5;
  assert.deepEqual([shownAt(a, 0), shownAt(b, 160)], [4, 164]);
  assert.deepEqual([scene.background, b.has('Shape'), c.get('Shape').fill], ['#000080', false, '#800000']);
  assert.deepEqual([scene.properties.chapter, c.properties.music], [2, 'cave']);
});

test('whether an entity sleeps follows its components and its layer, as it would after a restore', async (t) => {
  const { game, scene } = await play(t, eight({}));
  const ghost = scene.spawn('Ghost', { position: [1200, 10] });
  const changes = [
    [() => ghost.add('Body'), false],
    [() => (ghost.get('Body').gravityScale = 0), true],
    [() => (ghost.get('Body').gravityScale = 1), false],
    [() => (ghost.layer.parallax = 0.5), true],
    [() => (ghost.layer.parallax = 1), false],
    [() => ghost.remove('Body'), true],
  ];
  for (const [change, isActive] of changes) {
    game.step();
    change();
    game.step();
    assert.equal(ghost.active, isActive, String(change));
  }
});

test('a child that walks or falls sleeps by where it is, and keeps its parent awake', async (t) => {
  const { game, scene, walk } = await play(
    t,
    eight({ 0: room([thing(1, 'Hero', 20), thing(2, 'Ghost', 4)]) }),
  );
  const [hero, ghost] = [scene.find('Hero'), scene.find('Ghost')];
  hero.parent = ghost;
  const crate = scene.spawn('Crate', { parent: scene.spawn({}), position: [1270, 10] });
  game.step(30);
  assert.deepEqual([crate.active, crate.position.y], [false, 10]);
  walk('ArrowRight', 230);
  assertNear(hero.worldPosition, [24 + 230 * 5, 60], 0.1);
  assertNear(crate.position, [1270, 60], 0.1);
});

test("ground that reaches a loaded level is there, and what is on a level's edge sleeps with it", async (t) => {
  const bare = { ground: Array(50).fill(0) };
  const bridge = thing(2, 'Bridge', 0, { y: 64, width: 1280 });
  const files = eight({ 0: room([thing(1, 'Hero', 20), bridge], bare), 7: room([thing(1, 'Crate', 156)]) });
  const { game, scene } = await play(t, files);
  game.step(60);
  assertNear(scene.find('Hero').position, [24, 60], 0.1);
  assert.equal(scene.find('Crate').active, false);
});

test('a message to a dormant entity is heard when it wakes, also after a restore', async (t) => {
  const { game, scene, heard } = await play(t, eight({ 7: room([thing(1, 'Ghost', 9)]) }));
  game.step();
  for (const data of [1, 2]) scene.find('Ghost').send('open', data);
  game.step(5);
  await game.restore(game.save());
  assert.deepEqual(heard, []);
  game.scene.camera.position = [1200, 40];
  game.step(5);
  assert.deepEqual(heard, ['Ghost opens 1', 'Ghost opens 2']);
});

test('the level with the most layers gives their order, and a cloud stays in the sky', async (t) => {
  const layer = (name, more) => ({ type: 'objectgroup', name, objects: [], ...more });
  const sky = layer('Levels', { parallaxx: 0.1, objects: [thing(1, 'Cloud', 0)] });
  const rooms = [[sky, layer('Actors')], [layer('Roof')], [sky, layer('Actors'), layer('Roof')]];
  const { game, scene } = await play(
    t,
    rowOf(rooms.map((layers) => ({ ...room(), layers: [...layers, room().layers[0]] }))),
  );
  assert.deepEqual(namesOf(scene.layers), ['Levels 2', 'Levels', 'Actors', 'Roof', 'Ground']);
  scene.camera.position = [440, 40];
  game.step();
  assert.deepEqual([scene.find('r0').get('Level').loaded, scene.find('Cloud').active], [false, true]);
});
