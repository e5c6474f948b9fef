// An object stands for one thing for as long as the game lasts, and a thing has one object.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as idle } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { engineError, newGame } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Each goes back to the moment at which it was called. */
const waysBack = {
  restore(game) {
    const text = game.save();
    return () => game.restore(text);
  },
  seek(game) {
    const { tick } = game;
    return () => game.seek(tick);
  },
};

for (const [way, mark] of Object.entries(waysBack)) {
  test(`after a ${way}, nothing from the abandoned future stands for what is made in its place`, async (t) => {
    const { game, scene } = await newGame(t, { record: true });
    game.defineComponent('Shield', { fields: { hits: 1 } });
    game.states.define('shop');
    const hero = scene.spawn({ name: 'Hero' });
    game.step();
    const goBack = mark(game);
    const make = () => {
      const made = [scene.spawn({ name: 'Coin' }), game.createScene('cave'), game.after(5, 'ring')];
      const shield = hero.add('Shield');
      game.states.push('shop');
      game.step();
      return { things: [...made, game.states.current], shield };
    };
    const first = make();
    let calls = 0;
    first.things[0].subscribe(() => calls++);
    await goBack();
    await idle();
    calls = 0;
    const second = make();

    assert.deepEqual(
      first.things.map(({ alive }) => alive),
      [false, false, false, false],
    );
    assert.throws(() => first.shield.hits, engineError('DESTROYED'));
    assert.throws(() => first.things[0].position.x, engineError('DESTROYED', /restored or rewound/));
    first.things[0].destroy();
    first.things[2].cancel();
    game.step();
    assert.deepEqual(
      second.things.map(({ alive }) => alive),
      [true, true, true, true],
    );
    assert.deepEqual([second.shield.hits, calls], [1, 0]);
    game.defineComponent('Pointer', { fields: { at: { type: 'entity' } } });
    assert.equal(hero.add('Pointer', { at: first.things[0] }).at, null);
  });

  test(`after a ${way}, a component that was replaced comes back, and its successor does not`, async (t) => {
    const { game, scene } = await newGame(t, { record: true });
    game.defineComponent('Weapon', { fields: { kind: '' } });
    const hero = scene.spawn({ components: { Weapon: { kind: 'sword' } } });
    const sword = hero.get('Weapon');
    game.step();
    const toSword = mark(game);
    hero.remove('Weapon');
    const bow = hero.add('Weapon', { kind: 'bow' });
    game.step();
    const toBow = mark(game);
    await toSword();
    assert.ok(hero.get('Weapon') === sword && sword.kind === 'sword');
    assert.throws(() => bow.kind, engineError('DESTROYED'));
    await toBow();
    assert.throws(() => sword.kind, engineError('DESTROYED'));
    assert.ok(hero.get('Weapon') === bow && bow.kind === 'bow');
  });

  test(`an entity that is held through 30,000 later deaths is the same object after a ${way}`, async (t) => {
    const { game, scene } = await newGame(t, { record: true });
    const crowd = () => Array.from({ length: 30_000 }, () => scene.spawn({}));
    const first = scene.spawn({ name: 'First' });
    const others = crowd();
    game.step();
    const goBack = mark(game);
    for (const entity of [first, ...others]) entity.destroy();
    game.step();
    crowd();
    await idle();
    collectGarbage();
    await goBack();
    assert.ok(
      scene.find('First') === first && scene.query().every((each, at) => at === 0 || each === others[at - 1]),
    );
  });
}

test('the objects of dead entities that nobody holds are let go, even in a game that records', async (t) => {
  const { game, scene } = await newGame(t, { record: true });
  const reference = new WeakRef(scene.spawn({}));
  reference.deref().destroy();
  game.step();
  scene.spawn({});
  await idle();
  collectGarbage();
  assert.equal(reference.deref(), undefined);
});

test('a destroyed game frees its memory, even while its objects are held', async (t) => {
  const instantiate = t.mock.method(WebAssembly, 'instantiate');
  const { game, scene } = await newGame(t);
  const entity = scene.spawn({});
  const memory = await instantiate.mock.calls[0].result.then(({ exports }) => new WeakRef(exports.memory));
  instantiate.mock.resetCalls();
  game.destroy();
  await idle();
  collectGarbage();
  assert.equal(memory.deref(), undefined);
  assert.equal(entity.alive, false);
});

test("another run's save has the objects of what was made before the first tick, and none made in play", async (t) => {
  const play = async (ticks) => {
    const { game, scene } = await newGame(t);
    const hero = scene.spawn({ name: 'Hero' });
    const motion = hero.add('Motion', { velocity: [60, 0] });
    game.step(ticks);
    return { game, hero, motion, coin: scene.spawn({ name: 'Coin' }), timer: game.after(1, 'ring') };
  };
  const [saved, running] = [await play(60), await play(5)];
  await running.game.restore(saved.game.save());
  const { hero, motion, coin, timer, game } = running;
  assert.deepEqual(
    [Math.round(hero.position.x), motion.velocity.x, coin.alive, timer.alive],
    [60, 60, false, false],
  );
  assert.ok(game.scene.find('Coin').alive && game.timer('ring').alive);
});

test('a replay of its own recording gives a game the objects that it had', async (t) => {
  const { game, scene } = await newGame(t, { record: true });
  game.step(3);
  const early = game.save();
  const lost = scene.spawn({ name: 'Coin' });
  await game.restore(early);
  const coin = scene.spawn({ name: 'Coin' });
  game.step(3);
  const recording = JSON.stringify(game.recording());
  const later = scene.spawn({ name: 'Coin' });
  await game.replay(recording);
  assert.ok(scene.find('Coin') === coin && !lost.alive);
  assert.ok(scene.spawn({}) !== later && !later.alive);
});

test('a scene file that asks for an unused id does not get the object of an abandoned future', async (t) => {
  const { game } = await newGame(t);
  const file = (id, name) =>
    JSON.stringify({
      format: 'orrery-scene',
      version: 1,
      layers: [{ name: 'main', entities: [{ id, name }] }],
    });
  for (const [name, id] of Object.entries({ high: 900, a: 500, b: 500 }))
    game.assets.supply(`${name}.json`, file(id, name));
  await game.loadScene('high.json');
  const text = game.save();
  const a = (await game.loadScene('a.json')).find('a');
  await game.restore(text);
  const b = (await game.loadScene('b.json')).find('b');
  assert.deepEqual([a.id, b.id, a.alive], [500, 500, false]);
});

test('under random play, restores and seeks, each held object keeps the tag that it was made with', async (t) => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const { game, scene } = await newGame(t, { record: seed % 3 !== 0 });
    game.defineComponent('Tag', { fields: { tag: '' } });
    const [entities, parts, timers, saves] = [new Map(), new Map(), new Map(), []];
    let count = 0;
    const tagOf = (part) => {
      try {
        return part.tag;
      } catch (error) {
        return assert.equal(error.code, 'DESTROYED');
      }
    };
    const changes = [
      (tag) => entities.set(tag, scene.spawn({ name: tag })),
      () => pick(scene.query())?.destroy(),
      (tag, owner = pick(scene.query())) =>
        owner && !owner.has('Tag') && parts.set(tag, owner.add('Tag', { tag })),
      () => pick(scene.query('Tag'))?.remove('Tag'),
      (tag) => timers.set(tag, game.after(1000, tag)),
      () => pick([...timers.values()])?.cancel(),
      () => game.step(1 + Math.floor(random() * 30)),
    ];
    game.step();
    for (let turn = 0; turn < 200; turn++) {
      const roll = random();
      if (roll < 0.08) saves.push(game.save());
      else if (roll < 0.16 && saves.length > 0) await game.restore(pick(saves));
      else if (roll < 0.24 && game.timeline)
        await game.seek(Math.floor(random() * (game.tick + 20))).catch(engineError('INVALID_VALUE'));
      else pick(changes)(`t${count++}`);
      const place = `seed ${seed}, turn ${turn}`;
      if (game.scenes.size === 0) continue;
      for (const [tag, entity] of entities)
        assert.ok(scene.find(tag) === (entity.alive ? entity : undefined), place);
      for (const [tag, timer] of timers) assert.equal(timer.alive, game.timer(tag) !== undefined, place);
      const present = new Map(scene.query('Tag').map((entity) => [entity.get('Tag').tag, entity.get('Tag')]));
      for (const [tag, part] of parts) assert.equal(tagOf(part), present.has(tag) ? tag : undefined, place);
      for (const [tag, part] of present) assert.ok(parts.get(tag) === part, place);
    }
  }
});
