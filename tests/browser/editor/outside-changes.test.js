// What another program or another tab saves is overwritten only when the user says so.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, openBuiltEditor, openEditor, openTab } from '../../support/editor.js';

const conflictIn = ({ page }) => page.getByRole('dialog', { name: 'level.json has changed on disk' });
const renameWall = (editor) => editor.write('level.json', (text) => text.replace('Left wall', 'Their wall'));

async function assertSaveAsks(editor) {
  await editor.press('Control+S');
  await conflictIn(editor).getByText('Cancel').click();
}

test('saving after undoing a change on disk asks, also after a reload, and not once it is redone', async (t) => {
  const editor = await openEditor(t);
  const warning = editor.page.getByText('You have undone a change');
  renameWall(editor);
  await editor.page.getByText('was changed outside this tab').waitFor();
  await editor.press('Control+Z');
  await warning.waitFor();
  await assertSaveAsks(editor);

  await editor.press('Control+Y');
  await warning.waitFor({ state: 'detached' });
  await editor.setX('Hero', 11);
  await editor.save();

  // A save of one's own in between does not make the change one's own.
  await editor.press('Control+Z');
  await editor.press('Control+Z');
  await editor.setX('Hero', 22);
  await assertSaveAsks(editor);
  await editor.reload();
  await assertSaveAsks(editor);
  assert.match(editor.read('level.json'), /Their wall/);
});

test('edits that Load from disk replaced come back with undo, and overwrite only when asked to', async (t) => {
  const editor = await openEditor(t);
  await editor.setX('Hero', 11);
  renameWall(editor);
  await editor.button('Load from disk').click();
  await editor.row('Their wall').waitFor();
  await editor.press('Control+Z');
  assert.equal(await editor.xOf('Hero'), 11);
  await editor.press('Control+S');
  await editor.button('Overwrite').click();
  await eventually(() => editor.entities()[1].name, 'Left wall');
  await editor.setX('Hero', 22);
  await editor.save();
  assert.deepEqual(editor.entities()[9].components.Transform.position, [22, 156]);
});

test('a change on disk in the middle of a drag does not replace the drag', async (t) => {
  const editor = await openEditor(t);
  await editor.drag(await editor.at(160, 172), await editor.at(200, 172), { release: false });
  renameWall(editor);
  await editor.page.getByText('has changed on disk, and you have unsaved edits').waitFor();
  await editor.page.mouse.up();
  assert.equal(await editor.xOf('Ground'), 200);
});

for (const [kind, open] of [
  ['a folder', openEditor],
  ['a built game', openBuiltEditor],
]) {
  test(`in ${kind}, a save from another tab is not undone and overwritten unasked`, async (t) => {
    const first = await open(t);
    const second = await openTab(first.page);
    await second.setX('Hero', 22);
    await second.save();
    await eventually(() => first.xOf('Hero'), 22);
    await first.press('Control+Z');
    await eventually(() => first.xOf('Hero'), 40);
    await assertSaveAsks(first);
    await second.reload();
    assert.equal(await second.xOf('Hero'), 22);
  });
}
