import assert from 'node:assert/strict';
import { test } from 'node:test';
import { screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import * as ase from '../../support/aseprite.js';
import { engineError } from '../../support/games.js';
import { entity, layer, level, project, tile } from '../../support/ldtk.js';
import { pixelsOf, spriteViewer } from '../../support/sprite-pictures.js';

/** Its pixels are "abcd", "efgh", "ijkl" and "mnop", where a letter is a shade of red. */
const data = Buffer.from(Array.from({ length: 16 }, (_, at) => [(at + 1) * 10, 0, 0, 255]).flat());
const letters = PNG.sync.write(Object.assign(new PNG(), { width: 4, height: 4, data }));

/** `rowsAt` gives the letters of 8×4 pixels from that corner. */
async function opened(t, json, files = {}) {
  const { game } = await spriteViewer(t, [8, 4]);
  const all = { 'w.ldtk': JSON.stringify(json), 'sheet.png': letters, ...files };
  for (const [path, contents] of Object.entries(all)) game.assets.supply(path, contents);
  const scene = await game.loadScene('w.ldtk', { background: '#000000' });
  game.show(scene);
  const rowsAt = (x, y) => {
    scene.camera.position = [x + 4, y + 2];
    game.step();
    return pixelsOf(PNG.sync.read(Buffer.from(screenshot(game))))
      .map(([red]) => '.abcdefghijklmnop'[red / 10] ?? '?')
      .join('')
      .replace(/.{8}(?!$)/g, '$& ');
  };
  return { scene, rowsAt };
}

const withThing = (things, more) =>
  project(
    [
      level('A', [
        layer('Things', 'Entities', { entityInstances: [entity('Thing', 'a', [8, 4], [], more)] }),
      ]),
    ],
    {
      things,
    },
  );

// The box ends at the level's bottom right, which is also its pivot.
for (const [mode, [x, y, w, h], [width, height], expected] of [
  ['Stretch', [0, 0, 2, 2], [4, 2], '........ ........ ....aabb ....eeff'],
  ['FitInside', [0, 0, 2, 2], [8, 4], '....aabb ....aabb ....eeff ....eeff'],
  ['Cover', [0, 0, 2, 2], [4, 2], '........ ........ ....eeff ....eeff'],
  ['FullSizeCropped', [0, 0, 3, 3], [6, 2], '........ ........ .....efg .....ijk'],
  ['FullSizeUncropped', [0, 0, 3, 3], [6, 2], '........ .....abc .....efg .....ijk'],
  ['Repeat', [1, 1, 2, 2], [5, 3], '........ ...fgfgf ...jkjkj ...fgfgf'],
  ['NineSlice', [0, 1, 4, 3], [7, 4], '.efgfgfh .ijkjkjl .mnononp .ijkjkjl'],
]) {
  test(`an entity's tile is drawn by the mode ${mode}, and the entity keeps its box`, async (t) => {
    const { scene, rowsAt } = await opened(
      t,
      withThing(
        { tileRenderMode: mode, nineSliceBorders: [1, 1, 0, 1] },
        { __pivot: [1, 1], width, height, __tile: { tilesetUid: 7, x, y, w, h } },
      ),
    );
    const thing = scene.find('Thing');
    const { size } = thing.get('MapObject');
    assert.equal(rowsAt(0, 0), expected);
    assert.deepEqual(
      [thing.position.x, thing.position.y, size.x, size.y],
      [8 - width / 2, 4 - height / 2, width, height],
    );
  });
}

const repeating = (pxWid, pxHei) => {
  const __bgPos = { topLeftPx: [1, 0], scale: [1, 1], cropRect: [0, 0, 3, 2] };
  return project([level('A', [], { pxWid, pxHei, bgRelPath: 'sheet.png', bgPos: 'Repeat', __bgPos })]);
};

test('a background repeats from its pivot, and ends with the level', async (t) => {
  const { rowsAt } = await opened(t, repeating(1028, 3));
  assert.equal(rowsAt(-2, -1), '........ ..cabcab ..gefgef ..cabcab');
  assert.equal(rowsAt(1018, 0), 'abcabcab efgefgef abcabcab ........');
  assert.equal(rowsAt(1024, 0), 'abca.... efge.... abca.... ........');
});

test('repeating over too large an area is refused with its place', async (t) => {
  const huge = { width: 9000, height: 9000, __tile: { tilesetUid: 7, x: 0, y: 0, w: 1, h: 1 } };
  await assert.rejects(
    opened(t, withThing({ tileRenderMode: 'Repeat' }, huge)),
    engineError('LIMIT_EXCEEDED', /entityInstances\[0\] repeats a tile over too much/),
  );
  await assert.rejects(
    opened(t, repeating(4e6, 4e6)),
    engineError('LIMIT_EXCEEDED', /levels\[0\] needs over 10000 pieces/),
  );
});

test('a tile that is smaller than its cell is flipped about the cell', async (t) => {
  const gridTiles = [tile(0, 0, 0, { f: 1 }), tile(0, 4, 0, { f: 2 })];
  const { rowsAt } = await opened(
    t,
    project([level('A', [layer('Art', 'Tiles', { __gridSize: 4, gridTiles })])]),
  );
  assert.equal(rowsAt(0, 0), '..ba.... ..fe.... ....ef.. ....ab..');
});

test('of an Aseprite file, a tileset has only the first frame', async (t) => {
  const frame = (shade) => ase.cel(0, Array(2).fill([shade, 0, 0, 255]), { width: 1, height: 2 });
  const sprite = ase.spriteFile([[ase.layer('A'), frame(10)], [frame(20)]], { size: [1, 2] });
  const json = project([level('A', [layer('Art', 'Tiles', { __gridSize: 4, gridTiles: [tile(0, 0, 0)] })])], {
    image: 'a.ase',
  });
  json.defs.tilesets[0].tileGridSize = 4;
  const { rowsAt } = await opened(t, json, { 'a.ase': sprite });
  assert.equal(rowsAt(0, 0), 'a....... a....... ........ ........');
});
