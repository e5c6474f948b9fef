import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { assertNear, engineError, namesOf, newGame, open } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

const mover = { components: { Motion: { velocity: [60, 0] } } };

test('a new scene has one layer and a camera on [0, 0] to the size, and the first is shown at once', async (t) => {
  const { game, scene } = await newGame(t, { size: [320, 180] });
  assert.equal(game.scene, scene);
  assert.equal(game.scenes.get('level'), scene);
  assert.deepEqual([scene.layers.length, scene.cameras.length, scene.active], [1, 1, true]);
  assert.deepEqual([...scene.camera.position, ...scene.camera.size], [160, 90, 320, 180]);
  assert.throws(() => game.createScene('level'), engineError('DUPLICATE_NAME'));
});

test("a child's world position follows its ancestors at once", async (t) => {
  const { scene } = await newGame(t);
  const top = scene.spawn({ position: [100, 50], rotation: '90deg', scale: 2 });
  const middle = scene.spawn({ position: [10, 0] }, { parent: top });
  const leaf = scene.spawn({ position: [0, 5] }, { parent: middle });
  assertNear(leaf.worldPosition, [90, 70]);
  top.position.x = 0;
  assertNear(leaf.worldPosition, [-10, 70]);
  leaf.worldPosition = [0, 50];
  assertNear(leaf.position, [-10, 0]);
  assert.deepEqual([top.parent, leaf.parent, top.children], [null, middle, [middle]]);
});

test('moving to another parent, layer or scene keeps the world pose, and leaves the old place', async (t) => {
  const { game, scene } = await newGame(t);
  const [base] = scene.layers;
  const front = scene.createLayer('front');
  const holder = front.spawn({ name: 'holder', position: [10, 20], rotation: 1, scale: [-2, 3] });
  const entity = base.spawn({ name: 'entity', position: [3, 4], rotation: 0.5 });
  const child = scene.spawn({ name: 'child' }, { parent: entity });
  const elsewhere = game.createScene('elsewhere');
  const moves = [
    [() => (entity.parent = holder), front],
    [() => (entity.parent = null), front],
    [() => (entity.layer = 'main'), base],
    [() => (entity.layer = elsewhere.layers[0]), elsewhere.layers[0]],
  ];
  for (const [move, layer] of moves) {
    move();
    assertNear([...entity.worldPosition, entity.worldRotation], [3, 4, 0.5]);
    assert.ok(entity.layer === layer && child.layer === layer);
    const listings = [base, front, elsewhere.layers[0]]
      .flatMap((each) => each.entities)
      .concat(holder.children);
    assert.equal(listings.filter((listed) => listed === entity).length, 1);
  }
  assertNear(entity.scale, [1, 1]);
  assert.deepEqual([scene.find('child'), elsewhere.find('child')], [undefined, child]);
  assert.throws(() => (entity.parent = child), engineError('CYCLE'));
  assert.throws(() => (entity.parent = entity), engineError('CYCLE'));
  assert.throws(() => (entity.layer = 'mian'), engineError('UNKNOWN_NAME', /Did you mean "main"/));
});

test('a chain of 50,000 parents neither overflows the stack nor loses its sum', async (t) => {
  const { game, scene } = await newGame(t);
  const root = scene.spawn({ position: [1, 0] });
  let leaf = root;
  for (let depth = 1; depth < 50000; depth++) leaf = scene.spawn({ position: [1, 0] }, { parent: leaf });
  game.step();
  assert.equal(leaf.worldPosition.x, 50000);
  root.destroy();
  assert.equal(leaf.alive, false);
});

test('find sees inactive entities and renames; query sees only active ones, oldest first', async (t) => {
  const { scene } = await newGame(t);
  const [a, b, c] = ['a', 'b', 'c'].map((name) => scene.spawn({ name, components: ['Shape'] }));
  scene.spawn({ name: 'child', components: ['Shape', 'Motion'] }, { parent: b });
  c.add('Motion');
  a.add('Motion');
  assert.deepEqual(namesOf(scene.query('Shape', 'Motion')), ['a', 'c', 'child']);
  b.active = false;
  assert.deepEqual(namesOf(scene.query('Shape')), ['a', 'c']);
  b.name = 'renamed';
  assert.deepEqual([scene.find('renamed'), scene.find('b')], [b, undefined]);
});

test('spawn picks the top layer that is visible and has no parallax', async (t) => {
  const { scene } = await newGame(t);
  scene.createLayer('actors');
  scene.createLayer('walls', { visible: false });
  scene.createLayer('hud', { parallax: 0 });
  assert.equal(scene.spawn().layer.name, 'actors');
  assert.equal(scene.spawn({}, { layer: 'hud' }).layer.name, 'hud');
  assert.throws(
    () => scene.spawn({ positon: [1, 1] }),
    engineError('UNKNOWN_KEY', /Did you mean "position"/),
  );
  assert.throws(() => scene.spawn({}, { position: [1, NaN] }), engineError('INVALID_VALUE', /position\[1\]/));
  assert.equal(scene.query().length, 2);
});

test('show changes level at the next commit, and only the active scene ticks', async (t) => {
  const { game, scene } = await newGame(t);
  const second = game.createScene('second');
  const [here, there] = [scene.spawn(mover), second.spawn(mover)];
  game.step(10);
  game.show(second);
  assert.equal(game.scene, scene);
  game.step(5);
  assert.deepEqual([game.scene, scene.active, second.active], [second, false, true]);
  assertNear([here.position.x, there.position.x], [10, 5]);
  assert.throws(() => game.show('secnod'), engineError('UNKNOWN_NAME', /Did you mean "second"/));
});

test('destroying a scene ends all in it and frees its name', async (t) => {
  const { game, scene } = await newGame(t);
  const ended = [];
  game.defineComponent('Last', { onDestroy: (entity) => ended.push(entity.position.x) });
  const held = [
    scene.spawn({ components: ['Last'], position: [7, 0] }),
    scene.camera,
    scene.layers[0],
    scene,
  ];
  scene.destroy();
  assert.deepEqual(
    [ended, held.some((node) => node.alive), game.scene, game.scenes.size],
    [[7], false, undefined, 0],
  );
  assert.throws(() => scene.spawn(), engineError('DESTROYED'));
  assert.equal(game.createScene('level'), game.scene);
  game.step();
});

test("a screen's update runs only while it is current, and showing it activates its scenes", async () => {
  const log = [];
  const game = await createGame({
    setup(game) {
      const [left, right] = [game.createScene('left'), game.createScene('right')];
      game.createScreen('play', { sections: [{ scene: left }, { camera: right.camera, scale: 0.5 }] });
      game.createScreen('menu', {
        update(screen, dt) {
          log.push([screen.name, dt]);
          if (game.input.pressed('Enter')) game.show('play');
        },
      });
      game.show('menu');
    },
  });
  const active = () => [...game.scenes.values()].map((scene) => scene.active);
  assert.deepEqual([game.currentScreen, game.scene, active()], ['menu', undefined, [false, false]]);
  game.input.press('Enter');
  game.step(3);
  assert.deepEqual([game.currentScreen, game.scene.name, active()], ['play', 'left', [true, true]]);
  assert.deepEqual(log, [['menu', 1 / 60]]);
});

test('a section cannot show one scene through a camera of another', async (t) => {
  const { game, scene } = await newGame(t);
  const sections = [{ scene }, { scene, camera: game.createScene('other').camera }];
  assert.throws(
    () => game.createScreen('bad', { sections }),
    engineError('INVALID_VALUE', /camera of the scene "other"/),
  );
  assert.ok(!game.screens.has('bad'));
});

test('a camera follows within its dead zone and bounds, and smoothing closes 63% in its time', async (t) => {
  const { game, scene } = await newGame(t, { size: [100, 100] });
  const hero = scene.spawn({ ...mover, position: [200, 20] });
  const { camera } = scene;
  camera.follow(hero, { deadZone: [20, 20] });
  assert.deepEqual([...camera.position], [200, 20]);
  camera.bounds = { x: 0, y: 0, width: 300, height: 300 };
  game.step(30);
  assertNear(camera.position, [220, 50]);
  game.step(100);
  assertNear(camera.position, [250, 50]);

  camera.bounds = null;
  const mark = scene.spawn();
  camera.follow(mark, { deadZone: [0, 0], smoothing: '500ms' });
  mark.position.x = 100;
  game.step(30);
  assertNear(camera.position.x, 100 * (1 - 1 / Math.E));
  mark.teleport([500, 0]);
  assert.equal(camera.position.x, 500);
  mark.destroy();
  game.step();
  assert.equal(camera.target, null);
});

test('new bounds move a camera only as far as they must', async (t) => {
  const { scene } = await newGame(t, { size: [100, 100] });
  const hero = scene.spawn();
  scene.camera.follow(hero, { smoothing: 1 });
  hero.position = [40, 40];
  scene.camera.bounds = { x: -999, y: -30, width: 2000, height: 2000 };
  assert.deepEqual([...scene.camera.position], [0, 20]);
});

test('a scene stays on show through a change of camera', async (t) => {
  const { game, scene } = await newGame(t);
  const spare = scene.createCamera();
  scene.camera.destroy();
  assert.equal(game.screens.get('default').sections[0].camera, spare);
  spare.destroy();
  scene.createCamera();
  assert.deepEqual([game.scene, scene.active], [scene, true]);
});

test('scenes follow the view when a section is turned to another, or the current screen is destroyed', async (t) => {
  const { game, scene } = await newGame(t);
  const [second, third] = [game.createScene('second'), game.createScene('third')];
  const screen = game.createScreen('tv', { sections: [{ scene: second }] });
  const activeAfter = (change) => {
    change();
    game.step();
    return namesOf([scene, second, third].filter(({ active }) => active)).join();
  };
  const changes = [
    () => game.show(screen),
    () => (screen.sections[0].camera = third.camera),
    () => screen.destroy(),
  ];
  assert.deepEqual(changes.map(activeAfter), ['second', 'third', 'level']);
});

test('a property that an entity or camera does not have cannot be set', async (t) => {
  const { scene } = await newGame(t);
  const entity = scene.spawn();
  for (const slip of [() => (entity.x = 5), () => (entity.id = 'boss'), () => (scene.camera.x = 4)]) {
    assert.throws(slip, TypeError);
  }
  assert.throws(() => scene.spawn({}, [10, 20]), engineError('INVALID_VALUE', /position: \[x, y\]/));
});

test('two entities differ when they are compared as data, and JSON shows their ids', async (t) => {
  const { scene } = await newGame(t);
  const [first, second] = [scene.spawn(), scene.spawn()];
  assert.notDeepEqual(first, second);
  assert.equal(JSON.stringify([first, second]), `[{"id":${first.id}},{"id":${second.id}}]`);
});

test('loads that are started together take effect in the order of their calls', async (t) => {
  const map = (tilesets) => `<map width="1" height="1" tilewidth="8" tileheight="8">${tilesets}
    <objectgroup name="o"><object id="1" type="Thing" x="0" y="0"/></objectgroup></map>`;
  const assets = scratchFolder(t, {
    'slow.tmx': map('<tileset firstgid="1" source="set.tsx"/>'),
    'set.tsx': '<tileset name="set" tilewidth="8" tileheight="8"/>',
    'quick.tmx': map(''),
    'things.json': '{ Thing: { components: [Motion] } }',
  });
  const game = await open(t, { assets });
  const scenes = ['missing.tmx', 'slow.tmx', 'quick.tmx'];
  const outcomes = await Promise.allSettled([
    game.loadDefinitions('things.json'),
    ...scenes.map((file) => game.loadScene(file)),
  ]);
  assert.deepEqual(outcomes.map(({ status }) => status[0]).join(''), 'frff');
  assert.deepEqual([...game.scenes.keys(), game.scene.name], ['slow', 'quick', 'slow']);
  assert.equal(game.scenes.get('quick').query('Motion').length, 1);
});

test('a level that is made again takes its place on a screen through its section', async (t) => {
  const { game, scene } = await newGame(t);
  const screen = game.createScreen('play', { sections: [{ scene }, { scene: game.createScene('hud') }] });
  game.show('play');
  game.step();
  scene.destroy();
  const again = game.createScene('level');
  screen.sections[0].scene = again;
  game.step();
  assert.deepEqual([game.scene === again, again.active], [true, true]);
  assert.throws(
    () => (screen.sections[0].scene = again.camera),
    engineError('INVALID_VALUE', /section's scene/),
  );
});

test("a scene that is being destroyed does not find another scene's layer", async (t) => {
  const { game, scene } = await newGame(t);
  scene.createLayer('hud');
  const doomed = game.createScene('doomed');
  let outcome;
  game.defineComponent('Asks', {
    onDestroy() {
      try {
        outcome = doomed.layer('hud').name;
      } catch (error) {
        outcome = error.code;
      }
    },
  });
  doomed.spawn({ components: { Asks: {} } });
  doomed.active = true;
  game.step();
  doomed.destroy();
  assert.equal(outcome, 'UNKNOWN_NAME');
});
