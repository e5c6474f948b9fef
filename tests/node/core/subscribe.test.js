import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../../support/games.js';

async function watched(t, options) {
  const game = await open(t, options);
  game.defineComponent('Health', { fields: { hits: 3, title: '' } });
  const scene = game.createScene();
  const [entity, other] = [scene.spawn({ components: ['Health'] }), scene.spawn({ components: ['Health'] })];
  const heard = [];
  const stop = entity.subscribe((changed) => heard.push(changed));
  const news = async () => {
    await null;
    return heard.splice(0).length;
  };
  return { game, entity, other, heard, stop, news };
}

test('a subscriber hears once of each kind of change to its entity, and of no other entity', async (t) => {
  const { entity, other, news } = await watched(t);
  assert.equal(await news(), 0);
  const changes = [
    () => (entity.position.x = entity.position.y = 5),
    () => (entity.get('Health').title = 'Sir'),
    () => (entity.name = 'Hero'),
    () => (entity.active = false),
    () => (entity.parent = other),
    () => entity.add('Motion'),
    () => entity.remove('Motion'),
    () => entity.destroy(),
  ];
  for (const change of changes) {
    change();
    assert.equal(await news(), 1, String(change));
    other.get('Health').hits++;
    assert.equal(await news(), 0, String(change));
  }
});

test('what the engine changes in many ticks is told once, before step returns', async (t) => {
  const { game, entity, heard, news } = await watched(t);
  game.step();
  await news();
  game.step(10);
  assert.equal(await news(), 0);
  entity.add('Motion', { velocity: [60, 0] });
  await news();
  game.step(10);
  assert.deepEqual(heard, [entity]);
});

test('a subscriber that has stopped hears nothing, and a later one hears no old news', async (t) => {
  const { entity, stop, news } = await watched(t);
  stop();
  entity.rotation = 1;
  let calls = 0;
  entity.subscribe(() => calls++);
  assert.equal(await news(), 0);
  assert.equal(calls, 0);
});

test('a subscriber that throws is reported, and the others still hear', async (t) => {
  const errors = [];
  const { entity, other, news } = await watched(t, { onError: (error) => errors.push(error.message) });
  other.subscribe(() => assert.fail('oops'));
  entity.z = other.z = 1;
  assert.equal(await news(), 1);
  assert.deepEqual(errors, ['A subscriber threw: oops']);
  assert.throws(() => entity.subscribe('x'), { code: 'INVALID_VALUE' });
});

test('a subscriber hears of a seek once, and of what changes after it', async (t) => {
  const { game, entity, news } = await watched(t, { record: true });
  entity.add('Motion', { velocity: [60, 0] });
  game.step(30);
  await news();
  await game.seek(10);
  assert.equal(await news(), 1);
  entity.remove('Motion');
  assert.equal(await news(), 1);
});

test('subscribing does not change the run', async (t) => {
  const [first, second] = [await watched(t), await watched(t)];
  second.stop();
  for (const { game, entity } of [first, second]) {
    entity.add('Motion', { velocity: [10, 0] });
    game.step(30);
  }
  assert.equal(first.game.hash(), second.game.hash());
});

test('a disabled component in a scene file keeps its values, does not run, and is saved so', async (t) => {
  const game = await open(t);
  const entities = [{ name: 'Still', disabled: ['Motion'], components: { Motion: { velocity: [60, 0] } } }];
  game.assets.supply(
    'a.json',
    JSON.stringify({ format: 'orrery-scene', version: 1, layers: [{ entities }] }),
  );
  const scene = await game.loadScene('a.json');
  game.step(10);
  assert.equal(scene.find('Still').position.x, 0);
  const { id, ...saved } = JSON.parse(scene.serialize()).layers[0].entities[0];
  assert.equal(id, scene.find('Still').id);
  assert.deepEqual(saved, entities[0]);
});
