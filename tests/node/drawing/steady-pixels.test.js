// In pixel art, things that keep their distance in the world keep it on the screen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { engineError, open } from '../../support/games.js';

const [width, height] = [160, 90];
const colors = { red: 0xff0000ff, lime: 0xff00ff00, blue: 0xffff0000 };

async function stage(t, options) {
  const canvas = createCanvas(width, height);
  const game = await open(t, {
    canvas,
    size: [width, height],
    pixelArt: true,
    background: '#000',
    ...options,
  });
  const scene = game.createScene('level');
  const box = (fill, position, size = [4, 4], components = {}, more = {}) =>
    scene.spawn({ position, components: { Shape: { fill, size }, ...components } }, more);
  /** Draws, and gives the top left pixel of each colour. */
  const look = () => {
    game.render();
    const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, width, height).data.buffer);
    const cornerOf = (at) => (at < 0 ? undefined : { x: at % width, y: Math.floor(at / width) });
    return Object.fromEntries(
      Object.entries(colors).map(([name, rgba]) => [name, cornerOf(pixels.indexOf(rgba))]),
    );
  };
  const film = (frames, between = () => game.step()) => [
    look(),
    ...Array.from({ length: frames }, (_, frame) => (between(frame), look())),
  ];
  return { game, scene, box, look, film };
}

const distinct = (frames, measure) => [...new Set(frames.map(measure))];
const gap = ({ red, lime }) => `${lime.x - red.x}, ${lime.y - red.y}`;

function assertKeepsGap(frames) {
  assert.equal(distinct(frames, gap).length, 1, `The gap was ${distinct(frames, gap).join(' and ')}.`);
}

/** It goes one way only, and does get somewhere. */
function assertGlides(values) {
  const steps = values.slice(1).map((value, index) => Math.sign(value - values[index]));
  assert.equal(new Set(steps.filter(Boolean)).size, 1, `It went ${values.join(' ')}.`);
}

for (const zoom of [1, 2, 1.5]) {
  test(`scenery keeps its distance as the camera pans, at zoom ${zoom}`, async (t) => {
    const { game, scene, box, film } = await stage(t);
    box('red', [70, 40]);
    box('lime', [90.4, 50.7], [3, 3]);
    scene.camera.zoom = zoom;
    const frames = film(60, () => {
      scene.camera.position = [scene.camera.position.x + 0.3, scene.camera.position.y + 0.17];
      game.step();
    });
    assertKeepsGap(frames);
    assertGlides(frames.map(({ red }) => red.x));
  });

  test(`a formation keeps its shape, at zoom ${zoom} and between ticks`, async (t) => {
    const { game, scene, box, film } = await stage(t);
    const motion = { Motion: { velocity: [19, -7] } };
    box('red', [60.2, 50.9], [1, 1], motion);
    box('lime', [70.6, 55.3], [4, 4], motion);
    scene.camera.zoom = zoom;
    const frames = film(140, () => game.advance(1 / 144));
    assertKeepsGap(frames);
    assertGlides(frames.map(({ red }) => red.x));
  });
}

for (const offset of [0, 10.4]) {
  test(`a followed hero stays on its pixel while the scenery glides, at an offset of ${offset}`, async (t) => {
    const { game, scene, box, film } = await stage(t);
    const hero = box('blue', [80, 20], [5, 5], { Motion: { velocity: [0, 0] } });
    box('red', [100, 40]);
    box('lime', [120.4, 50]);
    scene.camera.follow(hero, { offset: [offset, 0] });
    game.step();
    hero.get('Motion').velocity = [18, 0];
    const frames = film(140, () => game.advance(1 / 144));
    assert.equal(distinct(frames, ({ blue }) => blue.x).length, 1);
    assertKeepsGap(frames);
    assertGlides(frames.map(({ red }) => red.x));
  });
}

test('a hero that a smoothed camera trails does not tremble, and nor does what it carries', async (t) => {
  const { game, scene, box, film } = await stage(t);
  const hero = box('red', [80, 45], [4, 4], { Motion: { velocity: [37, 0] } });
  box('lime', [6.4, 0.5], [2, 2], {}, { parent: hero });
  box('blue', [155, 10]);
  scene.camera.follow(hero, { smoothing: 0.3 });
  game.step();
  const frames = film(120);
  assertGlides(frames.map(({ red }) => red.x));
  assertGlides(frames.map(({ blue }) => blue.x));
  assertKeepsGap(frames);
});

test('what is moved by hand stays with a camera that is, through frames in which nothing moves', async (t) => {
  const { scene, box, film } = await stage(t);
  const hero = box('red', [40.6, 45]);
  box('lime', [120, 45]);
  const frames = film(90, (frame) => {
    if (frame % 3 !== 0) return;
    hero.position.x += 0.3;
    scene.camera.position.x += 0.3;
  });
  assert.equal(distinct(frames, ({ red }) => red.x).length, 1);
  assertGlides(frames.map(({ lime }) => lime.x));
});

for (const rider of ['Character', 'Body']) {
  test(`a ${rider} keeps its place on a moving platform, which a camera follows`, async (t) => {
    const { game, scene, box, film } = await stage(t);
    scene.gravity = [0, 600];
    const moves = { Collider: { friction: 1 }, Motion: { velocity: [17, -5] } };
    box('red', [2080, 60], [40, 4], moves);
    const hero = box('lime', [2090.4, 53], [6, 6], { [rider]: {}, Collider: { friction: 1 } });
    box('blue', [2150, 20]);
    scene.camera.follow(hero);
    game.step(60);
    const frames = film(120);
    assertKeepsGap(frames);
    assertGlides(frames.map(({ blue }) => blue.x));
  });
}

test('what moves alone, or has come to rest, is drawn where it is', async (t) => {
  const { game, box, look } = await stage(t);
  const lone = box('blue', [20.3, 20], [3, 3], { Motion: { velocity: [23, 0] } });
  const pair = [box('red', [20.3, 40]), box('lime', [40.9, 40])];
  for (let frame = 0; frame < 30; frame++) {
    for (const each of pair) each.position.x += 0.35;
    game.step();
    const { blue, lime } = look();
    assert.equal(blue.x, Math.floor(lone.position.x - 1.5 + 1e-4));
    assert.ok(Math.abs(lime.x - Math.floor(pair[1].position.x - 2)) <= 1);
  }
  game.step();
  const { red, lime } = look();
  assert.deepEqual(
    [red.x, lime.x],
    pair.map(({ position }) => Math.floor(position.x - 2)),
  );
});

test('the middle of the picture does not wobble while the camera zooms', async (t) => {
  const { game, scene, box, film } = await stage(t);
  box('red', [1003, 1002], [2, 2]);
  scene.camera.position = [1000.4, 1000];
  const zoomIn = () => {
    scene.camera.zoom += 0.037;
    game.step();
  };
  film(2, zoomIn);
  assertGlides(film(60, zoomIn).map(({ red }) => red.x));
});

test('drawnAt gives a hook, a renderer and a frame the very pixel that another entity is on', async (t) => {
  const { game, scene, box, look } = await stage(t);
  const far = scene.createLayer('far', { parallax: 0.5 });
  const target = box('red', [70.3, 40.6], [2, 2], { Motion: { velocity: [47, 13] } }, { layer: far });
  let painter;
  const mark = (who, ctx) => {
    if (painter !== who) return;
    const { x, y } = ctx.getTransform().transformPoint(target.drawnAt([0, 4]));
    ctx.resetTransform();
    ctx.fillStyle = 'lime';
    ctx.fillRect(Math.round(x), Math.round(y), 1, 1);
  };
  game.defineComponent('Marker', { draw: (_entity, ctx) => mark('hook', ctx) });
  scene.spawn({
    position: [30.5, 20],
    rotation: 1,
    components: { Marker: {}, Motion: { velocity: [-20, 9] } },
  });
  const sections = [{ scene }, { camera: scene.camera, renderer: (ctx) => mark('renderer', ctx) }];
  game.show(game.createScreen('play', { sections, frame: (ctx) => mark('frame', ctx) }));
  scene.camera.shake({ strength: 6, duration: 5 });
  for (painter of ['hook', 'renderer', 'frame']) {
    const frames = Array.from({ length: 40 }, () => (game.advance(1 / 144), look()));
    assert.deepEqual(distinct(frames, gap), ['1, 5'], painter);
  }
});

test('drawnAt takes a section, is null for a scene that is not shown, and is refused outside drawing', async (t) => {
  const { game, scene, box } = await stage(t);
  const [shown, hidden] = [box('red', [100, 45]), game.createScene('other').spawn()];
  let found;
  const screen = game.createScreen('play', {
    sections: [{ scene }, { camera: scene.camera, position: [20, 10], scale: 0.25 }],
    frame: () => (found = [shown.drawnAt(), shown.drawnAt([0, 0], screen.sections[1]), hidden.drawnAt()]),
  });
  game.show(screen);
  game.step();
  game.render();
  assert.deepEqual(found, [{ x: 100, y: 45 }, { x: 25, y: 10 }, null]);
  assert.throws(() => shown.drawnAt(), engineError('INVALID_OPERATION', /only in a draw hook/));
});
