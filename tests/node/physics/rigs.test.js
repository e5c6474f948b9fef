import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';
import { addChain, addFloor, addRandomRig, addTower, stepPastLimits } from '../../support/physics/rigs.js';

const gravity = 900;

async function openLevel(t, options) {
  const game = await open(t, options);
  const scene = game.createScene('level', { gravity: [0, gravity] });
  const add = (position, components) => scene.spawn({ components }, { position });
  return { game, scene, add };
}

/** Of motion and of height above y = 0. Each entity is one box or circle about its own position. */
function energyOf(entities) {
  let energy = 0;
  for (const entity of entities) {
    const body = entity.get('Body');
    const { shape, size } = entity.get('Collider');
    const gyration = shape === 'box' ? (size.x ** 2 + size.y ** 2) / 12 : Math.min(size.x, size.y) ** 2 / 8;
    const motion = body.velocity.x ** 2 + body.velocity.y ** 2 + gyration * body.angularVelocity ** 2;
    energy += body.getMass() * (motion / 2 - gravity * entity.position.y);
  }
  return energy;
}

async function forEachRig(t, count, options, check) {
  const game = await open(t);
  for (let seed = 0; seed < count; seed++) {
    const scene = game.createScene(`rig ${seed}`, { gravity: [0, gravity] });
    scene.active = true;
    addFloor(scene);
    check(game, addRandomRig(scene, seed, options), `rig ${seed}`);
    scene.destroy();
  }
}

test('random rigs with nothing to drive them never have more energy than they began with', async (t) => {
  await forEachRig(t, 60, { driven: false }, (game, bodies, name) => {
    const start = energyOf(bodies);
    for (let tick = 0; tick < 300; tick += 5) {
      game.step(5);
      // Bodies that begin inside each other are lifted apart.
      assert.ok(energyOf(bodies) <= 1.1 * start, `${name} has ${energyOf(bodies) / start} times its energy`);
    }
  });
});

test('random rigs with motors, kinematic bodies and contradictions stay far from the limits', async (t) => {
  await forEachRig(t, 60, { driven: true }, (game, bodies, name) => {
    for (let tick = 0; tick < 300; tick += 5) {
      game.step(5);
      for (const { velocity, angularVelocity } of bodies.map((body) => body.get('Body')))
        assert.ok(
          Math.hypot(...velocity) < 1.01e5 && Math.abs(angularVelocity) <= 2000,
          `${name} in tick ${tick}`,
        );
    }
  });
});

test('a bead on a spinning rod is thrown out, but not to the limit of speed', async (t) => {
  const { game, add } = await openLevel(t);
  const other = add([0, 0], { Body: { type: 'kinematic', angularVelocity: 2 } });
  const Joint = { type: 'prismatic', other, axis: [1, 0] };
  const bead = add([10, 0], { Body: { gravityScale: 0 }, Collider: {}, Joint });
  game.step(60);
  assertNear(Math.hypot(...bead.position), 10 * Math.cosh(2), 2);
  game.step(3600);
  assert.ok(Math.hypot(...bead.get('Body').velocity) < 1e5);
});

test('a chain of 8 links under 1,000 or 100,000 times the mass of one stretches by under 3%', async (t) => {
  const { game, scene } = await openLevel(t);
  const light = addChain(scene, [0, 0], { count: 9 }).at(-1);
  const heavy = addChain(scene, [500, 0], { count: 9, load: 1e5 }).at(-1);
  for (let tick = 0; tick < 600; tick++) {
    game.step();
    const lengths = [Math.hypot(...light.position), Math.hypot(heavy.position.x - 500, heavy.position.y)];
    assert.ok(Math.max(...lengths) < 1.03 * 85, `in tick ${tick}`);
  }
});

test('a slide whose limits are equal holds its body there', async (t) => {
  for (const type of ['prismatic', 'wheel']) {
    const { game, add } = await openLevel(t);
    const slider = add([0, 0], { Body: {}, Joint: { type, limited: true, lower: 30, upper: 30 } });
    game.step(60);
    assertNear(slider.position, [0, 30], 0.1);
  }
});

test('a body that is put far away is pulled back to its hinge, and is not flung', async (t) => {
  const { game, add } = await openLevel(t);
  const bob = add([0, 50], { Body: {}, Collider: {}, Joint: { anchor: [0, -50] } });
  game.step();
  bob.position = [0, 1050];
  game.step(10);
  assertNear(bob.position, [0, 50], 0.1);
  assertNear(bob.get('Body').velocity, [0, 0], 1);
});

test('bodies that overlap collide as soon as their joint is gone', async (t) => {
  const { game, add } = await openLevel(t);
  const other = add([0, 0], { Body: { gravityScale: 0 }, Collider: {} });
  const box = add([10, 0], { Body: { gravityScale: 0 }, Collider: {}, Joint: { type: 'weld', other } });
  game.step(60);
  box.remove('Joint');
  game.step(60);
  assertNear(box.position.x - other.position.x, 16, 0.3);
});

test('a flight is the same to the last digit, whatever else is in the scene', async (t) => {
  for (const tickRate of [20, 60]) {
    const flights = [];
    for (const isCrowded of [false, true]) {
      const { game, scene, add } = await openLevel(t, { tickRate });
      addFloor(scene);
      if (isCrowded) {
        addChain(scene, [5000, -300]);
        addTower(scene, { x: -5000, gap: 1 });
      }
      game.step(tickRate / 4);
      const Body = { velocity: [200, -600], angularVelocity: 3, damping: 0.2 };
      const ball = add([0, -50], { Body, Collider: { shape: 'circle', restitution: 0.6 } });
      flights.push(
        Array.from({ length: 3 * tickRate }, () => {
          ball.get('Body').applyForce([5000, 0]);
          game.step();
          return [...ball.position, ball.rotation];
        }),
      );
    }
    assert.deepEqual(flights[1], flights[0]);
  }
});

test('two bodies that whirl on a rod fly as one body would', async (t) => {
  const { game, add } = await openLevel(t);
  const other = add([-20, 0], { Body: { velocity: [100, -1600] }, Collider: {} });
  const Joint = { other, anchor: [-20, 0] };
  const partner = add([20, 0], { Body: { velocity: [100, 400] }, Collider: {}, Joint });
  const alone = add([0, 0], { Body: { velocity: [100, -600] } });
  game.step(80);
  assertNear(
    [(other.position.x + partner.position.x) / 2, (other.position.y + partner.position.y) / 2],
    [...alone.position],
    0.05,
  );
});

test('what coasts or is driven goes on however slowly, and is not put to sleep', async (t) => {
  const { game, add } = await openLevel(t);
  const drifter = add([0, 0], { Body: { gravityScale: 0, velocity: [0.1, 0], angularVelocity: 0.01 } });
  const hand = add([100, 0], { Body: {}, Collider: {}, Joint: { motor: true, motorSpeed: 0.01 } });
  game.step(600);
  assertNear([drifter.position.x, drifter.rotation, hand.rotation], [1, 0.1, 0.1], 1e-3);
});

test('a fast body does not pass through a thin dynamic one, though it is no bullet', async (t) => {
  for (let speed = 300; speed < 1500; speed += 70) {
    const { game, add } = await openLevel(t);
    const Collider = { shape: 'circle', radius: 2 };
    const shot = add([0, 0], { Body: { gravityScale: 0, velocity: [speed, 0] }, Collider });
    const plank = add([107, 0], { Body: { gravityScale: 0 }, Collider: { size: [2, 100] } });
    game.step(40);
    assert.ok(shot.position.x < plank.position.x, `at ${speed} px/s`);
  }
});

test('masses and sizes that overflow 32 bits together leave every field a number', async (t) => {
  const { game, scene, add } = await openLevel(t);
  addFloor(scene);
  const huge = { size: [1e7, 1e7], density: 1e6, friction: 100 };
  const giant = add([0, -5e6], { Body: { velocity: [1e7, 1e7], angularVelocity: 1e4 }, Collider: huge });
  const Joint = {
    type: 'wheel',
    other: giant,
    frequency: 1000,
    motor: true,
    motorSpeed: 1e4,
    maxForce: 1e30,
  };
  const mote = add([9e6, -10], { Body: { mass: 1e-6 }, Collider: { size: [0.02, 0.02] }, Joint });
  stepPastLimits(game, 30);
  for (const { position, rotation } of [giant, mote])
    assert.ok(Number.isFinite(position.x + position.y + rotation));
  await game.restore(game.save());
});
