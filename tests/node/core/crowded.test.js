// Searches by name, queries, messages and timers remember where things are. These check them against plain lists.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { namesOf, newGame } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';

function picker(seed) {
  const random = seeded(seed);
  return (list) => list[Math.floor(random() * list.length)];
}

/** Runs `action` between ticks and, in turn, inside them, where what is destroyed lingers. */
function inAndOutOfTicks(game, rounds, action) {
  const some = () => {
    for (let count = 0; count < 10; count++) action();
  };
  game.createSystem('driver', { components: [{ update: some }] });
  for (let round = 0; round < rounds; round++) {
    some();
    game.step();
  }
}

test('find and query follow spawns, renames, moves between scenes and destruction among many namesakes', async (t) => {
  const { game, scene } = await newGame(t);
  const scenes = [scene, game.createScene('crowded'), game.createScene('rare')];
  const pick = picker(5);
  /** In the order in which they got their names. */
  let all = [];
  const spawn = (where) => all.push(where.spawn({ name: 'Door', components: ['Shape'] }));
  for (let count = 0; count < 120; count++) spawn(scenes[1]);
  const changes = [
    () => spawn(pick(scenes)),
    () => spawn(scenes[1]),
    (entity) => entity.destroy(),
    () => pick([scenes[0], scenes[2]]).find('Door')?.destroy(),
    (entity) => (entity.layer = pick(scenes).layers[0]),
    (entity) => (entity.active = !entity.active),
    (entity) => (entity.has('Shape') ? entity.remove('Shape') : entity.add('Shape')),
    (entity) => {
      entity.name = entity.name === 'Door' ? 'Key' : 'Door';
      all = [...all.filter((other) => other !== entity), entity];
    },
  ];
  inAndOutOfTicks(game, 60, () => {
    pick(changes)(pick(all));
    all = all.filter(({ alive }) => alive);
    for (const each of scenes) {
      const own = all.filter((entity) => entity.scene === each);
      for (const name of ['Door', 'Key'])
        assert.equal(
          each.find(name),
          own.find((entity) => entity.name === name),
        );
      const shapes = own.filter((entity) => entity.active && entity.has('Shape'));
      assert.deepEqual(
        each.query('Shape').map(({ id }) => id),
        shapes.map(({ id }) => id).sort((a, b) => a - b),
      );
    }
  });
  assert.ok(all.length > 50);
});

test("each message to a scene reaches the listeners that it has by then, in the tree's order", async (t) => {
  const { game, scene } = await newGame(t);
  const other = game.createScene('other');
  other.active = true;
  const heard = {};
  const reactions = {
    spawn: () => scene.spawn({ name: 'd', components: ['Ear'] }),
    sleep: () => (b.active = false),
    reorder: () => (a.parent = c),
    leave: () => (c.layer = other.layers[0]),
  };
  game.defineComponent('Ear', {
    onMessage(entity, message) {
      (heard[message] ??= []).push(entity);
      if (entity === a) reactions[message]?.();
    },
  });
  const [a, b, c] = ['a', 'b', 'c'].map((name) => scene.spawn({ name, components: ['Ear'] }));
  for (let count = 0; count < 200; count++) scene.spawn();
  for (const message of ['first', ...Object.keys(reactions), 'last']) scene.send(message);
  other.send('elsewhere');
  game.step();
  assert.deepEqual(
    Object.values(heard).map((entities) => namesOf(entities).join('')),
    ['abc', 'abc', 'acd', 'acd', 'cad', 'd', 'ca'],
  );
});

test('hundreds of timers on one owner are found, replaced, cancelled and fired in order', async (t) => {
  const { game, scene } = await newGame(t);
  const pick = picker(9);
  const texts = Array.from({ length: 300 }, (_, index) => `text ${index}`);
  let fired = [];
  game.defineComponent('Ear', { onMessage: (_, message, data) => void fired.push(data) });
  const owner = scene.spawn({ components: ['Ear'] });
  let expected = [];
  let [started, most] = [0, 0];
  const answers = (text) => (each) => each.name === text || each.message === text;
  const start = () => {
    const [name, message, ticks] = [pick([undefined, pick(texts)]), pick(texts), pick([1, 5, 30, 90])];
    if (name) expected = expected.filter((each) => each.name !== name);
    const timer = owner.after(ticks / 60, message, { name, data: ++started });
    expected.push({ name, message, due: game.tick + ticks, data: started, timer });
  };
  const cancelByText = () => {
    const text = pick(texts);
    owner.cancelTimers(text);
    expected = expected.filter((each) => !answers(text)(each));
  };
  const cancelOne = () => {
    const chosen = pick(expected);
    chosen?.timer.cancel();
    assert.ok(!chosen?.timer.alive);
    expected = expected.filter((each) => each !== chosen);
  };
  for (let tick = 0; tick < 300; tick++) {
    // It empties in the middle, and fills again.
    for (let count = 0; count < (tick > 100 && tick < 200 ? 0 : 20); count++) {
      pick([start, start, start, start, cancelByText, cancelOne])();
      const text = pick(texts);
      assert.equal(owner.timer(text)?.remaining, expected.find(answers(text))?.timer.remaining);
    }
    if (tick === 250) await game.restore(game.save());
    most = Math.max(most, expected.length);
    fired = [];
    game.step();
    assert.deepEqual(
      fired,
      expected.filter(({ due }) => due === game.tick).map(({ data }) => data),
    );
    expected = expected.filter(({ due }) => due > game.tick);
    assert.ok(expected.every(({ timer }) => timer.alive));
  }
  assert.ok(most > 100, `${most} at once`);
});

test('a component that is added and removed many times in a tick hears of each removal', async (t) => {
  const { game, scene } = await newGame(t);
  const gone = [];
  game.defineComponent('Hat', {
    fields: { size: 0 },
    onDestroy() {
      gone.push(this.size);
    },
  });
  const entity = scene.spawn();
  const update = () => {
    for (let size = 1; size <= 4; size++) {
      entity.remove('Hat');
      entity.add('Hat', { size });
    }
  };
  game.createSystem('milliner', { components: [{ update }] });
  game.step();
  assert.deepEqual([gone, entity.get('Hat').size], [[1, 2, 3], 4]);
});
