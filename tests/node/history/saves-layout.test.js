// Updates that change how a game is put together: its trees, layers, cameras, sections and the order of its systems.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { namesOf } from '../../support/games.js';
import { release, update } from '../../support/history/releases.js';

test('equal children are told apart by their parents, also when those get a new parent', async (t) => {
  for (const isGrouped of [false, true]) {
    const make = (game, number) => {
      const scene = game.createScene('level');
      const parent = number === 2 && isGrouped ? scene.spawn({ name: 'Army' }) : undefined;
      const tanks = (number === 1 ? [1, 2] : [3, 2, 1]).map((speed) => {
        const components = { Motion: { velocity: [speed, 0] } };
        const tank = scene.spawn({ name: 'Tank', components }, { parent });
        return [speed, scene.spawn({ name: 'Turret' }, { parent: tank })];
      });
      return Object.fromEntries(tanks);
    };
    const { held } = await update(t, make, (_, turrets) => {
      for (const speed of [1, 2]) turrets[speed].z = speed * 10;
    });
    assert.deepEqual([held[1].z, held[2].z, held[3].alive], [10, 20, false]);
  }
});

test('things that differ only in what they refer to, their properties, size or data are told apart', async (t) => {
  const make = (game, number) => {
    game.defineComponent('Bar', { fields: { of: { type: 'entity' } } });
    game.define({ Door: { components: ['Motion'] } });
    const scene = game.createScene('level');
    const both = (makeOne) => {
      const made = (number === 1 ? [1, 2] : [2, 1]).map((each) => [each, makeOne(each)]);
      return Object.fromEntries(made);
    };
    const heroes = both((each) => scene.spawn({ name: `Hero ${each}` }));
    return {
      bars: both((each) => scene.spawn({ components: { Bar: { of: heroes[each] } } })),
      doors: both((each) => scene.spawn('Door', { properties: { to: each } })),
      cameras: both((each) => scene.createCamera({ zoom: each })),
      timers: both((each) => game.after(10, 'wave', { data: each })),
    };
  };
  const { bars, doors, cameras, timers } = (await update(t, make, (_, old) => old.timers[1].cancel())).held;
  assert.deepEqual(
    [bars[1].get('Bar').of.name, doors[1].properties.to, cameras[1].zoom, timers[1].alive, timers[2].alive],
    ['Hero 1', 1, 1, false, true],
  );
});

test('an old scene gains the layers and cameras of an update, and not those that play destroyed', async (t) => {
  const make = (game, number) => {
    const scene = game.createScene('level');
    const hero = scene.spawn({ name: 'Hero' });
    const names = number === 1 ? ['fog', 'sky', 'intro'] : ['sky', 'sparks', 'fog', 'intro', 'rain'];
    const layers = Object.fromEntries(names.map((name) => [name, scene.createLayer(name)]));
    scene.spawn({ name: 'Cloud' }, { layer: 'sky' });
    const camera = number === 1 ? undefined : scene.createCamera({ zoom: 3 });
    camera?.follow(hero);
    return { scene, layers, camera };
  };
  const next = await update(t, make, (_, { scene, layers }) => {
    layers.intro.destroy();
    scene.createLayer('rain', { opacity: 0.5 });
    scene.createLayer('menu');
    scene.find('Hero').position.x = 70;
  });
  const third = await release(t, make, 3);
  await third.game.restore(next.game.save());
  for (const { game, held } of [next, third]) {
    const { scene, layers, camera } = held;
    scene.spawn({ name: 'Spark' }, { layer: layers.sparks });
    game.step();
    assert.deepEqual(namesOf(scene.layers), ['main', 'sky', 'sparks', 'fog', 'rain', 'menu']);
    assert.deepEqual([layers.rain.opacity, namesOf(layers.sky.entities)], [0.5, ['Cloud']]);
    assert.deepEqual([scene.cameras.length, camera.zoom, camera.position.x], [2, 3, 70]);
  }
});

test('an old screen has the sections of the update, each with its own renderer', async (t) => {
  const drawDots = () => {};
  const make = (game, number) => {
    const [level, other] = ['level', 'other'].map((name) => game.createScene(name));
    const map = { camera: level.createCamera({ name: 'map' }), scale: 0.1, renderer: drawDots };
    const hud = () => ({ scene: game.createScene('hud'), position: [5, 5] });
    const sections = [
      () => [{ scene: level }, map],
      () => [map, hud(), { scene: level }],
      () => [{ scene: level }],
    ][number - 1]();
    const screen = game.createScreen('play', { sections });
    game.show(screen);
    return { screen, other, sections: screen.sections };
  };
  const { game, held } = await update(t, make, (_, { screen, other }) => (screen.sections[0].scene = other));
  game.step();
  const look = ({ sections }) => sections.map(({ scene, renderer }) => [scene.name, scene.active, renderer]);
  assert.deepEqual(look(held.screen), [
    ['level', true, drawDots],
    ['hud', true, undefined],
    ['other', true, undefined],
  ]);
  assert.ok(held.sections.every((section, index) => section === held.screen.sections[index]));

  const third = await release(t, make, 3);
  await third.game.restore(game.save());
  third.game.step();
  assert.deepEqual(look(third.held.screen), [['other', true, undefined]]);
  assert.equal(third.game.scenes.get('hud').active, false);

  const fourth = await release(t, make, 2);
  await fourth.game.restore(third.game.save());
  fourth.game.step();
  assert.deepEqual(look(fourth.held.screen), look(held.screen));
});

test('systems run in the order of the new code, and a new scene that runs out of view goes on running', async (t) => {
  const ran = [];
  const system = (game, name) => game.createSystem(name, { components: [{ update: () => ran.push(name) }] });
  const make = (game, number) => {
    game.createScene('level');
    for (const name of number === 1 ? ['move', 'steer'] : ['think', 'steer', 'move']) system(game, name);
    if (number === 2) game.createScene('economy').active = true;
  };
  const { game } = await update(t, make, (old) => {
    old.step();
    old.createSystem('boss');
  });
  ran.length = 0;
  game.step();
  assert.deepEqual(ran, ['think', 'steer', 'move']);
  assert.deepEqual([...game.systems.keys()], ['think', 'steer', 'move', 'boss']);
  assert.equal(game.scenes.get('economy').active, true);
});

test('a system gains and loses the parts that the update does, and keeps what play did', async (t) => {
  const make = (game, number) => {
    const scene = game.createScene('level');
    const names = ['Kept', 'Left', 'Dropped', 'Added', 'Joined'];
    const [kept, left, dropped, added] = names.map((name) => scene.spawn({ name }));
    const parts = number === 1 ? [kept, left, dropped] : [kept, left, added, game.createSystem('new')];
    return game.createSystem('crew', { parts });
  };
  const { held } = await update(t, make, (old, crew) => {
    crew.parts = ['Kept', 'Dropped', 'Joined'].map((name) => old.scene.find(name));
  });
  assert.deepEqual(namesOf(held.parts), ['Kept', 'Joined', 'Added', 'new']);
});

test('a saved state shows the screen that the update gives it, also after a pause', async (t) => {
  const make = (game, number) => {
    const level = game.createScene('level');
    if (number === 2)
      game.createScreen('play', { sections: [{ scene: level }, { scene: game.createScene('hud') }] });
    game.states.define('play', { screen: number === 1 ? 'level' : 'play' });
    game.states.define('pause');
    game.states.go('play');
  };
  for (const isPaused of [false, true]) {
    const { game } = await update(t, make, (old) => isPaused && old.states.push('pause'));
    if (isPaused) game.states.pop();
    game.step();
    assert.deepEqual(
      [game.currentScreen, ...[...game.scenes.values()].map(({ active }) => active)],
      ['play', true, true],
    );
  }
});

test('a save of format 1 finds timers after an update, and leaves a destroyed layer dead', async (t) => {
  for (const addsScene of [false, true]) {
    const make = (game, number) => {
      if (number === 2 && addsScene) game.createScene('intro');
      const added = number === 2 ? game.after(9, 'hint') : undefined;
      const scene = game.createScene('level');
      const fog = scene.createLayer('fog');
      scene.createLayer('sky');
      return { added, fog, timer: game.after(5, 'wave') };
    };
    const [old, { game, held }] = [await release(t, make, 1), await release(t, make, 2)];
    old.game.step(60);
    old.held.fog.destroy();
    const lacking = { hash: undefined, made: undefined, code: undefined, files: undefined };
    await game.restore(JSON.stringify({ ...JSON.parse(old.game.save()), ...lacking, version: 1 }));
    assert.deepEqual([held.added.alive, held.fog.alive, Math.round(held.timer.remaining)], [false, false, 4]);
  }
});
