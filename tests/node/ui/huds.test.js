import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCanvas } from '@napi-rs/canvas';
import { buttons, clickAt, focusName, labels, pointOn, tap, uiGame } from '../../support/ui/widgets.js';

test('a box that is not focusable is clicked, but no key or click gives its widgets the focus', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const hud = ui.add({ row: buttons('Pause'), focusable: false });
  tap(game, 'ArrowUp', 'Tab', 'Enter');
  assert.deepEqual([focusName(game), heard], [null, []]);

  clickAt(game, pointOn(game, 'Pause'));
  ui.click('Pause');
  game.step();
  tap(game, 'Space');
  assert.deepEqual([focusName(game), heard.map(([, message]) => message)], [null, ['click', 'click']]);

  hud.get('Box').focusable = true;
  tap(game, 'Tab');
  assert.equal(focusName(game), 'Pause');
});

test("shown values are laid over a label's own, and are no part of the hash or a save", async (t) => {
  const { game, ui } = await uiGame(t);
  const label = ui.add({ text: '{name}: {ping} ms', values: { name: 'Ada', ping: '?' } });
  game.step();
  const before = [game.hash(), game.save()];
  ui.showValues(label, { ping: 48 });
  assert.deepEqual(labels(game), ['Ada: 48 ms']);
  assert.deepEqual([game.hash(), game.save()], before);

  const { layouts } = ui;
  ui.showValues(label, { ping: 48 });
  assert.deepEqual([labels(game), ui.layouts], [['Ada: 48 ms'], layouts]);
  label.get('Label').values.name = 'Bo';
  assert.deepEqual(labels(game), ['Bo: 48 ms']);
  ui.showValues(label, null);
  assert.deepEqual(labels(game), ['Bo: ? ms']);
});

test('showValues refuses a box with no label, and values that are not text or numbers', async (t) => {
  const { ui } = await uiGame(t);
  assert.throws(() => ui.showValues(ui.add({ row: [] }), {}), /no Label/);
  const label = ui.add({ text: '{ping}' });
  assert.throws(() => ui.showValues(label, { ping: [1] }), /showValues/);
});

test("a state's hooks find its own boxes, not those of the same name that the last state had", async (t) => {
  const { game, ui } = await uiGame(t);
  const enter = (state) => void (ui.named('title').get('Label').values = { name: state.name });
  for (const name of ['meadow', 'ruins'])
    game.states.define(name, { ui: { name: 'title', text: '{name}' }, enter });
  let found = 'not looked for';
  game.states.define('bare', { enter: () => void (found = ui.named('title')) });
  for (const [name, shown] of [
    ['meadow', ['meadow']],
    ['ruins', ['ruins']],
    ['bare', []],
  ]) {
    game.states.go(name);
    game.step();
    assert.deepEqual(labels(game), shown);
  }
  assert.equal(found, undefined);
});

/** Draws a game of 20 by 20 pixels, and gives a function that says whether a pixel is red. */
async function drawn(t, theme, box) {
  const canvas = createCanvas(20, 20);
  const { game, ui } = await uiGame(t, { canvas, size: [20, 20], pixelArt: true, background: 'black' });
  ui.defineTheme('own', theme);
  ui.add({ ...box, theme: 'own' });
  game.step();
  game.render();
  return (x, y) => canvas.getContext('2d').getImageData(x, y, 1, 1).data[0] === 255;
}

test('a roundness of 0 squares the corners that a theme inherits, but not those that it gives', async (t) => {
  const cornerOf = async (theme, own) => {
    const panel = { background: 'red', border: 'red', ...own };
    return (await drawn(t, { ...theme, styles: { panel } }, { panel: [], width: 20, height: 20 }))(0, 0);
  };
  assert.equal(await cornerOf({}), false);
  assert.equal(await cornerOf({ roundness: 0 }), true);
  assert.equal(await cornerOf({ roundness: 0 }, { radius: 6 }), false);
});

test('in pixel art, a list that lies between pixels does not cut the top off its first row', async (t) => {
  const isRed = await drawn(t, {}, { margin: 3.6, width: 16, scroll: [{ height: 4, background: 'red' }] });
  assert.deepEqual(
    [2, 3, 4, 5, 6, 7].map((y) => isRed(6, y)),
    [false, true, true, true, true, false],
  );
});
