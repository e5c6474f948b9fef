import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EngineError } from 'orrery2d';
import { PNG } from 'pngjs';
import * as ase from '../../support/aseprite.js';
import { agreement, corpus, skip } from '../../support/corpus.js';
import { engineError, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { pixelsOf, spriteViewer } from '../../support/sprite-pictures.js';

const { cel, layer, spriteFile } = ase;
const [red, green, blue, white, clear] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
];

/** The pixels of each frame. */
async function drawn(t, frames, { size = [2, 2], ...options } = {}) {
  const { game, show } = await spriteViewer(t, size);
  game.assets.supply('a.aseprite', spriteFile(frames, { size, ...options }));
  const all = [];
  for (const frame of frames.keys()) all.push(pixelsOf(await show('a.aseprite', frame)));
  return all;
}

const firstPixels = async (...given) => (await drawn(...given)).map(([pixel]) => pixel);

test("every file of the corpus has its frames, and looks as Aseprite's export does", { skip }, async (t) => {
  const { aseprite } = JSON.parse(readFileSync(join(corpus, 'more-formats.json'), 'utf8'));
  for (const { file, frames, references } of aseprite) {
    const pictures = references.map((path) => PNG.sync.read(readFileSync(join(corpus, path))));
    const { width = 2, height = 2 } = pictures[0] ?? {};
    const { game, show } = await spriteViewer(t, [width, height], { assets: corpus });
    assert.equal((await game.assets.load(file)).frames.length, frames, file);
    for (const [frame, reference] of pictures.entries()) {
      const share = agreement(await show(file, frame), reference);
      assert.ok(share >= 0.99, `${file}, frame ${frame}: ${share}`);
    }
  }
});

test('each blend mode gives the colour that its formula does', async (t) => {
  const [under, over] = [
    [204, 102, 51, 255],
    [102, 153, 255, 255],
  ];
  const expected = {
    multiply: [82, 61, 51],
    screen: [224, 194, 255],
    overlay: [194, 122, 102],
    darken: [102, 102, 51],
    lighten: [204, 153, 255],
    dodge: [255, 255, 255],
    burn: [128, 0, 51],
    hardLight: [163, 133, 255],
    softLight: [196, 114, 114],
    difference: [102, 51, 204],
    exclusion: [143, 133, 204],
    hue: [80, 131, 233],
    saturation: [204, 102, 51],
    color: [80, 131, 233],
    luminosity: [226, 124, 73],
    addition: [255, 255, 255],
    subtract: [102, 0, 0],
    divide: [255, 170, 51],
  };
  const names = Object.keys(expected);
  const layers = [layer('Under'), ...names.map((name, index) => layer(name, { blend: index + 1 }))];
  const frames = names.map((_, index) => [
    ...(index === 0 ? layers : []),
    cel(0, [under]),
    cel(index + 1, [over]),
  ]);
  (await firstPixels(t, frames)).forEach((pixel, index) => {
    const isNear = expected[names[index]].every((channel, at) => Math.abs(channel - pixel[at]) <= 1);
    assert.ok(isNear, `${names[index]}: ${pixel}`);
  });
});

test('over a half-clear ground a blend mode counts in part, and a grey sprite has modes of its own', async (t) => {
  const blended = async (blend, under, over, depth) =>
    (
      await firstPixels(t, [[layer('Under'), layer('Over', { blend }), cel(0, [under]), cel(1, [over])]], {
        depth,
      })
    )[0];
  // Multiplying gives 0, and has the weight 0.4 + 0.6 × 0.4.
  assert.deepEqual(await blended(1, [0, 0, 0, 102], [250, 100, 0, 255], 32), [90, 36, 0, 255]);
  assert.deepEqual(await blended(12, [204, 255], [102, 255], 16), [102, 102, 102, 255], 'hue is normal');
  assert.deepEqual(
    await blended(16, [204, 255], [102, 255], 16),
    [143, 143, 143, 255],
    'addition is exclusion',
  );
});

test('in a file that composes groups, a z-index keeps a cel in its group, and passes a group as one layer', async (t) => {
  const layers = [
    layer('Low'),
    layer('Group', { type: 1 }),
    layer('A', { depth: 1 }),
    layer('B', { depth: 1 }),
  ];
  const frames = [
    [...layers, cel(0, [red]), cel(2, [green], { z: -5 })],
    [cel(0, [red], { z: 1 }), cel(2, [green]), cel(3, [blue])],
  ];
  assert.deepEqual(await firstPixels(t, frames), [red, blue]);
  assert.deepEqual(await firstPixels(t, frames, { flags: 3 }), [green, red]);
});

test('hidden layers, their children and reference layers are left out, and a z-index reorders a cel', async (t) => {
  const layers = [
    layer('Low'),
    layer('High'),
    layer('Hidden group', { type: 1, flags: 0 }),
    layer('Child', { depth: 1 }),
    layer('Reference', { flags: 65 }),
  ];
  const frames = [
    [...layers, cel(0, [red]), cel(1, [green], { isRaw: true }), cel(3, [blue]), cel(4, [blue])],
    [cel(0, [red], { z: 1 }), ase.linkedCel(1, 0)],
    [cel(0, [red]), cel(1, [white, blue], { x: -1, opacity: 51 })],
  ];
  assert.deepEqual(await firstPixels(t, frames), [green, red, [204, 0, 51, 255]]);
});

test("a group's opacity counts only in a file that composes groups, and then for the whole", async (t) => {
  const layers = [
    layer('Ground'),
    layer('Group', { type: 1, opacity: 51 }),
    layer('A', { depth: 1 }),
    layer('B', { depth: 1 }),
  ];
  const frames = [[...layers, cel(0, [red]), cel(2, [green]), cel(3, [blue])]];
  assert.deepEqual(await firstPixels(t, frames), [blue]);
  assert.deepEqual(await firstPixels(t, frames, { flags: 3 }), [[204, 0, 51, 255]]);
});

test('the transparent index is clear except in a background, and a later frame may change the palette', async (t) => {
  const first = [ase.palette([red, green]), layer('Back', { flags: 9 }), layer('Front')];
  const frames = [
    [...first, cel(0, [[1]]), cel(1, [[1], [1], [0], [1]], { width: 2, height: 2 })],
    [ase.palette([blue]), ase.linkedCel(1, 0)],
  ];
  assert.deepEqual(await drawn(t, frames, { depth: 8, transparent: 1 }), [
    [green, clear, red, clear],
    [clear, clear, blue, clear],
  ]);
});

test('tiles are flipped each way', async (t) => {
  const { x, y, diagonal } = ase.flips;
  const frames = [1 + x, 1 + y, 1 + diagonal, 1 + x + diagonal, 0].map((tile) => [ase.tilesCel(0, [tile])]);
  frames[0].unshift(ase.tileset([red, green, blue, white]), layer('Map', { type: 2 }));
  assert.deepEqual(await drawn(t, frames), [
    [green, red, white, blue],
    [blue, white, red, green],
    [red, blue, green, white],
    [blue, red, white, green],
    [clear, clear, clear, clear],
  ]);
});

const annotated = spriteFile(
  [
    [
      ase.palette([red]),
      ase.userData('The hero', [
        ['speed', 4, ase.i16(-3)],
        ['drops', 17, [ase.u32(1), ase.u16(13), ase.text('épée')]],
      ]),
      ase.tags(['idle', 0, 0], ['run', 1, 2, 2, 3]),
      ase.userData(''),
      ase.userData('fast'),
      layer('Body'),
      ase.userData('skin'),
      ase.slice('Head', [0, 1, 2, 1]),
      ase.userData('hit\nbox'),
      cel(0, [red, green]),
    ],
    [cel(0, [blue]), ase.userData('footstep')],
    [ase.linkedCel(0, 0)],
  ],
  { size: [2, 2], duration: 50 },
);

test('tags, durations, slices and user data come through', async (t) => {
  const game = await open(t, {});
  game.assets.supply('hero.ase', annotated);
  const { animations, slices, userData } = await game.assets.load('hero.ase#Head');
  assert.deepEqual(animations[1], { name: 'run', frames: [1, 2], direction: 'pingpong', repeat: 3 });
  assert.deepEqual(slices, [{ name: 'Head', x: 0, y: 1, width: 2, height: 1, data: 'hit\nbox' }]);
  assert.deepEqual(userData, [
    { of: 'sprite', name: '', text: 'The hero', properties: { speed: -3, drops: ['épée'] } },
    { of: 'tag', name: 'run', text: 'fast', properties: {} },
    { of: 'slice', name: 'Head', text: 'hit\nbox', properties: {} },
    { of: 'layer', name: 'Body', text: 'skin', properties: {} },
    { of: 'cel', name: 'Body', frame: 1, text: 'footstep', properties: {} },
  ]);
  const hero = game
    .createScene()
    .spawn({ components: { Sprite: { image: 'hero.ase' }, Animation: { clip: 'run' } } });
  game.step(4);
  assert.equal(hero.get('Sprite').frame, 2);
});

test('frames that do not fit one sheet go on to the next, in their order', async (t) => {
  const game = await open(t, {});
  game.assets.supply('wide.ase', spriteFile(Array(3).fill([]), { size: [2100, 2000] }));
  const { frames, images } = await game.assets.load('wide.ase');
  assert.deepEqual(
    [frames, images],
    [
      ['0', '1', '2'],
      ['wide.ase#sheet=0', 'wide.ase#sheet=1'],
    ],
  );
});

test('what is damaged or too large is refused with its place and cause', async (t) => {
  const game = await open(t, {});
  const huge = cel(0, Buffer.alloc(16), { width: 65535, height: 65535 });
  const refusals = [
    [
      Buffer.from('ASEF\0\x01\0\0 a palette'),
      'INVALID_ATLAS',
      /^bad\.ase: The file is not one of Aseprite's \(at byte 6\)/,
    ],
    [
      spriteFile([[layer('A')], [cel(0, [red], { height: 9 })]]),
      'INVALID_ATLAS',
      /Frame 2 has damaged pixels in an image of 1×9/,
    ],
    [
      spriteFile([[layer('A'), ase.linkedCel(0, 5)]]),
      'INVALID_ATLAS',
      /Frame 1 has a cel that is linked to a frame with none/,
    ],
    [
      spriteFile([[layer('Glow', { blend: 40 }), cel(0, [red])]]),
      'UNSUPPORTED',
      /"Glow" has the unknown blend mode 40/,
    ],
    [spriteFile([[], []], { size: [9000, 9000] }), 'LIMIT_EXCEEDED', /2 frames of 9000×9000/],
    [spriteFile([[layer('A'), huge]]), 'LIMIT_EXCEEDED', /cels have over/],
    [Buffer.alloc(0), 'LOAD_FAILED', /it is empty/],
  ];
  for (const [file, code, message] of refusals) {
    game.assets.supply('bad.ase', file);
    await assert.rejects(game.assets.load('bad.ase'), engineError(code, message, { file: 'bad.ase' }));
    assert.equal(game.assets.has('bad.ase'), false);
  }
});

test('a file that is cut off anywhere is refused, and one with wrong bytes loads or is refused by name', async (t) => {
  const game = await open(t, {});
  const load = async (file) => {
    game.assets.release('a.ase');
    game.assets.supply('a.ase', file);
    await game.assets.load('a.ase');
  };
  for (let length = 1; length < annotated.length; length++)
    await assert.rejects(
      load(annotated.subarray(0, length)),
      engineError('INVALID_ATLAS', /^a\.ase: .* is cut off/),
    );
  const random = seeded(1);
  const tiled = spriteFile([
    [ase.tileset([red, green, blue, white]), layer('Map', { type: 2 }), ase.tilesCel(0, [1])],
  ]);
  for (let round = 0; round < (process.env.ORRERY_SOAK ? 30_000 : 600); round++) {
    const file = Buffer.from(round % 3 ? annotated : tiled);
    for (let count = 0; count < 3; count++)
      file[12 + Math.floor(random() * (file.length - 12))] = random() * 256;
    await load(file).catch((error) =>
      assert.ok(error instanceof EngineError && /^a\.ase:/.test(error.message), error),
    );
  }
});
