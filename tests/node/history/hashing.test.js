// `game.hash()` only looks again at what is marked as changed, so a write without a mark would go unnoticed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newGame, open } from '../../support/games.js';
import { fair } from '../../support/history/fair.js';
import { playAtRandom, seeded } from '../../support/history/random-play.js';

const runtimeOf = (game) => game.constructor[Symbol.for('orrery2d.runtimeOf')](game);

function assertCurrent(game, after) {
  assert.equal(game.hash(), runtimeOf(game).core.hashFromScratch(), `at tick ${game.tick}, after ${after}`);
}

const components = {
  Bag: {},
  Late: {},
  Shape: {},
  Motion: { velocity: [3, 1] },
  Body: {},
  Collider: { size: [6, 6] },
  Character: {},
  Sprite: { image: 'hero.json' },
  Animation: { loop: false },
  Activation: { distance: 5 },
  Interactive: { draggable: true, size: [200, 200] },
  Emitter: { counter: { type: 'steady', rate: 20 }, initializers: { lifetime: 0.2 } },
  Waypoints: { points: [[9, 0]], wait: 0.1 },
  Text: { text: 'a' },
};
const names = Object.keys(components);

/** Each takes an entity, another one, and a function that picks from a list. */
const changesInPlay = {
  spawn: (a, b, pick) => a.scene.spawn({ name: 'Made', components: { [pick(names.slice(0, 7))]: {} } }),
  spawnChild: (a) => a.scene.spawn({ name: 'Made', components: { Late: {} } }, { parent: a }),
  spawnDefined: (a) => a.scene.spawn('Ball', { name: 'Made', position: [40, 0] }),
  destroy: (a) => a.destroy(),
  destroySeveral(a) {
    for (const each of (a.parent?.children ?? []).slice(-3).reverse()) each.destroy();
  },
  move: (a) => a.position.x++,
  turn: (a) => (a.rotation += 0.1),
  teleport: (a, b) => a.teleport(b.position.clone()),
  place: (a) => (a.worldPosition = [50, 20]),
  rename: (a, b, pick) => (a.name = pick(['Made', 'Other', ''])),
  toggle: (a) => (a.active = !a.active),
  adopt(a, b) {
    let above = b;
    while (above && above !== a) above = above.parent;
    if (!above) a.parent = b;
  },
  release: (a) => (a.parent = null),
  changeLayer: (a, b, pick, game) => (a.layer = pick(pick([...game.scenes.values()]).layers)),
  add(a, b, pick) {
    const name = pick(names);
    if (!a.has(name)) a.add(name, components[name]);
  },
  remove: (a, b, pick) => a.remove(pick(names.filter((name) => !/Sprite|Collider/.test(name)))),
  addAndRemove(a) {
    for (let time = 0; time < 3; time++) {
      a.remove('Late');
      a.add('Late');
    }
  },
  write(a, b, pick) {
    const bag = a.get('Bag') ?? a.add('Bag');
    pick([
      () => bag.count++,
      () => (bag.label += 'x'),
      () => (bag.isOpen = !bag.isOpen),
      () => (bag.holder = b),
      () => bag.things.list.push(1),
      () => (bag.tags = [...bag.tags, 'y']),
    ])();
  },
  tween: (a) => a.tween({ by: { z: 1, 'position.y': 3 }, duration: 0.1, name: 'rise' }),
  fade: (a) => a.tween({ to: { z: 0 }, duration: 0.05, destroy: true }),
  pauseTimer: (a) => (a.after(1, 'ring').paused = true),
  cancelTimers: (a) => a.cancelTimers(),
  push: (a) => a.get('Body')?.applyImpulse([5, -5]),
  burst: (a) => a.get('Emitter')?.burst(2),
  rewindClip: (a) => a.has('Animation') && (a.get('Animation').time = 0),
  dig: (a, b, pick, game) =>
    game.scenes
      .get('fair')
      .find('Ground')
      .get('TileMap')
      .setTile(pick([1, 2, 3]), 1, pick([0, 1])),
  send: (a) => a.scene.send('ring', a),
  restartSystem: (a, b, pick, game) => game.systems.get('late').activate(),
};

/** What only the editor does. */
const edits = {
  reorder(a, b, pick, game) {
    runtimeOf(game).writer.arrangeChildren((a.parent ?? a.layer).id, JSON.stringify([a.id]));
  },
  reorderComponents(a, b, pick, game) {
    const { writer, types } = runtimeOf(game);
    writer.moveComponent(a.id, types.named(pick(names)).index, 1);
  },
  disable(a, b, pick, game) {
    const { writer, types } = runtimeOf(game);
    writer.setComponentDisabled(a.id, types.named(pick(names)).index, pick([true, false]));
  },
};

const withDescendants = (entity) => [entity, ...entity.children.flatMap(withDescendants)];

function changeAtRandom(game, changes, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const entities = [...game.scenes.values()]
    .flatMap(({ layers }) => layers.flatMap((layer) => layer.entities.flatMap(withDescendants)))
    .filter(({ name }) => /^(Made|Other|)$/.test(name));
  if (entities.length < 12) {
    game.scenes.get('fair').spawn({ name: 'Made', position: [60, 60] });
    return 'spawn';
  }
  const [name, change] = pick(Object.entries(changes));
  change(pick(entities), pick(entities), pick, game);
  return name;
}

for (const seed of [1, 2, 3, 4]) {
  test(`the hash is the one from scratch after any change, restore or seek, with seed ${seed}`, async (t) => {
    const random = seeded(seed);
    const errors = [];
    // Changes must also add up between two hashes.
    const check = (game, after) => random() < (seed % 2 ? 1 : 0.2) && assertCurrent(game, after);
    const setup = async (game) => {
      await fair.setup(game);
      game.createScene('attic').createLayer('top');
      const fields = { count: 0, label: '', isOpen: false, holder: { type: 'entity' } };
      game.defineComponent('Bag', {
        fields: {
          ...fields,
          things: { type: 'json', default: { list: [] } },
          tags: { type: 'list', of: 'string' },
        },
      });
      game.defineComponent('Late', { start: () => void check(game, 'a start') });
      game.createSystem('late', { components: ['Late'] });
      const meddle = () => {
        for (let count = 0; count < 3; count++)
          check(game, `${changeAtRandom(game, changesInPlay, () => game.random())} in a hook`);
      };
      game.createSystem('meddler', { components: [{ update: meddle }] });
    };
    const game = await open(t, {
      ...fair,
      seed,
      setup,
      record: true,
      onError: (error) => errors.push(error),
    });
    let save = game.save();
    let restoredAt = 1;
    const jumps = { restores: 0, seeks: 0 };
    await playAtRandom(game, 700, seed, async () => {
      check(game, 'a tick');
      check(game, changeAtRandom(game, { ...changesInPlay, ...edits }, random));
      const chance = random();
      if (chance < 0.02) {
        save = game.save();
      } else if (chance < 0.03) {
        await game.restore(save);
        restoredAt = game.tick;
        assertCurrent(game, `restore ${++jumps.restores}`);
        assert.equal(game.hash(), JSON.parse(save).hash);
      } else if (chance < 0.04) {
        await game.seek(Math.max(restoredAt, game.tick - Math.floor(random() * 60)));
        assertCurrent(game, `seek ${++jumps.seeks}`);
      }
    });
    assert.ok(jumps.restores > 1 && jumps.seeks > 1, JSON.stringify(jumps));
    assert.deepEqual(errors, []);
  });
}

test('the order of siblings and of components, and which entity has a value, are in the hash', async (t) => {
  const { game, scene } = await newGame(t);
  const parent = scene.spawn();
  const [a, b] = [0, 1, 2].map(() => scene.spawn({ components: ['Shape', 'Motion'] }, { parent }));
  const hashes = [game.hash()];
  const note = () => hashes.push(game.hash());
  for (const next of [null, parent]) a.parent = next;
  note();
  b.remove('Shape');
  b.add('Shape');
  note();
  a.z = 1;
  note();
  [a.z, b.z] = [0, 1];
  note();
  assert.equal(new Set(hashes).size, 5);
  b.z = 0;
  assert.equal(game.hash(), hashes[2]);
});
