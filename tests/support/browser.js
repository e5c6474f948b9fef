import assert from 'node:assert/strict';
import { after } from 'node:test';
import { importScript } from './scripts.js';

const { blankPage } = await importScript('browser/blank-page.ts');
const { launchLightChromium } = await importScript('browser/chromium.ts');
const { startServer } = await importScript('server/server.ts');

// The tests of a file share one browser, and each has a context and a server of its own.
const browser = await launchLightChromium();
after(() => browser.close());

/**
 * Opens a Playwright page that closes when the test `t` ends. An uncaught error in it fails the test; a test
 * that expects some takes them out of `page.uncaughtErrors` with `splice(0)`.
 *
 * @param {import('node:test').TestContext} t
 * @param {{ path?: string, body?: string, mounts?: Record<string, string> } &
 *   import('playwright-core').BrowserContextOptions} [options] `path` is by default a blank page in which
 *   `import('orrery2d')` works, and `body` is HTML for that page. `mounts` is more to serve, as in
 *   `{ '/corpus': folder }`. The rest, such as `viewport` and `hasTouch`, go to Playwright's `newContext`.
 */
export async function openPage(t, { path = '/blank.html', body, mounts, ...contextOptions } = {}) {
  const context = { viewport: { width: 800, height: 600 }, ...contextOptions };
  const server = await startServer({ mounts, pages: { '/blank.html': blankPage(body) } });
  const uncaughtErrors = [];
  let page = null;
  t.after(async () => {
    await page?.close();
    await server.close();
    const report = uncaughtErrors.map((error) => error.stack || error.message).join('\n');
    assert.ok(uncaughtErrors.length === 0, `Uncaught in the page: ${report}`);
  });
  page = Object.assign(await browser.newPage({ baseURL: server.url, ...context }), { uncaughtErrors });
  page.on('pageerror', (error) => uncaughtErrors.push(error));
  await page.goto(path);
  return page;
}
