import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EngineError } from 'orrery2d';
import { createTestGame, screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import * as ase from '../../support/aseprite.js';
import { engineError } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { entity, field, layer, level, project, sheet, tile } from '../../support/ldtk.js';
import { scratchFolder } from '../../support/scratch.js';
import { pixelsOf } from '../../support/sprite-pictures.js';

async function gameWith(t, json, { files, ...options } = {}) {
  const assets = scratchFolder(t, { 'maps/w.ldtk': json, 'maps/sheet.png': PNG.sync.write(sheet), ...files });
  const make = async () => {
    const game = await createTestGame({ assets, size: [8, 4], draws: true, pixelArt: true, ...options });
    t.after(() => game.destroy());
    return game;
  };
  return [await make(), make];
}

const letters = {
  '255,0,0': 'r',
  '0,255,0': 'g',
  '0,0,255': 'b',
  '255,255,255': 'w',
  '0,0,0': 'k',
  '16,32,48': '.',
  '204,0,51': 'p',
};
function rowsOf(game) {
  const pixels = pixelsOf(PNG.sync.read(Buffer.from(screenshot(game))));
  return pixels
    .map((pixel) => letters[String(pixel.slice(0, 3))] ?? '?')
    .join('')
    .match(/.{8}/g);
}

async function drawn(t, layers, { more, files, ...options } = {}) {
  const [game] = await gameWith(t, project([level('A', layers, more)], options), { files });
  const scene = await game.loadScene('maps/w.ldtk');
  scene.camera.position = [4, 2];
  return [rowsOf(game), game, scene];
}

test('tiles stack in their order, also off the grid, flipped, half clear or cut short by the image', async (t) => {
  const gridTiles = [
    ...[tile(1, 0, 0), tile(2, 1, 0), tile(0, 2, 0, { f: 3 })],
    ...[tile(0, 6, 0), tile(2, 6, 0, { a: 0.2, px: [6, 1] })],
    ...[tile(3, 0, 2), tile(3, 2, 2, { f: 1 }), tile(1, -1, 3, { px: [5, 3] })],
  ];
  const [rows, , scene] = await drawn(t, [layer('Art', 'Tiles', { gridTiles })]);
  assert.deepEqual(
    [rows[0], rows[1], rows[2].slice(0, 6), rows[3]],
    ['gbrr..kr', 'gbrk..pp', 'w..w..', 'w..w.gg.'],
  );
  const { gid, class: kind, properties } = scene.find('Art').get('TileMap').tileInfo(0, 0);
  assert.deepEqual([gid, kind, properties], [2, 'Grass', { tags: ['Grass'], data: 'soft' }]);
});

test('the first layer is on top, and each has its own grid, offset and visibility, over the background', async (t) => {
  const layers = [
    layer('Hidden', 'Tiles', { gridTiles: [tile(0, 0, 0)], visible: false }),
    layer('Coarse', 'Tiles', { __gridSize: 4, __pxTotalOffsetX: 1, gridTiles: [tile(1, 0, 0)] }),
    layer('Fine', 'Tiles', { gridTiles: [tile(2, 0, 0)] }),
  ];
  const more = {
    bgRelPath: 'sheet.png',
    __bgPos: { topLeftPx: [4, 0], scale: [4, 2], cropRect: [6, 0, 1, 2] },
  };
  const [rows, , scene] = await drawn(t, layers, { more });
  assert.deepEqual(rows, ['bgg.wwww', 'bgg.wwww', '....wwww', '....wwww']);
  assert.deepEqual(scene.bounds, { x: 0, y: 0, width: 8, height: 4 });
});

test("a layer with parallax shrinks about the level's centre, and follows the camera by its factor", async (t) => {
  const tiles = { parallaxFactorX: 0.5, parallaxFactorY: 0.5, parallaxScaling: true };
  const [rows, game, scene] = await drawn(t, [layer('Far', 'Tiles', { gridTiles: [tile(1, 0, 0)] })], {
    tiles,
  });
  scene.camera.position = [6, 2];
  assert.deepEqual([rows[1], rowsOf(game)[1]], ['..g.....', '.g......']);
});

test('a tileset may be an Aseprite file', async (t) => {
  const blue = ase.spriteFile(
    [[ase.layer('A'), ase.cel(0, Array(4).fill([0, 0, 255, 255]), { width: 2, height: 2 })]],
    { size: [2, 2] },
  );
  const layers = [layer('Art', 'Tiles', { gridTiles: [tile(0, 2, 0)] })];
  const [rows] = await drawn(t, layers, { image: '../a.aseprite', files: { 'a.aseprite': blue } });
  assert.equal(rows[0], '..bb....');
});

const ground = layer('Ground', 'IntGrid', {
  intGridCsv: [0, 2, 0, 0, 1, 2, 5, 0],
  autoLayerTiles: [tile(1, 6, 0)],
});

test('an IntGrid keeps its values, collides by them, and costs by them', async (t) => {
  const [game] = await gameWith(t, project([level('A', [ground])]));
  await game.assets.load('maps/w.ldtk#A');
  const stopsAt = (scene) => [1, 3, 5, 7].map((x) => scene.raycast([x, -5], [x, 9])?.point.y ?? null);
  const withSolid = (solid) => game.createScene(undefined, { map: 'maps/w.ldtk#A', solid });
  assert.deepEqual(
    [['Ground'], ['Ground.walls'], ['Ground.2'], ['Ground.hard']].map(withSolid).map(stopsAt),
    [
      [2, 0, 2, null],
      [2, null, null, null],
      [null, 0, null, null],
      [2, null, 2, null],
    ],
  );
  assert.throws(() => withSolid(['Ground.wall']), engineError('UNKNOWN_NAME', /Did you mean "Ground.walls"/));
  assert.equal(game.scenes.size, 4);

  const values = game.scene.find('Ground').get('TileMap');
  assert.deepEqual([values.getTile(2, 1), values.tileInfo(1, 0).class], [5, 'water']);
  assert.equal(values.findPath([0, 0], [2, 0], { costs: { water: 0 } }), null);
  game.scene.camera.position = [4, 2];
  assert.deepEqual(rowsOf(game), ['......gg', '......gg', '........', '........']);
  values.visible = true;
  assert.deepEqual(rowsOf(game), ['..bb..gg', '..bb..gg', 'rrbbgg..', 'rrbbgg..']);
});

test('a character walks from one solid value on to another', async (t) => {
  const floor = layer('Ground', 'IntGrid', { __gridSize: 16, intGridCsv: [0, 0, 0, 0, 1, 5, 1, 5] });
  const [game] = await gameWith(t, project([level('A', [floor])]));
  const scene = await game.loadScene('maps/w.ldtk', { gravity: [0, 900], solid: ['Ground.1', 'Ground.5'] });
  const hero = scene.spawn({ position: [6, 10], components: { Shape: { size: [8, 8] }, Character: {} } });
  for (let tick = 0; tick < 50; tick++) {
    hero.get('Character').velocity.x = 60;
    game.step();
  }
  assert.deepEqual([Math.round(hero.position.x), Math.round(hero.position.y)], [56, 12]);
});

const to = (entityIid, name) => ({ entityIid, levelIid: `iid-${name}` });
const door = entity(
  'Door',
  'door',
  [10, 20],
  [
    field('speed', 'Float', 2.5),
    field('locks', 'Int', null),
    field('tint', 'Color', '#D181E8'),
    field('script', 'FilePath', '../talk.txt'),
    field('loot', 'Array<LocalEnum.Item>', ['Key', null]),
    field('route', 'Array<Point>', [{ cx: 1, cy: 2 }]),
    field('icon', 'Tile', { tilesetUid: 7, x: 2, y: 0, w: 2, h: 2 }),
    field('lever', 'EntityRef', to('lever', 'A')),
    field('leadsTo', 'EntityRef', to('exit', 'B')),
  ],
);
const lever = entity('Lever', 'lever', [2, 4], [], {
  height: 4,
  __tags: ['switch'],
  __tile: { tilesetUid: 7, x: 4, y: 0, w: 2, h: 2 },
});
const things = (...entityInstances) => layer('Things', 'Entities', { entityInstances });
const first = level('A', [things(door, lever), ground], {
  __neighbours: [{ levelIid: 'iid-B', dir: 'e' }],
  fieldInstances: [field('music', 'String', 'cave')],
});
const second = level('B', [things(entity('Exit', 'exit', [0, 0]))], { worldX: 8, worldY: -2 });
const twoLevels = project([first, { ...second, layerInstances: null, externalRelPath: 'w/B.ldtkl' }]);
const withDoors = {
  files: { 'maps/w/B.ldtkl': second },
  setup(game) {
    game.defineComponent('Hinge', { fields: { speed: 1, locks: 3, lever: { type: 'entity' } } });
    game.define({ Door: { components: { Hinge: {} } } });
  },
};

test('entities spawn definitions, with every type of field, and refer to those of other levels', async (t) => {
  const [game] = await gameWith(t, twoLevels, withDoors);
  const scene = await game.loadScene('maps/w.ldtk#A');
  const [made, handle] = [scene.find('Door'), scene.find('Lever')];
  const { speed, locks } = made.get('Hinge');
  assert.deepEqual(
    [made.position.x, made.position.y, speed, locks, made.get('Hinge').lever],
    [10, 17, 2.5, 3, handle],
  );
  const { tint, script, loot, route, icon, leadsTo } = made.properties;
  assert.deepEqual(
    [tint, script, loot, route, icon, handle.properties.tags],
    [
      '#d181e8',
      'talk.txt',
      ['Key', null],
      [{ x: 3, y: 5 }],
      { image: 'maps/sheet.png', x: 2, y: 0, width: 2, height: 2 },
      ['switch'],
    ],
  );
  const neighbours = [{ level: 'maps/w.ldtk#B', direction: 'e', x: 8, y: -2 }];
  assert.deepEqual(scene.properties, {
    music: 'cave',
    ldtk: { name: 'A', world: 'World', x: 0, y: 0, depth: 0, neighbours },
  });
  scene.camera.position = [4, 2];
  assert.equal(rowsOf(game)[0], 'bbbb..gg');
  const next = await game.loadScene(leadsTo.level);
  assert.equal(next.find('Exit').get('MapObject').id, leadsTo.id);
});

test('a level that was loaded in play is saved and replayed', async (t) => {
  const [game, make] = await gameWith(t, twoLevels, { ...withDoors, record: true });
  game.step();
  const scene = await game.loadScene('maps/w.ldtk', { solid: ['Ground.walls'] });
  scene.camera.position = [4, 2];
  game.step(3);
  const [restored, replayed] = [await make(), await make()];
  await restored.restore(game.save());
  await replayed.replay(game.recording());
  for (const other of [restored, replayed])
    assert.deepEqual([other.hash(), rowsOf(other)], [game.hash(), rowsOf(game)]);
});

test('levels of one name in several worlds are told apart, and those in a line get their places', async (t) => {
  const worlds = ['Day', 'Night'].map((identifier) => ({
    ...{ identifier, worldLayout: 'LinearVertical' },
    levels: [level('Start', [], { iid: identifier }), level(`${identifier}End`, [], { worldY: -1 })],
  }));
  const [game] = await gameWith(t, project([], { worlds }));
  const { levels } = await game.assets.load('maps/w.ldtk');
  assert.deepEqual(
    levels.map((path) => path.split('#')[1]),
    ['Start@Day', 'DayEnd', 'Start@Night', 'NightEnd'],
  );
  const { world, y } = (await game.loadScene(levels[3])).properties.ldtk;
  assert.deepEqual([world, y], ['Night', 4]);
  await assert.rejects(game.loadScene('maps/w.ldtk#Start'), engineError('UNKNOWN_NAME', /"Start@Day"/));
});

test('a fault names its place in the real file, and nothing is made', async (t) => {
  const wrongField = project([
    level('A', [things(lever, { ...door, fieldInstances: [field('speed', 'String', 'fast')] })]),
  ]);
  const line =
    JSON.stringify(wrongField, null, 1)
      .split('\n')
      .findIndex((each) => each.includes('"door"')) + 1;
  const refusals = [
    [
      wrongField,
      'INVALID_VALUE',
      new RegExp(`^maps/w\\.ldtk:${line}:\\d+: .*speed`),
      { file: 'maps/w.ldtk', line },
    ],
    [
      project([level('A', [{ ...ground, __cWid: 5 }])]),
      'INVALID_MAP',
      /^maps\/w\.ldtk: levels\[0\]\.layerInstances\[0\]\.intGridCsv has 8 values/,
    ],
    [
      project([level('A', [{ ...ground, autoLayerTiles: [tile(9, 0, 0)] }])]),
      'INVALID_MAP',
      /autoLayerTiles\[0\] lies outside "sheet.png", which is 7×2/,
    ],
    [
      project([level('A', [ground])], { image: 'gone.png' }),
      'LOAD_FAILED',
      /gone\.png.*\n {2}asked for by maps\/w\.ldtk/,
    ],
    [project([first], { jsonVersion: '0.9.3' }), 'UNSUPPORTED', /Save it again with 1\.0/],
    [JSON.stringify(twoLevels, null, 1).slice(0, 900), 'SYNTAX_ERROR', /^maps\/w\.ldtk:\d+:\d+: /],
  ];
  for (const [json, code, message, place] of refusals) {
    const [game] = await gameWith(t, json, withDoors);
    await assert.rejects(game.loadScene('maps/w.ldtk'), engineError(code, message, place));
    assert.equal(game.scenes.size, 0);
  }
});

test('a project with a wrong value anywhere loads, or is refused by name', async (t) => {
  const [game] = await gameWith(t, {}, withDoors);
  const random = seeded(3);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const placesIn = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value && typeof value === 'object' ? placesIn(value) : []),
    ]);
  for (let round = 0; round < (process.env.ORRERY_SOAK ? 10_000 : 300); round++) {
    const json = JSON.parse(JSON.stringify(twoLevels));
    const [holder, key] = pick(placesIn(json));
    holder[key] = pick([null, -1, 0, 0.5, 3, 1e7, 1e30, '', 'a/b:c', [], [null], {}, true]);
    game.assets.supply('maps/f.ldtk', JSON.stringify(json));
    await game.loadScene('maps/f.ldtk').then(
      (scene) => scene.destroy(),
      (error) => {
        const isNamed =
          error instanceof EngineError &&
          /f\.ldtk/.test(error.message) &&
          !(error.cause instanceof TypeError);
        assert.ok(
          isNamed && game.scenes.size === 0,
          `${key} = ${JSON.stringify(holder[key])}: ${error.stack}`,
        );
      },
    );
    game.assets.release('maps/f.ldtk');
  }
});
