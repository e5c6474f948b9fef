// What the tools must know of the engine and cannot ask it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { importScript } from '../../support/scripts.js';

const [{ units }, { easings }, { forWidget }, { hairlineWidth, maxBold }] = await Promise.all(
  [
    'tooling/schema/units',
    'editor/panels/inspector/forms/built-in-forms',
    'editor/panels/inspector/forms/plain-values',
    'runtime/support/hairline',
  ].map((path) => importScript(`../web/${path}.ts`)),
);

const sourceOf = (path) => readFileSync(new URL(`../../../src/${path}`, import.meta.url), 'utf8');

async function newScene(t) {
  const game = await createGame();
  t.after(() => game.destroy());
  game.defineComponent('Measures', { fields: { angle: { type: 'angle' }, duration: { type: 'duration' } } });
  return game.createScene();
}

test("the tools' units are the core's, and worth the same", async (t) => {
  const inCore = [...sourceOf('core/schema/field_parsing.cpp').matchAll(/FieldType::(\w+),\s*"(\w+)"/g)].map(
    (match) => match.slice(1),
  );
  const inTools = Object.entries(units).flatMap(([type, factors]) =>
    Object.keys(factors).map((unit) => [type, unit]),
  );
  assert.deepEqual(inTools.sort(), inCore.sort());
  const scene = await newScene(t);
  for (const [type, unit] of inCore) {
    const entity = scene.spawn({ components: { Measures: { [type]: `2${unit}` } } });
    assert.equal(forWidget({ type }, `2${unit}`), entity.get('Measures')[type], unit);
  }
});

test("the inspector's easings are the core's", () => {
  const [curves, ends] = ['curveNames', 'endNames'].map((table) =>
    JSON.parse(`[${new RegExp(`${table}\\{([^}]*)\\}`).exec(sourceOf('modules/flow/easing.cpp'))[1]}]`),
  );
  assert.deepEqual(easings, ['linear', ...curves.flatMap((curve) => ends.map((end) => curve + end))]);
});

test("the scene view's outlines become hairlines at the count and the width that colliders' do", async (t) => {
  const scene = await newScene(t);
  const addBox = (x) => scene.spawn({ position: [x, 0], components: { Collider: { size: [1, 1] } } });
  const widthOfColliders = () => {
    const calls = ['save', 'restore', 'beginPath', 'closePath', 'moveTo', 'lineTo', 'stroke'];
    const context = Object.fromEntries(calls.map((name) => [name, () => {}]));
    context.getTransform = () => ({ a: 1, b: 0 });
    scene.drawPhysics(context, { x: -10, y: -10, width: 4 * maxBold, height: 20 });
    return context.lineWidth;
  };
  for (let count = 0; count < maxBold; count++) addBox(2 * count);
  assert.ok(widthOfColliders() > 1);
  addBox(-2);
  assert.equal(widthOfColliders(), hairlineWidth);
});
