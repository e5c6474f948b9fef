import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const modules = ['document/scene-document', 'tree', 'runtime-access', 'document/clipboard'].concat(
  ['edit-tracker', 'apply-changes', 'played-copies', 'present-values', 'rows'].map(
    (name) => `keeping/${name}`,
  ),
);
const {
  SceneDocument,
  Tree,
  runtimeIn,
  clip,
  paste,
  EditTracker,
  PlayedCopies,
  creationsOf,
  applyChanges,
  presentValues,
  rowsOf,
} = Object.assign(
  {},
  ...(await Promise.all(modules.map((name) => importScript(`../web/tooling/${name}.ts`)))),
);

async function newTree(t, options) {
  const game = await createGame(options);
  t.after(() => game.destroy());
  game.defineComponent('Link', { fields: { to: { type: 'entity' }, power: 1 } });
  game.defineComponent('Nest', {
    afterLoad: (entity) => void entity.scene.spawn({}, { name: 'Egg', parent: entity }),
  });
  game.define({ Crate: { components: { Shape: { size: [8, 8] }, Motion: { velocity: [0, 60] } } } });
  game.define({ Turret: { children: { Foot: {}, Barrel: { children: { Muzzle: {} } } } } });
  return Object.assign(new Tree(runtimeIn(game)), { game });
}

/** An edited scene, and a second game that plays it. */
async function play(t, entities, { isRestarted = false } = {}) {
  const text = JSON.stringify({
    ...{ format: 'orrery-scene', version: 1, id: 100 },
    cameras: [{ id: 101, name: 'main' }],
    layers: [{ id: 102, name: 'a', entities }],
  });
  const [edited, tree] = [await newTree(t), await newTree(t, { record: true })];
  const document = new SceneDocument(edited, 'one.json', text);
  const { game } = tree;
  game.assets.supply('one.json', document.playableText());
  if (isRestarted) (await game.loadScene('one.json')).destroy();
  const scene = await game.loadScene('one.json');
  game.step(30);
  const copies = new PlayedCopies(tree, edited, document);
  const { keys } = copies;
  assert.equal(copies.around(scene.layers[0].id), scene.id);
  const toEdited = (id) => document.sceneSync.toGame(keys.get(id) ?? -1);
  const tracker = new EditTracker(tree, (id) => keys.has(id));
  const apply = (changes) => {
    const outcome = applyChanges(edited, document, changes, toEdited, 'Keep');
    for (const [id, made] of outcome.made) keys.set(id, document.sceneSync.keyOf(made));
    return outcome;
  };
  return {
    ...{ game, tree, scene, document, text, apply },
    edit: (change, only) => tracker.track(scene.id, change, only),
    rows: () => rowsOf(tracker.edits).map(({ subject, what, value }) => `${subject} ${what} ${value}`.trim()),
    keep: () => apply(tracker.edits.map(({ change }) => change)),
    present: (id, type) => presentValues({ tree, id }, { tree: edited, id: toEdited(id) }, type),
    saved: () => JSON.parse(document.text()).layers.flatMap((layer) => layer.entities ?? []),
  };
}

const crateWith = (components) => ({
  id: 110,
  definition: 'Crate',
  components: { Transform: { position: [5, 7] }, ...components },
});
const crate = crateWith();

test('edits are kept without what the simulation did, as one step', async (t) => {
  const unknown = { Gone: { x: 1 } };
  const { game, scene, edit, rows, keep, saved, document, text } = await play(t, [crateWith(unknown)]);
  const entity = scene.find('Crate');
  entity.get('Shape').fill = 'blue';
  edit(() => (entity.position.x = 30), [entity.id]);
  game.step(10);
  edit(() => (entity.position.x = 40), [entity.id]);
  entity.get('Motion').velocity.y = 5;
  edit(() => (entity.get('Motion').velocity.x = 3));
  edit(() => (scene.background = '#102030'));
  assert.deepEqual(rows().slice(0, 2), ['Crate Transform.position x 40', 'Crate Motion.velocity x 3']);
  keep();
  assert.deepEqual(saved(), [
    crateWith({ Transform: { position: [40, 7] }, Motion: { velocity: [3, 60] }, ...unknown }),
  ]);
  assert.equal(JSON.parse(document.text()).background, '#102030');
  document.undo();
  assert.equal(document.text(), text);
});

test('new, deleted and moved entities and components are kept, and what hooks spawn is not', async (t) => {
  const { game, tree, scene, edit, rows, keep, saved } = await play(t, [
    crate,
    { id: 111, name: 'A', components: { Shape: {}, Nest: {} } },
    { id: 112, name: 'B', components: { Link: {} } },
    { id: 113, name: 'C' },
  ]);
  const [a, b] = ['A', 'B'].map((name) => scene.find(name));
  const bullet = scene.spawn({}, { name: 'Bullet' });
  edit(() => scene.spawn({ components: { Nest: {} } }, { name: 'New', position: [1, 2] }));
  edit(() => scene.spawn({}, { name: 'Brief' }));
  game.step(2);
  edit(() => (scene.find('New').rotation = 1));
  edit(() => (b.get('Link').to = scene.find('New')));
  edit(() => (bullet.position.x = 9));
  edit(() => a.remove('Shape'));
  edit(() => a.add('Link', { power: 4 }));
  edit(() => tree.runtime.writer.moveEntity(b.id, a.id));
  edit(() => ['C', 'Brief'].forEach((name) => scene.find(name).destroy()));
  edit(() => tree.insert([a.id], 102, 110));
  edit(() => {
    const layer = scene.createLayer('top');
    paste(
      tree,
      clip(tree, [b.id]),
      () => layer.id,
      (id) => id,
    );
  });
  assert.deepEqual(rows(), [
    'New Create',
    `B Link.to {"$entity":${scene.find('New').id}}`,
    ...['A Remove Shape', 'A Add Link', 'A Link.power 4', 'B Reparent', 'C Delete'],
    ...['a Reorder children', 'top Create', 'B Create'],
  ]);
  assert.deepEqual(keep().skipped, []);
  const [first, second, , made, copy] = saved();
  assert.deepEqual(
    saved().map(({ name, definition }) => name ?? definition),
    ['A', 'B', 'Crate', 'New', 'B'],
  );
  assert.deepEqual(first.components, { Nest: {}, Link: { power: 4 } });
  assert.equal(second.parent, first.id);
  for (const { components } of [second, copy]) assert.deepEqual(components.Link.to, { $entity: made.id });
  assert.deepEqual(made.components.Transform, { position: [1, 2], rotation: 1 });
});

test('an edit that the timeline has gone back over is not offered', async (t) => {
  const { game, scene, edit, rows } = await play(t, [crate]);
  edit(() => (scene.find('Crate').z = 1));
  game.step(10);
  edit(() => (scene.find('Crate').rotation = Math.PI));
  game.step(10);
  await game.seek(35);
  assert.deepEqual(rows(), ['Crate Transform.z 1']);
  await game.seek(45);
  assert.deepEqual(rows(), ['Crate Transform.z 1', 'Crate Transform.rotation 180°']);
  await game.seek(35);
  edit(() => (scene.find('Crate').active = false));
  game.step(20);
  assert.deepEqual(rows(), ['Crate Transform.z 1', 'Crate active false']);
});

test('present values are kept for a component or a whole entity, but no reference to what the game made', async (t) => {
  const link = { Link: { to: { $entity: 110 } } };
  const { tree, scene, apply, present, saved } = await play(t, [crateWith(link)]);
  const entity = scene.find('Crate');
  Object.assign(entity.get('Link'), { power: 9, to: scene.spawn({}) });
  entity.get('Shape').fill = 'blue';
  assert.equal(apply(present(110, tree.runtime.types.named('Link').reflected)).skipped.length, 1);
  assert.deepEqual(saved(), [crateWith({ Link: { ...link.Link, power: 9 } })]);
  apply(present(110, tree.runtime.types.named('Transform').reflected));
  assert.deepEqual(
    [saved()[0].components.Transform.position, saved()[0].components.Shape],
    [[5, entity.position.y], undefined],
  );
  entity.remove('Motion');
  apply(present(110));
  assert.deepEqual([saved()[0].components.Shape, saved()[0].removed], [{ fill: '#0000ff' }, ['Motion']]);
});

test('edits are kept from a level that the game has loaded again, and nothing is made twice', async (t) => {
  const { tree, scene, edit, apply, keep, saved } = await play(t, [crate], { isRestarted: true });
  edit(() => (scene.find('Crate').z = 2));
  edit(() => scene.spawn({}, { name: 'Child', parent: scene.spawn({}, { name: 'Parent' }) }));
  apply(creationsOf(tree, [scene.find('Parent').id]).map(({ change }) => change));
  keep();
  const [first, parent, child, ...others] = saved();
  assert.deepEqual([first.components.Transform.z, child.parent, others], [2, parent.id, []]);
});

test('an instance is kept with its parts, and with what was done to them', async (t) => {
  const { scene, edit, keep, saved } = await play(t, [crate]);
  edit(() => scene.spawn('Turret'));
  edit(() => (scene.find('Muzzle').z = 2));
  edit(() => scene.find('Foot').destroy());
  keep();
  assert.deepEqual(saved()[1].removedChildren, ['Foot']);
  assert.equal(saved().find(({ part }) => part === 'Barrel/Muzzle').components.Transform.z, 2);
});
