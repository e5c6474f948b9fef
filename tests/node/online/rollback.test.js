import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wave } from '../../support/assets/waves.js';
import { engineError } from '../../support/games.js';
import { arena, masher } from '../../support/online/arena.js';
import { notesOf, simple, startMatch } from '../../support/online/matches.js';

const firing = (act) => (context) => {
  for (const player of context.game.players)
    if (context.game.input.player(player).pressed('fire')) act(context, player);
};

test("each player's keys, sticks, pointer and wheel reach the others in the same tick", async (t) => {
  const update = ({ game, note }) => {
    const input = game.input.player(2);
    const { x, y, wheel } = input.pointer;
    if (input.pressed('fire'))
      note([
        game.tick,
        input.down('KeyQ'),
        input.value('right'),
        x,
        y,
        wheel.y,
        game.input.player(1).down('fire'),
      ]);
  };
  const { network, games, sessions, agree } = await startMatch(t, simple({ update }));
  assert.deepEqual(
    sessions.map(({ player }) => player),
    [1, 2],
  );
  await network.run(1);
  const { input } = games[1];
  input.press('KeyQ');
  input.pad(1).moveStick('left', 0.6, 0);
  input.movePointer(100.5, -20);
  input.scroll(0, 120);
  input.press('Space');
  const tick = games[1].tick + sessions[1].stats.inputDelay;
  await network.run(1);
  await agree();
  assert.deepEqual(notesOf(games[0]), [[tick, true, 0.5, 100.5, -20, 120, false]]);
});

test('a tap between two frames is pressed and released once, for everyone', async (t) => {
  const update = ({ game, note }) => {
    const input = game.input.player(1);
    if (input.pressed('fire') || input.released('fire'))
      note([input.pressed('fire'), input.released('fire'), input.down('fire')]);
  };
  const { network, games, agree } = await startMatch(t, simple({ update }));
  games[0].input.press('Space');
  games[0].input.release('Space');
  await network.run(1);
  await agree();
  assert.deepEqual(notesOf(games[1]), [[true, true, false]]);
});

test('wrong predictions of a physics game are corrected, and never reported', async (t) => {
  const { network, games, sessions, agree } = await startMatch(t, arena(), {
    count: 3,
    delay: 150,
    jitter: 40,
    loss: 0.1,
  });
  const mashers = games.map((game, index) => masher(game, index + 1));
  await network.run(15, () => mashers.forEach((mash) => mash()));
  await agree();
  for (const { stats } of sessions)
    assert.ok(stats.rollbacks > 50 && stats.desyncs === 0, JSON.stringify(stats));
  assert.ok(games[0].tick > 14 * 60);
  assert.ok(games[0].scene.query('Pilot').some((ball) => ball.get('Pilot').score > 0));
});

test('the object of a spawn that was rolled back is dead, even though another entity has its id', async (t) => {
  // The first player's shot is a bomb if the second holds a key, which the first learns too late.
  const update = ({ game, scene }) => {
    if (game.input.player(1).pressed('fire'))
      scene.spawn({}, { name: game.input.player(2).down('right') ? 'Bomb' : 'Shot' });
  };
  const { network, games, agree } = await startMatch(t, simple({ update }), { delay: 250 });
  await network.run(2);
  games[1].input.press('ArrowRight');
  await network.run(0.05);
  games[0].input.press('Space');
  let shot;
  await network.run(0.15, () => (shot ??= games[0].scene.find('Shot')));
  const { id } = shot;
  await network.run(1);
  await agree();
  const bomb = games[0].scene.find('Bomb');
  assert.deepEqual([shot.alive, bomb.id, games[0].scene.find('Shot')], [false, id, undefined]);
  assert.throws(() => shot.position.x, engineError('DESTROYED', /rewound/));
});

test('the object of a spawn that happens again stays alive, as do those of a destruction that was undone', async (t) => {
  const setup = ({ scene }) =>
    scene.spawn({ components: { Body: {}, Collider: { size: [9, 9] } } }, { name: 'Crate' });
  const update = ({ game, scene }) => {
    if (!game.input.player(1).pressed('fire')) return;
    if (!game.input.player(2).down('right')) scene.find('Crate').destroy();
    scene.spawn({ components: { Motion: {} } }, { name: 'Shot' });
  };
  const { network, games, sessions, agree } = await startMatch(t, simple({ setup, update }), { delay: 250 });
  await network.run(2);
  const crate = games[0].scene.find('Crate');
  const body = crate.get('Body');
  games[1].input.press('ArrowRight');
  await network.run(0.05);
  games[0].input.press('Space');
  let shot;
  await network.run(0.15, () => (shot ??= games[0].scene.find('Shot')));
  const motion = shot.get('Motion');
  assert.equal(crate.alive, false);
  await network.run(1);
  await agree();
  assert.ok(sessions[0].stats.rollbacks > 0);
  assert.ok(games[0].scene.find('Crate') === crate && crate.get('Body') === body);
  assert.ok(games[0].scene.find('Shot') === shot && shot.get('Motion') === motion);
});

test('names, components, scenes, systems and states that were predicted wrongly are undone', async (t) => {
  const setup = ({ game, notes }) => {
    for (const name of ['wrong', 'right']) {
      game.states.define(name, { freezes: false, enter: () => void game.send('entered', name) });
      game.defineComponent(name, { update: () => void (notes.count += name === 'right' ? 1 : 1000) });
    }
  };
  const update = ({ game, scene, notes }) => {
    if (!game.input.player(1).pressed('fire')) return;
    const kind = game.input.player(2).down('right') ? 'right' : 'wrong';
    if (kind === 'wrong') scene.find('Notes').name = 'Renamed';
    notes.entity.add(kind === 'right' ? 'Motion' : 'Shape');
    game.createScene(kind);
    game.createSystem(kind, { components: [kind] });
    game.states.push(kind);
  };
  const onMessage = ({ note }, message, data) => message === 'entered' && note(data);
  const { network, games, agree } = await startMatch(t, simple({ setup, update, onMessage }), { delay: 250 });
  await network.run(2);
  const entity = games[0].scene.find('Notes');
  games[1].input.press('ArrowRight');
  await network.run(0.05);
  games[0].input.press('Space');
  await network.run(0.15);
  const state = games[0].states.current;
  assert.deepEqual([entity.name, state.name], ['Renamed', 'wrong']);
  await network.run(1);
  await agree();
  assert.deepEqual(
    [entity.name, entity.has('Shape'), entity.has('Motion'), state.alive],
    ['Notes', false, true, false],
  );
  assert.deepEqual(
    [[...games[0].scenes.keys()], [...games[0].systems.keys()]],
    [
      ['level', 'right'],
      ['rules', 'right'],
    ],
  );
  assert.deepEqual(notesOf(games[0]), ['right']);
});

test('a shot that is predicted, rolled back three times and confirmed sounds once', async (t) => {
  let runs = 0;
  const setup = async ({ game }) => {
    game.assets.supply('shot.wav', wave([0.5]));
    await game.assets.load('shot.wav');
  };
  const optionsOf = (number) =>
    simple({
      setup,
      update: firing(({ game }) => {
        if (number === 1) runs++;
        game.sound.play('shot.wav');
      }),
    });
  const { network, games, agree } = await startMatch(t, optionsOf, { delay: 250 });
  await network.run(2);
  let frame = 0;
  await network.run(1, () => {
    games[1].input[frame % 2 ? 'press' : 'release']('ArrowRight');
    if (++frame === 30) games[0].input.press('Space');
  });
  await agree();
  assert.ok(runs > 3, `the shot ran ${runs} times`);
  assert.deepEqual(
    games.map(({ sound }) => sound.played.length),
    [1, 1],
  );
});

test('players with different bindings, volumes and languages have the same hash', async (t) => {
  const { network, games, agree, tap } = await startMatch(
    t,
    simple({ update: firing(({ note }, player) => note(player)) }),
  );
  const { input, sound, settings } = games[1];
  input.bind({ fire: 'KeyF' });
  input.deadZone = 0.5;
  sound.volume = 0.3;
  settings.set('volume.music', 0.5);
  await tap(games[0], 'Space');
  await tap(games[1], 'Space');
  await tap(games[1], 'KeyF');
  await tap(games[0], 'KeyF');
  await network.run(0.5);
  await agree();
  assert.deepEqual(notesOf(games[0]), [1, 2]);
  assert.deepEqual(
    games.map((game) => [
      game.sound.volume,
      game.settings.get('volume.music'),
      game.input.bindings().fire[0],
    ]),
    [
      [1, 1, 'Space'],
      [0.3, 0.5, 'KeyF'],
    ],
  );
});

test('a change from outside is refused by name and changes nothing, and a command takes its place', async (t) => {
  const onMessage = ({ note }, message, data) => message === 'command' && note(data);
  const { network, games, agree } = await startMatch(t, { ...simple({ onMessage }), record: true });
  const [, game] = games;
  const entity = game.scene.find('Notes');
  const refused = (pattern) => engineError('OUTSIDE_CHANGE', pattern);
  assert.throws(() => (entity.position.x = 5), refused(/Transform of the entity "Notes".*game\.command/));
  assert.throws(() => entity.get('Notes').list.push(1), refused(/"Notes"/));
  assert.throws(() => entity.destroy(), refused(/destroy on the entity "Notes"/));
  assert.throws(() => game.scene.spawn({}), refused(/spawn/));
  assert.throws(() => game.random(), refused(/game\.random/));
  assert.throws(() => (game.paused = true), refused(/game\.paused/));
  assert.throws(() => game.assets.supply('a.txt', 'a'), refused(/assets\.supply/));
  assert.throws(() => game.step(), engineError('INVALID_OPERATION', /advance/));
  await assert.rejects(game.loadScene('other.json'), refused(/game\.loadScene of "other\.json"/));
  await assert.rejects(game.restore(game.save()), refused(/game\.restore/));
  await assert.rejects(game.seek(0), refused(/game\.seek/));
  await game.slots.save('mine');
  assert.throws(() => game.command('long', 'x'.repeat(5000)), engineError('LIMIT_EXCEEDED', /4096 bytes/));
  game.command('say', { text: '<b>hi</b>', about: entity });
  await network.run(1);
  await agree();
  assert.deepEqual(notesOf(games[0]), [
    { player: 2, name: 'say', data: { text: '<b>hi</b>', about: { id: entity.id } } },
  ]);
});

test('a command that is sent while the connection is down arrives once, afterwards', async (t) => {
  const onMessage = ({ note }, message, data) => message === 'command' && note(data.name);
  const { network, games, agree } = await startMatch(t, simple({ onMessage }));
  await network.run(1);
  network.cut(games[1], 3);
  games[1].command('early');
  await network.run(2);
  games[1].command('late');
  await network.run(8);
  await agree();
  assert.deepEqual(notesOf(games[0]), ['early', 'late']);
});

test("a hook's error is thrown once, and the players stay together", async (t) => {
  const update = firing(() => {
    throw new Error('jammed');
  });
  const { network, games, agree } = await startMatch(t, simple({ update }));
  await network.run(0.5);
  games[0].input.press('Space');
  for (const game of games)
    await assert.rejects(network.run(1), engineError('HOOK_FAILED', /jammed/), String(game.viewer));
  await network.run(1);
  await agree();
});
