import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../../support/games.js';

/** A scene whose floor has its top at y = 100. */
async function openStage(t, { gravity = [0, 900], components = {} } = {}) {
  const game = await open(t, { size: [320, 180] });
  for (const [name, spec] of Object.entries(components)) game.defineComponent(name, spec);
  const scene = game.createScene('level', { gravity });
  const add = (name, position, parts) => scene.spawn({ components: parts }, { name, position });
  const floor = add('Floor', [0, 110], { Collider: { size: [4000, 20], layer: 'ground' } });
  return { game, scene, add, floor };
}

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

const names = (entities) => entities.map((entity) => entity.name);

test('keys make a character walk and jump', async (t) => {
  const Controls = {
    needs: ['Character'],
    update(entity) {
      const character = entity.get('Character');
      character.velocity.x = game.input.axis('ArrowLeft', 'ArrowRight') * 120;
      if (game.input.pressed('Space') && character.grounded) character.velocity.y = -300;
    },
  };
  const { game, add, floor } = await openStage(t, { components: { Controls } });
  const hero = add('Hero', [0, 50], { Controls: {}, Collider: { shape: 'capsule', size: [10, 16] } });
  game.input.press('ArrowRight');
  game.step(60);
  assert.deepEqual(hero.position.clone(), { x: 120, y: 92 });
  assert.equal(hero.get('Character').ground, floor);
  game.input.press('Space');
  game.step(20);
  assert.equal(hero.get('Character').grounded, false);
  assertNear(hero.position.y, 42, 1e-6);
});

test('a collision hook that destroys both entities has them gone before the next tick', async (t) => {
  const calls = [];
  const Fragile = {
    update: (entity) => calls.push(`update ${entity.name}`),
    onCollisionStart(entity, { other }) {
      calls.push(`hit ${entity.name}`);
      entity.destroy();
      other.destroy();
    },
  };
  const { game, scene, add } = await openStage(t, { gravity: [0, 0], components: { Fragile } });
  add('A', [0, 0], { Fragile: {}, Body: { velocity: [100, 0] }, Collider: {} });
  add('B', [30, 0], { Fragile: {}, Body: { velocity: [-100, 0] }, Collider: {} });
  game.step(20);
  assert.deepEqual(calls.slice(calls.indexOf('hit A')), ['hit A']);
  assert.deepEqual(scene.query('Fragile'), []);
});

test('a hook hears the point and normal of a start, and an end whose other side is destroyed', async (t) => {
  const heard = [];
  const Ears = {
    onCollisionStart: (entity, { other, point, normal, sensor }) =>
      heard.push([other.name, point, normal, sensor]),
    onCollisionEnd: (entity, { other }) => heard.push([other.name, other.alive]),
  };
  const { game, add, floor } = await openStage(t, { components: { Ears } });
  add('Hero', [7, 80], { Ears: {}, Character: {} });
  game.step(30);
  floor.destroy();
  game.step();
  assert.deepEqual(heard, [
    ['Floor', { x: 7, y: 100 }, { x: 0, y: 1 }, false],
    ['Floor', false],
  ]);
});

test('a body in wasm keeps 6,000 px/s, and a 16 px box rests on the floor', async (t) => {
  const { game, add } = await openStage(t);
  const fast = add('Fast', [0, -100], { Body: { velocity: [6000, 0], gravityScale: 0 }, Collider: {} });
  const box = add('Box', [0, 0], { Body: {}, Collider: {}, Shape: { size: [16, 16] } });
  game.step(120);
  assertNear(fast.position.x, 12000, 0.1);
  assertNear(box.position.y, 92.05, 0.05);
});

test('forces, impulses and torques follow the mass', async (t) => {
  const { game, add } = await openStage(t, { gravity: [0, 0] });
  const ball = add('Ball', [0, 0], { Body: { mass: 2 }, Collider: { shape: 'circle', radius: 10 } }).get(
    'Body',
  );
  ball.applyImpulse([0, -100]);
  assert.equal(ball.velocity.y, -50);
  for (let tick = 0; tick < 60; tick++) {
    ball.applyForce({ x: 20, y: 0 });
    ball.applyTorque(300);
    game.step();
  }
  assertNear(ball.velocity.x, 10, 1e-3);
  assertNear(ball.angularVelocity, 300 / ((2 * 10 ** 2) / 2), 1e-3);

  const hero = add('Hero', [500, 0], { Character: {}, Collider: { size: [10, 20] } }).get('Character');
  assertNear(hero.getMass(), 200, 1e-9);
  hero.applyImpulse([1000, 0]);
  assertNear(hero.velocity.x, 5, 1e-9);
});

test('queries see what was spawned or moved a moment ago, by layer', async (t) => {
  const { scene, add, floor } = await openStage(t);
  const crate = add('Crate', [0, 0], { Body: {}, Collider: {} });
  add('Coin', [50, 20], { Collider: { sensor: true } });
  crate.position = [50, 50];
  const down = (options) => scene.raycast([50, 0], [50, 200], options);
  assert.deepEqual(down(), {
    entity: crate,
    collider: crate,
    point: { x: 50, y: 42 },
    normal: { x: 0, y: -1 },
    distance: 42,
  });
  assert.equal(down({ sensors: true }).entity.name, 'Coin');
  assert.equal(down({ layers: ['ground'] }).entity, floor);
  assert.equal(down({ ignore: crate }).entity, floor);
  assert.equal(down({ layers: ['water'] }), null);
  assert.deepEqual(names(scene.queryPoint([55, 55])), ['Crate']);
  assert.deepEqual(names(scene.queryArea({ x: 0, y: 0, width: 60, height: 101 })), ['Floor', 'Crate']);
  assert.deepEqual(names(scene.queryArea({ x: 50, y: 35, radius: 8 }, { sensors: true })), ['Crate', 'Coin']);
});

test('queries between ticks do not change a run', async (t) => {
  const hashes = [];
  for (const isCurious of [false, true]) {
    const { game, scene, add } = await openStage(t);
    for (let tick = 0; tick < 120; tick++) {
      const box = add('Box', [(tick * 7) % 40, 0], {
        Body: {},
        Collider: { shape: tick % 2 ? 'box' : 'circle' },
      });
      if (isCurious) scene.queryPoint([0, 90]);
      box.position.y -= 20 * (tick % 5);
      if (tick % 9 === 0) scene.find('Box').destroy();
      if (isCurious) scene.raycast([0, 0], [0, 200]);
      game.step();
    }
    hashes.push(game.hash());
  }
  assert.equal(hashes[0], hashes[1]);
});

test('a chain of revolute joints hangs straight down from its pin', async (t) => {
  const { game, add } = await openStage(t);
  let other = null;
  for (let link = 0; link < 5; link++) {
    const parts = { Body: { damping: 2 }, Collider: { size: [20, 4] }, Joint: { other, anchor: [-10, 0] } };
    other = add('Link', [10 + 20 * link, -100], parts);
  }
  game.step(600);
  assertNear(other.position.x, 0, 1);
  assertNear(other.position.y, -10, 0.5);
});

test('bad values are refused with their name', async (t) => {
  const { scene, add } = await openStage(t);
  const body = add('Box', [0, 0], { Body: {} }).get('Body');
  const bowTie = [
    [0, 0],
    [9, 9],
    [9, 0],
    [0, 5],
  ];
  const refuses = (action, message) => assert.throws(action, { name: 'EngineError', message });
  refuses(() => add('Bad', [0, 0], { Collider: { shape: 'polygon', points: bowTie } }), /must not cross/);
  refuses(() => add('Bad', [0, 0], { Joint: { limited: true, lower: 1 } }), /Joint\.lower must be at most/);
  refuses(() => (body.velocity.x = 1e20), /Body\.velocity/);
  refuses(() => body.applyImpulse([NaN, 0]), /impulse\.x must be a finite number/);
  refuses(() => scene.raycast([0, 0], [1e300, 0]), /ray's end\.x must be from/);
  refuses(() => scene.queryPoint([0, 0], { layer: ['ground'] }), /Did you mean "layers"/);
  refuses(() => scene.queryArea({ x: 0, y: 0, radius: -1 }), /radius must be from 0/);
});

test('a push past the limits of speed is refused, not capped', async (t) => {
  const { add } = await openStage(t);
  const body = add('Crate', [0, 0], { Body: { velocity: [5, 0] }, Collider: {} }).get('Body');
  const character = add('Hero', [50, 0], { Character: {} }).get('Character');
  const refused = { code: 'LIMIT_EXCEEDED', message: /"(Crate|Hero)" past 10000000 pixels.* mass is 256/ };
  assert.throws(() => body.applyImpulse([1e20, 0]), refused);
  assert.throws(() => body.applyTorque(1e20), refused);
  assert.throws(() => character.applyForce([0, 1e20]), refused);
  assert.deepEqual([body.velocity.x, body.angularVelocity, character.velocity.y], [5, 0, 0]);
});

test('a bullet stops at a thin dynamic plank, and two balls at 6,000 px/s rebound', async (t) => {
  const { game, add } = await openStage(t, { gravity: [0, 0] });
  const Collider = { shape: 'circle', radius: 1 };
  const bullet = add('Bullet', [0, 0], { Body: { velocity: [1200, 0], bullet: true }, Collider });
  const plank = add('Plank', [110, 0], { Body: {}, Collider: { size: [2, 100] } });
  const [left, right] = [1, -1].map((way) =>
    add('Ball', [-265 * way, -200], {
      Body: { velocity: [6000 * way, 0] },
      Collider: { ...Collider, restitution: 1 },
    }),
  );
  game.step(30);
  assert.ok(bullet.position.x < plank.position.x);
  assertNear(plank.get('Body').velocity.x, (1200 * Math.PI) / (200 + Math.PI), 0.1);
  assertNear(left.get('Body').velocity.x, -6000, 1);
  assertNear(right.get('Body').velocity.x, 6000, 1);
});

test('a body that falls past the limit of speed is reported once, and can still be saved', async (t) => {
  const { game, scene, add } = await openStage(t);
  const body = add('Lost', [0, 500], { Body: { velocity: [0, 1e7 - 20] } }).get('Body');
  assert.throws(() => game.step(2), { code: 'LIMIT_EXCEEDED', message: /"Lost": Its Body has reached/ });
  game.step(10);
  assert.equal(body.velocity.y, 1e7);
  assert.match(scene.serialize(), /"velocity": \[0, 10000000\]/);
});

test('a joint takes hold anew of another body, after its last was destroyed or the game restored', async (t) => {
  for (const between of [(_, first) => first.destroy(), (game) => game.restore(game.save())]) {
    const { game, add } = await openStage(t, { gravity: [0, 0] });
    const [first, second] = [0, 500].map((x) => add('Post', [x, 0], { Body: { type: 'kinematic' } }));
    const load = add('Load', [0, 30], { Body: {}, Collider: {}, Joint: { type: 'weld', other: first } });
    game.step(5);
    await between(game, first);
    if (!first.alive) game.step();
    load.get('Joint').other = second;
    game.step(30);
    assertNear(load.position.x, 0, 0.01);
  }
});

test('a weightless ball bounces however slowly it goes', async (t) => {
  const { game, add } = await openStage(t);
  const ball = add('Ball', [0, 90], {
    Body: { velocity: [0, 20], gravityScale: 0 },
    Collider: { shape: 'circle', radius: 5, restitution: 1 },
  });
  game.step(60);
  assertNear(ball.get('Body').velocity.y, -20, 0.01);
});

test('a chain holds a ball that is hundreds of times as heavy as a link, and comes to rest at its length', async (t) => {
  for (const radius of [15, 50]) {
    const { game, add, floor } = await openStage(t);
    floor.destroy();
    let other = null;
    for (let link = 0; link < 8; link++)
      other = add('Link', [5 + link * 10, 0], {
        Body: {},
        Collider: { size: [10, 3] },
        Joint: { other, anchor: [-5, 0] },
      });
    const ball = add('Ball', [80 + radius, 0], {
      Body: { damping: 1 },
      Collider: { shape: 'circle', radius },
      Joint: { other, anchor: [-radius, 0] },
    });
    for (let tick = 0; tick < 1200; tick++) {
      game.step();
      assert.ok(Math.hypot(...ball.position) < 1.05 * (80 + radius), `in tick ${tick}`);
    }
    assertNear(ball.position.y, 80 + radius, 0.5);
  }
});

test('forces and bounces are the same however a tick is split, for a slow rate or for a chain', async (t) => {
  const bounces = [];
  for (const [tickRate, links] of [
    [60, 0],
    [60, 8],
    [20, 0],
  ]) {
    let starts = 0;
    const game = await open(t, { tickRate });
    game.defineComponent('Hover', { update: (entity) => entity.get('Body').applyForce([0, -900]) });
    game.defineComponent('Nudge', { update: (entity) => entity.get('Body').applyForce([200, 0]) });
    game.defineComponent('Ear', { onCollisionStart: () => starts++ });
    const scene = game.createScene('level', { gravity: [0, 900] });
    const add = (position, components) => scene.spawn({ components }, { position });
    add([0, 110], { Collider: { size: [400, 20] } });
    const drone = add([-100, 0], { Body: { mass: 1 }, Collider: {}, Hover: {} });
    const crate = add([0, 92], { Body: { mass: 1 }, Collider: { size: [16, 16] }, Nudge: {} });
    add([100, 0], { Body: {}, Collider: { shape: 'circle', radius: 8, restitution: 0.5 }, Ear: {} });
    for (let link = 0, other = null; link < links; link++)
      other = add([1005 + link * 10, 0], {
        Body: { mass: link === links - 1 ? 100 : 1 },
        Collider: { size: [10, 3] },
        Joint: { other, anchor: [-5, 0] },
      });
    game.step(5 * tickRate);
    assertNear(drone.position.y, 0, 0.05);
    assertNear(crate.position.x, 0, 0.2);
    bounces.push(starts);
  }
  assertNear(bounces[1], bounces[0], 1);
});

test('each bounce reaches the share of the last that the restitution gives, until the body rests', async (t) => {
  for (const tickRate of [60, 20]) {
    const game = await open(t, { tickRate });
    const scene = game.createScene('level', { gravity: [0, 900] });
    scene.spawn({ components: { Collider: { size: [4000, 20] } } }, { position: [0, 18] });
    const drop = (restitution) =>
      Array.from({ length: 10 }, (_, index) => {
        const Collider = { shape: index % 2 ? 'circle' : 'box', size: [16, 16], radius: 8, restitution };
        const position = [restitution * 4000 - 3600 + index * 30, -100 - index * 3.7];
        return scene.spawn({ components: { Body: { fixedRotation: true }, Collider } }, { position });
      });
    /** The height that it would reach from here. */
    const reach = (ball) => (ball.get('Body').velocity.y + 7.5) ** 2 / 1800 - ball.position.y;
    const [lively, perfect] = [drop(0.8), drop(1)];
    game.step(0.7 * tickRate);
    lively.forEach((ball, index) => assertNear(reach(ball), 0.64 * (100 + index * 3.7), 0.5));
    game.step(30 * tickRate);
    for (const ball of lively) assert.equal(ball.get('Body').velocity.y, 0);
    perfect.forEach((ball, index) => assertNear(reach(ball), 100 + index * 3.7, 1));
  }
});

test('a velocity that is written after a force is the whole of it, in a tick that is split too', async (t) => {
  const game = await open(t, { tickRate: 30 });
  game.defineComponent('Capped', {
    update(entity) {
      const body = entity.get('Body');
      body.applyForce([6000, 0]);
      body.velocity.x = Math.min(body.velocity.x, 100);
    },
  });
  const car = game
    .createScene('level')
    .spawn({ components: { Body: { mass: 1 }, Collider: {}, Capped: {} } });
  game.step(150);
  assertNear(car.position.x, 500, 0.01);
});

test('a force counts in a bounce as gravity does', async (t) => {
  for (const [gravity, force, restitution, speed] of [
    [900, -900, 1, 200],
    [0, 900, 0.8, 0],
  ]) {
    const game = await open(t);
    game.defineComponent('Pushed', { update: (entity) => entity.get('Body').applyForce([0, force]) });
    const scene = game.createScene('level', { gravity: [0, gravity] });
    for (const y of [-50, 50])
      scene.spawn({ components: { Collider: { size: [400, 20] } } }, { position: [0, y] });
    const Collider = { shape: 'circle', radius: 8, restitution };
    const ball = scene.spawn({ components: { Body: { mass: 1, velocity: [0, 200] }, Collider, Pushed: {} } });
    game.step(1800);
    assertNear(Math.abs(ball.get('Body').velocity.y), speed, 0.1);
  }
});
