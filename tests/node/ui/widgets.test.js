import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError } from '../../support/games.js';
import {
  buttons,
  clickAt,
  focusName,
  labels,
  pointOn,
  swipe,
  tap,
  uiGame,
} from '../../support/ui/widgets.js';

const heardValues = (heard) => heard.splice(0).map(([, , value]) => value);
const add = (ui, spec) => ui.add({ ...spec, name: 'it', autoFocus: true, components: ['Ear'] });

test('a button clicks only if the press ends on it, and tells everything its message', async (t) => {
  const { game, ui, heard, told } = await uiGame(t);
  const button = add(ui, { button: 'Buy', send: 'buy', value: 7 });
  game.input.movePointer(...pointOn(game, button));
  game.input.press('MouseLeft');
  game.input.movePointer(500, 500);
  game.input.release('MouseLeft');
  game.step();
  assert.deepEqual(heard, []);
  game.input.touch(3, ...pointOn(game, button));
  game.input.lift(3);
  game.step();
  assert.deepEqual([heard[0], told, game.input.touches], [['it', 'click', 7], [['buy', 7]], []]);
});

test('a toggle flips for each use, even twice in one tick, and a write sends nothing', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const toggle = add(ui, { toggle: 'Sound' });
  game.step();
  tap(game, 'Space');
  clickAt(game, pointOn(game, toggle));
  ui.click(toggle);
  ui.click(toggle);
  game.step();
  toggle.get('Toggle').on = true;
  game.step();
  assert.deepEqual(heardValues(heard), [true, false, true, false]);
});

test('a slider moves by steps, stops at its ends, and follows a drag beyond them', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const slider = add(ui, { slider: '', width: 220, height: 20, step: 0.1 });
  game.step();
  tap(game, 'ArrowLeft', 'ArrowRight', 'ArrowRight', 'PadRight', 'End', 'ArrowRight');
  assert.deepEqual(heardValues(heard), [0.1, 0.2, 0.3, 1]);
  // The knob is 20 wide, so its middle goes from 10 to 210.
  swipe(game, [50, 10], [150, 300], 2);
  swipe(game, [-40, 300], [-40, 300], 1);
  assert.deepEqual([heardValues(heard), slider.get('Slider').value], [[0.2, 0.5, 0.7, 0], 0]);
});

test('a choice steps through its options and wraps', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const choice = add(ui, { choice: '', options: ['easy', 'hard', 'mad'], width: 300 });
  game.step();
  tap(game, 'ArrowLeft', 'Enter', 'ArrowRight');
  clickAt(game, pointOn(game, choice, 0.05));
  assert.deepEqual(heardValues(heard), ['mad', 'easy', 'hard', 'easy']);
  assert.throws(() => ui.set(choice, 'hrad'), engineError('INVALID_VALUE', /Did you mean "hard"/));
});

test('tabs show one page, by keys, by shoulder buttons, by a click and by name', async (t) => {
  const { game, ui } = await uiGame(t);
  add(ui, {
    width: 300,
    tabs: [
      { label: 'One', column: buttons('a') },
      { label: 'Two', column: buttons('b') },
      { label: 'Three', column: 'c' },
    ],
  });
  const page = () => labels(game).at(-1);
  game.step();
  tap(game, 'ArrowRight', 'ArrowDown');
  assert.deepEqual([page(), focusName(game)], ['b', 'b']);
  tap(game, 'PadL1');
  assert.equal(page(), 'a');
  clickAt(game, [280, 10]);
  assert.equal(page(), 'c');
  ui.click('Two');
  game.step();
  assert.equal(page(), 'b');
});

test('a text field is edited by whole characters, takes all keys, and keeps to its length', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  game.input.bind({ walk: 'KeyW' });
  const field = add(ui, { field: 'Name', maxLength: 6 }).get('TextField');
  game.step();
  game.input.type('a👨‍👩‍👧é');
  game.input.type('\n');
  game.step();
  tap(game, 'Backspace', 'ArrowLeft', 'Backspace', 'Home', 'Delete');
  assert.equal(field.value, 'é');
  game.input.type('[b]0123456789');
  game.input.press('KeyW');
  game.step();
  assert.deepEqual([field.value, game.input.down('walk')], ['[b]01é', false]);
  game.input.press('ShiftLeft');
  tap(game, 'Home');
  game.input.type('X');
  tap(game, 'Enter');
  assert.deepEqual(heard.at(-1), ['it', 'submit', 'Xé']);
});

test('a click puts the caret between letters, and a pad picks letters', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const field = ui.add({ field: '', value: '0000', width: 200, name: 'it', components: ['Ear'] });
  // The padding is 8, and a digit 0.56 × 16.
  clickAt(game, [8 + 2 * 8.96, 20]);
  game.input.type('-');
  game.step();
  assert.equal(field.get('TextField').value, '00-00');
  field.get('TextField').value = '';
  tap(game, 'PadA', 'PadDown', 'PadRight', 'PadRight', 'PadDown', 'PadDown', 'PadRight', 'PadX', 'PadA');
  assert.deepEqual(heard.at(-1), ['it', 'submit', 'BAC']);
});

function addList(ui, count) {
  const rows = Array.from({ length: count }, (_, index) => ({
    button: `row ${index}`,
    name: `row ${index}`,
    height: 20,
    components: ['Ear'],
  }));
  return ui.add({ width: 200, height: 100, components: ['Scroll'], column: rows });
}

test('a list scrolls by the wheel as far as its rows go, and clips clicks', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const [first] = addList(ui, 100).children;
  game.input.movePointer(50, 50);
  game.input.scroll(0, 130);
  game.step();
  assert.deepEqual([ui.rectOf(first).y, game.input.pointer.wheel.y], [-130, 0]);
  assert.deepEqual(
    labels(game).slice(1),
    [6, 7, 8, 9, 10, 11].map((index) => `row ${index}`),
  );
  clickAt(game, [50, 105]);
  clickAt(game, [50, 95]);
  assert.deepEqual(heard, [['row 11', 'click', null]]);
  game.input.scroll(0, 1e6);
  assert.equal(ui.rectOf(first).y, -1900);
});

test('a list follows a finger, glides on after it, and a touch stops it without a click', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  const [first] = addList(ui, 100).children;
  const scrolled = () => -ui.rectOf(first).y;
  swipe(game, [50, 90], [50, 10]);
  assert.equal(scrolled(), 80);
  game.input.lift(0);
  game.step(10);
  const gone = scrolled();
  assert.ok(gone > 150, `it has glided to ${gone}`);
  game.input.touch(0, 50, 50);
  game.input.lift(0);
  game.step(60);
  assert.deepEqual([scrolled(), heard], [gone, []]);
});

test('a list follows the focus, and Page Down and End leap', async (t) => {
  const { game, ui } = await uiGame(t);
  const list = addList(ui, 1000);
  ui.focus = list;
  tap(game, ...Array(6).fill('ArrowDown'));
  assert.deepEqual([focusName(game), ui.rectOf(ui.focus).y], ['row 6', 80]);
  tap(game, 'PageDown');
  assert.equal(focusName(game), 'row 11');
  tap(game, 'End');
  assert.deepEqual([focusName(game), ui.rectOf(ui.focus).y], ['row 999', 80]);
  ui.focus = list.children[500];
  assert.equal(ui.rectOf(ui.focus).y, 0);
});

test('keys scroll a list of nothing but text, and its bar can be dragged', async (t) => {
  const { game, ui } = await uiGame(t);
  const [text] = add(ui, { width: 200, height: 100, scroll: { height: 400 } }).children;
  game.step();
  tap(game, 'ArrowDown');
  assert.equal(ui.rectOf(text).y, -40);
  // The thumb is 25 long, so each of its pixels is four of the text's.
  swipe(game, [197, 20], [197, 50]);
  assert.equal(ui.rectOf(text).y, -160);
});

test('items move between slots by dragging and by keys, where they are accepted', async (t) => {
  const { game, ui, told } = await uiGame(t);
  const slot = (kind, more) => ({ slot: kind && { item: kind, name: kind }, send: 'moved', ...more });
  const bag = ui.add({
    autoFocus: true,
    grid: [slot('sword'), slot('apple'), slot(null, { accepts: ['sword'] })],
  });
  const held = () => bag.children.map(({ children }) => children[0]?.name ?? null);
  const drag = (from, to) => {
    swipe(game, pointOn(game, bag.children[from]), pointOn(game, bag.children[to]));
    game.input.lift(0);
    game.step();
  };
  drag(0, 1);
  assert.deepEqual(held(), ['apple', 'sword', null]);
  drag(0, 2);
  assert.deepEqual([held(), told.length], [['apple', 'sword', null], 1]);
  tap(game, 'ArrowRight', 'Enter', 'ArrowRight', 'Enter');
  assert.deepEqual(held(), ['apple', null, 'sword']);
  assert.throws(() => ui.drag('sword', 'apple'), /could not drag/);
});

test('a test is told why it cannot use a widget', async (t) => {
  const { ui } = await uiGame(t);
  ui.add({ column: [{ button: 'Play', disabled: true }, 'Words'] });
  assert.throws(() => ui.click('Play'), engineError('INVALID_OPERATION', /it is disabled/));
  assert.throws(() => ui.click('Paly'), engineError('UNKNOWN_NAME', /Did you mean "Play"/));
  assert.throws(() => ui.click('Words'), engineError('INVALID_OPERATION', /it is no widget/));
});

test('a theme plays its sounds, and a wrong one is refused with its place', async (t) => {
  const { game, ui, errors } = await uiGame(t, {
    assets: new URL('../../../scenes/widgets/', import.meta.url),
  });
  await ui.loadTheme('parchment', 'parchment.json');
  ui.add({ theme: 'parchment', menu: [{ button: 'Play' }, { text: 'x', style: 'headng' }] });
  ui.click('Play');
  game.step();
  assert.deepEqual(
    game.sound.played.map(({ sound }) => sound),
    ['tap.wav'],
  );
  assert.match(errors[0].message, /no style named "headng". Did you mean "heading"/);
  game.assets.supply('bad.json', '{\n  "styles": { "button": { "hover": { "color": "gren" } } }\n}');
  await assert.rejects(
    ui.loadTheme('bad', 'bad.json'),
    engineError('INVALID_VALUE', /styles.button.hover.color must be a colour/, { line: 2 }),
  );
  assert.throws(() => (ui.theme = 'bad'), engineError('UNKNOWN_NAME'));
});
