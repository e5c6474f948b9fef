import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestGame } from 'orrery2d/testing';
import { engineError, open } from '../../support/games.js';
import { arena, masher } from '../../support/online/arena.js';
import { simple, startMatch } from '../../support/online/matches.js';

/** In which `slip(game)` says when a machine adds to a score that the others leave alone. */
const slipping = (slip) =>
  arena({
    more(game, scene) {
      game.defineComponent('Bank', {
        fields: { gold: 0 },
        update() {
          if (slip(game)) this.gold += 7;
        },
      });
      scene.spawn({ components: { Bank: {} } }, { name: 'Vault' });
    },
  });
const goldOf = (game) => game.scene.find('Vault').get('Bank').gold;

for (const [count, odd] of [
  [2, 2],
  [3, 1],
]) {
  test(`when player ${odd} of ${count} differs, all are told the first tick, entity and field, and come together again`, async (t) => {
    const optionsOf = (number) => slipping((game) => number === odd && game.tick === 199);
    const { network, games, sessions, errors, agree } = await startMatch(t, optionsOf, { count, loss: 0.05 });
    const mashers = games.map((game, index) => masher(game, index + 1));
    await network.run(10, () => mashers.forEach((mash) => mash()));
    assert.equal(errors.length, count);
    const message = new RegExp(
      `first differed at tick 200: Bank\\.gold of the entity "Vault" is 7 for player ${odd} and 0 for player \\d\\. Look`,
    );
    for (const error of errors.splice(0)) engineError('DESYNC', message, { tick: 200 })(error);
    await agree();
    assert.deepEqual([games.map(goldOf), sessions[0].stats.desyncs], [games.map(() => 0), 1]);
    const mended = games[odd - 1];
    assert.equal(
      (
        await (
          await open(
            t,
            slipping(() => false),
          )
        ).replay(mended.recording())
      ).hash,
      mended.hash(),
    );
  });
}

for (const odd of [1, 2]) {
  test(`a slip of player ${odd} that does not happen again when its tick does is named too`, async (t) => {
    let slips = 0;
    const optionsOf = (number) => slipping((game) => number === odd && game.tick === 199 && slips++ === 0);
    const { network, games, errors, agree } = await startMatch(t, optionsOf);
    await network.run(8);
    assert.equal(errors.length, 2);
    const message = new RegExp(
      `after tick 180, and player ${odd} got another result.*Bank\\.gold of the entity "Vault" is 7 the first time`,
    );
    for (const error of errors.splice(0)) engineError('DESYNC', message)(error);
    await agree();
    assert.deepEqual(games.map(goldOf), [0, 0]);
  });
}

test('a game that differs all the time goes on, and is reported once', async (t) => {
  const update = ({ notes }) => void (notes.count = Math.random());
  const { network, games, sessions, errors } = await startMatch(t, simple({ update }));
  await network.run(10);
  assert.deepEqual(
    errors.map(({ tick }) => tick),
    [1, 1],
  );
  assert.match(errors[0].message, /Notes\.count of the entity "Notes".*Math\.random/);
  assert.ok(games[1].tick > 9 * 60 && sessions[0].stats.desyncs > 3);
});

test('rolling back on every tick finds a counter that is kept outside fields', async (t) => {
  let counter = 0;
  const game = await createTestGame({
    ...simple({ update: ({ notes }) => void (notes.count = ++counter) }),
    rollback: true,
  });
  t.after(() => game.destroy());
  const message =
    /Tick 2 came out differently.*Notes\.count of the entity "Notes" is 2 the first time and 3 after a rollback/;
  assert.throws(() => game.step(5), engineError('TEST_FAILED', message, { tick: 2 }));
});

test('it finds a flag that a later tick sets and an earlier one reads', async (t) => {
  let isOpen = false;
  const update = ({ game, notes }) => {
    if (isOpen) notes.count++;
    isOpen ||= game.tick === 40;
  };
  const game = await createTestGame({ ...simple({ update }), rollback: true });
  t.after(() => game.destroy());
  game.step(40);
  assert.throws(() => game.step(), engineError('TEST_FAILED', /Notes\.count/));
});

test('a game that keeps the rules passes it, and plays as it does without', async (t) => {
  const hashes = [];
  for (const rollback of [false, true]) {
    const game = await createTestGame({ ...arena(), rollback });
    t.after(() => game.destroy());
    const mash = masher(game, 5);
    for (let tick = 0; tick < 400; tick++) {
      mash();
      if (tick === 100) game.scene.find('P2').position.y = 10;
      game.step();
    }
    hashes.push(game.hash());
  }
  assert.equal(hashes[0], hashes[1]);
});

test('it finds a cache that only start fills, which a player who joins would lack', async (t) => {
  const setup = ({ game, scene }) => {
    game.defineComponent('Cached', {
      fields: { total: 0 },
      start() {
        this.local.step = 2;
      },
      update() {
        this.total += this.local.step ?? 0;
      },
    });
    scene.spawn({ components: { Cached: {} } });
  };
  const game = await createTestGame({ ...simple({ setup }), rollback: true });
  t.after(() => game.destroy());
  assert.throws(() => game.step(20), engineError('TEST_FAILED', /Cached\.total/));
});
