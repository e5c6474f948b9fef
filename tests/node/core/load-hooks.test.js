import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError } from '../../support/games.js';
import { tmx } from '../../support/assets/maps.js';
import { plainPng, sceneWith, workshop } from '../../support/assets/scene-files.js';

const renameLife = ({ life, ...others }) => (life === undefined ? others : { ...others, health: life });

async function start(t, hooks, files) {
  const setup = (game) =>
    game.defineComponent('Vitals', { fields: { health: 1, pal: { type: 'entity' } }, ...hooks });
  const shop = workshop(t, files, setup);
  return { ...shop, game: await shop.newGame() };
}

const healthOf = (entity) => entity.get('Vitals').health;

test('beforeLoad renames an old field wherever values come from', async (t) => {
  const object = (name, life) =>
    `<object name="${name}" type="Listed"><properties><property name="life" value="${life}"/></properties></object>`;
  const { game, write } = await start(t, { beforeLoad: renameLife }, { 'sheet.png': plainPng(64, 16) });
  game.define(`{
    Heir: {parent: Listed, properties: {"Vitals.life": 3}},
    Listed: {components: {Vitals: {life: 2}}},
    Tough: {properties: {life: 4, unrelated: 1}},
    Member: {components: [Vitals], family: [Tough]},
  }`);
  const scene = game.createScene();
  const entities = ['Listed', 'Heir', 'Member'].map((name) => scene.spawn(name));
  entities.push(scene.spawn('Listed', { properties: { life: 5 } }));
  entities.push(scene.spawn({ components: { Vitals: { life: 6 } } }));
  entities.push(scene.spawn().add('Vitals', { life: 7 }).entity);
  const file = sceneWith(
    '{"components": {"Vitals": {"life": 8}}}',
    '{"definition": "Heir", "properties": {"life": 9}}',
  );
  const map = tmx(`<objectgroup name="Things">${object('A', 10)}${object('B', 11)}</objectgroup>`);
  for (const path of [write('a.json', file), write('a.tmx', map)])
    entities.push(...(await game.loadScene(path)).query('Vitals'));
  assert.deepEqual(entities.map(healthOf), [2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test('a saved value wins over the old property that first set it', async (t) => {
  const { game, reload } = await start(t, { beforeLoad: renameLife });
  const scene = game.createScene();
  scene.spawn({ name: 'A', components: ['Vitals'], properties: { life: 5 } }).get('Vitals').health = 1;
  assert.equal(healthOf((await reload(scene.serialize())).scene.find('A')), 1);
});

test('what beforeLoad gives is checked, at the place of what it was given', async (t) => {
  const { reload } = await start(t, { beforeLoad: renameLife });
  await assert.rejects(
    reload(sceneWith('{}', '{"components": {"Vitals": {"life": "lots"}}}')),
    engineError('INVALID_VALUE', /Vitals\.health must be a number/, { file: 'level.json', line: 3 }),
  );
});

test('a beforeLoad that throws or changes the world fails the load, which changes nothing', async (t) => {
  let act = () => assert.fail('too old');
  const { game, write } = await start(t, { beforeLoad: () => act() });
  const scene = game.createScene();
  const hash = game.hash();
  write('a.json', sceneWith('{"components": {"Vitals": {"health": 2}}}'));
  const place = { file: 'a.json', line: 2 };
  await assert.rejects(
    game.loadScene('a.json'),
    engineError('HOOK_FAILED', /Vitals\.beforeLoad failed: too old/, place),
  );
  act = () => void scene.spawn();
  await assert.rejects(game.loadScene('a.json'), engineError('HOOK_FAILED', /cannot change/, place));
  assert.equal(game.hash(), hash);
  act = () => undefined;
  assert.equal(healthOf((await game.loadScene('a.json')).query('Vitals')[0]), 2);
});

test('afterLoad runs once, before start, with references in place, even on an inactive entity', async (t) => {
  const calls = [];
  const { game, write } = await start(t, {
    afterLoad(entity) {
      calls.push(`${entity.name} ${this.health} ${this.pal?.name}`);
    },
    start: (entity) => calls.push(`start ${entity.name}`),
  });
  const file = sceneWith(
    '{"id": 50, "name": "A", "components": {"Vitals": {"pal": 52}}}',
    '{"name": "B", "parent": 50, "active": false, "components": {"Vitals": {"health": 2}}}',
    '{"id": 52, "name": "C"}',
  );
  const scene = await game.loadScene(write('a.json', file));
  scene.find('C').add('Vitals', { health: 3 });
  scene.find('C').add('Motion');
  scene.spawn({ name: 'D', components: ['Vitals'] });
  game.step();
  const loaded = ['A 1 C', 'B 2 undefined', 'C 3 undefined', 'D 1 undefined'];
  assert.deepEqual(calls, [...loaded, 'start A', 'start C', 'start D']);
});

test('an afterLoad that throws undoes the call', async (t) => {
  const { game, write } = await start(t, { afterLoad: () => assert.fail('no') });
  const failure = engineError('HOOK_FAILED', /Vitals\.afterLoad of .* failed: no/);
  await assert.rejects(game.loadScene(write('a.json', sceneWith('{"components": {"Vitals": {}}}'))), failure);
  assert.equal(game.scenes.size, 0);
  const scene = game.createScene();
  const entity = scene.spawn();
  assert.throws(() => scene.spawn({ components: ['Vitals'] }), failure);
  assert.throws(() => entity.add('Vitals'), failure);
  assert.deepEqual([game.scene, scene.query().length, entity.has('Vitals')], [scene, 1, false]);
});
