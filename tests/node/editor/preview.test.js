import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const [{ runtimeIn }, { layOut }, { clipsOf, clipNamed }, { emitterPresets }] = await Promise.all(
  [
    ...['runtime-access', 'view/screens', 'view/frames'].map((name) => `tooling/${name}`),
    'editor/model/preview/emitter-presets',
  ].map((name) => importScript(`../web/${name}.ts`)),
);

async function preview(t, components, options) {
  const game = await createGame(options);
  t.after(() => game.destroy());
  const runtime = runtimeIn(game);
  const { core } = runtime;
  const scene = game.createScene();
  const entity = scene.spawn({ components });
  return {
    ...{ game, runtime, core, scene, entity },
    choose: (ids = [entity.id], all = false) => core.choosePreviewed(scene.id, JSON.stringify(ids), all),
    /** Gives what `read` does after each tenth of a second. */
    run: (tenths, read = () => entity.get('Emitter').count()) =>
      Array.from({ length: tenths }, () => (core.advancePreview(0.1), read())),
  };
}

const blast = { counter: { type: 'blast', count: 12 }, initializers: { lifetime: 0.25 } };
const walker = {
  Sprite: { columns: 4 },
  Animation: { clip: 'hop', clips: { hop: [1, 2, 3], far: [9] }, loop: false },
};

test('a burst repeats, and leaves no trace in fields, marks or messages', async (t) => {
  const Emitter = { ...blast, emitting: false, destroyWhenSpent: true, prewarm: 0.05 };
  const { runtime, core, scene, choose, run, entity } = await preview(t, { Emitter, ...walker });
  const [before, changed] = [scene.serialize(), []];
  runtime.changes.watchAll((ids) => changed.push(ids));
  assert.equal(choose(), true);
  assert.match(run(20).join(' '), /^(12 )+(0 )+(12 )+(0 )+12/);
  core.swapPreviewedFrames();
  core.swapPreviewedFrames();
  runtime.changes.flush();
  assert.deepEqual([scene.serialize(), changed], [before, []]);
  assert.equal(choose([]), false);
  assert.equal(entity.get('Emitter').count(), 0);
});

test('the living particles follow a changed field with no time passing', async (t) => {
  const Emitter = { counter: { type: 'steady', rate: 10 }, initializers: { lifetime: 5 } };
  const { choose, run, entity } = await preview(t, { Emitter });
  choose([], true);
  assert.equal(run(10).at(-1), 10);
  entity.get('Emitter').counter = { type: 'steady', rate: 50 };
  choose([], true);
  assert.equal(entity.get('Emitter').count(), 50);
});

test('a clip shows its frames only while drawing, and one that ends plays again', async (t) => {
  const { core, choose, run, entity, runtime } = await preview(t, walker);
  const shown = () => {
    core.swapPreviewedFrames();
    const { frame } = entity.get('Sprite');
    core.swapPreviewedFrames();
    return frame;
  };
  choose();
  assert.match(shown() + run(12, shown).join(''), /^123{5,8}123/);
  assert.equal(entity.get('Sprite').frame, 0);
  const [hop, far] = clipsOf(runtime, entity.id);
  assert.deepEqual(hop, { name: 'hop', length: 3, first: 1 });
  assert.match(far.problem, /far.*9/);
  assert.match(clipNamed(runtime, entity.id, 'hip').problem, /no animation "hip".*"hop"/);
});

test('a game with no optional modules has nothing to preview', async (t) => {
  const { choose } = await preview(t, { Shape: {} }, { modules: [] });
  assert.equal(choose([], true), false);
});

test('every preset gives off particles', async (t) => {
  const { entity, choose, run } = await preview(t, {});
  for (const [name, fields] of Object.entries(emitterPresets)) {
    entity.add('Emitter', fields);
    choose();
    assert.ok(Math.max(...run(20)) > 10, name);
    entity.remove('Emitter');
  }
});

test('a screen is laid out by the scale mode', () => {
  const on = (mode) => layOut({ width: 390, height: 900, ratio: 3 }, { x: 300, y: 180 }, mode);
  assert.deepEqual(on('fit').canvas, { x: 0, y: 333, width: 390, height: 234 });
  assert.deepEqual(on('integer').canvas, { x: 45, y: 360, width: 300, height: 180 });
  assert.deepEqual(on('none').canvas, { x: 0, y: 0, width: 300, height: 180 });
  assert.deepEqual(on('fill').canvas, { x: 0, y: 0, width: 390, height: 900 });
  assert.deepEqual(on('fill').visible, { x: 111, y: 0, width: 78, height: 180 });
});
