import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const [{ SceneDocument }, { Overrides }, { checkDefinition }, { Tree }, { runtimeIn }] = await Promise.all(
  ['document/scene-document', 'document/overrides', 'document/definition-file', 'tree', 'runtime-access'].map(
    (name) => importScript(`../web/tooling/${name}.ts`),
  ),
);

const { clip, paste, referAgain, referrersOf } = await importScript('../web/tooling/document/clipboard.ts');

const gun = {
  components: { Aim: { at: { $part: 'Muzzle' } } },
  children: { Muzzle: { components: ['Shape'] } },
};
const turret = {
  components: ['Aim', 'Shape'],
  properties: { range: 3 },
  children: {
    Foot: { components: { Aim: { at: { $part: '../Barrel/Muzzle' } } } },
    Barrel: { definition: 'Gun' },
  },
};
const usual = { Gun: gun, Turret: turret };

async function treeWith(t, definitions) {
  const game = await createGame({ onError() {} });
  t.after(() => game.destroy());
  game.defineComponent('Aim', { fields: { range: 1, at: { type: 'entity' }, art: { type: 'asset' } } });
  game.defineComponent('Warm', {
    fields: { heat: 0 },
    afterLoad() {
      this.heat = 40;
    },
  });
  game.define(definitions);
  return new Tree(runtimeIn(game));
}

const outline = ({ name, children }) => (children.length > 0 ? `${name}(${children.map(outline)})` : name);

async function open(t, entities, definitions = usual) {
  let tree = await treeWith(t, definitions);
  const text = JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ entities }] });
  const document = new SceneDocument(tree, 'levels/one.json', text);
  const scene = () => tree.as('scene', document.sceneSync.scene);
  const reload = async (next) => document.moveTo((tree = await treeWith(t, (definitions = next))));
  return {
    ...{ document, text, reload },
    find: (name) => scene().find(name),
    outline: () => scene().layers[0].entities.map(outline).join(' '),
    records: () => JSON.parse(document.text()).layers[0].entities,
    copy: (name) => clip(tree, [scene().find(name).id], document),
    paste(copy) {
      const parentOf = () => scene().layers[0].id;
      this.edit(() => paste(tree, copy, parentOf, () => undefined, document));
    },
    cutAndPaste(name) {
      const copy = this.copy(name);
      const referrers = referrersOf(tree, copy, document);
      this.edit(() => this.find(name).destroy());
      const parentOf = () => scene().layers[0].id;
      this.edit(() =>
        referAgain(
          tree,
          scene().id,
          referrers,
          paste(tree, copy, parentOf, () => undefined, document),
        ),
      );
    },
    edit(change) {
      document.begin('Edit', []);
      change(scene());
      tree.runtime.ticker.settle();
      document.commit([]);
    },
    /** As the editor does it. Gives the definition's new source. */
    async apply(root, name, plan = (overrides) => overrides.applyAll(), source = definitions[name]) {
      const target = { name, file: 'definitions.json', source };
      const applied = plan(new Overrides(tree, scene().find(root).id, target, document), tree);
      checkDefinition(tree.runtime, { ...target, source: applied.source });
      await reload({ ...definitions, [name]: applied.source });
      document.rewrite('Apply', applied.records, []);
      return applied.source;
    },
  };
}

test('an open scene follows its definitions, and keeps the overrides of a part that is away', async (t) => {
  const editor = await open(t, [{ id: 5, definition: 'Turret' }]);
  const { document } = editor;
  assert.equal(editor.outline(), 'Turret(Foot,Barrel(Muzzle))');
  assert.deepEqual([document.text(), document.isDirty], [editor.text, false]);
  editor.edit(() => (editor.find('Muzzle').z = 4));
  await editor.reload({ ...usual, Turret: { ...turret, children: { Lamp: {}, Foot: {} } } });
  assert.equal(editor.outline(), 'Turret(Lamp,Foot)');
  editor.edit(() => (editor.find('Turret').z = 1));
  await editor.reload(usual);
  assert.equal(editor.outline(), 'Turret(Foot,Barrel(Muzzle))');
  assert.equal(editor.find('Muzzle').z, 4);
  document.undo();
  document.undo();
  assert.equal(editor.outline(), 'Turret(Foot,Barrel(Muzzle))');
  assert.equal(document.text(), editor.text);
});

test('deleting and moving parts is saved, and undoing it mends the references', async (t) => {
  const editor = await open(t, [{ id: 5, definition: 'Turret' }]);
  const aimsAtMuzzle = () => assert.equal(editor.find('Foot').get('Aim').at, editor.find('Muzzle'));
  editor.edit(() => editor.find('Barrel').destroy());
  assert.deepEqual(editor.records()[0].removedChildren, ['Barrel']);
  editor.document.undo();
  aimsAtMuzzle();
  editor.edit(() => (editor.find('Muzzle').parent = null));
  await editor.reload(usual);
  assert.equal(editor.outline(), 'Turret(Foot,Barrel) Muzzle');
  aimsAtMuzzle();
  editor.document.undo();
  aimsAtMuzzle();
  assert.equal(editor.document.text(), editor.text);
});

test('what its definition pointed at a part does so again once that is cut and pasted', async (t) => {
  const editor = await open(t, [{ id: 5, definition: 'Turret' }]);
  editor.cutAndPaste('Muzzle');
  await editor.reload(usual);
  assert.equal(editor.outline(), 'Turret(Foot,Barrel) Muzzle');
  for (const name of ['Foot', 'Barrel']) assert.equal(editor.find(name).get('Aim').at, editor.find('Muzzle'));
});

test('a pasted instance has the parts that its definition has by then', async (t) => {
  const editor = await open(t, [{ id: 10, definition: 'Turret' }]);
  editor.edit(() => (editor.find('Muzzle').z = 4));
  const [whole, foot] = [editor.copy('Turret'), editor.copy('Foot')];
  const children = { Flag: { definition: 'Gun' }, Barrel: turret.children.Barrel };
  await editor.reload({ ...usual, Turret: { ...turret, children } });
  editor.paste(whole);
  assert.equal(editor.outline(), 'Turret(Flag(Muzzle),Barrel(Muzzle)) Turret(Flag(Muzzle),Barrel(Muzzle))');
  assert.doesNotMatch(editor.document.text(), /removedChildren|keepsOrder/);
  assert.deepEqual(editor.records().at(-1).components, { Transform: { z: 4 } });
  assert.throws(() => editor.paste(foot), /Foot is no longer a part of Turret/);
});

test('a definition is made of an entity, and the instance keeps what it cannot hold', async (t) => {
  const components = {
    Transform: { position: [5, 6], z: 2 },
    Aim: { at: 7, art: '../art/a.png' },
    Warm: {},
    Unknown: { a: 1 },
  };
  const editor = await open(t, [
    { id: 5, name: 'Car', components },
    { id: 6, name: 'Wheel', parent: 5, components: { Aim: { at: 9 }, Shape: {} }, disabled: ['Shape'] },
    { id: 7, name: 'Wheel', parent: 5, active: false, components: { Aim: { at: 6 } } },
    { id: 8, definition: 'Gun', parent: 5, properties: { range: 2 } },
    { id: 9, name: 'Outside' },
  ]);
  assert.deepEqual(await editor.apply('Car', 'Car', undefined, { components: {} }), {
    components: { Transform: { z: 2 }, Aim: { at: { $part: 'Wheel 2' }, art: 'art/a.png' }, Warm: {} },
    children: {
      Wheel: { components: { Aim: {}, Shape: {} }, disabled: ['Shape'] },
      'Wheel 2': { name: 'Wheel', active: false, components: { Aim: { at: { $part: '../Wheel' } } } },
      Gun: { definition: 'Gun', properties: { range: 2 } },
    },
  });
  assert.equal(editor.outline(), 'Car(Wheel,Wheel,Gun(Muzzle)) Outside');
  assert.deepEqual(editor.records().slice(0, 3), [
    { id: 5, definition: 'Car', components: { Transform: { position: [5, 6] }, Unknown: { a: 1 } } },
    { id: 6, definition: 'Car', part: 'Wheel', parent: 5, components: { Aim: { at: { $entity: 9 } } } },
    { id: 7, definition: 'Car', part: 'Wheel 2', parent: 5 },
  ]);
  assert.equal(editor.find('Car').get('Aim').at.id, editor.find('Car').children[1].id);
  editor.edit((scene) =>
    runtimeOf(editor).writer.setComponentDisabled(scene.find('Wheel').id, shapeOf(editor), false),
  );
  assert.deepEqual(editor.records()[1].disabled, []);
  editor.document.undo();
  editor.document.undo();
  await editor.reload(usual);
  assert.equal(editor.document.text(), editor.text);
});

const runtimeOf = ({ document }) => document.sceneSync.tree.runtime;
const shapeOf = (editor) => runtimeOf(editor).types.named('Shape').index;

test('applying moves values, components and children into the definition, for every instance', async (t) => {
  const editor = await open(t, [{ definition: 'Turret' }, { name: 'Other', definition: 'Turret' }]);
  editor.edit((scene) => {
    const own = scene.find('Turret');
    own.position = [9, 9];
    own.get('Aim').range = 8;
    own.remove('Shape');
    own.add('Motion');
    own.children[1].get('Aim').range = 2;
    own.children[1].children[0].destroy();
    scene.spawn({ name: 'Flag', parent: own });
  });
  const oneField = (overrides, tree) =>
    overrides.applyField(editor.find('Turret').id, tree.runtime.types.named('Aim').reflected, 'range');
  assert.deepEqual(await editor.apply('Turret', 'Turret', oneField), { ...turret, properties: { range: 8 } });
  assert.deepEqual(await editor.apply('Turret', 'Turret'), {
    components: ['Aim', 'Motion'],
    properties: { range: 8 },
    children: {
      Foot: { components: { Aim: { at: null } } },
      Barrel: { definition: 'Gun', components: { Aim: { range: 2 } }, children: { Muzzle: null } },
      Flag: {},
    },
  });
  assert.equal(editor.outline(), 'Turret(Foot,Barrel,Flag) Other(Foot,Barrel,Flag)');
  assert.deepEqual(
    editor
      .records()
      .flatMap(({ components, removed, removedChildren }) => components ?? removed ?? removedChildren ?? []),
    [{ Transform: { position: [9, 9] } }],
  );
});

test('a value that is set back to its default leaves the definition', async (t) => {
  const Post = { components: { Transform: { z: 2 }, Aim: { range: 4 } } };
  const editor = await open(t, [{ definition: 'Post' }], { Post });
  editor.edit(() => {
    editor.find('Post').z = 0;
    editor.find('Post').get('Aim').range = 1;
  });
  assert.deepEqual(await editor.apply('Post', 'Post'), { components: { Aim: {} } });
});

test('a derived definition says only how it differs, and one that would hold itself is refused', async (t) => {
  const editor = await open(t, [{ definition: 'Turret' }]);
  editor.edit(() => {
    editor.find('Turret').remove('Shape');
    editor.find('Foot').destroy();
    editor.find('Muzzle').z = 2;
  });
  assert.deepEqual(await editor.apply('Turret', 'Drone', undefined, { parent: 'Turret' }), {
    parent: 'Turret',
    removed: ['Shape'],
    children: { Foot: null, Barrel: { children: { Muzzle: { components: { Transform: { z: 2 } } } } } },
  });
  editor.edit((scene) => scene.spawn('Drone', { parent: scene.find('Turret') }));
  await assert.rejects(editor.apply('Turret', 'Drone'), /^Error: Drone was not changed.*"Drone" → "Drone"/);
});
