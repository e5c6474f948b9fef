// Painting tiles: strokes in a document, and the logic of the tools.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import { png } from '../../support/assets/sheets.js';
import { seeded } from '../../support/history/random-play.js';
import { importScript } from '../../support/scripts.js';

const load = (folder, ...names) =>
  Promise.all(names.map((name) => importScript(`../web/${folder}/${name}.ts`)));
const [{ SceneDocument }, { rowOfTiles }, { Tree }, { runtimeIn }] = await load(
  'tooling',
  'document/scene-document',
  'document/tile-strokes',
  'tree',
  'runtime-access',
);
const [stamps, sheets, groups, { settingsInImage }] = await load(
  'editor/model/tiles',
  'stamps',
  'terrain-sheets',
  'collision-groups',
  'sheet-settings',
);

const hexagonal = 'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"';
const blob = { image: 'sheet.png', terrains: { wall: { kind: 'blob' } } };

const sceneWith = (TileMap) =>
  JSON.stringify({
    format: 'orrery-scene',
    version: 1,
    layers: [{ entities: [{ id: 5, name: 'Map', components: { TileMap, Gone: { kept: 1 } } }] }],
  });

async function open(t, text) {
  const game = await createGame();
  t.after(() => game.destroy());
  game.assets.supply('sheet.png', png(256, 256));
  game.assets.supply('room.tmx', tmx(tileLayer('Walls', ['111', '1.1']), { width: 3, height: 2 }));
  game.assets.supply(
    'hex.tmx',
    tmx(tileLayer('Walls', ['1']), { width: 1, height: 1, attributes: hexagonal }),
  );
  await game.assets.load(['sheet.png', 'room.tmx', 'hex.tmx']);
  const tree = new Tree(runtimeIn(game));
  const document = new SceneDocument(tree, 'level.json', text);
  const { core } = tree.runtime;
  const row = () => rowOfTiles(tree, document.sceneSync.idOf(5));
  const stroke = (paint, change, outcome = 'commit') => {
    document.beginStroke('Paint', [], document.sceneSync.idOf(5));
    const result = change(JSON.stringify({ width: 1, origin: [0, 0], ...paint }));
    document[outcome]([]);
    return result;
  };
  return {
    ...{ game, document, core, row },
    entity: () => tree.entity(document.sceneSync.idOf(5)),
    read: (...area) => JSON.parse(core.readTileArea(row(), JSON.stringify(area))),
    paint: (paint, area, outcome) =>
      stroke(paint, (given) => core.paintTiles(row(), given, JSON.stringify([area])), outcome),
    flood: (paint, x, y) => stroke(paint, (given) => core.floodTiles(row(), given, x, y, '[0, 0, 5, 3]')),
  };
}

for (const fields of [blob, { map: 'room.tmx' }]) {
  test(`random strokes on a map of ${fields.map ?? fields.image} are saved as shown, and undone exactly`, async (t) => {
    const text = sceneWith(fields);
    const { document, paint, read, entity } = await open(t, text);
    const random = seeded(3);
    const below = (end) => Math.floor(random() * end);
    const state = () => [document.text(), read(-40, -40, 110, 110).join()];
    const states = [state()];
    for (let step = 0; step < 60; step++) {
      // Enough different tiles that each cell comes to need a second digit.
      const gids = Array.from({ length: 4 }, () => 1 + below(fields.map ? 4 : 256) + below(8) * 2 ** 29);
      const given = [
        { width: 2, gids },
        { width: 2, gids },
        { erases: true },
        fields.map ? { gids } : { terrain: 'wall' },
      ][below(4)];
      const last = document.nextStep('undo');
      if (step % 9 === 8) {
        document.begin('Move', []);
        entity().position.x++;
        document.commit([]);
      } else {
        paint(
          given,
          [below(70) - 35, below(70) - 35, 1 + below(30), 1 + below(30)],
          step % 7 === 6 ? 'cancel' : 'commit',
        );
      }
      if (document.nextStep('undo') === last) assert.deepEqual(state(), states.at(-1));
      else states.push(state());
    }
    const { TileMap, Gone } = JSON.parse(document.text()).layers[0].entities[0].components;
    assert.deepEqual([Gone, TileMap.edits.palette.length > (fields.map ? 8 : 64)], [{ kept: 1 }, true]);
    for (const [saved, cells] of states.filter((_, index) => index % 10 === 9).concat(states.slice(-1)))
      assert.equal((await open(t, saved)).read(-40, -40, 110, 110).join(), cells);
    for (const earlier of states.toReversed().slice(1))
      assert.deepEqual([document.undo(), state()][1], earlier);
    assert.deepEqual([document.text(), document.isDirty], [text, false]);
    for (const later of states.slice(1)) assert.deepEqual([document.redo(), state()][1], later);
  });
}

test('a step of undo holds the blocks of its stroke, and no more of a large map', async (t) => {
  const { document, paint, core } = await open(t, sceneWith(blob));
  paint({ width: 7, gids: Array.from({ length: 63 }, (_, at) => at + 1) }, [0, 0, 400, 400]);
  const wholeCalls = ['describeNodes', 'overwriteNodes'].map((name) => t.mock.method(core, name));
  // The 64th tile changes the text of every block.
  for (const gid of [5, 200]) {
    paint({ gids: [gid] }, [100, 100, 20, 1]);
    assert.ok(JSON.stringify(document.history.done.at(-1)).length < 3000);
  }
  document.undo();
  assert.deepEqual(
    wholeCalls.map(({ mock }) => mock.callCount()),
    [0, 0],
  );
});

test('a scene loads with a smaller sheet once the tiles that it lacks are erased', async (t) => {
  const { game, document, paint } = await open(t, sceneWith({ image: 'sheet.png' }));
  paint({ width: 2, gids: [1, 200] }, [0, 0, 2, 1]);
  game.assets.supply('small.png', png(16, 16));
  const loadSmall = (path) =>
    game.loadScene(
      (game.assets.supply(path, document.playableText().replace('sheet.png', 'small.png')), path),
    );
  await assert.rejects(loadSmall('one.json'), /gid 200/);
  paint({ erases: true }, [1, 0, 1, 1]);
  assert.equal((await loadSmall('two.json')).find('Map').get('TileMap').cells().length, 1);
});

test('a fill stops at other tiles and at the bounds, and takes a terrain as one tile', async (t) => {
  const { paint, flood, read, entity } = await open(t, sceneWith(blob));
  paint({ terrain: 'wall' }, [2, 0, 1, 3]);
  flood({ width: 2, gids: [60, 61] }, 0, 1);
  assert.deepEqual(
    [read(-1, 0, 5, 1), read(0, 2, 1, 2)],
    [
      [0, 60, 61, 6, 0],
      [60, 0],
    ],
  );
  flood({ gids: [70] }, 2, 0);
  assert.deepEqual(read(2, 0, 1, 3), [70, 70, 70]);
  entity().get('TileMap').width = entity().get('TileMap').height = 4;
  assert.deepEqual(
    [flood({ gids: [1] }, 4, 0), flood({ gids: [80] }, 3, 0), read(0, 3, 5, 1)],
    [false, true, [80, 80, 80, 80, 0]],
  );
});

test('a flipped or turned stamp is drawn flipped or turned, whatever flips it had', async (t) => {
  for (const [fields, angle] of [
    [blob, Math.PI / 2],
    [{ map: 'hex.tmx' }, Math.PI / 3],
  ]) {
    const { core, row } = await open(t, sceneWith(fields));
    const axesOf = (gid) =>
      JSON.parse(core.placeTiles(row(), JSON.stringify([[0, 0, gid]])))[0][1].slice(0, 4);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const matrices = {
      flipX: [-1, 0, 0, 1],
      flipY: [1, 0, 0, -1],
      right: [cos, sin, -sin, cos],
      left: [cos, -sin, sin, cos],
    };
    for (const [turn, [a, b, c, d]] of Object.entries(matrices)) {
      for (let flags = 0; flags < 16; flags += fields.map ? 1 : 2) {
        const gid = flags * 2 ** 28 + 1;
        const [x1, y1, x2, y2] = axesOf(gid);
        const wanted = [a * x1 + c * y1, b * x1 + d * y1, a * x2 + c * y2, b * x2 + d * y2];
        const got = axesOf(stamps.turnStamp({ width: 1, gids: [gid] }, turn, !!fields.map).gids[0]);
        assert.ok(
          got.every((value, at) => Math.abs(value - wanted[at]) < 1e-9),
          `${turn} of ${flags}`,
        );
      }
    }
  }
  const layoutAfter = (turn) => {
    const { width, gids } = stamps.turnStamp({ width: 3, gids: [1, 2, 3, 4, 0, 6] }, turn);
    return `${width}: ${gids.map(stamps.withoutFlips).join('')}`;
  };
  assert.deepEqual(['flipX', 'flipY', 'right', 'left'].map(layoutAfter), [
    '3: 321604',
    '3: 406123',
    '2: 410263',
    '2: 362014',
  ]);
});

test('the cells of a line leave no gap', () => {
  const line = (sharesEdges) =>
    stamps.cellsBetween({ x: 0, y: 0 }, { x: -3, y: 2 }, sharesEdges).map(({ x, y }) => `${x} ${y}`);
  assert.deepEqual(line(false), ['-1 1', '-2 1', '-3 2']);
  assert.deepEqual(line(true), ['-1 0', '-1 1', '-2 1', '-3 1', '-3 2']);
});

test('a terrain that is marked in the palette paints the tiles that were marked', async (t) => {
  const gids = [19, 20, 21, 35, 36, 37, 51, 52, 53];
  const masks = new Map(gids.map((gid, at) => [gid, sheets.boxMasks[at]]));
  const sheet = sheets.sheetOf('blob', masks, 1, 16);
  assert.deepEqual([sheet.first, sheet.columns, sheets.masksOf(sheet, 16)], [19, 3, masks]);
  const { paint, read } = await open(t, sceneWith({ image: 'sheet.png', terrains: { box: sheet } }));
  paint({ terrain: 'box' }, [0, 0, 3, 3]);
  assert.deepEqual(read(0, 0, 3, 3), gids);

  const usual = { kind: 'blob', first: 5 };
  assert.deepEqual(sheets.sheetOf('blob', sheets.masksOf(usual, 16), 1, 16), usual);
  const sparse = new Map([
    [4, 1],
    [18, 2],
  ]);
  assert.deepEqual(sheets.masksOf(sheets.sheetOf('edge', sparse, 1, 16), 16), sparse);
  assert.deepEqual([sheets.withBit('blob', 0, 128, true), sheets.withBit('blob', 255, 1, false)], [193, 124]);
});

test("setting a collision moves tiles between groups, and keeps the author's names", () => {
  const set = (given, gids, collision, isUsual = false) =>
    groups.withCollision(given, gids, collision, { tileSize: [16, 16], isUsual });
  const given = { plants: { tiles: [7, 9], solid: false } };
  assert.deepEqual(set(given, [8], { solid: false, oneWay: true }), {
    plants: { tiles: [7, 8, 9], solid: false },
  });
  assert.deepEqual(set(given, [9], { oneWay: true }), {
    plants: { tiles: [7], solid: false },
    'One-way': { tiles: [9], oneWay: true },
  });
  assert.equal(set(given, [7, 9], {}, true), null);
});

test("the template's sheet says how it is cut up, and other images say nothing", () => {
  const bytes = readFileSync(new URL('../../../web/cli/templates/content/art/tiles.png', import.meta.url));
  assert.deepEqual(settingsInImage(bytes, 'tiles.png').terrains, { Ground: { kind: 'blob' } });
  for (const other of [png(4, 4), bytes.subarray(0, 40), Buffer.from('<svg/>')])
    assert.deepEqual(settingsInImage(other, 'a.png'), {});
  assert.throws(() => settingsInImage(bytes.subarray(0, 100), 'a.png'), /in a\.png is not JSON/);
});
