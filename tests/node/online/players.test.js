import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { engineError, open } from '../../support/games.js';
import { notesOf, simple } from '../../support/online/matches.js';

const seats = {
  onMessage: ({ note }, message, data) => message.startsWith('player') && note([message, data.player]),
};

test('the least number of players are in play from the start, and are announced once', async (t) => {
  const game = await open(t, simple(seats));
  assert.deepEqual(game.players, [1, 2]);
  game.step(3);
  assert.deepEqual(notesOf(game), [
    ['playerJoined', 1],
    ['playerJoined', 2],
  ]);
});

test('a game without the option has one player with every device, and hears of nobody', async (t) => {
  const game = await open(t, simple({ ...seats, players: undefined }));
  game.input.pad(2).press('PadA');
  game.step();
  assert.deepEqual([game.players, notesOf(game), game.input.player(1).down('fire')], [[1], [], true]);
  assert.throws(() => game.input.player(2), engineError('INVALID_VALUE', /Without the option players/));
});

test('each pad works its own player, and the keyboard and mouse the first', async (t) => {
  const game = await open(t, simple());
  const { input } = game;
  input.press('Space');
  input.movePointer(30, 40);
  input.pad(2).moveStick('left', 0.6, 0);
  game.step();
  const read = (player) => [
    player.pressed('fire'),
    player.down('Space'),
    player.value('right').toFixed(2),
    player.pointer.x,
  ];
  assert.deepEqual(read(input.player(1)), [true, true, '0.00', 30]);
  assert.deepEqual(read(input.player(2)), [false, false, '0.50', 0]);
});

test('a pad beyond the least joins when it is connected, and leaves when it is not', async (t) => {
  const game = await open(t, simple(seats));
  game.input.pad(4).connect();
  game.input.pad(2).connect();
  game.step();
  assert.deepEqual(game.players, [1, 2, 4]);
  for (const number of [2, 4]) game.input.pad(number).disconnect();
  game.step();
  assert.deepEqual(game.players, [1, 2]);
  assert.deepEqual(notesOf(game).slice(2), [
    ['playerJoined', 4],
    ['playerLeft', 4],
  ]);
});

test('a part of the keyboard works one player, who joins by it, and counts as anyone', async (t) => {
  const game = await open(t, simple({ players: { min: 1, max: 8 } }));
  const { input } = game;
  input.player(8).bind({ fire: 'KeyM', dash: 'KeyN' });
  input.press('KeyM');
  game.step();
  assert.deepEqual(game.players, [1, 8]);
  assert.deepEqual(
    [1, 8].map((number) => input.player(number).pressed('fire')),
    [false, true],
  );
  assert.deepEqual([input.pressed('fire'), input.player(8).down('dash')], [true, false]);
  assert.deepEqual(input.bindings()['P8 fire'], ['KeyM']);
});

test('who is in play is saved, hashed and replayed', async (t) => {
  const game = await open(t, { ...simple(), record: true });
  game.step();
  game.input.pad(3).connect();
  game.step(2);
  const restored = await open(t, simple());
  await restored.restore(game.save());
  assert.deepEqual([restored.players, restored.hash()], [[1, 2, 3], game.hash()]);
  const replayed = await open(t, simple());
  await replayed.replay(game.recording());
  assert.deepEqual(replayed.players, [1, 2, 3]);
  await game.seek(1);
  assert.deepEqual(game.players, [1, 2]);
});

test('a widget says which player used it', async (t) => {
  const game = await open(
    t,
    simple({
      setup: ({ game }) => game.ui.add({ menu: [{ button: 'Ready', send: 'ready' }] }),
      onMessage: ({ note }, message, data) => message === 'ready' && note(data.player),
    }),
  );
  game.step();
  for (const [device, code] of [
    [game.input.pad(2), 'PadA'],
    [game.input, 'Enter'],
  ]) {
    device.press(code);
    game.step();
  }
  assert.deepEqual(notesOf(game), [2, 1]);
});

test('offline, a command comes from the first player', async (t) => {
  const game = await open(
    t,
    simple({ onMessage: ({ note }, message, data) => message === 'command' && note(data) }),
  );
  game.command('say', { text: 'hi' });
  game.step();
  assert.deepEqual(notesOf(game), [{ player: 1, name: 'say', data: { text: 'hi' } }]);
  assert.deepEqual([game.online, game.viewer], [false, null]);
});

test('a wrong range of players is refused', async () => {
  const refusals = [
    [{ min: 3, max: 2 }, 'INVALID_VALUE', /players\.min is 3/],
    [{ max: 9 }, 'INVALID_VALUE', /max/],
    [{ mni: 2 }, 'UNKNOWN_KEY', /min/],
    [4, 'INVALID_VALUE', /players/],
  ];
  for (const [players, code, message] of refusals)
    await assert.rejects(createGame({ players }), engineError(code, message));
});
