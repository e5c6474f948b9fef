import assert from 'node:assert/strict';
import { test } from 'node:test';
import { png } from '../../support/assets/sheets.js';
import { open } from '../../support/games.js';
import { fireThenJoin, notesOf, simple, startMatch } from '../../support/online/matches.js';
import { scratchFolder } from '../../support/scratch.js';

async function levelFiles(t) {
  const maker = await open(t, { assets: scratchFolder(t, { 'rock.png': png(24, 8) }) });
  const scene = maker.createScene('cave');
  scene.spawn({ components: { Sprite: { image: 'rock.png' }, Body: {}, Collider: {} } }, { name: 'Rock' });
  return scratchFolder(t, {
    'cave.json': scene.serialize({ path: 'cave.json' }),
    'rock.png': png(24, 8),
    'a.txt': 'a',
    'b.txt': 'b',
  });
}

const changingLevel = (assets, when) =>
  simple({
    assets,
    setup({ game, note }) {
      game.states.define('cave', {
        async enter() {
          note(['began', game.tick]);
          const scene = await game.loadScene('cave.json');
          const texts = await game.assets.load(['a.txt', 'b.txt']);
          note(['ended', game.tick, ...texts]);
          game.show(scene);
        },
      });
    },
    update: ({ game }) => when(game.input) && game.states.go('cave'),
  });

test('a change of level ends at the same tick for all, also for one who joins later, and replays', async (t) => {
  const options = changingLevel(await levelFiles(t), (input) => input.player(2).pressed('fire'));
  const games = await fireThenJoin(t, options);
  const [[, began], ended] = notesOf(games[2]);
  assert.deepEqual([ended, games[2].scene.name], [['ended', began + 1, 'a', 'b'], 'cave']);
  assert.ok(games[0].tick > began + 150);
  assert.equal((await (await open(t, options)).replay(games[0].recording())).hash, games[0].hash());
});

test('a load that was only predicted never happens', async (t) => {
  const when = (input) => input.player(1).pressed('fire') && !input.player(2).down('right');
  const { network, games, agree, tap } = await startMatch(t, changingLevel(await levelFiles(t), when), {
    delay: 250,
  });
  await network.run(2);
  games[1].input.press('ArrowRight');
  await network.run(0.05);
  await tap(games[0], 'Space', 0.1);
  assert.equal(notesOf(games[0]).length, 1);
  await network.run(2);
  await agree();
  assert.deepEqual(
    [notesOf(games[0]), [...games[0].scenes.keys()], games[0].assets.has('rock.png')],
    [[], ['level'], false],
  );
});

test('a load does not wait for ever for a player who has gone silent', async (t) => {
  const options = changingLevel(await levelFiles(t), (input) => input.player(1).pressed('fire'));
  const { network, games, agree, tap } = await startMatch(t, options);
  await network.run(1);
  network.hide(games[1], 4);
  await tap(games[0], 'Space', 2);
  assert.equal(games[0].scene.name, 'cave');
  await network.run(4);
  await agree();
});

test('an image that a hook names first is there in that very tick, whoever had loaded it before', async (t) => {
  const assets = await levelFiles(t);
  const update = ({ game, scene, note }) => {
    if (!game.input.player(1).pressed('fire')) return;
    const rock = scene.spawn({ components: { Sprite: { image: 'rock.png' }, Body: {}, Collider: {} } });
    note(rock.get('Sprite').size.x);
  };
  const optionsOf = (number) =>
    simple({ assets, update, setup: ({ game }) => number === 2 && game.assets.load('rock.png') });
  const { network, games, agree, tap } = await startMatch(t, optionsOf);
  await network.run(1);
  await tap(games[0], 'Space', 2);
  await agree();
  assert.deepEqual(notesOf(games[0]), [24]);
});

test('a file that is missing is reported once for each player, who play on', async (t) => {
  const update = ({ game, scene }) =>
    game.input.pressed('fire') && scene.spawn({ components: { Sprite: { image: 'gone.png' } } });
  const { games, errors, agree, tap } = await startMatch(t, simple({ assets: scratchFolder(t), update }));
  for (const game of games) await tap(game, 'Space', 1);
  assert.deepEqual(
    errors.splice(0).map(({ code }) => code),
    ['LOAD_FAILED', 'LOAD_FAILED'],
  );
  await agree();
});

test("another player's save cannot make a game read files outside its own folders", async (t) => {
  const folder = scratchFolder(t, { 'game/a.txt': 'a', 'private/secret.png': png(1, 1) });
  const optionsOf = (number) =>
    simple({
      assets: `${folder}/game`,
      setup: ({ scene }) =>
        number === 1 && scene.spawn({ components: { Sprite: { image: '../private/secret.png' } } }),
    });
  const { games, errors } = await startMatch(t, optionsOf);
  assert.match(errors[0].message, /secret\.png.*an online game reads only from/);
  assert.equal(games[1].assets.has('../private/secret.png'), false);
});

test('a hook may save to a slot, but not read one', async (t) => {
  const update = ({ game, note }) => {
    if (!game.input.pressed('fire')) return;
    void game.slots
      .save('auto')
      .then(() => game.slots.has('auto'))
      .catch(({ code }) => note(code));
  };
  const { games, agree, tap } = await startMatch(t, simple({ update }));
  await tap(games[0], 'Space', 1);
  await agree();
  assert.deepEqual([notesOf(games[1]), await games[1].slots.list()], [['OUTSIDE_CHANGE'], ['auto']]);
});

test('what awaits an empty list of files may change the game, and replays', async (t) => {
  const update = ({ game, note }) => {
    if (game.tick === 30) game.assets.load([]).then(() => note(game.tick));
  };
  const { network, games, agree, newGame } = await startMatch(t, simple({ update }));
  await network.run(1.5);
  await agree();
  const replayed = await newGame();
  await replayed.replay(games[0].recording());
  assert.deepEqual([games[1], replayed].map(notesOf), [[31], [31]]);
});
