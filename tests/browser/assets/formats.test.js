import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import * as ase from '../../support/aseprite.js';
import { wave } from '../../support/assets/waves.js';
import { openPage } from '../../support/browser.js';
import { serveFolder } from '../../support/dev.js';
import { eventually, openEditor } from '../../support/editor.js';
import { entity, layer, level, project, sheet, tile } from '../../support/ldtk.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';

const [red, green, blue] = ['255,0,0,255', '0,255,0,255', '0,0,255,255'];
const sprite = (color) =>
  ase.spriteFile(
    [[ase.layer('A'), ase.cel(0, Array(4).fill(color.split(',').map(Number)), { width: 2, height: 2 })]],
    { size: [2, 2] },
  );
const world = (index) =>
  JSON.stringify(
    project([
      level('A', [
        layer('Things', 'Entities', {
          entityInstances: [entity('Hero', 'hero', [5, 2], [], { width: 2, height: 2 })],
        }),
        layer('Ground', 'IntGrid', {
          intGridCsv: [1, 0, 0, 0, 0, 0, 0, 0],
          autoLayerTiles: [tile(index, 0, 0)],
        }),
      ]),
    ]),
  );
const files = { 'w.ldtk': world(1), 'sheet.png': PNG.sync.write(sheet), 'hero.aseprite': sprite(red) };

test('a page fetches only the readers that it needs, and saving in Aseprite or LDtk updates the running game', async (t) => {
  const game = `export default { size: [8, 4], scale: 'none', pixelArt: true, async setup(game) {
    game.define({ Hero: { components: { Sprite: { image: 'hero.aseprite' } } } });
    (await game.loadScene('w.ldtk', { solid: ['Ground.walls'] })).camera.position = [4, 2];
  } };`;
  const folder = scratchFolder(t, { ...files, 'game.js': game });
  const page = await openPage(t, { path: await serveFolder(t, folder) });
  const colorsAt = (...columns) =>
    page.evaluate((columns) => {
      const context = document.querySelector('canvas')?.getContext('2d');
      return columns.map((x) => context?.getImageData(x, 0, 1, 1).data.join());
    }, columns);
  await eventually(() => colorsAt(0, 4), [green, red]);
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.deepEqual(
    fetched
      .join()
      .match(/orrery-(aseprite|audiosprite|ldtk|libgdx|starling|zstd)/g)
      .sort(),
    ['orrery-aseprite', 'orrery-ldtk'],
  );

  await page.evaluate(() => (window.game.scene.find('Hero').position.x = 7));
  writeFileSync(join(folder, 'hero.aseprite'), sprite(blue));
  await eventually(() => colorsAt(0, 6), [green, blue]);
  writeFileSync(join(folder, 'w.ldtk'), world(2));
  await eventually(() => colorsAt(0, 6), [blue, blue]);
});

test("an Aseprite file and an LDtk project have thumbnails in the editor's Assets, and can be dragged into a scene", async (t) => {
  const editor = await openEditor(t);
  writeFiles(editor.root, files);
  const thumbnailOf = (name, x, y) => () =>
    editor
      .tile(name)
      .locator('canvas')
      .evaluate(
        (canvas, at) =>
          canvas
            .getContext('2d')
            .getImageData(...at, 1, 1)
            .data.join(),
        [x, y],
      );
  await editor.tile('w.ldtk').scrollIntoViewIfNeeded();
  await eventually(thumbnailOf('w.ldtk', 10, 25), green);
  await editor.tile('hero.aseprite').scrollIntoViewIfNeeded();
  await eventually(thumbnailOf('hero.aseprite', 54, 42), red);
  writeFiles(editor.root, { 'hero.aseprite': sprite(blue) });
  await eventually(thumbnailOf('hero.aseprite', 54, 42), blue);
  await editor.drag(editor.tile('hero.aseprite'), await editor.at(100, 60));
  await editor.row('hero').waitFor();
  await editor.drag(editor.tile('w.ldtk'), await editor.at(200, 60));
  await editor.row('w').waitFor();
  await editor.save();
  for (const path of ['"hero.aseprite"', '"w.ldtk##Ground#tiles"'])
    assert.ok(editor.read('level.json').includes(path), path);
});

test("the editor offers each sound of an audio sprite to a sound's field", async (t) => {
  const files = {
    'sfx.json': JSON.stringify({ src: ['sfx.wav'], sprite: { jump: [0, 50], hum: [50, 50] } }),
  };
  const editor = await openEditor(t, { files: { ...files, 'sfx.wav': wave([0.1]) } });
  await editor.row('Score').click();
  await editor.pick(editor.button('Add component'), 'SoundLoop');
  await editor.pick(editor.field('SoundLoop', 'Sound'), 'hum');
  await editor.save();
  assert.match(editor.read('level.json'), /"sfx.json#hum"/);
});
