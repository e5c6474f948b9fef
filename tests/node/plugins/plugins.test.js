import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createGame } from 'orrery2d';
import { createTestGame } from 'orrery2d/testing';
import * as dev from '../../../dist/orrery-dev.js';
import { orrery } from '../../support/command.js';
import { engineError, open } from '../../support/games.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';

/** Counts ticks in a system of its own. */
const counter = (phase) => ({
  name: 'counter',
  install(game) {
    game.defineComponent('Count', {
      fields: { ticks: 0 },
      update() {
        this.ticks++;
      },
    });
    game.createSystem('counter', { phase, components: ['Count'] });
  },
});
const countOf = (game) => game.systems.get('counter').get('Count').ticks;

test('plug-ins install in order before setup, and again for a replay with another seed', async (t) => {
  const calls = [];
  const slow = {
    name: 'slow',
    async install() {
      await new Promise((resolve) => setTimeout(resolve, 5));
      calls.push(this.name);
    },
  };
  const quick = { name: 'quick', install: () => void calls.push('quick') };
  const options = { plugins: [slow, quick, counter()], setup: () => void calls.push('setup'), record: true };
  const recorded = await open(t, { ...options, seed: 1 });
  assert.deepEqual(calls.splice(0), ['slow', 'quick', 'setup']);
  recorded.step(7);

  const game = await createTestGame({ ...options, seed: 2 });
  t.after(() => game.destroy());
  calls.length = 0;
  await game.replay(recorded.recording());
  assert.deepEqual(calls, ['slow', 'quick', 'setup']);
  assert.equal(countOf(game), 7);
});

test('a wrong list is refused before anything is installed', async () => {
  const install = () => assert.fail('It was installed.');
  const good = { name: 'good', install };
  for (const [plugins, code, message] of [
    [good, 'INVALID_VALUE', /^plugins must be a list, not an object/],
    [null, 'INVALID_VALUE', /^plugins must be a list, not null/],
    [[good, undefined], 'INVALID_VALUE', /^plugins\[1\] must be an object with a name and an install/],
    [[good, counter], 'INVALID_VALUE', /^plugins\[1\] .* not a function\. Call counter/],
    [[Promise.resolve(good)], 'INVALID_VALUE', /is an await missing/],
    [[good, { install }], 'INVALID_VALUE', /^The name of plugins\[1\] must be text/],
    [[good, { name: 'idle' }], 'INVALID_VALUE', /^The install of the plug-in "idle" must be a function/],
    [[{ ...good, editor: install }], 'INVALID_VALUE', /^The editor of the plug-in "good" must be text/],
    [[good, { ...good }], 'DUPLICATE_NAME', /the plug-in "good" twice/],
  ])
    await assert.rejects(createGame({ plugins }), engineError(code, message));
  await assert.rejects(createGame({ plugin: [good] }), engineError('UNKNOWN_KEY', /"plugins"/));
});

test('a failing install names its plug-in, and setup does not run', async () => {
  const setup = () => assert.fail('setup ran.');
  const cause = new RangeError('No fuel.');
  await assert.rejects(
    createGame({ setup, plugins: [{ name: 'rocket', install: () => Promise.reject(cause) }] }),
    { code: 'HOOK_FAILED', message: 'The plug-in "rocket" failed to install: No fuel.', cause },
  );
  await assert.rejects(
    createGame({ setup, plugins: [counter(), { ...counter(), name: 'rival' }] }),
    engineError('DUPLICATE_NAME', /^The plug-in "rival" failed to install: .*Count/),
  );
});

test('systems update by phase, and within one in the order of creation', async (t) => {
  const seen = [];
  const game = await open(t, { tickRate: 10 });
  const scene = game.createScene('level');
  const note = (what) => () =>
    void seen.push(`${what} ${Math.round(mover.position.x)} ${Math.round(scene.camera.position.x)}`);
  game.defineComponent('Own', {
    update: note('entity'),
    lateUpdate: note('late'),
    onMessage: note('message'),
  });
  const mover = scene.spawn({ position: [0, 0], components: { Own: {}, Motion: { velocity: [100, 0] } } });
  scene.camera.position = [0, 0];
  scene.camera.follow(mover);
  const phases = { e: 'afterCameras', d: 'afterPhysics', b: undefined, c: 'update', a: 'beforeUpdate' };
  for (const [name, phase] of Object.entries(phases))
    game.createSystem(name, { phase, components: [{ update: note(name) }] });
  mover.send('ping');
  game.step();
  assert.deepEqual(seen.splice(0), [
    'a 0 0',
    'entity 0 0',
    'b 0 0',
    'c 0 0',
    'd 10 0',
    'message 10 0',
    'late 10 0',
    'e 10 10',
  ]);

  game.paused = true;
  game.step();
  assert.deepEqual(seen, []);
  assert.throws(
    () => game.createSystem('f', { phase: 'afterPhysic' }),
    engineError('INVALID_VALUE', /phase.*afterPhysics/),
  );
  assert.ok(!game.systems.has('f'));
});

test('what the last phase makes and destroys is finished within its tick', async (t) => {
  const game = await open(t);
  const scene = game.createScene('level');
  const seen = [];
  game.defineComponent('Life', {
    start: ({ name }) => void seen.push(`start ${name} ${game.tick}`),
    onDestroy: ({ name }) => void seen.push(`end ${name} ${game.tick}`),
  });
  const old = scene.spawn({ name: 'old', components: ['Life'] });
  const update = () => {
    old.destroy();
    scene.spawn({ name: 'new', components: ['Life'] });
  };
  game.createSystem('reaper', { phase: 'afterCameras', components: [{ update }] });
  game.step();
  assert.deepEqual(seen, ['start old 0', 'end old 0', 'start new 0']);
});

test('a system after physics may destroy what has just collided', async (t) => {
  const game = await open(t);
  const scene = game.createScene('level');
  const heard = [];
  game.defineComponent('Ear', { onCollisionStart: ({ name }) => void heard.push(name) });
  const [doomed] = ['doomed', 'other'].map((name) =>
    scene.spawn({ name, components: ['Body', 'Collider', 'Ear'] }),
  );
  game.createSystem('reaper', {
    phase: 'afterPhysics',
    components: [{ update: () => doomed.alive && doomed.destroy() }],
  });
  game.step(3);
  assert.ok(!doomed.alive && !heard.includes('doomed'));
});

test('a restored system has the phase of the running code, or its own if play made it', async (t) => {
  const seen = [];
  const start = (phase) =>
    open(t, {
      plugins: [counter(phase)],
      setup(game) {
        game.defineComponent('Watch', { update: () => void seen.push(countOf(game)) });
        game.defineComponent('Late', { update: () => void seen.push('late') });
        game.createScene('level').spawn({ components: ['Watch'] });
        game.createSystem('middle', { components: [{ update: () => void seen.push('middle') }] });
      },
    });
  const old = await start('afterPhysics');
  old.step(2);
  old.createSystem('fromPlay', { phase: 'beforeUpdate', components: ['Late'] });
  for (const [phase, count] of [
    ['afterPhysics', 2],
    ['beforeUpdate', 3],
    [undefined, 2],
  ]) {
    const game = await start(phase);
    await game.restore(old.save());
    seen.length = 0;
    game.step();
    assert.deepEqual(seen, ['late', count, 'middle'], phase);
  }
});

test("a plug-in's state outlasts a release without it, and an older save gains a new plug-in", async (t) => {
  const start = (plugins, onError) =>
    open(t, { plugins, onError, setup: (game) => void game.createScene('level') });
  const first = await start([counter('afterPhysics')]);
  first.step(5);
  const reports = [];
  const without = await start([], (error) => reports.push(error.message));
  const before = without.save();
  await without.restore(first.save());
  without.step(100);
  assert.match(reports.join(), /counter/);

  const again = await start([counter('afterPhysics')]);
  await again.restore(without.save());
  again.step();
  assert.equal(countOf(again), 6);

  const updated = await start([counter('afterPhysics')]);
  await updated.restore(before);
  updated.step(2);
  assert.equal(countOf(updated), 2);
});

const gameWith = (...plugins) => `
  const wind = (force, phase) => ({
    name: 'wind',
    install(game) {
      game.defineComponent('Wind', { fields: { blown: 0 }, update() { this.blown += force; } });
      game.createSystem('wind', { phase, components: ['Wind'] });
    },
  });
  export default { plugins: [${plugins.join()}], setup(game) {
    game.defineComponent('Vane', { fields: { saw: 0 }, update() { this.saw = game.systems.get('wind').get('Wind').blown; } });
    game.createScene('level').spawn({ name: 'vane', components: ['Vane'] });
  } };`;

test('hot reload takes new, changed and broken plug-ins, and keeps their state', async (t) => {
  const root = scratchFolder(t, { 'package.json': { type: 'module' }, 'game.js': gameWith('wind(1)') });
  const folder = pathToFileURL(`${root}/`);
  const { default: options } = await import(new URL('game.js', folder));
  const game = await dev.createGame({ assets: folder, ...options });
  t.after(() => game.destroy());
  dev.trackSources(game, { folder, options });
  const change = (...plugins) => {
    writeFiles(root, { 'game.js': gameWith(...plugins) });
    return dev.applyChange(game, { path: 'game.js', kind: 'changed', isModule: true });
  };
  const saw = () => game.scene.find('vane').get('Vane').saw;

  game.step(3);
  assert.equal(saw(), 2);
  const added = "{ name: 'added', install: (game) => void game.createSystem('added') }";
  assert.equal(await change("wind(10, 'beforeUpdate')", added), 'applied');
  game.step();
  assert.equal(saw(), 13);
  assert.ok(game.systems.has('added'));

  await assert.rejects(change('wind(100)', "{ name: 'bad', install() { throw 1; } }"), /plug-in "bad"/);
  game.step();
  assert.equal(saw(), 23);
});

test("check knows a plug-in's components, and gives the line at which an install fails", async (t) => {
  const level = {
    format: 'orrery-scene',
    version: 1,
    layers: [{ name: 'main', entities: [{ id: 1, components: { Wind: { blown: 2 } } }] }],
  };
  const files = { 'package.json': { type: 'module' }, 'level.json': level };
  const check = (game) =>
    orrery('check', '--setup', join(scratchFolder(t, { ...files, 'game.js': game }), 'level.json'));
  const known = await check(gameWith('wind(1)'));
  assert.deepEqual([known.status, known.stderr], [0, '']);
  const unknown = await check(gameWith());
  assert.match(unknown.stdout + unknown.stderr, /Wind/);
  const broken = await check("export default { plugins: [{ name: 'bad', install() {\n  null.a;\n} }] };");
  assert.match(broken.stdout + broken.stderr, /game\.js:2: The plug-in "bad" failed to install/);
});
