import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, engineError, open, supplyMap } from '../../support/games.js';
import { cellsOf, mapText, maze, orientations, rubble } from '../../support/mazes.js';

const at = (field, map, x, y) => [...field.direction(map.cellCenter(x, y))];

test('a field points round walls, is zero where there is nowhere to go, and follows edits', async (t) => {
  const { game, map } = await maze(t, ['.1.', '.1.', '...']);
  const before = game.hash();
  const field = map.flowField([2, 0]);
  assert.deepEqual(at(field, map, 0, 0), [0, 1]);
  assert.deepEqual(at(field, map, 0, 2), [1, 0]);
  assert.equal(field.cost([8, 8]), 6);
  for (const [x, y] of [
    [2, 0],
    [1, 0],
    [-1, 0],
    [9e6, 0],
  ])
    assert.deepEqual(at(field, map, x, y), [0, 0]);
  assert.equal(game.hash(), before);
  map.setTile(1, 2, 1);
  assert.deepEqual(at(field, map, 0, 0), [0, 0]);
  assert.equal(field.cost([8, 8]), Infinity);
  map.setTile(1, 0, 0);
  assert.deepEqual(at(field, map, 0, 0), [1, 0]);
  map.solid = false;
  assertNear(at(field, map, 0, 2), [Math.SQRT1_2, -Math.SQRT1_2]);
});

test('a field takes the costs, layers and limits of findPath', async (t) => {
  const { scene, map } = await maze(t, ['...', '...'], { Ground: ['121', '111'] });
  const layers = [scene.find('Ground')];
  const cost = (options) => map.flowField([2, 0], { diagonal: false, ...options }).cost([8, 8]);
  assert.equal(cost({}), 2);
  assert.equal(cost({ layers }), 4);
  assert.equal(cost({ layers, costs: { mud: 2 } }), 3);
  assert.equal(cost({ blocked: [{ x: 1, y: 0 }] }), 4);
  assert.equal(cost({ layers, maxCost: 3.5 }), Infinity);
  assert.equal(cost({ emptyCost: 3 }), 6);
  const field = map.flowField([2, 0], { layers, diagonal: false });
  layers[0].get('TileMap').setTile(1, 0, 3);
  assert.equal(field.cost([8, 8]), 1.5);
});

for (const [name, attributes] of Object.entries(orientations)) {
  test(`a field leads along ways as short as findPath's, on a moved, turned and scaled map: ${name}`, async (t) => {
    const rows = rubble(14, 0.25, 2);
    const { walls, map } = await maze(t, rows, { attributes });
    Object.assign(walls, { position: [300, -70], scale: [2, 3], rotation: 0.4 });
    const cells = cellsOf(rows, '.');
    const goal = cells[70];
    const [field, straight] = [map.flowField(goal), map.flowField(goal, { diagonal: false })];
    for (const cell of cells) {
      let point = map.cellCenter(cell.x, cell.y);
      const path = map.findPath(cell, goal);
      assert.equal(straight.cost(point), path ? path.length - 1 : Infinity);
      for (let steps = 0; steps < 999; steps++) {
        const way = field.direction(point);
        if (way.x === 0 && way.y === 0) break;
        assertNear(Math.hypot(...way), 1);
        point = way.times(6).plus(point);
      }
      assert.deepEqual(map.cellAt(point), path ? goal : cell);
    }
  });
}

test('the answers of a field do not depend on what it was asked before', async (t) => {
  const rows = rubble(30, 0.15, 3);
  const cells = cellsOf(rows, '.');
  const answers = async (order) => {
    const { map } = await maze(t, rows);
    const field = map.flowField(cells[300]);
    return order.map(({ x, y }) => at(field, map, x, y));
  };
  assert.deepEqual(await answers(cells), (await answers(cells.toReversed())).reverse());
});

test('a field refuses bad input and too large a map by name', async (t) => {
  const { game, walls, map } = await maze(t, ['..']);
  assert.throws(() => map.flowField([0.5, 0]), engineError('INVALID_VALUE', /flowField's goal.x.*cellAt/));
  assert.throws(() => map.flowField([0, 0], { diagonals: true }), /flowField's options.*diagonal/);
  assert.throws(() => map.flowField([0, 0], { costs: { mudd: 1 } }), /flowField has a cost for "mudd"/);
  const field = map.flowField([0, 0]);
  assert.throws(() => field.direction([NaN, 0]), engineError('INVALID_VALUE', /direction's point.x/));
  map.setTile(2048, 2047, 1);
  assert.throws(() => map.flowField([0, 0]), engineError('LIMIT_EXCEEDED', /4194304 cells.*2049×2048/));
  map.setTile(2048, 2047, 0);
  assert.deepEqual(at(field, map, 1, 0), [-1, 0]);
  walls.destroy();
  game.step();
  assert.throws(() => field.direction([0, 0]), /destroyed/);
});

test('flowField names its module if the game lacks it', async (t) => {
  const game = await open(t, { modules: ['maps'] });
  await supplyMap(
    game,
    'map.tmx',
    mapText({ Walls: ['..'] })
      .replace('sheet.png', 'tiles.png')
      .replace(/<tile id.*<\/tile>/, ''),
  );
  const map = (await game.loadScene('map.tmx')).find('Walls').get('TileMap');
  assert.throws(() => map.flowField([0, 0]), engineError('MISSING_MODULE', /"navigation"/));
});
