// Matches through `orrery2d relay`, over real sockets and in real time.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createGame } from 'orrery2d';
import { createRoomCode, join } from 'orrery2d/net';
import { engineError, open } from '../../support/games.js';
import {
  hasVerdict,
  judgedArena,
  play,
  shooter,
  until,
  verdictOf,
  verdictsOf,
} from '../../support/online/judged.js';
import { startProxy } from '../../support/online/proxy.js';
import { inCheckout } from '../../support/package.js';
import { startRedis, startRelay } from '../../support/relay.js';
import { importScript } from '../../support/scripts.js';

const { freePort } = await importScript('support/service.ts');

/** One player for each of `servers`. Nothing advances their games while they join. */
async function startMatch(t, servers) {
  const [room, errors, stops] = [createRoomCode(), [], []];
  const options = { ...judgedArena(servers.length), onError: ({ message }) => errors.push(message) };
  const games = await Promise.all(servers.map(() => createGame(options)));
  const end = () => {
    for (const stop of stops) stop();
    for (const game of games) game.destroy();
  };
  t.after(end);
  const sessions = await Promise.all(
    games.map((game, index) => join(game, { server: servers[index], room })),
  );
  return {
    games,
    sessions,
    start: () => stops.push(...games.map((game, index) => play(game, sessions[index]))),
    /** By default on a verdict that needs more shots from everyone. */
    async agree(index = Math.max(...games.map((game) => verdictsOf(game).length)) + 1) {
      const verdicts = await Promise.all(games.map((game, at) => verdictOf(game, sessions[at], index)));
      for (const verdict of verdicts) assert.deepEqual(verdict, { ...verdicts[0], desyncs: 0 });
      assert.deepEqual([errors, verdicts[0].shots.length], [[], servers.length]);
    },
  };
}

test('two games that run by themselves agree', async (t) => {
  const { url } = await startRelay(t);
  const { sessions, start, agree } = await startMatch(t, [url, url]);
  assert.deepEqual(sessions.map(({ player }) => player).sort(), [1, 2]);
  start();
  await agree(0);
});

test('three games that are advanced much faster than real time agree', async (t) => {
  const { url } = await startRelay(t);
  const { games, sessions, agree } = await startMatch(t, [url, url, url]);
  const shooters = games.map(shooter);
  for (
    let frame = 0;
    !games.every((game, at) => frame % 10 === 0 && hasVerdict(game, sessions[at], 10));
    frame++
  ) {
    for (const [at, game] of games.entries()) {
      shooters[at]();
      game.advance(1 / 60);
    }
    await setImmediate(undefined, { signal: t.signal });
  }
  await agree(10);
});

test('the others go on while a connection is cut, and its player comes back to the same seat', async (t) => {
  const { url } = await startRelay(t);
  const proxy = await startProxy(t, url);
  const { games, sessions, start, agree } = await startMatch(t, [url, proxy.url]);
  const [steady, dropped] = sessions;
  start();
  proxy.cut();
  await until(() => dropped.status.phase === 'reconnecting' && steady.stats.away.includes(dropped.player));
  const { confirmedTick } = steady;
  await until(() => steady.confirmedTick > confirmedTick + 45);
  proxy.restore();
  await agree();
  assert.deepEqual([dropped.status.phase, games[0].players], ['playing', [1, 2]]);
});

test('a match on two relays with Redis goes on when one is killed', async (t) => {
  const redis = await startRedis(t);
  const [first, second] = await Promise.all([1, 2].map(() => startRelay(t, ['--redis', redis])));
  const { start, agree } = await startMatch(t, [[first.url, second.url], second.url]);
  start();
  await agree(0);
  await first.kill('SIGKILL');
  await agree();
});

test('a relay that is not there is CONNECTION_FAILED after one try, and the game goes on offline', async (t) => {
  const game = await open(t, judgedArena(2));
  const [server, phases] = [`ws://127.0.0.1:${await freePort()}`, []];
  await assert.rejects(
    join(game, { server, onStatus: ({ phase }) => phases.push(phase) }),
    engineError('CONNECTION_FAILED', new RegExp(`${server}.*No relay answered`)),
  );
  game.step();
  assert.deepEqual([phases, game.tick], [['connecting', 'ended'], 1]);
});

test('destroying a game reports no error from an onStatus that uses it', async (t) => {
  const [errors, phases] = [[], []];
  const game = await open(t, { players: { min: 1 }, onError: (error) => errors.push(error) });
  const onStatus = ({ phase }) => {
    phases.push(phase);
    game.command(phase);
  };
  await join(game, { server: (await startRelay(t)).url, onStatus });
  game.destroy();
  assert.deepEqual([phases.at(-1), errors], ['ended', []]);
});

test('a process exits by itself after one game has left and the other is destroyed', async (t) => {
  const { url } = await startRelay(t);
  const script = `import { createGame } from 'orrery2d';
    import { join } from 'orrery2d/net';
    const games = [await createGame({ players: { min: 2 } }), await createGame({ players: { min: 2 } })];
    const sessions = await Promise.all(games.map((game) => join(game, { server: '${url}', room: 'r' })));
    games[1].start();
    for (const game of games) game.advance(0.05);
    sessions[0].leave();
    games[1].destroy();
    console.log(sessions.map(({ status }) => status.phase).join());`;
  const args = ['--input-type=module', '--eval', script];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: inCheckout(''),
    timeout: 25_000,
  });
  assert.equal(stdout, 'ended,ended\n');
});
