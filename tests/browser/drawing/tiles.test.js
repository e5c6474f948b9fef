import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { art, openGame, paintArt, writeArt } from '../../support/drawing.js';

writeArt('four.png', ['RG', 'BW']);
paintArt('big.png', 70, 70, () => [0, 255, 0, 255]);
// One green tile, in a transparent margin that a filter must never reach.
paintArt('floor.png', 18, 18, (x, y) => (x % 17 === 0 || y % 17 === 0 ? [0, 0, 0, 0] : [0, 255, 0, 255]));

/** Writes a map of one layer, and opens a game that shows it. */
async function openMap(
  t,
  options,
  { cell, tile = cell, image, margin = 0, width, height, infinite = false, ...layer },
) {
  const side = tile + 2 * margin;
  const sheet = { image, imagewidth: side, imageheight: side, margin, spacing: 0, columns: 1, tilecount: 1 };
  const map = {
    ...{ type: 'map', orientation: 'orthogonal', width, height, infinite, tilewidth: cell, tileheight: cell },
    tilesets: [{ firstgid: 1, name: 'tiles', tilewidth: tile, tileheight: tile, ...sheet }],
    layers: [
      { type: 'tilelayer', id: 1, name: 'Ground', opacity: 1, visible: true, width, height, ...layer },
    ],
  };
  writeFileSync(join(art, 'map.json'), JSON.stringify(map));
  const opened = await openGame(t, options);
  await opened.stage.evaluate(async ({ game, scene }) => {
    await game.assets.load('map.json');
    scene.spawn({ components: { TileMap: { map: 'map.json' } } });
  });
  return opened;
}

const floor = {
  cell: 16,
  image: 'floor.png',
  margin: 1,
  width: 200,
  height: 200,
  data: Array(40000).fill(1),
};

for (const pixelArt of [true, false]) {
  test(`no background shows between tiles or chunks (pixelArt ${pixelArt})`, async (t) => {
    const { draw } = await openMap(t, { size: [400, 300], deviceScaleFactor: 1.5, pixelArt }, floor);
    const views = [
      { zoom: 1.3, rotation: 0 },
      { zoom: 1, rotation: 0 },
      { zoom: 0.23, rotation: 0 },
      { zoom: 7.7, rotation: 0 },
      { zoom: 1.3, rotation: 0.4 },
      { zoom: 0.35, rotation: 2.3 },
      { zoom: 0.9, rotation: Math.PI / 2 },
    ];
    for (const view of views) {
      const picture = await draw(({ scene }, view) => {
        Object.assign(scene.camera, { position: [1536 + 10.37, 1536], ...view });
      }, view);
      assert.equal(picture.rows().join('').replaceAll('G', '').length, 0, JSON.stringify(view));
    }
  });
}

test('tiles are flipped diagonally first, within their cells', async (t) => {
  const data = [1, 0xa0000001, 0x60000001];
  const { draw } = await openMap(
    t,
    { size: [7, 2] },
    { cell: 2, image: 'four.png', width: 3, height: 1, data },
  );
  assert.deepEqual((await draw()).rows(), ['RGBRGW.', 'BWWGRB.']);
});

test('an oversized tile overhangs its cell, and is drawn when only the overhang is in view', async (t) => {
  const map = { cell: 32, tile: 70, image: 'big.png', width: 1, height: 3, data: [0, 0, 1] };
  const { draw } = await openMap(t, { size: [20, 100] }, map);
  const picture = await draw(({ scene }) => void (scene.camera.position.x = 70));
  const empty = '.'.repeat(20);
  assert.deepEqual(picture.rows(), [
    ...Array(26).fill(empty),
    ...Array(70).fill('GGGGGGGGGG..........'),
    ...Array(4).fill(empty),
  ]);
});

test("an infinite map's chunk may lie before the origin", async (t) => {
  const chunks = [{ x: -16, y: -16, width: 16, height: 16, data: [1, ...Array(255).fill(0)] }];
  const map = { cell: 16, image: 'floor.png', margin: 1, width: 16, height: 16, infinite: true, chunks };
  const { draw } = await openMap(t, { size: [4, 4] }, map);
  const picture = await draw(({ scene }) => void (scene.camera.position = [-256, -256]));
  assert.deepEqual(picture.rows(), ['....', '....', '..GG', '..GG']);
});

test('tiles that a map scales down to its grid show all their pixels when the camera zooms in', async (t) => {
  const rows = ['RGBY', 'GBYR', 'BYRG', 'YRGB'];
  writeArt('fine.png', rows);
  writeFileSync(
    join(art, 'fine.tmx'),
    `<map width="1" height="1" tilewidth="1" tileheight="1">
      <tileset firstgid="1" tilewidth="4" tileheight="4" tilerendersize="grid"><image source="fine.png"/></tileset>
      <layer width="1" height="1"><data encoding="csv">1</data></layer></map>`,
  );
  const { draw } = await openGame(t, { size: [4, 4], load: ['fine.tmx'] });
  const picture = await draw(({ scene }) => {
    scene.spawn({ components: { TileMap: { map: 'fine.tmx' } } });
    scene.camera.zoom = 4;
    scene.camera.position = [0.5, 0.5];
  });
  assert.deepEqual(picture.rows(), rows);
});
