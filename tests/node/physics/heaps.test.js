import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';
import { addFloor, dice } from '../../support/physics/rigs.js';

/** A floor at y = 0, between walls at x = 0 and 400. */
async function openPit(t) {
  const game = await open(t);
  const scene = game.createScene('pit', { gravity: [0, 500] });
  addFloor(scene);
  for (const x of [-50, 450])
    scene.spawn({ position: [x, 0], components: { Collider: { size: [100, 2000] } } });
  const add = (position, Collider, Body = {}) => scene.spawn({ position, components: { Body, Collider } });
  return { game, add };
}

function pour(add, count, colliderAt) {
  const { between } = dice(count);
  return Array.from({ length: count }, (_, index) =>
    add([15 + (index % 16) * 24 + between(-3, 3), -20 - Math.floor(index / 16) * 22], colliderAt(index)),
  );
}

test('no ball in a heap of 200 is pressed into another, or into the floor', async (t) => {
  const { game, add } = await openPit(t);
  const balls = pour(add, 200, () => ({ shape: 'circle', radius: 8 }));
  game.step(360);
  const places = balls.map(({ position }) => position.clone());
  places.forEach(({ x, y }, index) => {
    assert.ok(y < -7.5, `one lies at ${y}`);
    const nearest = Math.min(...places.slice(0, index).map((other) => Math.hypot(x - other.x, y - other.y)));
    assert.ok(nearest > 15.5, `two are ${nearest} apart`);
  });
});

test('a pyramid of 120 crates stands, and falls asleep', async (t) => {
  const { game, add } = await openPit(t);
  const crates = [];
  for (let row = 0; row < 15; row++) {
    for (let column = 0; column < 15 - row; column++) {
      const place = [50 + (column + row / 2) * 16.5, -8 - row * 16];
      crates.push({ place, crate: add(place, { size: [16, 16] }) });
    }
  }
  game.step(480);
  for (const { place, crate } of crates) {
    assertNear(crate.position.x, place[0], 1.5);
    assertNear(crate.position.y, place[1], 1.5);
    assert.deepEqual([...crate.get('Body').velocity], [0, 0]);
  }
});

test('a sledge under 70 crates shares its momentum with them all', async (t) => {
  const game = await open(t);
  const scene = game.createScene('ice', { gravity: [0, 500] });
  scene.spawn({ position: [0, 50], components: { Collider: { size: [10_000, 100], friction: 0 } } });
  const add = (position, size, Body) => scene.spawn({ position, components: { Body, Collider: { size } } });
  const sledge = add([0, -10], [1600, 20], { mass: 30, velocity: [100, 0] });
  const crates = Array.from({ length: 70 }, (_, index) =>
    add([index * 20 - 700, -28], [16, 16], { mass: 1 }),
  );
  game.step(60);
  for (const each of [sledge, ...crates])
    assertNear(each.get('Body').velocity.x, (30 * 100) / (30 + 70), 0.05);
});

test('a large heap that is restored as it settles goes on just as it did', async (t) => {
  const { game, add } = await openPit(t);
  const shapes = [{ size: [16, 12] }, { shape: 'circle', radius: 7 }, { shape: 'capsule', size: [8, 16] }];
  pour(add, 150, (index) => shapes[index % 3]);
  game.step(75);
  const saved = game.save();
  game.step(30);
  const expected = game.hash();
  await game.restore(saved);
  game.step(30);
  assert.equal(game.hash(), expected);
});
