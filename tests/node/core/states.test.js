import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { assertNear, engineError, namesOf, newGame } from '../../support/games.js';
import { gameWith, tileLayer, tmx } from '../../support/assets/maps.js';

/** A title, a level with a moving ship, and a pause menu that is a scene of its own, drawn over the level. */
async function arcade(t) {
  const log = [];
  const logged = (spec) => ({
    ...Object.fromEntries(
      ['enter', 'leave', 'pause', 'resume'].map((hook) => [
        hook,
        (state, ...rest) => log.push([hook, state.name, ...rest].join(' ').trim()),
      ]),
    ),
    ...spec,
  });
  const game = await createGame({
    tickRate: 10,
    setup(game) {
      for (const name of ['level', 'menu', 'title'])
        game.createScene(name).spawn({ name: 'mover', components: { Motion: { velocity: [10, 0] } } });
      game.createScreen('paused', { sections: [{ scene: 'level' }, { scene: 'menu' }] });
      for (const name of ['enemies', 'cursor', 'music'])
        game.createSystem(name, { components: [{ start: () => log.push(`start ${name}`) }] });
      game.states.define('title', logged({ screen: 'title', systems: ['cursor'] }));
      game.states.define('play', logged({ screen: 'level', systems: ['enemies'] }));
      game.states.define('pause', logged({ screen: 'paused', systems: ['cursor'] }));
      game.states.define('hint', logged({ freezes: false }));
      game.states.go('title');
    },
  });
  t.after(() => game.destroy());
  const active = () =>
    namesOf([...game.scenes.values(), ...game.systems.values()].filter((each) => each.active));
  const travelled = (scene) => Math.round(game.scenes.get(scene).find('mover').position.x);
  return { game, log, active, travelled };
}

test('the first state is entered when set-up ends, and switches only the systems that states name', async (t) => {
  const { game, log, active } = await arcade(t);
  assert.deepEqual([game.states.current.name, game.scene.name], ['title', 'title']);
  assert.deepEqual(active(), ['title', 'cursor', 'music']);
  game.step();
  game.states.go('play', { level: 3 });
  game.step();
  assert.deepEqual(log, [
    'enter title',
    'start cursor',
    'start music',
    'leave title',
    'enter play',
    'start enemies',
  ]);
  assert.deepEqual([active(), game.states.current.params], [['level', 'enemies', 'music'], { level: 3 }]);
});

test('a pushed menu runs over a frozen level, which pop resumes without starting it again', async (t) => {
  const { game, log, active, travelled } = await arcade(t);
  game.states.go('play');
  game.step(5);
  log.length = 0;
  game.states.push('pause');
  game.step(7);
  assert.deepEqual([game.currentScreen, namesOf(game.states.stack)], ['paused', ['play', 'pause']]);
  assert.deepEqual([active(), travelled('level'), travelled('menu')], [['menu', 'cursor', 'music'], 5, 7]);
  game.states.pop('carry on');
  game.step(2);
  assert.deepEqual(
    [active(), travelled('level'), game.scene.name],
    [['level', 'enemies', 'music'], 7, 'level'],
  );
  assert.deepEqual(log, ['pause play', 'enter pause', 'start cursor', 'leave pause', 'resume play carry on']);
});

test('a state that does not freeze lets the level run, and go leaves the whole stack from the top', async (t) => {
  const { game, log, active, travelled } = await arcade(t);
  game.states.go('play');
  game.states.push('hint');
  game.step(3);
  assert.deepEqual([active(), travelled('level')], [['level', 'enemies', 'music'], 3]);
  game.states.push('pause');
  game.step();
  log.length = 0;
  game.states.go('title');
  game.step();
  assert.deepEqual(log, ['leave pause', 'leave hint', 'leave play', 'enter title', 'start cursor']);
  assert.deepEqual(active(), ['title', 'cursor', 'music']);
});

test('one press of a key that both pauses and resumes does only one of them', async (t) => {
  const { game } = await newGame(t);
  const onEscape = (act) => ({ update: () => game.input.pressed('Escape') && act() });
  game.states.define(
    'play',
    onEscape(() => game.states.push('pause')),
  );
  game.states.define(
    'pause',
    onEscape(() => game.states.pop()),
  );
  game.states.go('play');
  for (const expected of ['pause', 'play', 'pause']) {
    game.input.press('Escape');
    game.input.release('Escape');
    game.step();
    assert.equal(game.states.current.name, expected);
    game.step(3);
    assert.equal(game.states.current.name, expected);
  }
});

test('a message that is on its way arrives before its scene is frozen', async (t) => {
  const { game, scene } = await newGame(t);
  const heard = [];
  game.states.define('pause');
  game.defineComponent('Late', {
    lateUpdate(entity) {
      entity.send('last word');
      game.states.push('pause');
      game.states.push('pause');
    },
    onMessage: (_, message) => heard.push(message),
  });
  scene.spawn({ components: { Late: {} } });
  game.step(3);
  assert.deepEqual([heard, scene.active, game.states.stack.length], [['last word'], false, 1]);
  game.states.pop();
  game.step();
  assert.deepEqual(heard, ['last word', 'last word']);
});

test("a state's timers wait under another state and end with it, and its params are hashed", async (t) => {
  const { game } = await newGame(t, { tickRate: 10 });
  game.states.define('pause');
  game.states.define('count', {
    enter: (state) => state.every(0.2, 'beat'),
    onMessage: (state) => (state.params = { beats: state.params.beats + 1 }),
  });
  game.states.go('count', { beats: 0 });
  game.step(5);
  const state = game.states.current;
  const timer = state.timer('beat');
  game.states.push('pause');
  game.step(10);
  game.states.pop();
  game.step();
  assert.deepEqual([state.params.beats, game.states.current], [3, state]);
  const before = game.hash();
  state.params = { beats: 4 };
  assert.notEqual(game.hash(), before);
  game.states.go('pause');
  game.step();
  assert.deepEqual([state.alive, timer.alive], [false, false]);
  assert.throws(() => state.params, engineError('DESTROYED', /"count": it has been left/));
});

test('a fade covers the screen in half its time, changes it, and clears, even in a pause', async (t) => {
  const { game } = await arcade(t);
  game.step();
  game.paused = true;
  for (const [change, from, to] of [
    [() => game.states.go('play', {}, { fade: 0.8 }), 'title', 'level'],
    [() => game.show('menu', { fade: '800ms', fadeColor: 'white' }), 'level', 'menu'],
  ]) {
    change();
    for (const [index, opacity] of [0.25, 0.5, 0.75, 1, 0.75, 0.5, 0.25, 0].entries()) {
      game.step();
      assertNear(game.fade, opacity);
      assert.equal(game.scene.name, index < 3 ? from : to);
    }
  }
});

test('states that enter each other without end cannot hang a tick', async (t) => {
  const { game } = await newGame(t);
  let entered = 0;
  game.states.define('again', { enter: () => (entered++, game.states.go('again')) });
  game.states.go('again');
  game.step(2);
  assert.ok(entered > 2 && entered < 100 && game.tick === 2);
});

test('mistakes in states are named, and change nothing', async (t) => {
  const { game } = await newGame(t);
  game.createSystem('enemies');
  game.states.define('play', { systems: ['enemys'] });
  game.states.define('title', { screen: 'levl' });
  game.states.define('broken', { enter: () => null.boom });
  const before = game.hash();
  for (const [call, code, message] of [
    [() => game.states.go('plai'), 'UNKNOWN_NAME', /no state named "plai". Did you mean "play"/],
    [() => game.states.go('play'), 'UNKNOWN_NAME', /In the state "play".*Did you mean "enemies"/],
    [() => game.states.push('title'), 'UNKNOWN_NAME', /Did you mean "level"/],
    [() => game.states.go('broken', {}, { fade: 'soon' }), 'INVALID_VALUE', /fade must be a duration/],
    [() => game.states.go('broken', { done() {} }), 'INVALID_VALUE', /done must be JSON data/],
    [() => game.states.pop(), 'INVALID_OPERATION', /no state to pop/],
    [() => game.states.define('play'), 'DUPLICATE_NAME', /"play" already/],
    [() => game.states.define('a', { leve() {} }), 'UNKNOWN_KEY', /Did you mean "leave"/],
  ]) {
    assert.throws(call, engineError(code, message));
  }
  assert.equal(game.hash(), before);
  game.states.go('broken');
  assert.throws(
    () => game.step(),
    engineError('HOOK_FAILED', /The enter of the state "broken" threw at tick 0/),
  );
  assert.deepEqual([game.tick, game.states.current.name], [1, 'broken']);
});

test("Activation starts an entity near a camera's view, and stops it only beyond the margin", async (t) => {
  const { game, scene } = await newGame(t, { size: [200, 100] });
  let starts = 0;
  game.defineComponent('Guard', { start: () => starts++ });
  const guard = scene.spawn({
    components: { Guard: {}, Activation: { distance: 50, margin: 20 } },
    position: [500, 0],
  });
  const activeAt = (x) => {
    scene.camera.position.x = x;
    game.step();
    return guard.active;
  };
  assert.deepEqual([activeAt(349), starts], [false, 0]);
  assert.deepEqual([350, 330, 329, 349].map(activeAt), [true, true, false, false]);
  assert.equal(starts, 1);
});

test('Activation may measure from an entity, and act only once', async (t) => {
  const { game, scene } = await newGame(t);
  const hero = scene.spawn();
  const trap = scene.spawn({
    components: { Activation: { target: hero, distance: 5, once: true } },
    position: [9, 4],
  });
  const activeAt = (x) => {
    hero.position.x = x;
    game.step();
    return trap.active;
  };
  assert.deepEqual([5, 6, 900].map(activeAt), [false, true, true]);
});

test('a state starts a level afresh from a loaded map, with no wait', async (t) => {
  const game = await gameWith(t, { 'room.tmx': tmx(tileLayer('Walls', ['12']), { width: 2, height: 1 }) });
  const create = () => game.createScene('room', { map: 'room.tmx', solid: ['Walls'], gravity: [0, 5] });
  assert.throws(create, engineError('INVALID_OPERATION', /"room.tmx" is not a loaded map/));
  await game.assets.load('room.tmx');
  game.states.define('play', { enter: () => game.show(create()), leave: () => game.scene.destroy() });
  for (let round = 0; round < 2; round++) {
    game.states.go('play');
    game.step();
    const walls = game.scene.find('Walls').get('TileMap');
    assert.deepEqual(
      [walls.getTile(1, 0), walls.solid, game.scene.gravity.y, game.scene.active],
      [2, true, 5, true],
    );
    walls.setTile(1, 0, 0);
  }
});

test('a save in the midst of a fade, a shake, tweens and slow motion goes on as the run did', async (t) => {
  const [{ game }, { game: other }] = [await arcade(t), await arcade(t)];
  game.states.go('play', { level: 2 });
  game.step();
  const mover = game.scene.find('mover');
  const steps = [
    { by: { 'position.y': 9 }, duration: 0.3, ease: 'backOut' },
    { to: { 'Motion.velocity': [1, 2] }, delay: 0.1, duration: 0.4, message: 'turned' },
  ];
  mover.tween({ steps, yoyo: true, repeat: Infinity, data: { mover } });
  game.scene.camera.shake({ duration: 5 });
  game.states.current.every(0.7, 'beat');
  game.timeScale = 0.7;
  game.states.push('pause', { row: 1 }, { fade: 2 });
  game.step(6);
  await other.restore(game.save());
  for (let tick = 0; tick < 40; tick++) {
    assert.equal(other.hash(), game.hash(), `${tick} ticks later`);
    for (const each of [game, other]) {
      if (tick === 20) each.states.pop();
      each.step();
    }
  }
  assert.deepEqual([other.states.current.params, other.time], [{ level: 2 }, game.time]);
  assert.equal(other.scene.find('mover').timer('turned').remaining, mover.timer('turned').remaining);
});

test('a menu can start its level again, or another', async (t) => {
  for (const [change, destroys] of [
    ['pop', true],
    ['go', true],
    ['go', false],
  ]) {
    const { game, scene } = await newGame(t);
    let ship;
    game.states.define('play');
    game.states.define('pause', {
      update() {
        if (destroys) scene.destroy();
        ship = game.createScene('next').spawn({ components: { Motion: { velocity: [60, 0] } } });
        game.show(ship.scene);
        game.states[change](change === 'go' ? 'play' : undefined);
      },
    });
    game.states.go('play');
    game.states.push('pause');
    game.step(60);
    assert.deepEqual([game.states.current.name, game.scene.name, scene.active], ['play', 'next', false]);
    assertNear(ship.position.x, 60, 1.01);
  }
});

test('Activation holds back the start of what is made or shown during a tick', async (t) => {
  const { game, scene } = await newGame(t);
  const started = [];
  game.defineComponent('Guard', { start: ({ name }) => started.push(name) });
  const later = game.createScene('later');
  const post = (place) => {
    for (const x of [0, 9000])
      place.spawn({ name: `${place.name} ${x}`, position: [x, 0], components: ['Guard', 'Activation'] });
  };
  post(later);
  game.screens.get('default').update = () => (game.tick === 0 ? post(scene) : game.show(later));
  game.step(3);
  assert.deepEqual(started, ['level 0', 'later 0']);
});

test("a menu can point its level's screen at another scene, or restart from a menu over it", async (t) => {
  const { game, scene } = await newGame(t);
  const { states } = game;
  const [second, menu] = ['second', 'menu'].map((name) => game.createScene(name));
  const screen = game.createScreen('split', { sections: [{ scene }] });
  const after = (act) => {
    act();
    game.step();
    return namesOf([...game.scenes.values()].filter(({ active }) => active));
  };
  states.define('pause');
  states.define('menu', { screen: menu.name });
  game.show(screen);
  after(() => states.push('pause'));
  screen.sections[0].camera = second.camera;
  assert.deepEqual(
    after(() => states.pop()),
    ['second'],
  );

  game.show(scene);
  after(() => states.push('menu'));
  after(() => states.push('pause'));
  scene.destroy();
  game.show(game.createScene('again'));
  states.pop();
  assert.deepEqual(
    after(() => states.pop()),
    ['again'],
  );
});

test('a level stays frozen however a pushed state brings it into view', async (t) => {
  for (const way of ['section', 'show']) {
    const { game, scene } = await newGame(t);
    const ship = scene.spawn({ components: { Motion: { velocity: [60, 0] } } });
    const menu = game.createScene('menu');
    const paused = game.createScreen('paused', { sections: [{ scene: menu }, { scene: menu }] });
    const both = game.createScreen('both', { sections: [{ scene }, { scene: menu }] });
    game.states.define('pause', {
      screen: paused,
      enter: () => (way === 'show' ? game.show(both) : void (paused.sections[0].scene = scene)),
    });
    for (let opening = 0; opening < 2; opening++) {
      game.states.push('pause');
      game.step(5);
      assert.deepEqual([scene.active, menu.active, game.scene], [false, true, scene]);
      assertNear(ship.position.x, opening * 3);
      game.states.pop();
      game.step(3);
    }
  }
});

test('entering a state again does not double the timers that its systems start', async (t) => {
  const { game } = await newGame(t, { tickRate: 10 });
  const heard = [];
  const system = game.createSystem('waves', {
    components: [
      {
        start(system) {
          system.every(1, 'wave');
          for (const delay of [0.5, 0.7]) system.after(delay, 'drum');
        },
        onMessage: (_, message) => heard.push(message),
      },
    ],
  });
  system.after(1.2, 'bonus');
  game.states.define('play', { systems: [system] });
  for (let count = 0; count < 3; count++) {
    game.states.go('play');
    game.step(3);
  }
  game.step(18);
  assert.deepEqual(heard, ['drum', 'bonus', 'drum', 'wave', 'wave']);
});

test('a hook that makes a scene from a map can query it at once', async (t) => {
  const game = await gameWith(t, { 'room.tmx': tmx(tileLayer('Walls', ['12']), { width: 2, height: 1 }) });
  await game.assets.load('room.tmx');
  let found;
  game.states.define('play', {
    update: () => (found ??= namesOf(game.createScene('room', { map: 'room.tmx' }).query('TileMap'))),
  });
  game.states.go('play');
  game.step();
  assert.deepEqual(found, ['Walls']);
});
