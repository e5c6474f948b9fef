import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createNetwork, createTestGame, screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import { notesOf, simple, startMatch } from '../../support/online/matches.js';

async function startDrawn(t, options, delay = 50) {
  const network = createNetwork({ delay });
  const games = [];
  while (games.length < 2)
    games.push(await createTestGame({ size: [200, 200], background: 'black', ...options, draws: true }));
  t.after(() => games.forEach((game) => game.destroy()));
  return { network, games, sessions: await network.join(games) };
}

function colorAt(game, x, y) {
  const { width, data } = PNG.sync.read(Buffer.from(screenshot(game)));
  return data.toString('hex', (y * width + x) * 4, (y * width + x) * 4 + 3);
}

const square = (scene, fill, position) =>
  scene.spawn({ components: { Shape: { size: [40, 40], fill }, Interactive: {} } }, { name: fill, position });

test('each player sees the default screen through their own camera, and points through it', async (t) => {
  const setup = ({ scene }) => {
    ['red', 'blue'].forEach((fill, index) =>
      scene.createCamera({ player: index + 1, target: square(scene, fill, [1000 * (index + 1), 0]) }),
    );
  };
  const update = ({ game, note }) => {
    const { pointer } = game.input.player(2);
    if (pointer.pressed)
      note([pointer.world.x, game.input.player(2).pick().entity.name, game.input.pointer.x]);
  };
  const { network, games } = await startDrawn(t, simple({ setup, update }));
  await network.run(0.5);
  assert.deepEqual(
    games.map((game) => [game.viewer, colorAt(game, 100, 100)]),
    [
      [1, 'ff0000'],
      [2, '0000ff'],
    ],
  );
  games[1].input.movePointer(105, 100);
  games[1].input.press('MouseLeft');
  await network.run(0.5);
  assert.deepEqual(notesOf(games[0]), [[2005, 'blue', 105]]);
  assert.deepEqual(
    ['red', 'blue'].map((name) => games[0].scene.find(name).get('Interactive').pressed),
    [false, true],
  );
});

test('a section of one player is hidden from the other online, and shown to both offline', async (t) => {
  const setup = ({ game, scene }) => {
    square(scene, 'red', [0, 0]);
    const sections = [1, 2].map((player) => ({
      player,
      position: [player * 100 - 50, 100],
      camera: scene.createCamera({ size: [100, 200], position: [0, 0] }),
    }));
    game.show(game.createScreen('split', { sections }));
  };
  const { network, games, sessions } = await startDrawn(t, simple({ setup }));
  await network.run(0.2);
  const halves = (game) => [colorAt(game, 50, 100), colorAt(game, 150, 100)];
  assert.deepEqual(games.map(halves), [
    ['ff0000', '000000'],
    ['000000', 'ff0000'],
  ]);
  sessions[0].leave();
  assert.deepEqual(halves(games[0]), ['ff0000', 'ff0000']);
});

test('a correction is eased on the screen, and leaves the simulation alone', async (t) => {
  const drawn = [];
  const setup = ({ game, scene }) => {
    game.defineComponent('Runner', {
      update: (runner) => void (runner.position.x += game.input.player(2).down('right') ? 3 : 0),
      draw: (runner, context) => void drawn.push(context.getTransform().e),
    });
    scene.spawn({ components: { Runner: {} } }, { name: 'Runner', position: [10, 100] });
  };
  const { network, games } = await startDrawn(t, simple({ setup }), 250);
  await network.run(3);
  const simulated = [];
  let frame = 0;
  await network.run(1.5, () => {
    if (frame++ % 20 === 0) games[1].input[frame === 1 ? 'press' : 'release']('ArrowRight');
    games[0].render();
    simulated.push(games[0].scene.find('Runner').position.x);
  });
  const longestStep = (list) => Math.max(...list.slice(1).map((x, index) => Math.abs(x - list[index])));
  assert.ok(longestStep(simulated) >= 18, `simulated ${longestStep(simulated)}`);
  assert.ok(longestStep(drawn) < longestStep(simulated) / 2.5, `drawn ${longestStep(drawn)}`);
  assert.equal(drawn.at(-1), simulated.at(-1));
});

test("a player's own menu is shown to them alone, has a focus of its own, and says who used it", async (t) => {
  const setup = ({ game }) => {
    for (const player of [1, 2])
      game.ui.add({
        player,
        menu: ['Sword', 'Bow'].map((name) => ({ button: `${name} ${player}`, value: name, send: 'pick' })),
      });
  };
  const onMessage = ({ note }, message, data) => message === 'pick' && note([data.player, data.value]);
  const { network, games, agree, tap } = await startMatch(t, simple({ setup, onMessage }), { delay: 200 });
  await network.run(3);
  assert.deepEqual(
    games.map(({ ui }) => [Boolean(ui.find('Bow 1')), Boolean(ui.find('Bow 2'))]),
    [
      [true, false],
      [false, true],
    ],
  );
  // Enter comes before the arrow's tick has run.
  await tap(games[1], 'ArrowDown', 0);
  await tap(games[1], 'Enter');
  await tap(games[0], 'Enter');
  await agree();
  assert.deepEqual(notesOf(games[0]), [
    [2, 'Bow'],
    [1, 'Sword'],
  ]);
});

test('typing loses no letter to the input delay or to rollbacks', async (t) => {
  const setup = ({ game }) => game.ui.add({ menu: [{ field: 'Name', name: 'name' }] });
  const { network, games, agree } = await startMatch(t, simple({ setup }), { delay: 200 });
  await network.run(3);
  const letters = [...'Ada Lovelace'];
  await network.run(1, () => {
    games[0].input.pad(1).press('PadR2', letters.length % 2);
    games[1].input.type(letters.shift() ?? '');
  });
  await agree();
  assert.equal(games[0].ui.named('name').get('TextField').value, 'Ada Lovelace');
});

test("in the options menu, volumes and keys are each player's own, and the game's settings are shared", async (t) => {
  const setup = ({ game }) => {
    game.settings.define({ hard: false });
    game.ui.defineMenus({ controls: ['fire'] });
    game.states.push('options');
  };
  const { network, games, agree } = await startMatch(t, simple({ setup }));
  const find = (game, name) =>
    game.ui.describe().find(({ entity }) => entity.get('Setting')?.name === name).entity;
  await network.run(0.5);
  for (const game of games) game.settings.set('bindings.fire', ['KeyF']);
  games[1].ui.set(find(games[1], 'volume'), 0.25);
  games[1].ui.click(find(games[1], 'hard'));
  await network.run(1);
  games[0].ui.click('Keyboard');
  await network.run(1);
  games[0].ui.click('Reset controls');
  await network.run(1);
  await agree();
  const read = ({ settings, input }) => [
    settings.get('volume'),
    settings.get('hard'),
    input.bindings().fire[0],
  ];
  assert.deepEqual(games.map(read), [
    [1, true, 'Space'],
    [0.25, true, 'KeyF'],
  ]);
});
