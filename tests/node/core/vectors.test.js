import assert from 'node:assert/strict';
import { test } from 'node:test';
import { vec } from 'orrery2d';
import { assertNear, engineError, newGame } from '../../support/games.js';

test('arithmetic gives new vectors, and takes pairs and points', () => {
  const v = vec(3, 4);
  assert.deepEqual({ ...v.plus([1, 2]) }, { x: 4, y: 6 });
  assert.deepEqual(v.minus({ x: 1, y: 5 }), vec(2, -1));
  assert.deepEqual([v.times(2), v.times([-1, 0]), vec(0, 1).times(-1)], [vec(6, 8), vec(-3, 0), vec(0, -1)]);
  assert.deepEqual([v.length(), v.dot([2, -1]), v.distanceTo([8, 16])], [5, 2, 13]);
  assert.deepEqual([v.normalized(), v.directionTo([3, -9])], [vec(0.6, 0.8), vec(0, -1)]);
  assert.deepEqual([vec(0, 0).normalized(), v.directionTo(v)], [vec(0, 0), vec(0, 0)]);
  assert.deepEqual([v.lerp([5, 0], 0.25), v.lerp([0.1, 0.3], 1)], [vec(3.5, 3), vec(0.1, 0.3)]);
  assertNear(v.rotated(Math.PI / 2), [-4, 3], 1e-15);
  assert.deepEqual([...v, v.clone()], [3, 4, { x: 3, y: 4 }]);
  for (const size of [1e-200, 1e200]) assertNear(v.times(size).normalized(), [0.6, 0.8], 1e-15);
});

test("angles agree with game.math, and use none of JavaScript's own functions", async (t) => {
  const { game } = await newGame(t);
  for (const name of ['sin', 'cos', 'atan', 'atan2', 'hypot', 'pow']) t.mock.method(Math, name, () => NaN);
  for (let angle = -900; angle < 900; angle += 0.137) {
    const [x, y] = [game.math.cos(angle), game.math.sin(angle)];
    assertNear(vec(1, 0).rotated(angle), [x, y], 3e-16);
    assertNear(vec(x, y).angle(), game.math.atan2(y, x), 1e-15);
  }
  const eighths = [vec(0, 0), vec(2, 0), vec(2, 2), vec(0, 2), vec(-2, 0), vec(0, -2)];
  assert.deepEqual(
    eighths.map((v) => v.angle() / (Math.PI / 4)),
    [0, 0, 1, 2, 4, -2],
  );
});

test('bad arguments are errors that name the method', () => {
  const v = vec(1, 2);
  for (const [call, message] of [
    [() => v.plus(3), /plus's vector must be a vector/],
    [() => v.distanceTo([1, NaN]), /distanceTo's point\.y/],
    [() => v.times(NaN), /times's factor/],
    [() => v.rotated('90'), /rotated's angle/],
    [() => v.lerp(v), /lerp's share/],
    [() => vec(1), /vec's y/],
    [() => vec(null), /vec's point/],
  ])
    assert.throws(call, engineError('INVALID_VALUE', message));
});

test('live vectors have arithmetic, and results go into fields and messages', async (t) => {
  const { game, scene } = await newGame(t);
  let heard;
  game.defineComponent('Ear', { onMessage: (_, __, data) => (heard = data) });
  const entity = scene.spawn({ position: vec(10, 20), components: { Ear: {} } });
  const moved = entity.position.plus([1, 1]);
  assert.deepEqual(entity.position.clone(), { x: 10, y: 20 });
  entity.position = moved.times(2);
  assert.deepEqual([moved, entity.worldPosition.minus([2, 2])], [vec(11, 21), vec(20, 40)]);
  entity.send('at', { moved });
  game.step();
  assert.deepEqual(heard, { moved: { x: 11, y: 21 } });
  const { world } = game.input.pointer;
  assert.deepEqual([world, world.plus([1, 0]).x], [{ x: world.x, y: world.y }, world.x + 1]);
});

test("a camera converts points by its pose, its zoom and a layer's parallax", async (t) => {
  const { scene } = await newGame(t, { size: [800, 600] });
  const camera = Object.assign(scene.camera, { position: [1000, 300], zoom: 2 });
  assert.deepEqual(camera.toScreen([1010, 280]), vec(420, 260));
  const far = scene.createLayer('far', { parallax: 0.5, parallaxOrigin: [0, 0] });
  assert.deepEqual(camera.toScreen([510, 150], far), vec(420, 300));
  assert.deepEqual(camera.toWorld([420, 300], far), vec(510, 150));
  camera.rotation = Math.PI / 2;
  assertNear(camera.toScreen([1010, 300]), [400, 280]);
  assertNear(camera.toWorld([400, 280]), [1010, 300]);
  assert.throws(() => camera.toWorld(5), engineError('INVALID_VALUE', /toWorld's point/));
});

test('a camera converts through the section that shows it, or else as if centred', async (t) => {
  const { game, scene } = await newGame(t, { size: [800, 600] });
  const [map, unseen] = [0, 1].map(() => scene.createCamera({ position: [0, 0] }));
  const sections = [{ scene }, { camera: map, position: [700, 100], scale: 0.25, rotation: '90deg' }];
  game.show(game.createScreen('split', { sections }));
  game.step();
  assertNear(map.toScreen([40, 0]), [700, 110]);
  assertNear(map.toWorld([690, 100]), [0, 40]);
  assertNear(unseen.toScreen([40, 0]), [440, 300]);
});
