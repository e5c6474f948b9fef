import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, engineError, open } from '../../support/games.js';
import {
  addChain,
  addFloor,
  addTileFloor,
  addTower,
  dice,
  floorFiles,
  posesOf,
  stepPastLimits,
} from '../../support/physics/rigs.js';

function addHeap(scene) {
  const { between, pick } = dice(3);
  for (const x of [20, 180])
    scene.spawn({ components: { Collider: { size: [20, 400] } } }, { position: [x, -200] });
  for (let index = 0; index < 60; index++) {
    const Collider = { shape: pick(['box', 'box', 'capsule']), size: [16, 12], offset: [between(-1, 1), 0] };
    const position = [45 + (index % 6) * 21 + between(0, 3), -20 - Math.floor(index / 6) * 20];
    scene.spawn({ components: { Body: {}, Collider } }, { position });
  }
}

/** Gives a function that opens a game of one level, which logs its contacts. */
const gameOf = (t, build) => async () => {
  const log = [];
  const game = await open(t, {
    async setup(made) {
      await floorFiles(made);
      made.defineComponent('Ear', {
        onCollisionStart: () => log.push('start'),
        onCollisionEnd: () => log.push('end'),
      });
      const scene = made.createScene('level', { gravity: [0, 900] });
      build(scene);
      for (const entity of scene.query('Body')) entity.add('Ear');
    },
  });
  return { game, log };
};

async function restored(openGame, text) {
  const opened = await openGame();
  await opened.game.restore(text);
  return opened;
}

test('a heap that sleeps is restored asleep: nothing moves, and no contact starts or ends', async (t) => {
  for (const floor of [addFloor, addTileFloor]) {
    const openGame = gameOf(t, (scene) => [
      floor(scene),
      addHeap(scene),
      addTower(scene, { x: 300, offset: 1 }),
    ]);
    const { game } = await openGame();
    game.step(900);
    const text = game.save();
    const copy = await restored(openGame, text);
    assert.equal(copy.game.save(), text);
    copy.game.step(120);
    assert.deepEqual(posesOf(copy.game.scene), posesOf(game.scene));
    assert.deepEqual(copy.log, []);
  }
});

test('a restored tower, chain and heap go on exactly as the uninterrupted ones', async (t) => {
  const builds = [
    [10, (scene) => [addTileFloor(scene), addTower(scene, { x: 256, offset: 1 })]],
    [45, (scene) => addChain(scene, [0, 0], { count: 2 })],
    [150, (scene) => [addFloor(scene), addHeap(scene)]],
  ];
  for (const [ticks, build] of builds) {
    const openGame = gameOf(t, build);
    const { game } = await openGame();
    game.step(ticks);
    const copy = await restored(openGame, game.save());
    for (const each of [game, copy.game]) each.step(120);
    assert.deepEqual(posesOf(copy.game.scene), posesOf(game.scene));
  }
});

test('two restores of a heap in mid-fall are alike, in a fresh game and in a used one', async (t) => {
  const openGame = gameOf(t, (scene) => [addTileFloor(scene), addHeap(scene), addChain(scene, [300, -100])]);
  const { game } = await openGame();
  game.step(30);
  const text = game.save();
  game.step(50);
  await game.restore(text);
  const copy = await restored(openGame, text);
  for (const each of [game, copy.game]) each.step(200);
  assert.equal(copy.game.hash(), game.hash());
});

test('what is changed under a sleeper wakes it, just before a save or just after a restore', async (t) => {
  const changes = {
    'the floor is destroyed': (scene) => scene.find('Floor').destroy(),
    'the floor is moved': (scene) => (scene.find('Floor').position.y += 500),
    'the floor is ignored': (scene) => (scene.find('Floor').get('Collider').ignores = ['default']),
    'gravity turns': (scene) => (scene.gravity = [0, -900]),
    'it is thrown': (scene) => (scene.find('Crate').get('Body').velocity = [0, -900]),
    'its joint is removed': (scene) => scene.find('Lamp').remove('Joint'),
    'its rope is paid out': (scene) => (scene.find('Lamp').get('Joint').length = 400),
  };
  const openGame = gameOf(t, (scene) => {
    const add = (name, position, components) => scene.spawn({ components }, { name, position });
    add('Floor', [0, 10], { Collider: { size: [100, 20] } });
    add('Crate', [0, -8], { Body: {}, Collider: {} });
    add('Lamp', [200, 50], { Body: {}, Joint: { type: 'distance', target: [200, 0], rope: true } });
  });
  for (const [name, change] of Object.entries(changes)) {
    for (const isBefore of [true, false]) {
      const { game } = await openGame();
      game.step(60);
      const early = game.save();
      change(game.scene);
      const copy = await restored(openGame, isBefore ? game.save() : early);
      if (!isBefore) change(copy.game.scene);
      for (const each of [game, copy.game]) each.step(30);
      assert.ok(
        Math.abs(game.scene.find('Crate').position.y) + Math.abs(game.scene.find('Lamp').position.y) > 140,
        name,
      );
      assert.deepEqual(posesOf(copy.game.scene), posesOf(game.scene), name);
    }
  }
});

test('a save without the state of the solver opens, and its tower stands', async (t) => {
  const openGame = gameOf(t, (scene) => [addFloor(scene), addTower(scene, { offset: 1 })]);
  const { game } = await openGame();
  game.step(60);
  const save = JSON.parse(game.save());
  assert.ok(delete save.physics.solvers);
  const copy = await restored(openGame, JSON.stringify(save));
  copy.game.step(600);
  assertNear(posesOf(copy.game.scene).flat(), posesOf(game.scene).flat(), 0.1);
});

test('damage to the state of the solver is refused, or else does no harm', async (t) => {
  const { game } = await gameOf(t, (scene) => [
    addFloor(scene),
    addTower(scene, { count: 3 }),
    addChain(scene, [50, -50], { count: 2 }),
  ])();
  game.step(5);
  const text = game.save();
  const damaged = (damage) => {
    const save = JSON.parse(text);
    damage(save.physics.solvers[0], save.physics);
    return JSON.stringify(save);
  };
  for (const damage of [
    (_, physics) => (physics.solvers = 3),
    (solver, physics) => physics.solvers.push(solver),
    (solver) => (solver.scene = 'level'),
    (solver) => (solver.stepRate = -1),
    (solver) => (solver.bodies = {}),
    (solver) => (solver.bodies[0] = []),
    (solver) => (solver.bodies[0][0] = -1),
    (solver) => solver.contacts[0].pop(),
    (solver) => (solver.contacts[0][6] = -1),
    (solver) => (solver.contacts[0][7] = 1e300),
    (solver) => (solver.joints[0][5] = null),
  ])
    await assert.rejects(game.restore(damaged(damage)), engineError('INVALID_SAVE'));

  for (const damage of [
    (solver) => (solver.stepRate = 1e30),
    (solver) => solver.contacts.push(...solver.contacts),
    (solver) => (solver.contacts[0][2] = solver.contacts[0][0]),
    (solver) => (solver.contacts[0][6] = 1e30),
    (solver) => solver.joints[0].fill(1e30, 1),
    (solver) => solver.joints[0].fill(-1e30, 1),
  ]) {
    await game.restore(damaged(damage));
    stepPastLimits(game, 10);
    assert.ok(posesOf(game.scene).flat().every(Number.isFinite));
  }
});
