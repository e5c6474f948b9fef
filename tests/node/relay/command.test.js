import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { describe, test } from 'node:test';
import { orrery } from '../../support/command.js';
import { startRedis, startRelay } from '../../support/relay.js';
import { importScript } from '../../support/scripts.js';
import { dial, enter, importWeb, input, piece, until } from './clients.js';
import { Clock } from './worlds.js';

const { launchRedis } = await importScript('server/relay-processes.ts');
const { freePort } = await importScript('support/service.ts');
const { WebSockets } = await importWeb('relay/node/web-sockets.ts');
const { Relay } = await importWeb('relay/relay.ts');

const den = { room: 'den' };
const health = async ({ url }) => (await fetch(`${url.replace('ws', 'http')}/health`)).status;

describe('orrery2d relay', { concurrency: 3 }, () => {
  test('it serves 200 rooms of two on any path, whatever a stranger sends, and ends cleanly', async (t) => {
    const relay = await startRelay(t);
    assert.match(relay.url, /^ws:\/\/127\.0\.0\.1:\d+$/);
    const clients = await Promise.all(
      Array.from({ length: 400 }, (_, index) =>
        enter(t, `${relay.url}/any/path`, { room: `room ${index >> 1}` }),
      ),
    );

    const witness = await enter(t, relay.url, den);
    const attacks = [
      [(socket) => socket.send(piece(1, 30_000)), '[1]'],
      [(socket) => socket.send(new Uint8Array(1e6)), '[1]'],
      [(socket) => socket.send(Uint8Array.of(0xff), { binary: false }), '[1]'],
      [(socket) => socket._socket.write(Buffer.alloc(100, 0xff)), '[1]'],
      [(socket) => socket._socket.resetAndDestroy(), '[1 2?]'],
      [(socket) => Array.from({ length: 3000 }, () => socket.ping()), '[1 2? 3?]'],
    ];
    for (const [attack, members] of attacks) {
      const count = witness.log.length;
      const rogue = await enter(t, relay.url, den);
      attack(rogue.socket);
      await until(() => rogue.isClosed && witness.log.length === count + 2);
      assert.equal(witness.members, members);
    }
    const stranger = connect(new URL(relay.url).port, '127.0.0.1').end('\0 not HTTP\r\n\r\n');
    await once(stranger.resume(), 'close');

    for (const [index, client] of clients.entries()) client.send(input(index));
    const inputs = ({ log }) =>
      log.flatMap((line) => line.split(':').slice(1).map(Number)).sort((a, b) => a - b);
    await until(() => clients.every((client) => inputs(client).length === 2));
    for (const [index, client] of clients.entries())
      assert.deepEqual(inputs(client), [index & ~1, index | 1]);
    assert.equal(await health(relay), 200);
    assert.equal(await relay.kill('SIGINT'), 0);
  });

  test('pages of other origins are refused, and programs that send none are not', async (t) => {
    const { url } = await startRelay(t, ['--origin', 'https://Game.example:443/', '--origin', 'app://local']);
    for (const origin of ['https://game.example', 'app://local', undefined])
      assert.ok((await enter(t, url, den, { origin })).welcome);
    for (const origin of ['http://game.example', 'https://game.example.test', 'null'])
      await assert.rejects(dial(t, url, { origin }), /403/);
  });

  test('X-Forwarded-For counts only as far as trusted proxies wrote it, and IPv6 by its /64', async (t) => {
    const admitted = async (args, addresses) => {
      const { url } = await startRelay(t, ['--max-per-address', '1', ...args]);
      const results = [];
      for (const address of addresses)
        results.push(!(await enter(t, url, {}, { headers: { 'X-Forwarded-For': address } })).refusal);
      return results;
    };
    assert.deepEqual(await admitted([], ['192.0.2.1', '192.0.2.2']), [true, false]);
    const v4 = ['192.0.2.1', '192.0.2.2', '192.0.2.3, 192.0.2.1:5000', '::ffff:192.0.2.2'];
    const v6 = ['2001:db8::1', '2001:db8:0:0:5::', '[2001:db8:0:1::1]:5000'];
    const expected = [true, true, false, false, true, false, true];
    assert.deepEqual(await admitted(['--proxies', '1'], [...v4, ...v6]), expected);
  });

  test('a connection that never finishes its request or its hello is closed', async (t) => {
    const { url } = await startRelay(t, ['--hello-time', '1']);
    const [mute, silent] = [connect(new URL(url).port, '127.0.0.1').resume(), await dial(t, url)];
    await until(() => mute.closed && silent.isClosed);
  });

  for (const signal of ['SIGKILL', 'SIGTERM']) {
    test(`a match goes on when one of two relays gets ${signal} in mid-play`, async (t) => {
      const args = ['--redis', await startRedis(t)];
      const [one, two] = await Promise.all([startRelay(t, args), startRelay(t, args)]);
      const [a, b] = [await enter(t, one.url, den), await enter(t, two.url, den)];
      assert.deepEqual(b.relays, [one.url]);
      let sent = 0;
      const playing = setInterval(() => [a, b].map((client) => client.send(input(sent))) && sent++, 5);
      t.after(() => clearInterval(playing));
      await until(() => b.log.length > 40);
      assert.equal(await two.kill(signal), signal === 'SIGTERM' ? 0 : null);
      await until(() => b.isClosed);
      const back = await enter(t, b.relays[0], b.claim);
      clearInterval(playing);
      back.send(input(9999));
      await until(() =>
        [a, back].every(({ log }) => log.includes('2:9999') && log.includes(`1:${sent - 1}`)),
      );
      assert.deepEqual([...b.log, ...back.log], a.log.slice(1));
      assert.equal(a.log.filter((line) => line.startsWith('1:')).length, sent);
    });
  }

  test('a player behind a proxy hears only of advertised relays, and health follows Redis', async (t) => {
    let redis = await launchRedis();
    t.after(() => redis.kill());
    const start = (...args) => startRelay(t, ['--redis', redis.url, ...args]);
    const [one, two] = await Promise.all([start(), start(), start('--advertise', 'wss://three.example')]);
    const relaysFor = async (headers) => (await enter(t, one.url, {}, { headers })).relays.sort();
    assert.deepEqual(await relaysFor({}), [two.url, 'wss://three.example']);
    assert.deepEqual(await relaysFor({ Host: 'one.example' }), ['wss://three.example']);
    assert.deepEqual(await relaysFor({ 'X-Forwarded-For': '192.0.2.1' }), ['wss://three.example']);

    assert.equal(await health(one), 200);
    await redis.kill();
    assert.equal(await health(one), 503);
    const early = await enter(t, one.url, den);
    assert.deepEqual([early.isClosed, early.replies], [true, []]);
    redis = await launchRedis(Number(new URL(redis.url).port));
    await until(async () => (await health(one)) === 200);
    assert.equal((await enter(t, one.url, den)).outcome, 1);
  });

  test('what keeps it from starting is said, without the password', async (t) => {
    const fails = async (args, status, message) => {
      const result = await orrery('relay', ...args);
      assert.deepEqual([result.status, result.stdout], [status, '']);
      assert.match(result.stderr, message);
      assert.doesNotMatch(result.stderr, /hunter2/);
    };
    const port = await freePort();
    await fails(
      ['--redis', `redis://:hunter2@127.0.0.1:${port}`],
      1,
      /Redis at 127.0.0.1:\d+: .*ECONNREFUSED/,
    );
    await fails(['--redis', 'http://:hunter2@127.0.0.1'], 2, /--redis must be a URL that begins with redis:/);
    await fails(['--max-rooms', '0'], 2, /--max-rooms must be a whole number from 1/);
    await fails(['--origin', 'https://game.example/play'], 2, /--origin must be a scheme and a host/);
    await fails(
      ['--port', new URL((await startRelay(t)).url).port],
      1,
      /port \d+ of 127.0.0.1: it is in use/,
    );
  });
});

test('a connection that answers no ping is dropped, and one that only answers them stays', async (t) => {
  const timers = new Clock();
  const [relay, sockets] = [new Relay({ timers }), new WebSockets(timers)];
  const server = createServer().on('upgrade', (message, stream, head) => {
    sockets.upgrade(message, stream, head, (socket) => relay.accept(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const url = `ws://127.0.0.1:${server.address().port}`;
  const [hidden, dead] = [await enter(t, url, den), await enter(t, url, den, { autoPong: false })];
  let pings = 0;
  hidden.socket.on('ping', () => pings++);
  await timers.advance(5000);
  await until(() => pings === 1);
  // Its pong was sent first, so the relay has that once this has come back.
  await once(connect(server.address().port, '127.0.0.1').end('?').resume(), 'close');
  await timers.advance(7400);
  assert.equal(hidden.members, '[1 2]');
  await timers.advance(100);
  await until(() => dead.isClosed && hidden.members === '[1 2?]');
});
