import assert from 'node:assert/strict';
import { test } from 'node:test';
import { floorMap } from '../../support/physics/arena.js';
import { engineError, newGame, supplyMap } from '../../support/games.js';

const onLayer = (layer, more) => ({ components: { Collider: { layer, ...more } } });
const tooMany = engineError('LIMIT_EXCEEDED', /at most 64 collision layers at a time, and with "extra"/);

/** Its colliders name all 64 layers. */
async function openFull(t) {
  const { game, scene } = await newGame(t);
  const all = Array.from({ length: 64 }, (_, i) => scene.spawn(onLayer(`l${i}`), { position: [20 * i, 0] }));
  return { game, scene, all };
}

function assertRefused(game, call, error) {
  const hash = game.hash();
  assert.throws(call, error);
  assert.equal(game.hash(), hash);
}

test('a 65th collision layer is refused by the call that names it, which changes nothing', async (t) => {
  const { game, scene } = await openFull(t);
  game.define({ Extra: onLayer('extra') });
  const bare = scene.spawn({});
  const collider = scene.spawn(onLayer('l0')).get('Collider');
  for (const call of [
    () => scene.spawn(onLayer('extra')),
    () => scene.spawn(onLayer('extra'), { active: false }),
    () => scene.spawn(onLayer('l0', { ignores: ['extra'] })),
    () => scene.spawn('Extra'),
    () => bare.add('Collider', { layer: 'extra' }),
    () => (collider.layer = 'extra'),
    () => (collider.collidesWith = ['l1', 'extra']),
    () => (collider.ignores = ['extra']),
  ])
    assertRefused(game, call, tooMany);
  game.defineComponent('Solid', { needs: ['Collider'] });
  assertRefused(game, () => bare.add('Solid'), engineError('LIMIT_EXCEEDED', /"default"/));
  assert.deepEqual(scene.queryPoint([0, 0], { layers: ['extra'] }), []);
  scene.spawn({ components: { Character: {} } });
  game.step();
});

test('a map that would name a 65th collision layer is refused by its load', async (t) => {
  const { game } = await openFull(t);
  game.define({ Extra: onLayer('extra') });
  await supplyMap(game, 'more.tmj', floorMap([{ id: 1, type: 'Extra', x: 0, y: 0, width: 8, height: 8 }]));
  const hash = game.hash();
  await assert.rejects(game.loadScene('more.tmj'), tooMany);
  assert.equal(game.hash(), hash);
});

test('a layer that is no longer named makes room for another, and the rest keep their meaning', async (t) => {
  const { game, scene, all } = await openFull(t);
  const found = (x, layer) => scene.queryPoint([x, 0], { layers: [layer] });
  for (let round = 0; round < 200; round++) {
    all[0].destroy();
    all[0] = scene.spawn(onLayer(`spawned ${round}`));
    all[1].get('Collider').layer = `written ${round}`;
    game.step();
    assert.deepEqual([found(0, `spawned ${round}`), found(20, `written ${round}`)], [[all[0]], [all[1]]]);
    assert.deepEqual(
      [found(0, `spawned ${round - 1}`), found(20, 'l2'), found(40, 'l2')],
      [[], [], [all[2]]],
    );
  }
  assert.throws(() => scene.spawn(onLayer('written 198')), engineError('LIMIT_EXCEEDED'));
});

test('a restore brings its own count of layers, even one past the limit', async (t) => {
  const { game, scene, all } = await openFull(t);
  all[0].get('Collider').ignores = ['l1'];
  const saved = game.save();
  all[5].destroy();
  scene.spawn(onLayer('extra'));
  await game.restore(saved);
  assert.throws(() => scene.spawn(onLayer('extra')), tooMany);
  assert.ok(saved.includes('["l1"]'));
  await game.restore(saved.replace('["l1"]', '["old","older"]'));
  game.step();
  scene.spawn(onLayer('older'));
  assert.throws(() => scene.spawn(onLayer('extra')), tooMany);
});

test('points that make no polygon are refused by the write that brings them together with one', async (t) => {
  const { game, scene } = await newGame(t);
  const bowTie = [
    [0, 0],
    [9, 9],
    [9, 0],
    [0, 5],
  ];
  const triangle = bowTie.slice(0, 3);
  const ring = Array.from({ length: 10001 }, (_, i) => [9e3 * Math.cos(i / 1592), 9e3 * Math.sin(i / 1592)]);
  const add = (components) => scene.spawn({ components });
  const polygon = add({ Collider: { shape: 'polygon', points: triangle } }).get('Collider');
  const chain = add({ Collider: { shape: 'chain', points: bowTie } }).get('Collider');
  const borrower = add({ Collider: { shape: 'polygon' }, Shape: { kind: 'polygon', points: triangle } });
  const drawn = add({ Shape: { kind: 'polygon', points: bowTie } });
  for (const call of [
    () => (polygon.points = bowTie),
    () => (chain.shape = 'polygon'),
    () => (borrower.get('Shape').points = bowTie),
    () => drawn.add('Collider', { shape: 'polygon' }),
    () => add({ Collider: { shape: 'polygon' }, Shape: { points: bowTie } }),
  ])
    assertRefused(game, call, engineError('INVALID_VALUE', /must not cross/));
  assertRefused(game, () => (polygon.points = ring), engineError('INVALID_VALUE', /from 3 to 10,?000/));
  game.step();
});

test('a position, scale or gravity beyond the range of physics is refused by the call that sets it', async (t) => {
  const { game, scene } = await newGame(t);
  const Crate = { components: { Body: {}, Collider: { size: [100, 100] } } };
  const [crate] = [0, 1, 2].map((i) => scene.spawn(Crate, { position: [200 * i, 0] }));
  const far = scene.spawn({}, { position: [1e13, 0] });
  for (const call of [
    () => (crate.position.x = 1e13),
    () => (crate.position = [0, -1e13]),
    () => (crate.scale = 1e7),
    () => scene.spawn(Crate, { position: [1e13, 0] }),
    () => scene.spawn(Crate, { scale: 1e7 }),
    () => scene.spawn(Crate, { parent: far }),
    () => far.add('Character'),
    () => (scene.gravity.y = 2e7),
    () => game.createScene('heavy', { gravity: [0, 2e7] }),
  ])
    assertRefused(game, call, engineError('LIMIT_EXCEEDED'));
  far.position.x = 1e300;
  game.step();
});
