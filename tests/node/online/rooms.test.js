import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createRoomCode, join } from 'orrery2d/net';
import { createNetwork } from 'orrery2d/testing';
import { engineError, open } from '../../support/games.js';
import { arena, masher } from '../../support/online/arena.js';
import { notesOf, simple, startMatch } from '../../support/online/matches.js';

const seats = {
  onMessage: ({ note }, message, data) => message.startsWith('player') && note([message, data.player]),
};

test('players join a physics game late, and all go on alike', async (t) => {
  const { network, games, agree, add } = await startMatch(t, arena(), { jitter: 20, loss: 0.05 });
  const mashers = games.map((game, index) => masher(game, index + 1));
  const ball = (await network.run(1), games[0].scene.find('P1'));
  for (const number of [3, 4]) {
    await network.run(3, () => mashers.forEach((mash) => mash()));
    const [game, session] = await add();
    assert.deepEqual([session.player, game.players.length], [number, number]);
    mashers.push(masher(game, number));
  }
  await network.run(6, () => mashers.forEach((mash) => mash()));
  await agree();
  assert.ok(games[0].scene.find('P1') === ball);
  assert.ok(games[3].scene.find('P4').get('Pilot').presses > 0);
});

test('the first player may leave, and a newcomer takes that seat', async (t) => {
  const { network, games, sessions, agree, add } = await startMatch(t, simple(seats), { count: 3 });
  await network.run(1);
  sessions[0].leave();
  await network.run(1);
  assert.deepEqual([games[0].online, games[1].players], [false, [2, 3]]);
  const [, session] = await add();
  await network.run(1);
  await agree();
  assert.equal(session.player, 1);
  assert.deepEqual(notesOf(games[2]).slice(3), [
    ['playerLeft', 1],
    ['playerJoined', 1],
  ]);
  games[0].step();
  assert.deepEqual(games[0].players, [1, 2]);
});

test('a watcher sees the confirmed game, takes no seat, and can choose whose view it has', async (t) => {
  const { network, games, agree, add } = await startMatch(t, arena({ players: { min: 2, max: 2 } }));
  const mashers = games.map((game, index) => masher(game, index + 1));
  await network.run(2, () => mashers.forEach((mash) => mash()));
  await assert.rejects(add(), engineError('ROOM_FULL'));
  const [game, session] = await add({ watch: true });
  session.watchPlayer(2);
  await network.run(4, () => mashers.forEach((mash) => mash()));
  assert.ok(games[0].tick - game.tick < 40);
  await agree();
  assert.deepEqual([session.player, game.players, game.viewer], [null, [1, 2], 2]);
  assert.throws(() => game.command('cheat'), engineError('INVALID_OPERATION', /watcher/));
});

test('another build is turned away with what differs, and the match goes on', async (t) => {
  const { network, agree, add } = await startMatch(t, simple());
  const other = simple({ setup: ({ game }) => game.defineComponent('Cheat', { update() {} }) });
  await assert.rejects(
    add({}, other),
    engineError('OTHER_BUILD', /another build.*the code of components or states\./),
  );
  await assert.rejects(add({}, { tickRate: 30 }), engineError('OTHER_BUILD', /tick rate/));
  await assert.rejects(add({ version: '1.1' }), engineError('OTHER_BUILD', /version/));
  await assert.rejects(add({ room: 'mistyped', create: false }), engineError('NO_SUCH_ROOM'));
  await network.run(1);
  await agree();
});

test('those who wait are matched, in as many rooms as it takes', async (t) => {
  const { sessions } = await startMatch(t, simple({ players: { min: 2, max: 2 } }), {
    count: 4,
    join: { match: true },
  });
  const rooms = sessions.map(({ room }) => room);
  assert.deepEqual(
    [rooms[0] === rooms[1], rooms[2] === rooms[3], rooms[0] === rooms[2]],
    [true, true, false],
  );
});

test("everyone plays the first player's game, with its seed, even what set-up drew by chance", async (t) => {
  const optionsOf = (number) => {
    let luck;
    return simple({
      seed: number,
      setup: ({ game }) => void (luck = game.random()),
      update: ({ notes }) => void (notes.count += luck),
    });
  };
  const { network, games, agree } = await startMatch(t, optionsOf);
  await network.run(2);
  await agree();
  assert.deepEqual(
    games.map(({ seed }) => seed),
    [1, 1],
  );
});

test('a game that was played offline goes online as it is', async (t) => {
  const network = createNetwork({ delay: 50 });
  const games = [await open(t, simple(seats)), await open(t, simple(seats))];
  games[0].input.pad(3).connect();
  games[0].step(500);
  games[1].step(70);
  await network.join(games);
  await network.run(1);
  await network.settle();
  assert.equal(games[0].hash(), games[1].hash());
  assert.ok(games[1].tick > 550);
  assert.deepEqual([games[1].players, notesOf(games[1]).slice(3)], [[1, 2], [['playerLeft', 3]]]);
});

test('the status is told as it changes, and a signal calls off the wait', async (t) => {
  const network = createNetwork({ delay: 50 });
  const game = await open(t, simple());
  const [phases, stop] = [[], new AbortController()];
  const onStatus = ({ phase, players }) => {
    phases.push(`${phase} ${players}`);
    if (players === 1) stop.abort(new Error('no more'));
  };
  await assert.rejects(network.join([game], { onStatus, signal: stop.signal }), /no more/);
  assert.deepEqual(phases, ['connecting 0', 'waiting 0', 'waiting 1', 'ended 1']);
  game.step();
});

test('wrong options are refused before anything is contacted', async (t) => {
  const game = await open(t, simple());
  const server = 'ws://127.0.0.1:1';
  await assert.rejects(join(game), engineError('INVALID_VALUE', /server/));
  await assert.rejects(join(game, { server: 'localhost:9' }), engineError('INVALID_VALUE', /"localhost:9"/));
  await assert.rejects(join(game, { server, rom: 'a' }), engineError('UNKNOWN_KEY', /"room"/));
  await assert.rejects(join(game, { server, room: 12 }), engineError('INVALID_VALUE', /room/));
  await assert.rejects(join(game, { server, room: 'a', match: true }), engineError('INVALID_VALUE', /match/));
  await assert.rejects(join(await open(t), { server }), engineError('INVALID_OPERATION', /option players/));
  await assert.rejects(join(Promise.resolve(game)), /Await createGame/);
  assert.match(createRoomCode(), /^[0-9a-z]{20}$/);
});

for (const record of [false, true]) {
  test(`a match with joins and leaves is a recording that replays, ${record ? 'with' : 'without'} the option record`, async (t) => {
    const { network, games, sessions, agree, add } = await startMatch(
      t,
      { ...arena(), record },
      { loss: 0.1 },
    );
    const mashers = games.map((game, index) => masher(game, index + 1));
    const play = (seconds) => network.run(seconds, () => mashers.forEach((mash) => mash()));
    await play(3);
    mashers.push(masher((await add())[0], 3));
    await play(3);
    sessions[1].leave();
    await play(3);
    const replay = async (game) => {
      const { hash, warnings } = await (await open(t, arena())).replay(JSON.stringify(game.recording()));
      assert.deepEqual([hash, warnings], [game.hash(), []]);
    };
    for (const game of games) await replay(game);
    await agree();
    const tampered = {
      ...games[0].recording(),
      checks: games[0].recording().checks.replace(/.{6}$/, 'AAAAAA'),
    };
    await assert.rejects((await open(t, arena())).replay(tampered), engineError('REPLAY_DIVERGED'));
    if (!record) return;
    sessions[0].leave();
    games[0].step(20);
    const hash = games[0].hash();
    await games[0].seek(100);
    await games[0].seek(games[0].timeline.end);
    assert.equal(games[0].hash(), hash);
  });
}

test('code that a later player would lack is refused by name, and the page may still draw', async (t) => {
  const hook = () => undefined;
  const attempts = {
    'The inline component late[0]': (game) => game.createSystem('late', { components: [{ update: hook }] }),
    'Defining the component Late': (game) => game.defineComponent('Late'),
    'game.define': (game) => game.define({ Rock: {} }),
    'Defining the state "late"': (game) => game.states.define('late'),
    'Setting the update of the screen "default"': (game) => (game.screens.get('default').update = hook),
    'Setting the frame of the screen "default"': (game) => (game.screens.get('default').frame = () => 0),
    'Online, a hook cannot call input.rebind': (game) => game.input.rebind('fire'),
  };
  const update = ({ game, note }) => {
    for (const attempt of game.tick === 20 ? Object.values(attempts) : []) {
      try {
        attempt(game);
      } catch ({ message }) {
        note(message.split(/ is refused|, since/)[0]);
      }
    }
  };
  const { network, games, agree, add } = await startMatch(t, simple({ update }));
  games[0].screens.get('default').frame = hook;
  await network.run(1);
  const [late] = await add();
  await agree();
  assert.deepEqual(notesOf(late), Object.keys(attempts));
  assert.equal(games[0].screens.get('default').frame, hook);
});
