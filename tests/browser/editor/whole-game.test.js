import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openPage } from '../../support/browser.js';
import { orrery } from '../../support/command.js';
import { driverFor, eventually, openEditor } from '../../support/editor.js';
import { inCheckout } from '../../support/package.js';
import { scratchFolder } from '../../support/scratch.js';

test('a menu, an exit and the start scene make a game with no code', async (t) => {
  const editor = await openEditor(t);
  const { page, menu, tile, field, button, row } = editor;
  const mark = (name) => tile(name).getByRole('img', { name: 'The game starts here' });
  const start = () => JSON.parse(editor.read('start.json')).scene;
  await mark('level.json').waitFor();

  await menu('File', 'New scene…');
  await editor.type(page.getByRole('dialog').getByRole('textbox'), 'menu');
  await row('menu').or(row('menu.json')).waitFor();
  await menu('Create', 'Menu');
  await row('Menu').waitFor();
  await editor.save();
  await menu('File', 'Start the game here');
  await mark('menu.json').waitFor();
  await editor.press('Control+Z');
  await mark('level.json').waitFor();
  assert.equal(start(), 'level.json');
  await tile('menu.json').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Start the game here' }).click();
  await eventually(start, 'menu.json');
  await mark('menu.json').waitFor();

  await tile('level.json').dblclick();
  await row('Hero').waitFor();
  await menu('Create', 'Exit');
  await editor.pick(field('SceneLink', 'Scene'), 'menu');
  await editor.type(field('Transform', 'Position x'), '70');
  await editor.type(field('Transform', 'Position y'), '152');
  await editor.save();
  await button('Play').click();
  await page.locator('.game-host canvas').click();
  await page.keyboard.down('ArrowRight');
  await row('menu').waitFor();
  await page.keyboard.up('ArrowRight');

  assert.equal((await orrery('build', editor.root)).status, 0);
  const game = await openPage(t, {
    path: '/game/index.html',
    mounts: { '/game': join(editor.root, 'dist') },
  });
  const reach = (name) =>
    game.waitForFunction(
      (name) => window.game?.scene?.name === name && window.game.fade === 0 && window.game.tick > 0,
      name,
    );
  await reach('menu');
  await game.keyboard.press('Enter');
  await reach('level');
  await game.keyboard.down('ArrowRight');
  await reach('menu');
  await game.keyboard.up('ArrowRight');
  const { x, y } = await game.evaluate(() => {
    const { left, top, width } = document.querySelector('canvas').getBoundingClientRect();
    const box = window.game.ui.rectOf(window.game.ui.find('Play'));
    return { x: left + ((box.x + 5) * width) / 320, y: top + ((box.y + 5) * width) / 320 };
  });
  await game.mouse.click(x, y);
  await reach('level');
});

test("a mod replaces a map's level, which Play and the game then start as a player gets it", async (t) => {
  const root = join(scratchFolder(t), 'bombs');
  cpSync(inCheckout('scenes/bombs'), root, { recursive: true });
  assert.equal((await orrery('build', root, '--editor')).status, 0);
  const page = await openPage(t, {
    path: '/game/editor/index.html',
    mounts: { '/game': join(root, 'dist') },
    viewport: { width: 1280, height: 720 },
  });
  const editor = driverFor(page);
  await editor.button('Save as scene…').click();
  await editor.tile('garden.tmx.scene.json').waitFor();
  await editor
    .panel('Hierarchy')
    .getByLabel(/^Search/)
    .fill('Hero');
  await editor.setX('Hero', 77);
  await editor.save();
  await editor.button('Play').click();
  await editor.button('Stop').waitFor();
  await editor
    .panel('Hierarchy')
    .getByLabel(/^Search/)
    .fill('gems');
  await editor.row('gems').waitFor();

  await page.goto('/game/index.html');
  await page.waitForFunction(() => window.game?.tick > 0);
  assert.equal(await page.evaluate(() => window.game.scene.find('Hero').position.x), 77);
});
