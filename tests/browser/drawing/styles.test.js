import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame, writeArt } from '../../support/drawing.js';
import { assertNear } from '../../support/games.js';

writeArt('tall.png', ['R', 'R', 'R', 'R']);
writeArt('stripes.png', ['RG']);

test('gradients fill and outline a shape, over its own box', async (t) => {
  const { draw, stage } = await openGame(t, { size: [100, 90] });
  const picture = await draw(({ scene }) => {
    const put = (Shape, position) => void scene.spawn({ components: { Shape } }, { position });
    const across = { from: [0, 0], to: [1, 0] };
    put(
      { size: [100, 10], fillGradient: { colors: ['red', 'lime', 'blue'], stops: [0, 0.205, 1], ...across } },
      [50, 5],
    );
    put(
      { kind: 'circle', radius: 20, fillGradient: { type: 'radial', colors: ['white', 'transparent'] } },
      [20, 40],
    );
    const points = [
      [50, 0],
      [60, 0],
      [60, 40],
      [50, 40],
    ];
    put({ kind: 'polygon', points, fillGradient: ['red', 'blue'] }, [0, 20]);
    const strokeGradient = { colors: ['red', 'red', 'blue', 'blue'], stops: [0, 0.5, 0.5, 1], ...across };
    put({ size: [40, 10], fill: 'yellow', strokeGradient, strokeWidth: 4 }, [50, 75]);
  });
  assertNear(picture.at(20, 5), [0, 255, 0, 255], 2);
  assertNear(picture.at(60, 5), [0, 127, 128, 255], 3);
  assertNear(picture.at(30, 40), [121, 121, 121, 255], 3);
  assertNear(picture.at(55, 30), [188, 0, 67, 255], 3);
  assert.deepEqual([picture.letter(30, 75), picture.letter(50, 75), picture.letter(70, 75)], ['R', 'Y', 'B']);

  const refusals = await stage.evaluate(({ scene }) =>
    [['red'], ['red', 'bleu'], { colours: [] }, { colors: ['red', 'blue'], stops: [1, 0] }].map(
      (fillGradient) => {
        try {
          return scene.spawn({ components: { Shape: { fillGradient } } });
        } catch (error) {
          return error.message;
        }
      },
    ),
  );
  const expected = [/from 2 to 32 colours/, /colors\[1\] must be a colour/, /mean "colors"/, /rising order/];
  for (const [i, pattern] of expected.entries()) assert.match(refusals[i], pattern);
});

test("a backdrop's gradient fills each section, wherever its camera is", async (t) => {
  const { draw } = await openGame(t, { size: [2, 6] });
  const picture = await draw(({ game, scene }) => {
    const gradient = { colors: ['red', 'red', 'blue', 'blue'], stops: [0, 0.5, 0.5, 1] };
    scene.spawn({ components: { Backdrop: { gradient } } });
    const section = (height, y, far) => ({
      camera: scene.createCamera({ size: [2, height], position: [far, far] }),
      position: [1, y],
    });
    game.show(game.createScreen('two', { sections: [section(2, 1, 0), section(4, 4, 1e6)] }));
    game.step();
  });
  assert.deepEqual(picture.rows(), ['RR', 'BB', 'RR', 'RR', 'BB', 'BB']);
});

test('a layer sorts by y or by the bottom edge, under z, and children go with their parent', async (t) => {
  const { draw, stage } = await openGame(t, { size: [1, 5], load: ['tall.png'] });
  const column = async (change) => (await draw(change)).rows().join('');
  const unsorted = await column(({ scene }) => {
    const box = (fill) => ({ components: { Shape: { size: [1, 1], fill } } });
    const mouse = scene.spawn(box('lime'), { name: 'mouse', position: [0.5, 2.5] });
    scene.spawn(box('blue'), { parent: mouse, position: [0, -2] });
    scene.spawn({ image: 'tall.png', position: [0.5, 2] });
  });
  assert.equal(unsorted, 'RRRR.');
  assert.equal(await column(({ scene }) => void (scene.layers[0].sort = 'y')), 'BRGR.');
  assert.equal(await stage.evaluate(({ game }) => game.input.pick([0.5, 2.5]).entity.name), 'mouse');
  assert.equal(await column(({ scene }) => void (scene.layers[0].sort = 'bottom')), 'RRRR.');
  assert.equal(await column(({ scene }) => void (scene.find('mouse').position.y = 4.5)), 'RRBRG');
  assert.equal(await column(({ scene }) => void (scene.find('mouse').get('Transform').z = -1)), 'RRRRG');
});

test("a text's outline lies outside its letters", async (t) => {
  const { draw } = await openGame(t, { size: [40, 60] });
  const picture = await draw(({ scene }) => {
    const Text = { text: 'l', size: 50, bold: true, stroke: 'red', strokeWidth: 4 };
    scene.spawn({ components: { Text } }, { position: [20, 30] });
  });
  assert.match(picture.rows(0, 30, 40, 1)[0], /^\.+\??R{3,4}\??W{4,}\??R{3,4}\??\.+$/);
});

test('a stopped game is drawn again when its canvas, or one that it caches, is lost and restored', async (t) => {
  const { draw, stage } = await openGame(t, { size: [4, 1], load: ['stripes.png'] });
  await draw(({ scene, notes }) => {
    window.OffscreenCanvas = class extends OffscreenCanvas {
      constructor(width, height) {
        super(width, height);
        notes.push(this);
      }
    };
    scene.spawn({ components: { Backdrop: { image: 'stripes.png', repeatX: true } } });
  });
  const reds = await stage.evaluate(({ canvas, notes }) =>
    [() => canvas, () => notes.findLast(({ width }) => width > 200)].map((restored) => {
      for (const lost of [canvas, ...notes]) lost.getContext('2d').reset();
      restored().dispatchEvent(new Event('contextrestored'));
      return canvas
        .getContext('2d')
        .getImageData(0, 0, 4, 1)
        .data.filter((_, i) => i % 4 === 0)
        .join();
    }),
  );
  assert.deepEqual(reds, ['255,0,255,0', '255,0,255,0']);
});

test('a paragraph that starts from the right has its full stop on the left, and the next one is not affected', async (t) => {
  const { draw, notes } = await openGame(t, { size: [200, 100] });
  await draw(({ scene, canvas, notes }) => {
    const context = canvas.getContext('2d');
    context.fillText = (text) => notes.push([text, context.direction]);
    scene.spawn({ position: [100, 50], components: { Text: { text: '1. שלום.\nHi, שלום.' } } });
  });
  assert.deepEqual((await notes()).slice(-2), [
    ['1. שלום.', 'rtl'],
    ['Hi, שלום.', 'ltr'],
  ]);
});
