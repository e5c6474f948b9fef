import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { corpus, skip } from '../../support/corpus.js';
import { open } from '../../support/games.js';
import { gameWith, tileLayer, tmx } from '../../support/assets/maps.js';

const gids = Array.from({ length: 64 }, (_, index) => index % 3);
const bytes = Buffer.from(new Uint32Array(gids).buffer);
/** What the zstd command makes of those bytes. */
const zstd = Buffer.from('KLUv/WQAAJ0AAFAAAAAAAQAAAAIAAgDtFwoGgAQcU+If', 'base64');

const packed = (compression, data) =>
  tmx(
    `<layer name="Ground"><data encoding="base64" compression="${compression}">\n${data.toString('base64')}\n</data></layer>`,
  );

/** A Zstandard frame of `count` blocks, each a run of 128 kB. */
function zstdRuns(count, header = [0, 0x58]) {
  const blocks = Array.from({ length: count }, (_, index) => [index === count - 1 ? 3 : 2, 0, 0x10, 0]);
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header, ...blocks.flat()]);
}

test('zlib, gzip and zstd give the cells that were packed', async (t) => {
  const files = {
    zlib: packed('zlib', deflateSync(bytes)),
    gzip: packed('gzip', gzipSync(bytes)),
    zstd: packed('zstd', zstd),
  };
  const game = await gameWith(t, files);
  for (const file of Object.keys(files)) {
    const ground = (await game.loadScene(file)).find('Ground').get('TileMap');
    assert.deepEqual(
      gids.map((_, index) => ground.getTile(index % 8, index >> 3)),
      gids,
    );
  }
});

test('packed data that is damaged, or unpacks to too much, is refused at its line', async (t) => {
  const cases = [
    [packed('zlib', deflateSync(bytes).subarray(0, 15)), /is damaged, or is not zlib data/],
    [packed('gzip', Buffer.from('plain words')), /is damaged, or is not gzip data/],
    [packed('zstd', zstd.subarray(0, -8)), /is damaged, or is not zstd data/],
    [packed('zstd', zstdRuns(1, [0, 0xa0])), /is damaged/],
    [packed('zlib', deflateSync(bytes.subarray(4))), /must fill 8×8 cells, but holds only 63/],
    [packed('zlib', deflateSync(Buffer.alloc(2 ** 24))), /must fill 8×8 cells, but holds more/],
    [packed('zstd', zstdRuns(100_000)), /must fill 8×8 cells, but holds more/],
  ];
  const game = await gameWith(t, Object.fromEntries(cases.map(([text], index) => [`${index}.tmx`, text])));
  for (const [index, [, message]] of cases.entries()) {
    await assert.rejects(game.loadScene(`${index}.tmx`), {
      code: 'INVALID_MAP',
      file: `${index}.tmx`,
      line: 3,
      message,
    });
  }
});

test('a missing image names each file that led to it, and the game stays as it was', async (t) => {
  const game = await gameWith(t, {
    'level.tmx': tmx('<tileset firstgid="9" source="sets/a.tsx"/>'),
    'sets/a.tsx': '<tileset tilewidth="8" tileheight="8">\n<image source="gone.png"/></tileset>',
  });
  const before = game.hash();
  await assert.rejects(game.loadScene('level.tmx'), {
    file: 'sets/a.tsx',
    line: 2,
    message: /sets\/gone\.png[^]*asked for by sets\/a\.tsx:2[^]*asked for by level\.tmx:3/,
  });
  assert.equal(game.hash(), before);
});

test('a map past a limit is refused', async (t) => {
  const cases = [
    [tmx(`<!--${' '.repeat(2 ** 26)}-->`), /larger than 64 MB/],
    [tmx(`<objectgroup>${'<object/>'.repeat(100_001)}</objectgroup>`), /more than 100000 objects/],
    [`{"layers":[${'0,'.repeat(2e6)}0]}`, /more than 2000000 values/],
    [tmx('<a/>'.repeat(2e6)), /more than 2000000 values/],
  ];
  const game = await gameWith(t, Object.fromEntries(cases.map(([text], index) => [`${index}.tmx`, text])));
  for (const [index, [, message]] of cases.entries()) {
    await assert.rejects(game.loadScene(`${index}.tmx`), { code: 'LIMIT_EXCEEDED', message });
  }
});

test('a map is recognised by its content, and says what it holds', async (t) => {
  const game = await gameWith(t, {
    'a.xml': tmx(`${tileLayer('Ground', ['1.2'])}<objectgroup name="Things"><object/></objectgroup>`),
    'b.json': '{"width":1, "height":1, "tilewidth":8, "tileheight":8, "tilesets":[], "layers":[]}',
  });
  assert.deepEqual(await game.assets.load('a.xml'), {
    orientation: 'orthogonal',
    width: 8,
    height: 8,
    tileWidth: 16,
    tileHeight: 16,
    layers: ['Ground', 'Things'],
    tiles: 2,
    objects: 1,
  });
  assert.equal((await game.assets.load('b.json')).tileWidth, 8);
});

test("a map's and its layers' properties can be read, with objects as entities", async (t) => {
  const game = await gameWith(t, {
    'level.tmx': tmx(`<properties><property name="start" type="object" value="5"/></properties>
      <objectgroup name="Things"><properties><property name="depth" type="int" value="3"/></properties>
      <object id="5" name="Door"/></objectgroup>`),
  });
  const scene = await game.loadScene('level.tmx');
  assert.equal(scene.properties.start, scene.find('Door'));
  assert.deepEqual(scene.layer('Things').properties, { depth: 3 });
  assert.deepEqual(game.createScene('plain').properties, {});
});

test(
  "other people's maps give their counts of tiles and objects, and tick with every layer solid",
  { skip },
  async (t) => {
    for (const { map, tiles, objects } of JSON.parse(readFileSync(join(corpus, 'index.json'), 'utf8'))) {
      await t.test(map, async (t) => {
        const game = await open(t, { assets: corpus });
        const { layers } = await game.loadScene(map);
        const solid = layers.filter(({ entities }) => !entities[0]?.has('Backdrop')).map(({ name }) => name);
        const scene = await game.loadScene(map, { solid });
        game.show(scene);
        game.step(2);
        const cells = scene.query('TileMap').flatMap((entity) => entity.get('TileMap').cells());
        assert.deepEqual([cells.length, scene.query('MapObject').length], [tiles, objects]);
        const info = await game.assets.load(map);
        assert.deepEqual([info.tiles, info.objects], [tiles, objects]);
      });
    }
  },
);
