import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { engineError, namesOf } from '../../support/games.js';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import {
  defineContent,
  entitiesIn,
  plainPng,
  sceneWith,
  workshop,
} from '../../support/assets/scene-files.js';

async function start(t, files) {
  const shop = workshop(t, files);
  const game = await shop.newGame();
  return { ...shop, game, scene: game.createScene('level') };
}

test('every type of field comes back, and the game has the same hash', async (t) => {
  const { game, scene, reload } = await start(t);
  const [a, b] = [scene.spawn({ name: 'A' }), scene.spawn({ name: 'B', active: false })];
  const plain = {
    number: 0.1 + 0.2,
    integer: -(2 ** 31),
    flag: true,
    text: 'é "\\\n\u0000😀',
    mood: 'angry',
    color: '#12345678',
    angle: 5e-324,
    wait: Number.MAX_VALUE,
    picture: 'art/a.png',
    pictures: ['b é.png', ''],
  };
  const data = { deep: [{ who: b }], none: null };
  a.add('All', { ...plain, point: [2 ** 53 + 2, -1e-7], friend: b, friends: [a, null, b], data });

  const loaded = await reload(scene.serialize());
  const [a2, b2] = ['A', 'B'].map((name) => loaded.scene.find(name));
  const all = a2.get('All');
  for (const [name, value] of Object.entries(plain)) assert.deepEqual(all[name], value, name);
  assert.deepEqual([...all.point], [2 ** 53 + 2, -1e-7]);
  assert.ok(all.friend === b2 && all.friends[0] === a2 && all.friends[1] === null);
  assert.equal(all.data.deep[0].who, b2);
  assert.deepEqual([a2.id, b2.id, a2.active, b2.active], [a.id, b.id, true, false]);
  assert.equal(loaded.game.hash(), game.hash());
});

test('layers, cameras and settings come back, even in a game of another size', async (t) => {
  const { scene, reload } = await start(t);
  scene.gravity = [0, 900];
  scene.background = '#102030';
  const far = scene.createLayer('far', { parallax: 0.5, opacity: 0.25, blend: 'add', visible: false });
  const hero = far.spawn({ name: 'Hero', properties: { lair: far } });
  scene.spawn({ name: 'Hat', parent: hero, position: [0, -8] });
  scene.createCamera({ name: 'map', size: [64, 48], zoom: 2, rotation: 1 }).follow(hero, { smoothing: 0.5 });
  far.active = false;

  const { scene: copy } = await reload(scene.serialize(), 'level.json', { size: [100, 100] });
  const [main, map] = copy.cameras;
  const layer = copy.layer('far');
  assert.deepEqual([...copy.gravity, copy.background], [0, 900, '#102030']);
  assert.deepEqual(namesOf(copy.layers), ['main', 'far']);
  assert.deepEqual([...layer.parallax, ...layer.parallaxOrigin], [0.5, 0.5, 400, 300]);
  assert.deepEqual([layer.opacity, layer.blend, layer.visible, layer.active], [0.25, 'add', false, false]);
  assert.deepEqual([...main.size, ...main.position], [800, 600, 400, 300]);
  assert.deepEqual(
    [map.name, ...map.size, map.zoom, map.rotation, map.smoothing],
    ['map', 64, 48, 2, 1, 0.5],
  );
  assert.equal(map.target, copy.find('Hero'));
  assert.equal(copy.find('Hat').parent, map.target);
  assert.equal(map.target.properties.lair, layer);
});

test('read-only state is saved', async (t) => {
  const { game, scene, reload } = await start(t);
  scene.gravity = [0, 900];
  scene.spawn({ name: 'Floor', position: [0, 20], components: { Collider: { size: [100, 10] } } });
  scene.spawn({ name: 'Hero', components: { Collider: { size: [10, 10] }, Character: {} } });
  game.step(30);
  const { scene: copy } = await reload(scene.serialize());
  assert.equal(copy.find('Hero').get('Character').grounded, true);
  assert.equal(copy.find('Hero').get('Character').ground, copy.find('Floor'));
});

test('an instance stores only its overrides, so a changed definition shows through', async (t) => {
  const { scene, reload } = await start(t);
  const plain = scene.spawn('Mine');
  const tough = scene.spawn('Mine', { name: 'Tough', properties: { hits: 9, delay: '2sec' } });
  tough.get('Fuse').hits = 5;
  const text = scene.serialize();
  assert.deepEqual(entitiesIn(text), [
    { id: plain.id, definition: 'Mine' },
    {
      id: tough.id,
      name: 'Tough',
      definition: 'Mine',
      properties: { hits: 9, delay: '2sec' },
      components: { Fuse: { hits: 5 } },
    },
  ]);
  const later = await reload(text, 'level.json', { setup: (game) => defineContent(game, { hits: 7 }) });
  assert.equal(later.scene.find('Mine').get('Fuse').hits, 7);
  assert.deepEqual(later.scene.find('Tough').get('Fuse').toJSON(), { hits: 5, delay: 2 });
  assert.equal(later.scene.find('Tough').properties.hits, 9);
});

test('removed, added and reordered components come back', async (t) => {
  const { game, scene, reload } = await start(t);
  const mine = scene.spawn('Mine');
  mine.remove('Motion');
  mine.remove('Fuse');
  mine.add('Lamp');
  mine.add('Fuse');
  const text = scene.serialize();
  const [{ removed, order, components }] = entitiesIn(text);
  assert.deepEqual([removed, order], [['Motion'], ['Transform', 'Glow', 'Lamp', 'Fuse']]);
  assert.deepEqual(components, { Lamp: {}, Fuse: { hits: 1 } });
  assert.equal((await reload(text)).game.hash(), game.hash());
});

test('a field that a property would set wrongly or not at all still loads', async (t) => {
  const { scene, reload } = await start(t);
  scene.spawn({ name: 'A', properties: { hits: 'many', delay: 3 } }).add('Fuse');
  const copy = (await reload(scene.serialize())).scene.find('A');
  assert.deepEqual([copy.get('Fuse').toJSON(), copy.properties.hits], [{ hits: 1, delay: 1 }, 'many']);
});

test("a built-in that the author's component shadows stays the built-in", async (t) => {
  const { game, scene, reload } = await start(t);
  const shadow = (each) => each.defineComponent('Motion', { fields: { style: 'walk' } });
  const entity = scene.spawn({ name: 'A', components: { Motion: { velocity: [60, 0] } } });
  shadow(game);
  entity.add('Motion', { style: 'run' });
  const loaded = await reload(scene.serialize(), 'level.json', { setup: shadow });
  loaded.game.step(1);
  assert.deepEqual(
    [loaded.scene.find('A').position.x, loaded.scene.find('A').get('Motion').style],
    [1, 'run'],
  );
});

test('changing one field changes one line', async (t) => {
  const { scene } = await start(t);
  const mines = [1, 2, 3].map((x) => scene.spawn('Mine', { position: [x, 0], rotation: 1 }));
  const before = scene.serialize().split('\n');
  mines[1].position.y = 7;
  const changed = scene
    .serialize()
    .split('\n')
    .filter((line, index) => line !== before[index]);
  assert.deepEqual(changed, ['              "position": [2, 7],']);
});

test('a file loaded twice gets new ids, and each copy is written back under those of the file', async (t) => {
  const { scene, reload } = await start(t);
  const a = scene.spawn({ name: 'A' });
  a.add('All', { friend: scene.spawn({ name: 'B' }) });
  const text = scene.serialize();
  const { game, scene: first } = await reload(text);
  const second = await game.loadScene('level.json');
  assert.notEqual(second.find('A').id, a.id);
  assert.equal(second.find('A').get('All').friend, second.find('B'));
  assert.deepEqual([first.serialize(), second.serialize()], [text, text]);

  // The first copy's A has the very id that the second's is written under.
  const guest = first.find('A');
  guest.remove('All');
  guest.layer = second.layers[0];
  second.spawn({ name: 'New' });
  const ids = entitiesIn(second.serialize()).map(({ id }) => id);
  assert.deepEqual([ids[0], new Set(ids).size], [a.id, 4]);
});

test('an id is taken from the file whenever this run has not used it, and is never reused', async (t) => {
  const { game, write } = await start(t);
  const idOf = async (id) =>
    (await game.loadScene(write('one.json', sceneWith(`{"id": ${id}, "name": "A"}`)))).find('A');
  const high = await idOf(1000);
  assert.equal(high.id, 1000);
  assert.ok(high.scene.spawn().id > 1000);
  const low = await idOf(500);
  assert.equal(low.id, 500);
  low.destroy();
  assert.ok((await idOf(500)).id > 1000);
  assert.deepEqual([(await idOf(499)).id, (await idOf(501)).id], [499, 501]);
  const huge = await idOf(2 ** 32 - 1);
  assert.ok(huge.id < 2000);
  assert.equal(entitiesIn(huge.scene.serialize())[0].id, 2 ** 32 - 1);
});

test('paths are written for the folder that the file goes in', async (t) => {
  const { assets, scene, reload } = await start(t);
  const properties = { picture: 'b é.png' };
  scene.spawn({ name: 'A', image: 'art/a.png', components: { All: { pictures: ['b é.png'] } }, properties });
  const imageIn = (text) => entitiesIn(text)[0].components.Sprite.image;
  assert.equal(imageIn(scene.serialize()), 'art/a.png');
  assert.equal(imageIn(scene.serialize({ path: 'art/x.json' })), 'a.png');
  assert.equal(imageIn(scene.serialize({ path: join(assets, 'artful/x.json') })), '../art/a.png');
  assert.equal(
    imageIn(scene.serialize({ path: pathToFileURL(join(assets, 'x/y/z.json')) })),
    '../../art/a.png',
  );
  assert.match(imageIn(scene.serialize({ path: '../x.json' })), /^orrery-\w+\/art\/a\.png$/);

  const text = scene.serialize({ path: 'levels/one/x.json' });
  const { game, scene: copy } = await reload(text, 'levels/one/x.json');
  const { picture, pictures } = copy.find('A').get('All');
  assert.deepEqual(
    [copy.find('A').get('Sprite').image, picture, ...pictures],
    ['art/a.png', 'b é.png', 'b é.png'],
  );
  assert.equal(copy.serialize(), text);
  assert.equal((await game.loadScene(join(assets, 'levels/one/x.json'))).serialize(), text);
});

test('an absolute path stays absolute', async (t) => {
  const { assets, game, scene, write } = await start(t);
  scene.spawn({ image: join(assets, 'art/a.png') });
  const text = scene.serialize();
  assert.equal((await game.loadScene(join(assets, write('x.json', text)))).serialize(), text);
});

test('a reference to another scene is an error unless dropped, and one to the dead is null', async (t) => {
  const { game, scene } = await start(t);
  const other = game.createScene('other').spawn({ name: 'Far' });
  scene.spawn({ name: 'A' }).add('All', { friends: [other] });
  assert.throws(
    () => scene.serialize(),
    engineError('INVALID_OPERATION', /"A": All\.friends refers to the entity "Far", which is outside/),
  );
  const dropped = scene.serialize({ dropOutsideReferences: true });
  assert.deepEqual(entitiesIn(dropped)[0].components.All, { friends: [null] });
  other.destroy();
  assert.equal(scene.serialize(), dropped);
});

test('values that could not be loaded are not saved', async (t) => {
  const { scene } = await start(t);
  scene.spawn({ name: 'Wall' }).add('Joint', { limited: true }).lower = 1;
  assert.throws(() => scene.serialize(), engineError('INVALID_VALUE', /^Cannot save the entity "Wall": /));
});

test('a static definition is not doubled', async (t) => {
  const shop = workshop(t, {}, (game) => game.define({ Music: { components: ['Motion'], static: true } }));
  const text = (await shop.newGame()).createScene().serialize();
  assert.equal((await shop.reload(text)).scene.query('Motion').length, 1);
  assert.equal((await shop.reload(sceneWith())).scene.query('Motion').length, 1);
});

test('a scene from a map comes back with its edited tiles', async (t) => {
  const objects = '<objectgroup name="Things"><object id="3" type="Mine" x="8" y="8"/></objectgroup>';
  const map = tmx(tileLayer('Ground', ['12', '34']) + objects);
  const { newGame, reload } = workshop(t, { 'maps/level.dat': map, 'maps/sheet.png': plainPng(64, 16) });
  const game = await newGame();
  const scene = await game.loadScene('maps/level.dat');
  const tiles = scene.find('Ground').get('TileMap');
  tiles.setTile(0, 0, 0);
  tiles.setTile(-3, 1, 4);
  const text = scene.serialize();
  const loaded = await reload(text, 'maps/level.json');
  const copy = loaded.scene.find('Ground').get('TileMap');
  assert.deepEqual([copy.getTile(0, 0), copy.getTile(1, 0), copy.getTile(-3, 1)], [0, 2, 4]);
  assert.equal(loaded.game.hash(), game.hash());

  const solid = await loaded.game.loadScene('maps/level.json', { solid: ['Ground'], gravity: [0, 5] });
  assert.deepEqual([solid.find('Ground').get('TileMap').solid, solid.gravity.y], [true, 5]);
  const line = text.split('\n').findIndex((each) => each.includes('[-3, 1, 4]')) + 1;
  await assert.rejects(
    reload(text.replace('[-3, 1, 4]', '[-3, 1, 99]'), 'maps/level.json'),
    engineError('INVALID_SCENE', /has a tile with the gid 99/, { file: 'maps/level.json', line }),
  );
});

test('a tree 5,000 deep, and data as deep as a field takes, come back', async (t) => {
  const { game, scene, reload } = await start(t);
  let data = 1;
  for (let depth = 0; depth < 189; depth++) data = [data];
  let parent = null;
  for (let depth = 0; depth < 5000; depth++) parent = scene.spawn({ parent });
  parent.add('All').data = data;
  assert.equal((await reload(scene.serialize())).game.hash(), game.hash());
});

test('the file of format 1 opens, and is written back as it was', async (t) => {
  const text = readFileSync(new URL('../../fixtures/scene-format-1.json', import.meta.url), 'utf8');
  const { scene } = await workshop(t).reload(text);
  const [hero, mine] = [scene.find('Hero'), scene.find('Mine')];
  assert.deepEqual([hero.id, ...hero.position, hero.get('Sprite').image], [20, 16, 32.5, 'art/a.png']);
  assert.ok(scene.camera.target === hero && hero.get('All').friend === mine && mine.parent === hero);
  assert.deepEqual(
    [mine.active, mine.has('Motion'), mine.get('Fuse').toJSON()],
    [false, false, { hits: 2, delay: 3 }],
  );
  assert.deepEqual([scene.gravity.y, ...namesOf(scene.layers)], [900, 'Sky', 'Things']);
  assert.equal(scene.serialize(), text.replaceAll('\r\n', '\n'));
});

test('a scene file without its format is told so, and not that it is a bad map', async (t) => {
  const { game } = await start(t, { 'bare.json': '{ "version": 1, "layers": [{ "entities": [] }] }' });
  const error = engineError('INVALID_SCENE', /must have "format": "orrery-scene"/, {
    file: 'bare.json',
    line: 1,
  });
  await assert.rejects(game.loadScene('bare.json'), error);
});
