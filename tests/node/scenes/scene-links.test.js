import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { orrery } from '../../support/command.js';
import { newProject } from '../../support/dev.js';
import { engineError, open } from '../../support/games.js';
import { run as runReloading } from '../../support/history/hot-reload.js';
import { fireThenJoin, simple } from '../../support/online/matches.js';
import { scratchFolder } from '../../support/scratch.js';

const sceneOf = (...entities) =>
  JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ name: 'main', entities }] });
const startOf = (scene) => JSON.stringify({ format: 'orrery-start', version: 1, scene });
const linkTo = (scene, link, components) => ({
  name: 'Link',
  components: { ...components, SceneLink: { scene, ...link } },
});
const onGo = { on: 'message', message: 'go' };
const walker = (name, x) => ({
  name,
  components: {
    Transform: { position: [x, 0] },
    Collider: { size: [8, 8] },
    Character: { velocity: [60, 0] },
  },
});

const filesWith = (t, first) =>
  scratchFolder(t, {
    'start.json': startOf('levels/one.json'),
    'levels/one.json': first,
    'levels/two.json': sceneOf(linkTo('one.json', onGo), { name: 'Flag' }),
  });

async function play(t, first, more) {
  const options = { assets: filesWith(t, first), setup: (game) => game.loadScene('start.json'), ...more };
  return { game: await open(t, options), options };
}

async function run(game, ticks) {
  for (let left = ticks; left > 0; left--) {
    game.step();
    await game.assets.ready();
  }
}

const scenesOf = (game) => [...game.scenes.keys()];

test('a link fades out, keeps the screen covered while it loads, and replaces its scene', async (t) => {
  const { game } = await play(t, sceneOf(linkTo('two.json', onGo)));
  const first = game.scene;
  game.send('other');
  game.step(30);
  assert.deepEqual([game.fade, first.name], [0, 'one']);
  game.send('go');
  game.step(8);
  assert.ok(game.fade > 0.4 && game.fade < 0.6 && first.active);
  game.send('go');
  game.step(60);
  assert.deepEqual([game.fade, first.active], [1, false]);
  await game.assets.ready();
  assert.deepEqual([scenesOf(game), game.scene.active, first.alive], [['two'], true, false]);
  game.step(15);
  assert.equal(game.fade, 0);
  game.send('go');
  await run(game, 20);
  assert.deepEqual(scenesOf(game), ['one']);
});

test('a link to its own file starts the level again, under the same name', async (t) => {
  const { game } = await play(t, sceneOf(linkTo('one.json', { ...onGo, fade: 0 }), { name: 'Coin' }));
  game.scene.find('Coin').destroy();
  game.send('go');
  await run(game, 1);
  assert.deepEqual([scenesOf(game), game.scene.name, game.fade], [['one'], 'one', 0]);
  assert.ok(game.scene.find('Coin'));
});

test('a touch counts only from whom the link names', async (t) => {
  const door = (by) => linkTo('two.json', { by, fade: 0 }, { Collider: { size: [8, 8], sensor: true } });
  for (const [by, tick] of [
    ['Hero', 60],
    ['Character', 20],
    ['', 20],
  ]) {
    const { game } = await play(t, sceneOf(door(by), walker('Slime', -20), walker('Hero', -60)));
    await run(game, tick - 15);
    assert.equal(game.scene.name, 'one');
    await run(game, 15);
    assert.equal(game.scene.name, 'two');
  }
});

test('a link for a definition is also for those that derive from it', async (t) => {
  const door = linkTo('two.json', { by: 'Hero', fade: 0 }, { Collider: { size: [8, 8], sensor: true } });
  const setup = (game) => {
    game.define({ Being: { components: {} }, Hero: { parent: 'Being' }, Knight: { parent: 'Hero' } });
    return game.loadScene('start.json');
  };
  const walkers = [
    { ...walker('First', -20), definition: 'Being' },
    { ...walker('Second', -60), definition: 'Knight' },
  ];
  const { game } = await play(t, sceneOf(door, ...walkers), { setup });
  await run(game, 45);
  assert.equal(game.scene.name, 'one');
  await run(game, 15);
  assert.equal(game.scene.name, 'two');
});

test('a button follows its link by mouse, keys and pad', async (t) => {
  const widget = { Box: { anchor: 'center' }, Label: { text: 'Play' }, Button: {}, AutoFocus: {} };
  const uses = [
    (game) => game.ui.click('Play'),
    ...['Enter', 'PadA'].map((code) => (game) => game.input.press(code)),
  ];
  for (const use of uses) {
    const { game } = await play(t, sceneOf(linkTo('two.json', { on: 'click' }, widget)));
    await run(game, 2);
    use(game);
    await run(game, 2);
    for (const code of ['Enter', 'PadA']) game.input.release(code);
    await run(game, 20);
    assert.equal(game.scene.name, 'two');
  }
});

test('a save from any moment of the change goes on to the next scene', async (t) => {
  const { game, options } = await play(t, sceneOf(linkTo('two.json', onGo)));
  game.send('go');
  const saves = [5, 20].map((ticks) => (game.step(ticks), game.save()));
  for (const save of [...saves, (await game.assets.ready(), game.save())]) {
    for (const restored of [await open(t, options), game]) {
      await restored.restore(save);
      await run(restored, 40);
      assert.deepEqual([scenesOf(restored), restored.fade], [['two'], 0]);
    }
  }
});

test('a change of scene replays and rewinds', async (t) => {
  const { game, options } = await play(t, sceneOf(linkTo('two.json', onGo)), { record: true });
  game.send('go');
  game.step(25);
  const loading = game.hash();
  await game.assets.ready();
  game.step(30);
  const end = game.hash();
  assert.equal((await (await open(t, options)).replay(game.recording())).hash, end);
  await game.seek(5);
  assert.deepEqual(scenesOf(game), ['one']);
  await game.seek(55);
  assert.deepEqual([scenesOf(game), game.hash()], [['two'], end]);
  assert.notEqual(loading, end);
  await game.seek(20);
  await run(game, 40);
  assert.deepEqual([scenesOf(game), game.fade], [['two'], 0]);
});

test('a scene that fails to load is reported, and the game goes on where it was', async (t) => {
  const errors = [];
  const assets = filesWith(t, sceneOf(linkTo('two.json', onGo)));
  writeFileSync(join(assets, 'levels/two.json'), sceneOf({ definition: 'Nobody' }));
  const onError = ({ message }) => errors.push(message);
  const options = { assets, record: true, onError, setup: (game) => game.loadScene('start.json') };
  const game = await open(t, options);
  game.send('go');
  await run(game, 40);
  assert.match(errors.join('|'), /^levels\/two.json:1:\d+: [^|]*"Nobody"[^|]*$/);
  assert.deepEqual([scenesOf(game), game.scene.active, game.fade], [['one'], true, 0]);
  assert.equal((await (await open(t, options)).replay(game.recording())).hash, game.hash());
});

test('online, all players change scene at the same tick, and one who joins later gets it', async (t) => {
  const options = simple({
    assets: filesWith(t, sceneOf(linkTo('two.json', onGo))),
    async setup({ game }) {
      game.show(await game.loadScene('start.json'));
    },
    update: ({ game }) => game.input.player(2).pressed('fire') && game.send('go'),
  });
  const games = await fireThenJoin(t, options);
  assert.deepEqual(
    games.map((game) => game.scene.name),
    ['two', 'two', 'two'],
  );
  assert.equal((await (await open(t, options)).replay(games[0].recording())).hash, games[0].hash());
});

test('a start file may be saved in any usual way, and a wrong one names its fault', async (t) => {
  const game = await open(t, { assets: filesWith(t, sceneOf()) });
  const written = `\uFEFF{\r\n  // First\r\n  "format": "orrery-start", "version": 1, "scene": "levels\\\\one.json",\r\n}`;
  game.assets.supply('wide.json', Buffer.from(written, 'utf16le'));
  assert.equal((await game.loadScene('wide.json')).name, 'one');
  for (const [text, code, message] of [
    [startOf('gone.json'), 'LOAD_FAILED', /"gone.json".*asked for by bad.json/s],
    [startOf(3), 'INVALID_SCENE', /^bad.json: "scene" must be the path/],
    [startOf('bad.json'), 'INVALID_SCENE', /not a start file/],
    [startOf('a').replace(':1', ':2'), 'UNSUPPORTED', /"version": 1/],
  ]) {
    game.assets.supply('bad.json', text);
    await assert.rejects(game.loadScene('bad.json'), engineError(code, message));
  }
});

test('check and build name a link or a start file whose scene is missing', async (t) => {
  const folder = await newProject(t);
  writeFileSync(join(folder, 'menu.json'), sceneOf(linkTo('gone.json')));
  for (const command of ['check', 'build']) {
    const { status, stderr } = await orrery(command, folder);
    assert.equal(status, 1);
    assert.match(stderr, /Could not load "gone.json".*menu.json:1:\d+/s);
  }
  for (const name of ['menu.json', 'level.json']) rmSync(join(folder, name));
  assert.match((await orrery('check', folder)).stderr, /Could not load "level.json".*start.json/s);
});

test('a scene that a link has led to follows its file, and another start scene leaves it be', async (t) => {
  const folder = await newProject(t);
  const level = readFileSync(join(folder, 'level.json'), 'utf8');
  const link = '"SceneLink": { "scene": "two.json", "on": "message", "message": "go", "fade": 0 }';
  writeFileSync(join(folder, 'two.json'), level);
  writeFileSync(join(folder, 'three.json'), level);
  writeFileSync(join(folder, 'level.json'), level.replace('"Score": {}', link));
  const { game, edit } = await runReloading(t, folder);
  game.send('go');
  game.step();
  await game.assets.ready();
  await edit('two.json', '[250, 84]', '[240, 84]');
  await edit('start.json', 'level', 'three');
  game.step();
  assert.deepEqual([game.scene.name, [...game.scene.query('Pickup')[1].position]], ['two', [240, 84]]);
});
