// A save from one release of a game, restored in the next.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { floorMap } from '../../support/physics/arena.js';
import { assertNear, engineError, namesOf } from '../../support/games.js';
import { seeded } from '../../support/history/random-play.js';
import { release, update } from '../../support/history/releases.js';
import { png } from '../../support/assets/sheets.js';

/** Scenes of entities of every sort, each with a token of its own that only the test knows. */
function randomPlan(random, tokens) {
  const entity = () => {
    const token = tokens.next().value;
    const name = [`hero${token}`, 'Coin', 'Bat', undefined][Math.floor(random() * 4)];
    return { token, name, x: token, hasMotion: random() < 0.3, hasTimer: random() < 0.3 };
  };
  const scene = () => ({
    token: tokens.next().value,
    entities: Array.from({ length: Math.floor(random() * 8) }, entity),
  });
  return { scenes: Array.from({ length: 3 }, scene), entity, scene };
}

function changed({ scenes, entity, scene }, random) {
  const edit = (list, make) => {
    const copy = list.filter(() => random() > 0.15);
    while (random() < 0.6) copy.splice(Math.floor(random() * (copy.length + 1)), 0, make());
    return random() < 0.3 ? copy.reverse() : copy;
  };
  // What has a name of its own may also move, and gain or lose a component.
  const retouch = (each) =>
    each.name?.startsWith('hero') && random() < 0.5 ? { ...each, x: -1, hasMotion: !each.hasMotion } : each;
  // A namesake that goes while another comes is, to anyone but its author, one that has moved.
  const entitiesOf = (before) => {
    const after = edit(before, entity).map(retouch);
    const gone = before.filter((each) => !after.some(({ token }) => token === each.token));
    return after.filter(
      (each) =>
        before.some(({ token }) => token === each.token) || !gone.some(({ name }) => name === each.name),
    );
  };
  return edit(
    scenes.map((each) => ({ ...each, entities: entitiesOf(each.entities) })),
    scene,
  );
}

function build(game, scenes) {
  game.defineComponent('Mark', { fields: { token: 0 } });
  return scenes.flatMap(({ token, entities }) => {
    const scene = game.createScene(`scene${token}`);
    const made = entities.map((plan) => {
      const components = plan.hasMotion ? ['Mark', 'Motion'] : ['Mark'];
      const node = scene.spawn({ name: plan.name, position: [plan.x, 0], components });
      const timer = plan.hasTimer ? node.after(1000 + plan.token, 'ring') : undefined;
      return { token: plan.token, scene: token, node, mark: node.get('Mark'), timer };
    });
    return [{ token, scene: token, node: scene }, ...made];
  });
}

test('under random changes to setup, each variable stands for what it did, or for nothing', async (t) => {
  let found = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const tokens = Array.from({ length: 500 }, (_, index) => index + 1).values();
    const plan = randomPlan(random, tokens);
    const plans = [plan.scenes, changed(plan, random)];
    const make = (game, number) => build(game, plans[number - 1]);
    const old = await release(t, make, 1);
    old.game.step();
    const entities = old.held.filter(({ mark }) => mark);
    for (const { token, node, mark } of entities) {
      mark.token = token;
      const roll = random();
      if (roll < 0.15) node.destroy();
      else if (roll < 0.3) node.name = 'Coin';
      else if (roll < 0.45) node.scene.spawn({ name: node.name, components: ['Mark'] });
      else node.position.x = random() * 50;
    }
    const next = await release(t, make, 2);
    await next.game.restore(old.game.save());
    // The next save must know all this too.
    const again = await release(t, make, 2);
    await again.game.restore(next.game.save());
    for (const { game, held, errors } of [next, again]) {
      for (const { token, scene, node, mark, timer } of held) {
        const place = `seed ${seed}, token ${token}`;
        const before = old.held.find((each) => each.token === token);
        const isInNewScene = !old.held.some((each) => each.token === scene);
        assert.equal(node.alive, before ? before.node.alive : isInNewScene, place);
        if (timer) assert.equal(timer.alive, node.alive, place);
        if (!node.alive) continue;
        if (!mark) assert.ok(game.scenes.get(`scene${token}`) === node, place);
        else assert.deepEqual([mark.token, node.get('Mark') === mark], [before ? token : 0, true], place);
        if (timer) assertNear(timer.remaining, 1000 + token, 0.1);
        found++;
      }
      assert.deepEqual(errors, []);
    }
    for (const { game } of [old, next, again]) game.destroy();
  }
  assert.ok(found > 1000);
});

test("a map's objects are found by their ids in it, and things that setup placed at random by their order", async (t) => {
  const coin = (id, x) => ({ id, name: 'Coin', x, y: 0, point: true });
  const make = async (game, number) => {
    game.assets.supply('tiles.png', png(32, 16));
    game.assets.supply(
      'map.tmj',
      floorMap(number === 1 ? [coin(1, 10), coin(2, 20)] : [coin(3, 10), coin(2, 99), coin(1, 20)]),
    );
    const scene = await game.loadScene('map.tmj');
    const coins = scene.query('MapObject');
    return { coins, bats: [1, 2, 3].map(() => scene.spawn({ name: 'Bat', position: [game.random(), 0] })) };
  };
  const [old, next] = [await release(t, make, 1, { seed: 1 }), await release(t, make, 2, { seed: 2 })];
  old.held.bats[0].destroy();
  await next.game.restore(old.game.save());
  const { coins, bats } = next.held;
  assert.deepEqual(
    [coins[0].alive, coins[1].position.x, coins[2].position.x, bats[0].alive],
    [false, 20, 10, false],
  );
  assert.deepEqual(
    [bats[1].position.x, bats[2].position.x],
    old.held.bats.slice(1).map(({ position }) => position.x),
  );
  assert.equal(next.game.hash(), old.game.hash());
});

test('a seek back over the restore of an older release finds each variable its entity on both sides', async (t) => {
  const make = (game, number) => {
    const scene = game.createScene('level');
    if (number === 2) scene.spawn({ name: 'Label' });
    return scene.spawn({ name: 'Hero', position: [number, 0] });
  };
  const [old, { game, held: hero }] = [
    await release(t, make, 1),
    await release(t, make, 2, { record: true }),
  ];
  old.game.step(100);
  game.step(5);
  await game.restore(old.game.save());
  game.step(5);
  for (const [tick, x] of [
    [3, 2],
    [103, 1],
    [0, 2],
  ]) {
    await game.seek(tick);
    assert.ok(hero.position.x === x && game.scene.find('Hero') === hero);
  }
});

test('a system takes its query, its scene and its components from the new code, and keeps what play did', async (t) => {
  const make = (game, number) => {
    for (const name of ['Old', 'New', 'Played', 'Removed'])
      game.defineComponent(name, { fields: { n: number } });
    const scenes = ['a', 'b'].map((name) => game.createScene(name));
    for (const scene of scenes)
      scene.spawn({ name: scene.name, components: [scene.name === 'a' ? 'Motion' : 'Shape'] });
    scenes[1].active = true;
    const [query, scene, components] =
      number === 1 ? [['Motion'], 'a', ['Old', 'Removed']] : [['Shape'], 'b', ['Removed', 'New']];
    return game.createSystem('rules', { query, scene, components });
  };
  const { game, held, errors } = await update(t, make, (_, rules) => {
    rules.add('Played', { n: 7 });
    rules.remove('Removed');
  });
  game.step();
  assert.deepEqual([held.entities, held.added, held.removed].map(namesOf), [['b'], ['b'], ['a']]);
  assert.deepEqual(
    ['Old', 'New', 'Played', 'Removed'].map((name) => held.get(name)?.n),
    [undefined, 2, 7, undefined],
  );
  assert.ok(
    errors.length === 1 &&
      engineError('UNKNOWN_COMPONENT', /system "rules" has the component "Old"/)(errors[0]),
  );
});

test('inline components keep their values when they are reordered, edited, added and dropped', async (t) => {
  const seen = {};
  const parts = {
    score: {
      fields: { n: 0 },
      update() {
        seen.score = this.n;
      },
    },
    combo: {
      fields: { n: 0 },
      update() {
        seen.combo = this.n;
      },
    },
    fuel: {
      fields: { litres: 0 },
      update() {
        seen.fuel = this.litres;
      },
    },
    editedFuel: {
      fields: { litres: 0, leak: 1 },
      lateUpdate() {
        seen.fuel = this.litres * this.leak;
      },
    },
    wind: {
      fields: { gust: 3 },
      update() {
        seen.wind = this.gust;
      },
    },
  };
  const lists = [
    ['score', 'combo', 'fuel'],
    ['wind', 'editedFuel', 'combo'],
    ['fuel', 'combo', 'score'],
  ];
  const make = (game, number) =>
    game.createSystem('rules', { components: lists[number - 1].map((name) => parts[name]) });
  const old = await release(t, make, 1);
  const save = JSON.parse(old.game.save());
  const saved = save.nodes.at(-1).components;
  [saved[0].values.n, saved[1].values.n, saved[2].values.litres] = [900, 4, 50];
  const outcome = async (text, number) => {
    const { game, errors } = await release(t, make, number);
    await game.restore(text);
    for (const key of Object.keys(seen)) delete seen[key];
    game.step();
    return [game.save(), { ...seen }, errors.map(({ code }) => code)];
  };
  const [text, ...second] = await outcome(JSON.stringify(save), 2);
  assert.deepEqual(second, [{ wind: 3, fuel: 50, combo: 4 }, ['UNKNOWN_COMPONENT']]);
  assert.deepEqual((await outcome(text, 3))[1], { fuel: 50, combo: 4, score: 900 });
});

test('an inline component that could be either of two new ones is given to neither, and reported', async (t) => {
  const counter = () => ({
    fields: { n: 0 },
    update() {
      this.n++;
    },
  });
  const make = (game, number) =>
    game.createSystem('rules', { components: Array.from({ length: number }, counter) });
  const { game, errors } = await update(t, make);
  assert.deepEqual(
    JSON.parse(game.save())
      .nodes.at(-1)
      .components.map(({ values }) => values.n),
    [0, 0],
  );
  assert.match(errors[0].message, /inline component \(fields: n\)/);
});

test('which systems a saved state runs is up to the new code, also beneath a pause', async (t) => {
  const started = [];
  const make = (game, number) => {
    game.createScene('level');
    const names = ['joins', 'leaves', 'freed', 'stopped', ...(number === 2 ? ['fresh'] : [])];
    for (const name of names)
      game.createSystem(name, { components: [{ start: (system) => started.push(system.name) }] });
    game.states.define('title', { systems: number === 1 ? ['joins', 'leaves', 'freed'] : ['leaves'] });
    game.states.define('play', {
      systems: number === 1 ? ['leaves', 'stopped'] : ['joins', 'stopped', 'fresh'],
    });
    game.states.define('pause');
    game.states.go('title');
  };
  const { game } = await update(t, make, (old) => {
    old.step();
    old.states.go('play');
    old.step();
    old.systems.get('stopped').deactivate();
    old.states.push('pause');
  });
  const active = () => namesOf([...game.systems.values()].filter((system) => system.active));
  assert.deepEqual(active(), ['freed']);
  started.length = 0;
  game.states.pop();
  game.step(2);
  assert.deepEqual(
    [active(), started],
    [
      ['joins', 'freed', 'fresh'],
      ['joins', 'fresh'],
    ],
  );
});

test('a dropped component, field and system are reported and inert, and come back with their code', async (t) => {
  const make = (game, number) => {
    const hasAll = number !== 2;
    const migrate = ({ glow }) => ({ glow: glow + 1 });
    if (hasAll) game.defineComponent('Sparkle', { version: number + 1, migrate, fields: { glow: 0 } });
    game.defineComponent('Bag', { fields: hasAll ? { gold: 0, gems: 0 } : { gold: 0 } });
    const scene = game.createScene('level');
    const [hero, bat] = ['Hero', 'Bat'].map((name) =>
      scene.spawn({ name, components: hasAll ? ['Sparkle', 'Bag'] : ['Bag'] }),
    );
    const blow = {
      fields: { blown: 0 },
      update() {
        hero.position.y = ++this.blown;
      },
    };
    const wind = hasAll ? [game.createSystem('wind', { query: ['Sparkle'], components: [blow] })] : [];
    return { hero, bat, crew: game.createSystem('crew', { parts: [...wind, hero] }) };
  };
  const second = await update(t, make, (_, { hero }) => {
    hero.get('Sparkle').glow = 5;
    Object.assign(hero.get('Bag'), { gold: 1, gems: 9 });
  });
  assert.deepEqual(
    second.errors.map(({ message }) => /"(\w+)"/.exec(message)[1]),
    ['wind', 'Sparkle'],
  );
  second.held.bat.destroy();
  second.game.step(10);
  assert.deepEqual(
    [second.held.hero.position.y, [...second.game.systems.keys()], namesOf(second.held.crew.parts)],
    [2, ['crew'], ['Hero']],
  );
  await second.game.restore(second.game.save());

  const { game, held, errors } = await release(t, make, 3);
  await game.restore(second.game.save());
  game.step();
  assert.deepEqual(
    [held.hero.get('Sparkle').glow, held.hero.get('Bag').toJSON(), held.hero.position.y],
    [6, { gold: 1, gems: 9 }, 3],
  );
  assert.deepEqual([namesOf(game.systems.get('wind').entities), errors], [['Hero'], []]);
});

test('a screen and a system that play made with functions are restored without them, and reported', async (t) => {
  const make = (game) => void game.createScene('level');
  const { game, errors } = await update(t, make, (old) => {
    old.createScreen('map', { update() {} });
    old.createSystem('boss', { components: [{ fields: { rage: 2 } }] });
  });
  assert.ok(game.screens.has('map') && game.systems.has('boss'));
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['UNKNOWN_COMPONENT', 'UNKNOWN_NAME'],
  );
});
