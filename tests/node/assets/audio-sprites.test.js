import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { EngineError } from 'orrery2d';
import * as dev from '../../../dist/orrery-dev.js';
import { wave } from '../../support/assets/waves.js';
import { orrery, reportsOn } from '../../support/command.js';
import { engineError, newGame, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';

const audio = wave([0.5]);
const listed = ['sfx.wav', 'sfx.ac3'];
const sprite = { jump: [0, 250], hum: [2000, 1500, true] };
const formats = {
  jukebox: {
    resources: listed,
    spritemap: { jump: { start: 0, end: 0.25, loop: false }, hum: { start: 2, end: 3.5, loop: true } },
    autoplay: 'hum',
  },
  howler: { urls: listed, sprite },
  howler2: { src: listed, sprite },
  createjs: {
    src: 'sfx.wav',
    data: {
      audioSprite: [
        { id: 'jump', startTime: 0, duration: 250 },
        { id: 'hum', startTime: 2000, duration: 1500 },
      ],
    },
  },
};
const files = { 'sfx.json': formats.howler2, 'sfx.wav': audio };
const gameWith = (t, more, options) =>
  open(t, { assets: scratchFolder(t, { ...files, ...more }), ...options });

test("each of the tool's formats gives its sounds in seconds", async (t) => {
  for (const [format, data] of Object.entries(formats)) {
    const game = await gameWith(t, { 'sfx.json': data });
    const hum = { name: 'hum', start: 2, end: 3.5, loop: format !== 'createjs' };
    const sounds = [{ name: 'jump', start: 0, end: 0.25, loop: false }, hum];
    await game.assets.load('sfx.json#hum');
    assert.deepEqual(game.assets.get('sfx.json').sounds, sounds, format);
    game.assets.release('sfx.json');
    assert.deepEqual([game.assets.has('sfx.json'), game.assets.has('sfx.json#hum')], [false, false]);
  }
});

test("a game's own data with the same keys stays data", async (t) => {
  const data = { src: 'hero.png', sprite: { idle: [0, 4] } };
  assert.deepEqual(await (await gameWith(t, { 'hero.json': data })).assets.load('hero.json'), data);
});

test('the audio is found wherever the tool was run, and an encoding that is gone is passed over', async (t) => {
  const paths = [
    'public/audio/b.wav',
    'out\\b.wav',
    'C:\\game\\b.wav',
    '/static/b.wav',
    'https:/cdn.invalid/b.wav',
    'sfx.wav',
  ];
  for (const path of paths) {
    const game = await gameWith(t, {
      'audio/b.json': { src: ['b.ogg', path], sprite },
      'audio/b.wav': audio,
    });
    assert.equal((await game.assets.load('audio/b.json')).sounds.length, 2, path);
  }
});

test('a wrong name, lost audio and wrong values are errors that say which', async (t) => {
  const cases = [
    [{}, 'UNKNOWN_NAME', /"sfx.json" has no sound "jmup". Did you mean "jump"\? It has "jump", "hum"\./],
    [{ src: ['a.ogg', 'a.mp3'] }, 'LOAD_FAILED', /there is no "a.ogg", nor "a.mp3"/],
    [{ src: ['a.ac3'] }, 'LOAD_FAILED', /lists no audio that browsers play/],
    [{ src: ['sfx.wav', 'cut.wav'] }, 'LOAD_FAILED', /"cut.wav" as a sound: it is cut off.*\n.*by sfx.json/],
    [{ sprite: { jump: [0] } }, 'INVALID_VALUE', /sfx.json:7:1: The duration of "jump" is missing/],
    [
      { sprite: { jump: ['0', 5] } },
      'INVALID_VALUE',
      /start of "jump" must be a number of at least 0, not "0"/,
    ],
    [
      { spritemap: { a: { start: 2, end: 1 } } },
      'INVALID_VALUE',
      /end of "a" must be a number of at least 2, not 1/,
    ],
    [{ sprite: { ...Array(10_001).fill([0, 1]) } }, 'LIMIT_EXCEEDED', /10,000 sounds/],
  ];
  for (const [changes, code, message] of cases) {
    const game = await gameWith(t, {
      'sfx.json': { ...formats.howler2, ...changes },
      'cut.wav': audio.subarray(0, 99),
    });
    await assert.rejects(game.assets.load('sfx.json#jmup'), engineError(code, message));
    assert.equal(game.assets.has('sfx.json#jmup'), false);
  }
  const game = await gameWith(t);
  assert.throws(() => game.sound.play('sfx.json'), engineError('INVALID_VALUE', /sfx.json#name/));
});

test('a file that is cut off is an error with its place, and a damaged one never crashes', async (t) => {
  const game = await gameWith(t);
  const random = seeded(18);
  const load = async (text) => {
    game.assets.release('x.json');
    game.assets.supply('x.json', text);
    await game.assets.load('x.json#jump');
  };
  for (const text of Object.values(formats).map((data) => JSON.stringify(data, null, 2))) {
    for (let round = 0; round < 40; round++) {
      const at = 1 + Math.floor(random() * (text.length - 1));
      await assert.rejects(load(text.slice(0, at)), engineError('SYNTAX_ERROR', /^x.json:\d+:\d+: /));
      const damaged = text.slice(0, at) + '-0"[{,e'[round % 7] + text.slice(at + 1);
      await load(damaged).catch((error) =>
        assert.ok(error instanceof EngineError && !(error.cause instanceof TypeError), damaged),
      );
    }
  }
});

test('its sounds are effects, music and loops, which save and replay', async (t) => {
  const assets = scratchFolder(t, files);
  const setup = (game) => game.createScene().spawn({ components: { SoundLoop: { sound: 'sfx.json#hum' } } });
  const game = await open(t, { assets, setup, record: true });
  game.sound.play('./sfx.json#jump');
  game.sound.playMusic('sfx.json#jump');
  await game.assets.ready();
  game.step(3);
  assert.deepEqual(
    game.sound.played.map(({ sound }) => sound),
    ['sfx.json#jump', 'sfx.json#jump'],
  );
  for (const carry of [(to) => to.restore(game.save()), (to) => to.replay(game.recording())]) {
    const other = await open(t, { assets, setup });
    await carry(other);
    await other.assets.ready();
    assert.deepEqual(
      other.sound.playing.map(({ sound }) => sound),
      ['sfx.json#jump', 'sfx.json#hum'],
    );
    assert.deepEqual([other.hash(), other.assets.has('sfx.json#jump')], [game.hash(), true]);
  }
});

const project = {
  ...files,
  'package.json': '{"type": "module"}',
  'game.js': `export default { setup(game) { game.createScene().spawn({ components: { SoundLoop: { sound: 'sfx.json#hum' } } }); } };`,
};

test('check counts its sounds, and build ships its audio or refuses', async (t) => {
  const folder = scratchFolder(t, project);
  const [{ kind, ok, sounds }] = await reportsOn(folder);
  assert.deepEqual([kind, ok, sounds], ['audioSprite', true, 2]);
  assert.equal((await orrery('build', folder)).status, 0);
  assert.deepEqual(readFileSync(join(folder, 'dist/sfx.wav')), audio);
  rmSync(join(folder, 'sfx.wav'));
  assert.match((await orrery('build', folder)).stderr, /has lost its audio.*Nothing was written/s);
});

test('hot reload takes a new export, of the JSON or of the audio', async (t) => {
  const folder = scratchFolder(t, project);
  const url = pathToFileURL(`${folder}/`);
  const { default: options } = await import(new URL('game.js', url));
  const game = await dev.createGame({ assets: url, ...options });
  t.after(() => game.destroy());
  dev.trackSources(game, { folder: url, options });
  const change = (path, contents) => {
    writeFiles(folder, { [path]: contents });
    return dev.applyChange(game, { path, kind: 'changed', isModule: false });
  };
  await change('sfx.json', { src: listed, sprite: { hum: [0, 500] } });
  assert.equal(game.assets.get('sfx.json').sounds[0].end, 0.5);
  await assert.rejects(change('sfx.wav', audio.subarray(0, 99)), /cut off/);
  assert.equal(await change('sfx.wav', wave([0.1])), 'applied');
});

test('a long sound gives the game no bytes, since in a page they may not have come', async (t) => {
  const { game } = await newGame(t, {
    assets: scratchFolder(t, { 'long.wav': wave([0.5], 70), 'short.wav': audio }),
  });
  const loaded = await game.assets.load(['long.wav', 'short.wav']);
  assert.deepEqual(
    loaded.map(({ format, bytes }) => [format, bytes.length]),
    [
      ['wav', 0],
      ['wav', audio.length],
    ],
  );
});
