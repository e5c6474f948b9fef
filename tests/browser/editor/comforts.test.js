import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, openEditor, openTab } from '../../support/editor.js';

const sceneWith = (...layers) => JSON.stringify({ format: 'orrery-scene', version: 1, layers });
const things = { name: 'Things', entities: [{ id: 5, name: 'Box', components: { Shape: {} } }] };
const files = {
  'level.json': sceneWith(things, { name: 'HUD', parallax: [0, 0] }),
  'other.json': sceneWith(things),
};

test("a scene's undo history is there on return, and a discarded edit is one more step", async (t) => {
  const editor = await openEditor(t, { files });
  const open = async (name) => {
    await editor.tile(name).dblclick();
    await editor.row(name).waitFor();
  };
  await editor.setX('Box', 10);
  await editor.save();
  await editor.setX('Box', 20);
  await editor.tile('other.json').dblclick();
  await editor.button('Discard').click();
  await editor.row('other.json').waitFor();
  await open('level.json');
  assert.equal(await editor.page.getByText('Unsaved', { exact: true }).count(), 0);
  for (const x of [10, 20, 10, 0]) {
    assert.equal(await editor.xOf('Box'), x);
    await editor.press('Control+Z');
  }
  await editor.save();
  assert.equal(editor.read('level.json'), files['level.json']);
});

test('drops keep out of a HUD, mended errors leave the status bar, and copies reach another tab', async (t) => {
  const editor = await openEditor(t, { files });
  const { page } = editor;
  await editor.row('HUD').click();
  await editor.folder('art');
  await editor.drag(editor.tile('hero.png'), await editor.at(100, 60));
  await eventually(async () => (await editor.rows()).slice(2, 6), ['-Things', '--Box', '--hero', '-HUD']);

  await editor.row('HUD').click();
  await editor.press('F2');
  await editor.type(page.getByLabel('New name'), 'Things');
  await page.locator('.status', { hasText: 'There is a layer named' }).waitFor();
  await editor.setX('Box', 3);
  await eventually(() => page.locator('.status').textContent(), '');

  await editor.field('Transform', 'Rotation').hover();
  assert.match(await page.locator('.help').textContent(), /Degrees, clockwise/);

  const other = await openTab(page);
  await page.bringToFront();
  await editor.row('hero').click();
  await editor.press('Control+C');
  await other.page.bringToFront();
  await other.row('Box').click();
  await other.press('Control+V');
  await other.row('hero').waitFor();
  await other.page.close();
});

test('closing a panel and opening it again leaves the others as they were', async (t) => {
  const editor = await openEditor(t, { files });
  const boxes = (...names) =>
    Promise.all(
      names.map((name) =>
        editor
          .panel(name)
          .boundingBox()
          .then(({ x, width, height }) => [x, width, height]),
      ),
    );
  // The gaps between panels take a pixel or two from each.
  const areNear = (actual, expected) =>
    actual.flat().every((value, at) => Math.abs(value - expected.flat()[at]) <= 3);
  const before = await boxes('Inspector', 'Hierarchy', 'Scene');
  await editor.page.locator('.dv-tab', { hasText: 'Hierarchy' }).locator('.dv-default-tab-action').click();
  await eventually(async () => areNear(await boxes('Inspector'), before), true);
  await editor.button('Window').click();
  await editor.page.getByText('Hierarchy', { exact: true }).click();
  await eventually(async () => areNear(await boxes('Inspector', 'Hierarchy', 'Scene'), before), true);
});

test('Enter does not cancel a Play that is starting, and the console and search name what they show', async (t) => {
  const game = `export default { async setup(game) {
    await game.loadScene('level.json');
    const box = (await game.loadScene('other.json')).find('Box');
    await globalThis.gate;
    console.log(box, { near: box });
  } };`;
  const editor = await openEditor(t, { files: { ...files, 'game.js': game } });
  const { page } = editor;
  await page.evaluate(() => void (globalThis.gate = new Promise((resolve) => (globalThis.open = resolve))));
  await editor.button('Play').click();
  await editor.button('Stop').waitFor();
  await editor.press('Enter');
  await page.evaluate(() => globalThis.open());
  await page.getByText('Click here to give the game the keyboard').waitFor({ state: 'attached' });
  await page.getByLabel('Search the hierarchy').fill('box');
  await eventually(() => page.getByRole('treeitem').allTextContents(), ['Boxin level', 'Boxin other']);
  assert.match(
    await page.locator('.status').textContent(),
    /^Entity "Box" #\d+ \{"near":"Entity 'Box' #\d+"\}$/,
  );
});
