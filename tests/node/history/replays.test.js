import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { arena, floorMap, playRandomly } from '../../support/physics/arena.js';
import { engineError, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { scratchFolder } from '../../support/scratch.js';
import { png } from '../../support/assets/sheets.js';

const throughJson = (game) => JSON.parse(JSON.stringify(game.recording()));

test('a recording replays in a new game, in one with another seed, and in the one that made it', async (t) => {
  const game = await open(t, { ...arena(), record: true, seed: 'lucky' });
  game.input.movePointer(10.1, 1 / 3);
  const hash = playRandomly(game, 400).at(-1);
  const recording = throughJson(game);
  const other = await open(t, arena());
  const hero = other.scene.find('Hero');
  for (const each of [await open(t, { ...arena(), seed: 'lucky' }), other, other, game]) {
    assert.deepEqual(await each.replay(recording), { ticks: 400, hash, warnings: [] });
    assert.deepEqual([each.hash(), each.seed, each.input.pointer.y], [hash, 'lucky', 1 / 3]);
  }
  assert.equal(other.scene.find('Hero'), hero);
  assert.deepEqual(throughJson(game), recording);
});

test('a replay stops at the first tick that differs, and says what has changed', async (t) => {
  const game = await open(t, { ...arena(), record: true });
  game.step(137);
  game.input.press('ArrowRight');
  game.step(50);
  const faster = await open(t, arena({ speed: 121 }));
  await assert.rejects(
    faster.replay(game.recording()),
    engineError('REPLAY_DIVERGED', /at tick 138\./, { tick: 138 }),
  );
  assert.equal(faster.tick, 138);
  assert.equal((await faster.replay(game.recording(), { verify: false })).ticks, 187);

  const older = { ...game.recording(), engine: '0.0.1' };
  await assert.rejects(faster.replay(older), engineError('REPLAY_DIVERGED', /engine version 0\.0\.1/));
  assert.match((await game.replay(older)).warnings[0], /engine version 0\.0\.1/);
});

test('a changed file is named', async (t) => {
  const setup = async (game) => {
    await game.loadDefinitions('things.json');
    game.createScene();
    game.createSystem('maker', {
      components: [{ update: () => game.tick === 9 && game.scene.spawn('Rock') }],
    });
  };
  const folder = (x) =>
    scratchFolder(t, { 'things.json': `{Rock: {components: {Motion: {velocity: [${x}, 0]}}}}` });
  const game = await open(t, { assets: folder(1), setup, record: true });
  game.step(20);
  const other = await open(t, { assets: folder(2), setup });
  await assert.rejects(
    other.replay(game.recording()),
    engineError('REPLAY_DIVERGED', /content .* things\.json/, { tick: 10 }),
  );
});

test('the hook that calls Math.random or reads a clock is named', async (t) => {
  const options = arena({
    onUpdate: (hero, game) => game.tick === 5 && (hero.get('Hero').luck = Math.random()),
  });
  const game = await open(t, { ...options, record: true });
  game.step(10);
  const named = /Hero\.update of the entity "Hero" called Math\.random\(\) at tick 5/;
  // A check has nine bits, so once in 512 runs the difference is seen a tick late.
  const isSeen = (error) => engineError('REPLAY_DIVERGED', named)(error) && [6, 7].includes(error.tick);
  await assert.rejects(game.replay(game.recording()), isSeen);

  const originals = [Math.random, Date, Date.now, performance.now];
  for (const [use, name] of [
    [() => Date.now(), /Date\.now/],
    [() => new Date(), /new Date/],
    [() => performance.now(), /performance\.now/],
  ]) {
    const strict = await open(t, { ...arena({ onUpdate: () => (new Date(0), use()) }), strict: true });
    assert.throws(() => strict.step(), engineError('HOOK_FAILED', name));
  }
  assert.deepEqual([Math.random, Date, Date.now, performance.now], originals);
});

test("a player's crash fails the replay at the same tick", async (t) => {
  const options = arena({ onUpdate: (hero) => assert.ok(hero.position.x < 300, 'off the edge') });
  const game = await open(t, { ...options, record: true });
  game.input.press('ArrowRight');
  let tick;
  assert.throws(
    () => game.step(500),
    (error) => (tick = error.tick) > 50,
  );
  const other = await open(t, options);
  await assert.rejects(other.replay(throughJson(game)), engineError('HOOK_FAILED', /off the edge/, { tick }));
});

test('changes made from outside the hooks are replayed at their ticks', async (t) => {
  const game = await open(t, { ...arena(), record: true });
  const { scene } = game;
  const hero = scene.find('Hero');
  const early = scene.spawn('Ball');
  game.step(10);
  hero.position.x += 30;
  hero.get('Hero').shots = 5;
  hero.get('Hero').last = scene.spawn('Ball', { position: [game.random() * 100, 0] });
  hero.position.y -= 9;
  hero.name = 'Renamed';
  game.step(10);
  early.destroy();
  game.defineComponent('Tag', { fields: { kind: { type: 'enum', options: ['a', 'b'] }, on: false } });
  Object.assign(hero.add('Tag'), { kind: 'b', on: true });
  game.systems.get('census').activate();
  game.timeScale = 0.5;
  game.step(10);
  hero.get('Hero').luck = 2;
  const other = await open(t, arena());
  const held = other.scene.find('Hero');
  await other.replay(throughJson(game));
  assert.deepEqual([other.hash(), held.name, held.get('Tag').kind], [game.hash(), 'Renamed', 'b']);
});

test('a game that is built outside setup replays in one that was built the same way, and no other', async (t) => {
  const build = async (x, options) => {
    const game = await open(t, options);
    game.defineComponent('Drift', { update: (entity) => (entity.position.y += game.random()) });
    game.createScene().spawn({ position: [x, game.random()], components: ['Drift'] });
    return game;
  };
  const game = await build(1, { record: true, seed: 4 });
  game.step(30);
  for (const options of [{ seed: 4 }, { seed: 4, record: true }, { seed: 5 }])
    assert.equal((await (await build(1, options)).replay(throughJson(game))).hash, game.hash());
  await assert.rejects(
    (await build(2, { seed: 4 })).replay(throughJson(game)),
    engineError('REPLAY_DIVERGED', /./, { tick: 0 }),
  );
  await assert.rejects(
    (await open(t, {})).replay(throughJson(game)),
    engineError('REPLAY_DIVERGED', /component "Drift"/),
  );
});

/** At tick 10 a hook loads the next level, and in it spawns a sprite whose collider takes the image's size. */
function twoLevels(t) {
  const folder = scratchFolder(t, {
    'cave.tmj': floorMap(),
    'tiles.png': png(32, 16),
    'crate.png': png(12, 20),
  });
  const calls = { arrived: 0, failed: 0 };
  const options = {
    assets: folder,
    setup(game) {
      const menu = game.createScene('menu');
      const arrive = (cave) => {
        calls.arrived++;
        game.show(cave);
        menu.destroy();
        const image = pathToFileURL(`${folder}/crate.png`);
        cave.spawn({
          name: 'Crate',
          image,
          position: [40, 0],
          components: ['Body', 'Collider'],
        }).position.x += 1;
      };
      const update = () => {
        if (game.tick === 3) game.loadScene('none.tmj').catch(() => (calls.failed++, game.random()));
        if (game.tick === 10)
          game.loadScene('cave.tmj', { gravity: [0, 500], solid: ['Ground'] }).then(arrive);
      };
      game.createSystem('story', { components: [{ update }] });
    },
  };
  return { options, calls };
}

/** Until 120 ticks after both loads have ended, however long the disk takes over either. */
async function playThrough(game, calls) {
  const hashes = [game.hash()];
  for (let left = 120; left > 0; left -= Number(calls.failed > 0 && game.assets.has('crate.png'))) {
    game.step();
    hashes.push(game.hash());
    await new Promise(setImmediate);
  }
  return hashes;
}

test('loads that finish in mid-run finish at the same ticks in a replay and a seek', async (t) => {
  const { options, calls } = twoLevels(t);
  const game = await open(t, { ...options, record: true });
  const hashes = await playThrough(game, calls);
  const crate = game.scene.find('Crate');
  assert.equal(Math.round(crate.position.y), 38);
  const other = await open(t, options);
  await other.replay(throughJson(game));
  assert.deepEqual([other.hash(), calls], [hashes.at(-1), { arrived: 2, failed: 2 }]);

  const random = seeded(3);
  const ticks = [
    0,
    11,
    hashes.length - 1,
    11,
    12,
    ...Array.from({ length: 40 }, () => Math.floor(random() * hashes.length)),
  ];
  for (const tick of [...ticks, hashes.length - 1]) {
    await game.seek(tick);
    assert.equal(game.hash(), hashes[tick], `tick ${tick}`);
  }
  assert.equal(game.scene.find('Crate'), crate);

  await game.seek(11);
  assert.equal(game.assets.has('crate.png'), false);
  await playThrough(game, calls);
  assert.equal(Math.round(game.scene.find('Crate').position.y), 38);
  const [recording, hash] = [throughJson(game), game.hash()];
  assert.equal((await other.replay(recording)).hash, hash);
});

test('saves that hooks restore, and one that setup restores, are part of the recording', async (t) => {
  const donor = await open(t, arena());
  playRandomly(donor, 50);
  const base = arena({
    onUpdate(_, game) {
      if (game.input.pressed('KeyS')) game.slots.save('quick');
      if (game.input.pressed('KeyL')) game.slots.restore('quick').catch(() => {});
    },
  });
  const setup = (game) => (base.setup(game), game.restore(donor.save()));
  const game = await open(t, { ...base, setup, record: true });
  for (const code of ['KeyL', 'KeyS', 'KeyL', 'KeyL']) {
    playRandomly(game, 20);
    game.input.press(code);
    game.input.release(code);
    game.step();
    await new Promise(setImmediate);
  }
  game.step(5);
  assert.equal(game.tick, 50 + 42 + 5);
  const other = await open(t, base);
  assert.equal((await other.replay(throughJson(game))).hash, game.hash());
  assert.deepEqual(await other.slots.list(), []);
});

test('ten minutes of busy keyboard play take under 100 kB', async (t) => {
  const game = await open(t, { record: true, setup: (game) => void game.createScene() });
  const random = seeded(1);
  const codes = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'KeyX'];
  for (let tick = 0; tick < 36_000; tick += 3) {
    game.input[random() < 0.5 ? 'press' : 'release'](codes[Math.floor(random() * codes.length)]);
    game.step(3);
  }
  const text = JSON.stringify(game.recording());
  assert.ok(text.length < 100_000, `${text.length} bytes`);
  assert.equal((await game.replay(text)).ticks, 36_000);
});

test('a damaged or newer recording is refused by name, and changes nothing', async (t) => {
  const game = await open(t, { ...arena(), record: true });
  const hash = playRandomly(game, 60).at(-1);
  const good = throughJson(game);
  const refusals = [
    [JSON.stringify(good).slice(0, 99), 'INVALID_RECORDING', /cut off/],
    [JSON.parse(game.save()), 'INVALID_RECORDING', /"format"/],
    [{ ...good, version: 3 }, 'UNSUPPORTED', /format 3/],
    [{ ...good, seed: null }, 'INVALID_RECORDING', /"seed"/],
    [{ ...good, ticks: 90 }, 'INVALID_RECORDING', /"checks"/],
    [{ ...good, events: `${good.events}!` }, 'INVALID_RECORDING', /"events"/],
    [{ ...good, changes: [7] }, 'INVALID_RECORDING', /"changes"/],
  ];
  for (const [given, code, message] of refusals)
    await assert.rejects(game.replay(given), engineError(code, message));
  assert.equal(game.hash(), hash);
  const plain = await open(t, arena());
  assert.throws(() => plain.recording(), engineError('INVALID_OPERATION', /record: true/));
});
