import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EngineError } from 'orrery2d';
import { screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import { agreement, corpus, skip } from '../../support/corpus.js';
import { engineError, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { pixelsOf, spriteViewer } from '../../support/sprite-pictures.js';

/** Its pixels are "ab" over "cd", where a letter is a shade of red. */
const sheet = PNG.sync.write(
  Object.assign(new PNG(), {
    width: 2,
    height: 2,
    data: Buffer.from([1, 2, 3, 4].flatMap((shade) => [shade * 50, 0, 0, 255])),
  }),
);

async function viewerWith(t, path, text, size) {
  const { game, show } = await spriteViewer(t, size);
  game.assets.supply('sheet.png', sheet);
  game.assets.supply(path, text);
  const lettersOf = async (name) =>
    pixelsOf(await show(`${path}#${name}`))
      .map(([red]) => '.abcd'[red / 50])
      .join('');
  return { game, lettersOf };
}

const indented = `
sheet.png
size: 2, 2
format: RGBA8888
run
  rotate: true
  xy: 0, 0
  size: 2, 2
  orig: 4, 4
  offset: 0, 0
  index: 10
run
  rotate: false
  xy: 0, 1
  size: 2, 1
  orig: 4, 4
  offset: 1, 3
  index: 9
`;
const compact =
  'sheet.png\r\nsize:2,2\r\nrun\r\nindex:10\r\nbounds:0,0,2,2\r\noffsets:0,0,4,4\r\nrotate:90\r\nrun\r\nindex:9\r\nbounds:0,1,2,1\r\noffsets:1,3,4,4';
const starling = `<?xml version="1.0"?>
<TextureAtlas imagePath="sheet.png">
  <SubTexture name="run0010" x="0" y="0" width="2" height="1" rotated="true" frameX="-3" frameY="0" frameWidth="4" frameHeight="4"/>
  <SubTexture name="run0009" x="0" y="1" width="2" height="1" frameX="0" frameY="-1" frameWidth="4" frameHeight="4"/>
  <SubTexture name="dot &amp; 1.png" x="0" y="0" width="2" height="2" pivotX="0" pivotY="2"/>
  <SubTexture name="dot &amp; 2.png" x="0" y="0" width="2" height="2"/>
</TextureAtlas>`;

for (const [path, text] of [
  ['old.atlas', indented],
  ['new.atlas', compact],
  ['unity.atlas.txt', compact],
  ['older.pack', indented],
]) {
  test(`libGDX's ${path} is turned counter-clockwise, measured from the bottom, and animated by index`, async (t) => {
    const { game, lettersOf } = await viewerWith(t, path, text, [4, 4]);
    const { frames, animations } = await game.assets.load(path);
    assert.deepEqual(
      [frames, animations[0].name, animations[0].frames],
      [['run_10', 'run_9'], 'run', [1, 0]],
    );
    assert.deepEqual(
      [await lettersOf('run_10'), await lettersOf('run_9')],
      ['........ca..db..', '.cd.............'],
    );
  });
}

test("a grid over a frame that libGDX has turned has its cells in the picture's order", async (t) => {
  const { game } = await viewerWith(t, 'a.atlas', 'sheet.png\nall\nbounds:0,0,2,2\nrotate:true', [2, 2]);
  await game.assets.load('a.atlas');
  const Sprite = { image: 'a.atlas#all', columns: 2, rows: 2, size: [2, 2] };
  const sprite = game.scene.spawn({ components: { Sprite } }, { position: [1, 1] }).get('Sprite');
  const shades = [0, 1, 2, 3].map((frame) => {
    sprite.frame = frame;
    return PNG.sync.read(Buffer.from(screenshot(game))).data[0] / 50;
  });
  assert.deepEqual(shades, [3, 1, 4, 2]);
});

test('a page with premultiplied alpha is drawn in its true colours, also where it is faint', async (t) => {
  const [opaque, half, faint] = [
    [10, 20, 30, 255],
    [128, 64, 0, 128],
    [10, 10, 10, 10],
  ];
  const data = Buffer.from([opaque, half, faint, faint, opaque, half].flat());
  // Over black, a pixel shows just the colours that were stored.
  const expected = pixelsOf({ data }).map((pixel) => pixel.slice(0, 3));
  for (const filterType of [0, 1, 2, 3, 4]) {
    const { game, show } = await spriteViewer(t, [3, 2], { background: '#000000' });
    const page = Object.assign(new PNG(), { width: 3, height: 2, data });
    game.assets.supply('glow.png', PNG.sync.write(page, { filterType }));
    game.assets.supply('a.atlas', 'glow.png\nsize:3,2\npma:true\nglow\nbounds:0,0,3,2');
    const drawn = pixelsOf(await show('a.atlas#glow')).map((pixel) => pixel.slice(0, 3));
    assert.deepEqual(drawn, expected, `filter ${filterType}`);
  }
});

test('numbered frames are the animations of a JSON atlas that names none', async (t) => {
  const game = await open(t, {});
  game.assets.supply('sheet.png', sheet);
  const names = [
    '7',
    'run_10.png',
    'logo.png',
    'run_9.png',
    'cat/0002',
    'cat/0001',
    'hit20001',
    'hit10000',
    'v1.2',
  ];
  const frames = Object.fromEntries(names.map((name) => [name, { frame: { x: 0, y: 0, w: 1, h: 1 } }]));
  const clipsOf = async (path, more) => {
    game.assets.supply(path, JSON.stringify({ frames, meta: { image: 'sheet.png' }, ...more }));
    return (await game.assets.load(path)).animations.map(({ name, frames }) => `${name}: ${frames}`);
  };
  assert.deepEqual(await clipsOf('a.json'), ['run: 3,1', 'cat: 5,4', 'hit2: 6', 'hit1: 7', 'v1: 8']);
  assert.deepEqual(await clipsOf('b.json', { animations: { go: ['logo.png'] } }), ['go: 2']);
});

test("Starling's frames are turned, trimmed and animated by number, and share their animation's pivot", async (t) => {
  const { game, lettersOf } = await viewerWith(t, 'a.xml', starling, [4, 4]);
  const { animations } = await game.assets.load('a.xml');
  assert.deepEqual(
    animations.map(({ name, frames }) => [name, frames]),
    [
      ['run', [1, 0]],
      ['dot &', [2, 3]],
    ],
  );
  assert.deepEqual(
    [await lettersOf('run0010'), await lettersOf('run0009'), await lettersOf('dot & 2.png')],
    ['...b...a........', '....cd..........', '..ab..cd........'],
  );
});

test(
  'every such atlas of the corpus has its frames, and two packings of one robot look alike',
  { skip },
  async (t) => {
    const { atlases } = JSON.parse(readFileSync(join(corpus, 'more-formats.json'), 'utf8'));
    const { game, show } = await spriteViewer(t, [192, 256], { assets: corpus });
    for (const { atlas, frames } of atlases)
      assert.equal((await game.assets.load(atlas)).frames.length, frames, atlas);
    const [trimmed, whole] = atlases.map(({ atlas }) => atlas);
    for (const name of game.assets.get(trimmed).frames) {
      const share = agreement(await show(`${trimmed}#${name}`), await show(`${whole}#${name}`));
      assert.ok(share >= 0.99, `${name}: ${share}`);
    }
  },
);

test('a fault has the line that it is on in the file', async (t) => {
  const game = await open(t, {});
  game.assets.supply('sheet.png', sheet);
  const refusals = [
    [
      'a.atlas',
      indented.replace('0, 1', '0, one'),
      'INVALID_ATLAS',
      /Value 2 in the xy of "run" must be a number, not "one"/,
      14,
    ],
    [
      'a.atlas',
      indented.replace('0, 1', '5, 1'),
      'INVALID_ATLAS',
      /"run_9" reaches to \(7, 2\), but "sheet.png" is only 2×2/,
      12,
    ],
    ['a.atlas', indented.replace('sheet.png', 'gone.png\npma: true'), 'LOAD_FAILED', /"gone\.png"/, 2],
    ['a.atlas', indented.replace('sheet.png', 'gone.png'), 'LOAD_FAILED', /gone\.png/, 2],
    ['a.xml', starling.replace('y="1" ', ''), 'INVALID_ATLAS', /The y of "run0009" is missing/, 4],
    ['a.xml', starling.replaceAll('SubTexture', 'sprite'), 'INVALID_ATLAS', /Export it for Starling/, 2],
  ];
  for (const [file, text, code, message, line] of refusals) {
    game.assets.supply(file, text);
    await assert.rejects(game.assets.load(file), engineError(code, message, { file, line }));
  }
});

test('text that is cut off or has wrong characters loads, or is refused by name', async (t) => {
  const game = await open(t, {});
  game.assets.supply('sheet.png', sheet);
  const random = seeded(2);
  const pick = (text) => Math.floor(random() * text.length);
  let refused = 0;
  for (let round = 0; round < (process.env.ORRERY_SOAK ? 30_000 : 600); round++) {
    const [file, text] = [
      ['a.atlas', indented],
      ['a.atlas', compact],
      ['a.xml', starling],
    ][round % 3];
    const at = pick(text);
    game.assets.release(file);
    game.assets.supply(file, text.slice(0, at) + (round % 2 ? '' : text[pick(text)] + text.slice(at + 1)));
    await game.assets.load(file, { type: 'atlas' }).catch((error) => {
      assert.ok(error instanceof EngineError && error.message.includes(file), error);
      refused++;
    });
  }
  assert.ok(refused > 200);
});

test("a font's page in 8-bit grey is coverage, and one with alpha is drawn as it is", async (t) => {
  const glyph = 'char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2';
  const page = Object.assign(new PNG(), {
    width: 2,
    height: 1,
    data: Buffer.from([255, 255, 255, 255, 0, 0, 0, 255]),
  });
  const drawn = [];
  for (const colorType of [0, 6]) {
    const { game } = await spriteViewer(t, [2, 1], { background: '#0000ff' });
    game.assets.supply('a.png', PNG.sync.write(page, { colorType }));
    game.assets.supply('a.fnt', `common lineHeight=1 alphaChnl=1\npage id=0 file="a.png"\n${glyph}`);
    await game.assets.load('a.fnt');
    game.scene.spawn({
      components: { BitmapText: { text: 'A', font: 'a.fnt', align: 'left', baseline: 'top' } },
    });
    drawn.push(
      pixelsOf(PNG.sync.read(Buffer.from(screenshot(game)))).map((pixel) => pixel.slice(0, 3).join()),
    );
  }
  assert.deepEqual(drawn, [
    ['255,255,255', '0,0,255'],
    ['255,255,255', '0,0,0'],
  ]);
});
