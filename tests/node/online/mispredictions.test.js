import assert from 'node:assert/strict';
import { test } from 'node:test';
import { notesOf, simple, startMatch } from '../../support/online/matches.js';

const assets = new URL('../../../scenes/bombs/', import.meta.url);

/** Player 1 goes through tick 60 believing that player 2 holds `right`, who has let go of it by then. */
async function mispredict(t, options, eachFrame) {
  const match = await startMatch(t, simple(options), { delay: 200 });
  const { network, games } = match;
  games[1].input.press('ArrowRight');
  await network.run(3, () => {
    if (games[1].tick === 52) games[1].input.release('ArrowRight');
    eachFrame?.(games[0]);
  });
  await match.agree();
  return games;
}

const isHeld = (game) => game.input.player(2).down('right');

/** Clicks the first button with this label that there is. Gives what the hooks then heard. */
async function clickPredicted(t, label, update) {
  let hasClicked = false;
  const onMessage = ({ note }, message) => /keep|sell/.test(message) && note(message);
  const games = await mispredict(t, { update, onMessage }, ({ ui }) => {
    if (hasClicked || !ui.find(label)) return;
    hasClicked = true;
    ui.click(label);
  });
  assert.ok(hasClicked);
  return notesOf(games[1]);
}

const [keep, sell] = [
  { button: 'Keep', send: 'keep' },
  { button: 'Sell all', send: 'sell' },
];

test('a click reaches its button, though a rollback has given that id to the next', async (t) => {
  const update = ({ game, scene }) => {
    if (game.tick === 59 && isHeld(game)) scene.spawn({ components: { Shape: {} } });
    if (game.tick === 60) game.ui.add({ menu: [keep, sell] });
  };
  assert.deepEqual(await clickPredicted(t, 'Keep', update), ['keep']);
});

test('a click on a button that was only predicted does nothing to the one in its place', async (t) => {
  const update = ({ game }) => game.tick === 60 && game.ui.add({ menu: [isHeld(game) ? keep : sell] });
  assert.deepEqual(await clickPredicted(t, 'Keep', update), []);
});

test("what a wrongly predicted hook did to a player's keys and volume is undone", async (t) => {
  const update = ({ game }) => {
    if (game.tick === 60) game.sound.setVolume('music', 0.25);
    if (game.tick !== 60 || !isHeld(game)) return;
    game.input.bind({ fire: 'KeyZ' });
    game.input.deadZone = 0.5;
    game.sound.volume = 0.5;
  };
  const volumes = new Set();
  const [game] = await mispredict(t, { update }, ({ sound }) => volumes.add(sound.volume));
  assert.deepEqual([...volumes], [1, 0.5]);
  assert.deepEqual(
    [game.input.bindings().fire, game.input.deadZone, game.sound.volume, game.sound.getVolume('music')],
    [['Space', 'PadA'], 0.2, 1, 0.25],
  );
});

test('constant rollbacks pass over the first use of a sound that was not loaded', async (t) => {
  const update = ({ game }) => game.tick === 40 && game.sound.play('sounds/boom.wav');
  const conditions = { count: 3, delay: 120, jitter: 40, seed: 1 };
  const { network, games, agree } = await startMatch(t, simple({ assets, update }), conditions);
  let frame = 0;
  await network.run(3, () => {
    const action = frame++ % 2 ? 'release' : 'press';
    for (const { input } of games) input[action]('Space');
  });
  await agree();
  assert.deepEqual(
    games.map(({ sound }) => sound.played.length),
    [1, 1, 1],
  );
});
