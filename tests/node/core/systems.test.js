import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError, namesOf, newGame } from '../../support/games.js';

/** A system over shapes that notes its lists at each update. */
function watchShapes(game, name, options = {}) {
  const seen = [];
  const update = ({ entities, added, removed }) =>
    seen.push([entities, added, removed].map(namesOf).map(String));
  const system = game.createSystem(name, { query: ['Shape'], components: [{ update }], ...options });
  return { system, last: () => seen.at(-1) };
}

const shape = (scene, name) => scene.spawn({ name, components: ['Shape'] });

test('added and removed hold each change for one update', async (t) => {
  const { game, scene } = await newGame(t);
  const [a, b] = [shape(scene, 'a'), shape(scene, 'b')];
  const { system, last } = watchShapes(game, 's');
  const steps = [
    [() => {}, ['a,b', 'a,b', '']],
    [() => {}, ['a,b', '', '']],
    [() => [b.remove('Shape'), shape(scene, 'c'), shape(scene, 'brief').destroy()], ['a,c', 'c', 'b']],
    [() => (scene.find('c').active = false), ['a', '', 'c']],
    [() => [a.destroy(), b.add('Shape')], ['b', 'b', 'a']],
  ];
  for (const [change, expected] of steps) {
    change();
    game.step();
    assert.deepEqual(last(), expected);
  }
  assert.equal(system.removed[0], a);
});

test("each system has its own lists, and an inactive one's add up", async (t) => {
  const { game, scene } = await newGame(t);
  const [awake, asleep] = [watchShapes(game, 'awake'), watchShapes(game, 'asleep')];
  const a = shape(scene, 'a');
  game.step();
  asleep.system.deactivate();
  a.destroy();
  game.step(3);
  shape(scene, 'b');
  game.step(3);
  asleep.system.activate();
  game.step();
  assert.deepEqual(awake.last(), ['b', '', '']);
  assert.deepEqual(asleep.last(), ['b', 'b', 'a']);
});

test('a query spans the active scenes unless it has a scene', async (t) => {
  const { game, scene } = await newGame(t);
  const second = game.createScene('second');
  shape(scene, 'a');
  shape(second, 'b');
  const [roaming, fixed] = [watchShapes(game, 'roaming'), watchShapes(game, 'fixed', { scene })];
  game.step();
  game.show(second);
  game.step();
  assert.deepEqual(roaming.last(), ['b', 'b', 'a']);
  assert.deepEqual(fixed.last(), ['a', '', '']);
});

test('entities are the entity parts and the matches, once each; destroyed parts drop out', async (t) => {
  const { game, scene } = await newGame(t);
  const [plain, both] = [scene.spawn({ name: 'plain' }), shape(scene, 'both')];
  shape(scene, 'match');
  const { system } = watchShapes(game, 's', { parts: [plain, scene.camera, both] });
  assert.deepEqual(namesOf(system.entities), ['plain', 'both', 'match']);
  plain.destroy();
  assert.deepEqual(system.parts, [scene.camera, both]);
  system.parts = [];
  assert.deepEqual(namesOf(system.entities), ['both', 'match']);
  assert.throws(() => (system.parts = [scene]), engineError('INVALID_VALUE', /entity, camera or system/));
});

test('a system never meets what an earlier one destroyed in the same tick', async (t) => {
  const { game, scene } = await newGame(t);
  for (const name of 'abc') shape(scene, name);
  const visited = [];
  const update = (system) => {
    for (let i = 0; i < system.entities.length; i++) {
      visited.push(system.entities[i].name);
      if (i < 2) system.entities[i].destroy();
    }
  };
  game.createSystem('reaper', { query: ['Shape'], components: [{ update }] });
  const { last } = watchShapes(game, 'later');
  game.step();
  assert.deepEqual([visited.join(), last()[0]], ['a,b,c', 'c']);
});

test('activate runs start each time, and only an active system updates', async (t) => {
  const { game } = await newGame(t);
  game.defineComponent('Count', {
    fields: { starts: 0, updates: 0 },
    start() {
      this.starts++;
    },
    update() {
      this.updates++;
    },
  });
  const system = game.createSystem('s', { components: ['Count'], active: false });
  const counts = () => [system.get('Count').starts, system.get('Count').updates];
  game.step();
  assert.deepEqual(counts(), [0, 0]);
  system.activate();
  game.step(2);
  assert.deepEqual(counts(), [1, 2]);
  system.deactivate();
  game.step();
  system.activate();
  system.activate();
  game.step();
  assert.deepEqual(counts(), [3, 3]);
});

test('a subsystem follows its own flag, and updates once however many systems hold it', async (t) => {
  const { game } = await newGame(t);
  let updates = 0;
  const inner = game.createSystem('inner', { components: [{ update: () => updates++ }] });
  const outers = ['a', 'b'].map((name) => game.createSystem(name, { parts: [inner] }));
  game.step();
  for (const outer of outers) outer.deactivate();
  game.step();
  inner.deactivate();
  outers[0].activate();
  game.step();
  assert.equal(updates, 2);
});

test('a cycle of systems is an error that changes nothing', async (t) => {
  const { game } = await newGame(t);
  const a = game.createSystem('a');
  const c = game.createSystem('c', { parts: [game.createSystem('b', { parts: [a] })] });
  assert.throws(() => (a.parts = [c]), engineError('CYCLE', /"c" a part of the system "a"/));
  assert.throws(() => (a.parts = [a]), engineError('CYCLE'));
  assert.deepEqual(a.parts, []);
  assert.throws(() => game.createSystem('a'), engineError('DUPLICATE_NAME'));
  assert.throws(() => game.createSystem('d', { query: ['Shap'] }), engineError('UNKNOWN_COMPONENT'));
  a.destroy();
  game.step();
  assert.deepEqual([...game.systems.keys()], ['b', 'c']);
});

test('a system that is switched earlier in the tick still hears of each change exactly once', async (t) => {
  const { game, scene } = await newGame(t);
  const heard = [];
  const update = ({ added, removed }) =>
    heard.push(...added.map((e) => `+${e.name}`), ...removed.map((e) => `-${e.name}`));
  const system = game.createSystem('s', { query: ['Shape'], components: [{ update }] });
  game.defineComponent('Brief', { update: (entity) => entity.destroy() });
  game.screens.get('default').update = () => (system.active = game.tick % 2 === 1);
  shape(scene, 'a');
  game.step(5);
  shape(scene, 'brief').add('Brief');
  game.step(5);
  assert.deepEqual(heard, ['+a']);
});

test('looking at a system between ticks does not change its order', async (t) => {
  const { scene, game } = await newGame(t);
  const [a] = [...'abc'].map((name) => shape(scene, name));
  const { system, last } = watchShapes(game, 's');
  game.step();
  a.active = false;
  assert.deepEqual(namesOf(system.entities), ['b', 'c']);
  a.active = true;
  game.step();
  assert.deepEqual(last(), ['a,b,c', '', '']);
});

test("a system's own component cannot have a draw hook, which would never run", async (t) => {
  const { game } = await newGame(t);
  assert.throws(
    () => game.createSystem('hud', { components: [{ draw() {} }] }),
    engineError('INVALID_COMPONENT', /hud\[0\] has a draw hook, but systems are not drawn/),
  );
});

test('a system that is made again and again has its new functions, and memory stays flat', async (t) => {
  const { game } = await newGame(t);
  const heard = [];
  const make = (level) =>
    game.createSystem('waves', {
      components: [
        {
          fields: { age: 0 },
          update() {
            heard[0] = [level, ++this.age];
          },
        },
      ],
    });
  let level = 0;
  make(level);
  const renew = () => {
    game.systems.get('waves').destroy();
    make(++level);
  };
  game.screens.get('default').update = () => game.tick % 4 === 0 && renew();
  game.step(40);
  const memory = game.display.stats.memory;
  for (let round = 0; round < 2000; round++) {
    game.step(4);
    renew();
  }
  game.screens.get('default').update = undefined;
  game.step(2);
  assert.deepEqual(heard, [[level, 2]]);
  assert.equal(game.display.stats.memory, memory);
});

test('a seek gives a system that was made again the functions that it had then', async (t) => {
  const heard = [];
  const make = (game, level) =>
    game.createSystem('waves', { components: [{ update: () => void heard.push(level) }] });
  const { game } = await newGame(t, { record: true });
  make(game, 'first');
  game.screens.get('default').update = () => {
    if (game.tick !== 100) return;
    game.systems.get('waves').destroy();
    make(game, 'second');
  };
  game.step(200);
  for (const [tick, level] of [
    [50, 'first'],
    [150, 'second'],
  ]) {
    await game.seek(tick);
    game.step();
    assert.equal(heard.at(-1), level);
  }
});

test("a system's list that is read in a hook follows a restore", async (t) => {
  const { game, scene } = await newGame(t);
  const system = game.createSystem('shapes', { query: ['Shape'] });
  const seen = [];
  game.screens.get('default').update = () => seen.push(String(namesOf(system.entities)));
  const saves = ['a', 'b'].map((name) => {
    const entity = shape(scene, name);
    const text = game.save();
    entity.destroy();
    return text;
  });
  for (const text of saves) {
    await game.restore(text);
    game.step();
  }
  assert.deepEqual(seen, ['a', 'b']);
});
