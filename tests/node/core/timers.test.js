import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, engineError, newGame } from '../../support/games.js';

/** A game with an entity that notes each message as [the number of its tick from 1, message, data]. */
async function withEar(t, options) {
  const { game, scene } = await newGame(t, options);
  const heard = [];
  game.defineComponent('Ear', {
    fields: { level: { type: 'number', default: 0, min: 0, max: 10 }, count: { type: 'integer' }, word: '' },
    onMessage: (_, message, data) => heard.push([game.tick + 1, message, ...(data ? [data] : [])]),
  });
  const entity = scene.spawn({ components: { Ear: {}, Sprite: { size: [8, 8] } } });
  return { game, scene, entity, heard };
}

/** What `read` gives after each of `count` ticks. */
function samples(game, count, read) {
  return Array.from({ length: count }, () => {
    game.step();
    return Math.round(read() * 1e6) / 1e6;
  });
}

test('a timer of one second fires once, in the sixtieth tick, with its data', async (t) => {
  const { game, entity, heard } = await withEar(t);
  const timer = entity.after('1sec', 'ring', { data: { who: entity } });
  game.step(15);
  assertNear([timer.remaining, timer.progress], [0.75, 0.25]);
  game.step(200);
  assert.deepEqual(heard, [[60, 'ring', { who: entity }]]);
  assert.equal(timer.alive, false);
});

test('a repeating timer does not drift, even when its interval is no whole number of ticks', async (t) => {
  const { game, entity, heard } = await withEar(t);
  entity.every(0.07, 'beat');
  game.step(60 * 700);
  assert.equal(heard.length, 10_000);
  assert.ok(heard.every(([tick], index) => tick === Math.ceil(((index + 1) * 42) / 10)));
});

test('a timer that is faster than the tick fires several times in one, and `times` ends it', async (t) => {
  const { game, entity, heard } = await withEar(t, { tickRate: 10 });
  entity.every('25ms', 'shot', { times: 6 });
  game.step(5);
  assert.deepEqual(
    heard.map(([tick]) => tick),
    [1, 1, 1, 1, 2, 2],
  );
});

test('timers wait while paused or inactive, end with their owner, and a name replaces', async (t) => {
  const { game, scene, entity, heard } = await withEar(t, { tickRate: 10 });
  entity.after(0.1, 'cancelled');
  entity.after(0.1, 'replaced', { name: 'fuse' });
  entity.after(0.3, 'fuse lit', { name: 'fuse' });
  entity.cancelTimers('cancelled');
  entity.timer('fuse').paused = true;
  const doomed = scene.spawn({ components: { Ear: {} } });
  const orphan = doomed.every(0.1, 'never');
  doomed.destroy();
  game.step(5);
  entity.timer('fuse lit').paused = false;
  entity.active = false;
  game.step(5);
  entity.active = true;
  game.step(5);
  assert.deepEqual(heard, [[13, 'fuse lit']]);
  assert.deepEqual([orphan.alive, entity.timer('fuse')], [false, undefined]);
});

test("a scene's timer reaches its entities, and the game's or a camera's reaches everything", async (t) => {
  const { game, scene, heard } = await withEar(t, { tickRate: 10 });
  scene.after(0.1, 'scene');
  game.after(0.2, 'game');
  scene.camera.tween({ to: { zoom: 2 }, duration: 0.3, message: 'camera' });
  game.step(4);
  assert.deepEqual(heard, [
    [1, 'scene'],
    [2, 'game'],
    [3, 'camera'],
  ]);
});

test('a tween moves numbers, integers, angles, vectors, single axes and colours', async (t) => {
  const { game, entity, heard } = await withEar(t);
  entity.get('Sprite').tint = '#000000';
  entity.tween({
    to: { 'position.x': 100, scale: 3, rotation: '90deg', 'Sprite.tint': '#c86400', 'Ear.count': 7 },
    by: { 'Sprite.size': [4, -4] },
    duration: 1,
    message: 'there',
  });
  entity.position.y = 5;
  game.step(15);
  assertNear([...entity.position, ...entity.scale, entity.rotation], [25, 5, 1.5, 1.5, Math.PI / 8]);
  assertNear(entity.get('Sprite').size, [9, 7]);
  assert.deepEqual([entity.get('Sprite').tint, entity.get('Ear').count], ['#321900', 2]);
  game.step(60);
  assert.deepEqual([entity.position.x, entity.get('Sprite').tint, heard], [100, '#c86400', [[60, 'there']]]);
});

test('a colour that fades to transparent keeps its hue', async (t) => {
  const { game, entity } = await withEar(t);
  entity.tween({ from: { 'Sprite.tint': 'red' }, to: { 'Sprite.tint': 'transparent' }, duration: 1 });
  game.step(30);
  assert.equal(entity.get('Sprite').tint, '#ff000080');
});

test('cameras, layers, sections, scenes and systems have tweens too', async (t) => {
  const { game, scene } = await newGame(t);
  const [section] = game.screens.get('default').sections;
  game.defineComponent('Wind', { fields: { speed: 0 } });
  const system = game.createSystem('weather', { components: ['Wind'] });
  scene.camera.tween({ to: { zoom: 3 }, by: { position: [10, 0] }, duration: 1 });
  scene.layers[0].tween({ to: { opacity: 0 }, duration: 1 });
  section.tween({ to: { rotation: 1 }, duration: 1 });
  scene.tween({ to: { gravity: [0, 100] }, duration: 1 });
  system.tween({ to: { 'Wind.speed': 8 }, duration: 1 });
  game.step(30);
  const { zoom, position } = scene.camera;
  assertNear(
    [zoom, position.x, scene.layers[0].opacity, section.rotation, scene.gravity.y, system.get('Wind').speed],
    [2, 405, 0.5, 0.5, 50, 4],
  );
});

test('easings follow their curves, end exactly, and overshoot only within the range', async (t) => {
  const { game, scene, entity } = await withEar(t, { tickRate: 4 });
  const quarter = {
    linear: 0.25, quadIn: 0.0625, quadOut: 0.4375, quadInOut: 0.125, cubicIn: 1 / 64, quartOut: 175 / 256,
    quintInOut: 1 / 64, sineOut: 0.382683, expoIn: 2 ** -7.5, circOut: 0.661438, backIn: -0.064137,
    elasticOut: 0.911612, bounceOut: 0.472656,
  }; // prettier-ignore
  const movers = Object.keys(quarter).map((ease) => {
    const mover = scene.spawn();
    mover.tween({ to: { z: 1 }, duration: 1, ease });
    return mover;
  });
  entity.tween({ to: { 'Ear.level': 10 }, duration: 1, ease: 'backOut' });
  game.step();
  assertNear(
    movers.map(({ z }) => z),
    Object.values(quarter),
    1e-6,
  );
  assert.deepEqual(
    samples(game, 3, () => entity.get('Ear').level),
    [10, 10, 10],
  );
  assert.ok(movers.every(({ z }) => z === 1));
});

test('a delay is waited once, and then each play goes there and back', async (t) => {
  const { game, entity, heard } = await withEar(t, { tickRate: 10 });
  entity.tween({ to: { z: 4 }, duration: 0.2, delay: 0.2, yoyo: true, repeat: 1, message: 'done' });
  assert.deepEqual(
    samples(game, 11, () => entity.z),
    [0, 0, 2, 4, 2, 0, 2, 4, 2, 0, 0],
  );
  assert.deepEqual(heard, [[10, 'done']]);
});

test('steps start where the one before ended, report, and play in reverse for a yoyo', async (t) => {
  const { game, entity, heard } = await withEar(t, { tickRate: 10 });
  const steps = [
    { to: { z: 2 }, duration: 0.2, message: 'corner' },
    { by: { z: 10 }, delay: 0.1, duration: 0.2 },
  ];
  entity.tween({ steps, yoyo: true });
  assert.deepEqual(
    samples(game, 10, () => entity.z),
    [1, 2, 2, 7, 12, 7, 2, 2, 1, 0],
  );
  assert.deepEqual(heard, [
    [2, 'corner'],
    [10, 'corner'],
  ]);
});

test('`from` shows at once and returns to the value that was there', async (t) => {
  const { game, entity } = await withEar(t, { tickRate: 10 });
  entity.tween({ from: { 'Sprite.opacity': 0 }, delay: 0.1, duration: 0.2 });
  assert.equal(entity.get('Sprite').opacity, 0);
  assert.deepEqual(
    samples(game, 3, () => entity.get('Sprite').opacity),
    [0, 0.5, 1],
  );
});

test('a named flash that is set off again returns to the colour from before the first', async (t) => {
  const { game, entity } = await withEar(t);
  entity.get('Sprite').tint = '#ff0000';
  for (let flashes = 0; flashes < 3; flashes++) {
    entity.tween({ from: { 'Sprite.tint': 'white' }, duration: 0.2, name: 'flash' });
    game.step(3);
    await game.restore(game.save());
  }
  game.step(12);
  assert.equal(entity.get('Sprite').tint, '#ff0000');

  entity.tween({ to: { 'Sprite.opacity': 0 }, duration: 1, name: 'fade' });
  game.step(6);
  entity.tween({ from: { 'Sprite.opacity': 0 }, duration: 1, name: 'fade' });
  game.step(60);
  assertNear(entity.get('Sprite').opacity, 0.9);
});

test('a tween outlives a component that it moves, and cancelling leaves fields where they are', async (t) => {
  const { game, entity } = await withEar(t, { tickRate: 10 });
  const tween = entity.tween({ to: { z: 10, 'Sprite.opacity': 0 }, duration: 1, repeat: Infinity });
  game.step(2);
  entity.remove('Sprite');
  game.step(11);
  tween.cancel();
  game.step(5);
  assertNear(entity.z, 3);
});

test('timers, tweens and shakes change the hash, but not a scene file', async (t) => {
  const { game, scene, entity } = await withEar(t);
  const [file, hashes] = [scene.serialize(), new Set([game.hash()])];
  for (const change of [
    () => entity.after(1, 'a'),
    () => (entity.timer('a').paused = true),
    () => scene.layers[0].tween({ to: { opacity: 0 }, duration: 1 }),
    () => scene.camera.shake(),
    () => (game.timeScale = 2),
  ]) {
    change();
    hashes.add(game.hash());
  }
  assert.deepEqual([hashes.size, scene.serialize()], [6, file]);
});

test('a mistake in a timer or tween is named, and changes nothing', async (t) => {
  const { game, entity } = await withEar(t);
  const before = game.hash();
  const tween = (options) => () => entity.tween({ duration: 1, ...options });
  for (const [call, code, message] of [
    [tween({ to: { positon: [1, 1] } }), 'UNKNOWN_FIELD', /Did you mean "position"/],
    [tween({ to: { opacity: 0 } }), 'UNKNOWN_FIELD', /Did you mean "Sprite.opacity"/],
    [tween({ to: { 'Ear.word': 'a' } }), 'INVALID_VALUE', /Ear.word is none of those/],
    [
      tween({ from: { z: 5 }, to: { 'Sprite.opacity': 2 } }),
      'INVALID_VALUE',
      /Sprite.opacity must be at most 1/,
    ],
    [tween({ by: { 'Sprite.tint': 'red' } }), 'INVALID_VALUE', /use "to"/],
    [tween({ to: { position: [1, 1], 'position.x': 2 } }), 'INVALID_VALUE', /two ways at once/],
    [tween({ to: { z: 1 }, ease: 'quadout' }), 'INVALID_VALUE', /Did you mean "quadOut"/],
    [tween({ to: { z: 1 }, ease: 'easeInOut' }), 'INVALID_VALUE', /Did you mean "sineInOut"/],
    [tween({ to: { z: 1 }, ease: 'easeInQuint' }), 'INVALID_VALUE', /Did you mean "quintIn"/],
    [tween({ to: { z: 1 }, ease: 'Back.easeOut' }), 'INVALID_VALUE', /Did you mean "backOut"/],
    [tween({ to: { x: 1 } }), 'UNKNOWN_FIELD', /Did you mean "position.x"/],
    [tween({ to: { z: 1 }, duration: undefined }), 'INVALID_VALUE', /needs a duration/],
    [tween({ to: { z: NaN } }), 'INVALID_VALUE', /to.z must be a finite number/],
    [tween({ to: { z: 1 }, repeat: -1 }), 'INVALID_VALUE', /or Infinity/],
    [tween({ to: { z: 1 }, yoy: true }), 'UNKNOWN_KEY', /Did you mean "yoyo"/],
    [tween({}), 'INVALID_VALUE', /needs fields to move/],
    [() => game.tween({ to: { speed: 1 }, duration: 1 }), 'UNKNOWN_FIELD', /speed/],
    [() => entity.every(0, 'spin'), 'INVALID_VALUE', /at least 1ms/],
    [() => entity.after(-1, 'a'), 'INVALID_VALUE', /duration must be at least 0/],
    [() => entity.after(1, () => 0), 'INVALID_VALUE', /message must be text/],
    [() => (game.timeScale = -1), 'INVALID_VALUE', /timeScale must be at least 0/],
  ]) {
    assert.throws(call, engineError(code, message));
  }
  assert.equal(game.hash(), before);
});

test('the time scale slows hooks, motion, physics and timers, but not ticks or real-time timers', async (t) => {
  const { game, scene, entity, heard } = await withEar(t);
  game.defineComponent('Watch', {
    fields: { seconds: 0 },
    update(_, dt) {
      this.seconds += dt;
    },
  });
  entity.add('Watch');
  entity.add('Motion', { velocity: [100, 0] });
  const ball = scene.spawn({ components: { Body: { velocity: [100, 0] }, Collider: { size: [4, 4] } } });
  entity.after(0.1, 'scaled');
  entity.after(0.1, 'real', { realTime: true });
  game.timeScale = 0.1;
  game.step(600);
  assertNear([game.tick, game.time, entity.get('Watch').seconds, entity.position.x], [600, 1, 1, 100]);
  assertNear(ball.position.x, 100, 0.01);
  assert.deepEqual(heard, [
    [6, 'real'],
    [60, 'scaled'],
  ]);
});

test('a real-time tween brings the time scale back from a standstill', async (t) => {
  const { game } = await newGame(t, { tickRate: 4 });
  game.tween({ from: { timeScale: 0 }, duration: 1, realTime: true });
  assert.deepEqual(
    samples(game, 4, () => game.timeScale),
    [0.25, 0.5, 0.75, 1],
  );
});

test('a pause leaves no trace in the world, and a key tapped in it is seen only by the screen', async (t) => {
  const run = async (pausedTicks) => {
    const { game, scene } = await newGame(t);
    const seen = [];
    const look = (who) => () => game.input.pressed('Space') && seen.push(who);
    game.defineComponent('Jump', { update: look('entity') });
    game.screens.get('default').update = look('screen');
    scene.gravity = [0, 500];
    scene.spawn({ components: { Collider: { size: [400, 10] } }, position: [0, 60] });
    const ball = scene.spawn({
      components: { Jump: {}, Body: {}, Collider: { size: [8, 8], restitution: 0.8 } },
    });
    ball.tween({ to: { z: 9 }, duration: 3 });
    game.step(20);
    game.paused = true;
    if (pausedTicks > 0) game.input.press('Space');
    game.step(pausedTicks);
    game.paused = false;
    game.step(70);
    return { world: [ball.position.y, ball.z, game.time], tick: game.tick, seen };
  };
  const [straight, interrupted] = [await run(0), await run(33)];
  assert.deepEqual(interrupted, { world: straight.world, tick: 123, seen: ['screen'] });
});

test("a shake takes none of the game's random numbers, and leaves nothing behind", async (t) => {
  const [shaken, still] = [await newGame(t), await newGame(t)];
  shaken.scene.camera.shake({ strength: [8, 2], angle: '2deg', duration: '250ms' });
  const bad = () => shaken.scene.camera.shake({ strength: -1 });
  assert.throws(bad, engineError('INVALID_VALUE', /strength must be at least 0/));
  for (const { game } of [shaken, still]) game.step(20);
  assert.deepEqual([shaken.game.hash(), shaken.game.random()], [still.game.hash(), still.game.random()]);
});

test('a tween may destroy its entity when it ends', async (t) => {
  const { game, scene, entity } = await withEar(t, { tickRate: 10 });
  const fade = { to: { z: 1 }, duration: 0.3, destroy: true };
  assert.throws(
    () => entity.tween({ ...fade, message: 'gone' }),
    engineError('INVALID_VALUE', /Use onDestroy/),
  );
  assert.throws(() => scene.camera.tween(fade), engineError('INVALID_VALUE', /only an entity/));
  entity.tween(fade);
  assert.deepEqual(
    samples(game, 3, () => Number(entity.alive)),
    [1, 1, 0],
  );
});

test('a force gives the same speed in a second of game time, at any time scale', async (t) => {
  for (const timeScale of [0.25, 1, 3]) {
    const { game, scene } = await newGame(t);
    game.defineComponent('Thrust', { update: (entity) => entity.get('Body').applyForce([50, 0]) });
    const rocket = scene.spawn({ components: { Body: { mass: 1 }, Collider: {}, Thrust: {} } });
    game.timeScale = timeScale;
    game.step(60 / timeScale);
    assertNear(rocket.get('Body').velocity.x, 50, 0.01);
  }
});

test('each play of a repeated sequence starts from the same values', async (t) => {
  const { game, entity } = await withEar(t, { tickRate: 4 });
  entity.tween({
    steps: [
      { to: { 'position.x': 10 }, duration: 0.5 },
      { to: { 'position.x': 20, 'Sprite.opacity': 0 }, duration: 0.5 },
    ],
    repeat: 1,
  });
  const once = [5 + 1, 10 + 1, 15 + 0.5, 20 + 0];
  const read = () => entity.position.x + entity.get('Sprite').opacity;
  assert.deepEqual(samples(game, 8, read), [...once, ...once]);
});
