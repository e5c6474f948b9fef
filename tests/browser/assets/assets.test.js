import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { art, openGame, writeArt } from '../../support/drawing.js';
import { writeFiles } from '../../support/scratch.js';
import { aseprite, png, serveFiles } from '../../support/assets/sheets.js';

const attempt = ({ game }, path) =>
  game.assets.load(path).then(
    ({ width }) => width,
    ({ code, message }) => `${code} ${message}`,
  );

test('odd names load in a page', async (t) => {
  const name = 'a b#1%20?é';
  const { url } = await serveFiles(t, {
    [`${name}/Hero.JSON`]: aseprite([1], { image: `sub\\${name.normalize('NFD')}.PNG` }),
    [`${name}/sub/${name}.png`]: png(11, 8),
  });
  const { stage } = await openGame(t, { size: [1, 1], assets: url });
  assert.equal(
    await stage.evaluate(
      async ({ game }, path) => (await game.assets.load(path)).size.x,
      `${name}/Hero.JSON`,
    ),
    11,
  );
});

test('failures in a page name their cause, and a retry passes by the cache', async (t) => {
  const cached = (bytes) => (_, response) =>
    response.writeHead(200, { 'cache-control': 'max-age=999' }).end(bytes);
  const files = {
    'cut.png': cached(png(5, 5).subarray(0, 60)),
    'huge.png': (_, response) =>
      response.writeHead(200, { 'content-length': 2 ** 30, 'content-type': 'image/png' }).write('x'),
  };
  const { url } = await serveFiles(t, files);
  const { stage } = await openGame(t, { size: [1, 1], assets: url });
  assert.equal(
    await stage.evaluate(attempt, 'gone.png'),
    `LOAD_FAILED Could not load "gone.png" (${url}gone.png): the server answered 404 Not Found.`,
  );
  assert.match(await stage.evaluate(attempt, 'huge.png'), /^LIMIT_EXCEEDED/);
  assert.match(await stage.evaluate(attempt, 'cut.png'), /cut off after 60 bytes/);
  files['cut.png'] = cached(png(5, 5));
  assert.equal(await stage.evaluate(attempt, 'cut.png'), 5);
});

test('a released image leaves the picture, and its successor is not drawn from a cache', async (t) => {
  writeArt('swap.png', ['WG']);
  const { draw } = await openGame(t, { size: [2, 1], load: ['swap.png'] });
  const tinted = await draw(({ scene }) => {
    scene.spawn({ components: { Sprite: { image: 'swap.png', origin: [0, 0], tint: '#ff0' } } });
  });
  assert.deepEqual(tinted.rows(), ['YG']);
  assert.deepEqual((await draw(({ game }) => game.assets.release('swap.png'))).rows(), ['..']);
  writeArt('swap.png', ['RW']);
  assert.deepEqual((await draw(({ game }) => game.assets.load('swap.png'))).rows(), ['RY']);
});

test('nothing holds on to a released image', async (t) => {
  writeArt('held.png', ['WG']);
  const { page, stage, draw } = await openGame(t, { size: [2, 1] });
  await draw(async ({ game, scene, notes }) => {
    notes.push(new WeakRef(await game.assets.load('held.png')));
    for (const batch of ['never', 'always']) {
      scene
        .createLayer(batch, { batch })
        .spawn({ components: { Sprite: { image: 'held.png', tint: '#ff0' } } });
    }
  });
  const isAlive = async () => {
    await page.requestGC();
    return stage.evaluate(({ notes }) => notes[0].deref() !== undefined);
  };
  assert.equal(await isAlive(), true);
  await stage.evaluate(({ game }) => game.assets.release('held.png'));
  assert.equal(await isAlive(), false);
});

test('a canvas, ImageData, an SVG and a blob become images', async (t) => {
  const { draw } = await openGame(t, { size: [4, 1] });
  const picture = await draw(async ({ game, scene }) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.fillStyle = '#f00';
    context.fillRect(0, 0, 1, 1);
    game.assets.supply('canvas', context.canvas);
    context.fillStyle = '#ff0';
    context.fillRect(0, 0, 1, 1);
    game.assets.supply('data', new ImageData(new Uint8ClampedArray([0, 255, 0, 255]), 1, 1));
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><rect width="1" height="1" fill="#00f"/></svg>';
    game.assets.supply('a.svg', svg);
    const blob = URL.createObjectURL(await context.canvas.convertToBlob());
    ['canvas', 'data', 'a.svg', blob].forEach((image, x) => scene.spawn({ image, position: [x + 0.5, 0.5] }));
    await game.assets.ready();
  });
  assert.deepEqual(picture.rows(), ['RGBY']);
});

test('a sound can be decoded, more than once', async (t) => {
  const header =
    'RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x04\0\0\0';
  writeFiles(art, { 'blip.wav': Buffer.from(`${header}\x80\xff\0\x80`, 'latin1') });
  const { stage } = await openGame(t, { size: [1, 1], load: ['blip.wav'] });
  const lengths = await stage.evaluate(async ({ game }) => {
    const audio = new OfflineAudioContext(1, 1, 8000);
    const decode = async () =>
      (await audio.decodeAudioData(game.assets.get('blip.wav').bytes.slice().buffer)).length;
    return [await decode(), await decode()];
  });
  assert.deepEqual(lengths, [4, 4]);
});

const monospace = ['dejavu/DejaVuSansMono.ttf', 'liberation/LiberationMono-Regular.ttf']
  .map((name) => `/usr/share/fonts/truetype/${name}`)
  .find(existsSync);

test('a font changes the text that names it, until it is released', { skip: !monospace }, async (t) => {
  writeFiles(art, { 'Pixel 2P.ttf': readFileSync(monospace) });
  const { draw, stage } = await openGame(t, { size: [200, 20] });
  const inkEnd = (picture) => Math.max(...picture.rows().map((row) => row.replace(/\.+$/, '').length));
  const fallback = await draw(({ scene }) => {
    const Text = { text: 'iiiiiiiiii', font: 'Pixel 2P', size: 20, align: 'left' };
    scene.spawn({ position: [0, 10], components: { Text } });
  });
  // Each letter of a monospace font is 0.6 em wide.
  const loaded = await draw(({ game }) => game.assets.load('Pixel 2P.ttf'));
  assert.ok(inkEnd(fallback) < 80 && inkEnd(loaded) > 110, `${inkEnd(fallback)}, then ${inkEnd(loaded)}`);
  assert.equal(inkEnd(await draw(({ game }) => game.assets.release('Pixel 2P.ttf'))), inkEnd(fallback));

  await stage.evaluate(({ game }) => game.assets.load('Pixel 2P.ttf', { family: 'Title' }));
  const byFile = await draw(
    ({ scene }) => void (scene.query('Text')[0].get('Text').fontFile = 'Pixel 2P.ttf'),
  );
  assert.equal(inkEnd(byFile), inkEnd(loaded));
  const families = () => stage.evaluate(() => [...document.fonts].map(({ family }) => family));
  assert.ok((await families()).includes('Title') && !(await families()).includes('Pixel 2P'));

  // A family cannot have a comma, but a file can.
  writeFiles(art, { 'Mono[wdth,wght].ttf': readFileSync(monospace) });
  const oddlyNamed = await draw(async ({ game, scene }) => {
    await game.assets.load('Mono[wdth,wght].ttf');
    scene.query('Text')[0].get('Text').fontFile = 'Mono[wdth,wght].ttf';
  });
  assert.equal(inkEnd(oddlyNamed), inkEnd(loaded));
  await stage.evaluate(({ game }) => game.destroy());
  assert.deepEqual(await families(), []);
});
