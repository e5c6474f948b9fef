// Saves of games whose files are supplied, missing, on their way or very large.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCanvas } from '@napi-rs/canvas';
import { floorMap } from '../../support/physics/arena.js';
import { engineError, newGame, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { scratchFolder } from '../../support/scratch.js';
import { png } from '../../support/assets/sheets.js';

/** A map whose floor is of that tile. */
const floorOf = (gid) => floorMap().replace('1,1,1,1,1,1,1,1]', `${Array(8).fill(gid)}]`);
const tilesOf = (game, scene = 'cave') => game.scenes.get(scene).find('Ground').get('TileMap');

async function digCave(game, gid) {
  game.scenes.get('cave')?.destroy();
  for (const [path, contents] of Object.entries({ 'cave.tmj': floorOf(gid), 'tiles.png': png(32, 16) })) {
    game.assets.release(path);
    game.assets.supply(path, contents);
  }
  return game.loadScene('cave.tmj');
}

test('a map that was supplied in play is in the save, in the recording and in the rewind', async (t) => {
  const game = await open(t, { record: true });
  game.step();
  await digCave(game, 1);
  game.step(50);
  const first = game.save();
  await digCave(game, 2);
  game.step(50);
  const second = game.save();

  const other = await open(t);
  for (const [text, gid] of [
    [first, 1],
    [second, 2],
    [first, 1],
  ]) {
    for (const each of [other, game]) {
      await each.restore(text);
      assert.deepEqual([tilesOf(each).getTile(0, 3), each.save()], [gid, text]);
    }
  }
  game.step(50);
  const replaying = await open(t);
  await replaying.replay(JSON.stringify(game.recording()));
  assert.equal(tilesOf(replaying).getTile(0, 3), 1);
  await game.seek(10);
  assert.equal(tilesOf(game).getTile(0, 3), 1);
  assert.equal(JSON.parse(game.save()).files[0].data, JSON.parse(first).files[0].data);
});

test('what setup supplies is saved only if chance may have shaped it', async (t) => {
  const games = (dig) =>
    Promise.all([1, 2].map((seed) => open(t, { seed, setup: (game) => dig(game, seed) })));
  const generated = await games((game) => digCave(game, game.seed));
  const updated = await games((game, number) => digCave(game, number));
  for (const [old, next] of [generated, updated]) await next.restore(old.save());
  assert.deepEqual(
    [generated, updated].map(([, next]) => tilesOf(next).getTile(0, 3)),
    [1, 2],
  );
});

test('a restore that fails gives the game its own files back', async (t) => {
  const game = await open(t);
  await digCave(game, 1);
  const save = JSON.parse(game.save());
  await digCave(game, 2);
  const hash = game.hash();
  const [map, image] = save.files;
  const damaged = [
    [{ ...image, path: map.path }, /cave\.tmj/],
    [{ ...map, data: map.data.slice(0, 8) }, /file "cave\.tmj" is damaged/],
  ];
  for (const [file, message] of damaged) {
    await assert.rejects(game.restore(JSON.stringify({ ...save, files: [file] })), message);
    assert.deepEqual([game.hash(), tilesOf(game).getTile(0, 3)], [hash, 2]);
  }
  game.step();
});

test('an image that was drawn in play comes back with its pixels', async (t) => {
  const canvas = createCanvas(8, 8);
  const [game, other] = [
    await open(t, { canvas: createCanvas(8, 8), size: [8, 8] }),
    await open(t, { canvas, size: [8, 8] }),
  ];
  const flag = createCanvas(8, 8);
  Object.assign(flag.getContext('2d'), { fillStyle: '#c86432' }).fillRect(0, 0, 8, 8);
  game.assets.supply('flag', flag);
  game.createScene().spawn({ image: 'flag', position: [4, 4] });
  await other.restore(game.save());
  other.render();
  assert.deepEqual([...canvas.getContext('2d').getImageData(4, 4, 1, 1).data], [200, 100, 50, 255]);
});

test('a map that was missing at the save does not refuse the restore', async (t) => {
  const errors = [];
  const { game } = await newGame(t, { onError: ({ code }) => errors.push(code) });
  await digCave(game, 1);
  game.assets.release('cave.tmj');
  await game.restore(game.save());
  assert.deepEqual([game.scenes.has('cave'), errors], [true, ['LOAD_FAILED']]);
});

/** A game whose state "loading" has this `enter`, which is to lead to "play". */
const loadingGame = (t, enter) =>
  open(t, {
    setup(game) {
      for (const name of ['one', 'two'])
        game.assets.supply(`${name}.json`, '{"format":"orrery-scene","version":1}');
      game.defineComponent('Toll', { fields: { paid: 0 } });
      const toll = game.createScene('first').spawn({ name: 'Toll' }).add('Toll');
      game.states.define('loading', { enter: () => enter(game, toll) });
      game.states.define('play', { screen: 'one' });
    },
  });

async function playOn(game) {
  for (let tick = 0; tick < 200 && game.states.current?.name !== 'play'; tick++) {
    game.step();
    await sleep(1);
  }
  return [game.states.current?.name, game.scenes.get('first').find('Toll').get('Toll').paid];
}

const load = async (game, ...names) => {
  for (const name of names) await game.loadScene(`${name}.json`);
  game.states.go('play');
};

const autosaves = {
  'before a load': [0, (game) => void (game.slots.save('auto'), load(game, 'one'))],
  'after paying a toll': [
    1,
    (game, toll) => void (toll.paid++, game.slots.save('auto'), load(game, 'one', 'two')),
  ],
  'and awaited before a load': [0, async (game) => (await game.slots.save('auto'), load(game, 'one'))],
  'and awaited after paying a toll': [
    1,
    async (game, toll) => (toll.paid++, await game.slots.save('auto'), load(game, 'two', 'one')),
  ],
};
for (const [when, [paid, enter]] of Object.entries(autosaves)) {
  test(`a slot that is saved ${when} restores into a game that goes on, and does nothing twice`, async (t) => {
    const game = await loadingGame(t, enter);
    game.states.go('loading');
    assert.deepEqual(await playOn(game), ['play', paid]);
    await game.slots.restore('auto');
    assert.deepEqual(await playOn(game), ['play', paid]);
  });
}

test('save() in a state that only waits for a load gives a game that enters it again', async (t) => {
  const enter = (game) => load(game, 'one');
  const [game, other] = [await loadingGame(t, enter), await loadingGame(t, enter)];
  game.states.go('loading');
  game.step();
  const text = game.save();
  await other.restore(text);
  assert.equal(other.save(), text);
  assert.deepEqual(await playOn(other), ['play', 0]);
});

test('save() refuses while other code waits for a load, and holds a load that none waits for', async (t) => {
  const game = await loadingGame(t, (own, toll) => (toll.paid++, load(own, 'one')));
  game.states.go('loading');
  game.step();
  assert.throws(() => game.save(), engineError('INVALID_OPERATION', /waiting for "one\.json".*slots\.save/));
  await playOn(game);

  const loading = game.loadScene('two.json', { name: 'second' });
  const text = game.save();
  await loading;
  const other = await loadingGame(t, () => {});
  await other.restore(text);
  await other.loadScene('one.json');
  assert.deepEqual([...other.scenes.keys()], ['first', 'one', 'second', 'one 2']);
});

test('edited tiles of every sort come back, at about a character each', async (t) => {
  const [game, other] = [await open(t), await open(t)];
  game.assets.supply('tiles.png', png(1600, 16));
  game.assets.supply(
    'cave.tmj',
    floorMap().replace('"tilecount":2,"columns":2', '"tilecount":100,"columns":100'),
  );
  await game.loadScene('cave.tmj');
  const random = seeded(1);
  const empty = game.save().length;
  const cells = [];
  const paint = (x, y, gid) => void (tilesOf(game).setTile(x, y, gid), cells.push([x, y, gid]));
  for (let y = -100; y < 0; y++) for (let x = -50; x < 50; x++) paint(x, y, 1 + Math.floor(random() * 60));
  assert.ok(game.save().length - empty < 1.2 * cells.length);
  for (let x = 0; x < 300; x++) paint(x, 7, x < 100 ? x + 1 : 5 + 2 ** 31);
  paint(2, 3, 0);
  paint(2 ** 24 - 1, -(2 ** 24), 9);
  await other.restore(game.save());
  const tiles = tilesOf(other);
  assert.deepEqual(
    cells.map(([x, y]) => [x, y, tiles.getTile(x, y)]),
    cells.map(([x, y, gid]) => [x, y, gid % 2 ** 31]),
  );
  assert.deepEqual([other.hash(), tiles.getTile(3, 3), tiles.getTile(0, 8)], [game.hash(), 1, 0]);

  const text = game.save().replace(/("blocks":\[\[-?\d+,-?\d+,")/, '$1*');
  await assert.rejects(other.restore(text), engineError('INVALID_SAVE', /block of edited tiles/));
});

test('a game that is too large to save says so, and goes on', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Book', { fields: { text: 'x'.repeat(2 ** 20) } });
  const books = Array.from({ length: 257 }, () => scene.spawn({ components: ['Book'] }));
  assert.throws(() => game.save(), engineError('LIMIT_EXCEEDED', /256 MiB/));
  for (const book of books.slice(1)) book.destroy();
  await game.restore(game.save());
  assert.equal(scene.query('Book').length, 1);
});

test('a file of setup that play has released or replaced comes back with an earlier save', async (t) => {
  const setup = (game) => digCave(game, 1);
  const game = await open(t, { setup, record: true });
  game.step(50);
  const text = game.save();
  await digCave(game, 2);
  await game.restore(text);
  assert.deepEqual([tilesOf(game).getTile(0, 3), game.save()], [1, text]);
  game.step(50);
  game.scenes.get('cave').destroy();
  for (const path of ['cave.tmj', 'tiles.png']) game.assets.release(path);
  await game.restore(text);
  game.step(5);
  const replaying = await open(t, { setup });
  await replaying.replay(JSON.stringify(game.recording()));
  for (const each of [game, replaying]) assert.equal(tilesOf(each).getTile(0, 3), 1);
});

test('a file on disk that play has supplied anew comes back with an earlier save', async (t) => {
  const assets = scratchFolder(t, { 'cave.tmj': floorOf(1), 'tiles.png': png(32, 16) });
  const game = await open(t, { assets });
  await game.loadScene('cave.tmj');
  const text = game.save();
  await digCave(game, 2);
  await game.restore(text);
  assert.deepEqual([tilesOf(game).getTile(0, 3), game.save()], [1, text]);
});

test('a canvas that is drawn on again straight after it was supplied is saved as it was', async (t) => {
  const [game, other] = await Promise.all([1, 2].map(() => open(t, { canvas: createCanvas(8, 8) })));
  const context = createCanvas(1, 1).getContext('2d');
  for (const color of ['red', 'blue']) {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    game.assets.supply(color, context.canvas);
  }
  await other.restore(game.save());
  context.drawImage(await other.assets.load('red', { type: 'image' }), 0, 0);
  assert.deepEqual([...context.getImageData(0, 0, 1, 1).data], [255, 0, 0, 255]);
});

test('definitions that play loaded come with a save, and may be loaded again', async (t) => {
  const assets = scratchFolder(t, {
    'cave.json': '{ Bat: { components: { Motion: { velocity: [7, 0] } } } }',
  });
  const setup = (game) => void game.createScene();
  const [game, other] = [await open(t, { assets, setup }), await open(t, { assets, setup, record: true })];
  game.step();
  await game.loadDefinitions('cave.json');
  await other.restore(game.save());
  assert.equal(other.save(), game.save());
  assert.equal(other.scene.spawn('Bat').get('Motion').velocity.x, 7);
  await other.loadDefinitions('cave.json');
  other.step();
  await (await open(t, { assets, setup })).replay(other.recording());

  const errors = [];
  await (await open(t, { setup, onError: (error) => errors.push(error) })).restore(game.save());
  assert.ok(errors.length === 1 && engineError('LOAD_FAILED', /cave\.json/)(errors[0]));
});

test('a damaged load in a save is refused', async (t) => {
  const { game } = await newGame(t);
  for (const load of [['@asset'], ['@scene', 'cave.tmj', 'x'], ['@scene', 'cave.tmj', 'null']]) {
    const text = JSON.stringify({ ...JSON.parse(game.save()), loads: [load] });
    await assert.rejects(game.restore(text), engineError('INVALID_SAVE', /"loads"/));
  }
});

test('what play loaded is loaded after a restore, unless it was released', async (t) => {
  const assets = scratchFolder(t, { 'kept.txt': 'Hello', 'freed.txt': 'Bye' });
  const [game, other] = [await open(t, { assets }), await open(t, { assets })];
  await game.assets.load(['kept.txt', 'freed.txt']);
  game.assets.release('freed.txt');
  await other.restore(game.save());
  assert.deepEqual([other.assets.get('kept.txt'), other.assets.has('freed.txt')], ['Hello', false]);
  assert.equal(other.save(), game.save());
});

test('a supplied file that was released stays in saves while a map uses it', async (t) => {
  const [game, other] = [await open(t), await open(t)];
  await digCave(game, 2);
  game.assets.release('tiles.png');
  await other.restore(game.save());
  assert.equal(tilesOf(other).getTile(0, 3), 2);
  game.assets.release('cave.tmj');
  assert.deepEqual(JSON.parse(game.save()).files, []);
});

/** A game whose state "loading" runs `load`, makes a cave and goes on to "play". */
function caveGame(t, load, options) {
  const assets = scratchFolder(t, { 'cave.tmj': floorOf(1), 'tiles.png': png(32, 16), 'a.txt': 'A' });
  const setup = (game) => {
    for (const name of ['title', 'play']) game.states.define(name);
    game.states.define('loading', {
      async enter() {
        await load(game);
        await game.loadScene('cave.tmj', { name: 'cave' });
        game.states.go('play');
      },
    });
    game.states.go('title');
  };
  return open(t, { assets, setup, ...options });
}

async function stepUntil(game, state) {
  while (game.states.current.name !== state) {
    game.step();
    await sleep(1);
  }
}

test('a hook that is waiting for loads does not go on in a game that is restored meanwhile', async (t) => {
  const load = (game) => game.assets.load('a.txt');
  const game = await caveGame(t, load, { record: true });
  const title = game.save();
  game.states.go('loading');
  game.step();
  const loading = game.save();
  await game.restore(title);
  await game.seek(game.tick);
  game.step();
  assert.deepEqual([game.states.current.name, game.scenes.size], ['title', 0]);
  await game.restore(loading);
  game.step();
  await game.restore(loading);
  await stepUntil(game, 'play');
  assert.deepEqual([...game.scenes.keys()], ['cave']);
  await (await caveGame(t, load)).replay(game.recording());
});

test('no save is made while a hook waits for a second asset, or for assets.ready()', async (t) => {
  for (const next of [(assets) => assets.load('tiles.png'), (assets) => assets.ready()]) {
    let refusal;
    const game = await caveGame(t, async ({ assets }) => {
      await assets.load('a.txt');
      queueMicrotask(() => {
        try {
          game.save();
        } catch (error) {
          refusal = error;
        }
      });
      await next(assets);
    });
    game.states.go('loading');
    await stepUntil(game, 'play');
    assert.ok(engineError('INVALID_OPERATION', /waiting for ("tiles.png"|assets) to load/)(refusal));
  }
});
