import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openPage } from '../../support/browser.js';

test("random trees of boxes are within a pixel of Chromium's flexbox", async (t) => {
  const page = await openPage(t, {
    mounts: { '/support': fileURLToPath(new URL('../../support', import.meta.url)) },
  });
  const results = await page.evaluate(async () => {
    const { compareTree, randomTree } = await import('/support/ui/random-boxes.js');
    const game = await (await import('orrery2d')).createGame();
    return Array.from({ length: 1000 }, (_, index) => ({
      seed: index + 1,
      ...compareTree(game, randomTree(index + 1)),
    }));
  });
  assert.deepEqual(
    results.filter(({ worst }) => !(worst <= 1)),
    [],
  );
  assert.ok(results.reduce((sum, { boxes }) => sum + boxes, 0) > 15_000);
});
