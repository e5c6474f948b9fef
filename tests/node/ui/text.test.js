import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame, drawCalls } from 'orrery2d/testing';
import { png } from '../../support/assets/sheets.js';
import { engineError } from '../../support/games.js';
import { labels, tap, uiGame } from '../../support/ui/widgets.js';

async function drawnGame(t) {
  const game = await createTestGame({ draws: true });
  t.after(() => game.destroy());
  return { game, ui: game.ui, scene: game.createScene('level') };
}

const texts = (game) =>
  drawCalls(game, 'fillText').map(({ args: [text], transform, ...state }) => ({
    text,
    x: transform[4],
    y: transform[5],
    ...state,
  }));

/** A font whose every glyph is 10 pixels square, and the lines that a frame shows in it. */
async function withGridFont(game, characters) {
  game.assets.supply('font.png', png(10 * characters.length, 10));
  game.assets.supply('font.json', JSON.stringify({ image: 'font.png', glyphSize: [10, 10], characters }));
  await game.assets.load('font.json');
  return () => {
    const lines = new Map();
    for (const { args } of drawCalls(game, 'drawImage').sort((a, b) => a.args[5] - b.args[5]))
      lines.set(args[6], (lines.get(args[6]) ?? '') + characters[args[1] / 10]);
    return [...lines].sort(([a], [b]) => a - b).map(([, line]) => line);
  };
}

const japanese = '森へ行こう。剣を取れ、盾も。';
const japaneseLines = ['森へ行こ', 'う。剣を取', 'れ、盾も。'];

test('no line starts with a Japanese full stop or comma: in BitmapText, in a label and in Text', async (t) => {
  const { game, scene, ui } = await drawnGame(t);
  const shownLines = await withGridFont(game, [...new Set(japanese)].join(''));
  const bitmap = scene.spawn({
    position: [100, 100],
    components: { BitmapText: { text: japanese, font: 'font.json', width: 50 } },
  });
  assert.deepEqual(shownLines(), japaneseLines);
  bitmap.destroy();
  ui.defineTheme('grid', { bitmapFont: 'font.json', color: 'white' });
  const label = ui.add({ text: japanese, theme: 'grid', width: 50 });
  assert.deepEqual(shownLines(), japaneseLines);
  label.destroy();
  // Whatever font draws them, these characters are all equally wide.
  const width = ui.measure('森へ行こう').width + 1;
  scene.spawn({
    position: [100, 100],
    components: { Text: { text: japanese, font: 'system-ui, sans-serif', width } },
  });
  assert.deepEqual(
    texts(game).map(({ text }) => text),
    japaneseLines,
  );
});

test('Hebrew has its full stop on the left, in every kind of text', async (t) => {
  const { game, scene, ui } = await drawnGame(t);
  const shownLines = await withGridFont(game, 'שלום.()12 ');
  const text = scene.spawn({
    position: [100, 100],
    components: { BitmapText: { text: 'שלום (12).', font: 'font.json' } },
  });
  assert.deepEqual(shownLines(), ['.(12) םולש']);
  text.destroy();
  ui.add({ markup: '[b]שלום[/b].', width: 400 });
  const [word, stop] = texts(game);
  assert.deepEqual([word.text, stop.text, stop.x < word.x, word.x > 300], ['שלום', '.', true, true]);
});

test('markup gives colours and weights, and values are never read as markup', async (t) => {
  const { game, ui } = await drawnGame(t);
  ui.add({
    column: [
      { markup: '[color=red]A [b]{name}[/b][/color] [[x]', values: { name: '[i]{name}' } },
      '[b]plain',
    ],
  });
  assert.deepEqual(
    texts(game).map(({ text, font, fillStyle }) => [
      text,
      font.startsWith('bold'),
      fillStyle.startsWith('#ff0000'),
    ]),
    [
      ['A ', false, true],
      ['[i]{name}', true, true],
      [' [x]', false, false],
      ['[b]plain', false, false],
    ],
  );
});

test('bad markup is refused, with the character and the cause', async (t) => {
  const { ui } = await uiGame(t);
  const label = ui.add({ markup: 'fine' }).get('Label');
  const faults = {
    'é [b]bold': /character 3 .*\[b\] has no \[\/b\]/,
    '[b][i]x[/b][/i]': /character 8 .*\[\/i\] must come before \[\/b\]/,
    '[colour=red]x': /no tag "colour".* Did you mean "color"/,
    '[color=rde]x[/color]': /"rde" is not a colour/,
    'a[/u]': /closes nothing/,
    '[icon]': /needs = and a value/,
    '1 [ 2': /has no \]/,
  };
  for (const [markup, message] of Object.entries(faults))
    assert.throws(() => (label.markup = markup), engineError('INVALID_VALUE', message));
  assert.equal(label.markup, 'fine');
});

test('typing shows whole characters, each where it will stay', async (t) => {
  const { game, ui } = await drawnGame(t);
  const text = 'Cafe\u0301 👍🏽 unbelievably';
  ui.add({ text, width: ui.measure('unbelievably').width + 4, typing: 60 });
  const seen = [];
  for (let tick = 0; tick <= 19; tick++, game.step()) seen.push(texts(game).map((line) => line.text));
  assert.deepEqual(
    [seen[0], seen[4], seen[6], seen[8], seen[19]],
    [[], ['Cafe\u0301'], ['Cafe\u0301 👍🏽'], ['Cafe\u0301 👍🏽', 'u'], ['Cafe\u0301 👍🏽', 'unbelievably']],
  );
});

test('a hidden label starts to type when it is shown', async (t) => {
  const { game, ui } = await drawnGame(t);
  const box = ui.add({ visible: false, column: [{ text: 'abcdef', typing: 60 }] });
  const after = (ticks) => (game.step(ticks), texts(game).map(({ text }) => text));
  assert.deepEqual([after(0), after(30)], [[], []]);
  box.get('Box').visible = true;
  assert.deepEqual([after(0), after(2)], [[], ['ab']]);
});

test('a tooltip shows once the mouse has dwelt', async (t) => {
  const { game, ui } = await drawnGame(t);
  ui.add({ button: 'Buy', tooltip: 'Costs 5' });
  for (const x of [10, 11]) game.input.movePointer(x, 10);
  assert.equal(texts(game).length, 1);
  game.step(31);
  assert.equal(texts(game).at(-1).text, 'Costs 5');
});

async function withLanguages(game, files) {
  for (const [tag, entries] of Object.entries(files))
    if (entries)
      game.assets.supply(`${tag}.json`, typeof entries === 'string' ? entries : JSON.stringify(entries));
  await game.ui.loadLanguages(
    Object.fromEntries(Object.entries(files).map(([tag, entries]) => [tag, entries && `${tag}.json`])),
  );
}

test('texts change with the language, and a missing one falls back', async (t) => {
  const { game, ui } = await uiGame(t);
  await withLanguages(game, {
    en: { menu: { quit: 'Quit' } },
    pt: { Play: 'Jogar', Help: 'Ajuda' },
    'pt-BR': { Help: 'Socorro', Play: '' },
  });
  ui.add({
    column: [
      'Play',
      'Help',
      'menu.quit',
      'New',
      { text: 'Play', translate: false },
      { text: '{name}', values: { name: 'Play' } },
    ],
  });
  assert.deepEqual(labels(game), ['Play', 'Help', 'Quit', 'New', 'Play', 'Play']);
  game.settings.set('language', 'pt-BR');
  assert.deepEqual(labels(game), ['Jogar', 'Socorro', 'Quit', 'New', 'Play', 'Play']);
  assert.equal(ui.find('Ajuda'), undefined);
  assert.equal(ui.find('Help'), ui.find('Socorro'));
});

test("plurals and numbers follow the language's rules", async (t) => {
  const { game, ui } = await uiGame(t);
  await withLanguages(game, {
    pl: { n: { one: '{count} plik', few: '{count} pliki', many: '{count} plików', other: '{count} pliku' } },
  });
  assert.deepEqual(
    [1, 3, 5, 22, 1.5].map((count) => ui.translate('n', { count })),
    ['1 plik', '3 pliki', '5 plików', '22 pliki', '1,5 pliku'],
  );
});

test('a language that runs from the right mirrors rows and sliders', async (t) => {
  const { game, ui } = await uiGame(t);
  await withLanguages(game, { en: null, he: {} });
  const [slider] = ui.add({ width: 300, autoFocus: true, row: [{ slider: '', width: 100 }] }).children;
  game.settings.set('language', 'he');
  game.step();
  tap(game, 'ArrowLeft');
  assert.deepEqual([ui.rectOf(slider).x, slider.get('Slider').value], [200, 0.05]);
});

test('a wrong file of translations is refused with its place', async (t) => {
  const { game } = await uiGame(t);
  await assert.rejects(
    withLanguages(game, { fr: '{\n"a": "[b]x" }' }),
    engineError('INVALID_VALUE', /"a" has bad markup/, { file: 'fr.json', line: 2 }),
  );
  await assert.rejects(
    withLanguages(game, { de: { a: { one: 'x' } } }),
    engineError('INVALID_VALUE', /need "other"/),
  );
  await assert.rejects(withLanguages(game, { it: { a: 3 } }), engineError('INVALID_VALUE', /must be text/));
  await assert.rejects(
    game.ui.loadLanguages({ en_US: null }),
    engineError('INVALID_VALUE', /not the tag of a language/),
  );
});
