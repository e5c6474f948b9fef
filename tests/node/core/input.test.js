import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame, EngineError } from 'orrery2d';
import { assertNear, engineError, newGame } from '../../support/games.js';

/** Collects the messages that are sent to everything. */
function listen(game) {
  const heard = [];
  game.createSystem('ears', { components: [{ onMessage: (_, ...message) => void heard.push(message) }] });
  return heard;
}

async function withJump(t) {
  const { game } = await newGame(t);
  const { input } = game;
  input.bind({ jump: ['Space', 'KeyW'], left: 'ArrowLeft', right: ['ArrowRight', 'PadRight'] });
  const tick = () => {
    game.step();
    return ['down', 'pressed', 'released'].filter((state) => input[state]('jump')).join(' ');
  };
  return { input, tick };
}

test('a press shows from the next tick, and ten auto-repeats are still one press', async (t) => {
  const { input, tick } = await withJump(t);
  input.press('Space');
  assert.equal(input.down('jump'), false);
  assert.equal(tick(), 'down pressed');
  for (let repeat = 0; repeat < 10; repeat++) {
    input.press('Space');
    assert.equal(tick(), 'down');
  }
  input.release('Space');
  assert.deepEqual([tick(), tick()], ['released', '']);
});

test('a tap between two ticks is pressed for exactly one tick', async (t) => {
  const { input, tick } = await withJump(t);
  input.press('Space');
  input.release('Space');
  assert.deepEqual([tick(), tick()], ['pressed released', '']);
});

test('an action stays down while any of its keys is', async (t) => {
  const { input, tick } = await withJump(t);
  input.press('Space');
  tick();
  input.press('KeyW');
  assert.equal(tick(), 'down');
  input.release('Space');
  assert.equal(tick(), 'down');
  input.bind({ jump: ['Space'] });
  assert.equal(tick(), 'released');
});

test('opposite directions cancel on an axis', async (t) => {
  const { input, tick } = await withJump(t);
  const values = ['ArrowLeft', 'PadRight'].map((code) => {
    input.press(code);
    tick();
    return input.axis('left', 'right');
  });
  assert.deepEqual(values, [-1, 0]);
});

test('a misspelt action or key is an error that offers the right one', async (t) => {
  const { input } = await withJump(t);
  assert.throws(() => input.down('jmup'), engineError('UNKNOWN_NAME', /Did you mean "jump"/));
  assert.throws(() => input.press('space'), engineError('UNKNOWN_NAME', /Did you mean "Space"/));
  assert.throws(
    () => input.bind({ duck: ['KeyS'], fire: ['x'] }),
    engineError('UNKNOWN_NAME', /"fire".*"KeyX"/),
  );
  assert.throws(() => input.down('duck'), engineError('UNKNOWN_NAME'));
});

test('the pointer is known on the screen, and in the world through the section under it', async (t) => {
  const { game, scene } = await newGame(t, { size: [400, 200] });
  const far = scene.createCamera({ position: [1000, 1000], size: [200, 200], rotation: '90deg', zoom: 2 });
  game.show(
    game.createScreen('map', { sections: [{ scene }, { camera: far, position: [350, 50], scale: 0.5 }] }),
  );
  const { pointer } = game.input;
  const pointAt = (x, y) => {
    game.input.movePointer(x, y);
    game.step();
    return [pointer.x, pointer.y, pointer.world.x, pointer.world.y];
  };
  assertNear(pointAt(30, 40), [30, 40, 30, 40]);
  assertNear(pointAt(360, 50), [360, 50, 1000, 1010]);
});

test('a chord needs all its keys, and hides the shorter bindings that it completes', async (t) => {
  const { game } = await newGame(t);
  const { input } = game;
  input.bind({ undo: 'Ctrl+KeyZ', redo: 'Control+Shift+KeyZ', zoom: 'KeyZ', crouch: 'ControlRight' });
  const after = (method, ...codes) => {
    for (const code of codes) input[method](code);
    game.step();
    return ['undo', 'redo', 'zoom', 'crouch'].filter((name) => input.down(name)).join(' ');
  };
  assert.equal(after('press', 'KeyZ'), 'zoom');
  assert.equal(after('release', 'KeyZ'), '');
  assert.equal(after('press', 'ControlRight', 'KeyZ'), 'undo crouch');
  assert.equal(after('release', 'KeyZ'), 'crouch');
  assert.equal(after('press', 'ShiftLeft', 'KeyZ'), 'redo crouch');
  assert.equal(after('release', 'ShiftLeft', 'ControlRight'), '');
  assert.equal(input.pressed('undo'), false);
  assert.equal(input.down('KeyZ'), true);
  for (const slip of ['Control+', '', 'Contrl+KeyZ'])
    assert.throws(() => input.bind({ undo: slip }), engineError('UNKNOWN_NAME', /"undo"/));
  assert.throws(() => input.bind({ undo: [7] }), engineError('INVALID_VALUE', /"undo".*not 7/));
});

test('one key works several actions, and bindings go through JSON into another game', async (t) => {
  const [{ game }, { game: other }] = [await newGame(t), await newGame(t)];
  const bindings = { jump: ['Space', 'Pad2A'], confirm: ['Space'], save: ['Control+KeyS'], idle: [] };
  game.input.bind(bindings);
  assert.deepEqual(game.input.bindings(), bindings);
  other.input.bind(JSON.parse(JSON.stringify(game.input.bindings())));
  other.input.press('Space');
  other.step();
  assert.deepEqual(
    Object.keys(bindings).map((name) => other.input.down(name)),
    [true, true, false, false],
  );
});

test('rebind takes the next press for its own kind of device, and keeps it from the game', async (t) => {
  const { game } = await newGame(t);
  const { input } = game;
  const heard = listen(game);
  input.bind({ jump: ['Space', 'PadA', 'KeyW'], fire: 'KeyX' });
  const rebind = (codes, options) => {
    input.rebind('jump', options);
    assert.equal(input.rebinding, 'jump');
    for (const code of codes) input.press(code);
    game.step(2);
    assert.deepEqual([input.down('jump'), input.down('fire'), input.down(codes[0])], [false, false, false]);
    for (const code of codes) input.release(code);
    game.step();
    assert.equal(input.rebinding, null);
    return input.bindings().jump.join(' ');
  };
  assert.equal(rebind(['KeyX']), 'KeyX PadA');
  assert.equal(rebind(['Pad3LeftStickUp']), 'KeyX PadLeftStickUp');
  assert.equal(rebind(['Escape']), 'KeyX PadLeftStickUp');
  assert.equal(rebind(['ShiftRight'], { index: 5 }), 'KeyX PadLeftStickUp ShiftRight');
  assert.equal(rebind(['AltLeft', 'KeyJ'], { index: 0 }), 'Alt+KeyJ PadLeftStickUp ShiftRight');
  assert.equal(rebind(['Escape'], { cancel: [] }), 'Escape PadLeftStickUp');
  assert.deepEqual(
    heard.filter(([message]) => message === 'rebound').map(([, data]) => data.binding),
    ['KeyX', 'PadLeftStickUp', null, 'ShiftRight', 'Alt+KeyJ', 'Escape'],
  );
  input.press('Escape');
  game.step();
  assert.equal(input.pressed('jump'), true);

  input.bind({ jump: 'Pad2A' });
  assert.equal(rebind(['Pad2Y']), 'Pad2Y');
  assert.throws(() => input.rebind('jmup'), engineError('UNKNOWN_NAME', /Did you mean "jump"/));
  assert.throws(() => input.rebind('jump', { cancel: ['Esc'] }), engineError('UNKNOWN_NAME'));
  input.rebind('jump');
  input.cancelRebind();
  assert.equal(input.rebinding, null);
});

test('the wheel adds up within a tick, and each turn is a tap', async (t) => {
  const { game } = await newGame(t);
  const { input } = game;
  input.bind({ next: 'WheelDown' });
  const tick = () => (
    game.step(),
    [input.pointer.wheel.x, input.pointer.wheel.y, input.pressed('next'), input.down('next')]
  );
  input.scroll(0, 30);
  input.scroll(-4, 12.5);
  assert.deepEqual(
    [tick(), tick()],
    [
      [-4, 42.5, true, false],
      [0, 0, false, false],
    ],
  );
  input.press('WheelUp');
  assert.deepEqual(tick(), [0, -100, false, false]);
});

test('fingers keep their ids, and only the first of a gesture is the pointer', async (t) => {
  const { game, scene } = await newGame(t);
  const { input } = game;
  scene.camera.position.x += 1000;
  const tick = () => {
    game.step();
    return [input.pointer, ...input.touches].map(
      (it) =>
        `${it.id ?? 'pointer'} ${it.x},${it.y} ${['down', 'pressed', 'released'].filter((state) => it[state])}`,
    );
  };
  input.touch(3, 10, 20);
  input.touch(1, 50, 60);
  assert.deepEqual(tick(), ['pointer 10,20 down,pressed', '1 50,60 down,pressed', '3 10,20 down,pressed']);
  assert.equal(input.touches[0].world.x, 1050);
  input.lift(3);
  input.touch(1, 55, 60);
  assert.deepEqual(tick(), ['pointer 10,20 released', '1 55,60 down', '3 10,20 released']);
  input.lift(1);
  input.touch(0, 1, 2);
  input.lift(0);
  assert.deepEqual(tick(), ['pointer 1,2 pressed,released', '0 1,2 pressed,released', '1 55,60 released']);
  assert.deepEqual(tick(), ['pointer 1,2 ']);
  assert.throws(() => input.touch(10, 0, 0), engineError('INVALID_VALUE', /0 to 9/));
});

test('a stick has a round dead zone, and rises from 0 at its edge to 1', async (t) => {
  const { game } = await newGame(t);
  const { input } = game;
  const pad = input.pad(1);
  input.bind({ left: ['ArrowLeft', 'PadLeftStickLeft'], right: 'PadLeftStickRight' });
  const tilt = (x, y) => {
    pad.moveStick('left', x, y);
    game.step();
    return [input.axis('left', 'right'), pad.leftStick.y, Number(input.down('right'))];
  };
  assertNear(tilt(0.1, -0.15), [0, 0, 0]);
  assertNear(tilt(-0.36, 0.48), [-0.3, 0.4, 0]);
  assertNear(tilt(1, 1), [Math.SQRT1_2, Math.SQRT1_2, 1]);
  // Down from a half, and up again only below 0.4.
  assertNear(tilt(0.56, 0), [0.45, 0, 1]);
  assertNear(tilt(0.48, 0), [0.35, 0, 0]);
  assertNear(tilt(0.56, 0), [0.45, 0, 0]);
  input.deadZone = 0;
  game.step();
  assert.equal(input.value('right'), 0.56);
  input.press('PadR2', 0.3);
  input.release('PadLeftStickLeft');
  game.step();
  assert.deepEqual([input.value('PadR2'), input.down('PadR2'), pad.leftStick.x], [0.3, false, 0.56]);

  assert.throws(() => (input.deadZone = 1), engineError('INVALID_VALUE', /deadZone/));
  assert.throws(() => input.press('Space', 0.5), engineError('INVALID_VALUE', /0 or 1/));
  assert.throws(() => pad.moveStick('left', 2, 0), engineError('INVALID_VALUE', /-1 to 1/));
  assert.throws(() => pad.press('Space'), engineError('INVALID_VALUE', /pad 1/));
  assert.throws(() => input.pad(0), engineError('INVALID_VALUE', /1 to 4/));
});

test('each pad works the same actions for itself, and lets go when it is unplugged', async (t) => {
  const { game } = await newGame(t);
  const { input } = game;
  const heard = listen(game);
  input.bind({ jump: ['Space', 'PadA'], second: 'Pad2A' });
  const tick = () => {
    game.step();
    return [input, input.pad(1), input.pad(2)].map((source) =>
      ['jump', 'second', 'PadA'].filter((name) => source.down(name)).join(' '),
    );
  };
  input.pad(1).connect();
  input.pad(2).press('PadA');
  assert.deepEqual(tick(), ['jump second PadA', '', 'jump second PadA']);
  assert.deepEqual(input.pads, [input.pad(1), input.pad(2)]);
  input.press('Space');
  input.pad(2).disconnect();
  assert.deepEqual(tick(), ['jump', '', '']);
  assert.deepEqual(
    [input.pad(2).released('jump'), input.pad(2).connected, input.pads.length],
    [true, false, 1],
  );
  assert.deepEqual(heard, [
    ['padConnected', { pad: 1 }],
    ['padConnected', { pad: 2 }],
    ['padDisconnected', { pad: 2 }],
  ]);
});

test('a slip in touchControls is found without a page', async () => {
  const slips = [{ buttons: ['PadQ'] }, { stick: ['KeyA'] }, { button: [] }, { buttons: ['WheelUp'] }, 'yes'];
  for (const touchControls of slips) await assert.rejects(createGame({ touchControls }), EngineError);
});

test('a restore leaves the bindings and the dead zone alone, and they are not hashed', async (t) => {
  const { game } = await newGame(t);
  const { input } = game;
  input.bind({ jump: 'Space', fire: 'Shift+KeyX' });
  input.deadZone = 0.3;
  input.press('KeyW');
  game.step();
  const [saved, hash] = [game.save(), game.hash()];
  input.bind({ jump: 'KeyW' });
  input.deadZone = 0;
  assert.equal(game.hash(), hash);
  await game.restore(saved);
  assert.equal(game.hash(), hash);
  game.step();
  assert.deepEqual([input.bindings(), input.deadZone], [{ jump: ['KeyW'], fire: ['Shift+KeyX'] }, 0]);
  assert.deepEqual([input.down('jump'), input.pressed('jump')], [true, false]);

  // Code that reads an action which play has bound must go on working.
  const { game: other } = await newGame(t);
  other.input.bind({ jump: 'KeyJ' });
  await other.restore(saved);
  assert.deepEqual(other.input.bindings(), { jump: ['KeyJ'], fire: ['Shift+KeyX'] });
});
