import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { eventually, openEditor } from '../../support/editor.js';

const level = (...entities) =>
  JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ name: 'main', entities }] });
const placed = (name, position, components) => ({
  name,
  components: { Transform: { position }, ...components },
});

async function open(t, files) {
  const editor = await openEditor(t, { files });
  const handle = (name) => editor.page.locator(`[data-handle="${name}"]`);
  const saved = async (name) => {
    await editor.save();
    return editor.entities().find((each) => each.name === name).components;
  };
  return { ...editor, handle, saved };
}

test('handles resize, snap, cancel and undo, also in Play', async (t) => {
  const wall = placed('Wall', [100, 90], { Shape: { size: [60, 40] }, Collider: {} });
  const { page, row, at, drag, press, handle, numbers, saved, tab, menu, button, read } = await open(t, {
    'level.json': level(wall),
    'game.js': (text) => text.replace(/modules: .*/, ''),
  });
  const size = (component) => numbers(component, 'Size x', 'Size y');
  await row('Wall').click();
  await drag(handle('Bottom right corner'), await at(150, 120), { release: false });
  assert.equal(await page.locator('.readout').textContent(), '80 × 50');
  await press('Escape');
  await page.mouse.up();
  await eventually(() => size('Shape'), [60, 40]);

  await drag(handle('Bottom right corner'), await at(150, 120));
  assert.deepEqual(await saved('Wall'), {
    Transform: { position: [110, 95] },
    Shape: { size: [80, 50] },
    Collider: {},
  });
  await press('Control+Z');
  assert.deepEqual(await saved('Wall'), wall.components);

  await press('T');
  await page.keyboard.down('Control');
  await drag(handle('Left side'), await at(51, 90));
  await page.keyboard.up('Control');
  assert.deepEqual(await saved('Wall'), {
    ...wall.components,
    Collider: { size: [82, 40], offset: [-11, 0] },
  });

  await menu('Create', 'Light');
  await page.getByRole('menuitem', { name: 'Spot light' }).click();
  await button('Darken').click();
  // It may stand aside from the gizmo's arrow, which does not change how far it is dragged along.
  await drag(handle('Right radius').locator('.grip'), await at(220, 90));
  assert.equal((await saved('Spot light')).Light.radius, 60);
  assert.match(JSON.parse(read('level.json')).ambient, /^#[0-7]/);

  await row('Wall').click();
  await press('Control+P');
  await page.locator('.game-host canvas').waitFor();
  await tab('Scene');
  await drag(handle('Top side'), await at(100, 50));
  await eventually(() => size('Shape'), [60, 60]);
  for (const grabbed of [handle('Left side'), page.locator('.handle.both')]) {
    await drag(grabbed, await at(20, 20), { release: false });
    await press('Escape');
    await page.mouse.up();
    await eventually(() => numbers('Transform', 'Position x', 'Position y'), [100, 80]);
  }
  await press('Control+P');
  await button('Keep in the scene').click();
  const { Transform, Shape } = await saved('Wall');
  assert.deepEqual(
    [Transform.position, Shape.size],
    [
      [100, 80],
      [60, 60],
    ],
  );
});

test('a polygon that crosses itself stays, in red, and is not saved until it is mended', async (t) => {
  const square = [
    [-30, -30],
    [30, -30],
    [30, 30],
    [-30, 30],
  ];
  const { page, row, at, drag, press, handle, field, type, saved, numbers } = await open(t, {
    'level.json': level(placed('Rock', [160, 90], { Collider: { shape: 'polygon', points: square } })),
  });
  const points = async () => (await saved('Rock')).Collider.points;
  const isRed = async (expected) => {
    for (const shown of ['.figure.refused', '.field.refused', '.banner.warning'])
      await eventually(() => page.locator(shown).count(), Number(expected), shown);
  };
  await row('Rock').click();
  await type(field('Collider', 'Points 1 x'), '-60');
  await isRed(true);
  assert.deepEqual(await numbers('Collider', 'Points 1 x'), [-60]);
  assert.deepEqual(await points(), square);
  await type(field('Collider', 'Points 0 x'), '10');
  await isRed(true);
  await type(field('Collider', 'Points 1 x'), '40');
  await isRed(false);
  const mended = [[10, -30], [40, -30], ...square.slice(2)];
  assert.deepEqual(await points(), mended);
  await press('Control+Z');
  await isRed(true);
  await press('Control+Y');
  await isRed(false);

  await drag(handle('Point 3'), await at(230, 90));
  await isRed(true);
  assert.deepEqual(await points(), mended);
  await press('Control+Z');
  await isRed(false);

  await drag(handle('Add a point after 2'), await at(160, 140));
  await press('ArrowRight');
  assert.deepEqual(await points(), mended.toSpliced(3, 0, [1, 50]));
  for (let count = 0; count < 3; count++) await press('Delete');
  await page.getByText('This Collider needs at least 3 points.').first().waitFor();
  assert.deepEqual(await points(), mended.slice(0, 3));
});

test('a collider fits a frame that is trimmed, turned, flipped, stretched and has a pivot', async (t) => {
  // Upright, the stored pixels are an L of 8×12 with a stem and a foot that are 4 thick.
  const sheet = new PNG({ width: 16, height: 16 });
  for (let y = 0; y < 12; y++)
    for (let x = 0; x < (y < 8 ? 4 : 8); x++)
      sheet.data.fill(255, ((x + 1) * 16 + 13 - y) * 4, ((x + 1) * 16 + 14 - y) * 4);
  const frame = {
    ...{ frame: { x: 2, y: 1, w: 8, h: 12 }, rotated: true, trimmed: true, pivot: { x: 0.25, y: 1 } },
    ...{ spriteSourceSize: { x: 3, y: 2, w: 8, h: 12 }, sourceSize: { w: 16, h: 16 } },
  };
  const Sprite = { image: 'sheet.json#boot', flipX: true, size: [32, 48] };
  const { page, row, button, saved, handle, drag, at } = await open(t, {
    'sheet.png': PNG.sync.write(sheet),
    'sheet.json': JSON.stringify({ frames: { boot: frame }, meta: { image: 'sheet.png' } }),
    'level.json': level(placed('Boot', [160, 120], { Sprite, Collider: { offset: [5, 5] } })),
  });
  const fit = async (shape) => {
    await button('Fit to sprite').click();
    await page.getByRole('menuitem', { name: shape }).click();
    await page.getByText('Unsaved', { exact: true }).waitFor();
    return (await saved('Boot')).Collider;
  };
  await row('Boot').click();
  await handle('Top left corner').waitFor();
  assert.deepEqual(await fit('Box'), { size: [16, 36], offset: [-6, -24] });
  assert.deepEqual(await fit('Circle'), { shape: 'circle', radius: 18, offset: [-6, -24] });
  assert.deepEqual(await fit('Capsule'), { shape: 'capsule', size: [16, 36], offset: [-6, -24] });
  assert.deepEqual((await fit('Polygon')).points, [
    [2, -42],
    [-6, -42],
    [-6, -18],
    [-14, -18],
    [-14, -6],
    [2, -6],
  ]);

  await button('Sprite handles').click();
  await drag(handle('Top left corner'), await at(128, 60));
  const { Transform, Sprite: resized } = await saved('Boot');
  assert.deepEqual(
    [Transform.position, resized.size],
    [
      [158, 120],
      [40, 60],
    ],
  );
});
