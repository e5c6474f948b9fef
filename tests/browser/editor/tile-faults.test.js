import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame } from 'orrery2d/testing';
import { png } from '../../support/assets/sheets.js';
import { openEditor } from '../../support/editor.js';

const game = `export default { size: [320, 180], assets: new URL('.', import.meta.url), setup: (game) => game.loadScene('level.json') };`;
const TileMap = { image: 'sheet.png', tileSize: [16, 16], edits: [1, 2, 3, 4].map((gid) => [gid, 0, gid]) };
const level = JSON.stringify({
  format: 'orrery-scene',
  version: 1,
  layers: [{ name: 'Level', entities: [{ name: 'Ground', components: { TileMap } }] }],
});

async function open(t) {
  const files = { 'game.js': game, 'level.json': level, 'sheet.png': png(64, 16) };
  const editor = await openEditor(t, { files });
  /** As a game loads it. */
  const savedRow = async (y) => {
    await editor.save();
    const played = await createTestGame({ assets: editor.root });
    t.after(() => played.destroy());
    const map = (await played.loadScene('level.json')).find('Ground').get('TileMap');
    return [1, 2, 3, 4].map((x) => map.getTile(x, y));
  };
  await editor.row('Ground').click();
  return { ...editor, savedRow };
}

test('a banner offers to erase the tiles that a sheet has lost, to an edit or on disk', async (t) => {
  const { page, type, field, press, button, write, reload, savedRow } = await open(t);
  const banner = (tiles) => page.getByText(`"Ground" has tiles that its sheet lacks (${tiles})`);
  await type(field('TileMap', 'Tile size x'), '32');
  await banner('3, 4').waitFor();
  await press('Control+Z');
  await banner('3, 4').waitFor({ state: 'detached' });

  write('sheet.png', png(48, 16));
  await banner('4').waitFor();
  await reload();
  await button('Erase those tiles').click();
  await banner('4').waitFor({ state: 'detached' });
  assert.deepEqual(await savedRow(0), [1, 2, 3, 0]);
});
