// What rooms do, whichever store keeps them and however many relays share it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../support/history/random-play.js';
import { hello, input, letter, piece, writePost } from './clients.js';

const ready = (founds) => ({ type: 'ready', founds });
const leave = { type: 'leave' };
const waiting = { room: undefined, max: 2 };

export function testRooms(open) {
  test('everyone gets the posts in one order, with the seat of the sender, and a letter goes to its seat alone', async (t) => {
    const world = await open(t);
    const a = await world.join();
    a.send(input(1));
    await world.pass();
    const [b, c] = [await world.join({ relay: 1 }), await world.join()];
    for (const [client, post] of [
      [b, input(2)],
      [b, letter(3, 'hi')],
      [a, input(3)],
    ]) {
      client.send(post);
      await world.pass();
    }
    assert.deepEqual(a.log, ['[1]', '1:1', '[1 2]', '[1 2 3]', '2:2', '1:3']);
    assert.deepEqual(b.log, ['[1 2]', '[1 2 3]', '2:2', '1:3']);
    assert.deepEqual(c.log, ['[1 2 3]', '2:2', '2:hi', '1:3']);
    assert.deepEqual(a.positions, [1, 2, 3, 4, 5, 7]);
  });

  test('players get the lowest free seat and watchers those from 9, until the room is full', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2, { max: 2 });
    assert.equal((await world.join({ max: 2 })).outcome, 'ROOM_FULL');
    a.send(leave);
    await world.pass();
    assert.deepEqual([a.isClosed, a.refusal], [true, undefined]);
    assert.equal((await world.join({ max: 2 })).outcome, 1);
    assert.equal((await world.join({ max: 2, watch: true })).outcome, 9);
    assert.deepEqual(b.log, ['[2]', '[2 1]', '[2 1 9]']);
    const watchers = await world.gather(32, { max: 2, watch: true });
    assert.deepEqual(
      watchers.slice(-2).map(({ outcome }) => outcome),
      [40, 'ROOM_FULL'],
    );
  });

  test('another build, another protocol and an unknown room are refused, and the room hears nothing', async (t) => {
    const world = await open(t);
    const [a] = await world.gather(1);
    const { refusal, isClosed } = await world.join({ build: 'two', relay: 1 });
    assert.deepEqual([refusal.code, refusal.build, isClosed], ['OTHER_BUILD', 'one', true]);
    assert.equal(world.connect().send({ type: 'greeting', protocol: 2 }).outcome, 'OTHER_PROTOCOL');
    assert.equal((await world.join({ room: 'lair', create: false })).outcome, 'NO_SUCH_ROOM');
    assert.equal((await world.join({ ticket: '0'.repeat(20), build: 'two' })).outcome, 'SEAT_LOST');
    assert.equal((await world.join({ ticket: `${a.welcome.ticket}0` })).outcome, 'SEAT_LOST');
    assert.deepEqual(a.log, []);
  });

  test('of several who ask at once, one founds the match, and a watcher is never ready', async (t) => {
    const world = await open(t);
    const players = await world.gather(3);
    (await world.join({ watch: true })).send(ready(true), ready(false));
    await world.pass();
    for (const player of players) player.send(ready(true));
    await world.pass();
    assert.match(players[0].members, /^\[(1\* 2 3|1 2\* 3|1 2 3\*) 9\]$/);
    for (const player of players) player.send(ready(false));
    await world.pass();
    assert.equal(players[0].members, '[1* 2* 3* 9]');
    assert.equal(players[0].log.length, 4);
  });

  test('requests and posts take effect in the order sent, even before the welcome', async (t) => {
    const world = await open(t);
    const [a] = await world.gather(1);
    const b = world.connect({ relay: 1 });
    b.send(hello({ room: 'den' }), { type: 'ping' }, input(1), ready(true), input(2), leave, input(3));
    await world.pass();
    assert.deepEqual(a.log, ['[1 2]', '2:1', '[1 2*]', '2:2', '[1]']);
    assert.deepEqual(
      b.replies.map(({ type }) => type),
      ['welcome', 'pong'],
    );
  });

  test('one who returns gets what it missed, letters too, and is still ready', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2);
    b.send(ready(true));
    await world.pass();
    b.drop();
    await world.pass();
    a.send(input(1), letter(2, 'for you'), letter(3, 'not for you'));
    await world.pass(29_000);
    const back = await world.join(b.claim);
    a.send(input(2));
    await world.pass();
    assert.deepEqual(back.welcome, b.welcome);
    assert.deepEqual(back.log, ['[1 2*?]', '1:1', '1:for you', '[1 2*]', '1:2']);
  });

  test('one who returns without its state begins afresh and is not ready', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2);
    b.send(ready(true), input(1)).drop();
    await world.pass();
    const back = await world.join({ ...b.claim, after: undefined });
    assert.deepEqual(back.log, ['[1 2]']);
    assert.deepEqual(a.log, ['[1 2*]', '2:1', '[1 2*?]', '[1 2]']);
  });

  test('a ticket does not open what was sent to an earlier holder of the seat', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2);
    a.send(letter(2, 'secret'));
    await world.pass();
    b.send(leave);
    await world.pass();
    const next = await world.join();
    assert.deepEqual((await world.join({ ...next.claim, after: 0 })).log, ['[1 2]', '[1 2]']);
  });

  test('returning closes the older connection, which can post no more', async (t) => {
    const world = await open(t);
    const [a, old] = await world.gather(2);
    const back = await world.join({ ...old.claim, relay: 0 });
    old.send(input(1), leave).drop();
    back.send(input(2));
    await world.pass();
    assert.deepEqual([old.outcome, old.isClosed, old.log], ['SEAT_LOST', true, []]);
    assert.deepEqual(a.log, ['[1 2]', '2:2']);
  });

  test('a seat is kept for 30 s, and a room goes with its last member', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2);
    b.drop();
    await world.pass(29_900);
    assert.deepEqual(a.log, ['[1 2?]']);
    a.drop();
    await world.pass(1100);
    assert.equal((await world.join(b.claim)).outcome, 'SEAT_LOST');
    await world.pass(30_000);
    assert.equal(await world.stores[0].load('den'), undefined);
    assert.equal((await world.join(a.claim)).outcome, 'SEAT_LOST');
    const fresh = await world.join({ build: 'two' });
    assert.deepEqual([fresh.log, fresh.positions], [['[1]'], [1]]);
  });

  test('the log reaches back 40 s but not for ever, and a ticket that asks too much still begins afresh', async (t) => {
    const world = await open(t);
    const [a, b, c] = await world.gather(3);
    const claims = [b.claim, c.claim];
    a.send(input(1), input(2));
    await world.pass(41_000);
    assert.deepEqual((await world.join(claims[0])).log, ['1:1', '1:2', '[1 2 3]']);
    await world.pass(20_000);
    assert.equal((await world.join(claims[1])).outcome, 'SEAT_LOST');
    assert.equal((await world.join({ ...claims[1], after: 1000 })).outcome, 'SEAT_LOST');
    assert.equal(c.isClosed, false);
    assert.equal((await world.join({ ...claims[1], after: undefined })).outcome, 3);
  });

  test('logs are held to their limits by taking from the largest', async (t) => {
    for (const limits of [{ logBytes: 100_000 }, { totalLogBytes: 100_000 }]) {
      const world = await open(t, { limits });
      const [[loud], [quiet]] = [await world.gather(1), await world.gather(1, { room: 'nook' })];
      const claims = [loud.claim, quiet.claim];
      quiet.send(piece(2, 10_000), input(1));
      for (let count = 0; count < 20; count++) loud.send(piece(2, 10_000));
      await world.pass(1000);
      assert.equal((await world.join(claims[0])).outcome, 'SEAT_LOST');
      assert.deepEqual((await world.join(claims[1])).log, ['1:1', '[1]']);
      await world.close();
    }
  });

  test('a long log is given no faster than it is taken, and joins up with live posts', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2);
    b.drop();
    await world.pass();
    for (let number = 0; number < 100; number++) a.send(piece(2, 20_000), input(number));
    await world.pass();
    const back = world.connect({ relay: 1 });
    back.socket.bufferedAmount = 1e6;
    back.send(hello(b.claim));
    await world.pass();
    a.send(input(100));
    await world.pass();
    assert.deepEqual([back.outcome, back.log], [2, []]);
    back.socket.bufferedAmount = 0;
    await world.pass();
    a.send(input(101));
    await world.pass();
    const missed = Array.from({ length: 100 }, (_, number) => ['1:piece', `1:${number}`]).flat();
    assert.deepEqual(back.log, ['[1 2?]', ...missed, '[1 2]', '1:100', '1:101']);
  });

  test("a post that is malformed, too large or not the sender's to send costs the seat at once", async (t) => {
    const world = await open(t);
    const [a] = await world.gather(1);
    const cases = [
      [{}, Uint8Array.of(9), /kind is unknown/],
      [{}, piece(1, 20 * 1024), /over 20480 bytes/],
      [{}, { type: 'ping', padding: 'é'.repeat(11_000) }, /over 20480 bytes/],
      [{}, writePost({ kind: 'members', members: [] }), /not this seat's/],
      [{}, hello({ room: 'lair' }), /second hello/],
      [{ watch: true }, input(1), /not this seat's/],
    ];
    for (const [fields, message, reason] of cases) {
      const rogue = (await world.join({ relay: 1, ...fields })).send(message, input(2));
      await world.pass();
      assert.deepEqual([rogue.outcome, rogue.isClosed], ['BAD_MESSAGE', true]);
      assert.match(rogue.refusal.reason, reason);
      assert.deepEqual(a.log.splice(0), [`[1 ${rogue.welcome.seat}]`, '[1]']);
    }
  });

  test('those who ask for a match at once fill rooms one by one, by build, and never a named room', async (t) => {
    const world = await open(t);
    const [named] = await world.gather(1, { max: 2 });
    const clients = Array.from({ length: 20 }, (_, relay) => world.connect({ relay }).send(hello(waiting)));
    const other = await world.join({ ...waiting, build: 'two' });
    const seats = new Map();
    for (const { welcome } of clients)
      seats.set(welcome.room, [...(seats.get(welcome.room) ?? []), welcome.seat].sort());
    assert.deepEqual([...seats.values()], Array(10).fill([1, 2]));
    assert.match(other.welcome.room, /^[0-9a-z]{20}$/);
    assert.deepEqual([other.log, named.log], [['[1]'], []]);
  });

  test('a match goes to the oldest room with a free seat', async (t) => {
    const world = await open(t);
    const [a, , c, , e] = await world.gather(5, waiting);
    for (const client of [c, a]) {
      client.send(leave);
      await world.pass();
    }
    const rooms = (clients) => clients.map(({ welcome }) => welcome.room);
    assert.deepEqual(rooms(await world.gather(3, waiting)), rooms([a, c, e]));
  });

  test('players who post, drop and return at random all end with the same log, each post in it once', async (t) => {
    const world = await open(t);
    const random = seeded(7);
    const players = (await world.gather(4)).map((client) => ({
      clients: [client],
      claim: client.claim,
      sent: 0,
    }));
    for (let step = 0; step < 1500; step++) {
      const player = players[Math.floor(random() * 4)];
      const [client, roll] = [player.clients.at(-1), random()];
      if (roll < 0.85) client.send(input(player.sent++));
      else if (roll < 0.97) await new Promise(setImmediate);
      else {
        // What it has sent arrives first, but what is on its way to it is lost.
        client.hear = () => {};
        await world.settle();
        if (roll < 0.985) client.drop();
        if (client.positions.length > 0) player.claim = client.claim;
        player.clients.push(world.connect({ relay: step }).send(hello(player.claim)));
      }
    }
    await world.pass();
    const logs = players.map(({ clients }) => clients.flatMap(({ log }) => log));
    for (const [index, { sent }] of players.entries()) {
      assert.deepEqual(logs[index], logs[0]);
      const own = logs[0].filter((line) => line.startsWith(`${index + 1}:`));
      assert.deepEqual(
        own,
        Array.from({ length: sent }, (_, number) => `${index + 1}:${number}`),
      );
    }
  });
}

/** For worlds of two relays. */
export function testSharing(open) {
  test("a dead relay's members count as dropped, may return elsewhere, and else expire", async (t) => {
    const world = await open(t);
    const [a, b, , d] = await world.gather(4);
    world.cut.add(1);
    await world.pass(4900);
    assert.deepEqual(a.log, []);
    await world.pass(1100);
    assert.deepEqual(a.log, ['[1 2? 3 4?]']);
    await world.pass(28_000);
    assert.equal((await world.join(b.claim)).outcome, 2);
    await world.pass(2000);
    assert.equal(a.members, '[1 2 3]');
    assert.equal((await world.join(d.claim)).outcome, 'SEAT_LOST');
  });

  test('a post that the store did not take closes its sender, and nothing after it gets through', async (t) => {
    const world = await open(t);
    const [a, b] = await world.gather(2);
    world.cut.add(1);
    b.send(input(1), ready(true), input(2));
    await world.settle();
    world.cut.clear();
    await world.pass(1000);
    assert.deepEqual([b.isClosed, b.refusal, a.log], [true, undefined, ['[1 2?]']]);
  });

  test('a relay that closes leaves its seats, and the others stop naming it', async (t) => {
    const advert = (address) => ({ advert: { address, isLocal: false } });
    const world = await open(t, [advert('wss://a'), advert('wss://b')]);
    const [a, b] = await world.gather(2);
    assert.deepEqual([a.relays, b.relays], [['wss://b'], ['wss://a']]);
    await world.pass(1000);
    await world.relays[1].close();
    await world.pass(1000);
    assert.deepEqual([a.relays, a.log, b.isClosed, b.refusal], [[], ['[1 2?]'], true, undefined]);
    assert.equal((await world.join(b.claim)).outcome, 2);
  });
}
