import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { after, test } from 'node:test';
import { Valkey } from 'iovalkey';
import { importScript } from '../../support/scripts.js';
import { importWeb, input, until } from './clients.js';
import { testRooms, testSharing } from './room-cases.js';
import { openWorld } from './worlds.js';

const { RedisStore } = await importWeb('relay/node/redis-store.ts');
const { launchRedis } = await importScript('server/relay-processes.ts');

const redis = await launchRedis();
const admin = new Valkey(redis.url);
after(() => {
  admin.disconnect();
  return redis.kill();
});

async function open(t, options, url = redis.url) {
  await admin.flushall();
  const each = Array.isArray(options) ? options : [options, options];
  return openWorld(t, each, (clock) => RedisStore.connect(url, clock));
}

const numbers = (count) => Array.from({ length: count }, (_, number) => `1:${number}`);

testRooms(open);
testSharing(open);

test('posts made while pub/sub is down are read from the log, though no later post shows the gap', async (t) => {
  const world = await open(t);
  const [a, b] = await world.gather(2);
  await admin.client('KILL', 'TYPE', 'pubsub');
  for (let number = 0; number < 100; number++) a.send(input(number));
  await until(() => b.log.length >= 100);
  assert.deepEqual([b.log, b.isClosed], [numbers(100), false]);
});

test('an entry that pub/sub skips is read from the log before the next is given', async (t) => {
  const world = await open(t);
  const follow = world.stores[1].follow.bind(world.stores[1]);
  world.stores[1].follow = (room, feed) =>
    follow(room, {
      resync: () => feed.resync(),
      receive: (entry) => entry.position % 4 && feed.receive(entry),
    });
  const [a, b] = await world.gather(2);
  for (let number = 0; number < 20; number++) {
    a.send(input(number));
    await world.settle();
  }
  assert.deepEqual(b.log, numbers(20));
});

test('a post whose answer from Redis is lost is appended once, and its sender stays', async (t) => {
  let losesAnswers = false;
  const proxy = createServer((near) => {
    const far = connect(new URL(redis.url).port, '127.0.0.1');
    near.on('error', () => {}).on('close', () => far.destroy());
    near.pipe(far).on('error', () => {});
    far.on('data', (data) => {
      // The script for appending answers nil.
      if (!losesAnswers || !String(data).startsWith('$-1')) return near.write(data);
      losesAnswers = false;
      return near.destroy();
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close());
  const world = await open(t, {}, `redis://127.0.0.1:${proxy.address().port}`);
  const [a, b] = await world.gather(2);
  losesAnswers = true;
  a.send(input(0), input(1));
  await until(() => !losesAnswers);
  a.send(input(2));
  await world.settle();
  assert.deepEqual([b.log, a.isClosed], [numbers(3), false]);
});

test('every key lapses by itself, and a room that has lapsed is not matched into', async (t) => {
  const world = await open(t);
  const a = (await world.join({ room: undefined })).send(input(1));
  await world.pass(60_000);
  a.send(input(2));
  await world.pass(5000);
  const keys = await admin.keys('*');
  const kinds = keys.map((key) => key.split(':')[1]).sort();
  assert.deepEqual(kinds, ['batch', 'lobby', 'log', 'marks', 'relays', 'room']);
  for (const key of keys) assert.ok((await admin.pttl(key)) > 0, key);
  await admin.del(`orrery:room:${a.welcome.room}`);
  await world.join({ room: a.welcome.room });
  assert.notEqual((await world.join({ room: undefined })).welcome.room, a.welcome.room);
  await world.pass(5000);
  assert.equal(a.isClosed, true);
  assert.equal((await world.join(a.claim)).outcome, 'SEAT_LOST');
});
