// What the tools must do as the engine does.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from '../../../dist/orrery-dev.js';
import { importScript } from '../../support/scripts.js';

const { hairlineWidth, maxBold } = await importScript('../web/runtime/support/hairline.ts');

async function newScene(t) {
  const game = await createGame();
  t.after(() => game.destroy());
  return game.createScene();
}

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
