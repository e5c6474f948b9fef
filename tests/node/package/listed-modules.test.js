// The option `modules`: a game that lists some runs on a smaller engine, and may use no others.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createGame } from 'orrery2d';
import { png } from '../../support/assets/sheets.js';
import { orrery } from '../../support/command.js';
import { engineError, open } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

const all = ['physics', 'maps', 'particles', 'ui'];
/** These are only in the whole engine. */
const extras = ['lighting', 'navigation', 'effects'];
const without = (module) => all.filter((name) => name !== module);
const combinations = Array.from({ length: 2 ** all.length }, (_, bits) =>
  all.filter((_name, at) => bits & (1 << at)),
);
const engine = (name) => new URL(import.meta.resolve(`orrery2d/${name}.wasm`));
const needs = (module, subject = '') =>
  engineError('MISSING_MODULE', new RegExp(`${subject}.* needs the module "${module}"`));

const tmx = (
  objects = '',
) => `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
    <image source="tiles.png" width="32" height="16"/>
  </tileset>
  <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
  <objectgroup name="things">${objects}</objectgroup>
</map>`;
const sceneFile = (components) =>
  JSON.stringify({
    format: 'orrery-scene',
    version: 1,
    layers: [{ name: 'main', entities: [{ components }] }],
  });

function loadScene(game, path, text, options) {
  game.assets.supply('tiles.png', png(32, 16));
  game.assets.supply(path, text);
  return game.loadScene(path, options);
}

/** A game that uses just these modules. */
const using = (modules) => ({
  seed: 5,
  record: true,
  async setup(game) {
    const map = modules.includes('maps') && (await loadScene(game, 'a.tmx', tmx('<object id="1"/>')));
    const scene = map || game.createScene('level');
    scene.gravity = [0, 100];
    game.defineComponent('Drift', {
      fields: { sum: 0 },
      update(entity) {
        entity.position.x += this.sum += game.random();
      },
    });
    scene.spawn({ name: 'Drifter', components: ['Drift', 'Shape'] }).tween({ to: { scale: 2 }, duration: 1 });
    if (modules.includes('physics')) scene.spawn({ name: 'Crate', components: ['Body', 'Collider'] });
    if (modules.includes('particles')) scene.spawn({ name: 'Fire', components: ['Emitter'] });
    if (modules.includes('ui')) game.ui.add({ toggle: 'Lamp', name: 'Lamp' }, scene);
  },
});

function play(game) {
  const { scene } = game;
  game.step(5);
  scene.find('Drifter').get('Drift').sum = 3;
  scene.find('Crate')?.get('Body').applyImpulse([50, 0]);
  if (scene.find('Crate')) scene.queryPoint([0, 0]);
  scene.find('Fire')?.get('Emitter').burst(4);
  scene.find('ground')?.get('TileMap').setTile(0, 0, 2);
  game.step(5);
  return game;
}

for (const modules of combinations) {
  test(`with [${modules}] the hash, saves and recordings are those of the whole engine`, async (t) => {
    const choices = [{ modules }, {}, { modules, wasm: engine('orrery-editor') }];
    const start = (choice) => open(t, { ...using(modules), ...choice });
    const games = (await Promise.all(choices.map(start))).map(play);
    const hash = games[1].hash();
    const made = games.map((game) => [game.save(), game.recording()]);
    games[1].step(5);
    for (const [index, [save, recording]] of made.entries()) {
      const other = await start(choices[(index + 1) % choices.length]);
      assert.equal((await other.replay(recording)).hash, hash);
      other.step(2);
      await other.restore(save);
      assert.equal(other.hash(), hash);
      other.step(5);
      assert.equal(other.hash(), games[1].hash());
    }
  });
}

const components = {
  physics: ['Body', 'Collider', 'Character', 'Joint'],
  maps: ['TileMap', 'MapObject'],
  particles: ['Emitter'],
  ui: ['Box', 'Label', 'Button'],
};
const uses = {
  spawn: ({ scene }, name) => scene.spawn({ components: [name] }),
  'spawn with values': ({ scene }, name) => scene.spawn({ components: { [name]: {} } }),
  'a property': ({ scene }, name) => scene.spawn({ properties: { [`${name}.x`]: 1 } }),
  add: ({ scene }, name) => scene.spawn().add(name),
  get: ({ scene }, name) => scene.spawn().get(name),
  has: ({ scene }, name) => scene.spawn().has(name),
  remove: ({ scene }, name) => scene.spawn().remove(name),
  query: ({ scene }, name) => scene.query(name),
  tween: ({ scene }, name) => scene.spawn().tween({ to: { [`${name}.x`]: 1 }, duration: 1 }),
  "a system's query": (game, name) => game.createSystem('one', { query: [name] }),
  "a system's component": (game, name) => game.createSystem('two', { components: [name] }),
  'a definition': (game, name) => game.define({ [`A${name}`]: { components: [name] } }),
  'a need'(game, name) {
    game.defineComponent(`Needs${name}`, { needs: [name] });
    game.scene.spawn().add(`Needs${name}`);
  },
  'a scene file': (game, name) => loadScene(game, `${name}.json`, sceneFile({ [name]: {} })),
  'a prefixed name': (game, name) => loadScene(game, `_${name}.json`, sceneFile({ [`orrery.${name}`]: {} })),
};

for (const [module, names] of Object.entries(components)) {
  test(`each use of a component of ${module} names the module, whichever engine runs`, async (t) => {
    for (const choice of [{ modules: [] }, { modules: without(module), wasm: engine('orrery') }]) {
      const game = await open(t, { ...choice, setup: (made) => made.createScene() });
      for (const name of names) {
        for (const [use, run] of Object.entries(uses))
          await assert.rejects(async () => run(game, name), needs(module, name), `${use} of ${name}`);
      }
      game.step();
    }
  });
}

test("a scene's queries and debug drawing name physics, and leave nothing in the recording", async (t) => {
  const game = await open(t, { ...using([]), modules: [] });
  const calls = {
    raycast: [
      [0, 0],
      [1, 1],
    ],
    queryPoint: [[0, 0]],
    queryArea: [{ x: 0, y: 0, radius: 1 }],
    drawPhysics: [{ stroke() {} }],
  };
  for (const [method, values] of Object.entries(calls))
    assert.throws(() => game.scene[method](...values), needs('physics', `scene.${method}`));
  game.step();
  assert.equal((await game.replay(game.recording())).ticks, 1);
});

test('each way to load a map names maps', async (t) => {
  const game = await open(t, { modules: without('maps') });
  await assert.rejects(loadScene(game, 'a.tmx', tmx()), needs('maps'));
  await assert.rejects(game.assets.load('a.tmx'), needs('maps'));
  await assert.rejects(loadScene(game, 'a.json', sceneFile({}), { solid: true }), needs('maps'));
  assert.throws(() => game.createScene('level', { map: 'a.tmx' }), needs('maps', 'createScene'));
});

test("a map's solid objects and its properties name the module that they need", async (t) => {
  const game = await open(t, { modules: ['maps'] });
  const object = (name) =>
    `<object id="1" width="8" height="8"><properties><property name="${name}" value="1"/></properties></object>`;
  await assert.rejects(loadScene(game, 'a.tmx', tmx(object('a')), { solid: ['things'] }), needs('physics'));
  await assert.rejects(loadScene(game, 'b.tmx', tmx(object('Body.mass'))), needs('physics', 'b.tmx:6'));
  await loadScene(game, 'c.tmx', tmx(object('Loot.gold')), { solid: ['ground'] });
});

for (const module of all) {
  test(`a save that uses ${module} is refused with the module's name`, async (t) => {
    const full = play(await open(t, using([module])));
    const game = await open(t, { ...using([]), modules: without(module) });
    const hash = game.hash();
    await assert.rejects(game.restore(full.save()), needs(module));
    assert.equal(game.hash(), hash);
  });
}

test('a recording of calls to a module that is left out names it', async (t) => {
  const calls = [
    ['physics', (game) => game.scene.queryPoint(game.scene.spawn().position)],
    ['particles', (game) => game.scene.find('Drifter').add('Emitter')],
    ['particles', (game) => game.scene.spawn({ components: ['Emitter'] })],
    ['maps', (game) => loadScene(game, 'a.tmx', tmx())],
  ];
  for (const [module, call] of calls) {
    const full = await open(t, using([]));
    await call(full);
    full.step();
    for (const wasm of [undefined, engine('orrery')]) {
      const game = await open(t, { ...using([]), modules: [], wasm });
      await assert.rejects(game.replay(full.recording()), new RegExp(`needs the module "${module}"`));
    }
  }
});

test("an author's own Body needs no physics, and is saved as theirs", async (t) => {
  const setup = (game) => {
    game.defineComponent('Body', { fields: { limbs: 4 } });
    game.define({ Hero: { components: { Body: { limbs: 3 } } } });
    game.createScene().spawn('Hero');
  };
  const [small, whole] = [await open(t, { modules: [], setup }), await open(t, { setup })];
  small.scene.query('Body')[0].get('Body').limbs += 2;
  await whole.restore(small.save());
  await small.restore(whole.save());
  assert.equal(small.scene.find('Hero').get('Body').limbs, 5);
});

test('a wrong list, and a wasm that lacks a listed module, are explained', async () => {
  const refusals = [
    [{ modules: ['phisics'] }, 'UNKNOWN_NAME', /no module "phisics". Did you mean "physics"/],
    [{ modules: ['editor'] }, 'UNKNOWN_NAME', /There are maps, physics, particles/],
    [{ modules: 'maps' }, 'INVALID_VALUE', /modules must be a list/],
    [{ modules: [1] }, 'INVALID_VALUE', /module's name/],
    [{ module: [] }, 'UNKNOWN_KEY', /Did you mean "modules"/],
    [{ modules: ['particles'], wasm: engine('orrery-physics') }, 'MISSING_MODULE', /"particles".*wasm/],
    [{ wasm: engine('orrery-core') }, 'MISSING_MODULE', /lists no modules has them all/],
  ];
  for (const [options, code, message] of refusals)
    await assert.rejects(createGame(options), engineError(code, message));
});

test('each engine holds only its own modules', () => {
  const marks = {
    physics: 'applyAngularImpulse',
    maps: 'This map is not loaded',
    particles: 'Freezes the counter',
    ui: 'Button.opens names',
    lighting: 'How much it wavers',
    navigation: 'Walks round walls',
    effects: 'vignetteRadius',
    editor: 'drawOverview',
  };
  const held = (name) => {
    const bytes = readFileSync(engine(name));
    return Object.keys(marks).filter((module) => bytes.includes(marks[module]));
  };
  assert.deepEqual(
    [
      'orrery-core',
      'orrery-maps-particles',
      'orrery-physics',
      'orrery-ui',
      'orrery-maps-particles-physics',
      'orrery',
      'orrery-editor',
    ].map(held),
    [
      [],
      ['maps', 'particles'],
      ['physics'],
      ['ui'],
      without('ui'),
      [...all, ...extras],
      [...all, ...extras, 'editor'],
    ],
  );
});

test('build ships the smallest engine that will do, and all modules if it cannot run game.js', async (t) => {
  const cases = [
    ['export default { modules: [] };', 'orrery-core'],
    ["export default { modules: ['particles'] };", 'orrery-maps-particles'],
    ["export default { modules: ['physics'] };", 'orrery-physics'],
    ["export default { modules: ['maps', 'physics'] };", 'orrery-maps-particles-physics'],
    ["export default { modules: ['ui'] };", 'orrery-ui'],
    ['export default {};', 'orrery'],
    ['export default { modules: [], canvas: document.body };', 'orrery'],
  ];
  for (const [source, name] of cases) {
    const folder = scratchFolder(t, { 'game.js': source, 'package.json': { type: 'module' } });
    assert.equal((await orrery('build', folder, '--no-check')).status, 0);
    const built = join(folder, 'dist/orrery2d');
    assert.deepEqual(
      readdirSync(built).filter((file) => file.endsWith('.wasm')),
      ['orrery.wasm'],
    );
    assert.ok(readFileSync(join(built, 'orrery.wasm')).equals(readFileSync(engine(name))), source);
    const shipped = await import(pathToFileURL(join(built, 'orrery.js')).href);
    (await shipped.createGame({ modules: [] })).destroy();
  }
});

test('check and build refuse content that needs a module which the game does not list', async (t) => {
  const folder = scratchFolder(t, {
    'package.json': { type: 'module' },
    'game.js': "export default { modules: ['particles'] };",
    'later.json': sceneFile({ Body: {} }),
    'later.tmx': tmx(),
    'tiles.png': png(32, 16),
  });
  for (const command of ['check', 'build']) {
    const { status, stdout, stderr } = await orrery(command, folder);
    assert.equal(status, 1);
    assert.match(stdout + stderr, /later\.json:1:\d+: error: The component Body needs the module "physics"/);
    assert.match(stdout + stderr, /later\.tmx: error: .* needs the module "maps"/);
  }
});
