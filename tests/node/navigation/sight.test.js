import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError } from '../../support/games.js';
import { cellsOf, maze, orientations, rubble } from '../../support/mazes.js';

/** The rows, with a question mark for each cell that is not seen. */
const picture = (rows, seen) =>
  rows.map((row, y) =>
    [...row].map((each, x) => (seen.some((cell) => cell.x === x && cell.y === y) ? each : '?')).join(''),
  );

test('a wall is seen, and hides what is behind it until it is removed', async (t) => {
  const rows = ['.....', '.....', '.1...', '.....', '.....'];
  const { map } = await maze(t, rows);
  assert.deepEqual(picture(rows, map.fieldOfView([0, 2], 9)), ['.....', '...??', '.1???', '...??', '.....']);
  assert.equal(map.lineOfSight([0, 2], [4, 2]), false);
  assert.equal(map.lineOfSight([0, 2], [4, 2], { seeThrough: [1] }), true);
  map.setTile(1, 2, 0);
  assert.equal(map.fieldOfView([0, 2], 9).length, 25);
  assert.deepEqual(picture(rows, map.fieldOfView([2, 2], 2)), ['??.??', '?...?', '.1...', '?...?', '??.??']);
});

for (const [name, attributes] of Object.entries(orientations)) {
  test(`sight is symmetric, and a line of sight agrees with the field of view: ${name}`, async (t) => {
    const rows = rubble(11, 0.25, 4);
    const { map } = await maze(t, rows, { attributes });
    const [open, walls] = [cellsOf(rows, '.'), cellsOf(rows, '1')];
    let hidden = 0;
    for (const from of open) {
      const cells = map.fieldOfView(from, 40);
      const seen = new Set(cells.map(({ x, y }) => `${x},${y}`));
      assert.equal(seen.size, cells.length);
      for (const to of [...open, ...walls])
        assert.equal(map.lineOfSight(from, to), seen.has(`${to.x},${to.y}`));
      for (const to of open) assert.equal(map.lineOfSight(to, from), seen.has(`${to.x},${to.y}`));
      hidden += 121 - seen.size;
    }
    assert.ok(hidden > 20 * open.length && hidden < 110 * open.length);
  });
}

test('sight refuses a bad radius, cell or option by name', async (t) => {
  const { map } = await maze(t, ['..']);
  for (const radius of [NaN, Infinity, -1, 1025])
    assert.throws(
      () => map.fieldOfView([0, 0], radius),
      engineError('INVALID_VALUE', /fieldOfView's radius/),
    );
  assert.throws(() => map.lineOfSight([0.5, 0], [1, 0]), engineError('INVALID_VALUE', /from.x.*cellAt/));
  assert.throws(() => map.lineOfSight([0, 0], [1, 0], { seeThru: [1] }), /seeThrough/);
  assert.throws(() => map.lineOfSight([0, 0], [1e6, 0]), engineError('LIMIT_EXCEEDED'));
});
