import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame, drawCalls } from 'orrery2d/testing';
import { scratchFolder } from '../../support/scratch.js';
import { aseprite, gameWith, png } from '../../support/assets/sheets.js';

/** The frames of each animation, in a sheet with these frames and these tags as [name, from, to]. */
async function clipsOf(t, names, tags) {
  const frameTags = tags.map(([name, from, to]) => ({ name, from, to }));
  const sheet = aseprite(
    names.map(() => 100),
    { frameTags },
  );
  names.forEach((name, index) => (sheet.frames[index].filename = `${name}.aseprite`));
  const { assets } = await gameWith(t, { 'hero.json': sheet, 'hero.png': png(8 * names.length, 8) });
  const { animations } = await assets.load('hero.json');
  return Object.fromEntries(animations.map(({ name, frames }) => [name, [...frames]]));
}

const exports = {
  'several sprites': [
    ['hero 0', 'hero 1', 'rock', 'bat 0', 'bat 1', 'bat 2'],
    [
      ['run', 0, 1],
      ['fly', 0, 1],
      ['fall', 2, 2],
    ],
    { run: [0, 1], fly: [3, 4], fall: [5] },
  ],
  'several sprites, split by layers': [
    ['hero (Body) 0', 'hero (Body) 1', 'hero (Hat) 0', 'hero (Hat) 1', 'bat (Body) 0', 'bat (Body) 1'],
    [
      ['run', 0, 1],
      ['fly', 0, 1],
    ],
    { run: [0, 1], fly: [4, 5] },
  ],
  'one sprite with two tags on the same frames': [
    ['hero 0', 'hero 1'],
    [
      ['run', 0, 1],
      ['walk', 0, 1],
    ],
    { run: [0, 1], walk: [0, 1] },
  ],
  'only one tag': [
    ['h #run 0', 'h #run 1'],
    [
      ['idle', 0, 1],
      ['run', 2, 3],
    ],
    { run: [0, 1] },
  ],
  'only the first tag': [
    ['h #idle 0', 'h #idle 1'],
    [
      ['idle', 0, 1],
      ['run', 2, 3],
    ],
    { idle: [0, 1] },
  ],
  'tags that overlap, split': [
    ['h #all 0', 'h #all 1', 'h #all 2', 'h #end 0', 'h #end 1'],
    [
      ['all', 0, 2],
      ['end', 1, 2],
    ],
    { all: [0, 1, 2], end: [3, 4] },
  ],
  'frames that are named after their tags': [
    ['idle 0', 'run 0', 'run 1', 'run 2', 'run 3'],
    [
      ['idle', 0, 0],
      ['run', 1, 3],
    ],
    { idle: [0], run: [1, 2, 3] },
  ],
};
for (const [kind, [names, tags, clips]] of Object.entries(exports)) {
  test(`each tag plays its own frames in an export of ${kind}`, async (t) => {
    assert.deepEqual(await clipsOf(t, names, tags), clips);
  });
}

test('the cells of a split grid are all drawn at the entity', async (t) => {
  const sheet = aseprite([100, 100, 100]);
  sheet.frames.forEach(({ spriteSourceSize }, index) => (spriteSourceSize.x = 8 * index));
  const assets = scratchFolder(t, { 'hero.json': sheet, 'hero.png': png(24, 8) });
  const game = await createTestGame({ assets, draws: true });
  t.after(() => game.destroy());
  await game.assets.load('hero.json');
  const scene = game.createScene();
  for (const frame of [0, 1, 2])
    scene.spawn({ position: [50, 50], components: { Sprite: { image: 'hero.json', frame } } });
  const lefts = drawCalls(game, 'drawImage').map(({ args }) => args[5]);
  assert.deepEqual(lefts, [46, 46, 46]);
});
