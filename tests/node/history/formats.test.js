// What a release wrote opens in an update of the game too. The files must stay as they are.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertNear, open } from '../../support/games.js';
import { inCheckout } from '../../support/package.js';
import { importScript } from '../../support/scripts.js';
import { playVillage, village } from '../../support/history/village.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8');

function assertPlayed(game, { scene, smith, hens, baker }) {
  const { waves, mood, motto } = smith.get('Folk');
  const { kind, opacity } = smith.get('Shape');
  assert.deepEqual(
    [waves, mood, motto, kind, opacity, smith.position.y],
    [11, 'cross', 'Strike', 'capsule', 0.5, 7],
  );
  assert.deepEqual(
    [hens[0].alive, baker.name, baker.has('Folk'), game.scene === scene],
    [false, 'Baker', false, true],
  );
  assertNear(hens[1].position.x, 12);
  assert.ok(game.systems.get('census').has('Folk'));
}

for (const format of [1, 2]) {
  for (const isUpdated of [false, true]) {
    test(`a save of format ${format} finds the variables of ${isUpdated ? 'an updated' : 'the same'} game`, async (t) => {
      const { held, setup } = village(isUpdated);
      const game = await open(t, { setup, onError() {} });
      await game.restore(fixture(`village-save-format-${format}.json`));
      assertPlayed(game, held);
      game.step();
      assert.deepEqual(
        [held.hours, held.credits?.alive, held.sign?.alive],
        isUpdated ? [13, true, false] : [13, undefined, undefined],
      );
    });
  }

  test(`a recording of format ${format} makes each of its changes to the right field`, async (t) => {
    const { held, setup } = village();
    const game = await open(t, { setup, record: true });
    await game.replay(fixture(`village-recording-format-${format}.json`), { verify: false });
    assertPlayed(game, held);
    const other = await open(t, village());
    assert.equal((await other.replay(game.recording())).hash, game.hash());
  });
}

test('a recording has names, so it plays after components, fields and options have been added', async (t) => {
  const make = (isUpdated) => (game) => {
    if (isUpdated) game.defineComponent('Hat');
    const mood = { options: isUpdated ? ['glad', 'calm', 'cross'] : ['calm', 'cross'], default: 'calm' };
    game.defineComponent('Folk', { fields: { ...(isUpdated && { age: 1 }), mood } });
    game.createScene().spawn({ name: 'Smith' });
  };
  const game = await open(t, { setup: make(false), record: true });
  game.step();
  game.scene.find('Smith').add('Folk').mood = 'cross';
  game.step();
  const updated = await open(t, { setup: make(true) });
  await updated.replay(game.recording(), { verify: false });
  assert.deepEqual(updated.scene.find('Smith').get('Folk').toJSON(), { age: 1, mood: 'cross' });
});

test("a replay has its player's bindings, whatever the viewer's are", async (t) => {
  const withKey = (key) => {
    const { held, setup } = village();
    return { held, record: true, setup: (game) => (setup(game), game.input.bind({ wave: key })) };
  };
  const [played, viewed] = [withKey('KeyA'), withKey('KeyZ')];
  const [game, other] = [await open(t, played), await open(t, viewed)];
  await playVillage(game, played.held);
  await other.replay(game.recording());
  assertPlayed(other, viewed.held);
});

test("each of the core's functions that changes the game has a name in recordings", async () => {
  const { reflectEngine } = await importScript('build/bridge.ts');
  const { flavourFromEnvironment } = await importScript('build/dist.ts');
  const { modules } = await reflectEngine(inCheckout(`build/${flavourFromEnvironment()}`));
  const recorded = modules.flatMap(({ functions }) =>
    functions.filter(({ change }) => change).map(({ name }) => name),
  );
  const sources = readdirSync(inCheckout('web'), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const calls = sources.flatMap((file) =>
    Array.from(
      readFileSync(inCheckout(`web/${file}`), 'utf8').matchAll(/\bwriter\.(\w+)\(/g),
      ([, name]) => name,
    ),
  );
  // These are only called within a change that is logged as a whole, or are a stream's.
  const neverLogged = ['buildPlan', 'close', 'destroyAndSettle', 'keepTemplate', 'spawnKept', 'write'];
  assert.deepEqual([...new Set(calls)].filter((name) => !recorded.includes(name)).sort(), neverLogged);
});
