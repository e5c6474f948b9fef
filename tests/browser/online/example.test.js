// The split-screen example online, as `npm start` serves it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { openPage } from '../../support/browser.js';
import { assertNoProblem, colorAt } from '../../support/examples/examples.js';
import { noteDrawnTexts } from '../../support/online/pages.js';

const viewport = { width: 960, height: 540 };

const reaches = (page, state) =>
  page.waitForFunction(
    (state) => window.game?.states?.current?.name === state && window.game.fade === 0,
    state,
  );

const shows = (page, label) =>
  page.waitForFunction((label) => window.game?.ui?.describe().some((each) => each.label === label), label);

async function click(page, label) {
  await shows(page, label);
  const { x, y, width, height } = await page.evaluate(
    (label) => window.game.ui.rectOf(window.game.ui.find(label)),
    label,
  );
  await page.mouse.click(x + width / 2, y + height / 2);
}

test('a shared link starts a race, each player flies their own rocket, a reload keeps the seat, and one leaves', async (t) => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const red = await openPage(t, { path: '/scenes/split-screen/', viewport, permissions });
  await click(red, 'Play online');
  await red.waitForURL(/#room=/);
  await click(red, 'Copy link');
  await shows(red, 'The link has been copied.');
  const link = await red.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, red.url());

  const blue = await openPage(t, { path: link.split('#')[0], viewport });
  await reaches(blue, 'menu');
  await blue.goto(link);
  const pages = [red, blue];
  for (const page of pages) await reaches(page, 'race');
  const colors = [];
  for (const page of pages) colors.push(colorAt(PNG.sync.read(await page.screenshot()), 480, 277));
  assert.deepEqual(colors, ['#ff6b7a', '#4cc3ff']);

  // On one machine these are Red's keys.
  await blue.keyboard.down('KeyW');
  await red.waitForFunction(() => window.game.scene.find('Blue').position.y < -20);
  await blue.keyboard.up('KeyW');
  assert.equal(await red.evaluate(() => window.game.scene.find('Red').get('Pilot').thrusting), false);

  await blue.reload();
  await reaches(blue, 'race');
  assert.deepEqual(
    await blue.evaluate(() => [window.game.viewer, window.game.scene.find('Blue').position.y < -20]),
    [2, true],
  );
  await blue.keyboard.down('ArrowLeft');
  await red.waitForFunction(() => window.game.scene.find('Blue').rotation < -2);

  await red.evaluate(noteDrawnTexts);
  await red.evaluate(() => (window.game.display.overlay = true));
  await red.waitForFunction(() => /ping \d+ ms.*rollbacks \d+\/s/.test([...window.drawnTexts].join()));

  await blue.keyboard.press('Escape');
  await click(blue, 'Quit');
  await reaches(blue, 'menu');
  await shows(red, 'Blue has left the race.');
  await click(red, 'OK');
  await reaches(red, 'menu');
  for (const page of pages) {
    await assertNoProblem(page);
    assert.deepEqual(await page.evaluate(() => [window.game.online, location.hash]), [false, '']);
  }
});

test('the network code is fetched only on demand, Cancel gives up the room, and a failure is told plainly', async (t) => {
  const page = await openPage(t, { path: '/shell.html?game=scenes/split-screen/game.js', viewport });
  const hasNet = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /\/net\b/.test(name)));
  await reaches(page, 'menu');
  assert.equal(await hasNet(), false);
  const socket = page.waitForEvent('websocket');
  await click(page, 'Play online');
  await (await socket).waitForEvent('framereceived');
  await click(page, 'Cancel');
  await reaches(page, 'menu');
  assert.deepEqual([await hasNet(), new URL(page.url()).hash], [true, '']);

  await page.routeWebSocket(/relay/, (route) => route.close());
  await page.reload();
  await click(page, 'Play online');
  await shows(page, 'The server for online play could not be reached.');
  await assertNoProblem(page);
});
