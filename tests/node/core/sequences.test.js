import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, engineError, open } from '../../support/games.js';

/** Each message is noted as "tick name message", with ticks counted from 1. */
async function stage(t, options) {
  const heard = [];
  const data = [];
  const setup = (game) => {
    game.defineComponent('Ear', {
      onMessage(entity, message, given) {
        heard.push(`${game.tick + 1} ${entity.name} ${message}`);
        data.push(given);
      },
    });
    const scene = game.createScene('level');
    const Animation = { clips: { swing: { frames: [0, 1, 2], rate: 6, repeat: 1 }, idle: [3, 0] } };
    scene.spawn({ name: 'hero', components: { Ear: {}, Sprite: { size: [8, 8], columns: 4 }, Animation } });
    scene.spawn({ name: 'door', components: { Ear: {} } });
  };
  const game = await open(t, { setup, ...options });
  const { scene } = game;
  return { game, scene, hero: scene.find('hero'), door: scene.find('door'), heard, data };
}

const slide = (x, duration, on) => ({ tween: { to: { 'position.x': x }, duration }, on });

test('waits add up exactly, and instant steps share a tick', async (t) => {
  const { game, hero, door, heard } = await stage(t);
  const steps = [{ wait: 0.5 }, { wait: '500ms' }, { send: 'a' }, { wait: 0 }, { send: 'b', to: door }];
  const sequence = hero.sequence(steps, { message: 'end', name: 'intro' });
  game.step(15);
  assertNear([sequence.remaining, sequence.progress], [0.75, 0.25]);
  assert.ok(hero.timer('intro').alive && hero.timer('b').alive);
  game.step(100);
  assert.deepEqual(heard, ['60 hero a', '60 door b', '60 hero end']);
  assert.equal(sequence.alive, false);
});

test('a sequence that repeats does not drift', async (t) => {
  const { game, hero, heard } = await stage(t);
  hero.sequence([{ wait: 0.03 }, slide(1, 0.04), { send: 'beat' }], { repeat: Infinity });
  game.step(60 * 700);
  assert.equal(heard.length, 10_000);
  assert.ok(heard.every((line, index) => parseInt(line) === Math.ceil(((index + 1) * 42) / 10)));
});

test('a tween starts from what its field holds when its step begins', async (t) => {
  const { game, scene, hero, door } = await stage(t);
  const flash = { tween: { from: { 'position.x': 0 }, duration: 1 }, on: door };
  game.sequence([slide(60, 1, 'door'), flash, { tween: { to: { zoom: 3 }, duration: 1 }, on: scene.camera }]);
  game.step(30);
  assertNear(door.position.x, 30);
  game.step(45);
  assertNear(door.position.x, 15);
  game.step(75);
  assertNear([door.position.x, scene.camera.zoom, hero.position.x], [60, 2, 0]);
});

test('all ends with its longest item, and an item may be a list', async (t) => {
  const { game, hero, heard } = await stage(t);
  const lane = [{ wait: 0.25 }, { send: 'half' }, { wait: 1 }];
  const sequence = hero.sequence([{ all: [slide(9, 1), lane, []] }, { send: 'after' }]);
  assertNear(sequence.remaining, 1.25);
  game.step(99);
  assert.deepEqual(heard, ['15 hero half', '75 hero after']);
});

test('until hears what its owner would, and the next wait counts from then', async (t) => {
  const { game, scene, hero, door, heard } = await stage(t);
  const other = game.createScene('other');
  game.states.define('play');
  game.states.go('play');
  game.step();
  const wait = (owner, on) => owner.sequence([{ until: 'go', on }]);
  const waiting = () => [hero, scene, game, game.states.current].map((owner) => wait(owner));
  for (const [sender, alive] of [
    [door, [true, true, true, true, false]],
    [other, [true, true, true, true, true]],
    [hero, [false, true, true, true, true]],
    [scene, [false, false, true, true, false]],
    [game, [false, false, false, false, false]],
  ]) {
    const all = [...waiting(), wait(game, 'door')];
    sender.send('go');
    game.step(2);
    assert.deepEqual(
      all.map((each) => each.alive),
      alive,
    );
  }
  door.sequence([{ until: 'a' }, { until: 'a' }, { until: 'b' }, { wait: 0.5 }, { send: 'end' }]);
  for (const message of ['a', 'b']) door.send(message);
  game.step(9);
  for (const message of ['a', 'b']) door.send(message);
  game.step(99);
  assert.equal(heard.at(-1), '51 door end');
});

test('play waits for a clip that ends, and not for one that loops', async (t) => {
  const { game, hero, heard } = await stage(t);
  hero.get('Animation').endMessage = '';
  const steps = [{ wait: 1 }, { play: 'swing' }, { send: 'swung' }, { play: 'idle' }, { send: 'idle' }];
  hero.sequence([...steps, { play: 'idle', loop: false }, { send: 'once' }]);
  game.step(200);
  assert.deepEqual(heard, ['90 hero swung', '90 hero idle', '102 hero once']);
});

test('skip gives end values, and sends each message once in the order of time', async (t) => {
  const { game, hero, door, heard, data } = await stage(t);
  hero.get('Animation').endMessage = '';
  const late = [{ wait: 2 }, { send: 'late' }, slide(7, 1, door)];
  const early = [{ until: 'never' }, slide(5, 1, door), { send: 'early', data: 1 }];
  const hop = { tween: { by: { 'position.x': 3 }, duration: 1 } };
  const steps = [{ send: 'first' }, slide(10, 1), hop, { all: [late, early] }, { play: 'swing' }];
  const sequence = hero.sequence(steps, { message: 'end', data: 2, repeat: Infinity });
  game.step(10);
  sequence.skip();
  sequence.skip();
  assert.deepEqual([sequence.alive, hero.position.x, door.position.x], [false, 13, 7]);
  assert.equal(hero.get('Sprite').frame, 2);
  game.step(600);
  assert.deepEqual(heard, ['1 hero first', '11 hero early', '11 hero late', '11 hero end']);
  assert.deepEqual(data, [2, 1, 2, 2]);
});

test('timers and tweens can be skipped too', async (t) => {
  const { game, hero, door, heard } = await stage(t);
  hero.every(9, 'ring').skip();
  const yoyo = hero.tween({
    to: { rotation: 2 },
    duration: 1,
    yoyo: true,
    repeat: Infinity,
    message: 'back',
  });
  game.step(30);
  yoyo.skip();
  door.tween({ to: { scale: 0 }, duration: 5, destroy: true }).skip();
  assert.deepEqual([hero.rotation, door.alive], [0, false]);
  game.step(999);
  assert.deepEqual(heard, ['1 hero ring', '31 hero back']);
});

test('a sequence can be paused, replaced and cancelled, and may run in real time', async (t) => {
  const { game, hero, heard } = await stage(t);
  const say = (send, options) => hero.sequence([{ wait: 0.5 }, { send }], options);
  say('replaced', { name: 'talk' });
  const paused = say('paused', { name: 'talk' });
  paused.paused = true;
  say('cancelled').cancel();
  say('by message');
  hero.cancelTimers('by message');
  say('real', { realTime: true });
  say('scaled');
  game.paused = true;
  game.step(30);
  game.paused = false;
  game.step(10);
  paused.paused = false;
  game.step(99);
  assert.deepEqual(heard, ['30 hero real', '60 hero scaled', '70 hero paused']);
});

test('steps whose target has been destroyed are passed over', async (t) => {
  const { game, hero, door, heard } = await stage(t);
  const onDoor = [slide(9, 5, door), { until: 'x', on: door }, { send: 'lost', to: door }, slide(1, 5, door)];
  hero.sequence([...onDoor, { wait: 0.5 }, { send: 'end', to: game }]);
  const spinning = hero.sequence([slide(1, 1, door)], { repeat: Infinity });
  game.step(10);
  door.destroy();
  const hash = game.hash();
  await game.restore(game.save());
  assert.equal(game.hash(), hash);
  game.step(99);
  assert.deepEqual([heard, spinning.alive], [['40 hero end'], true]);
});

test('a bad step is refused with its path, and nothing starts', async (t) => {
  const { game, hero, door } = await stage(t);
  door.destroy();
  const before = game.hash();
  const nested = (depth) => (depth === 0 ? { wait: 1 } : { all: [[nested(depth - 1)]] });
  const circle = { all: [] };
  circle.all.push(circle, circle);
  for (const [step, code, message] of [
    [{ all: [{ wait: -1 }] }, 'INVALID_VALUE', /steps\[1\]\.all\[0\]\.wait/],
    [{ wait: NaN }, 'INVALID_VALUE', /steps\[1\]\.wait/],
    [{ wiat: 1 }, 'UNKNOWN_KEY', /steps\[1\].*"wait"/],
    [{ wait: 1, send: 'a' }, 'UNKNOWN_KEY', /steps\[1\].*"send"/],
    [7, 'INVALID_VALUE', /steps\[1\] must be a step/],
    [{ send: '' }, 'INVALID_VALUE', /steps\[1\]\.send/],
    [slide(1, 1, 'herp'), 'UNKNOWN_NAME', /steps\[1\]\.on.*"hero"/],
    [slide(1, 1, null), 'INVALID_VALUE', /steps\[1\]\.on/],
    [slide(1, 1, door), 'DESTROYED', /steps\[1\]\.on/],
    [{ tween: { to: { size: 1 }, duration: 1 } }, 'UNKNOWN_FIELD', /steps\[1\]\.tween/],
    [{ play: 'swong' }, 'UNKNOWN_NAME', /steps\[1\]\.play.*"swing"/],
    [nested(33), 'LIMIT_EXCEEDED', /32 deep/],
    [circle, 'LIMIT_EXCEEDED', /contain themselves/],
    [{ all: Array(100_000).fill({ wait: 1 }) }, 'LIMIT_EXCEEDED', /100000 steps/],
  ]) {
    const first = { tween: { from: { rotation: 1 }, duration: 1 } };
    assert.throws(() => hero.sequence([first, step]), engineError(code, message));
  }
  assert.throws(
    () => hero.sequence([{ send: 'a' }], { repeat: Infinity }),
    engineError('INVALID_VALUE', /1ms/),
  );
  assert.throws(() => hero.sequence(), engineError('INVALID_VALUE', /list of steps/));
  assert.equal(game.hash(), before);
  hero.sequence([nested(32)]);
  await game.restore(game.save());
});

const cutscene = [
  { all: [slide(50, 0.31, 'door'), [{ wait: 0.1 }, { play: 'swing', on: 'hero' }]] },
  { all: [{ until: 'go' }, { tween: { by: { rotation: 1 }, duration: 0.1, repeat: 2 }, on: 'hero' }] },
  { send: 'end', data: { gold: 3 }, to: 'door' },
];

function perform(game, until) {
  const hashes = [];
  while (game.tick < until) {
    if (game.tick % 50 === 49) game.send('go');
    game.step();
    hashes[game.tick] = game.hash();
  }
  return hashes;
}

test('a save at any tick goes on alike in a new game', async (t) => {
  const first = await stage(t);
  first.game.sequence(cutscene, { repeat: 1 });
  const saves = Array.from({ length: 110 }, (_, tick) => (perform(first.game, tick), first.game.save()));
  const end = perform(first.game, 130)[130];
  assert.equal(first.heard.filter((line) => line.endsWith('door end')).length, 2);
  const { game } = await stage(t);
  for (const save of saves) {
    await game.restore(save);
    assert.equal(perform(game, 130)[130], end);
  }
});

test('sequences and skips replay and rewind', async (t) => {
  const { game } = await stage(t, { record: true });
  const sequence = game.sequence(cutscene, { repeat: Infinity });
  const hashes = perform(game, 70);
  sequence.skip();
  const end = perform(game, 90)[90];
  assert.equal((await (await stage(t)).game.replay(game.recording())).hash, end);
  await game.seek(40);
  assert.deepEqual([game.hash(), sequence.alive], [hashes[40], true]);
  await game.seek(90);
  assert.deepEqual([game.hash(), sequence.alive], [end, false]);
});

test('a save still moves the right entity after an update has changed the ids', async (t) => {
  const release = (extra) => (game) => {
    const scene = game.createScene('level');
    if (extra) scene.spawn({ name: 'lamp' }).after(9, 'flicker');
    scene.sequence([{ until: 'go' }, slide(60, 1, scene.spawn({ name: 'door' }))]);
  };
  const [old, next] = [await open(t, { setup: release(false) }), await open(t, { setup: release(true) })];
  old.step(5);
  await next.restore(old.save());
  next.send('go');
  next.step(31);
  assertNear(next.scene.find('door').position.x, 30);
});
