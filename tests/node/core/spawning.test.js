import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { engineError, newGame, open } from '../../support/games.js';
import { png } from '../../support/assets/sheets.js';

const memories = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...parts) => {
  const made = await instantiate(...parts);
  memories.push(Object.values(made.exports).find((each) => each instanceof WebAssembly.Memory));
  return made;
};
const bytesOfLastGame = () => memories.at(-1).buffer.byteLength;

async function setup(game) {
  game.assets.supply('a.png', png(16, 16));
  await game.assets.load('a.png');
  game.define({
    Spark: { components: { Sprite: { image: 'a.png' }, Transform: { position: [7, 8], rotation: 1 } } },
  });
  game.createScene();
}

test('spawning the same again gives the state that parsing it does', async (t) => {
  // A replay parses every spawn that was made outside hooks.
  const games = [await open(t, { setup }), await open(t, { setup, record: true })];
  for (const { scene } of games) {
    const data = { name: 'Dot', active: true, components: { Motion: { velocity: [1, 2] } } };
    for (let turn = 0; turn < 4; turn++) {
      scene.spawn('Spark');
      scene.spawn('Spark', { position: [turn, -0] });
      scene.spawn('Spark', { position: scene.camera.position, rotation: '90deg' });
      scene.layers[0].spawn({ image: 'a.png', position: { x: 1, y: turn }, rotation: turn }, { rotation: 5 });
      scene.spawn(data);
      if (turn === 2) data.components.Motion.velocity[0] = 9;
    }
    const last = scene.query('Motion').at(-1);
    assert.deepEqual(
      [last.name, last.get('Motion').velocity.x, ...scene.find('Spark').position],
      ['Dot', 9, 7, 8],
    );
    for (const position of [[1, NaN], [1], [1, 2, 3], { x: 1 }, 'here', [undefined, undefined]])
      assert.throws(() => scene.spawn('Spark', { position }), engineError('INVALID_VALUE', /position/));
  }
  for (const game of games) game.step();
  assert.equal((await games[1].replay(games[1].recording())).hash, games[0].hash());
});

test('spawns that differ in their numbers, names and places give the state that parsing them does', async (t) => {
  const defining = async (game) => {
    await setup(game);
    const fields = { count: { type: 'integer' }, speed: { default: 1, max: 50 }, aim: [0, 0] };
    game.defineComponent('Shot', { fields: { ...fields, hue: { type: 'color' }, notes: { type: 'json' } } });
    game.defineComponent('Old', { fields: { n: 0 }, beforeLoad: ({ n }) => ({ n: n * 2 }) });
  };
  const game = await open(t, { setup: defining, record: true });
  const { scene } = game;
  const [low, top] = [scene.layers[0], scene.createLayer('top')];
  const ship = low.spawn();
  const kinds = [
    (n) => [{ components: { Shot: { count: n, speed: n / 2, aim: [-n, n] } } }],
    (n) => [{ image: 'a.png', size: { y: n, x: 3 }, components: { Sprite: { size: [n + 1, n + 2] } } }],
    (n) => [{ components: { Shot: { hue: n } } }],
    (n) => [{ components: { Shot: { notes: [n, n] } } }],
    (n) => [{ components: { Old: { n } } }],
    (n) => [{ components: { Shot: { speed: n } }, properties: { speed: 9 } }],
    (n) => [{ definition: 'Spark', name: `Spark ${n % 3}`, scale: n, components: { Transform: { z: n } } }],
    (n) => ['Spark', { scale: [n, -1], z: -n, name: n % 2 ? '' : 'Other', parent: n % 2 ? ship : null }],
    (n) => [{ layer: top, z: 4 }, { layer: [low, low.name, null, undefined][n % 4] }],
  ];
  for (const kind of kinds) for (const n of [1, 2, 3, 0, 3, 4]) scene.spawn(...kind(n));
  game.step();
  const hash = game.hash();
  assert.equal((await game.replay(game.recording())).hash, hash);
});

test('a spawn that is like an earlier one is checked as fully', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Shot', { fields: { count: { type: 'integer' }, speed: { default: 1, max: 50 } } });
  const shoot = (count, speed, options) => scene.spawn({ components: { Shot: { count, speed } } }, options);
  for (const n of [1, 2, 3]) assert.equal(shoot(n, n).get('Shot').count, n);
  const [other, gone] = [game.createScene('other'), scene.spawn()];
  gone.destroy();
  const slips = [
    [/count/, 1.5, 1],
    [/count/, 2 ** 31, 1],
    [/speed/, 1, 51],
    [/speed/, 1, NaN],
    [/scale/, 1, 1, { scale: Infinity }],
    [/name/, 1, 1, { name: [5] }],
    [/layer/, 1, 1, { layer: other.layers[0] }],
    [/parent/, 1, 1, { parent: other.spawn() }],
    [/parent/, 1, 1, { parent: gone }],
    [/parent/, 1, 1, { parent: scene.layers[0] }],
    [/parent's layer/, 1, 1, { parent: scene.spawn(), layer: scene.createLayer('top') }],
  ];
  for (const [message, ...values] of slips)
    assert.throws(() => shoot(...values), engineError('INVALID_VALUE', message), String(message));
  assert.equal(scene.query('Shot').length, 3);
  assert.equal(shoot(3, 3).get('Shot').speed, 3);
  const tie = (lower) => scene.spawn({ components: { Joint: { limited: true, lower, upper: 5 } } });
  for (const lower of [1, 2, 3]) tie(lower);
  for (const lower of [6, 6]) assert.throws(() => tie(lower), engineError('INVALID_VALUE', /Joint.lower/));
  assert.equal(tie(4).get('Joint').lower, 4);
});

test('data that was spawned before gets a component that has since shadowed the built-in', async (t) => {
  const { game, scene } = await newGame(t);
  const spawn = () => scene.spawn({ components: ['Motion'] });
  for (let turn = 0; turn < 3; turn++) spawn();
  game.defineComponent('Motion', { fields: { own: 1 } });
  assert.equal(spawn().get('Motion').own, 1);
});

test('a plain sprite that has been drawn takes under 320 bytes of memory, at 10,000 and at 100,000', async (t) => {
  const first = memories.length;
  const game = await open(t, { setup, canvas: createCanvas(1, 1) });
  // The compositor has the second memory.
  const bytes = () => memories[first].buffer.byteLength;
  let count = 0;
  const add = (more) => {
    for (; more > 0; more--) game.scene.spawn({ image: 'a.png', position: [count++, 0] });
    game.step();
    game.render();
  };
  // Memory grows in steps, so only just before one is all of it in use.
  const fillFrom = (least) => {
    add(least - count);
    const full = bytes();
    while (bytes() === full) add(100);
    return { bytes: full, count: count - 100 };
  };
  const [some, many] = [fillFrom(10_000), fillFrom(100_000)];
  const each = (many.bytes - some.bytes) / (many.count - some.count);
  t.diagnostic(`${each} bytes each`);
  assert.ok(each < 320, `${each} bytes each`);
  assert.ok(some.bytes < some.count * 320 + 2e6, `${some.bytes} bytes`);
});

test('memory is flat over 100,000 ticks of spawning and destroying, and 200 changes of scene', async (t) => {
  const game = await open(t, { setup });
  game.defineComponent('Brief', {
    fields: { note: 'some text that is not short' },
    update: (entity) => entity.destroy(),
  });
  const update = () => {
    game.scene.spawn('Spark').add('Brief');
    game.scene.spawn({ name: `Ball ${game.tick}`, components: ['Body', 'Collider', 'Brief'] });
  };
  game.createSystem('fountain', { query: ['Brief'], components: [{ update }] });
  const changeScene = () => {
    const [old, next] = [game.scene, game.createScene()];
    for (let index = 0; index < 200; index++)
      next.spawn({ position: [index * 20, 0], image: 'a.png', components: ['Body', 'Collider'] });
    game.show(next);
    game.step(2);
    old.destroy();
  };
  // The heap settles by a few kB, which may happen to cross one step of growth. A leak of two bytes a tick is more.
  const assertFlat = (before) =>
    assert.ok(bytesOfLastGame() - before <= 2 * 65536, `${before} bytes, then ${bytesOfLastGame()}`);
  game.step(2000);
  let before = bytesOfLastGame();
  game.step(100_000);
  assertFlat(before);
  for (let turn = 0; turn < 20; turn++) changeScene();
  before = bytesOfLastGame();
  for (let turn = 0; turn < 200; turn++) changeScene();
  assertFlat(before);
});

test('the first spawn reads getters as later ones do', async (t) => {
  const { scene } = await newGame(t);
  const inheriting = (members) => Object.create(members);
  const xOf = (options) => [1, 2, 3].map(() => scene.spawn({}, options).position.x);
  assert.deepEqual(xOf({ position: inheriting({ x: 3, y: 4 }) }), [3, 3, 3]);
  assert.deepEqual(xOf(inheriting({ position: [5, 5] })), [0, 0, 0]);
});
