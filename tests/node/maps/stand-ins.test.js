import assert from 'node:assert/strict';
import { test } from 'node:test';
import bombs from '../../../scenes/bombs/game.js';
import platformer from '../../../scenes/platformer/game.js';
import { png } from '../../support/assets/sheets.js';
import { open } from '../../support/games.js';
import { entity, layer, level, project } from '../../support/ldtk.js';
import { scratchFolder } from '../../support/scratch.js';
import { room, rowOf, thing } from '../../support/worlds.js';

/** The options of a game whose map is replaced by a scene file, in which the hero stands further right. */
async function modded(t, options, map, loadOptions) {
  const maker = await open(t, options);
  const scene = await maker.loadScene(map, loadOptions);
  const x = (scene.find('Hero').position.x += 16);
  const path = `${map}.scene.json`;
  const text = scene.serialize({ path });
  const mod = { name: 'mod', install: (game) => game.assets.supply(path, text) };
  return [{ ...options, record: true, plugins: [mod] }, x];
}

test("a scene file stands in for a map in loadScene, under the map's name and with its options", async (t) => {
  const [options, x] = await modded(t, platformer, 'maps/meadow.tmx');
  const game = await open(t, options);
  game.states.go('meadow');
  game.step(60);
  const hero = game.scene.find('Hero');
  assert.deepEqual([game.scene.name, hero.position.x, hero.get('Character').grounded], ['meadow', x, true]);
  const other = await game.loadScene('maps/meadow.tmx', { solid: ['No longer there'] });
  assert.equal(other.name, 'meadow 2');
});

test('it does so in createScene too, which replays and saves', async (t) => {
  const [options, x] = await modded(t, bombs, 'garden.tmx');
  const game = await open(t, options);
  game.states.go('play');
  game.step(5);
  assert.deepEqual([game.scene.name, game.scene.find('Hero').position.x], ['level', x]);
  assert.equal(game.createScene(undefined, { map: 'garden.tmx' }).name, 'garden');
  game.step(5);
  assert.equal((await (await open(t, options)).replay(game.recording())).hash, game.hash());
  const restored = await open(t, options);
  await restored.restore(game.save());
  assert.equal(restored.hash(), game.hash());
});

test('a world and an LDtk level have stand-ins too, however the level is named', async (t) => {
  const things = layer('Things', 'Entities', { entityInstances: [entity('Hero', 'a', [8, 4])] });
  const assets = scratchFolder(t, {
    ...rowOf([room([thing(1, 'Hero', 20)]), room()]),
    'w.ldtk': project([level('A', [things])]),
    'sheet.png': png(7, 2),
  });
  for (const [path, ...maps] of [
    ['w.world.scene.json', 'w.world'],
    ['w.ldtk.A.scene.json', 'w.ldtk#A', 'w.ldtk'],
  ]) {
    const scene = await (await open(t, { assets })).loadScene(maps[0]);
    scene.spawn({ name: 'Added' });
    const game = await open(t, { assets });
    game.assets.supply(path, scene.serialize({ path }));
    for (const map of maps) assert.ok((await game.loadScene(map)).find('Added'), map);
  }
});
