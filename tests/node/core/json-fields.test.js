import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError, newGame, open } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';

const plain = (value) => JSON.parse(JSON.stringify(value));

/** A game with one Bag, whose `update` is `act`. */
async function withBag(t, items, { act, ...options } = {}) {
  const setup = (game) => {
    game.defineComponent('Bag', {
      fields: { items: { type: 'json' }, hand: { type: 'json' }, slots: [] },
      update() {
        act?.(this, game);
      },
    });
    game.createScene('level').spawn({ name: 'Hero', components: { Bag: { items } } });
  };
  const bagOf = (game) => game.scene.find('Hero').get('Bag');
  const game = await open(t, { setup, ...options });
  const another = () => open(t, { setup, ...options });
  /** What the core holds, as a game that never saw the writes reads it. */
  const saved = async () => {
    const other = await another();
    await other.restore(game.save());
    assert.equal(other.hash(), game.hash());
    return plain(bagOf(other));
  };
  return { game, bag: bagOf(game), bagOf, another, saved };
}

test('a write at any depth of a json field is stored', async (t) => {
  const { game, bag, saved } = await withBag(t, { gold: 1, old: true, keys: ['b'], map: { a: { n: 1 } } });
  const { items } = bag;
  for (const write of [
    () => (bag.items.gold += 5),
    () => bag.items.keys.push('c', 'a'),
    () => items.keys.sort(),
    () => items.map.a.n++,
    () => delete items.old,
    () => Object.assign(items.map, { b: [1, 2, 3] }),
    () => (items.map.b.length = 1),
    () => (items.map.b[2] = 'x'),
  ]) {
    const before = game.hash();
    write();
    assert.notEqual(game.hash(), before, String(write));
  }
  const expected = { gold: 6, keys: ['a', 'b', 'c'], map: { a: { n: 2 }, b: [1, null, 'x'] } };
  assert.deepEqual(bag.items, expected);
  assert.deepEqual((await saved()).items, expected);
  assert.equal(bag.items, items);
  assert.equal(bag.items.map, items.map);
});

/** Makes one random change, the same in any two equal values. */
function changeAtRandom(root, random) {
  const below = (count) => Math.floor(random() * count);
  const somewhere = () => {
    let part = root;
    for (let steps = below(4); steps > 0; steps--) {
      const inner = Object.values(part).filter((each) => typeof each === 'object' && each !== null);
      part = inner[below(inner.length)] ?? part;
    }
    return part;
  };
  const value = () => [below(99), `t${below(9)}`, null, { n: below(9) }, [below(9), {}], []][below(6)];
  const part = somewhere();
  const at = () => below(part.length);
  const key = () => (below(4) === 0 ? String(below(20)) : `k${below(90)}`);
  const changes = Array.isArray(part)
    ? [
        () => part.push(value(), value()),
        () => part.unshift(value()),
        () => part.shift(),
        () => part.pop(),
        () => part.splice(below(6) - 3, below(3), ...[value(), value()].slice(below(3))),
        () => part.reverse(),
        () => part.sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length),
        () => (part.length = Math.ceil(part.length * 0.8)),
        () => (part[at()] = value()),
        () => part.length > 0 && part.push(part.shift()),
        () => {
          const [i, j] = [at(), at()];
          if (i !== j) [part[i], part[j]] = [part[j], part[i]];
        },
      ]
    : [() => (part[key()] = value()), () => (part[key()] = value()), () => delete part[key()]];
  return JSON.stringify(changes[below(changes.length)]());
}

test('random changes leave a json field, in the order of its keys, as they leave plain data', async (t) => {
  for (let seed = 1; seed <= 4; seed++) {
    const model = { list: [] };
    const { game, bag, saved } = await withBag(t, model);
    const [ours, theirs] = [seeded(seed), seeded(seed)];
    for (let count = 0; count < 2500; count++) {
      assert.equal(changeAtRandom(bag.items, ours), changeAtRandom(model, theirs));
      if (count % 400 === 0) game.hash();
    }
    assert.equal(JSON.stringify(bag.items), JSON.stringify(model));
    assert.equal(JSON.stringify((await saved()).items), JSON.stringify(model));
  }
});

test('an object that is held follows as it is moved, and a second place gets a copy', async (t) => {
  const { bag, saved } = await withBag(t, { list: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }] });
  const { list } = bag.items;
  const [a, b, c, d] = list;
  bag.hand = list.shift();
  [list[0], list[1]] = [list[1], list[0]];
  bag.items.worn = d;
  list.pop();
  bag.items = { ...bag.items, list: list.filter(() => true) };
  bag.items.spare = b;
  for (const item of [a, b, c, d]) item.id *= 10;
  assert.deepEqual(await saved(), {
    hand: { id: 10 },
    items: { list: [{ id: 30 }, { id: 20 }], worn: { id: 40 }, spare: { id: 2 } },
    slots: [],
  });
});

test('what was taken out of a field is data of its own until it is put back', async (t) => {
  const { game, bag, saved } = await withBag(t, { list: [{ id: 1, tags: [] }] });
  const item = bag.items.list.pop();
  const before = game.hash();
  item.tags.push('loose');
  item.self = item;
  assert.equal(game.hash(), before);
  delete item.self;
  bag.items.list.push(item, item);
  item.tags.push('first');
  assert.deepEqual((await saved()).items.list, [
    { id: 1, tags: ['loose', 'first'] },
    { id: 1, tags: ['loose'] },
  ]);
});

test('a value that is read, changed and assigned back is changed once', async (t) => {
  const { bag, saved } = await withBag(t, { gold: 1 });
  const { items } = bag;
  items.gold += 1;
  bag.items = items;
  items.gold += 1;
  assert.deepEqual((await saved()).items, { gold: 3 });
});

test('the json items of a list are changed in place', async (t) => {
  const { bag, saved } = await withBag(t, null);
  bag.slots = [{ count: 1 }, 7];
  const [slot] = bag.slots;
  bag.slots[0].count++;
  bag.slots = [{ count: 0 }, ...bag.slots];
  slot.count++;
  assert.deepEqual((await saved()).slots, [{ count: 0 }, { count: 3 }, 7]);
  assert.equal(bag.slots[1], slot);
});

test('a bad write to a json field is refused by its place, and changes nothing', async (t) => {
  const start = { gold: 1, keys: [{ n: 1 }] };
  const { game, bag } = await withBag(t, start);
  const before = game.hash();
  const loop = [];
  loop.push(loop);
  for (const [write, message, code = 'INVALID_VALUE'] of [
    [() => (bag.items.gold = NaN), /Bag\.items\.gold must be a finite number/],
    [() => (bag.items.keys[0].n = () => 1), /Bag\.items\.keys\[0\]\.n must be JSON data/],
    [() => bag.items.keys.push(1, new Set()), /Bag\.items\.keys\[2\] must be JSON data/],
    [() => bag.items.keys.splice(0, 1, { x: Infinity }), /Bag\.items\.keys\[0\]\.x/],
    [() => (bag.items.loop = loop), /does not contain itself/],
    [() => (bag.items.keys.name = 'x'), /index of the list Bag\.items\.keys/],
    [() => (bag.items.keys[-1] = 'x'), /index of the list/],
    [() => (bag.items.keys.length = 1.5), /Bag\.items\.keys\.length/],
    [() => (bag.items[Symbol('x')] = 1), /A key of Bag\.items/],
    [() => (bag.items.keys[4e9] = 1), /pad Bag\.items\.keys/, 'LIMIT_EXCEEDED'],
  ]) {
    assert.throws(write, engineError(code, message));
  }
  assert.deepEqual([bag.items, game.hash()], [start, before]);
});

test('a json field cannot be nested, step by step, deeper than a save or a scene file holds', async (t) => {
  const { game, bag, saved } = await withBag(t, {});
  let depth = 1;
  const dig = () => {
    for (let part = bag.items; ; part = part.next, depth++) part.next = {};
  };
  assert.throws(dig, engineError('INVALID_VALUE', /190 deep/));
  assert.equal(depth, 190);
  assert.deepEqual((await saved()).items, plain(bag.items));
  assert.match(game.scene.serialize(), /"next"/);
});

test('keys that objects inherit are ordinary members of a json field', async (t) => {
  const { bag, saved } = await withBag(t, {});
  for (const key of ['__proto__', 'constructor', 'push', '']) {
    bag.items[key] = { n: 1 };
    bag.items[key].n++;
  }
  const expected = '{"__proto__":{"n":2},"constructor":{"n":2},"push":{"n":2},"":{"n":2}}';
  assert.equal(JSON.stringify(bag.items), expected);
  assert.equal(JSON.stringify((await saved()).items), expected);
  assert.equal({}.n, undefined);
});

test('a json value goes wherever data does, as a copy', async (t) => {
  const { game, bag } = await withBag(t, { keys: [1] });
  const heard = [];
  game.defineComponent('Ear', { onMessage: (_, __, data) => heard.push(data) });
  const other = game.scene.spawn({ components: { Ear: {}, Bag: { items: bag.items } } });
  other.send('look', bag.items);
  other.get('Bag').hand = bag.items;
  bag.items.keys.push(2);
  game.step();
  assert.deepEqual([heard[0], other.get('Bag').items, other.get('Bag').hand], Array(3).fill({ keys: [1] }));
  assert.deepEqual([{ ...bag.items }, [...bag.items.keys]], [{ keys: [1, 2] }, [1, 2]]);
  assert.ok(Array.isArray(bag.items.keys));
});

test('writes in hooks and between ticks are replayed, and a held value follows a seek and a restore', async (t) => {
  const act = ({ items }, game) => items.log.push(items.purse.gold + game.tick);
  const { game, bag, bagOf, another } = await withBag(
    t,
    { purse: { gold: 0 }, log: [] },
    { act, record: true },
  );
  const { purse } = bag.items;
  game.step(2);
  const save = game.save();
  purse.gold += 10;
  game.step(2);
  const other = await another();
  await other.replay(game.recording());
  assert.deepEqual(bagOf(other).items, { purse: { gold: 10 }, log: [0, 1, 12, 13] });

  await game.seek(1);
  assert.equal(purse.gold, 0);
  await game.seek(4);
  assert.equal(purse.gold, 10);
  await game.restore(save);
  purse.gold += 100;
  game.step();
  assert.deepEqual(bagOf(game).items.log, [0, 1, 102]);
});

test('a subscriber hears of a write inside a json field', async (t) => {
  const { game, bag } = await withBag(t, { keys: [] });
  let calls = 0;
  game.scene.find('Hero').subscribe(() => calls++);
  bag.items.keys.push('red');
  await null;
  assert.equal(calls, 1);
});

test('a json field cannot be changed while the world is read-only', async (t) => {
  const { game, bag } = await withBag(t, { gold: 1 });
  game.defineComponent('Meddler', { fields: { n: 0 }, beforeLoad: () => void bag.items.gold++ });
  assert.throws(
    () => game.scene.spawn().add('Meddler', { n: 1 }),
    engineError('HOOK_FAILED', /cannot change/),
  );
  assert.equal(bag.items.gold, 1);
});

test('what was read from a component that has gone can be read and passed on, but not changed', async (t) => {
  const { game, bag } = await withBag(t, { gold: 1 });
  const { items } = bag;
  game.scene.find('Hero').destroy();
  assert.throws(() => items.gold++, engineError('DESTROYED', /"Hero"/));
  assert.deepEqual(game.scene.spawn().add('Bag', { items }).items, { gold: 1 });
});

test("a built-in's data is changed in place, and checked as a whole", async (t) => {
  const { game, scene } = await newGame(t);
  const emitter = scene.spawn().add('Emitter', {
    counter: null,
    initializers: { lifetime: 9 },
    actions: [{ type: 'drag', amount: 1 }],
  });
  emitter.initializers.lifetime = 0.1;
  emitter.actions[0].amount = 2;
  assert.throws(() => (emitter.actions[0].amount = 'x'), engineError('INVALID_VALUE', /actions\[0\]/));
  assert.deepEqual(emitter.actions, [{ type: 'drag', amount: 2 }]);
  emitter.burst(3);
  game.step(12);
  assert.equal(emitter.count(), 0);

  const animation = scene.spawn().add('Animation', { clips: { run: [0] } });
  assert.throws(() => (animation.clips.run = true), engineError('INVALID_VALUE', /run/));
  assert.throws(() => (animation.clips = 5), engineError('INVALID_VALUE', /Animation\.clips/));
  assert.deepEqual(animation.clips, { run: [0] });
});

const endings = {
  'a call': (enemy) => enemy.destroy(),
  'a tween': (enemy) => enemy.tween({ to: { z: 1 }, duration: 0.02, destroy: true }),
  'a spent emitter': (enemy) =>
    enemy
      .add('Emitter', { counter: null, destroyWhenSpent: true, initializers: { lifetime: 0.02 } })
      .burst(1),
  "its parent's tween": ({ parent }) => parent.tween({ to: { z: 1 }, duration: 0.02, destroy: true }),
  'its layer': ({ layer }) => layer.destroy(),
  'its scene': ({ scene }) => scene.destroy(),
};

for (const [cause, end] of Object.entries(endings)) {
  test(`every list and field forgets an entity that goes with ${cause}, until a restore`, async (t) => {
    const { game, scene } = await newGame(t);
    game.defineComponent('Wave', {
      fields: { all: { type: 'list', of: 'entity' }, mixed: [], notes: { type: 'json' } },
    });
    const arena = game.createScene('arena');
    arena.active = true;
    const enemy = arena.spawn({ parent: arena.spawn() });
    const keeper = scene.spawn({ properties: { enemy } });
    const wave = keeper.add('Wave', { all: [enemy], mixed: [enemy, { enemy }], notes: { list: [enemy] } });
    const system = game.createSystem('watch', { parts: [enemy] });
    game.states.define('play');
    game.states.go('play', { enemy });
    game.step();
    const { list } = wave.notes;
    const seen = () => [
      ...[wave.all[0], wave.mixed[0], wave.mixed[1].enemy, list[0], Object.values(list)[0]],
      ...[keeper.properties.enemy, game.states.current.params.enemy],
      ...[system.parts[0] ?? null, system.entities[0] ?? null],
    ];
    const save = game.save();
    assert.deepEqual(seen(), Array(9).fill(enemy));
    end(enemy);
    game.step(5);
    assert.deepEqual(seen(), Array(9).fill(null));
    await game.restore(save);
    assert.deepEqual(seen(), Array(9).fill(enemy));
  });
}

test("what a hook sees of a system's entities does not depend on who looked before", async (t) => {
  for (const looks of [false, true]) {
    const { game, scene } = await newGame(t);
    const victim = scene.spawn({ components: ['Motion'] });
    const system = game.createSystem('movers', { query: ['Motion'] });
    game.step();
    let seen;
    game.defineComponent('Hunter', {
      update() {
        victim.destroy();
        seen = system.entities;
      },
    });
    scene.spawn({ components: ['Hunter'] });
    if (looks) assert.deepEqual(system.entities, [victim]);
    game.step();
    assert.deepEqual(seen, []);
  }
});

test('what is added to an empty array or object as it fills a gap reaches the field', async (t) => {
  const { game, scene } = await newGame(t);
  game.defineComponent('Chest', { fields: { loot: { type: 'json' } } });
  const chest = scene.spawn({}).add('Chest');
  for (const key of ['red', 'blue']) (((chest.loot ??= {}).doors ??= {}).keys ??= []).push(key, key.length);
  const template = [];
  chest.loot.gems = template;
  template.push('ruby');
  await game.restore(game.save());
  assert.deepEqual(chest.loot, { doors: { keys: ['red', 3, 'blue', 4] }, gems: [] });
});
