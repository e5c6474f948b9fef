import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../support/history/random-play.js';
import { Client, hello, importWeb, input, letter, piece, writePost } from './clients.js';
import { Clock, openWorld } from './worlds.js';

const { Relay } = await importWeb('relay/relay.ts');

const outcomes = (clients) => clients.map(({ outcome }) => outcome);

test('a relay in memory needs only microtasks, and leaves no timer when it closes', async () => {
  const timers = new Clock();
  const relay = new Relay({ timers, direct: false });
  const client = new Client((data) => connection.receive(data));
  const connection = relay.accept({ send: (data) => client.hear(data), close() {} });
  client.send(hello(), { type: 'ready', founds: true }, input(1));
  for (let turn = 0; turn < 500; turn++) await null;
  assert.deepEqual([client.welcome.direct, client.log.slice(0, 2)], [false, ['[1]', '[1*]']]);
  await relay.close();
  assert.equal(timers.pending, 0);
});

test('the entries of one turn go in one message, and an echo waits at most 40 ms for company', async (t) => {
  const world = await openWorld(t);
  const [a, b] = await world.gather(2);
  a.batches = b.batches = 0;
  a.send(input(1), input(2));
  await world.pass(10);
  assert.deepEqual([a.log, b.log, b.batches], [[], ['1:1', '1:2'], 1]);
  b.send(input(3));
  await world.settle();
  assert.deepEqual([a.log, a.batches], [['1:1', '1:2', '2:3'], 1]);
  await world.pass(40);
  assert.deepEqual(b.log, ['1:1', '1:2', '2:3']);
});

test('300 messages a second pass for ever, and a flood of messages or bytes is refused', async (t) => {
  const world = await openWorld(t);
  const [steady, chatty, heavy] = await world.gather(3);
  for (let number = 0; number < 3000; number++) {
    steady.send(input(number));
    if (number % 300 === 0) await world.pass(1000);
  }
  for (let number = 0; number < 1300; number++) chatty.send(input(number));
  // 8 MiB is 419 of these.
  for (let number = 0; number < 430; number++) heavy.send(piece(1, 20_000));
  await world.pass();
  assert.deepEqual(outcomes([steady, chatty, heavy]), [1, 'BAD_MESSAGE', 'BAD_MESSAGE']);
  const counts = ['1:', '2:', '3:'].map((seat) => steady.log.filter((line) => line.startsWith(seat)).length);
  assert.deepEqual([counts, steady.members], [[3000, 1200, 419], '[1]']);
});

test('rooms are limited, also when asked for at once, and one that ends makes way', async (t) => {
  const world = await openWorld(t, { limits: { rooms: 2 } });
  const clients = ['a', 'b', 'c', undefined].map((room) => world.connect().send(hello({ room })));
  await world.settle();
  assert.deepEqual(outcomes(clients).sort(), [1, 1, 'RELAY_FULL', 'RELAY_FULL']);
  const [first, second] = clients.filter(({ welcome }) => welcome);
  assert.equal((await world.join({ room: second.welcome.room })).outcome, 2);
  first.send({ type: 'leave' });
  await world.settle();
  assert.equal((await world.join()).outcome, 1);
});

test('connections are limited for each address and in all', async (t) => {
  const world = await openWorld(t, { limits: { connections: 3, connectionsPerAddress: 2 } });
  const clients = [];
  for (const address of ['x', 'x', 'x', 'y', 'z']) clients.push(await world.join({ address }));
  assert.deepEqual(outcomes(clients), [1, 2, 'RELAY_FULL', 3, 'RELAY_FULL']);
  clients[0].drop();
  assert.equal((await world.join({ address: 'x' })).outcome, 4);
});

test('an address that guesses at codes is slowed, even for a right one, but its players can return', async (t) => {
  const world = await openWorld(t, { limits: { joinsPerSecond: 1 } });
  const player = await world.join({ address: 'x' });
  const guess = async (room, address = 'x') => (await world.join({ room, address, create: false })).outcome;
  for (let count = 1; count < 100; count++) assert.equal(await guess(`room ${count}`), 'NO_SUCH_ROOM');
  assert.deepEqual([await guess('den'), await guess('den', 'y')], ['RELAY_FULL', 2]);
  assert.equal((await world.join({ ...player.claim, address: 'x' })).outcome, 1);
  await world.pass(1000);
  assert.deepEqual([await guess('den'), await guess('den')], [3, 'RELAY_FULL']);
});

test('a connection has 10 s to say hello, and none after that need speak', async (t) => {
  const world = await openWorld(t);
  const [silent, seated] = [world.connect(), await world.join()];
  await world.pass(9900);
  assert.equal(silent.isClosed, false);
  await world.pass(100);
  assert.equal(silent.isClosed, true);
  await world.pass(120_000);
  assert.equal(seated.isClosed, false);
});

test('one who hangs up before its welcome keeps no seat', async (t) => {
  const world = await openWorld(t);
  const [a] = await world.gather(1);
  world
    .connect()
    .send(hello({ room: 'den' }))
    .drop();
  await world.settle();
  assert.equal(a.members, '[1]');
});

test('slow readers are closed and keep their seats, the slowest first when all are too far behind', async (t) => {
  const world = await openWorld(t, { limits: { backlogBytes: 1000, totalBacklogBytes: 1000 } });
  const clients = await world.gather(4);
  for (const [index, bytes] of [100, 1001, 900, 200].entries()) clients[index].socket.bufferedAmount = bytes;
  clients[0].send(input(1));
  await world.pass(1000);
  assert.deepEqual(clients[0].log, ['1:1', '[1 2? 3 4]', '[1 2? 3? 4]']);
  assert.deepEqual(outcomes(clients), [1, 2, 3, 4]);
});

test('damaged messages are refused or passed on well-formed, and never disturb another room', async (t) => {
  const world = await openWorld(t);
  const random = seeded(1);
  const below = (limit) => Math.floor(random() * limit);
  const json = (value) => new TextEncoder().encode(JSON.stringify(value));
  const frames = new Map([
    [6, { bytes: Uint8Array.of(0x09, 2, 100, 0x21, 8, 9, 0x50, 7, ...json(['a', 1])) }],
  ]);
  const posts = [
    writePost({ kind: 'input', run: { from: 5, to: 9, frames } }),
    writePost({ kind: 'notice', notice: { type: 'hash', tick: 60, hash: 1 } }),
    letter(1, '{}'),
    piece(1, 10),
  ];
  const texts = [
    hello({ room: 'pit', ticket: 'x', after: 1 }),
    hello(),
    { type: 'ready', founds: true },
    null,
    [[]],
  ];
  const damage = (bytes) => {
    const copy = [...bytes];
    for (let count = 1 + below(3); count > 0; count--)
      copy.splice(below(copy.length), below(3), ...(below(2) ? [below(256)] : []));
    return Uint8Array.from(copy);
  };
  const [a, b] = await world.gather(2);
  // It reads every entry that it gets, and throws if one is malformed.
  const witness = await world.join({ room: 'pit' });
  const tally = {};
  for (let round = 0; round < 1500; round++) {
    const rogue = round % 3 === 0 ? world.connect() : await world.join({ room: 'pit' });
    rogue.send(below(2) ? damage(posts[below(4)]) : new TextDecoder().decode(damage(json(texts[below(5)]))));
    a.send(input(round));
    await world.pass(5);
    tally[rogue.refusal?.code] = (tally[rogue.refusal?.code] ?? 0) + 1;
    rogue.send({ type: 'leave' });
  }
  await world.pass();
  assert.ok(tally.BAD_MESSAGE > 1000 && tally.undefined > 30, JSON.stringify(tally));
  assert.deepEqual(
    b.log,
    Array.from({ length: 1500 }, (_, number) => `1:${number}`),
  );
  assert.deepEqual([witness.isClosed, witness.members], [false, '[1]']);
});
