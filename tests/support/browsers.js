// Chromium, Firefox and WebKit, behind the few methods of a Playwright page that all three can have.

import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { openPage } from './browser.js';
import { importScript } from './scripts.js';

const { blankPage } = await importScript('browser/blank-page.ts');
const { findFirefox, launchFirefox } = await importScript('browser/firefox.ts');
const { findWebKit, launchWebKit } = await importScript('browser/webkit.ts');
const { startServer } = await importScript('server/server.ts');

/** WebDriver's codes for the keys that are no letter. */
const namedKeys = { Backspace: '\uE003', Enter: '\uE006', Shift: '\uE008', Space: ' ', ArrowRight: '\uE014' };

const noteErrors = `<script>
  uncaughtErrors = [];
  addEventListener('error', (event) => uncaughtErrors.push(event.message));
  addEventListener('unhandledrejection', (event) => uncaughtErrors.push(String(event.reason)));
  document.currentScript.remove();
</script>`;

function pageOf(name, driver) {
  const device = (type) => (action) => driver.act([{ type, id: type, actions: [action] }]);
  const [pointer, key, wheel] = ['pointer', 'key', 'wheel'].map(device);
  const button = (type) => (options) => pointer({ type, button: options?.button === 'right' ? 2 : 0 });
  const stroke = (type) => (value) => key({ type, value: namedKeys[value] ?? value });
  let place = { x: 0, y: 0 };
  return {
    async evaluate(source, argument) {
      const call = typeof source === 'string' ? source : `(${source})(${JSON.stringify(argument)})`;
      const { result, failure } = JSON.parse(
        await driver.evaluate(`(async () => ({ result: await (${call}) }))()
          .catch((error) => ({ failure: error + '\\n' + error.stack })).then(JSON.stringify)`),
      );
      if (failure !== undefined) throw new Error(`In ${name}: ${failure}`);
      return result;
    },
    mouse: {
      move: (x, y) => pointer({ type: 'pointerMove', duration: 0, ...(place = { x, y }) }),
      down: button('pointerDown'),
      up: button('pointerUp'),
      wheel: (deltaX, deltaY) => wheel({ type: 'scroll', ...place, deltaX, deltaY }),
    },
    keyboard: { down: stroke('keyDown'), up: stroke('keyUp') },
  };
}

/** It starts when it is first needed, and the tests of a file take turns in its one tab. */
function driven(name, program, launch) {
  let home, launched;
  after(async () => {
    await (await launched?.catch(() => undefined))?.close();
    if (home) await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });
  async function open(t, { body = '', mounts } = {}) {
    launched ??= mkdtemp(join(tmpdir(), 'orrery-browser-')).then((folder) =>
      launch(program, (home = folder)),
    );
    const driver = await launched;
    const server = await startServer({ mounts, pages: { '/blank.html': blankPage(noteErrors + body) } });
    const page = pageOf(name, driver);
    t.after(async () => {
      const errors = await page.evaluate('window.uncaughtErrors').finally(() => server.close());
      await driver.visit('about:blank');
      assert.deepEqual(errors, [], `Uncaught in the page: ${errors}`);
    });
    await driver.visit(`${server.url}/blank.html`);
    return page;
  }
  return { name, skip: !program && `${name} is not installed`, open };
}

/** `open(t, { body, mounts })` is as `openPage`. What goes to and from `evaluate` must be JSON. */
export const chromium = { name: 'Chromium', skip: false, open: openPage };
export const firefox = driven('Firefox', findFirefox(), launchFirefox);
export const webKit = driven('WebKit', findWebKit(), launchWebKit);
export const browsers = [chromium, firefox, webKit];
