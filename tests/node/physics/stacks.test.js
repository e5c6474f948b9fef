import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';
import { addFloor, addTileFloor, addTower, floorFiles } from '../../support/physics/rigs.js';

async function openLevel(t, { tickRate = 60, gravity = 900 } = {}) {
  const game = await open(t, { tickRate });
  return { game, scene: game.createScene('level', { gravity: [0, gravity] }) };
}

/** Runs so many seconds, after which each crate is still where it would lie on those below. */
function assertStands(
  game,
  crates,
  { size = 16, seconds = 60, sideways = 0.1, base = 0, tickRate = 60 } = {},
) {
  const starts = crates.map((crate) => crate.position.x);
  game.step(seconds * tickRate);
  crates.forEach((crate, index) => {
    assertNear(crate.position.x, starts[index], sideways);
    assertNear(crate.position.y, base - size / 2 - index * size, 0.5);
  });
}

test('a tower of 15 crates stands for a minute, at any size, gravity and tick rate', async (t) => {
  for (const tickRate of [20, 50, 60, 144]) {
    for (const gravity of [300, 900, 3000]) {
      for (const size of [8, 16, 32, 100]) {
        const { game, scene } = await openLevel(t, { tickRate, gravity });
        addFloor(scene);
        assertStands(game, addTower(scene, { size, offset: size / 10 }), { size, tickRate });
      }
    }
  }
});

test('a tower of 100 crates stands, and is asleep within a second', async (t) => {
  const { game, scene } = await openLevel(t);
  addFloor(scene);
  const crates = addTower(scene, { count: 100, offset: 1 });
  assertStands(game, crates, { seconds: 1 });
  for (const crate of crates) assert.deepEqual([...crate.get('Body').velocity], [0, 0]);
});

test('a tower stands on tiles and on blocks, across their seams too', async (t) => {
  for (const x of [100, 249, 252, 256, 257, 259]) {
    const tiled = await openLevel(t);
    await floorFiles(tiled.game);
    addTileFloor(tiled.scene);
    assertStands(tiled.game, addTower(tiled.scene, { x, offset: 1 }), { sideways: 1 });

    const { game, scene } = await openLevel(t);
    for (const middle of [128, 384])
      scene.spawn({ components: { Collider: { size: [256, 20] } } }, { position: [middle, 10] });
    assertStands(game, addTower(scene, { x, offset: 1 }), { sideways: 1 });
  }
});

test('a tower that is laid with gaps settles and stands', async (t) => {
  for (const [size, gap] of [
    [16, 0.5],
    [16, 1],
    [16, 2],
    [32, 1],
    [32, 4],
  ]) {
    const { game, scene } = await openLevel(t);
    addFloor(scene);
    assertStands(game, addTower(scene, { size, gap, offset: 1 }), { size, sideways: 3 });
  }
});

test('a tower grows to 20 by crates that are dropped on it', async (t) => {
  const { game, scene } = await openLevel(t);
  addFloor(scene);
  const crates = Array.from({ length: 20 }, (_, index) => {
    const position = [index % 2 ? 1 : -1, -48 - 16 * index];
    const crate = scene.spawn({ components: { Body: {}, Collider: {} } }, { position });
    game.step(30);
    return crate;
  });
  assertStands(game, crates, { sideways: 1 });
});

test('towers stand side by side, and on a platform that carries them', async (t) => {
  const wall = await openLevel(t);
  addFloor(wall.scene);
  const towers = Array.from({ length: 10 }, (_, index) => addTower(wall.scene, { x: 16 * index }));
  wall.game.step(3600);
  for (const [index, crates] of towers.entries()) assertNear(crates.at(-1).position, [16 * index, -232], 2);

  const { game, scene } = await openLevel(t);
  const Body = { type: 'kinematic', velocity: [0, -20] };
  scene.spawn({ components: { Body, Collider: { size: [100, 20] } } }, { position: [0, 10] });
  assertStands(game, addTower(scene, { offset: 1 }), { base: -1200, sideways: 0.5 });
});

test('a tower of planks, each on two crates, stands 20 layers high', async (t) => {
  const { game, scene } = await openLevel(t);
  addFloor(scene);
  const add = (position, size) => scene.spawn({ components: { Body: {}, Collider: { size } } }, { position });
  const planks = Array.from({ length: 10 }, (_, index) => {
    for (const x of [-12, 12]) add([x, -8 - 32 * index], [16, 16]);
    return add([0, -24 - 32 * index], [40, 16]);
  });
  game.step(3600);
  assertNear(planks.at(-1).position, [0, -312], 0.5);
});

test('a tower still falls when it overhangs, or is struck', async (t) => {
  for (const isStruck of [false, true]) {
    const { game, scene } = await openLevel(t);
    addFloor(scene);
    const crates = addTower(scene);
    // The 14 above have their centre of mass 1.5 × 7.5 px from the lowest one's, which reaches 8.
    if (!isStruck) crates.forEach((crate, index) => (crate.position.x = 1.5 * index));
    else crates[7].get('Body').applyImpulse([256 * 400, 0]);
    game.step(300);
    assert.ok(crates.at(-1).position.y > -100);
  }
});
