// Characters that the engine's own movers lead.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';

/** A 16 px character at the origin, on a floor if there is gravity, and a thin wall that stops it at x = 42. */
async function openYard(t, gravity = [0, 900]) {
  const game = await open(t);
  const scene = game.createScene('yard', { gravity });
  const add = (position, components) => scene.spawn({ components }, { position });
  add([0, 18], { Collider: { size: [4000, 20] } });
  const wall = add([51, 0], { Collider: { size: [2, 200] } });
  return { game, add, wall, hero: add([0, 0], { Character: {} }) };
}

const movers = {
  'a tween': (hero, speed) => hero.tween({ to: { position: [100, 0] }, duration: 100 / speed }),
  'a tween of one axis': (hero, speed) => hero.tween({ by: { 'position.x': 100 }, duration: 100 / speed }),
  'a tween in steps': (hero, speed) =>
    hero.tween({ steps: [60, 100].map((x) => ({ to: { 'position.x': x }, duration: 50 / speed })) }),
  Waypoints: (hero, speed) => hero.add('Waypoints', { points: [[100, 0]], speed }),
  Motion: (hero, speed) => hero.add('Motion', { velocity: [speed, 0] }),
};

for (const [name, start] of Object.entries(movers)) {
  test(`a wall stops a character that ${name} moves, at any speed`, async (t) => {
    for (const gravity of [0, 900]) {
      for (const speed of [50, 900, 20000]) {
        const { game, hero } = await openYard(t, [0, gravity]);
        let furthest = 0;
        game.defineComponent('Watch', {
          update: () => void (furthest = Math.max(furthest, hero.position.x)),
        });
        hero.add('Watch');
        start(hero, speed);
        game.step(150);
        assert.deepEqual([furthest, ...hero.position], [42, 42, 0], `at ${speed} px/s`);
        assert.equal(hero.get('Character').grounded, gravity !== 0);
      }
    }
  });
}

test('a tween takes a character up a slope on time, and to its end once a door has opened', async (t) => {
  const { game, add, wall, hero } = await openYard(t);
  const points = [
    [10, 8],
    [30, -2],
    [200, -2],
    [200, 8],
  ];
  add([0, 0], { Collider: { shape: 'polygon', points } });
  hero.tween({ to: { 'position.x': 120 }, duration: 2 });
  game.step(30);
  assertNear(hero.position, [30, -10], 1e-6);
  game.step(30);
  assert.equal(hero.get('Character').onWall, true);
  wall.destroy();
  game.step(60);
  assertNear(hero.position, [120, -10], 1e-6);
});

test('a tweened character pushes a crate at its own pace', async (t) => {
  const { game, add, wall, hero } = await openYard(t);
  wall.destroy();
  const crate = add([16, 0], { Body: {}, Collider: {} });
  hero.tween({ to: { 'position.x': 100 }, duration: 2 });
  game.step(150);
  assertNear([hero.position.x, crate.position.x], [100, 116], 5);
});

test("a write, a tween's start and a tween without duration still put a character beyond a wall", async (t) => {
  const { game, hero } = await openYard(t);
  hero.position.x = 100;
  game.step();
  assert.equal(hero.position.x, 100);
  hero.tween({ to: { 'position.x': -20 }, duration: 0 });
  game.step();
  assert.equal(hero.position.x, -20);
  hero.tween({ from: { 'position.x': 200 }, to: { 'position.x': 80 }, duration: 0.1 });
  game.step(6);
  assert.equal(hero.position.x, 80);
});

test('a hook that puts a character elsewhere has the last word in that tick', async (t) => {
  const { game, hero } = await openYard(t);
  const tween = hero.tween({ to: { 'position.x': 600 }, duration: 1 });
  game.step(30);
  game.defineComponent('Warp', {
    update() {
      tween.cancel();
      hero.position.x = 300;
    },
  });
  hero.add('Warp');
  game.step();
  assert.equal(hero.position.x, 300);
});

test('a tweened character that is held up goes on alike after a restore', async (t) => {
  const { game, hero } = await openYard(t);
  hero.tween({ to: { 'position.x': 100 }, duration: 1, yoyo: true });
  game.step(40);
  const saved = game.save();
  game.step(70);
  const hash = game.hash();
  assertNear(hero.position.x, 100 / 6, 1e-6);
  await game.restore(saved);
  game.step(70);
  assert.equal(game.hash(), hash);
});
