import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame, writeArt } from '../../support/drawing.js';

writeArt('dot.png', ['W']);

test('fullscreen keeps the shape and the pointer, and gives the page back', async (t) => {
  const { page, stage } = await openGame(t, { size: [200, 100] });
  const becomes = (on, width) =>
    page.waitForFunction(
      ([{ game, canvas }, on, width]) =>
        game.display.fullscreen === on && canvas.width === (width ?? innerWidth),
      [stage, on, width],
    );
  const style = await stage.evaluate(({ game, canvas }) => {
    game.display.fullscreen = true;
    return canvas.style.cssText;
  });
  await becomes(true);
  const [width, height, canvasHeight] = await stage.evaluate(({ canvas }) => [
    innerWidth,
    innerHeight,
    canvas.height,
  ]);
  assert.equal(canvasHeight, width / 2);
  await page.mouse.click(width / 4, height / 2 - width / 8);
  const pointer = await stage.evaluate(({ game }) => {
    game.step();
    game.display.fullscreen = false;
    return [game.input.pointer.x, game.input.pointer.y];
  });
  assert.deepEqual(pointer, [50, 25]);
  await becomes(false, 200);
  assert.equal(await stage.evaluate(({ canvas }) => canvas.style.cssText), style);
});

test('a request for fullscreen that is refused is made again at the next gesture', async (t) => {
  const { page, stage } = await openGame(t, { size: [200, 100] });
  await stage.evaluate(({ game, canvas }) => {
    canvas.requestFullscreen = () => Promise.reject(new TypeError('No gesture'));
    game.display.fullscreen = true;
    delete canvas.requestFullscreen;
  });
  await page.keyboard.press('a');
  await page.waitForFunction(({ game }) => game.display.fullscreen, stage);
});

test('the figures count what is in view, and the overlay shows without changing them', async (t) => {
  const { page, draw, stage } = await openGame(t, {
    size: [300, 200],
    load: ['dot.png'],
    background: '#00f',
  });
  const counts = () =>
    stage.evaluate(({ game }) => {
      const { entities, bodies, sprites, drawCalls, batches } = game.display.stats;
      return { entities, bodies, sprites, drawCalls, batches };
    });
  const plain = await draw(({ scene }) => {
    for (const x of [250, 260, 9000]) scene.spawn({ image: 'dot.png', position: [x, 150] });
    scene.spawn({ components: { Shape: { stroke: 'red' }, Body: {} } }, { position: [250, 50] });
  });
  const expected = { entities: 4, bodies: 1, sprites: 2, drawCalls: 4, batches: 0 };
  assert.deepEqual(await counts(), expected);
  const overlaid = await draw(({ game }) => void (game.display.overlay = true));
  assert.deepEqual([plain.letter(1, 1), overlaid.letter(1, 1), overlaid.letter(200, 1)], ['B', '?', 'B']);
  assert.deepEqual(await counts(), expected);

  await stage.evaluate(({ game }) => game.start());
  await page.waitForFunction(({ game }) => game.tick > 5, stage);
  const { fps, frameTime, worstFrameTime } = await stage.evaluate(({ game }) => game.display.stats);
  assert.ok(frameTime > 0 && worstFrameTime >= frameTime - 1e-9 && Math.abs(fps * frameTime - 1000) < 1e-6);
});
