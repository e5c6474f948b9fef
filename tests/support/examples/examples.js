import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { openPage } from '../browser.js';

/** Runs in the page. The shell starts a game just after it sets the global, and so before this stops it. */
function stopBeforeFirstFrame() {
  let game;
  const set = (value) => {
    game = value;
    queueMicrotask(() => game?.stop());
  };
  Object.defineProperty(window, 'game', { get: () => game, set });
}

/**
 * Opens an example as a player would, in a window of the game's own size. Unless it `runs` on the page's clock, it is
 * stopped after one tick, so that the speed of the machine decides nothing.
 */
export async function openExample(t, name, { runs = false, ...options } = {}) {
  const page = await openPage(t, { viewport: { width: 320, height: 180 }, ...options });
  if (!runs) await page.addInitScript(stopBeforeFirstFrame);
  await page.goto(`/shell.html?game=scenes/${name}/game.js`);
  await page.waitForFunction(() => window.game?.step || document.querySelector('#problem')?.textContent);
  await assertNoProblem(page);
  if (!runs) await page.evaluate(() => window.game.step());
  return page;
}

/** Gives the page what a player in Node has logged, with keys as real events. Both must then be in the same state. */
export async function catchUp(page, { game, log }, device = page.keyboard) {
  for (const [action, value] of log.splice(0)) {
    if (action === 'step') await page.evaluate((ticks) => window.game.step(ticks), value);
    else await device[action](value);
  }
  const state = await page.evaluate(() => [window.game.currentScreen, window.game.hash()]);
  assert.deepEqual(state, [game.currentScreen, game.hash()]);
  return screenshot(page);
}

/** The shell catches the errors of loading and of hooks, and shows them in a panel. */
export async function assertNoProblem(page) {
  assert.equal(await page.textContent('#problem'), '');
}

/** What the window shows of the current tick. */
export async function screenshot(page) {
  await page.evaluate(() => window.game.render());
  await assertNoProblem(page);
  return PNG.sync.read(await page.screenshot());
}

export const readArt = (path) =>
  PNG.sync.read(readFileSync(new URL(`../../../scenes/${path}`, import.meta.url)));

export function colorAt({ width, data }, x, y) {
  const start = (y * width + x) * 4;
  return `#${data.toString('hex', start, start + 3)}`;
}

/** Whether every opaque pixel of a part of `art` is in `picture`, with that part's top left at `left`, `top`. */
export function shows(picture, art, [left, top], [x0, y0, width, height] = [0, 0, art.width, art.height]) {
  let compared = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (art.data[((y0 + y) * art.width + x0 + x) * 4 + 3] < 255) continue;
      if (colorAt(picture, left + x, top + y) !== colorAt(art, x0 + x, y0 + y)) return false;
      compared += 1;
    }
  }
  return compared > 0;
}

/** As `shows`, give or take a pixel, for what is not at a whole position. */
export const showsNear = (picture, art, [left, top], part) =>
  [-1, 0, 1].some((dx) =>
    [-1, 0, 1].some((dy) => shows(picture, art, [Math.floor(left) + dx, Math.floor(top) + dy], part)),
  );
