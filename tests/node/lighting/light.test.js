import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawCalls } from 'orrery2d/testing';
import { png } from '../../support/assets/sheets.js';
import { engineError, open } from '../../support/games.js';
import { addLight, whiteGame } from '../../support/lighting.js';

function assertClose(actual, expected, within = 2) {
  assert.ok(
    expected.every((level, index) => Math.abs(actual[index] - level) <= within),
    `${actual} is not ${expected}`,
  );
}

const square = (fill, more) => ({ Shape: { fill, size: [40, 40] }, ...more });

test('ambient multiplies the picture, can be tweened, and costs nothing while it is white', async (t) => {
  const { game, look } = await whiteGame(t);
  const scene = game.createScene();
  scene.spawn({ position: [80, 80], components: square('#ff8040') });
  const calls = drawCalls(game).length;
  addLight(scene, [0, 0], { radius: 10 });
  assert.equal(drawCalls(game).length, calls);
  scene.tween({ to: { ambient: '#8040ff' }, duration: 0.1 });
  game.step(7);
  assertClose(look()(80, 80), [128, 32, 64, 255]);
});

test('lights fade evenly to their radius, and add to each other and the ambient', async (t) => {
  const { game, look } = await whiteGame(t);
  const scene = game.createScene('cave', { ambient: '#000020' });
  addLight(scene, [40, 80], { radius: 80, falloff: 1, color: '#ff0000' });
  addLight(scene, [120, 80], { radius: 50, falloff: 1, color: '#008000', intensity: 3 });
  const at = look();
  const share = (x, y, centre, radius) =>
    Math.max(0, 1 - Math.hypot(x + 0.5 - centre, y + 0.5 - 80) / radius);
  for (let y = 0; y < 160; y += 7) {
    for (let x = 0; x < 160; x += 3)
      assertClose(at(x, y), [255 * share(x, y, 40, 80), Math.min(255, 384 * share(x, y, 120, 50)), 32]);
  }
});

test('a cone turns with its entity, bands are flat, and flicker leaves the game alone', async (t) => {
  const { game, look } = await whiteGame(t);
  const lamp = addLight(game.createScene('cave', { ambient: 'black' }), [80, 80], {
    cone: Math.PI / 2,
    coneSoftness: 0,
  });
  lamp.rotation = Math.PI / 2;
  let at = look();
  assert.deepEqual(
    [at(80, 120), at(115, 120), at(125, 120), at(80, 40)].map(([red]) => red),
    [255, 255, 0, 0],
  );
  Object.assign(lamp.get('Light'), { cone: 2 * Math.PI, radius: 60, falloff: 1, bands: 3 });
  at = look();
  assert.deepEqual([...new Set(Array.from({ length: 80 }, (_, x) => at(80 + x, 80)[0]))], [255, 170, 85, 0]);
  Object.assign(lamp.get('Light'), { bands: 0, flicker: 1 });
  const levels = Array.from({ length: 8 }, () => {
    game.step();
    const hash = game.hash();
    const [red] = look()(100, 80);
    assert.equal(game.hash(), hash);
    return red;
  });
  assert.ok(new Set(levels).size > 4);
});

test('light follows a zoomed, turned camera, and keeps to its half of a split screen', async (t) => {
  const { game, look } = await whiteGame(t, { pixelArt: false });
  const [cave, field] = [game.createScene('cave', { ambient: 'black' }), game.createScene('field')];
  addLight(cave, [1020, 1000], { radius: 5 });
  const camera = cave.createCamera({
    size: [80, 160],
    position: [1000, 1000],
    zoom: 2,
    rotation: Math.PI / 2,
  });
  const sections = [
    { camera, position: [40, 80] },
    { camera: field.createCamera({ size: [80, 160] }), position: [120, 80] },
  ];
  game.show(game.createScreen('both', { sections }));
  game.step();
  const at = look();
  assert.deepEqual(
    [at(40, 40), at(48, 40), at(52, 40), at(79, 80), at(80, 80)].map(([red]) => red),
    [255, 255, 0, 0, 255],
  );
});

for (const batch of ['never', 'always']) {
  test(`what glows keeps its colour and its place among what is lit, with batch "${batch}"`, async (t) => {
    const { game, look } = await whiteGame(t);
    game.assets.supply('white.png', png(40, 40));
    await game.assets.load('white.png');
    const scene = game.createScene('cave', { ambient: '#404040' });
    const sprite = (tint, more, blend) => ({ Sprite: { image: 'white.png', tint, blend }, ...more });
    scene
      .createLayer('sky', { lit: false, batch })
      .spawn({ position: [20, 20], components: sprite('#0000ff') });
    const ground = scene.createLayer('ground', { batch });
    ground.spawn({ position: [50, 20], components: sprite('#ff000080') });
    ground.spawn({
      parent: ground.spawn({ position: [20, 80], components: ['Glow'] }),
      components: square('#00ff00'),
    });
    ground.spawn({ position: [70, 80], components: sprite('#ff0000', { Glow: { amount: 0.5 } }) });
    ground.spawn({ position: [120, 80], components: sprite('#800000', { Glow: {} }, 'add') });
    ground.spawn({ position: [20, 110], components: square('#ff0000') });
    scene.createLayer('top', { lit: false }).spawn({ position: [140, 140], components: square('#ffff00') });
    const at = look();
    assertClose(at(10, 10), [0, 0, 255, 255]);
    assertClose(at(35, 10), [32, 0, 127, 255]);
    assertClose(at(20, 70), [0, 255, 0, 255]);
    assertClose(at(20, 95), [64, 0, 0, 255]);
    assertClose(at(70, 80), [160, 0, 0, 255]);
    assertClose(at(120, 80), [192, 64, 64, 255]);
    assertClose(at(140, 140), [255, 255, 0, 255]);
    assertClose(at(100, 140), [64, 64, 64, 255]);
  });
}

test('a clear canvas stays clear in the dark', async (t) => {
  const { game, look } = await whiteGame(t, { background: undefined });
  const scene = game.createScene('cave', { ambient: '#808080' });
  scene.spawn({ position: [20, 20], components: square('#00ff00', { Glow: {} }) });
  scene.spawn({ position: [80, 80], components: square('#ff0000') });
  const at = look();
  assert.deepEqual(
    [at(20, 20), at(80, 80), at(140, 140)],
    [
      [0, 255, 0, 255],
      [128, 0, 0, 255],
      [0, 0, 0, 0],
    ],
  );
});

test('a wrong radius is refused, and so is darkness without the module', async (t) => {
  const game = await open(t);
  const light = addLight(game.createScene(), [0, 0]).get('Light');
  for (const radius of [NaN, Infinity, -1, 20_000])
    assert.throws(() => (light.radius = radius), /Light\.radius/);
  assert.equal(light.radius, 400);
  game.scene.ambient = 'black';
  const small = await open(t, { modules: [] });
  const missing = engineError('MISSING_MODULE', /"lighting"/);
  assert.throws(() => (small.createScene().ambient = 'black'), missing);
  small.assets.supply('dark.json', JSON.stringify({ format: 'orrery-scene', version: 1, ambient: 'black' }));
  await assert.rejects(small.loadScene('dark.json'), missing);
});
