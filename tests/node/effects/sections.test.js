import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blackGame, look } from '../../support/effects.js';

const box = (fill, size) => ({ Shape: { fill, size } });

function assertNear(actual, expected, tolerance = 1) {
  const isNear = expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance);
  assert.ok(isNear, `${actual.join()} is not ${expected.join()}`);
}

for (const [fields, expected] of [
  [{ brightness: 0.5 }, [100, 50, 0]],
  [{ contrast: 0.5 }, [163.75, 113.75, 63.75]],
  [{ saturation: 0 }, [114.1, 114.1, 114.1]],
  [{ hue: '180deg' }, [28.2, 128.2, 228.2]],
  [{ tint: '#ff8000' }, [200, 50, 0]],
]) {
  test(`grading by ${Object.keys(fields)[0]}`, async (t) => {
    const { game, add } = await blackGame(t, [5, 3]);
    add([0, 0], { ...box('rgb(200, 100, 0)', [20, 20]), SectionEffects: fields });
    assertNear(look(game).at(4, 2), expected);
  });
}

for (const blur of [1, 2.5, 7]) {
  test(`a blur of ${blur} spreads an edge as a Gaussian does`, async (t) => {
    const { game, add } = await blackGame(t, [81, 9]);
    add([0, 0], { ...box('white', [80, 80]), SectionEffects: { blur } });
    const weights = Array.from({ length: 201 }, (_, i) => Math.exp(-((i - 100) ** 2) / (2 * blur * blur)));
    const sum = (list) => list.reduce((a, b) => a + b);
    const { at } = look(game);
    for (let x = 0; x <= 80; x++)
      assertNear(at(x, 8), [(255 * sum(weights.slice(0, 140 - x))) / sum(weights)], 6);
  });
}

test('only what is bright blooms', async (t) => {
  const { game, add } = await blackGame(t, [60, 20]);
  add([10, 10], box('white', [8, 20]));
  add([50, 10], { ...box('#999', [8, 20]), SectionEffects: { bloom: 1, bloomRadius: 2 } });
  const { at } = look(game);
  // The Gaussian's tail past a quarter of a deviation is 40%.
  assertNear(at(14, 10), [102, 102, 102], 4);
  assert.deepEqual(
    [at(45, 10), at(50, 10)],
    [
      [0, 0, 0],
      [153, 153, 153],
    ],
  );
});

test('a vignette covers the corners and leaves the middle', async (t) => {
  const { game, add } = await blackGame(t, [101, 51]);
  add([0, 0], { ...box('white', [400, 400]), SectionEffects: { vignette: 1, vignetteColor: 'red' } });
  const { at } = look(game);
  assert.deepEqual(at(50, 25), [255, 255, 255]);
  for (const corner of [at(0, 0), at(100, 50)]) assertNear(corner, [255, 0, 0]);
});

test('pixelation averages each block', async (t) => {
  const { game, add } = await blackGame(t, [5, 2]);
  add([0, 0], { ...box('#c80000', [6, 4]), SectionEffects: { pixelate: 2 } });
  const { at } = look(game);
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((x) => at(x, 1)[0]),
    [200, 200, 100, 100, 0],
  );
});

test("with a camera, only that camera's half of a split screen changes", async (t) => {
  const { game, scene, add } = await blackGame(t, [8, 1]);
  const [left, right] = [0, 1].map(() => scene.createCamera({ size: [4, 1], position: [0, 0] }));
  const sections = [
    { camera: left, position: [2, 0.5] },
    { camera: right, position: [6, 0.5] },
  ];
  game.show(game.createScreen('split', { sections }));
  add([0, 0], { ...box('white', [20, 20]), SectionEffects: { camera: right, tint: 'red', blur: 3 } });
  game.step();
  assert.deepEqual(look(game).rows, ['WWWWRRRR']);
});

test('a turned section changes nothing outside itself', async (t) => {
  const { game, scene, add } = await blackGame(t, [20, 20], {}, { background: 'white' });
  const camera = scene.createCamera({ size: [12, 12], position: [0, 0] });
  game.show(game.createScreen('turned', { sections: [{ camera, rotation: '45deg' }] }));
  add([0, 0], { SectionEffects: { tint: 'red' } });
  game.step();
  const { at } = look(game);
  assert.deepEqual(
    [at(10, 10), at(3, 3)],
    [
      [255, 0, 0],
      [255, 255, 255],
    ],
  );
});

test('a radius that is not finite is refused by name', async (t) => {
  const { add } = await blackGame(t, [4, 4]);
  const effects = add([0, 0], { SectionEffects: {} }).get('SectionEffects');
  for (const field of ['blur', 'bloomRadius', 'vignetteRadius']) {
    for (const value of [NaN, Infinity])
      assert.throws(() => (effects[field] = value), new RegExp(`SectionEffects\\.${field}`));
  }
  assert.equal(effects.bloomRadius, 6);
});
