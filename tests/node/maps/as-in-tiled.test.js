import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gameWith, tileLayer, tmx } from '../../support/assets/maps.js';
import { png } from '../../support/assets/sheets.js';
import { reportsOn } from '../../support/command.js';
import { open } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

async function sceneOf(t, text, prepare = () => {}) {
  const game = await gameWith(t, { 'level.tmx': text });
  prepare(game);
  return game.loadScene('level.tmx');
}

test('a member that Tiled leaves out of a vector keeps the value that the field would have had', async (t) => {
  const member = (name, axis, value) =>
    `<property name="${name}" type="class"><properties><property name="${axis}" type="float" value="${value}"/></properties></property>`;
  const properties = member('Transform.scale', 'x', 2) + member('reach', 'y', 7);
  const objects = `<objectgroup><object id="1" type="Guard"><properties>${properties}</properties></object></objectgroup>`;
  const scene = await sceneOf(t, tmx(objects), (game) => {
    game.defineComponent('Sight', { fields: { reach: [10, 10] } });
    game.define({ Guard: { components: { Sight: { reach: [30, 40] } } } });
  });
  const guard = scene.find('Guard');
  assert.deepEqual([...guard.get('Transform').scale, ...guard.get('Sight').reach], [2, 1, 30, 7]);
});

test("a layer is drawn with its own blend mode, and not with its group's", async (t) => {
  const layers = tileLayer('Plain', ['1']) + tileLayer('Glow', ['1'], 'mode="add"');
  const scene = await sceneOf(t, tmx(`<group mode="multiply">${layers}</group>`, { width: 1, height: 1 }));
  assert.deepEqual([scene.layer('Plain').blend, scene.layer('Glow').blend], ['normal', 'add']);
});

test('text keeps its underline and its strike-through', async (t) => {
  const text = (name, style) => `<object name="${name}"><text ${style}="1">Hi</text></object>`;
  const scene = await sceneOf(
    t,
    tmx(`<objectgroup>${text('a', 'underline')}${text('b', 'strikeout')}</objectgroup>`),
  );
  const styles = ['a', 'b']
    .map((name) => scene.find(name).get('Text'))
    .map((each) => [each.underline, each.strikethrough]);
  assert.deepEqual(styles, [
    [true, false],
    [false, true],
  ]);
});

test('hexagons of an odd height are as far apart as Tiled puts them', async (t) => {
  const attributes = 'orientation="hexagonal" hexsidelength="33" staggeraxis="y"';
  const text = tmx(tileLayer('Ground', ['1']), { width: 1, height: 1, attributes });
  const scene = await sceneOf(t, text.replace('tileheight="16"', 'tileheight="65"'));
  const ground = scene.find('Ground').get('TileMap');
  // Each tip is (65 - 33) / 2 = 16 high, so rows are 49 apart.
  assert.equal(ground.cellCenter(0, 40).y - ground.cellCenter(0, 0).y, 1960);
});

test('a path depends on the tiles that there are, and not on those that there once were', async (t) => {
  const text = tmx(tileLayer('Walls', ['.1.', '.1.']), { width: 3, height: 2 });
  const walls = (await sceneOf(t, text)).find('Walls').get('TileMap');
  walls.solid = true;
  const steps = () => walls.findPath([0, 1], [2, 1])?.length;
  assert.equal(steps(), undefined);
  walls.setTile(40, 2, 1);
  assert.equal(steps(), 5, 'The box now has a third row');
  walls.setTile(40, 2, 0);
  assert.equal(steps(), undefined);
});

test('an image layer is at the nearest whole pixel', async (t) => {
  const layer =
    '<imagelayer name="Sky" offsetx="4.75" offsety="-1.25"><image source="sheet.png"/></imagelayer>';
  const { x, y } = (await sceneOf(t, tmx(layer))).find('Sky').position;
  assert.deepEqual([x, y], [5, -1]);
});

test('an object whose gid is past every tileset is kept in its place, with one warning that names it', async (t) => {
  const objects =
    '<objectgroup><object name="Chest" gid="40" x="10" y="50" width="16" height="8"/></objectgroup>';
  const assets = scratchFolder(t, { 'level.tmx': tmx(objects), 'sheet.png': png(64, 16) });
  const warnings = [];
  const game = await open(t, { assets, onError: ({ message }) => warnings.push(message) });
  const chest = (await game.loadScene('level.tmx')).find('Chest');
  assert.deepEqual([chest.position.x, chest.position.y, chest.has('Sprite')], [18, 46, false]);
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /^level\.tmx:3:\d+: The object "Chest" has the gid 40/);
  const [report] = await reportsOn(join(assets, 'level.tmx'));
  assert.deepEqual(
    [report.ok, report.warnings.map(({ code, line }) => [code, line])],
    [true, [['INVALID_MAP', 3]]],
  );
});
