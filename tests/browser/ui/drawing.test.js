import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame } from '../../support/drawing.js';
import { eventually, openEditor } from '../../support/editor.js';

test('a list clips its rows, and scrolls them by the wheel', async (t) => {
  const { draw } = await openGame(t, { size: [40, 8] });
  const column = (picture) => picture.rows(1, 0, 1, 8).join('');
  const before = await draw(({ game }) => {
    game.ui.defineTheme('plain', {
      styles: { scroll: { padding: 0, gap: 0 }, red: { background: '#f00' }, blue: { background: '#00f' } },
    });
    game.ui.theme = 'plain';
    game.ui.add({
      margin: [2, 0],
      width: 40,
      height: 4,
      scroll: ['red', 'blue'].map((style) => ({ style, height: 3 })),
    });
  });
  const after = await draw(({ game }) => {
    game.input.movePointer(1, 3);
    game.input.scroll(0, 50);
    game.step();
  });
  assert.deepEqual([column(before), column(after)], ['..RRRB..', '..RBBB..']);
});

test("the editor shows a scene's boxes, picks one by a click, and gives it a width", async (t) => {
  const button = {
    name: 'Play',
    components: { Box: { anchor: 'center', width: 100, height: 40 }, Button: {}, Label: { text: 'Play' } },
  };
  const level = (text) =>
    JSON.stringify({ ...JSON.parse(text), layers: [{ name: 'main', entities: [button] }] });
  const editor = await openEditor(t, {
    files: { 'level.json': level, 'game.js': (text) => text.replace(/modules: .*\n/, '') },
  });
  const { x, y } = await editor.at(200, 100);
  await editor.page.mouse.click(x, y);
  await eventually(editor.selected, ['Play']);
  await editor.type(editor.field('Box', 'Width'), '50%');
  await editor.save();
  assert.equal(editor.entities()[0].components.Box.width, '50%');
});
