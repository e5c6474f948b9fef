import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { corpus, skip } from '../../support/corpus.js';
import { art, openGame, paintArt, writeArt } from '../../support/drawing.js';
import { writeFiles } from '../../support/scratch.js';
import { rect } from '../../support/assets/sheets.js';

const [red, green, blue, yellow] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 0, 255],
];

/** Draws `components` with the entity at `position`, in place of what was there. */
const show = ({ scene }, [components, position = [0, 0]]) => {
  scene.find('It')?.destroy();
  scene.spawn({ name: 'It', position, components });
};

async function openAtlas(t, size, name, atlas, options) {
  writeFiles(art, { [name]: atlas });
  return openGame(t, { size, load: [name], ...options });
}

test('a trimmed frame is flipped within its source size', async (t) => {
  paintArt('trimmed.png', 20, 1, (x) => (x === 0 ? red : green));
  const frames = [
    { frame: rect(0, 0, 20, 1), spriteSourceSize: rect(10, 0, 20, 1), sourceSize: { w: 64, h: 1 } },
  ];
  const { draw } = await openAtlas(t, [64, 1], 'trimmed.json', { frames });
  const row = async (flipX) =>
    (await draw(show, [{ Sprite: { image: 'trimmed.json', flipX } }, [32, 0.5]])).rows()[0];
  assert.equal(await row(false), `${'.'.repeat(10)}R${'G'.repeat(19)}${'.'.repeat(34)}`);
  assert.equal(await row(true), `${'.'.repeat(34)}${'G'.repeat(19)}R${'.'.repeat(10)}`);
});

test('a 37×58 frame marked as rotated is sampled as 58×37 and drawn upright', async (t) => {
  const upright = (x, y) => [x * 6, y * 4, 200, 255];
  paintArt('turned.png', 70, 70, (x, y) =>
    x >= 2 && x < 60 && y >= 3 && y < 40 ? upright(y - 3, 59 - x) : yellow,
  );
  const frames = { a: { frame: rect(2, 3, 37, 58), rotated: true, pivot: { x: 0, y: 0 } } };
  const { draw } = await openAtlas(t, [60, 60], 'turned.json', { frames });
  const picture = await draw(show, [{ Sprite: { image: 'turned.json#a' } }]);
  for (let y = 0; y < 60; y++) {
    for (let x = 0; x < 60; x++)
      assert.deepEqual(picture.at(x, y), x < 37 && y < 58 ? upright(x, y) : [0, 0, 0, 255]);
  }
});

test('a tinted sprite shows each new frame tinted', async (t) => {
  writeArt('tinted.png', ['WGBW']);
  const { draw } = await openAtlas(t, [2, 1], 'tinted.json', { image: 'tinted.png', frameSize: [2, 1] });
  const components = { Sprite: { image: 'tinted.json', tint: '#ff0' }, Animation: {} };
  assert.deepEqual((await draw(show, [components, [1, 0.5]])).rows(), ['YG']);
  assert.deepEqual((await draw(({ game }) => game.step(6))).rows(), ['.Y']);
});

test('a grid sheet skips its margin and spacing', async (t) => {
  writeArt('spaced.png', ['WWWWWW', 'WRRWGG', 'WWWWWW', 'WBBWYR']);
  const sheet = { image: 'spaced.png', frameSize: [2, 1], margin: 1, spacing: 1, pivot: [0, 0] };
  const { draw } = await openAtlas(t, [3, 1], 'spaced.json', sheet);
  assert.deepEqual((await draw(show, [{ Sprite: { image: 'spaced.json', frame: 3 } }])).rows(), ['YR.']);
});

test('a frame packed at half scale is drawn at full size, about its anchor', async (t) => {
  writeArt('half.png', ['RG']);
  const a = {
    frame: rect(0, 0, 2, 1),
    spriteSourceSize: rect(1, 0, 2, 1),
    sourceSize: { w: 3, h: 1 },
    anchor: { x: 1, y: 1 },
  };
  const { draw } = await openAtlas(t, [7, 3], 'half.json', { frames: { a }, meta: { scale: '0.5' } });
  const picture = await draw(show, [{ Sprite: { image: 'half.json' } }, [6, 2]]);
  assert.deepEqual(picture.rows(), ['..RRGG.', '..RRGG.', '.......']);
});

test("Aseprite's inner padding is not part of the picture", async (t) => {
  writeArt('padded.png', ['WWWW', 'WRGW', 'WWWW']);
  const frames = [
    { frame: rect(0, 0, 4, 3), spriteSourceSize: rect(0, 0, 2, 1), sourceSize: { w: 2, h: 1 } },
  ];
  const { draw } = await openAtlas(t, [3, 2], 'padded.json', { frames });
  assert.deepEqual((await draw(show, [{ Sprite: { image: 'padded.json', origin: [0, 0] } }])).rows(), [
    'RG.',
    '...',
  ]);
});

test('nine-slice borders come from a slice, scale9Borders or borders', async (t) => {
  writeArt('panel.png', ['WRGRR', 'WBYBB', 'WRGRR']);
  const frame = rect(1, 0, 4, 3);
  const key = { frame: 0, bounds: frame, center: rect(1, 1, 1, 1), pivot: { x: 0, y: 0 } };
  const { draw } = await openAtlas(t, [6, 4], 'panel.json', {
    frames: {
      all: { frame: rect(0, 0, 5, 3) },
      phaser: { frame, pivot: { x: 0, y: 0 }, scale9Borders: rect(1, 1, 1, 1) },
      pixi: { frame, anchor: { x: 0, y: 0 }, borders: { left: 1, top: 1, right: 2, bottom: 1 } },
    },
    meta: { slices: [{ name: 'slice', keys: [key] }] },
  });
  for (const name of ['slice', 'phaser', 'pixi']) {
    const picture = await draw(show, [
      { Sprite: { image: `panel.json#${name}`, size: [6, 4] }, NineSlice: {} },
    ]);
    assert.deepEqual(picture.rows(), ['RGGGRR', 'BYYYBB', 'BYYYBB', 'RGGGRR'], name);
  }
});

test('columns cut one frame of an atlas into a grid', async (t) => {
  paintArt('strip.png', 1, 4, (_, y) => [yellow, red, green, blue][y]);
  const frames = { strip: { frame: rect(0, 1, 3, 1), rotated: true } };
  const { draw } = await openAtlas(t, [2, 1], 'strip.json', { frames });
  const Sprite = { image: 'strip.json#strip', columns: 3, frame: 2, origin: [0, 0] };
  assert.deepEqual((await draw(show, [{ Sprite }])).rows(), ['B.']);
});

test("the corpus's frames show the pixels of their sheets", { skip }, async (t) => {
  const { draw } = await openGame(t, { size: [400, 400], background: undefined });
  for (const entry of JSON.parse(readFileSync(join(corpus, 'atlases.json'), 'utf8'))) {
    const [text, bytes] = [entry.atlas, entry.image].map((path) => readFileSync(join(corpus, path)));
    const { frames, meta } = JSON.parse(text);
    const image = entry.atlas.replaceAll('/', '-');
    writeFiles(art, { [image]: { frames, meta: { image: `${image}.png` } }, [`${image}.png`]: bytes });
    await draw(({ game }, path) => game.assets.load(path), image);
    const sheet = PNG.sync.read(bytes);
    for (const [index, { frame, rotated, spriteSourceSize: trim }] of Object.values(frames)
      .slice(0, 5)
      .entries()) {
      const picture = await draw(show, [{ Sprite: { image, frame: index, origin: [0, 0] } }]);
      let compared = 0;
      for (let y = 0; y < Math.min(frame.h, 400 - trim.y); y++) {
        for (let x = 0; x < Math.min(frame.w, 400 - trim.x); x++) {
          const [u, v] = rotated ? [frame.h - 1 - y, x] : [x, y];
          const at = ((frame.y + v) * sheet.width + frame.x + u) * 4;
          if (sheet.data[at + 3] < 255) continue;
          assert.equal(
            String(picture.at(trim.x + x, trim.y + y)),
            sheet.data.subarray(at, at + 4).join(),
            meta.image,
          );
          compared++;
        }
      }
      assert.ok(compared > 0, meta.image);
    }
  }
});
