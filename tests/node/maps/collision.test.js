// A TileMap's `collision`, and all that must obey it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { png } from '../../support/assets/sheets.js';
import { assertNear, engineError } from '../../support/games.js';
import { addLight, cellsOf, whiteGame } from '../../support/lighting.js';

// prettier-ignore
const collision = {
  plants: { tiles: [2], solid: false },
  ledges: { tiles: [3], oneWay: true },
  // Anticlockwise, and with a point as an object.
  slopes: { tiles: [4], points: [[0, 16], { x: 16, y: 16 }, [16, 0]] },
};

async function start(t, tiles, options) {
  const { game, look } = await whiteGame(t);
  game.assets.supply('sheet.png', png(64, 16));
  await game.assets.load('sheet.png');
  const scene = game.createScene('level');
  const entity = scene.createTileMap({
    name: 'Map',
    image: 'sheet.png',
    solid: true,
    tiles,
    collision,
    ...options,
  });
  return { game, look, scene, entity, map: entity.get('TileMap') };
}

const topAt = (scene, x) => scene.raycast([x, -20], [x, 40])?.point.y;

test('tiles collide as their groups say, with their flips, and follow a change', async (t) => {
  const { game, scene, map } = await start(t, [[1, 2, 3, 4, 4]]);
  map.setTile(4, 0, 4, { flipX: true });
  assert.equal(topAt(scene, 24), undefined);
  for (const [x, y] of [
    [8, 0],
    [40, 0],
    [52, 12],
    [68, 4],
  ])
    assertNear(topAt(scene, x), y, 0.01);
  assert.deepEqual(
    [8, 40].map((x) => !!scene.raycast([x, 40], [x, -20])),
    [true, false],
  );

  const drop = (x) =>
    scene.spawn({ position: [x, -10], components: { Body: {}, Collider: { size: [6, 6] } } });
  scene.gravity = [0, 400];
  const [onLedge, onPlant] = [drop(40), drop(24)];
  game.step(60);
  assertNear(onLedge.position.y, -3, 0.6);
  assert.ok(onPlant.position.y > 50);
  map.collision.plants.tiles.push(3);
  delete map.collision.ledges;
  game.step(60);
  assert.ok(onLedge.position.y > 50);
});

test('paths, sight, fog and light pass through a tile that is not solid', async (t) => {
  const { game, scene, entity, map, look } = await start(t, [[0, 2, 0, 1, 0]]);
  const fog = entity.add('Fog', { color: '#00000000' });
  scene.spawn({ position: [8, 8], components: ['Sight'] });
  scene.ambient = 'black';
  addLight(scene, [8, 8]);
  const observe = () => {
    game.step();
    const [path, field] = [map.findPath([0, 0], [2, 0]), map.flowField([2, 0])];
    return [
      path?.length,
      field.cost([8, 8]),
      map.lineOfSight([0, 0], [2, 0]),
      fog.isInSight(2, 0),
      ...cellsOf(look(), 5, 1),
    ];
  };
  assert.deepEqual(observe(), [3, 2, true, true, 'oooo#']);
  map.collision = null;
  assert.deepEqual(observe(), [undefined, Infinity, false, false, 'oo###']);
});

test('saves and scene files keep the collision', async (t) => {
  const { game, scene } = await start(t, [[1, 2, 4]]);
  const { game: other } = await whiteGame(t);
  await other.restore(game.save());
  game.assets.supply('copy.json', scene.serialize());
  for (const copy of [other.scene, await game.loadScene('copy.json', { name: 'copy' })]) {
    assert.equal(topAt(copy, 24), undefined);
    assertNear(topAt(copy, 36), 12, 0.01);
  }
});

test('a shape that is no polygon is refused by name', async (t) => {
  const { map } = await start(t, [[1]]);
  // prettier-ignore
  const cases = [
    [[[0, 0], [16, 16], [16, 0], [0, 8]], /collision\.bad must have points whose edges do not cross/],
    [[[0, 0], [4, 4], [8, 8]], /collision\.bad must have points that enclose an area/],
    [[[0, 0], [4, 4]], /collision\.bad\.points must have from 3 to 64/],
  ];
  for (const [points, message] of cases)
    assert.throws(
      () => (map.collision = { bad: { tiles: [1], points } }),
      engineError('INVALID_VALUE', message),
    );
  assert.deepEqual(Object.keys(map.collision), Object.keys(collision));
});
