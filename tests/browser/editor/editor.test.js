import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { eventually, openEditor } from '../../support/editor.js';

const position = ['Transform', 'Position x', 'Position y'];

/** Runs a project's test as its author would. */
async function runNodeTest(root, file) {
  const link = join(root, 'node_modules/orrery2d');
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  rmSync(link, { recursive: true, force: true });
  symlinkSync(fileURLToPath(new URL('../../..', import.meta.url)), link, 'junction');
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const result = await promisify(execFile)(process.execPath, [file], { cwd: root, env }).catch(
    (error) => error,
  );
  assert.match(result.stdout, /pass 1\b/, result.stdout + result.stderr);
}

test('a level is built, undone, redone, saved, reloaded, played, scrubbed and stopped', async (t) => {
  const editor = await openEditor(t);
  const { page, at, button, drag, field, numbers, press, row, tile } = editor;
  const original = editor.read('level.json');
  const shifted = (point, x, y) => ({ x: point.x + x, y: point.y + y });

  await editor.folder('art');
  await drag(tile('star.png'), await at(80, 60));
  await eventually(() => numbers(...position), [80, 60]);
  await editor.folder('Definitions');
  await drag(tile('Platform'), await at(60, 100));
  await eventually(() => numbers(...position), [60, 100]);
  await press('F2');
  await page.keyboard.type('Lift\n');

  await drag(row('star'), row('Lift'));
  await eventually(() => numbers(...position), [20, -40]);
  assert.deepEqual((await editor.rows()).slice(13, 15), ['--Lift', '---star']);

  // The arrow along x ignores how far the pointer strays in y.
  await row('Lift').click();
  await drag(shifted(await at(60, 100), 40, 0), shifted(await at(90, 120), 40, 0));
  await eventually(() => numbers(...position), [90, 100]);
  await press('e');
  await drag(shifted(await at(90, 100), 56, 0), shifted(await at(90, 100), 0, 56));
  await eventually(() => numbers('Transform', 'Rotation'), [90]);
  await press('r');
  await drag(shifted(await at(90, 100), 0, 60), shifted(await at(90, 100), 0, 30));
  await eventually(() => numbers('Transform', 'Scale x', 'Scale y'), [0.5, 1]);
  await editor.pick(button('Add component'), 'Body');
  await editor.card('Body').waitFor();

  await editor.save();
  const edited = editor.read('level.json');
  const [lift, star] = editor.entities().slice(10, 12);
  const transform = { position: [90, 100], rotation: Math.PI / 2, scale: [0.5, 1] };
  assert.deepEqual(lift, {
    id: lift.id,
    name: 'Lift',
    definition: 'Platform',
    components: { Transform: transform, Body: {} },
  });
  const parts = { Transform: { position: [20, -40] }, Sprite: { image: 'art/star.png' } };
  assert.deepEqual(star, { id: star.id, name: 'star', parent: lift.id, components: parts });

  // Two drops, a name, a parent, three drags and a component.
  for (let step = 0; step < 8; step++) await press('Control+Z');
  assert.equal(await button('Undo').isDisabled(), true);
  await editor.save();
  assert.equal(editor.read('level.json'), original);
  for (let step = 0; step < 8; step++) await press('Control+Shift+Z');
  await editor.save();
  assert.equal(editor.read('level.json'), edited);

  await page.reload();
  await row('Lift').click();
  await eventually(() => numbers(...position), [90, 100]);
  await row('Hero').click();
  await editor.type(field('Controls', 'Speed'), '60');

  const tick = async () => Number(await page.getByLabel('Tick', { exact: true }).locator('b').textContent());
  await button('Play').click();
  await page.getByLabel('Timeline').waitFor();
  await page.keyboard.down('ArrowRight');
  await eventually(async () => (await numbers(...position))[0] > 50, true);
  await page.keyboard.up('ArrowRight');
  await editor.type(field('Transform', 'Position x'), '300');
  // The exported test must replay these too.
  await row('Lift').click();
  await press('Control+D');
  await row('Lift').click();
  await press('Delete');
  // While it plays the list is refreshed only now and then, and must not shift under the pointer.
  const rowAfter = (name) => async () => {
    const rows = await editor.rows();
    return rows[rows.indexOf(name) + 1];
  };
  await eventually(rowAfter('--Hero'), '--Lift 2');
  await drag(row('Lift 2'), row('Ground'));
  await eventually(rowAfter('--Ground'), '---Lift 2');
  await row('Hero').click();
  const changedAt = await tick();
  await eventually(async () => (await tick()) > changedAt + 5, true);
  await button('Pause').click();
  await editor.drawn();
  const end = await tick();
  assert.deepEqual(await numbers(...position), [300, 156]);
  await button('Step one tick').click();
  await eventually(tick, end + 1);

  const track = await page.getByLabel('Timeline').boundingBox();
  await drag({ x: track.x + track.width - 3, y: track.y + 12 }, { x: track.x - 10, y: track.y + 12 });
  await eventually(tick, 0);
  await eventually(() => numbers(...position), [40, 156]);
  await button('Go to the end').click();
  await eventually(() => numbers(...position), [300, 156]);

  await button('Export test…').click();
  await button('Export').click();
  await page.getByText('Wrote tests/run-1.test.js').waitFor();
  await runNodeTest(editor.root, 'tests/run-1.test.js');

  await button('Stop').click();
  await eventually(() => numbers(...position), [40, 156]);
  assert.deepEqual(await numbers('Controls', 'Speed'), [60]);
  await press('Control+Z');
  await editor.save();
  assert.equal(editor.read('level.json'), edited);
});

test('the hierarchy and the scene view select, copy, reorder and delete', async (t) => {
  const editor = await openEditor(t);
  const { page, at, drag, numbers, press, row, selected } = editor;
  const click = async (x, y) => page.mouse.click(...Object.values(await at(x, y)));

  await click(40, 156);
  await eventually(selected, ['Hero']);
  await drag(await at(120, 40), await at(290, 110));
  await eventually(selected, ['Platform', 'Platform', 'Star', 'Star']);
  await press('Delete');
  await eventually(async () => (await editor.rows()).length, 12);
  await press('Control+Z');
  await eventually(selected, ['Platform', 'Platform', 'Star', 'Star']);

  await press('Escape');
  await drag(await at(40, 156), await at(100, 40), { release: false });
  await eventually(() => numbers(...position), [100, 40]);
  await press('Escape');
  await page.mouse.up();
  await eventually(() => numbers(...position), [40, 156]);
  await editor.button('Snap').click();
  await drag(await at(40, 156), await at(69, 93));
  await press('ArrowRight');
  await eventually(() => numbers(...position), [65, 96]);

  await row('Ground').click();
  await row('Right wall').click({ modifiers: ['Shift'] });
  await row('Left wall').click({ modifiers: ['Control'] });
  await press('Control+D');
  await eventually(selected, ['Ground 2', 'Right wall 2']);
  await press('Control+X');
  await row('Display').click();
  await press('Control+V');
  await eventually(selected, ['Ground 2', 'Right wall 2']);
  const top = async (name) =>
    row(name)
      .boundingBox()
      .then(({ x, y }) => ({ x: x + 100, y: y + 2 }));
  await drag(row('Hero'), await top('Ground'));
  await drag(row('Display'), await top('Level'));
  const expected = ['-Display', '--Score', '--Ground 2', '--Right wall 2', '-Level', '--Hero', '--Ground'];
  await eventually(async () => (await editor.rows()).slice(2, 9), expected);
  await editor.save();
  assert.deepEqual(
    editor
      .entities()
      .slice(0, 4)
      .map(({ name, definition }) => name ?? definition),
    ['Score', 'Ground 2', 'Right wall 2', 'Hero'],
  );

  await row('Display').click();
  await press('Control+D');
  await eventually(selected, ['Display 2']);
  assert.deepEqual((await editor.rows()).slice(6, 11), [
    '-Display 2',
    '--Score 2',
    '--Ground 3',
    '--Right wall 3',
    '-Level',
  ]);
  await press('Control+Z');
  await page.locator('.row.scene').click();
  await press('Control+D');
  await page.getByText('Only entities, layers and cameras').waitFor();

  // Delete is for the tile while that has the focus.
  await row('Hero').click();
  await editor.tile('art').click();
  await press('Delete');
  await page.getByRole('dialog', { name: 'Delete art?' }).getByText('Cancel').click();
  await editor.folder('art');
  await editor.tile('star.png').click();
  await press('Delete');
  await page.getByRole('dialog', { name: 'Delete art/star.png?' }).getByText('Cancel').click();
  assert.deepEqual(await selected(), ['Hero']);

  const list = await page.getByRole('tree').boundingBox();
  await drag(editor.tile('star.png'), { x: list.x + 100, y: list.y + list.height - 8 });
  await eventually(selected, ['star']);
  await drag(editor.tile('star.png'), page.locator('.row.scene'));
  await eventually(selected, ['star 2']);

  await page.getByLabel('Search the hierarchy').pressSequentially('wall');
  await eventually(editor.rows, ['Right wall 2', 'Left wall', 'Right wall']);
});

test('ten thousand entities make a few dozen rows, and the last can be found and edited', async (t) => {
  const entities = Array.from({ length: 10_000 }, (_, index) => ({
    id: index + 10,
    name: `Star ${index}`,
    definition: 'Star',
    components: { Transform: { position: [(index % 100) * 20, Math.floor(index / 100) * 20] } },
  }));
  const files = {
    'level.json': JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ entities }] }),
  };
  const editor = await openEditor(t, { files });
  await editor.row('Star 0').click();
  await editor.press('End');
  await eventually(editor.selected, ['Star 9999']);
  assert.ok((await editor.rows()).length < 60);
  await editor.type(editor.field('Transform', 'Z'), '4');
  await editor.save();
  entities[9999].components.Transform.z = 4;
  assert.deepEqual(editor.entities(), entities);

  // The last row of them is outlined like the first.
  await editor.row('Star 9999').click();
  for (const keys of ['Control+A', 'f']) await editor.press(keys);
  await editor.button('Colliders').click();
  const outlinedHalves = (canvas) =>
    [0, canvas.height >> 1].map((top) => {
      const { data } = canvas.getContext('2d').getImageData(0, top, canvas.width, canvas.height >> 1);
      return (
        data.filter((red, at) => at % 4 === 0 && red > 250 && Math.abs(data[at + 1] - 0xb4) < 4).length > 5000
      );
    });
  await eventually(() => editor.page.locator('.scene-view canvas').evaluate(outlinedHalves), [true, true]);
});
