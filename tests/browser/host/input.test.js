import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage } from '../../support/browser.js';
import { fingersOn, mockPads } from '../../support/devices.js';

/** A 400×300 game at the corner of a page that can scroll, with an Interactive at (100, 100). */
async function openGame(t, options = {}, context = {}) {
  const body = '<canvas></canvas><canvas id="second"></canvas><div style="height: 9000px"></div>';
  const page = await openPage(t, { body, ...context });
  await page.evaluate(async (options) => {
    const { createGame } = await import('orrery2d');
    const game = (window.game = await createGame({
      canvas: 'canvas',
      size: [400, 300],
      background: '#000',
      ...options,
    }));
    window.heard = [];
    game.input.bind({ jump: ['Space', 'PadA'], left: 'PadLeftStickLeft', right: 'PadLeftStickRight' });
    game.defineComponent('Ears', { onMessage: (_, message) => void window.heard.push(message) });
    game.createScene().spawn({ components: ['Shape', 'Interactive', 'Ears'] }, { position: [100, 100] });
    for (const type of ['keydown', 'wheel']) addEventListener(type, (event) => (window.last = event));
  }, options);
  /** Steps, and then asks something of `game.input`. */
  const tick = (question) => page.evaluate(`game.step(), (${question})(game.input)`);
  const heard = () => tick(() => window.heard.splice(0).join(' '));
  return { page, tick, heard };
}

test('the browser keeps its shortcuts, but for the chords that the game binds', async (t) => {
  const { page, tick } = await openGame(t);
  await tick((input) => input.bind({ save: 'Control+KeyS', back: 'KeyS', pick: 'KeyB' }));
  const outcome = async (keys) => {
    await page.keyboard.press(keys);
    return tick((input) => [input.pressed('save'), input.pressed('back'), window.last.defaultPrevented]);
  };
  assert.deepEqual(await outcome('Control+KeyS'), [true, false, true]);
  assert.deepEqual(await outcome('KeyS'), [false, true, true]);
  assert.deepEqual(await outcome('Control+KeyB'), [false, false, false]);
});

test('the wheel scrolls the page until the game shows an interest', async (t) => {
  const { page, tick } = await openGame(t);
  const turn = async () => {
    await page.mouse.move(300, 20);
    await page.evaluate(() => (window.last = null));
    await page.mouse.wheel(0, 40);
    await page.waitForFunction(() => window.last);
    return tick((input) => [window.last.defaultPrevented, input.pointer.wheel.y]);
  };
  assert.deepEqual(
    [await turn(), await turn()],
    [
      [false, 40],
      [true, 40],
    ],
  );
});

test('the mouse clicks an entity, and leaves it by leaving the canvas; a lost window calls a press off', async (t) => {
  const { page, heard } = await openGame(t);
  await page.mouse.click(100, 100);
  assert.equal(await heard(), 'pointerEnter pointerDown pointerUp click');
  await page.mouse.down();
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.equal(await heard(), 'pointerDown pointerUp');
  await page.mouse.up();
  await page.mouse.move(700, 500);
  assert.equal(await heard(), 'pointerLeave');
});

test('real fingers are touches, and one that the system takes is no click', async (t) => {
  const { page, tick, heard } = await openGame(t, {}, { hasTouch: true });
  const fingers = await fingersOn(page);
  const touches = () =>
    tick((input) => [input.pointer, ...input.touches].map(({ x, y, down }) => `${x},${y} ${down}`));
  await fingers.touch(7, 300, 50);
  await fingers.touch(8, 100, 100);
  await fingers.touch(7, 340, 80);
  assert.deepEqual(await touches(), ['340,80 true', '340,80 true', '100,100 true']);
  await fingers.lift(7);
  assert.deepEqual(await touches(), ['340,80 false', '340,80 false', '100,100 true']);
  await fingers.cancel();
  assert.equal(await heard(), 'pointerEnter pointerDown pointerUp pointerLeave');
});

test('pads are numbered as they come, keep their numbers, and are rounded to 1/256', async (t) => {
  const { page, tick, heard } = await openGame(t);
  const setPad = await mockPads(page);
  const pads = () =>
    tick((input) =>
      input.pads.map((pad) => [pad.number, pad.down('jump'), pad.value('PadR2'), pad.leftStick.x]),
    );
  await setPad(2, { buttons: { 0: 1, 7: 0.3 }, axes: [0.1, 0.1, 0, 0] });
  await setPad(0, { axes: [-1, 0, 0, 0] });
  assert.deepEqual(await pads(), [
    [1, true, 77 / 256, 0],
    [2, false, 0, -1],
  ]);
  await setPad(2, null);
  assert.deepEqual(await pads(), [[2, false, 0, -1]]);
  assert.equal(await tick((input) => input.down('jump')), false);
  assert.equal(await heard(), 'padConnected padConnected padDisconnected');
});

test('a pad with no known layout presses nothing at rest, and its axes work and can be bound', async (t) => {
  const { page, tick } = await openGame(t);
  const setPad = await mockPads(page);
  const rest = [0, 0, -1, 0, 0, 1, 0, 0, 9 / 7];
  const move = (axes) => setPad(0, { mapping: '', axes: Object.assign([...rest], axes) });
  const held = async (axes) => {
    await move(axes);
    return tick((input) =>
      'L2 R2 Up Down Left Right LeftStickUp RightStickLeft RightStickRight RightStickUp RightStickDown'
        .split(' ')
        .filter((name) => input.value(`Pad${name}`) > 0)
        .map((name) => `${name} ${input.value(`Pad${name}`)}`),
    );
  };
  await tick((input) => input.pads.length);
  assert.deepEqual(await held({}), []);
  assert.deepEqual(await held({ 2: 0, 5: -1 }), ['L2 0.5', 'R2 1']);
  assert.deepEqual(await held({ 1: -1, 3: 1, 6: -1 }), ['Left 1', 'LeftStickUp 1', 'RightStickRight 1']);
  assert.deepEqual(await held({ 8: -1 / 7 }), ['Down 1', 'Right 1']);
  assert.deepEqual(await held({}), []);
  await tick((input) => input.rebind('jump'));
  await move({ 2: 1 });
  assert.deepEqual(await tick((input) => input.bindings().jump), ['Space', 'PadL2']);
});

test('a game lets go of keys and pads when another on the page is clicked', async (t) => {
  const { page, tick } = await openGame(t);
  const setPad = await mockPads(page);
  await page.evaluate(
    async () => void (await (await import('orrery2d')).createGame({ canvas: '#second', size: [50, 50] })),
  );
  const held = () => tick((input) => [input.down('Space'), input.down('PadA')]);
  await page.keyboard.down('Space');
  await setPad(0, { buttons: { 0: 1 } });
  assert.deepEqual(await held(), [true, true]);
  await page.click('#second');
  await setPad(0, { buttons: { 0: 1 } });
  assert.deepEqual(await held(), [false, false]);
});

test('on-screen controls show, work their codes together, and keep their fingers from the game', async (t) => {
  const touchControls = { buttons: [{ code: 'Space', label: 'Jump' }, 'PadB'] };
  const { page, tick } = await openGame(t, { touchControls }, { hasTouch: true });
  const fingers = await fingersOn(page);
  const state = () =>
    tick((input) => [
      input.axis('left', 'right'),
      input.down('jump'),
      input.down('PadB'),
      input.touches.length,
    ]);
  // At 32 pixels to a button's radius, the stick is at (77, 230) and the buttons at (346, 246) and (269, 246).
  await fingers.touch(0, 77, 230);
  await fingers.touch(0, 200, 229.6);
  await fingers.touch(1, 346, 246);
  assert.deepEqual(await state(), [1, true, false, 0]);
  const brightness = await page.evaluate(() => {
    window.game.render();
    const context = document.querySelector('canvas').getContext('2d');
    return [
      [346, 222],
      [269, 222],
    ].map(([x, y]) => context.getImageData(x, y, 1, 1).data[0]);
  });
  assert.deepEqual(brightness, [0x88, 0]);
  await fingers.touch(1, 269, 246);
  await fingers.lift(0);
  await fingers.touch(2, 200, 50);
  assert.deepEqual(await state(), [0, false, true, 1]);
});

test('on-screen controls turn with the canvas', async (t) => {
  const { page, tick } = await openGame(t, { touchControls: true }, { hasTouch: true });
  await page.evaluate(() => (document.querySelector('canvas').style.rotate = '180deg'));
  const fingers = await fingersOn(page);
  await fingers.touch(0, 400 - 77, 300 - 230);
  await fingers.touch(0, 200, 70.4);
  await fingers.touch(1, 400 - 346, 300 - 246);
  const state = await tick((input) => [
    input.axis('left', 'right'),
    input.down('jump'),
    input.touches.length,
  ]);
  assert.deepEqual(state, [1, true, 0]);
});

test('after a rewind, the first real event brings the game in line with what the player holds', async (t) => {
  const { page, tick } = await openGame(t, { record: true });
  const setPad = await mockPads(page);
  const held = () =>
    tick((input) => ['KeyA', 'KeyB', 'KeyC', 'PadX'].filter((code) => input.down(code)).join(' '));
  await page.keyboard.down('KeyA');
  await page.evaluate(() => window.game.step(10));
  await page.keyboard.up('KeyA');
  await page.keyboard.down('KeyB');
  await setPad(0, { buttons: { 2: 1 } });
  assert.equal(await held(), 'KeyB PadX');
  await page.evaluate(() => window.game.seek(3));
  await setPad(0, { buttons: { 2: 1 } });
  assert.equal(await held(), 'KeyA', 'A pad that has not changed is no event');
  await page.keyboard.down('KeyC');
  assert.equal(await held(), 'KeyB KeyC PadX');
});

test('a focused button has Space only while the game is stopped, and a bound back button stays on the page', async (t) => {
  const { page, tick } = await openGame(t);
  const pressSpace = async () => {
    await page.keyboard.press('Space');
    return tick((input) => [input.pressed('jump'), window.heard.splice(0).length]);
  };
  await page.evaluate(() => {
    const button = document.body.appendChild(document.createElement('button'));
    button.onclick = () => window.heard.push('button');
    button.focus();
  });
  assert.deepEqual(await pressSpace(), [true, 0]);
  await page.evaluate(() => window.game.stop());
  assert.deepEqual(await pressSpace(), [false, 1]);

  const leaves = await page.evaluate(() => {
    window.game.input.bind({ dodge: 'MouseBack' });
    const canvas = document.querySelector('canvas');
    return [3, 4].map((button) =>
      canvas.dispatchEvent(new MouseEvent('mouseup', { button, cancelable: true })),
    );
  });
  assert.deepEqual(leaves, [false, true]);
});

test('a control that is reached with Tab has its keys, until the player clicks elsewhere', async (t) => {
  const { page, tick } = await openGame(t);
  await page.evaluate(() => {
    const controls = '<button>Start</button><details><summary>Help</summary></details>';
    document.body.insertAdjacentHTML('beforeend', controls);
  });
  const pressSpace = async () => {
    await page.keyboard.press('Space');
    return tick((input) => [input.pressed('jump'), document.querySelector('details').open]);
  };
  await page.getByText('Start').click();
  await page.keyboard.press('Tab');
  assert.deepEqual(await pressSpace(), [false, true]);
  await page.getByText('Start').click();
  assert.deepEqual(await pressSpace(), [true, true]);
});

test("an error in the on-screen controls' condition is reported once, and the game goes on", async (t) => {
  const page = await openPage(t, { body: '<canvas></canvas>', hasTouch: true });
  await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    window.errors = [];
    window.game = await createGame({
      canvas: 'canvas',
      touchControls: { when: (game) => game.scene.active },
      onError: ({ message }) => window.errors.push(message),
    });
    window.game.start();
  });
  await page.touchscreen.tap(50, 50);
  const since = await (
    await page.waitForFunction(() => window.errors.length > 0 && [window.game.tick])
  ).jsonValue();
  await page.waitForFunction(([tick]) => window.game.tick > tick + 5, since);
  assert.match(await page.evaluate(() => window.errors.join('\n')), /^touchControls\.when threw[^\n]*$/);
});

test('after a restore, what the player holds is down at once and is no new press, also in a replay', async (t) => {
  const { page, tick } = await openGame(t, { record: true });
  const setPad = await mockPads(page);
  const save = await page.evaluate(() => window.game.save());
  await page.keyboard.down('Space');
  await setPad(0, { axes: [1, 0, 0, 0] });
  const state = (input) => [input.down('jump'), input.pressed('jump'), input.value('right')];
  assert.deepEqual(await tick(state), [true, true, 1]);
  await page.evaluate((save) => window.game.restore(save), save);
  assert.deepEqual(await tick(state), [true, false, 1]);
  await page.keyboard.down('Space');
  assert.deepEqual(await tick(state), [true, false, 1], 'Auto-repeat is no press either');
  await page.keyboard.up('Space');
  assert.equal(await tick((input) => input.released('jump')), true);
  const replayed = await page.evaluate(async () => {
    await window.game.seek(1);
    return [window.game.input.down('jump'), window.game.input.pressed('jump')];
  });
  assert.deepEqual(replayed, [true, false]);
});

test('a key that was down in the past is up once a rewound game has a new future', async (t) => {
  const { page, tick } = await openGame(t, { record: true });
  await page.keyboard.down('KeyA');
  await page.evaluate(() => window.game.step(10));
  await page.keyboard.up('KeyA');
  await page.evaluate(async () => {
    window.game.step();
    await window.game.seek(3);
    window.game.input.press('KeyB');
  });
  assert.deepEqual(await tick((input) => [input.down('KeyA'), input.down('KeyB')]), [false, true]);
});
