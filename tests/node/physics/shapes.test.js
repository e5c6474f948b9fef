import { test } from 'node:test';
import { floorMap } from '../../support/physics/arena.js';
import { assertNear, newGame, supplyMap } from '../../support/games.js';

test("a collider follows its sprite's origin only along a length that it takes from the sprite", async (t) => {
  const { scene } = await newGame(t);
  const from = (x, y) => scene.raycast([x, y], [Math.sign(x) ? -x : x, Math.sign(y) ? -y : y]).point;
  for (const [Collider, top, bottom] of [
    [{ shape: 'circle', radius: 5 }, -5, 5],
    [{ shape: 'circle', size: [10, 10] }, -5, 5],
    [{ shape: 'circle', radius: 5, offset: [0, -5] }, -10, 0],
    [{ shape: 'capsule', radius: 5, size: [0, 40] }, -20, 20],
    [{ size: [10, 10] }, -5, 5],
    [{ shape: 'capsule', radius: 5 }, -32, 0],
    [{ shape: 'circle' }, -32, 0],
  ]) {
    const entity = scene.spawn({ components: { Sprite: { size: [32, 32], origin: [0.5, 1] }, Collider } });
    assertNear([from(0, -100).y, from(0, 100).y], [top, bottom]);
    entity.destroy();
  }
  const Sprite = { size: [20, 32], origin: [0, 0.5] };
  scene.spawn({ components: { Sprite, Collider: { shape: 'capsule', radius: 5 } } });
  assertNear([from(-100, 0).x, from(100, 0).x], [-5, 5]);
});

test('a body that is put deep in tiles comes out at the nearest side, and rests there', async (t) => {
  const { game, scene } = await newGame(t);
  scene.gravity = [0, 900];
  const map = JSON.parse(floorMap());
  const size = { width: 100, height: 100 };
  Object.assign(map, size, { layers: [{ ...map.layers[0], ...size, data: Array(100 * 100).fill(1) }] });
  await supplyMap(game, 'rock.tmj', JSON.stringify(map));
  scene.spawn({ components: { TileMap: { map: 'rock.tmj', solid: true } } });
  const crate = scene.spawn({ components: { Body: {}, Collider: {} } }, { position: [800, 600] });
  game.step(60);
  assertNear(crate.position, [800, -8], 0.2);
});

test('a body that is put inside concave ground comes out, and rests on it', async (t) => {
  const { game, scene } = await newGame(t);
  scene.gravity = [0, 900];
  const points = [
    [-900, 0],
    [500, 0],
    [500, -200],
    [900, -200],
    [900, 900],
    [-900, 900],
  ];
  scene.spawn({ components: { Collider: { shape: 'polygon', points } } });
  const crate = scene.spawn({ components: { Body: {}, Collider: {} } }, { position: [0, 200] });
  game.step(60);
  assertNear(crate.position, [0, -8], 0.2);
});
