import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame } from 'orrery2d/testing';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import { png } from '../../support/assets/sheets.js';
import { openEditor } from '../../support/editor.js';

const emptyScene = JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ name: 'Level' }] });
const gameOfOneScene = `export default { size: [320, 180], assets: new URL('.', import.meta.url), setup: (game) => game.loadScene('blank.json') };`;

test('tiles are painted with each tool, and a Tiled map only through a scene', async (t) => {
  const room = tmx(tileLayer('Walls', ['111', '1.1']), { width: 3, height: 2 });
  const files = {
    'game.js': gameOfOneScene,
    'blank.json': emptyScene,
    'room.tmx': room,
    'sheet.png': png(64, 16),
  };
  const editor = await openEditor(t, { files });
  const { page, press, button } = editor;
  await editor.menu('Create', 'Tile map');
  await page.locator('.tile-painter').waitFor();
  const [origin, next] = [await editor.at(8, 8), await editor.at(24, 24)];
  const cell = (x, y) => ({ x: origin.x + x * (next.x - origin.x), y: origin.y + y * (next.y - origin.y) });
  const swatch = async (gid, across = 0.5) => {
    const { x, y, width } = await page.getByLabel('Palette').boundingBox();
    return { x: x + (((gid - 1) % 8) + across) * (width / 8), y: y + (((gid - 1) >> 3) + 0.5) * (width / 8) };
  };
  /** In one jump, as a fast hand does. */
  const stroke = async (from, to = from, key) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    if (key) await press(key);
    await page.mouse.up();
  };

  const shown = async () => {
    await editor.drawn();
    return page
      .locator('.scene-view canvas')
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  };
  await stroke(cell(0, 0));
  const before = await shown();
  await page.mouse.down();
  await page.mouse.move(cell(5, 0).x, cell(5, 0).y);
  assert.ok((await shown()) !== before, 'A stroke shows while it is under way.');
  await page.mouse.up();
  await press('d');
  await stroke(cell(3, 0));
  await stroke(cell(0, 0), cell(5, 0), 'Escape');
  await stroke(await swatch(49), await swatch(50));
  await press('u');
  await stroke(cell(0, 1), cell(4, 1));
  await press('i');
  await stroke(cell(1, 0), cell(1, 1));
  await press('y');
  await stroke(cell(0, 2));
  await stroke(await swatch(56));
  await button('Top half').click();
  await press('g');
  await stroke(cell(3, 0));
  await press('Control+Z');
  await stroke(cell(4, 0));

  // A road of two tiles, each of which joins the other.
  await stroke(await swatch(53), await swatch(54));
  await editor.menu('New terrain', 'Mark sides by hand');
  await page.getByLabel("Terrain's name").waitFor();
  await stroke(await swatch(53, 0.9), await swatch(54, 0.1));
  await press('b');
  await stroke(cell(2, 3), cell(3, 3));
  await editor.save();

  const game = await createTestGame({ assets: editor.root });
  t.after(() => game.destroy());
  const scene = await game.loadScene('blank.json');
  const map = scene.find('Tile map').get('TileMap');
  const rows = [0, 1, 2, 3].map((y) => [0, 1, 2, 3, 4, 5].map((x) => map.getTile(x, y)).join(' '));
  assert.deepEqual(rows, ['3 16 14 0 56 56', '49 50 49 50 49 0', '50 0 0 0 0 0', '16 0 53 54 0 0']);
  assert.equal(map.tileInfo(0, 2).flipY, true);
  assert.equal(Math.round(scene.raycast([88, 30], [88, 0]).point.y), 8);

  await editor.tile('room.tmx').dblclick();
  await editor.panel('Tiles').getByRole('button', { name: 'Walls' }).click();
  await editor.panel('Tiles').getByText('never repaints a Tiled or LDtk file').waitFor();
  await button('Save as a scene…').click();
  await page.getByRole('dialog').getByRole('textbox').fill('room.json');
  await press('Enter');
  await editor.row('room.json').waitFor();
  await editor.panel('Tiles').getByRole('button', { name: 'Walls' }).click();
  await page.locator('.tile-painter').click();
  await press('d');
  await page.locator('.tile-painter').click();
  await press('b');
  await page.getByLabel('Palette').press('ArrowRight');
  await page.locator('.tile-painter').click();
  await editor.save();
  assert.deepEqual(
    editor.entities('room.json')[0].components.TileMap.edits.map(([, , gid]) => gid),
    [2],
  );
  assert.equal(editor.read('room.tmx'), room);
});
