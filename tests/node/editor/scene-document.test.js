import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const [{ SceneDocument }, { Tree }, { runtimeIn }, { clip, paste }] = await Promise.all(
  ['document/scene-document', 'tree', 'runtime-access', 'document/clipboard'].map((name) =>
    importScript(`../web/tooling/${name}.ts`),
  ),
);

async function newTree(t, components = {}) {
  const game = await createGame();
  t.after(() => game.destroy());
  game.defineComponent('Link', { fields: { to: { type: 'entity' }, delay: { type: 'duration' } } });
  for (const [name, spec] of Object.entries(components)) game.defineComponent(name, spec);
  game.define({ Crate: { components: { Shape: { size: [8, 8] }, Body: {} } } });
  return Object.assign(new Tree(runtimeIn(game)), { game });
}

const fileOf = (entities) =>
  JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ name: 'a', entities }, { name: 'b' }] });
const entitiesIn = (document) => JSON.parse(document.text()).layers.flatMap((layer) => layer.entities);

async function open(t, entities, components) {
  const tree = await newTree(t, components);
  const document = new SceneDocument(tree, 'levels/one.json', fileOf(entities));
  const edit = (change) => {
    document.begin('Edit', []);
    change(tree.handle(document.sceneSync.scene).node);
    document.commit([]);
  };
  return { tree, document, edit, scene: tree.handle(document.sceneSync.scene).node };
}

/** A scene with no ids in it, so that two games' can be compared. */
function outline(scene) {
  const data = JSON.parse(scene.serialize());
  const places = data.layers.flatMap((layer) => layer.entities).map(({ id }) => id);
  return JSON.stringify(data, (key, value) =>
    ['id', 'parent', '$entity'].includes(key) ? places.indexOf(value) : value,
  );
}

test('through random edits, undos and redos, the text always loads as the scene that is shown', async (t) => {
  const start = [
    { id: 5, definition: 'Crate' },
    { parent: 5, components: { Link: { to: 5, delay: '2sec' } } },
  ];
  const { tree, document, edit, scene } = await open(t, start);
  const other = await newTree(t);
  const any = (list) => list[Math.floor(other.game.random() * list.length)];
  const entity = () => any(tree.descend([scene.id]).flatMap((id) => tree.entity(id) ?? [])) ?? scene.spawn();
  const changes = [
    () => scene.spawn('Crate', { parent: entity() }),
    () => any(scene.layers).spawn({ components: { Link: { to: entity() } } }),
    () => entity().destroy(),
    () => (entity().position.x += 3),
    () => (entity().name += 'x'),
    () => (entity().active = any([true, false])),
    () => (entity().layer = any(scene.layers)),
    (one = entity(), two = entity()) =>
      one !== two && !tree.ancestors(two.id).includes(one.id) && (one.parent = two),
    (one = entity()) => tree.insert([one.id], tree.parent(one.id), tree.children(tree.parent(one.id))[0]),
    (one = entity()) => (one.has('Body') ? one.remove('Body') : one.add('Body', { gravityScale: 2 })),
    () => tree.runtime.writer.moveComponent(entity().id, tree.runtime.types.named('Body').index, 1),
    () =>
      tree.runtime.writer.setComponentDisabled(
        entity().id,
        tree.runtime.types.named('Shape').index,
        any([true, false]),
      ),
    () =>
      paste(
        tree,
        clip(tree, [entity().id]),
        () => any(scene.layers).id,
        (id) => id,
      ),
    () => scene.createLayer(`layer ${other.game.random()}`),
    () => scene.layers.length > 1 && any(scene.layers).destroy(),
    () => tree.insert([any(scene.layers).id], scene.id),
    () => (scene.gravity.y += 1),
    () => (scene.camera.target = entity()),
  ];
  const cancelled = () => {
    const before = outline(scene);
    document.begin('Edit', []);
    for (let count = 0; count < 3; count++) any(changes)();
    document.cancel();
    assert.equal(outline(scene), before);
  };
  const steps = [
    () => document.undo(),
    () => document.redo(),
    cancelled,
    ...Array(3).fill(() => edit(() => any(changes)())),
  ];
  for (let step = 0; step < 400; step++) {
    any(steps)();
    other.game.assets.supply('levels/one.json', document.text());
    const loaded = await other.game.loadScene('levels/one.json');
    assert.equal(outline(scene), outline(loaded), `step ${step}`);
    loaded.destroy();
  }
  const last = document.text();
  let undone = 0;
  while (document.undo()) undone++;
  assert.ok(undone > 50);
  assert.equal(document.text(), fileOf(start));
  assert.equal(document.isDirty, false);
  while (undone-- > 0) document.redo();
  assert.equal(document.text(), last);
});

test('an edited file is laid out as serialize does it', async (t) => {
  const { document, edit } = await open(t, [{ id: 7, definition: 'Crate' }]);
  edit((scene) => {
    scene.spawn({
      name: 'Child',
      parent: scene.find('Crate'),
      rotation: 0.1,
      components: { Link: { to: scene.find('Crate') } },
    });
    for (const layer of scene.layers) Object.assign(layer, { opacity: 0.5, parallaxOrigin: [1, 2] });
    Object.assign(scene.camera, { zoom: 2, size: [64, 32], position: [3, 4] });
  });
  const { game } = await newTree(t);
  game.assets.supply('copy.json', document.text());
  assert.equal((await game.loadScene('copy.json')).serialize(), document.text());
});

test('what the game no longer defines outlasts edits, and comes back to life with it', async (t) => {
  const gone = {
    name: 'Old',
    definition: 'Barrel',
    components: { Link: { colour: 'red' }, Magic: { power: 9 } },
  };
  const { document, edit } = await open(t, [{ id: 1, ...gone }]);
  edit((scene) => (scene.find('Old').get('Link').delay = 1));
  assert.deepEqual(entitiesIn(document), [
    { id: 1, ...gone, components: { Link: { delay: 1, colour: 'red' }, Magic: { power: 9 } } },
  ]);
  assert.deepEqual(document.faults.unknownNames(), ['Magic', 'Barrel', 'Link.colour']);
  assert.doesNotMatch(document.playableText(), /Magic|Barrel|colour/);

  const next = await newTree(t, { Magic: { fields: { power: 0 } } });
  document.moveTo(next);
  const revived = next.entity(document.sceneSync.idOf(1));
  assert.equal(revived.get('Magic').power, 9);
  document.undo();
  assert.equal(revived.get('Link').delay, 0);
});

test('a value that the code refuses stays in the file until it is set or dropped', async (t) => {
  const gameWith = async (spec) => {
    const tree = await newTree(t, { Engine: spec });
    tree.game.define({ Car: { components: { Engine: {} } } });
    return tree;
  };
  const Engine = { speed: 500, gears: [1, 2], old: 1 };
  const text = fileOf([{ id: 1, definition: 'Car', components: { Engine } }]);
  const fields = { speed: { type: 'number', default: 10, max: 200 }, gears: { type: 'list', of: 'number' } };
  const tree = await gameWith({ fields });
  const document = new SceneDocument(tree, 'a.json', text);
  const id = document.sceneSync.idOf(1);
  const edit = (change) => (document.begin('Edit', []), change(tree.entity(id)), document.commit([]));
  const saved = () => entitiesIn(document)[0].components?.Engine;

  assert.deepEqual(document.faults.unknownNames(), ['Engine.old']);
  assert.match(document.faults.refusals().join(), /^Engine\.speed .*200.*500/);
  assert.doesNotMatch(document.playableText(), /500|old/);
  edit((car) => (car.get('Engine').gears = []));
  edit((car) => (car.position.x = 5));
  assert.deepEqual(saved(), { speed: 500, old: 1 });
  edit((car) => (car.get('Engine').speed = 150));
  assert.deepEqual(saved(), { speed: 150, old: 1 });
  edit(() =>
    document.preserved.drop(id, document.sceneSync.vocabulary.invalidValuesIn(document.recordOf(id))),
  );
  assert.deepEqual([saved(), document.faults.invalidNodes()], [{ speed: 150 }, []]);
  while (document.undo());
  assert.deepEqual([document.text(), tree.entity(id).get('Engine').speed], [text, 10]);
  edit((car) => car.remove('Engine'));
  assert.equal(saved(), undefined);
  document.undo();

  document.moveTo(await gameWith({ fields, beforeLoad: ({ speed = 0 }) => ({ speed: speed / 10 }) }));
  assert.deepEqual(document.faults.invalidNodes(), []);
  document.moveTo(await gameWith({ fields, beforeLoad: (values) => values }));
  assert.deepEqual([document.faults.unknownNames(), document.faults.refusals().length], [['Engine.old'], 1]);
});

test('at another place, paths lead to the same files', async (t) => {
  const tree = await newTree(t, { Deck: { fields: { cards: { type: 'list', of: 'asset' } } } });
  for (const path of ['levels/a.txt', 'art/b.txt']) tree.game.assets.supply(path, '');
  const entities = [{ components: { Deck: { cards: ['a.txt', '../art/b.txt'] } } }];
  const text = JSON.stringify({ $schema: '../scene.schema.json', ...JSON.parse(fileOf(entities)) });
  const document = new SceneDocument(tree, 'levels/one.json', text);
  const pathsAt = (place) => {
    const { $schema, layers } = JSON.parse(document.textAt(place));
    return [$schema, ...layers[0].entities[0].components.Deck.cards];
  };
  assert.deepEqual(pathsAt('one.json'), ['scene.schema.json', 'levels/a.txt', 'art/b.txt']);
});

test('what afterLoad does is shown but never saved', async (t) => {
  const Nest = {
    fields: { eggs: 1, warmth: 0 },
    afterLoad(entity) {
      this.warmth = 40;
      for (let egg = 0; egg < this.eggs; egg++) entity.scene.spawn({ parent: entity });
    },
  };
  const { document, edit, scene } = await open(t, [{ id: 1, name: 'Nest', components: { Nest: {} } }], {
    Nest,
  });
  edit(() => (scene.find('Nest').get('Nest').eggs = 3));
  edit(() => scene.spawn({ components: ['Nest'] }));
  assert.deepEqual(
    entitiesIn(document).map(({ components }) => components),
    [{ Nest: { eggs: 3 } }, { Nest: {} }],
  );
  document.undo();
  document.undo();
  document.redo();
  assert.equal(scene.find('Nest').children.length, 3);
});

test('an edit that could not be saved is taken back', async (t) => {
  const { document, edit, scene } = await open(t, [{ name: 'Wall', components: { Joint: {} } }]);
  const spoil = () => Object.assign(scene.find('Wall').get('Joint'), { limited: true, lower: 1 });
  assert.throws(() => edit(spoil), /Cannot save the entity "Wall"/);
  assert.equal(scene.find('Wall').get('Joint').limited, false);
  assert.equal(document.isDirty, false);
});

test('a damaged file is refused with its line', async (t) => {
  const tree = await newTree(t);
  for (const damage of [{ active: 'big' }, { components: { Shape: 'big' } }]) {
    const text = fileOf([damage]).replace('"big"', '\n"big"');
    assert.throws(() => new SceneDocument(tree, 'a.json', text), { file: 'a.json', line: 2 });
  }
  assert.equal(tree.game.scenes.size, 0);
});

test("a camera and a layer that are edited go on following the game's size", async (t) => {
  const { document, edit } = await open(t, []);
  const saved = () => JSON.parse(document.text());
  edit(({ cameras, layers }) => {
    cameras[0].zoom = 2;
    layers[0].parallax = [0.5, 0.5];
  });
  assert.deepEqual(Object.keys(saved().cameras[0]), ['id', 'name', 'zoom']);
  assert.deepEqual(Object.keys(saved().layers[0]), ['id', 'name', 'parallax', 'entities']);

  // The game is 800×600, and a camera with no position would move to half of its new size.
  edit(({ cameras }) => (cameras[0].size = [200, 100]));
  const [{ size, position }] = saved().cameras;
  assert.deepEqual({ size, position }, { size: [200, 100], position: [400, 300] });
});

const commented = `// The first level.
{
  "format": "orrery-scene", "version": 1,
  "gravity": [0, /* down */ 900], // As on Earth.
  "layers": [{ "name": "http://a", "entities": [
    /* Two
       lines. */
    { "name": "Crate", "components": {
      // Narrow.
      "Shape": { "size": [4, 8] } } },
    { "name": "Door" }, // Locked.
    // More to come.
  ] }],
}
// The end.
`;

/** Each comment, with the line of the scene that it is beside or else above. */
const commentsIn = (text) =>
  [...text.matchAll(/^ *(.*?) ?(\/\/ .*|\/\*[^]*?\*\/)(?=\n *(.*))/gm)].map(([, before, comment, next]) => [
    comment.replace(/\s+/g, ' '),
    before || `above ${next}`,
  ]);

test('comments stay with their nodes and fields through edits, a copy and a second opening', async (t) => {
  const tree = await newTree(t);
  const document = new SceneDocument(tree, 'one.json', commented);
  const scene = tree.handle(document.sceneSync.scene).node;
  const edit = (change) => {
    document.begin('Edit', []);
    change();
    document.commit([]);
  };
  edit(() => (scene.find('Crate').parent = scene.find('Door')));
  const text = document.text();
  assert.deepEqual(commentsIn(text), [
    ['// The first level.', 'above {'],
    ['// As on Earth.', 'above "gravity": [0, 900], /* down */'],
    ['/* down */', '"gravity": [0, 900],'],
    ['// Locked.', '{'],
    ['/* Two lines. */', 'above {'],
    ['// Narrow.', 'above "Shape": {'],
    ['// More to come.', 'above ]'],
    ['// The end.', 'above '],
  ]);
  assert.match(text, /Locked\.\s+"id": \d+,\s+"name": "Door"/);
  assert.match(text, /lines\. \*\/\s+{\s+"id": \d+,\s+"name": "Crate"/);
  assert.equal(document.textAt('two.json'), text);
  assert.equal(new SceneDocument(tree, 'one.json', text).textAt('one.json'), text);

  edit(() => scene.find('Crate').remove('Shape'));
  assert.match(document.text(), /Narrow/);
  edit(() => scene.find('Crate').destroy());
  assert.doesNotMatch(document.text(), /Narrow|lines/);
  for (let step = 0; step < 3; step++) document.undo();
  assert.equal(document.text(), commented);
});

test('a comment that was added on disk outlasts undoing an earlier edit', async (t) => {
  const { document, edit } = await open(t, [{ name: 'Crate' }]);
  edit((scene) => (scene.find('Crate').name = 'Box'));
  document.beginSaving()();
  document.load('Load', `// Theirs.\n${document.text()}`, true);
  document.undo();
  assert.match(document.text(), /^\/\/ Theirs\.\n[^]*"Crate"/);
});
