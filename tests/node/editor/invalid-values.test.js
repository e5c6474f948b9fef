// Scenes that hold what the game does not take: opening, mending and copying them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const [{ SceneDocument }, { Tree }, { runtimeIn }, { clip, paste }] = await Promise.all(
  ['document/scene-document', 'tree', 'runtime-access', 'document/clipboard'].map((name) =>
    importScript(`../web/tooling/${name}.ts`),
  ),
);

const Engine = { fields: { speed: { type: 'number', default: 10, max: 200 }, manual: { type: 'asset' } } };

async function newTree(t, components = { Engine }) {
  const game = await createGame();
  t.after(() => game.destroy());
  for (const [name, spec] of Object.entries(components)) game.defineComponent(name, spec);
  game.define({ Wedge: { components: { Collider: { shape: 'polygon' } } } });
  game.define({ Car: { components: { Engine: { manual: 'levels/manual.txt' } } } });
  game.assets.supply('levels/manual.txt', '');
  return Object.assign(new Tree(runtimeIn(game)), { game });
}

async function open(t, contents, { path = 'levels/one.json', components } = {}) {
  const tree = await newTree(t, components);
  const rest = Array.isArray(contents) ? { layers: [{ entities: contents }] } : contents;
  const text = JSON.stringify({ format: 'orrery-scene', version: 1, ...rest }, null, 1);
  const document = new SceneDocument(tree, path, text);
  const { scene } = document.sceneSync;
  const edit = (change) => {
    document.begin('Edit', []);
    change(tree.handle(scene).node);
    document.commit([]);
  };
  return {
    ...{ tree, text, document, edit },
    id: (key) => document.sceneSync.idOf(key),
    saved: () => JSON.parse(document.text()),
    entities: () => JSON.parse(document.text()).layers[0].entities,
    pasteIn(copiedEntities) {
      edit(({ layers }) =>
        paste(
          tree,
          copiedEntities,
          () => layers[0].id,
          () => undefined,
          document,
        ),
      );
    },
  };
}

for (const [what, record, keys, refusal] of [
  ['a number out of range', { Collider: { shape: 'circle', radius: -4 } }, 'Collider.radius', /not -4/],
  ['a value of another type', { Shape: { size: 'big', fill: 'red' } }, 'Shape.size', /not "big"/],
  ['a value in the Transform', { Transform: { rotation: 'left' } }, 'Transform.rotation', /not "left"/],
  ['a misspelt field', { Collider: { raduis: 4 } }, 'Collider.raduis', /Did you mean "radius"/],
  ['a mistake in free data', { Shape: { fillGradient: { stops: 3 } } }, 'Shape.fillGradient', /stops/],
  ['broken edits of tiles', { TileMap: { edits: [[1]] } }, 'TileMap.edits', /column, row, gid/],
  ['limits the wrong way round', { Joint: { limited: true, lower: 3, upper: 2 } }, 'Joint.lower', /2, not 3/],
]) {
  test(`a scene opens though a built-in refuses ${what}, and keeps it`, async (t) => {
    const { tree, text, document, edit, id, entities } = await open(t, [
      { id: 1, name: 'Ball', components: record },
    ]);
    assert.deepEqual(
      document.invalidValuesOf(id(1)).map((invalid) => invalid.keys.join('.')),
      [`components.${keys}`],
    );
    assert.match(document.faults.refusals()[0], refusal);
    assert.match(document.faults.refusals()[0], /That is in the entity "Ball"\.$/);
    assert.equal(document.text(), text);

    edit((scene) => (scene.find('Ball').active = false));
    assert.deepEqual(entities(), [{ id: 1, name: 'Ball', active: false, components: record }]);
    tree.game.assets.supply('played.json', document.playableText());
    assert.equal((await tree.game.loadScene('played.json')).layers[0].entities[0].name, 'Ball');
  });
}

test('a refusal has its line, and counts the entities that share it', async (t) => {
  const ball = (name) => ({ name, components: { Collider: { radius: -4 } } });
  const { text, document } = await open(t, [{ name: 'Fine' }, ball('One'), ball('Two'), ball('Three')]);
  assert.deepEqual(document.faults.refusals(), [
    'Collider.radius must be at least 0, not -4. That is in the entity "One" and 2 more.',
  ]);
  assert.equal(document.faults.lineOfFirstFault(), text.split('"radius"')[0].split('\n').length);
});

test('a value that is refused only beside another is shown once that one changes', async (t) => {
  const Collider = { points: [[0, 0]] };
  const { tree, document, edit, id, entities } = await open(t, [
    { id: 1, definition: 'Wedge', components: { Collider } },
    { id: 2, components: { Joint: { limited: true, lower: 1, upper: 2 } } },
  ]);
  assert.deepEqual(document.faults.invalidNodes(), [id(1)]);
  edit((scene) => (scene.find('Wedge').get('Collider').shape = 'box'));
  assert.deepEqual(document.faults.invalidNodes(), []);
  assert.equal(tree.entity(id(1)).get('Collider').points.length, 1);
  edit((scene) => (scene.find('Wedge').active = false));
  assert.deepEqual(entities()[0].components.Collider, { shape: 'box', ...Collider });
});

test('a refused value is mended as it is written, in steps that can be undone', async (t) => {
  const { tree, text, document, edit, id, entities } = await open(t, [
    { id: 1, properties: { speed: 500, 'Collider.radius': -1 }, components: { Engine: {}, Collider: {} } },
  ]);
  const mendFirst = (value) =>
    edit(() => document.preserved.replaceValue(id(1), document.invalidValuesOf(id(1))[0], value));
  mendFirst(300);
  assert.match(document.faults.refusals()[0], /at most 200, not 300/);
  mendFirst(150);
  assert.equal(tree.entity(id(1)).get('Engine').speed, 150);
  mendFirst({ $entity: 99 });
  assert.deepEqual(entities()[0].properties, { speed: 150, 'Collider.radius': null });
  edit(() => document.preserved.drop(id(1), document.invalidValuesOf(id(1))));
  assert.deepEqual([entities()[0].properties, document.faults.refusals()], [{ speed: 150 }, []]);
  while (document.undo());
  assert.deepEqual([document.text(), tree.entity(id(1)).get('Engine').speed], [text, 10]);
});

test('the refused settings of a scene, a layer and a camera stay until each is set', async (t) => {
  const { document, edit, saved } = await open(t, {
    gravity: 'down',
    cameras: [{ name: 'eye', size: [-1, 5] }],
    layers: [{ name: 'sky', opacity: 7 }],
  });
  const settings = ({ gravity, cameras, layers } = saved()) => [gravity, cameras[0].size, layers[0].opacity];
  assert.deepEqual(
    document.faults.refusals().map((refusal) => refusal.split('That is in ')[1]),
    ['the scene.', 'the camera "eye".', 'the layer "sky".'],
  );
  edit((scene) => {
    scene.background = 'red';
    scene.camera.zoom = 2;
    scene.layers[0].visible = false;
  });
  assert.deepEqual(settings(), ['down', [-1, 5], 7]);
  edit((scene) => {
    scene.gravity = [0, 9];
    scene.camera.size = [64, 32];
    scene.layers[0].opacity = 0.5;
  });
  assert.deepEqual([settings(), document.faults.refusals()], [[[0, 9], [64, 32], 0.5], []]);
});

const relic = (id, other) => ({
  id,
  name: 'Relic',
  definition: 'Barrel',
  properties: { 'Collider.friction': -1 },
  removed: ['Body'],
  disabled: ['Magic'],
  components: {
    Engine: { speed: 500, manual: 'manual.txt', towed: { $entity: other } },
    Collider: { radius: -4, density: 1 },
    Magic: { aim: { $entity: other } },
  },
});

test('a copy has all that the file holds of its original, and references within it follow', async (t) => {
  const { tree, text, document, id, entities, pasteIn } = await open(t, [relic(1, 2), { id: 2, parent: 1 }]);
  pasteIn(clip(tree, [id(1)], document));
  const [, , copy, child] = entities();
  assert.notEqual(child.id, 2);
  assert.deepEqual(copy, relic(copy.id, child.id));
  document.undo();
  assert.equal(document.text(), text);
});

const enchanted = {
  id: 1,
  definition: 'Car',
  removed: ['Curse'],
  order: ['Transform', 'Motion', 'Magic', 'Engine', 'Shape'],
  disabled: ['Magic'],
  components: { Motion: {}, Magic: { power: 9 }, Shape: {} },
};

test("an unknown component keeps its place in an entity's lists when those change", async (t) => {
  const { tree, document, id, edit, entities } = await open(t, [enchanted]);
  const entity = tree.entity(id(1));
  const { index } = document.sceneSync.vocabulary.typeOf('Shape');
  edit(() => tree.runtime.writer.setComponentDisabled(id(1), index, true));
  assert.deepEqual(entities()[0].disabled, ['Magic', 'Shape']);
  edit(() => entity.remove('Shape'));
  assert.deepEqual(entities()[0].order, ['Transform', 'Motion', 'Magic', 'Engine']);
  edit(() => entity.remove('Engine'));
  const { removed, disabled } = entities()[0];
  assert.deepEqual([removed, disabled], [['Curse', 'Engine'], ['Magic']]);
});

test('an unknown component is reported wherever it is named, and removing it leaves a file that loads', async (t) => {
  const { tree, text, document, id, edit } = await open(t, [enchanted]);
  assert.deepEqual(document.faults.unknownNames(), ['Magic', 'Curse']);
  for (const name of ['Magic', 'Curse']) edit(() => document.preserved.remove(id(1), name));
  assert.deepEqual(document.faults.unknownNames(), []);
  tree.game.assets.supply('levels/mended.json', document.text());
  assert.equal((await tree.game.loadScene('levels/mended.json')).query('Engine').length, 1);
  document.undo();
  document.undo();
  assert.equal(document.text(), text);
});

test('a copy that is pasted in another folder, after the code has changed, loses nothing', async (t) => {
  const components = { Engine: { speed: 150, manual: 'manual.txt', gear: 3 }, Magic: { power: 9 } };
  const source = await open(t, [{ id: 1, components }]);
  const fields = { ...Engine.fields, speed: { type: 'number', default: 10, max: 100 }, gear: 1 };
  const target = await open(t, [], { path: 'two.json', components: { Engine: { fields } } });
  target.pasteIn(clip(source.tree, [source.id(1)], source.document));

  const [copy] = target.entities();
  assert.deepEqual(copy.components, {
    Engine: { speed: 150, manual: 'levels/manual.txt', gear: 3 },
    Magic: { power: 9 },
  });
  assert.equal(target.tree.entity(target.id(copy.id)).get('Engine').gear, 3);
});

test("a path that only repeats its definition's is copied within a file, and not to where it would mislead", async (t) => {
  const components = { Engine: { manual: 'manual.txt', old: 1 } };
  const source = await open(t, [{ id: 1, definition: 'Car', components }]);
  const target = await open(t, [], { path: 'two.json' });
  for (const each of [source, target]) each.pasteIn(clip(source.tree, [source.id(1)], source.document));
  assert.deepEqual(source.entities()[1].components, components);
  assert.deepEqual(target.entities()[0].components, { Engine: { old: 1 } });
});

test('a copy does not save what afterLoad made of its original', async (t) => {
  const Nest = {
    fields: { warmth: 0 },
    afterLoad(entity) {
      this.warmth = 40;
      entity.scene.spawn({ parent: entity });
    },
  };
  const { tree, document, id, entities, pasteIn } = await open(t, [{ id: 1, components: { Nest: {} } }], {
    components: { Engine, Nest },
  });
  pasteIn(clip(tree, [id(1)], document));
  assert.deepEqual(
    entities().map(({ components }) => components),
    [{ Nest: {} }, { Nest: {} }],
  );
  assert.equal(tree.children(id(entities()[1].id)).length, 1);
});
