import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage } from '../../support/browser.js';
import { scratchFolder } from '../../support/scratch.js';

test('a page has the size, pixel ratio and mounts asked for, and resolves the package by name', async (t) => {
  const mounts = {
    '/extra': scratchFolder(t, { 'a.js': "export default import.meta.resolve('orrery2d');" }),
  };
  const page = await openPage(t, { mounts, viewport: { width: 320, height: 200 }, deviceScaleFactor: 2 });
  assert.deepEqual(await page.evaluate(() => [innerWidth, innerHeight, devicePixelRatio]), [320, 200, 2]);
  const resolved = await page.evaluate(async () => (await import('/extra/a.js')).default);
  assert.equal(new URL(resolved).pathname, '/dist/orrery.js');
});

test('an uncaught error in the page fails the test that opened it', async () => {
  let finish;
  await openPage({ after: (hook) => (finish = hook) }, { body: '<script>throw new Error("boom")</script>' });
  await assert.rejects(finish(), /Uncaught in the page: Error: boom/);
});
