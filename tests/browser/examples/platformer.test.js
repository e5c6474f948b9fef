import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertNoProblem,
  catchUp,
  colorAt,
  openExample,
  readArt,
  shows,
  showsNear,
} from '../../support/examples/examples.js';
import { fingersOn, mockPads } from '../../support/devices.js';
import { Player } from '../../support/examples/platformer.js';
import { pointOn } from '../../support/ui/widgets.js';

const art = (name) => readArt(`platformer/art/${name}.png`);

/** A player in Node, at the tick where `openExample` leaves the page. */
async function newPlayer(t) {
  const player = await Player.create(t);
  player.game.step();
  return player;
}

/** The theme's gold multiplies the font's colours, so it shows exactly where a letter is white. */
function assertGoldText(picture, text, [left, top]) {
  const font = art('font');
  [...text].forEach((character, i) => {
    const cell = character.charCodeAt(0) - 32;
    // Only the middle columns, since neighbours' outlines overlap.
    for (let x = 1; x < 6; x++) {
      for (let y = 0; y < 10; y++) {
        assert.equal(
          colorAt(picture, left + i * 6 + x, top + y) === '#ffd35c',
          colorAt(font, (cell % 16) * 8 + x, Math.floor(cell / 16) * 10 + y) === '#ffffff',
          `"${character}" of "${text}"`,
        );
      }
    }
  });
}

function assertHero(picture, { hero, game }) {
  const { frame } = hero.get('Sprite');
  const { position: camera } = game.scene.camera;
  const corner = [hero.position.x - camera.x + 160 - 12, hero.position.y - camera.y + 90 - 16];
  const part = [(frame % 6) * 24, Math.floor(frame / 6) * 32, 24, 32];
  assert.ok(showsNear(picture, art('fox'), corner, part), `The fox at ${corner}`);
}

test('real key events play from the menu to the ending, to the same hashes as in Node', async (t) => {
  const page = await openExample(t, 'platformer');
  const player = await newPlayer(t);

  player.step(30);
  let picture = await catchUp(page, player);
  assert.ok(
    [10, 13].some((top) => showsNear(picture, art('title'), [72, top + 1])),
    'The title',
  );
  assert.ok(shows(picture, art('dusk-sky'), [0, 0], [0, 0, 320, 10]), 'The sky at dusk');

  player.start();
  picture = await catchUp(page, player);
  assertHero(picture, player);
  assertGoldText(picture, '0/98', [20, 6]);
  assert.ok(shows(picture, art('day-sky'), [0, 0], [0, 0, 320, 3]), 'The sky by day');

  player.finishLevel();
  picture = await catchUp(page, player);
  assertHero(picture, player);
  assertGoldText(picture, `${player.progress.score}/98`, [20, 6]);
  assert.ok(shows(picture, art('night-sky'), [226, 24], [226, 24, 40, 40]), 'The moon');

  player.finishLevel();
  picture = await catchUp(page, player);
  assert.equal(player.game.currentScreen, 'ending');
  assertGoldText(picture, 'THE BEACONS ARE LIT!', [100, 32]);
});

test('a gamepad plays it through, to the same hash', async (t) => {
  const page = await openExample(t, 'platformer');
  const player = await newPlayer(t);
  const setPad = await mockPads(page);
  const held = {};
  const set = (value) => (key) => {
    held[key] = value;
    return setPad(0, { buttons: { 0: held.Space || held.Enter }, axes: [held.ArrowRight ?? 0.05, 0, 0, 0] });
  };
  player.playThrough();
  await catchUp(page, player, { down: set(1), up: set(0) });
});

test('real touches on the on-screen controls play it through, to the same hash', async (t) => {
  const page = await openExample(t, 'platformer', { hasTouch: true });
  const player = await newPlayer(t);
  const fingers = await fingersOn(page);
  const places = { ArrowRight: [1, 85, 130.5], Space: [2, 282, 142] };
  const play = pointOn(player.game, 'Play');
  player.playThrough();
  await catchUp(page, player, {
    // A key presses a button as it goes down, and a finger as it lifts.
    down: (key) =>
      key === 'Enter' ? fingers.touch(0, ...play).then(() => fingers.lift(0)) : fingers.touch(...places[key]),
    up: (key) => key !== 'Enter' && fingers.lift(places[key][0]),
  });
});

test("on the page's own clock, Enter starts the game and the right arrow makes the fox run", async (t) => {
  const page = await openExample(t, 'platformer', { runs: true });
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => window.game.currentScreen === 'meadow');
  await page.keyboard.down('ArrowRight');
  // Up the first slope.
  await page.waitForFunction(() => window.game.scene.find('Hero').position.x > 210);
  await page.keyboard.up('ArrowRight');

  // Nothing here calls `render`: the loop itself must have drawn the HUD's coin, which is gold at this point.
  await page.waitForFunction(() => {
    const [red, green, blue] = document
      .querySelector('canvas')
      .getContext('2d')
      .getImageData(10, 11, 1, 1).data;
    return red === 0xf5 && green === 0xb0 && blue === 0x31;
  });
  await assertNoProblem(page);
});
