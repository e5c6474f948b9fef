import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame, screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import { engineError } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

/** 8×8 tiles of 4 pixels. The red of each is four times its number, less one. */
function numberedSheet() {
  const image = new PNG({ width: 32, height: 32 });
  for (let at = 0; at < 1024; at++)
    image.data.set([4 * ((at >> 7) * 8 + ((at & 31) >> 2)) + 3, 0, 0, 255], at * 4);
  return PNG.sync.write(image);
}

const sheet = { image: 'sheet.png', tileSize: 4 };
const wall = { kind: 'blob', first: 1 };

async function start(t, files = {}, options = {}) {
  const assets = scratchFolder(t, { ...files, 'sheet.png': numberedSheet() });
  const errors = [];
  const onError = (error) => errors.push(error);
  const another = async () => {
    const game = await createTestGame({ assets, size: [32, 32], draws: true, onError, ...options });
    t.after(() => game.destroy());
    return game;
  };
  const game = await another();
  const scene = game.createScene('level');
  await game.assets.load('sheet.png');
  const create = (given) => scene.createTileMap({ name: 'Map', ...sheet, ...given }).get('TileMap');
  return { game, scene, create, another, errors };
}

const rowsOf = (map, width = map.width, height = map.height) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => map.getTile(x, y)));
const parse = (text) => text.split('/').map((row) => row.trim().split(' ').map(Number));

async function redsOf(game, points) {
  const { data, width } = PNG.sync.read(Buffer.from(await screenshot(game)));
  return points.map(([x, y]) => data[(y * width + x) * 4]);
}

test('rows of numbers draw, collide and are walked around', async (t) => {
  const { game, scene, create } = await start(t);
  const map = create({ tiles: parse('0 1 0 / 0 10 0 / 0 0 0'), solid: true });
  assert.deepEqual(
    await redsOf(game, [
      [5, 1],
      [5, 5],
    ]),
    [3, 39],
  );
  assert.equal(scene.raycast([0, 6], [12, 6]).distance, 4);
  assert.equal(map.findPath([0, 0], [2, 0]).length, 7);
  map.tileSize = [8, 8];
  assert.equal(scene.raycast([0, 6], [24, 6]).distance, 8);
});

test('a mistake names its place and makes nothing', async (t) => {
  const { game, create } = await start(t);
  const before = game.hash();
  for (const [options, message] of [
    [{ tiles: parse('1 1 / 1') }, /tiles\[1\].*1 tiles, but row 0 has 2/],
    [{ tiles: parse('1 1 / 1 65') }, /tiles\[1\]\[1\].* is 65, but "sheet.png" has only 64/],
    [{ tiles: parse('1 -1') }, /tiles\[0\]\[1\]/],
    [{ tiles: parse('1.5') }, /tiles\[0\]\[0\]/],
    [{ tiles: [[1]], width: 2 }, /width/],
    [{ tileSize: 0 }, /tileSize/],
    [{ image: undefined }, /"image" or a "tileset"/],
    [{ terrains: { wall: { kind: 'blob', first: 19 } } }, /"wall" needs 47 tiles.*no tile 65/],
    [{ terrains: { wall: { kind: 'blob', masks: [0, 2] } } }, /masks\[1\]/],
  ])
    assert.throws(() => create(options), engineError('INVALID_VALUE', message));
  assert.throws(() => create({ layer: 'Nowhere' }), engineError('UNKNOWN_NAME'));
  assert.equal(game.hash(), before);

  const map = create({ width: 4, height: 4, terrains: { wall } });
  const made = game.hash();
  assert.throws(() => map.fill(65, { x: 0, y: 0 }), engineError('INVALID_VALUE', /only 64/));
  assert.throws(() => map.fill(1, { x: 0.5, y: 0 }), engineError('INVALID_VALUE', /area\.x/));
  assert.throws(() => map.fill(1, { x: 0, y: 0, width: 2e6 }), engineError('LIMIT_EXCEEDED'));
  assert.throws(() => map.paint('wal', [0, 0]), engineError('UNKNOWN_NAME', /Did you mean "wall"/));
  assert.equal(game.hash(), made);
});

test('a map works before its image has loaded, and a tile that the image lacks is then reported', async (t) => {
  const { another, errors } = await start(t);
  const game = await another();
  const scene = game.createScene();
  scene.createTileMap({ ...sheet, tiles: parse('0 2 / 0 70'), solid: true });
  assert.equal(scene.raycast([0, 2], [12, 2]).distance, 4);
  await game.assets.ready();
  game.step(2);
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /row 1, column 1 is 70/);
  assert.deepEqual(await redsOf(game, [[5, 1]]), [7]);
});

test('areas are filled, and copied even onto themselves or from another map', async (t) => {
  const { create } = await start(t);
  const map = create({ tiles: parse('1 2 3 0 / 0 0 0 0') });
  map.copy({ x: 0, y: 0, width: 3 }, [1, 0]);
  map.fill(9, { x: 1, y: 1, width: 3 });
  assert.deepEqual(rowsOf(map), parse('1 1 2 3 / 0 9 9 9'));
  const source = create({ tiles: parse('0 7') }).entity;
  map.copy({ x: 0, y: 0, width: 2 }, [2, 1], { source, skipEmpty: true });
  assert.deepEqual(rowsOf(map), parse('1 1 2 3 / 0 9 9 7'));
});

test('a blob terrain always has the tiles that its neighbours call for', async (t) => {
  // As published for the blob tileset.
  const [masks] = parse(
    '0 1 4 5 7 16 17 20 21 23 28 29 31 64 65 68 69 71 80 81 84 85 87 92 93 95 112 113 116 117 119 124 125 127 193 197 199 209 213 215 221 223 241 245 247 253 255',
  );
  const { game, create } = await start(t);
  const map = create({ width: 14, height: 14, terrains: { wall } });
  const walls = new Set();
  const below = (count) => Math.floor(game.random() * count);
  const expected = (x, y) => {
    const has = (dx, dy) => walls.has(`${x + dx} ${y + dy}`);
    const corner = (dx, dy) => has(dx, 0) && has(0, dy) && has(dx, dy);
    const bits = [
      has(0, -1),
      corner(1, -1),
      has(1, 0),
      corner(1, 1),
      has(0, 1),
      corner(-1, 1),
      has(-1, 0),
      corner(-1, -1),
    ];
    return has(0, 0) ? 1 + masks.indexOf(bits.reduce((sum, bit, at) => sum + (bit << at), 0)) : 0;
  };
  for (let edit = 0; edit < 200; edit++) {
    const area = { x: below(12), y: below(12), width: 1 + below(3), height: 1 + below(3) };
    const way = below(4);
    [() => map.paint('wall', area), () => map.fill(5, area), () => map.erase(area), () => map.fill(0, area)][
      way
    ]();
    for (let y = area.y; y < area.y + area.height; y++)
      for (let x = area.x; x < area.x + area.width; x++) walls[way < 2 ? 'add' : 'delete'](`${x} ${y}`);
    const rows = rowsOf(map);
    assert.deepEqual(
      rows,
      rows.map((row, y) => row.map((_, x) => expected(x, y))),
    );
  }
});

test('the sheets of 16 join by edges or by corners', async (t) => {
  const { create } = await start(t);
  const road = create({ tiles: parse('1 1 1 / 0 1 0'), terrains: { road: { kind: 'edge' } } });
  assert.deepEqual(rowsOf(road), parse('3 15 9 / 0 2 0'));
  road.setTile(1, 1, 0);
  assert.deepEqual(rowsOf(road), parse('3 11 9 / 0 0 0'));

  const pond = create({ width: 3, height: 3, terrains: { water: { kind: 'corner' } } });
  pond.paint('water', [1, 1]);
  assert.deepEqual(rowsOf(pond), parse('3 7 5 / 4 16 13 / 2 10 9'));
  pond.erase({ x: 1, y: 1 });
  assert.deepEqual(pond.cells(), []);

  const block = { kind: 'edge', first: 5, columns: 4, outside: true };
  assert.deepEqual(rowsOf(create({ tiles: [[5]], terrains: { block } })), [[32]]);
});

/** Tile n has sand at the corners in the mask n, and grass at the others. */
const cornerIds = Array.from({ length: 16 }, (_, mask) =>
  [0, 1, 2, 3].flatMap((bit) => [0, 1 + ((mask >> bit) & 1)]),
);
const tilesets = {
  'land.tsx': `<tileset name="Land" tilewidth="4" tileheight="4"><image source="sheet.png"/>
<tile id="20" probability="0"/><wangsets><wangset name="Land" type="corner"><wangcolor name="Grass"/><wangcolor name="Sand"/>
${cornerIds.map((id, at) => `<wangtile tileid="${at}" wangid="${id}"/>`).join('')}
<wangtile tileid="20" wangid="${cornerIds[0]}"/></wangset></wangsets></tileset>`,
  'land.tsj': JSON.stringify({
    ...{ type: 'tileset', name: 'Land', tilewidth: 4, tileheight: 4, image: 'sheet.png' },
    wangsets: [
      {
        colors: [{ name: 'Grass' }, { name: 'Sand' }],
        wangtiles: cornerIds.map((wangid, tileid) => ({ tileid, wangid })),
      },
    ],
  }),
};

for (const tileset of Object.keys(tilesets)) {
  test(`the Wang sets of ${tileset} are terrains, also after a restore in a new game`, async (t) => {
    const { game, scene, another } = await start(t, tilesets);
    const options = { name: 'Map', tileset, width: 4, height: 3 };
    assert.throws(
      () => scene.createTileMap(options),
      engineError('INVALID_OPERATION', /not a loaded tileset/),
    );
    assert.deepEqual((await game.assets.load(tileset)).terrains, ['Grass', 'Sand']);
    scene.createTileMap(options).get('TileMap').paint('Grass', { x: 0, y: 0, width: 4, height: 3 });
    const other = await another();
    await other.restore(game.save());
    const map = other.scenes.get('level').find('Map').get('TileMap');
    map.paint('Sand', [1, 1]);
    assert.deepEqual(rowsOf(map), parse('3 7 5 1 / 4 16 13 1 / 2 10 9 1'));
  });
}

test('a save and a scene file hold about a character for each tile, and give the map back', async (t) => {
  const { game, scene, create, another } = await start(t);
  const tiles = Array.from({ length: 128 }, () => Uint8Array.from({ length: 128 }, () => game.random() * 60));
  create({ tiles, solid: true });
  const [save, text] = [game.save(), scene.serialize()];
  for (const { length } of [save, text]) assert.ok(length < 128 * 128 * 1.3, `${length} characters`);

  const [restored, loaded] = [await another(), await another()];
  await restored.restore(save);
  assert.equal(restored.hash(), game.hash());
  assert.deepEqual(await screenshot(restored), await screenshot(game));
  loaded.assets.supply('level.json', text);
  const copy = await loaded.loadScene('level.json');
  assert.deepEqual(
    rowsOf(copy.find('Map').get('TileMap')),
    tiles.map((row) => [...row]),
  );
  assert.equal(copy.serialize(), text);
});

test('making and painting a map are replayed and rewound', async (t) => {
  const { game, create, another } = await start(t, {}, { record: true });
  game.step(2);
  const map = create({ tiles: parse('1 0 0'), terrains: { wall }, solid: true });
  game.step(5);
  map.paint('wall', [1, 0]);
  game.step(5);
  const other = await another();
  await other.replay(JSON.stringify(game.recording()));
  assert.equal(other.hash(), game.hash());
  assert.deepEqual(rowsOf(other.scenes.get('level').find('Map').get('TileMap')), [[3, 14, 0]]);
  await game.seek(4);
  assert.deepEqual(rowsOf(map), [[1, 0, 0]]);
});

for (const sort of ['y', 'bottom']) {
  test(`in a layer sorted by ${sort}, an entity is in front of the tiles above it and behind those below`, async (t) => {
    const { game, scene, create } = await start(t);
    const layer = scene.createLayer('Things', { sort });
    const map = create({ layer, tiles: parse('1 / 2 / 3'), sorted: true, position: [0, 8] });
    // It covers the lower half of the second tile, and the upper half of the third.
    const components = { Shape: { size: [4, 4], fill: '#ff0000' } };
    const hero = layer.spawn({ components, position: [2, 16] });
    const reds = () =>
      redsOf(
        game,
        [9, 15, 17].map((y) => [2, y]),
      );
    assert.deepEqual(await reds(), [3, 255, 11]);
    hero.get('Transform').z = -1;
    assert.deepEqual(await reds(), [3, 7, 11]);
    hero.get('Transform').z = 0;
    map.sorted = false;
    assert.deepEqual(await reds(), [3, 255, 255]);
    map.sorted = true;
    layer.sort = 'none';
    assert.deepEqual(await reds(), [3, 255, 255]);
  });
}
