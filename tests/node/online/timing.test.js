import assert from 'node:assert/strict';
import { test } from 'node:test';
import { masher } from '../../support/online/arena.js';
import { notesOf, simple, startMatch } from '../../support/online/matches.js';

/** Gives what to call before each frame, and the longest time in seconds for which any of the games has stood still. */
function watchFreezes(games) {
  const last = games.map(({ tick }) => ({ tick, frames: 0 }));
  const watch = () => {
    games.forEach(({ tick }, index) => {
      last[index] = { tick, frames: tick > last[index].tick ? 0 : last[index].frames + 1 };
      watch.longest = Math.max(watch.longest, last[index].frames / 60);
    });
  };
  return Object.assign(watch, { longest: 0 });
}

const seats = {
  onMessage: ({ note }, message, data) => message.startsWith('player') && note([message, data.player]),
};

test('with one clock 1% fast, both players roll back about equally far and often', async (t) => {
  const { network, games, sessions, agree } = await startMatch(t, simple(), { delay: 100, jitter: 10 });
  network.setClockRate(games[0], 1.01);
  const mashers = games.map((game, index) => masher(game, index + 1));
  await network.run(120, () => mashers.forEach((mash) => mash()));
  const [a, b] = sessions.map(({ stats }) => stats);
  for (const key of ['rollbacks', 'rolledBackTicks'])
    assert.ok(Math.abs(Math.log(a[key] / b[key])) < Math.log(1.35), `${key}: ${a[key]} and ${b[key]}`);
  assert.ok(Math.abs(games[0].tick - games[1].tick) <= 2);
  assert.ok(Math.abs(games[0].tick / (120 * 60) - 1.005) < 0.004, `tick ${games[0].tick}`);
  await agree();
});

for (const direct of [true, false]) {
  test(`delay that jumps between 20 and 200 ms freezes nobody for over 250 ms (${direct ? 'direct' : 'by the relay'})`, async (t) => {
    const { network, games, sessions, agree } = await startMatch(t, simple(), { delay: 20, direct });
    const watch = watchFreezes(games);
    for (let round = 0; round < 12; round++) {
      network.set({ delay: round % 2 ? 20 : 200 });
      await network.run(0.3 + round * 0.4, watch);
    }
    assert.ok(watch.longest <= 0.05, `${watch.longest} s`);
    assert.deepEqual(sessions[0].stats.direct, direct ? [2] : []);
    await agree();
  });
}

test('the input delay follows the ping, unless it is fixed', async (t) => {
  const { network, sessions, add } = await startMatch(t, simple(), { delay: 20 });
  await network.run(3);
  assert.equal(sessions[0].stats.inputDelay, 1);
  network.set({ delay: 120 });
  const [, fixed] = await add({ inputDelay: 0 });
  await network.run(6);
  const { ping, inputDelay } = sessions[0].stats;
  assert.ok(Math.abs(ping - 240) <= 35, `ping ${ping}`);
  // All but 50 ms of 120 are 4.2 ticks.
  assert.ok(Math.abs(inputDelay - 4.2) < 1.5, `delay ${inputDelay}`);
  assert.equal(fixed.stats.inputDelay, 0);
});

for (const [mishap, seconds] of [
  ['hide', 10],
  ['cut', 5],
  ['cut', 25],
]) {
  test(`the others play on through a ${mishap} of ${seconds} s, and that player comes back with the keys that they hold`, async (t) => {
    const update = ({ game, notes }) => void (notes.count = Number(game.input.player(2).down('right')));
    const { network, games, sessions, agree } = await startMatch(t, simple({ ...seats, update }), {
      count: 3,
    });
    const isHeld = () => games[0].scene.find('Notes').get('Notes').count === 1;
    games[1].input.press('ArrowRight');
    await network.run(2);
    network[mishap](games[1], seconds);
    const watch = watchFreezes([games[0], games[2]]);
    const before = games[0].tick;
    await network.run(seconds - 0.1, watch);
    assert.deepEqual([isHeld(), sessions[0].stats.away, games[0].players], [false, [2], [1, 2, 3]]);
    await network.run(4.1, watch);
    assert.ok(watch.longest <= 0.25, `${watch.longest} s`);
    assert.ok(games[0].tick - before > (seconds + 3.5) * 60);
    assert.deepEqual([isHeld(), sessions[0].stats.away], [true, []]);
    assert.ok(Math.abs(games[1].tick - games[0].tick) < 6);
    await agree();
    assert.equal(notesOf(games[1]).length, 3);
  });
}

test('a player who stays away for over 30 s has left, is told so, and plays on offline', async (t) => {
  const { network, games, sessions, errors } = await startMatch(t, simple(seats));
  await network.run(1);
  network.cut(games[1], 60);
  await network.run(45);
  assert.deepEqual([games[0].players, notesOf(games[0]).at(-1)], [[1], ['playerLeft', 2]]);
  assert.deepEqual(
    [errors.map(({ code }) => code), sessions[1].status.phase, games[1].online],
    [['CONNECTION_LOST'], 'ended', false],
  );
  games[1].step();
});

for (const count of [2, 4, 8]) {
  test(`each of ${count} players sends under 3 kB a second, with a stick and a pointer always moving`, async (t) => {
    const update = ({ game, notes }) => void (notes.count = game.input.player(1).pointer.x);
    const { network, games, sessions, agree } = await startMatch(
      t,
      simple({ update, players: { min: count, max: 8 } }),
      { count },
    );
    await network.run(1);
    const before = sessions.map(({ stats }) => stats.bytesSent);
    await network.run(5, () => {
      for (const { input } of games) {
        input.pad(1).moveStick('left', 0.6 + 0.3 * Math.sin(network.time * 9), 0);
        input.movePointer(400 + 300 * Math.sin(network.time * 5), 300 + 200 * Math.cos(network.time * 7));
      }
    });
    const rates = sessions.map(({ stats }, index) => (stats.bytesSent - before[index]) / 5);
    assert.ok(Math.max(...rates) < 3000, String(rates));
    await agree();
  });
}

for (const count of [1, 2]) {
  test(`a match of ${count} goes on after every player has lost the connection at once`, async (t) => {
    const options = simple({ players: { min: count, max: 4 } });
    const { network, games, sessions, agree } = await startMatch(t, options, { count });
    await network.run(1);
    for (const game of games) network.cut(game, 3);
    await network.run(10);
    const before = sessions[0].confirmedTick;
    await network.run(2);
    assert.ok(sessions[0].confirmedTick - before > 110);
    await agree();
  });
}
