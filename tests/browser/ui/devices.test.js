// Widgets under a browser's own events.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage } from '../../support/browser.js';
import { fingersOn, mockPads } from '../../support/devices.js';

async function start() {
  const { createGame } = await import('orrery2d');
  const game = (window.game = await createGame({
    id: 'menus',
    canvas: 'canvas',
    size: [400, 300],
    scale: 'none',
    setup(game) {
      game.input.bind({ jump: ['Space', 'KeyW'] });
      game.createScene();
      game.ui.add({
        width: 360,
        menu: [
          { toggle: 'Lamp', name: 'Lamp' },
          { slider: 'Volume', setting: 'volume' },
          { field: 'Name', name: 'Name' },
          { rebind: 'jump', text: 'Jump' },
          { button: 'Locked', disabled: true },
        ],
      });
    },
  }));
  game.step();
  game.render();
}

async function openMenu(t, context) {
  const page = await openPage(t, { body: '<canvas></canvas>', ...context });
  await page.evaluate(start);
  /** Runs a frame, and then asks something of the game. */
  const frame = (question = () => {}) => page.evaluate(`game.step(), game.render(), (${question})(game)`);
  const pointOn = (label, share = 0.5) =>
    page.evaluate(
      ([label, share]) => {
        const { x, y, width, height } = window.game.ui.rectOf(window.game.ui.find(label));
        const { left, top } = document.querySelector('canvas').getBoundingClientRect();
        return [left + x + width * share, top + y + height / 2];
      },
      [label, share],
    );
  async function press(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
      await frame();
    }
  }
  const lamp = () => frame((game) => game.ui.named('Lamp').get('Toggle').on);
  const name = () => frame((game) => game.ui.named('Name').get('TextField').value);
  return { page, frame, pointOn, press, lamp, name };
}

test('the keyboard, the mouse, a finger and a pad each work a toggle, unseen by the game', async (t) => {
  const { page, frame, pointOn, lamp } = await openMenu(t, { hasTouch: true });
  await page.keyboard.press('Space');
  assert.deepEqual([await frame((game) => game.input.pressed('jump')), await lamp()], [false, true]);
  await page.mouse.click(...(await pointOn('Lamp')));
  assert.deepEqual([await frame((game) => game.input.pressed('MouseLeft')), await lamp()], [false, false]);
  const fingers = await fingersOn(page);
  await fingers.touch(0, ...(await pointOn('Lamp')));
  await fingers.lift(0);
  assert.equal(await lamp(), true);
  const setPad = await mockPads(page);
  await setPad(0, {});
  await setPad(0, { buttons: { 0: 1 } });
  assert.deepEqual([await frame((game) => game.input.down('PadA')), await lamp()], [false, false]);
});

test("a text field takes typing, an IME and pasting, and none of it is the game's", async (t) => {
  const { page, frame, pointOn, press, name } = await openMenu(t, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.mouse.click(...(await pointOn('Name', 0.8)));
  await frame();
  await page.keyboard.type('w x');
  assert.equal(await frame((game) => game.input.pressed('jump')), false);
  await press('Backspace');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'もり', selectionStart: 2, selectionEnd: 2 });
  assert.equal(await name(), 'w もり');
  await devtools.send('Input.insertText', { text: '森' });
  assert.equal(await name(), 'w 森');
  await page.evaluate(() => navigator.clipboard.writeText('[b]😀'));
  await press('Home', 'Control+KeyV');
  assert.equal(await name(), '[b]😀w 森');
  await press('ArrowUp');
  assert.equal(await page.locator('input').count(), 0);
});

test('a screen reader is given roles, labels, values and the focus, and can click', async (t) => {
  const { page, press, lamp } = await openMenu(t);
  await press('ArrowDown', 'ArrowLeft');
  const slider = page.getByRole('slider', { name: 'Volume' });
  const state = await slider.evaluate((element) => [
    element === document.activeElement,
    Number(element.ariaValueNow),
  ]);
  assert.deepEqual(state, [true, await page.evaluate(() => window.game.settings.get('volume'))]);
  assert.ok(state[1] < 1);
  assert.equal(await page.getByRole('button', { name: 'Locked', disabled: true }).count(), 1);
  assert.equal(await page.getByRole('textbox', { name: 'Name' }).count(), 1);
  await page.getByRole('switch', { name: 'Lamp', checked: false }).dispatchEvent('click');
  assert.equal(await lamp(), true);
  assert.equal(await page.getByRole('switch', { name: 'Lamp', checked: true }).count(), 1);
});

test('a volume and a new key last until the next visit', async (t) => {
  const { page, frame, pointOn, press } = await openMenu(t);
  await press('ArrowDown', 'Home');
  await page.mouse.click(...(await pointOn('Jump', 0.9)));
  await frame();
  await press('KeyJ');
  await page.reload();
  await page.evaluate(start);
  await page.keyboard.press('KeyJ');
  assert.deepEqual(await frame((game) => [game.sound.volume, game.input.pressed('jump')]), [0, true]);
});

test('an anchored box keeps clear of a notch, and of what the window crops', async (t) => {
  const page = await openPage(t, { body: '<canvas></canvas>', viewport: { width: 400, height: 200 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setSafeAreaInsetsOverride', { insets: { left: 30 } });
  const corner = await page.evaluate(async () => {
    document.body.style.cssText = 'margin:0;width:400px;height:200px';
    const game = await (
      await import('orrery2d')
    ).createGame({ canvas: 'canvas', size: [800, 600], scale: 'fill' });
    const box = game.ui.add({ anchor: 'topLeft', width: 10, height: 10 });
    game.render();
    return game.ui.rectOf(box);
  });
  // The game is shown at half its size, so 100 of its pixels are cropped at the top.
  assert.deepEqual([corner.x, corner.y], [60, 100]);
});
