import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { orrery } from '../../support/command.js';
import { open } from '../../support/games.js';
import { sceneWith } from '../../support/assets/scene-files.js';
import { scratchFolder } from '../../support/scratch.js';

const require = createRequire(import.meta.url);
const compile = (path) => new Ajv({ strictTypes: true, strictRequired: false }).compile(require(path));
const [isScene, areDefinitions] = ['scene', 'definitions'].map((name) =>
  compile(`orrery2d/${name}.schema.json`),
);
const having = (components) => JSON.parse(sceneWith(JSON.stringify({ components })));

test('what the engine writes fits the schema of scenes', async (t) => {
  const { default: platformer } = await import('../../../scenes/platformer/game.js');
  const game = await open(t, platformer);
  const scene = await game.loadScene('maps/meadow.tmx');
  game.show(scene);
  game.step(30);
  scene.query('TileMap')[0].get('TileMap').setTile(-1, -1, 1);
  const fixture = readFileSync(new URL('../../fixtures/scene-format-1.json', import.meta.url), 'utf8');
  for (const text of [scene.serialize(), fixture])
    assert.ok(isScene(JSON.parse(text)), JSON.stringify(isScene.errors));
});

test('the schema of scenes refuses mistakes, and allows components that it cannot know', () => {
  assert.ok(isScene(having({ Own: { any: 1 }, Transform: { rotation: '90deg', position: { x: 1, y: 2 } } })));
  const mistakes = [
    { Sprite: { imag: 'a.png' } },
    { Sprite: { opacity: 2 } },
    { Body: { type: 'heavy' } },
    { Transform: { position: [1, 2, 3] } },
    { Transform: { rotation: '3sec' } },
  ];
  for (const components of mistakes)
    assert.equal(isScene(having(components)), false, JSON.stringify(components));
  assert.equal(isScene({ format: 'orrery-scene', version: 2 }), false);
});

test('the schema of scenes knows what emitters, gradients and clips may hold', () => {
  const fine = {
    Emitter: {
      counter: { type: 'random', rate: [1, 2], duration: '2s' },
      initializers: {
        position: [1, 2],
        velocity: { type: 'ring', radius: 3 },
        lifetime: 'forever',
        color: ['red'],
      },
      actions: ['fade', { type: 'color', values: ['red', 'blue'], ease: 'backOut' }],
    },
    Shape: { fillGradient: ['red', 'blue'], strokeGradient: { type: 'radial', colors: ['red', 'blue'] } },
    Backdrop: { gradient: null },
    Animation: { clips: { walk: [0, 'step'], run: { from: 1, to: 3, rate: 12 } } },
  };
  assert.ok(isScene(having(fine)), JSON.stringify(isScene.errors));
  for (const components of [
    { Emitter: { counter: { type: 'pulse', count: 2 } } },
    { Emitter: { initializers: { lifetme: 1 } } },
    { Emitter: { initializers: { alpha: [0, 2] } } },
    { Emitter: { actions: ['drag'] } },
    { Emitter: { actions: [{ type: 'deathZone', zone: [0, 0] }] } },
    { Shape: { fillGradient: ['red'] } },
    { Shape: { fillGradient: { colors: ['red', 'blue'], radius: 1 } } },
    { Animation: { clips: { walk: { frames: [0], direction: 'up' } } } },
  ])
    assert.equal(isScene(having(components)), false, JSON.stringify(components));
});

test('the schema of definitions takes each form, and refuses mistakes', () => {
  const definitions = {
    $schema: 'definitions.schema.json',
    Heavy: { properties: { 'Body.gravityScale': 2 } },
    Mine: { components: ['Body', 'Fuse'], family: ['Heavy'], properties: { delay: '3sec' }, static: true },
    Ball: { components: { Collider: { shape: 'circle', radius: 10 }, Body: {} } },
  };
  assert.ok(areDefinitions(definitions), JSON.stringify(areDefinitions.errors));
  const mistakes = [
    { component: [] },
    { children: { 'a/b': {} } },
    { children: { Gun: { parent: 'Mine' } } },
    { properties: { 'Body.gravityScale': true } },
    { components: { Character: { grounded: true } } },
  ];
  for (const mistake of mistakes)
    assert.equal(areDefinitions({ A: mistake }), false, JSON.stringify(mistake));
});

test("orrery2d schemas writes them with a game's own components, and no others", async (t) => {
  const folder = scratchFolder(t, {
    'package.json': '{"type": "module"}',
    'game.js': `export default { setup(game) {
      game.defineComponent('Fuse', { fields: { hits: { type: 'integer', min: 1, doc: 'Before it blows.' } } });
      game.defineComponent('Text', { fields: { page: 1 } });
    } };`,
  });
  assert.equal((await orrery('schemas', folder)).status, 0);
  const [fitsScene, fitsDefinitions] = ['scene', 'definitions'].map((name) =>
    compile(join(folder, `${name}.schema.json`)),
  );
  assert.ok(fitsScene(having({ Fuse: { hits: 2 }, Text: { page: 2 }, 'orrery.Text': { text: 'Hi' } })));
  assert.deepEqual(
    [{ Fuse: { hits: 0 } }, { Fuze: {} }].map((each) => fitsScene(having(each))),
    [false, false],
  );
  assert.deepEqual(
    ['Fuse', 'Fuze'].map((name) => fitsDefinitions({ A: { components: [name] } })),
    [true, false],
  );
  assert.equal(fitsDefinitions.schema.definitions.properties.properties.hits.description, 'Before it blows.');
  assert.equal((await orrery('schemas', scratchFolder(t, {}))).status, 1);
});
