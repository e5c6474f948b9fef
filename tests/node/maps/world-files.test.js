import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EngineError } from 'orrery2d';
import { PNG } from 'pngjs';
import { png } from '../../support/assets/sheets.js';
import { orrery, reportsOn } from '../../support/command.js';
import { corpus, skip } from '../../support/corpus.js';
import { engineError, namesOf, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { entity, field, layer, level, project, sheet } from '../../support/ldtk.js';
import { scratchFolder } from '../../support/scratch.js';
import { room, rowOf, tilesPng } from '../../support/worlds.js';

const gameWith = (t, files) => open(t, { assets: scratchFolder(t, files) });
const placesIn = (scene) => scene.query('Level').map(({ name, position }) => [name, position.x, position.y]);

const patterned = {
  'm/w.world': {
    maps: [{ fileName: 'x1_y0.tmj', x: 1000 }],
    patterns: [{ regexp: 'x(?P<x>-?\\d+)_y(\\d+)\\.tmj', multiplierX: 160, multiplierY: -80, offsetX: 20 }],
  },
  'm/tiles.png': tilesPng,
  'm/x0_y0.tmj.bak': 'not a map',
  ...Object.fromEntries(['x0_y0', 'x1_y0', 'x-1_y2', 'other'].map((name) => [`m/${name}.tmj`, room()])),
};

test("a world's patterns find the maps beside it, and a map is where it is first named", async (t) => {
  const game = await gameWith(t, patterned);
  const places = [
    ['x1_y0', 1080, 40],
    ['x-1_y2', -60, -120],
    ['x0_y0', 100, 40],
  ];
  assert.deepEqual(placesIn(await game.loadScene('m/w.world')), places);
  const { levels, tiles } = await game.assets.load('m/w.world');
  assert.deepEqual([levels, tiles], [places.map(([name]) => `m/${name}.tmj`), 30]);
  assert.deepEqual(placesIn(game.createScene('again', { map: 'm/w.world' })), places);
});

test('check counts a world, render draws all of it, and build lists its folder for the page', async (t) => {
  const game =
    "export default { assets: new URL('.', import.meta.url), setup: (game) => game.loadScene('m/w.world') };";
  const folder = scratchFolder(t, { ...patterned, 'package.json': { type: 'module' }, 'game.js': game });
  const [report] = await reportsOn(join(folder, 'm/w.world'));
  assert.deepEqual([report.kind, report.levels, report.tiles, report.errors], ['map', 3, 30, []]);
  await orrery('render', join(folder, 'm/w.world'), '-o', join(folder, 'w.png'));
  const { width, height } = PNG.sync.read(readFileSync(join(folder, 'w.png')));
  assert.deepEqual([width, height], [1300, 240]);
  await orrery('build', folder);
  assert.match(readFileSync(join(folder, 'dist/m/w.world.files'), 'utf8'), /^x-1_y2\.tmj$/m);
});

test('a damaged world gets its place and cause, and makes nothing', async (t) => {
  const cases = [
    ['{\n"maps": [,', 'SYNTAX_ERROR', /^w\.world:2:10/],
    [{ name: 'x' }, 'INVALID_MAP', /^w\.world: The file is not a Tiled world/],
    [{ type: 'world', maps: [] }, 'INVALID_MAP', /has no maps/],
    [{ maps: [{ fileName: 'r0.tmj', x: '3' }] }, 'INVALID_MAP', /maps\[0\]\.x must be a number/],
    [{ maps: [{ fileName: 'gone.tmj' }] }, 'LOAD_FAILED', /gone\.tmj.*asked for by w\.world/s],
    [{ maps: [{ fileName: 'w.world' }] }, 'INVALID_MAP', /holds Tiled maps/],
    [{ patterns: [{ regexp: 'r(\\d)' }] }, 'INVALID_MAP', /patterns\[0\]\.regexp must capture two/],
    [{ patterns: [{ regexp: 'r(' }] }, 'INVALID_MAP', /patterns\[0\]\.regexp cannot be read/],
    [{ patterns: [{ regexp: 'z(\\d)(\\d)' }] }, 'INVALID_MAP', /match no map/],
    [
      { maps: Array.from({ length: 10_001 }, (_, at) => ({ fileName: `${at}.tmj` })) },
      'LIMIT_EXCEEDED',
      /10000 levels/,
    ],
  ];
  for (const [world, code, message] of cases) {
    const game = await gameWith(t, { ...rowOf([room()]), 'w.world': world });
    await assert.rejects(game.loadScene('w.world'), engineError(code, message));
    assert.equal(game.scene, undefined);
  }
  const game = await gameWith(t, rowOf([room(), room()]));
  await assert.rejects(
    game.loadScene('w.world', { solid: ['Grund'] }),
    engineError('UNKNOWN_NAME', /no map has.*"Ground"/),
  );
});

test('a world that is cut off or has a byte changed loads, or fails with its name', async (t) => {
  const game = await gameWith(t, patterned);
  const [text, random] = [JSON.stringify(patterned['m/w.world']), seeded(7)];
  for (let round = 0; round < 150; round++) {
    const at = Math.floor(random() * text.length);
    const rest = round % 3 ? '"[]{}(0-,x'[Math.floor(random() * 10)] + text.slice(at + 1) : '';
    game.assets.supply(`m/${round}.world`, text.slice(0, at) + rest);
    await game.loadScene(`m/${round}.world`).then(
      (scene) => scene.destroy(),
      (error) =>
        assert.ok(error instanceof EngineError && error.message.includes(`${round}.world`), error.stack),
    );
  }
});

test("an LDtk world's name gives its levels of one depth, with references across them", async (t) => {
  const to = (levelIid, entityIid) => ({ levelIid, entityIid });
  const holding = (name, things, more) =>
    level(
      name,
      [
        layer('Things', 'Entities', { entityInstances: things }),
        layer('Grid', 'IntGrid', { intGridCsv: [0, 0, 0, 0, 1, 1, 2, 1] }),
      ],
      more,
    );
  const fields = [
    field('target', 'EntityRef', to('iid-B', 'door')),
    field('stairs', 'EntityRef', to('iid-Attic', 'top')),
  ];
  const levels = [
    holding('A', [entity('Lever', 'lever', [2, 2], fields)]),
    holding('B', [entity('Door', 'door', [2, 2])], { worldX: 8, worldY: -4 }),
    holding('Attic', [entity('Top', 'top', [2, 2])], { worldDepth: 1 }),
  ];
  const game = await gameWith(t, { 'w.ldtk': project(levels), 'sheet.png': PNG.sync.write(sheet) });
  game.defineComponent('Switch', { fields: { target: { type: 'entity' } } });
  game.define({ Lever: { components: { Switch: {} } } });
  const scene = await game.loadScene('w.ldtk#World', { solid: ['Grid.walls'] });
  const lever = scene.find('Lever');
  assert.deepEqual(placesIn(scene), [
    ['A', 4, 2],
    ['B', 12, -2],
  ]);
  assert.equal(lever.get('Switch').target, scene.find('Door'));
  assert.equal(lever.properties.stairs.level, 'w.ldtk#Attic');
  assert.deepEqual([...scene.find('B').get('Level').find('Grid.walls').position], [8, -4]);
  assert.deepEqual(namesOf((await game.loadScene('w.ldtk#World@1')).query('Level')), ['Attic']);
  await assert.rejects(
    game.loadScene('w.ldtk#World@2'),
    engineError('UNKNOWN_NAME', /depth 2\. Theirs are 0, 1/),
  );
  await assert.rejects(game.loadScene('w.ldtk#Wrld'), engineError('UNKNOWN_NAME', /Its worlds are "World"/));
});

test("a real world has its maps at Tiled's places", { skip }, async (t) => {
  const game = await open(t, { assets: join(corpus, 'tiled/tileson/content/test-maps') });
  // The corpus lacks this image.
  game.assets.supply('../demo-tileset-2.png', png(128, 96));
  const scene = await game.loadScene('project/world/test.world');
  assert.deepEqual({ ...scene.bounds }, { x: -256, y: -128, width: 512, height: 256 });
  assert.deepEqual(namesOf(scene.query('Level')), ['w1', 'w2', 'w3', 'w4']);
});
