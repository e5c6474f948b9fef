// Ways in which work could be lost without a word.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { driverFor, eventually, openEditor } from '../../support/editor.js';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import { plainPng } from '../../support/assets/scene-files.js';

const viewport = { width: 1280, height: 1000 };
const withId = (editor, id) => editor.entities().find((entity) => entity.id === id);
const replacing = (from, to) => (text) => text.replace(from, to);

test('a reload waits for typing to end, gives a field its focus back, and never has Backspace delete', async (t) => {
  const editor = await openEditor(t, { viewport });
  const define = (name) =>
    editor.write('definitions.json', replacing('"Star":', `"${name}": { "parent": "Star" }, $&`));
  const hasFocus = (field) => field.evaluate((element) => element === document.activeElement);
  await editor.folder('Definitions');
  await editor.row('Ground').click();
  const x = editor.field('Transform', 'Position x');
  await x.fill('12.');
  define('Moon');
  await editor.page.waitForTimeout(500);
  await editor.page.keyboard.type('5\n');
  await editor.tile('Moon').waitFor();
  assert.equal(await x.inputValue(), '12.5');

  await x.click();
  define('Sun');
  await editor.tile('Sun').waitFor();
  await eventually(() => hasFocus(x), true);

  await editor.button('Add component').click();
  await editor.page.keyboard.type('Bo');
  define('Comet');
  await editor.tile('Comet').waitFor();
  await editor.press('Backspace');
  await editor.save();
  assert.equal(withId(editor, 10).name, 'Ground');
});

test('what referred to an entity that was cut refers to the first paste of it', async (t) => {
  const joined = '"Shape": { "size": [320, 16] }, "Joint": { "other": { "$entity": 19 } }';
  const files = { 'level.json': replacing('"Shape": { "size": [320, 16] }', joined) };
  const editor = await openEditor(t, { files, viewport });
  await editor.row('main').click();
  await editor.pick(editor.panel('Inspector').getByLabel('Target', { exact: true }), 'Hero');
  await editor.row('Hero').click();
  for (const keys of ['Control+X', 'Control+V', 'Control+V']) await editor.press(keys);
  await editor.save();
  const heroes = editor.entities().filter(({ definition }) => definition === 'Hero');
  const first = { $entity: heroes[0].id };
  assert.equal(heroes.length, 2);
  assert.deepEqual(withId(editor, 10).components.Joint.other, first);
  assert.deepEqual(JSON.parse(editor.read('level.json')).cameras[0].target, first);
});

test('references to and from an entity that was cut outlast a reload of the game before the paste', async (t) => {
  const level = (text) =>
    text
      .replace('"Shape": { "size": [320, 16] }', '$&, "Joint": { "other": { "$entity": 19 } }')
      .replace('"position": [40, 156] }', '$&, "Joint": { "other": { "$entity": 11 } }');
  const editor = await openEditor(t, { files: { 'level.json': level }, viewport });
  await editor.folder('Definitions');
  await editor.row('Hero').click();
  await editor.press('Control+X');
  editor.write('definitions.json', replacing('"Star":', '"Moon": { "parent": "Star" }, $&'));
  await editor.tile('Moon').waitFor();
  await editor.press('Control+V');
  await editor.save();
  const hero = editor.entities().find(({ definition }) => definition === 'Hero');
  assert.deepEqual(withId(editor, 10).components.Joint.other, { $entity: hero.id });
  assert.deepEqual(hero.components.Joint.other, { $entity: 11 });
});

test('a tile layer that was renamed in its map is named in a banner', async (t) => {
  const tiles =
    '{ "id": 50, "name": "Tiles", "components": { "TileMap": { "map": "room.tmx", "layer": "Floor" } } },';
  const editor = await openEditor(t, {
    files: {
      'sheet.png': plainPng(64, 64),
      'room.tmx': tmx(tileLayer('Floor', ['1'])),
      'level.json': replacing('"entities": [', `$& ${tiles}`),
    },
  });
  const banner = editor.page.getByText('"Tiles" shows no tiles: "room.tmx" has no tile layer named "Floor"');
  editor.write('room.tmx', replacing('Floor', 'Ground'));
  await banner.waitFor();
  editor.write('room.tmx', replacing('Ground', 'Floor'));
  await banner.waitFor({ state: 'detached' });
});

test('unsaved work outlasts a save from another tab', async (t) => {
  const editor = await openEditor(t);
  const { page } = editor;
  const other = driverFor(
    (await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]))[0],
  );
  for (const [driver, name, x] of [
    [other, 'Ground', '1'],
    [editor, 'Hero', '123'],
  ]) {
    await driver.row(name).click();
    await driver.type(driver.field('Transform', 'Position x'), x);
  }
  await other.save();
  await page.getByText('has changed on disk').waitFor();
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await editor.row('Hero').click();
  await eventually(() => editor.numbers('Transform', 'Position x'), [123]);
});

test('JSON that is refused stays to be corrected', async (t) => {
  const editor = await openEditor(t, { viewport });
  await editor.row('Ground').click();
  await editor.pick(editor.button('Add component'), 'Emitter');
  await editor.button('Edit Actions as JSON').click();
  const field = editor.field('Emitter', 'Actions');
  const shown = async () => [await field.inputValue(), await field.getAttribute('aria-invalid')];
  for (const text of ['[{"type":"move"', '[{"type":"moev"}]']) {
    await editor.type(field, text);
    await eventually(shown, [text, 'true']);
  }
  await field.press('Escape');
  await eventually(shown, ['[]', 'false']);
  await editor.type(field, '[{"type":"move"}]');
  await eventually(shown, ['[{"type":"move"}]', 'false']);
});

test('a drag or an arrow key adds to each of several numbers that differ', async (t) => {
  const editor = await openEditor(t);
  const xs = () => [10, 11, 12].map((id) => withId(editor, id).components.Transform.position[0]);
  await editor.row('Ground').click();
  await editor.row('Right wall').click({ modifiers: ['Shift'] });
  const field = editor.field('Transform', 'Position x');
  const { x, y } = await field.boundingBox();
  await editor.drag({ x: x + 20, y: y + 8 }, { x: x + 50, y: y + 8 });
  await field.press('ArrowUp');
  await editor.save();
  await eventually(xs, [191, 27, 355]);
});

test('an override stays though its definition agrees with it, and a revert leaves other components alone', async (t) => {
  const level = (text) =>
    text
      .replace('"size": [320, 16]', '$&, "fill": "#6f7bc4"')
      .replace('"definition": "Hero", "components": {', '"properties": { "speed": 55 }, $& "Dash": {},');
  const code = replacing('await game.loadDef', "game.defineComponent('Dash', { fields: { speed: 1 } });\n$&");
  const editor = await openEditor(t, { files: { 'level.json': level, 'game.js': code }, viewport });
  await editor.row('Ground').click();
  await editor.type(editor.field('Transform', 'Position x'), '161');
  await editor.row('Hero').click();
  await editor
    .card('Controls')
    .getByRole('button', { name: /Revert Speed/ })
    .click();
  await editor.save();
  assert.equal(withId(editor, 10).components.Shape.fill, '#6f7bc4');
  assert.deepEqual(withId(editor, 19).properties, { 'Dash.speed': 55 });
  assert.deepEqual(
    [await editor.numbers('Controls', 'Speed'), await editor.numbers('Dash', 'Speed')],
    [[110], [55]],
  );
});

test('a value that is typed to match a property replaces the override', async (t) => {
  const level = replacing(
    '"definition": "Hero", "components": {',
    '"properties": { "speed": 55 }, $& "Controls": { "speed": 110 },',
  );
  const editor = await openEditor(t, { files: { 'level.json': level }, viewport });
  await editor.row('Hero').click();
  await editor.type(editor.field('Controls', 'Speed'), '55');
  await editor.save();
  await eventually(() => withId(editor, 19).components.Controls, undefined);
});

test('the inspector stays readable in a window that is made small', async (t) => {
  const editor = await openEditor(t, { viewport: { width: 1440, height: 900 } });
  await editor.row('Ground').click();
  await editor.page.setViewportSize({ width: 800, height: 600 });
  await eventually(async () => (await editor.panel('Scene').boundingBox()).width < 500, true);
  assert.ok((await editor.panel('Inspector').boundingBox()).width >= 290);
});

test('a scene that is dragged onto a folder moves there, and back to the top', async (t) => {
  const editor = await openEditor(t);
  const places = () => ['level.json', 'art/level.json'].map((path) => existsSync(join(editor.root, path)));
  const moveTo = async (folder) => {
    await editor.drag(editor.tile('level.json'), editor.page.locator(`nav [data-folder="${folder}"]`));
    await editor.page.getByRole('dialog').getByText('Move', { exact: true }).click();
  };
  await moveTo('art');
  await eventually(places, [false, true]);
  await editor.folder('art');
  await moveTo('');
  await eventually(places, [true, false]);
});
