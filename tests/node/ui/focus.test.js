import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buttons, clickAt, focusName, labels, pointOn, tap, uiGame } from '../../support/ui/widgets.js';

/** Notes each tick in which the game sees a code go down or up. */
function watch(game, ...names) {
  const seen = [];
  const update = () => {
    for (const name of names)
      if (game.input.pressed(name) || game.input.released(name) || game.input.down(name)) seen.push(name);
  };
  game.createSystem('watcher', { components: [{ update }] });
  return seen;
}

test('arrows move the focus by geometry, and Tab in order', async (t) => {
  const { game, ui } = await uiGame(t);
  const grid = ui.add({
    width: 330,
    grid: buttons(...'abcdefgh').map((button) => ({ ...button, width: 100 })),
  });
  grid.children[4].get('Box').disabled = true;
  const after = (...codes) => (tap(game, ...codes), focusName(game));
  assert.deepEqual(
    ['ArrowDown', 'ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowRight', 'Tab'].map(
      (code) => after(code),
    ),
    [...'abhgdffg'],
  );
  game.input.press('ShiftLeft');
  assert.equal(after('Tab', 'Tab'), 'd');
});

test('a pad works a menu by its D-pad and by its stick, and a held direction repeats', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  ui.add({ menu: buttons(...'abcdefgh') });
  game.step();
  tap(game, 'PadDown', 'PadA');
  assert.deepEqual(heard, [['b', 'click', null]]);
  game.input.pad(2).moveStick('left', 0.1, 0.9);
  game.step(20);
  assert.equal(focusName(game), 'c');
  // It repeats after 0.4 s, and then every 0.08 s.
  game.step(16);
  assert.equal(focusName(game), 'f');
  game.step(60);
  assert.equal(focusName(game), 'h', 'a repeat does not wrap');
  game.input.pad(2).moveStick('left', 0, 0);
  tap(game, 'PadDown');
  assert.equal(focusName(game), 'a');
});

test('the game sees nothing of a key that the interface takes, even once the menu has gone', async (t) => {
  const { game, ui } = await uiGame(t);
  game.input.bind({ jump: 'Space', fire: 'KeyF' });
  const seen = watch(game, 'jump', 'fire');
  const menu = ui.add({ menu: buttons('a') });
  game.step();
  game.input.press('Space');
  game.step();
  menu.destroy();
  game.step(3);
  game.input.release('Space');
  game.step();
  assert.deepEqual(seen, []);
  ui.add({ menu: buttons('b') });
  tap(game, 'KeyF');
  assert.deepEqual(seen, ['fire', 'fire']);
});

test('a key that was down before a dialog opened is still released for the game', async (t) => {
  const { game, ui } = await uiGame(t);
  game.input.press('ArrowRight');
  game.input.pad(1).moveStick('left', 1, 0);
  game.step();
  ui.add({ dialog: buttons('a') });
  game.step();
  game.input.release('ArrowRight');
  game.input.pad(1).moveStick('left', 0.9, 0);
  game.step();
  assert.deepEqual([game.input.released('ArrowRight'), game.input.pad(1).leftStick.x], [true, 0]);
});

test("a button on a HUD leaves the game's keys alone, also after a click on it", async (t) => {
  const { game, ui, heard } = await uiGame(t);
  game.input.bind({ jump: 'Space', down: 'ArrowDown' });
  const seen = watch(game, 'jump', 'down', 'ArrowLeft', 'MouseLeft');
  ui.add({ row: buttons('map', 'bag') });
  game.step();
  tap(game, 'ArrowDown', 'ArrowLeft');
  assert.equal(focusName(game), null);
  clickAt(game, pointOn(game, 'bag'));
  assert.equal(focusName(game), 'bag');
  tap(game, 'Space');
  assert.deepEqual([heard, focusName(game)], [[['bag', 'click', null]], null]);
  clickAt(game, [700, 500]);
  assert.deepEqual([...new Set(seen)], ['down', 'ArrowLeft', 'jump', 'MouseLeft']);
});

test('a panel hides the world from the mouse, and a label does not', async (t) => {
  const { game, scene, ui, heard } = await uiGame(t);
  scene.spawn({
    name: 'crate',
    position: [50, 20],
    components: { Interactive: { size: [100, 40] }, Ear: {} },
  });
  const box = ui.add({ text: 'Score', width: 100, height: 40 });
  clickAt(game, [50, 20]);
  box.get('Box').background = 'black';
  game.step(2);
  clickAt(game, [51, 20]);
  assert.deepEqual(
    heard.map(([, message]) => message),
    ['pointerEnter', 'pointerDown', 'pointerUp', 'click', 'pointerLeave'],
  );
});

test('a dialog keeps the focus and all input, and gives the focus back', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  game.input.bind({ walk: 'KeyW', map: 'KeyM' });
  const seen = watch(game, 'walk', 'map', 'MouseLeft');
  ui.add({ menu: buttons('a', 'b'), anchor: 'topLeft' });
  game.step();
  tap(game, 'ArrowDown');
  const dialog = ui.add({
    name: 'dialog',
    dialog: buttons('yes', 'no'),
    passes: ['map'],
    components: ['Ear'],
  });
  game.step();
  for (const code of ['Tab', 'Tab', 'ArrowUp', 'ArrowLeft']) tap(game, code);
  assert.equal(focusName(game), 'no');
  tap(game, 'KeyW', 'KeyM');
  assert.throws(() => ui.click('a'), /it is under a dialog/);
  clickAt(game, pointOn(game, 'a'));
  assert.deepEqual(
    [heard, dialog.alive, focusName(game), [...new Set(seen)]],
    [[['dialog', 'close', null]], false, 'b', ['map']],
  );
});

test('a button opens a hidden dialog, which Escape hides again', async (t) => {
  const { game, scene, ui } = await uiGame(t);
  ui.add(
    {
      menu: [
        { button: 'Help', opens: 'help' },
        { name: 'help', visible: false, dialog: ['Run!', { button: 'OK' }] },
      ],
    },
    scene,
  );
  for (let round = 0; round < 2; round++) {
    game.step();
    tap(game, 'Enter');
    assert.deepEqual(labels(game), ['Run!', 'Run!', 'OK']);
    tap(game, 'Escape');
    assert.deepEqual(labels(game), ['Help']);
  }
});

test("a state's boxes come and go with it, and wait while it is covered", async (t) => {
  const { game, scene, ui } = await uiGame(t);
  const results = [];
  ui.add({ button: 'In the level', anchor: 'topLeft' }, scene);
  game.states.define('title', {
    ui: {
      menu: [
        { button: 'Again', go: 'title' },
        { button: 'Quit', name: 'quit', push: 'sure' },
      ],
    },
    resume: (_state, result) => results.push(result),
  });
  game.states.define('sure', { ui: { dialog: [{ button: 'Yes', closes: true, value: 'yes' }] } });
  game.states.go('title');
  game.step();
  tap(game, 'Enter');
  assert.deepEqual(labels(game), ['In the level', 'Again', 'Quit']);
  tap(game, 'ArrowDown', 'Enter');
  assert.deepEqual(labels(game), ['', 'Yes']);
  tap(game, 'Enter');
  assert.deepEqual([results, focusName(game), [...game.scenes.keys()]], [['yes'], 'quit', ['level']]);
});

test('widgets work while the game is paused', async (t) => {
  const { game, ui, heard } = await uiGame(t);
  game.input.bind({ down: 'ArrowDown' });
  ui.add({ column: buttons('a', 'b') });
  game.paused = true;
  game.step();
  tap(game, 'ArrowDown', 'ArrowDown', 'Enter');
  assert.deepEqual(heard, [['b', 'click', null]]);
});

test('the focus can be set, and leaves a widget that is hidden or destroyed', async (t) => {
  const { game, scene, ui } = await uiGame(t);
  const column = ui.add({ column: buttons('a', 'b') });
  ui.focus = column.children[1];
  assert.equal(focusName(game), 'b');
  ui.focus = column;
  column.children[0].get('Box').visible = false;
  game.step();
  assert.equal(focusName(game), null);
  ui.focus = column;
  ui.focus.destroy();
  assert.equal(ui.focus, null);
  assert.throws(() => (ui.focus = scene.spawn()), /must be a widget/);
});

test("closing a dialog that was added to a state leaves the state, and only the state's own pops it", async (t) => {
  const { game, ui } = await uiGame(t);
  const dialog = [{ button: 'OK', closes: true }];
  game.states.define('level', { ui: { text: 'Level' } });
  game.states.define('question', {
    ui: { dialog: ['Sure?', { button: 'Yes', closes: true }] },
    enter: (state) => void ui.add({ dialog }, state),
  });
  game.states.go('level');
  game.step();
  game.states.push('question');
  game.step(2);
  const stateAfter = (label) => (ui.click(label), game.step(2), game.states.current.name);
  assert.deepEqual([stateAfter('OK'), stateAfter('Yes')], ['question', 'level']);
});
