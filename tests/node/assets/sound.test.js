import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { assertNear, engineError, newGame, open } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';
import { wave } from '../../support/assets/waves.js';

const files = Object.fromEntries(['a', 'b', 'hum'].map((name) => [`${name}.wav`, wave([0.5])]));
const soundGame = (t) => newGame(t, { size: [400, 200], assets: scratchFolder(t, files), onError() {} });
const heard = (game) => game.sound.playing.map(({ sound, volume }) => [sound, volume]);

test('effects are recorded with their tick, and leave the hash alone', async (t) => {
  const { game, scene } = await soundGame(t);
  game.defineComponent('Bell', {
    update() {
      if (game.tick === 2) game.sound.play('./a.wav', { volume: 0.5, rate: 2, pan: -1, group: 'bells' });
    },
  });
  scene.spawn({ components: { Bell: {} } });
  game.step(5);
  assert.deepEqual(game.sound.played, [
    { tick: 2, kind: 'effect', sound: 'a.wav', group: 'bells', volume: 0.5, rate: 2, pan: -1 },
  ]);
  const hash = game.hash();
  for (let i = 0; i < 1500; i++) game.sound.play('b.wav', { volume: i / 1500 });
  assert.equal(game.hash(), hash);
  assert.equal(game.sound.played.length, 1000);
  assert.equal(game.sound.played[0].volume, 500 / 1500);
});

test('a placed effect is panned by the screen, and fades outside the view', async (t) => {
  const { game, scene } = await soundGame(t);
  const at = (where, options) => {
    game.sound.play('a.wav', { at: where, ...options });
    const { volume, pan } = game.sound.played.at(-1);
    return [volume, pan];
  };
  assertNear(at([200, 100]), [1, 0]);
  assertNear(at(scene.spawn({ position: [100, 0] })), [1, -0.5]);
  assertNear(at([550, 100]), [0.5, 1]);
  assertNear(at([550, 100], { range: 100 }), [0, 1]);
  scene.camera.rotation = Math.PI;
  scene.camera.zoom = 2;
  assertNear(at([150, 100]), [1, 0.5]);
  assertNear(at(game.createScene('elsewhere').spawn({ position: [200, 100] })), [0, 0]);
});

test('in a split screen the nearer half hears, and the minimap does not', async (t) => {
  const { game, scene } = await soundGame(t);
  const section = (looksAt, size, position, scale = 1) => ({
    camera: scene.createCamera({ size, position: looksAt }),
    position,
    scale,
  });
  const sections = [
    section([0, 0], [200, 200], [100, 100]),
    section([2000, 0], [200, 200], [300, 100]),
    section([1000, 0], [4000, 4000], [200, 100], 0.01),
  ];
  game.show(game.createScreen('split', { sections }));
  game.step();
  for (const x of [0, 2000, 1000]) game.sound.play('a.wav', { at: [x, 0] });
  assert.deepEqual(
    game.sound.played.map(({ volume, pan }) => (volume > 0 ? pan : 'silent')),
    [-0.5, 0.5, 'silent'],
  );
});

test('music is state: the same piece goes on, and another replaces it', async (t) => {
  const { game } = await soundGame(t);
  const { sound } = game;
  const silent = game.hash();
  assert.equal(sound.music, null);
  sound.playMusic('a.wav', { fade: '500ms' });
  assert.notEqual(game.hash(), silent);
  game.step(3);
  sound.playMusic('a.wav', { volume: 0.5 });
  assert.deepEqual(heard(game), [['a.wav', 0.5]]);
  sound.playMusic('a.wav', { restart: true });
  sound.playMusic('b.wav');
  assert.deepEqual(
    sound.played.map(({ tick, kind, sound, group }) => `${tick} ${kind} ${sound} ${group}`),
    ['0 music a.wav music', '3 music a.wav music', '3 music b.wav music'],
  );
  sound.musicPaused = true;
  assert.deepEqual([sound.music, heard(game)], ['b.wav', []]);
  sound.stopMusic();
  assert.deepEqual([sound.music, sound.musicPaused], [null, false]);
});

test('a loop sounds while its entity runs, at the product of its volumes', async (t) => {
  const { game, scene } = await soundGame(t);
  const { sound } = game;
  const fan = scene.spawn({ components: { SoundLoop: { sound: 'hum.wav', volume: 0.5, group: 'room' } } });
  sound.playMusic('a.wav');
  sound.volume = 0.5;
  sound.setVolume('room', 0.25);
  assert.deepEqual([sound.getVolume('room'), sound.getVolume('music')], [0.25, 1]);
  assert.deepEqual(heard(game), [
    ['a.wav', 0.5],
    ['hum.wav', 0.0625],
  ]);
  sound.stopMusic();
  assert.equal(sound.playing[0].entity, fan);
  scene.active = false;
  assert.deepEqual(heard(game), []);
  scene.active = true;
  sound.muted = true;
  assert.deepEqual(heard(game), [['hum.wav', 0]]);
  fan.destroy();
  assert.deepEqual(heard(game), []);
});

test('a sound that a scene names is loaded with it, and a missing one fails the set-up', async (t) => {
  const { game, scene } = await soundGame(t);
  scene.spawn({ components: { SoundLoop: { sound: 'hum.wav' } } });
  const assets = scratchFolder(t, { ...files, 'level.json': scene.serialize() });
  const other = await open(t, { assets, setup: (other) => other.loadScene('level.json') });
  assert.equal(other.assets.get('hum.wav').format, 'wav');
  await assert.rejects(
    createGame({ assets, setup: (game) => game.sound.playMusic('gone.ogg') }),
    engineError('LOAD_FAILED', /gone\.ogg/),
  );
  game.assets.supply('beep', wave([1]));
  assert.equal((await game.assets.load('beep')).format, 'wav');
});

test('bad options are refused by name, and change nothing', async (t) => {
  const { game, scene } = await soundGame(t);
  const { sound } = game;
  const hash = game.hash();
  const refusals = [
    [() => sound.play('a.wav', { volum: 1 }), 'UNKNOWN_KEY', /Did you mean "volume"/],
    [() => sound.play('a.wav', { rate: 0 }), 'INVALID_VALUE', /rate must be at least/],
    [() => sound.play('a.wav', { pan: NaN }), 'INVALID_VALUE', /pan must be a finite number/],
    [() => sound.play('a.wav', { at: scene }), 'INVALID_VALUE', /at must be/],
    [() => sound.play('a.wav', { at: 'here' }), 'INVALID_VALUE', /at must be a vector/],
    [() => sound.play('hero.png'), 'INVALID_VALUE', /a sound file/],
    [() => sound.playMusic('a.wav', { fade: 'slow' }), 'INVALID_VALUE', /fade must be a duration/],
    [() => sound.stopMusic({ fade: -1 }), 'INVALID_VALUE', /fade must be at least 0/],
    [() => sound.setVolume('musik', 1), 'UNKNOWN_NAME', /Did you mean "music"/],
    [() => (sound.volume = 50), 'INVALID_VALUE', /from 0 to 1/],
  ];
  for (const [call, code, message] of refusals) assert.throws(call, engineError(code, message));
  assert.deepEqual([game.hash(), sound.played], [hash, []]);
});

test('a restore or a rewind brings back music, loops and volumes, and plays no effect', async (t) => {
  const setup = (game) => {
    game.defineComponent('Ticking', { update: () => game.sound.play('a.wav') });
    game
      .createScene()
      .spawn({ components: { Ticking: {}, SoundLoop: { sound: 'hum.wav' } } }, { name: 'clock' });
  };
  const assets = scratchFolder(t, files);
  const [game, fresh] = await Promise.all(
    [true, false].map((record) => createGame({ assets, setup, record })),
  );
  t.after(() => [game, fresh].forEach((each) => each.destroy()));
  game.step(2);
  game.sound.playMusic('b.wav');
  game.sound.setVolume('music', 0.5);
  game.step(8);
  const [save, wanted] = [
    game.save(),
    [
      ['b.wav', 0.5],
      ['hum.wav', 1],
    ],
  ];
  game.sound.stopMusic();
  game.scene.find('clock').destroy();
  game.step(10);
  await game.seek(5);
  assert.deepEqual(heard(game), wanted);
  assert.deepEqual(
    game.sound.played.filter(({ kind }) => kind === 'effect').map(({ tick }) => tick),
    [0, 1, 2, 3, 4],
  );
  await fresh.restore(save);
  assert.deepEqual([heard(fresh), fresh.assets.has('b.wav'), fresh.sound.played], [wanted, true, []]);
});

test('a small section is heard if no larger one shows its scene', async (t) => {
  const game = await createGame({ assets: scratchFolder(t, files) });
  t.after(() => game.destroy());
  const [level, radio] = [game.createScene('level'), game.createScene('radio')];
  game.show(game.createScreen('play', { sections: [{ scene: level }, { scene: radio, scale: 0.2 }] }));
  game.step();
  game.sound.play('a.wav', { at: radio.spawn({ position: [400, 300] }) });
  assert.equal(game.sound.played[0].volume, 1);
});
