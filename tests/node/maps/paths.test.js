import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, engineError } from '../../support/games.js';
import { gameWith, tileLayer, tmx } from '../../support/assets/maps.js';
import { seeded } from '../../support/history/random-play.js';

const costing = (id, kind, cost) =>
  `<tile id="${id}" class="${kind}"><properties><property name="cost" type="float" value="${cost}"/></properties></tile>`;
/** The gid 1 is plain, 2 is mud, 3 is road and 4 is water. */
const tiles = costing(1, 'mud', 5) + costing(2, 'road', 0.5) + costing(3, 'water', 0);

/** Gives the first layer's TileMap. The layer named Walls is solid. */
async function mapOf(t, layers, attributes = '') {
  const [rows] = Object.values(layers);
  const body = Object.entries(layers).map(([name, rows]) => tileLayer(name, rows));
  const size = { width: rows[0].length, height: rows.length };
  const game = await gameWith(t, { 'map.tmx': tmx(body.join(''), { ...size, tiles, attributes }) });
  const scene = await game.loadScene('map.tmx', { solid: 'Walls' in layers ? ['Walls'] : [] });
  return { game, scene, map: scene.find(Object.keys(layers)[0]).get('TileMap') };
}

const written = (path) => path?.map(({ x, y }) => `${x}${y}`).join(' ') ?? null;

test('a path goes round walls, has both its ends, and follows edits', async (t) => {
  const { game, map } = await mapOf(t, { Walls: ['.1.', '.1.', '...'] });
  const before = game.hash();
  assert.equal(written(map.findPath([0, 0], [2, 0])), '00 01 02 12 22 21 20');
  assert.equal(written(map.findPath({ x: 2, y: 2 }, [2, 2])), '22');
  assert.equal(game.hash(), before);
  map.setTile(1, 2, 1);
  assert.equal(map.findPath([0, 0], [2, 0]), null);
  map.setTile(1, 1, 0);
  assert.equal(written(map.findPath([0, 0], [2, 0])), '00 01 11 21 20');
  for (const goal of [
    [1, 0],
    [3, 0],
    [2 ** 40, 0],
  ])
    assert.equal(map.findPath([0, 0], goal), null);
});

test('a diagonal step never cuts a corner', async (t) => {
  const { map } = await mapOf(t, { Walls: ['.1..', '....', '....'] });
  assert.equal(written(map.findPath([0, 0], [2, 0], { diagonal: true })), '00 01 11 21 20');
  assert.equal(written(map.findPath([1, 2], [3, 0], { diagonal: true })), '12 21 30');
});

test('costs come from tiles, from the options and from the top layer that states one', async (t) => {
  const { scene, map } = await mapOf(t, {
    Ground: ['12221', '11111', '44444', '1111.'],
    Bridges: ['.....', '.....', '3...1', '.....'],
    Walls: ['.....', '.....', '.....', '..1..'],
  });
  const [bridges, walls] = [scene.find('Bridges'), scene.find('Walls')];
  const way = (to, options) => written(map.findPath([0, 0], to, options));
  assert.equal(way([4, 0]), '00 01 11 21 31 41 40');
  assert.equal(way([4, 0], { costs: { mud: 1.5 } }), '00 10 20 30 40');
  assert.equal(way([4, 0], { maxCost: 5.9 }), null);
  assert.equal(
    way([2, 1], {
      blocked: [
        [1, 1],
        [1, 0],
      ],
    }),
    null,
  );
  assert.equal(way([4, 3]), null);
  assert.equal(way([4, 3], { layers: [bridges] }), '00 01 02 03 13 23 33 43');
  assert.equal(way([4, 3], { layers: [bridges], emptyCost: 0 }), null);
  assert.equal(way([3, 3], { layers: [bridges, walls] }), null);
  assert.equal(way([0, 3], { closest: true }), '00 01');
});

/** Neighbours are found from where cells are drawn, so this shares nothing with the engine's search. */
function cheapestByRelaxing(map, cells, reach) {
  const costOf = ({ x, y }) => [1, 0, 5, 0.5, 0][map.getTile(x, y)];
  const touch = (a, b) => {
    const [p, q] = [a, b].map(({ x, y }) => map.cellCenter(x, y));
    return reach(Math.abs(p.x - q.x), Math.abs(p.y - q.y));
  };
  const edges = cells.flatMap((a) =>
    cells.filter((b) => a !== b && costOf(b) && touch(a, b)).map((b) => [a, b]),
  );
  const totals = new Map(cells.map((cell, index) => [cell, index === 0 ? 0 : Infinity]));
  for (let round = 0; round < cells.length; round++)
    for (const [a, b] of edges) totals.set(b, Math.min(totals.get(b), totals.get(a) + costOf(b)));
  return { totals, costOf, touch };
}

const shapes = {
  'orientation="orthogonal"': (x, y) => x + y === 16,
  'orientation="isometric"': (x, y) => x === 8 && y === 8,
};
for (const axis of ['x', 'y']) {
  for (const index of ['odd', 'even']) {
    const stagger = `staggeraxis="${axis}" staggerindex="${index}"`;
    shapes[`orientation="staggered" ${stagger}`] = shapes['orientation="isometric"'];
    shapes[`orientation="hexagonal" hexsidelength="8" ${stagger}`] = (x, y) => Math.hypot(x, y) <= 16;
  }
}

for (const [attributes, reach] of Object.entries(shapes)) {
  test(`every path is unbroken and the cheapest, with ${attributes}`, async (t) => {
    const Walls = ['..2.3.1.', '.3..13..', '..1.2.3.', '2.33..1.', '.1.4.2..', '3..23..3', '.2.1..4.'];
    const { map } = await mapOf(t, { Walls }, attributes);
    const cells = Walls.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
    const { totals, costOf, touch } = cheapestByRelaxing(map, cells, reach);
    assert.ok([...totals.values()].filter(Number.isFinite).length > 30);
    for (const [goal, total] of totals) {
      const path = map.findPath([0, 0], goal);
      assert.equal(path === null, total === Infinity);
      if (!path) continue;
      assert.ok(
        path.slice(1).every((cell, index) => touch(path[index], cell)),
        written(path),
      );
      assertNear(
        path.slice(1).reduce((sum, cell) => sum + costOf(cell), 0),
        total,
      );
    }
  });
}

test('a search of open country without end is refused, unless it has a maxCost', async (t) => {
  const { map } = await mapOf(t, { Walls: ['.1.', '1.1', '.1.'] });
  map.setTile(50_000, 50_000, 1);
  assert.equal(map.findPath([2, 2], [3000, 2000], { diagonal: true, costs: { road: 1 } }).length, 2999);
  assert.throws(() => map.findPath([2, 2], [3000, 2000]), engineError('LIMIT_EXCEEDED', /Give it a maxCost/));
  assert.equal(map.findPath([2, 2], [3000, 2000], { maxCost: 50 }), null);
});

// These maps have more cells than a search may look at, so an answer shows that it looked at few.

test('a walled-in goal is given up without searching the country around it', async (t) => {
  const { map } = await mapOf(t, { Walls: ['.'] });
  map.setTile(50_000, 50_000, 1);
  const room = (left, top, side, gid) => {
    for (let along = 0; along <= side; along++) {
      for (const edge of [0, side]) {
        map.setTile(left + along, top + edge, gid);
        map.setTile(left + edge, top + along, gid);
      }
    }
  };
  // The second is large enough to be remembered.
  for (const side of [2, 60]) {
    const goal = [100 + side / 2, 100 + side / 2];
    const options = { costs: { road: 1 } };
    room(100, 100, side, 1);
    for (const diagonal of [false, true, false]) assert.equal(map.findPath([0, 0], goal, { diagonal }), null);
    const nearest = map.findPath([0, goal[1]], goal, { ...options, closest: true });
    assert.deepEqual([nearest.length, nearest.at(-1)], [100, { x: 99, y: goal[1] }]);
    map.setTile(100, goal[1], 0);
    assert.equal(map.findPath([0, 0], goal, options).length, goal[0] + goal[1] + 1);
    assert.equal(map.findPath([0, 0], goal, { blocked: [[100, goal[1]]] }), null);
    // A start in the wall may step to either side.
    assert.equal(map.findPath([goal[0], 100], goal).length, side / 2 + 1);
    room(100, 100, side, 0);
  }
});

for (const [attributes, reach] of Object.entries(shapes)) {
  test(`what can be reached follows random edits of walls, with ${attributes}`, async (t) => {
    const side = 64;
    const random = seeded(attributes.length);
    const upTo = (count) => Math.floor(random() * count);
    // Thick walls cut it into four rooms, with rubble in them.
    const isWall = (x, y) => (x >= 26 && x < 29) || (y >= 36 && y < 39) || random() < 0.15;
    const rows = Array.from({ length: side }, (_, y) =>
      Array.from({ length: side }, (_, x) => +isWall(x, y)),
    );
    const { map } = await mapOf(t, { Walls: rows.map((row) => row.join('')) }, attributes);
    const cells = rows.flatMap((row, y) => row.map((_, x) => ({ x, y, at: map.cellCenter(x, y), next: [] })));
    for (const cell of cells) {
      for (let near = 0; near < 9; near++) {
        const other = cells[(cell.y + Math.floor(near / 3) - 1) * side + cell.x + (near % 3) - 1];
        if (
          other &&
          other !== cell &&
          reach(Math.abs(other.at.x - cell.at.x), Math.abs(other.at.y - cell.at.y))
        )
          cell.next.push(other);
      }
    }
    /** The steps to each cell, by a breadth-first search. */
    const stepsFrom = (start, isOpen) => {
      const steps = new Map([[start, 0]]);
      for (const [cell, count] of steps)
        for (const other of cell.next) if (!steps.has(other) && isOpen(other)) steps.set(other, count + 1);
      return steps;
    };
    const outcomes = { found: 0, none: 0 };
    for (let round = 0; round < 120; round++) {
      if (round % 6 === 5) {
        // Doors stay open for a while, and are then walled up again.
        const [gid, along] = [+(round % 36 >= 18), 10 + 20 * (Math.floor(round / 6) % 3)];
        for (let depth = -1; depth < 4; depth++) {
          for (const width of [0, 1]) {
            const [x, y] = along === 30 ? [along + width, 36 + depth] : [26 + depth, along + width];
            map.setTile(x, y, (rows[y][x] = gid));
          }
        }
      }
      const [from, to] = [cells[upTo(cells.length)], cells[upTo(cells.length)]];
      const steps = stepsFrom(from, ({ x, y }) => !rows[y][x]);
      const ends = [from, to].map(({ x, y }) => [x, y]);
      assert.equal(map.findPath(...ends)?.length, steps.has(to) ? steps.get(to) + 1 : undefined);
      outcomes[steps.has(to) ? 'found' : 'none']++;
      if (attributes.includes('"staggered"')) continue;
      // On a staggered map, a straight line may leave the map.
      const distances = stepsFrom(to, () => true);
      const end = map.findPath(...ends, { closest: true }).at(-1);
      const least = Math.min(...Array.from(steps.keys(), (cell) => distances.get(cell)));
      assert.equal(distances.get(cells[end.y * side + end.x]), least);
    }
    assert.ok(outcomes.found > 20 && outcomes.none > 20, JSON.stringify(outcomes));
  });
}

test('mistakes in a search are named', async (t) => {
  const { scene, map } = await mapOf(t, { Walls: ['..'] });
  const search = (options) => () => map.findPath([0, 0], [1, 0], options);
  for (const [call, code, message] of [
    [() => map.findPath([0.5, 0], [1, 0]), 'INVALID_VALUE', /from.x must be a whole number.*cellAt/],
    [search({ diagonals: true }), 'UNKNOWN_KEY', /Did you mean "diagonal"/],
    [search({ costs: { mudd: 2 } }), 'UNKNOWN_NAME', /Did you mean "mud"/],
    [search({ costs: { mud: -1 } }), 'INVALID_VALUE', /cost of "mud"/],
    [search({ layers: [scene.spawn()] }), 'INVALID_VALUE', /with a TileMap/],
  ]) {
    assert.throws(call, engineError(code, message));
  }
});

test("blocked cells and flips may be objects of a game's own classes", async (t) => {
  const { map } = await mapOf(t, { Ground: ['111', '111'] });
  const guard = { x: 1, y: 0, patrol() {} };
  guard.leader = guard;
  assert.equal(written(map.findPath([0, 0], [2, 0], { blocked: [guard] })), '00 01 11 21 20');
  class Facing {
    get flipX() {
      return true;
    }
  }
  map.setTile(0, 0, 1, new Facing());
  assert.equal(map.tileInfo(0, 0).flipX, true);
});

test("a path may be changed, but a write to a tile's properties fails rather than being lost", async (t) => {
  const { map } = await mapOf(t, { Ground: ['12'] });
  assert.deepEqual(map.findPath([0, 0], [1, 0]).shift(), { x: 0, y: 0 });
  assert.throws(() => (map.tileInfo(1, 0).properties.cost = 1), TypeError);
});
