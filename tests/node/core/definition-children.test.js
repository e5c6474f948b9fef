import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createGame } from 'orrery2d';

const turrets = `{
  Gun: {
    components: { Aim: { at: { $part: "Muzzle" } } },
    children: { Muzzle: { components: { Transform: { position: [8, 0] } }, properties: { heat: 1 } } },
  },
  Turret: {
    components: { Aim: { all: [{ $part: "Barrel/Muzzle" }, { $part: "." }] } },
    children: {
      Base: { name: "Foot", active: false, components: [Shape, Aim], disabled: [Shape],
              properties: { at: { $part: "../Barrel" } } },
      Barrel: { definition: Gun, properties: { range: 5 }, children: { Muzzle: { properties: { heat: 2 } } } },
    },
  },
}`;

async function gameWith(t, definitions = turrets) {
  const game = await createGame();
  t.after(() => game.destroy());
  game.defineComponent('Aim', {
    fields: { range: 1, at: { type: 'entity' }, all: { type: 'list', of: 'entity' } },
  });
  game.define(definitions);
  return game;
}

function load(game, text, path = 'level.json') {
  game.assets.supply(path, typeof text === 'string' ? text : JSON.stringify(text));
  return game.loadScene(path);
}

const sceneOf = (...entities) => ({ format: 'orrery-scene', version: 1, layers: [{ entities }] });
const outline = ({ name, children }) => (children.length > 0 ? `${name}(${children.map(outline)})` : name);
const recordsOf = (scene) => JSON.parse(scene.serialize()).layers[0].entities;

function assertTurret(turret) {
  assert.equal(outline(turret), 'Turret(Foot,Barrel(Muzzle))');
  const [foot, barrel] = turret.children;
  const [muzzle] = barrel.children;
  assert.deepEqual([foot.active, barrel.definition, barrel.get('Aim').range], [false, 'Gun', 5]);
  assert.deepEqual([muzzle.position.x, muzzle.properties.heat], [8, 2]);
  const links = [foot.get('Aim').at, foot.properties.at, barrel.get('Aim').at, ...turret.get('Aim').all];
  assert.deepEqual(
    links.map(({ id }) => id),
    [barrel, barrel, muzzle, muzzle, turret].map(({ id }) => id),
  );
}

test('every way of making an instance brings its children, linked to each other', async (t) => {
  const game = await gameWith(t);
  const scene = game.createScene('main');
  for (let count = 0; count < 3; count++) {
    assertTurret(scene.spawn('Turret'));
    assertTurret(scene.spawn({ definition: 'Turret', components: { Aim: { range: count } } }));
  }
  assertTurret(scene.spawn('Turret', { properties: { range: 2 } }));
  assertTurret((await load(game, sceneOf({ definition: 'Turret' }))).find('Turret'));
  const objects = [1, 2].map((id) => ({ id, type: 'Turret', x: 0, y: 0, point: true }));
  const layers = [{ type: 'objectgroup', name: 'Things', objects }];
  const map = { orientation: 'orthogonal', width: 1, height: 1, tilewidth: 8, tileheight: 8, layers };
  const { entities } = (await load(game, { ...map, tilesets: [] }, 'map.tmj')).layers[0];
  assert.equal(entities.length, 2);
  entities.forEach(assertTurret);
  game.define({ Keep: { static: true, children: { Turret: { definition: 'Turret' } } } });
  assertTurret(game.createScene('other').find('Keep').children[0]);
});

test('a derived definition adds, changes and removes components and children', async (t) => {
  const game = await gameWith(t);
  game.define(`{ Tower: {
    parent: Turret, removed: [Aim], components: [Motion], childOrder: [Flag],
    children: { Base: null, Flag: {}, Barrel: { components: { Aim: { range: 9 } } } },
  } }`);
  const scene = game.createScene('main');
  const tower = scene.spawn('Tower');
  assert.equal(outline(tower), 'Tower(Flag,Barrel(Muzzle))');
  assert.deepEqual([tower.has('Aim'), tower.has('Motion')], [false, true]);
  assert.equal(tower.children[1].get('Aim').range, 9);
  assertTurret(scene.spawn('Turret'));
});

test('a scene stores what differs, and follows the definition in the rest', async (t) => {
  const game = await gameWith(t);
  const scene = game.createScene('main');
  const [plain, changed] = [scene.spawn('Turret'), scene.spawn('Turret', { name: 'Changed' })];
  const part = (entity, path) => ({
    id: entity.id,
    definition: 'Turret',
    part: path,
    parent: entity.parent.id,
  });
  assert.deepEqual(recordsOf(scene).slice(0, 4), [
    { id: plain.id, definition: 'Turret' },
    part(plain.children[0], 'Base'),
    part(plain.children[1], 'Barrel'),
    part(plain.children[1].children[0], 'Barrel/Muzzle'),
  ]);
  changed.children[1].get('Aim').range = 7;
  changed.children[0].destroy();
  scene.spawn({ name: 'Flag', parent: changed });
  const text = scene.serialize();
  assert.equal((await load(await gameWith(t), text)).serialize(), text);

  const edited = turrets.replace('range: 5', 'range: 6').replace('Base: {', 'Shadow: {}, Base: {');
  const later = await load(await gameWith(t, edited), text);
  assert.deepEqual(later.layers[0].entities.map(outline), [
    'Turret(Shadow,Foot,Barrel(Muzzle))',
    'Changed(Shadow,Barrel(Muzzle),Flag)',
  ]);
  assert.deepEqual(
    later.layers[0].entities.map(
      ({ children }) => children.find(({ name }) => name === 'Barrel').get('Aim').range,
    ),
    [6, 7],
  );
  const bare = await load(await gameWith(t, '{ Turret: { components: [Aim] } }'), text);
  assert.deepEqual(bare.layers[0].entities.map(outline), ['Turret', 'Changed(Flag)']);
});

test('a part that has left its place is stored whole, and references to it hold', async (t) => {
  const game = await gameWith(t);
  const scene = game.createScene('main');
  const [first, second] = [scene.spawn('Turret'), scene.spawn('Turret', { name: 'Second' })];
  first.children[1].parent = null;
  const foot = second.children[0];
  foot.parent = null;
  foot.parent = second;
  const text = scene.serialize();
  const copy = await load(await gameWith(t), text);
  const [turret, other, barrel] = copy.layers[0].entities;
  assert.deepEqual([turret, other, barrel].map(outline), [
    'Turret(Foot)',
    'Second(Barrel(Muzzle),Foot)',
    'Barrel(Muzzle)',
  ]);
  assert.deepEqual([barrel.properties.range, barrel.children[0].properties.heat], [5, 2]);
  assert.equal(turret.children[0].get('Aim').at, barrel);
  assert.equal(copy.serialize(), text);
});

test('a stored scene with parts opens', async (t) => {
  const text = readFileSync(new URL('../../fixtures/scene-format-1-parts.json', import.meta.url), 'utf8');
  const [turret, changed] = (await load(await gameWith(t), text)).layers[0].entities;
  assertTurret(turret);
  assert.equal(outline(changed), 'Changed(Flag,Barrel)');
  assert.equal(changed.children[1].get('Aim').range, 7);
});

test('parts are still parts after a restore', async (t) => {
  const game = await gameWith(t);
  const scene = game.createScene('main');
  game.step();
  scene.spawn('Turret');
  game.step();
  const [save, hash, text] = [game.save(), game.hash(), scene.serialize()];
  scene.find('Turret').destroy();
  await game.restore(save);
  assertTurret(scene.find('Turret'));
  assert.deepEqual([game.hash(), scene.serialize()], [hash, text]);
});

test('cycles, explosive nesting and bad children are refused with their place', async (t) => {
  const game = await gameWith(t);
  const chain = (count, children) =>
    `L0: { components: [] }, ${Array.from({ length: count }, (_, at) => `L${at + 1}: { children: { ${children(`L${at}`)} } }`)}`;
  for (const [text, code, message] of [
    ['A: { children: { B: { definition: A } } }', 'CYCLE', /"A" → "A"/],
    ['A: { children: { B: { definition: C } } }, C: { parent: A }', 'CYCLE', /"A" → "C" → "A"/],
    [
      chain(60, (name) => `A: { definition: ${name} }, B: { definition: ${name} }`),
      'LIMIT_EXCEEDED',
      /1000 entities/,
    ],
    [chain(40, (name) => `A: { definition: ${name} }`), 'LIMIT_EXCEEDED', /31 deep/],
    ['A: { children: [B] }', 'INVALID_DEFINITION', /as an object/],
    ['A: { children: { "a/b": {} } }', 'INVALID_DEFINITION', /"a\/b"/],
    ['A: { children: { B: { componnets: [] } } }', 'UNKNOWN_KEY', /Did you mean "components"/],
    [
      'A: { children: { B: { components: { Aim: { range: "far" } } } } }',
      'INVALID_VALUE',
      /"A\/B": Aim\.range/,
    ],
    [
      'A: { parent: Gun, properties: { at: { $part: "Muzle" } } }',
      'INVALID_DEFINITION',
      /Did you mean "Muzzle"/,
    ],
    ['A: { parent: Gun, properties: { at: { $part: ".." } } }', 'INVALID_DEFINITION', /outside/],
  ])
    assert.throws(() => game.define(`{ ${text} }`), { code, message, line: 1 }, text);
});

test('a child that physics refuses fails the whole spawn', async (t) => {
  const far = { components: { Transform: { position: [1e30, 0] }, Collider: {} } };
  const scene = (await gameWith(t, { Far: { children: { far } } })).createScene('main');
  assert.throws(() => scene.spawn('Far'), /"far"/);
  assert.equal(scene.layers[0].entities.length, 0);
});
