import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { assertNear, engineError, newGame } from '../../support/games.js';
import { gameWith, png } from '../../support/assets/sheets.js';

const assets = new URL('../../../scenes/platformer/', import.meta.url);
const box = (scene, name, position, options = {}, components = {}) =>
  scene.spawn({ components: { Shape: { size: [40, 40] }, ...components } }, { name, position, ...options });
const namesAt = (game, ...parameters) =>
  game.input
    .pickAll(...parameters)
    .map((hit) => hit.entity.name)
    .join(' ');

test('entities are picked topmost first: by layer, z and tree order, and only if they are shown', async (t) => {
  const { game, scene } = await newGame(t);
  const front = scene.createLayer('front');
  box(front, 'front', [50, 50]);
  const layer = scene.layers[0];
  box(layer, 'raised', [50, 50]).get('Transform').z = 1;
  const parent = box(layer, 'parent', [50, 50]);
  const later = box(layer, 'later', [50, 50]);
  box(layer, 'child', [0, 0], { parent });
  assert.equal(namesAt(game, [60, 60]), 'front raised later child parent');
  front.visible = false;
  later.get('Shape').visible = false;
  parent.active = false;
  assert.equal(namesAt(game, [60, 60]), 'raised');
  assert.equal(game.input.pick([71, 60]), null);
  assert.throws(() => game.input.pick([0, 0], { collider: true }), engineError('UNKNOWN_KEY', /"colliders"/));
});

test('each kind of shape is picked by its outline', async (t) => {
  const { game, scene } = await newGame(t);
  const notched = [
    [0, 0],
    [30, 0],
    [30, 30],
    [15, 5],
    [0, 30],
  ];
  for (const [Shape, inside, outside] of [
    [{ kind: 'circle', radius: 10 }, [7, 7], [7.2, 7.2]],
    [{ kind: 'circle', radius: 10, stroke: 'red', strokeWidth: 4 }, [11.9, 0], [12.1, 0]],
    [{ kind: 'ellipse', size: [40, 10] }, [12, 3.9], [12, 4.1]],
    [{ kind: 'capsule', size: [40, 10] }, [15, 4.9], [19, 4]],
    [{ kind: 'polygon', points: notched }, [27, 20], [15, 20]],
    [{ kind: 'polygon', points: notched.toReversed() }, [3, 20], [-3, 20]],
    [{ kind: 'line', points: notched, strokeWidth: 6 }, [32.9, 10], [0, 15]],
  ]) {
    const entity = scene.spawn({ components: { Shape } }, { position: [100, 100] });
    const hits = [inside, outside].map(([x, y]) => game.input.pick([100 + x, 100 + y])?.entity);
    assert.deepEqual(hits, [entity, undefined], Shape.kind);
    entity.destroy();
  }
});

test('a sprite is picked through its origin, rotation and scale, its parallax, the camera and the section', async (t) => {
  const { game, scene } = await newGame(t, { size: [400, 200], assets });
  await game.assets.load('art/coin.png');
  const layer = scene.createLayer('far', { parallax: [0.5, 0.5], parallaxOrigin: [0, 0] });
  const Sprite = { image: 'art/coin.png', origin: [0, 0] };
  layer.spawn({ components: { Sprite } }, { name: 'strip', position: [500, 0], rotation: '90deg' }).scale = [
    1, 2,
  ];
  const camera = scene.createCamera({ position: [1000, 0], size: [200, 200], zoom: 2 });
  game.show(game.createScreen('map', { sections: [{ camera, position: [300, 100], scale: 0.5 }] }));
  game.step();
  // The 96×16 strip hangs down from the section's centre, and reaches 32 to the left.
  const { local, world, section } = game.input.pick([290, 140]);
  assertNear([local.x, local.y, world.x, world.y], [40, 5, 490, 40]);
  assert.equal(section.camera, camera);
  assert.deepEqual(
    [
      [269, 140],
      [267, 140],
      [301, 140],
      [290, 151],
    ].map((point) => namesAt(game, point)),
    ['strip', '', '', ''],
  );
});

test('a section lets picks through, unless its scene has a solid background', async (t) => {
  const { game, scene } = await newGame(t);
  const hud = game.createScene('hud');
  box(scene, 'world', [50, 50]);
  box(hud, 'hud', [60, 50]);
  game.show(game.createScreen('both', { sections: [{ scene }, { scene: hud }] }));
  game.input.movePointer(55, 50);
  game.step();
  assert.equal(namesAt(game), 'hud world');
  assert.equal(game.input.pointer.section.scene, hud);
  hud.background = 'black';
  assert.equal(namesAt(game), 'hud');
});

test('a tile map gives its cell, and a collider counts on request', async (t) => {
  const { game } = await newGame(t, { assets });
  const scene = await game.loadScene('maps/title.tmx');
  game.show(scene);
  game.step();
  const ground = scene.find('Ground').get('TileMap');
  ground.setTile(3, 1, 47);
  const { entity, cell } = game.input.pick([50, 30]);
  assert.deepEqual([entity.name, cell], ['Ground', { x: 3, y: 1 }]);
  ground.setTile(3, 1, 0);
  scene.spawn(
    { components: { Collider: { shape: 'circle', radius: 5, offset: [47, 27] } } },
    { name: 'zone' },
  );
  assert.deepEqual([namesAt(game, [50, 30]), namesAt(game, [50, 30], { colliders: true })], ['', 'zone']);
  assert.equal(namesAt(game, [51, 31], { colliders: true }), '');
});

async function withButtons(t) {
  const { game, scene } = await newGame(t);
  const heard = [];
  const last = {};
  game.defineComponent('Ears', {
    onMessage(entity, message, data) {
      heard.push(`${entity.name}.${message}`);
      last[message] = data;
    },
  });
  const button = (name, position, Interactive = {}, options = {}) =>
    box(scene, name, position, options, { Interactive, Ears: {} });
  const tick = () => (game.step(), heard.splice(0).join(' '));
  return { game, scene, input: game.input, button, tick, last };
}

test('the topmost Interactive hears the mouse enter, click and leave', async (t) => {
  const { scene, input, button, tick, last } = await withButtons(t);
  button('under', [0, 0]);
  const top = button('top', [10, 0]);
  box(scene, 'scenery', [10, 0]);
  assert.equal(tick(), '', 'A mouse that has never moved is nowhere');
  input.movePointer(15, 5);
  assert.equal(tick(), 'top.pointerEnter');
  input.press('MouseLeft');
  assert.equal(tick(), 'top.pointerDown');
  assert.deepEqual([top.get('Interactive').hovered, top.get('Interactive').pressed], [true, true]);
  input.release('MouseLeft');
  assert.equal(tick(), 'top.pointerUp top.click');
  assert.deepEqual(
    [last.click.local, last.click.touch, last.click.button],
    [{ x: 5, y: 5 }, null, 'MouseLeft'],
  );
  input.press('MouseRight');
  input.release('MouseRight');
  assert.equal(tick(), 'top.pointerDown top.pointerUp');
  top.position.x = 200;
  assert.equal(tick(), 'top.pointerLeave under.pointerEnter');
});

test('a press that ends elsewhere is no click, and a tap between two ticks is one', async (t) => {
  const { input, button, tick } = await withButtons(t);
  const entity = button('a', [50, 50]);
  input.touch(0, 50, 50);
  assert.equal(tick(), 'a.pointerEnter a.pointerDown');
  input.touch(0, 150, 50);
  input.lift(0);
  assert.equal(tick(), 'a.dragStart a.drag a.pointerUp a.dragEnd a.pointerLeave');
  assert.equal(entity.position.x, 50);
  input.touch(0, 50, 50);
  input.lift(0);
  assert.equal(tick(), 'a.pointerEnter a.pointerDown a.pointerUp a.click a.pointerLeave');
});

test('two fingers drag two entities by where they took them, and a drop names what is under it', async (t) => {
  const { scene, input, button, tick, last } = await withButtons(t);
  const slot = button('slot', [300, 300]);
  const parent = scene.spawn({}, { position: [200, 0], rotation: '90deg' });
  const [a, b] = [
    button('a', [50, 50], { draggable: true }),
    button('b', [50, 0], { draggable: true }, { parent }),
  ];
  input.touch(0, 55, 50);
  input.touch(1, 200, 60);
  tick();
  input.touch(0, 58, 50);
  assert.equal(tick(), '', 'Within the threshold');
  input.touch(0, 305, 300);
  input.touch(1, 220, 60);
  assert.equal(tick(), 'a.dragStart a.drag b.dragStart b.drag');
  assertNear([a.position.x, a.position.y, b.worldPosition.x, b.worldPosition.y], [300, 300, 220, 50]);
  input.lift(0);
  assert.equal(tick(), 'a.pointerUp a.dragEnd a.pointerLeave');
  assert.deepEqual([last.dragEnd.over, last.dragEnd.touch], [slot, 0]);
  b.active = false;
  tick();
  assert.deepEqual([b.get('Interactive').dragging, b.get('Interactive').hovered], [false, false]);
});

test('an Interactive takes in its children, and a size or a Collider can stand in', async (t) => {
  const { scene, input, button, tick } = await withButtons(t);
  const panel = button('panel', [50, 50]);
  box(scene, 'handle', [100, 0], { parent: panel });
  button('close', [200, 0], {}, { parent: panel });
  const spawn = (name, y, components) =>
    scene.spawn({ components: { Ears: {}, ...components } }, { name, position: [50, y] });
  spawn('label', 200, { Text: { text: 'Play' }, Interactive: { size: [80, 20] } });
  spawn('zone', 300, { Collider: { size: [30, 30] }, Interactive: {} });
  const clicked = [
    [150, 50],
    [250, 50],
    [85, 200],
    [50, 215],
    [60, 310],
  ].map((point) => {
    input.touch(0, ...point);
    input.lift(0);
    return /(\w+)\.click/.exec(tick())?.[1];
  });
  assert.deepEqual(clicked, ['panel', 'close', 'label', undefined, 'zone']);
});

test('a drag is replayed to the same place, and ends after a restore unless its finger is still down', async (t) => {
  const setup = (game) =>
    void box(game.createScene(), 'card', [50, 50], {}, { Interactive: { draggable: true } });
  const [game, other] = await Promise.all([createGame({ setup, record: true }), createGame({ setup })]);
  t.after(() => [game, other].forEach((each) => each.destroy()));
  for (const x of [50, 70, 90.5]) {
    game.input.touch(4, x, 50);
    game.step();
  }
  await other.replay(game.recording());
  const card = other.scene.find('card');
  assert.deepEqual(
    [card.position.x, card.get('Interactive').dragging, other.hash()],
    [90.5, true, game.hash()],
  );
  // As a page saves it.
  await other.restore(JSON.stringify({ ...JSON.parse(game.save()), held: [] }));
  other.step();
  assert.deepEqual([card.position.x, card.get('Interactive').dragging], [90.5, false]);
});

test('a drag that a pause cuts off ends when the game goes on', async (t) => {
  const { game, scene } = await newGame(t);
  const { input, states } = game;
  const heard = [];
  game.defineComponent('Ear', { onMessage: (_, message) => heard.push(message) });
  box(scene, 'card', [50, 50], {}, { Ear: {}, Interactive: { draggable: true } });
  states.define('pause');
  for (const act of [
    () => input.movePointer(50, 50),
    () => input.press('MouseLeft'),
    () => input.movePointer(90, 50),
    () => states.push('pause'),
    () => (heard.length = 0),
    () => input.release('MouseLeft'),
    () => input.movePointer(300, 300),
    () => states.pop(),
  ]) {
    act();
    game.step(2);
  }
  assert.deepEqual(heard, ['pointerUp', 'dragEnd', 'pointerLeave']);
});

for (const mover of ['Body', 'Character']) {
  test(`a dragged ${mover} stays in the hand, and falls from rest when it is let go`, async (t) => {
    const { game, scene } = await newGame(t);
    scene.gravity = [0, 900];
    const held = box(
      scene,
      'held',
      [100, 100],
      {},
      { [mover]: {}, Collider: {}, Interactive: { draggable: true } },
    );
    game.input.movePointer(100, 100);
    game.input.press('MouseLeft');
    game.step();
    game.input.movePointer(150, 100);
    game.step(60);
    assertNear(held.position, [150, 100], 0.3);
    game.input.release('MouseLeft');
    game.step(30);
    assertNear(held.get(mover).velocity.y, 450, 1e-3);
  });
}

test('a dragged body stays where a hook has put it, as in a slingshot', async (t) => {
  const { game, scene } = await newGame(t);
  scene.gravity = [0, 900];
  game.defineComponent('Sling', {
    onMessage(entity, message) {
      if (message === 'drag') entity.position.x = Math.min(entity.position.x, 130);
    },
  });
  const parts = { Body: { gravityScale: 0 }, Collider: {}, Interactive: { draggable: true }, Sling: {} };
  const shot = box(scene, 'shot', [100, 100], {}, parts);
  game.input.movePointer(100, 100);
  game.input.press('MouseLeft');
  game.step();
  shot.get('Body').gravityScale = 1;
  game.input.movePointer(200, 100);
  game.step(30);
  assertNear(shot.position, [130, 100], 1e-3);
});

test('what is held stays in the hand, though it walks, is pushed or has a load', async (t) => {
  for (const mover of ['Body', 'Character']) {
    const { game, scene } = await newGame(t);
    scene.gravity = [0, 900];
    game.defineComponent('Restless', { update: (entity) => (entity.get(mover).velocity.x = 60) });
    const parts = { [mover]: {}, Collider: {}, Interactive: { draggable: true }, Restless: {} };
    const held = box(scene, 'held', [100, 100], {}, parts);
    game.input.movePointer(100, 100);
    game.input.press('MouseLeft');
    game.step();
    game.input.movePointer(150, 100);
    game.step();
    const components = { Body: {}, Collider: {}, Joint: { other: held } };
    const load = scene.spawn({ components }, { position: [150, 140] });
    game.step(300);
    assertNear(held.position, [150, 100], 1e-3);
    assertNear(load.position, [150, 140], 1);
  }
});

/** Gives the points of a list at which a click reaches an Interactive with these components at (200, 100). */
function clickedAmong(game, scene, components, points) {
  const entity = scene.spawn({ components: { ...components, Interactive: {} } }, { position: [200, 100] });
  const hits = points.filter(([x, y]) => {
    game.input.movePointer(200 + x, 100 + y);
    game.step();
    return entity.get('Interactive').hovered;
  });
  entity.destroy();
  return hits;
}

test('an Interactive Text is hit within its lines, however they are aligned and wrapped', async (t) => {
  const { game, scene } = await newGame(t);
  const check = (components, inside, outside) =>
    assert.deepEqual(clickedAmong(game, scene, components, [...inside, ...outside]), inside);
  // In Arial at 20 px, "Play" is 38.9 px wide, and a line is 24 high.
  const play = { text: 'Play', size: 20 };
  check(
    { Text: play },
    [
      [18, 11],
      [-18, -11],
    ],
    [
      [21, 0],
      [0, 13],
    ],
  );
  const corner = { ...play, align: 'left', baseline: 'top' };
  check(
    { Text: { ...corner, text: 'Play Play\nPlay', width: 60 } },
    [
      [1, 1],
      [37, 71],
    ],
    [
      [-1, 1],
      [41, 1],
      [1, 73],
    ],
  );
  check({ Text: { ...corner, text: '森へ行' } }, [[59, 1]], [[61, 1]]);
  check({ Text: { ...play, visible: false } }, [], [[0, 0]]);
  check({ Text: play, Collider: { size: [4, 60] } }, [[0, 25]], [[10, 0]]);
});

test('an Interactive BitmapText is hit within its lines', async (t) => {
  const font = { image: 'font.png', glyphSize: [8, 10], characters: 'AB' };
  const { game, assets, scene } = await gameWith(t, { 'font.png': png(16, 10), 'font.json': font });
  await assets.load('font.json');
  const BitmapText = { font: 'font.json', text: 'ABA\nB', size: 20, align: 'right', baseline: 'top' };
  const inside = [
    [-47, 1],
    [-1, 39],
  ];
  assert.deepEqual(
    clickedAmong(game, scene, { BitmapText }, [...inside, [-49, 1], [1, 1], [-1, 41]]),
    inside,
  );
});

test('dragStart sees an entity where it was, and drag where it has gone', async (t) => {
  for (const [onStart, end] of [
    [() => undefined, [65, 110]],
    [(card) => (card.parent = card.scene.spawn({ position: [7, 7] })), [65, 110]],
    [(card) => (card.get('Interactive').draggable = false), [50, 100]],
  ]) {
    const { game, scene } = await newGame(t);
    const seen = {};
    game.defineComponent('Card', {
      update: (card) => (seen.update = [...card.worldPosition]),
      onMessage(card, message) {
        seen[message] = [...card.worldPosition];
        if (message === 'dragStart') onStart(card);
      },
    });
    box(scene, 'card', [50, 100], {}, { Card: {}, Interactive: { draggable: true } });
    game.input.touch(0, 50, 100);
    game.step();
    game.input.touch(0, 65, 110);
    game.step();
    assert.deepEqual([seen.update, seen.dragStart, seen.drag], [[50, 100], [50, 100], end]);
  }
});
