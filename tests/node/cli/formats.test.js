import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { cel, layer, spriteFile } from '../../support/aseprite.js';
import { orrery, reportsOn } from '../../support/command.js';
import { layer as layerOfLdtk, level, project, tile } from '../../support/ldtk.js';
import { scratchFolder } from '../../support/scratch.js';
import { pixelsOf, spriteViewer } from '../../support/sprite-pictures.js';

const [red, blue] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const hero = spriteFile([[layer('Body'), cel(0, [red])], [cel(0, [blue])]], { size: [2, 2] });

test('check counts the frames of each kind of atlas', async (t) => {
  const files = {
    'hero.aseprite': hero,
    'a.atlas': 'hero.aseprite#sheet=0\ndot\nbounds:0,0,1,1',
    'a.xml':
      '<TextureAtlas imagePath="hero.aseprite#sheet=0"><SubTexture name="a" x="0" y="0" width="1" height="1"/></TextureAtlas>',
  };
  const folder = scratchFolder(t, files);
  const reports = await reportsOn(...Object.keys(files).map((name) => join(folder, name)));
  assert.deepEqual(
    reports.map(({ kind, frames, errors }) => [kind, frames, errors]),
    [
      ['atlas', 2, []],
      ['atlas', 1, []],
      ['atlas', 1, []],
    ],
  );
});

test('build packs the Aseprite files that the game names, and ships neither their reader nor the others', async (t) => {
  const folder = scratchFolder(t, {
    'package.json': '{ "type": "module" }',
    'game.js':
      "export default { assets: new URL('.', import.meta.url), setup: (game) => game.assets.load('art/hero.aseprite') };",
    'art/hero.aseprite': hero,
    'art/sketch.aseprite': hero,
  });
  await orrery('build', folder);
  const built = join(folder, 'dist');
  assert.deepEqual(readdirSync(join(built, 'art')).sort(), ['hero.aseprite', 'hero.aseprite.0.png']);
  assert.deepEqual(
    ['orrery.js', 'orrery-aseprite.js'].map((name) => existsSync(join(built, 'orrery2d', name))),
    [true, false],
  );
  const { show } = await spriteViewer(t, [2, 2], { assets: built });
  assert.deepEqual(pixelsOf(await show('art/hero.aseprite', 1))[0], blue);
});

test('check says that it does not know other JSON, but still finds a typo in definitions', async (t) => {
  const files = {
    'data.json': { title: 'Quest', levels: [1], en: { hello: 'Hi' } },
    'typo.json': { Hero: { compnents: {} } },
  };
  const folder = scratchFolder(t, files);
  const [data, typo] = await reportsOn(...Object.keys(files).map((name) => join(folder, name)));
  assert.deepEqual([data.kind, data.errors[0].code, typo.kind], [null, 'UNSUPPORTED', 'definitions']);
  assert.match(typo.errors[0].message, /Did you mean "components"/);
});

test('a built game has the Aseprite tileset of its LDtk project', async (t) => {
  const art = layerOfLdtk('Art', 'Tiles', { gridTiles: [tile(0, 0, 0)] });
  const folder = scratchFolder(t, {
    'package.json': '{ "type": "module" }',
    'game.js':
      "export default { assets: new URL('.', import.meta.url), setup: (game) => game.loadScene('w.ldtk') };",
    'w.ldtk': project([level('A', [art])], { image: 'tiles.aseprite' }),
    'tiles.aseprite': hero,
  });
  assert.equal((await orrery('build', folder)).stderr, '');
  const picture = join(folder, 'a.png');
  await orrery('render', join(folder, 'dist/w.ldtk#A'), '-o', picture);
  assert.deepEqual(pixelsOf(PNG.sync.read(readFileSync(picture)))[0], red);
});

test('check warns of a part that a scene lists and its definition lacks', async (t) => {
  const entities = [
    { id: 5, definition: 'Cart' },
    ...['Wheel', 'Whel'].map((part, at) => ({ id: 6 + at, definition: 'Cart', part, parent: 5 })),
  ];
  const folder = scratchFolder(t, {
    'package.json': '{ "type": "module" }',
    'game.js':
      'export default { setup: (game) => game.define({ Cart: { components: {}, children: { Wheel: {} } } }) };',
    'level.json': { format: 'orrery-scene', version: 1, layers: [{ entities }] },
  });
  const [{ errors, warnings }] = await reportsOn(join(folder, 'level.json'));
  assert.deepEqual(
    [errors, warnings.map(({ message }) => message.split(',')[0])],
    [[], ['There is no part "Whel" of "Cart"']],
  );
});
