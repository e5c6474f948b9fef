import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openPage } from '../../support/browser.js';
import { assertNear } from '../../support/games.js';
import { scratchFolder } from '../../support/scratch.js';

/** Opens a page whose global `game` is on its first canvas, with Space bound to jump. */
async function openHost(t, options, { body = '<canvas></canvas>', ...page } = {}) {
  const opened = await openPage(t, { body, ...page });
  await opened.evaluate(async (options) => {
    const { createGame } = await import('orrery2d');
    window.game = await createGame({ canvas: 'canvas', ...options });
    window.game.input.bind({ jump: ['Space'] });
  }, options);
  return opened;
}

/** The backing store's size, then the box in the window. */
const measure = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const { x, y, width, height } = canvas.getBoundingClientRect();
    return [canvas.width, canvas.height, x, y, width, height];
  });

const tick = (page, name = 'jump') =>
  page.evaluate((name) => {
    window.game.step();
    return ['down', 'pressed', 'released'].filter((state) => window.game.input[state](name)).join(' ');
  }, name);

async function click(page, x, y) {
  await page.mouse.click(x, y);
  assert.equal(await tick(page, 'MouseLeft'), 'pressed released');
  return page.evaluate(() => [window.game.input.pointer.x, window.game.input.pointer.y]);
}

test('400×300 at a pixel ratio of 2 has an 800×600 backing store, and is 400×300 in CSS', async (t) => {
  const page = await openHost(t, { size: [400, 300] }, { deviceScaleFactor: 2 });
  assert.deepEqual(await measure(page), [800, 600, 0, 0, 400, 300]);
});

test('a click on a canvas that CSS has sized and moved is in game pixels, at any pixel ratio', async (t) => {
  const style =
    'canvas { position: absolute; left: 90px; top: 40px; width: 800px; height: 400px; border: 10px solid }';
  for (const deviceScaleFactor of [1, 1.5, 2]) {
    const body = `<style>${style}</style><canvas></canvas>`;
    const page = await openHost(
      t,
      { size: [400, 200] },
      { body, deviceScaleFactor, viewport: { width: 1000, height: 600 } },
    );
    assert.deepEqual(await click(page, 500, 250), [200, 100]);
    assert.equal((await measure(page))[0], 800 * deviceScaleFactor);
  }
});

test('800×600 fitted into 1920×1080 starts at (240, 0), and follows the window', async (t) => {
  const page = await openHost(
    t,
    { size: [800, 600], scale: 'fit' },
    { viewport: { width: 1920, height: 1080 } },
  );
  assert.deepEqual(await measure(page), [1440, 1080, 240, 0, 1440, 1080]);
  assert.deepEqual(await click(page, 240, 0), [0, 0]);
  await page.setViewportSize({ width: 400, height: 500 });
  await page.waitForFunction(() => document.querySelector('canvas').width === 400);
  assert.deepEqual(await measure(page), [400, 300, 0, 100, 400, 300]);
});

test('integer takes a whole multiple within the parent, and fill covers it', async (t) => {
  const body = '<div style="width: 700px; height: 500px; margin: 10px"><canvas></canvas></div>';
  const whole = await openHost(t, { size: [320, 180], scale: 'integer' }, { body });
  assert.deepEqual(await measure(whole), [640, 360, 40, 80, 640, 360]);
  await whole.evaluate(() => (document.querySelector('div').style.width = '400px'));
  await whole.waitForFunction(() => document.querySelector('canvas').width === 320);

  const covering = await openHost(t, { size: [100, 100], scale: 'fill' }, { body });
  assert.deepEqual(await measure(covering), [700, 500, 10, 10, 700, 500]);
  assertNear(await click(covering, 360, 10), [50, 100 / 7], 1 / 32);
});

test('a held key is one press, does not scroll, and is released when the window loses focus', async (t) => {
  const page = await openHost(t, {}, { body: '<canvas></canvas><div style="height: 9000px"></div>' });
  await page.evaluate(() =>
    addEventListener('keydown', (event) => (window.prevented = event.defaultPrevented)),
  );
  await page.keyboard.down('Space');
  assert.equal(await tick(page), 'down pressed');
  for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down('Space');
  assert.equal(await tick(page), 'down');
  assert.equal(await page.evaluate(() => window.prevented), true);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.equal(await tick(page), 'released');
  await page.keyboard.press('KeyQ');
  assert.equal(await page.evaluate(() => window.prevented), false);
});

test('typing in a text field reaches the field and not the game', async (t) => {
  const page = await openHost(t, {}, { body: '<canvas></canvas><input>' });
  await page.focus('input');
  await page.keyboard.type('a b');
  assert.equal(await tick(page), '');
  assert.equal(await page.inputValue('input'), 'a b');
});

test('a focused slider keeps only the keys that it uses', async (t) => {
  const page = await openHost(t, {}, { body: '<canvas></canvas><input type="range">' });
  await page.focus('input');
  await page.keyboard.press('Space');
  assert.equal(await tick(page), 'pressed released');
  await page.keyboard.press('ArrowRight');
  assert.deepEqual([await tick(page, 'ArrowRight'), await page.inputValue('input')], ['', '51']);
});

test('a canvas or a background that the page cannot read is refused by name', async (t) => {
  const page = await openPage(t, { body: '<canvas></canvas>' });
  const messages = await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    const slips = [{ canvas: '##' }, { canvas: '#none' }, { canvas: 'canvas', background: 'skyblu' }];
    return Promise.all(
      slips.map((options) => createGame(options).catch((error) => `${error.code} ${error.message}`)),
    );
  });
  assert.match(
    messages.join('\n'),
    /^INVALID_VALUE .*"##".*\nINVALID_VALUE .*"#none".*\nINVALID_VALUE .*"skyblu"/,
  );
});

test('of two games on a page, the one clicked last has the keyboard', async (t) => {
  const page = await openHost(
    t,
    { size: [50, 50] },
    { body: '<canvas></canvas><canvas id="second"></canvas>' },
  );
  await page.evaluate(
    async () => (window.other = await (await import('orrery2d')).createGame({ canvas: '#second' })),
  );
  const heard = async () => {
    await page.keyboard.press('Space');
    return page.evaluate(() =>
      [window.game, window.other].map((game) => (game.step(), game.input.pressed('Space'))),
    );
  };
  assert.deepEqual(await heard(), [true, false]);
  await page.click('#second');
  assert.deepEqual(await heard(), [false, true]);
});

test('in a page, a hook that throws is reported once and only its component is disabled', async (t) => {
  const page = await openPage(t, { body: '<canvas></canvas>' });
  const [errors, counts] = await page.evaluate(async () => {
    const errors = [];
    const { createGame } = await import('orrery2d');
    const game = await createGame({ canvas: 'canvas', onError: (error) => errors.push(error.message) });
    game.defineComponent('Count', {
      fields: { n: 0 },
      update(entity) {
        if (++this.n === 2 && entity.name === 'Bad') throw new Error('boom.');
      },
    });
    const scene = game.createScene();
    const entities = ['Bad', 'Good'].map((name) => scene.spawn({ name, components: ['Count'] }));
    game.step(5);
    return [errors, entities.map((entity) => entity.get('Count').n)];
  });
  assert.deepEqual(errors, [
    'Count.update of the entity "Bad" threw at tick 1: boom. That component is now disabled.',
  ]);
  assert.deepEqual(counts, [2, 5]);
});

test('the wasm loads whatever its MIME type, and an HTML page in its place is named', async (t) => {
  const wasm = readFileSync(new URL('../../../dist/orrery.wasm', import.meta.url));
  const files = scratchFolder(t, {
    'engine.txt': wasm,
    'page.wasm': '<!doctype html><title>Not found</title>',
  });
  const page = await openPage(t, { mounts: { '/files': files } });
  const [tick, message] = await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    const game = await createGame({ wasm: '/files/engine.txt' });
    return [game.tick, await createGame({ wasm: '/files/page.wasm' }).catch((error) => error.message)];
  });
  assert.equal(tick, 0);
  assert.match(message, /^http:.*\/files\/page\.wasm is not WebAssembly: what came is an HTML page/);
});

test('a progress bar shows while set-up loads, and is gone afterwards', async (t) => {
  const page = await openPage(t, {
    body: '<canvas></canvas>',
    mounts: { '/files': scratchFolder(t, { 'a.txt': 'a' }) },
  });
  const [during, after] = await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const pixel = () => [...canvas.getContext('2d').getImageData(245, 300, 1, 1).data];
    let during;
    const setup = async (game) => {
      await game.assets.load('/files/a.txt');
      during = pixel();
    };
    await (await import('orrery2d')).createGame({ canvas, setup });
    return [during, pixel()];
  });
  assert.deepEqual(during, [0xf5, 0xb9, 0x42, 255]);
  assert.deepEqual(after, [0, 0, 0, 0]);
});

test('the progress bar is drawn again at the new size after a resize, until loading is over', async (t) => {
  const page = await openPage(t, {
    body: '<canvas style="width:800px;height:600px"></canvas>',
    mounts: { '/files': scratchFolder(t, { 'a.txt': 'a' }) },
  });
  const [before, during, after] = await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    /** The first and the last column that are drawn on, along the middle. */
    const spanAt = (width) => {
      canvas.style.width = `${width}px`;
      dispatchEvent(new Event('resize'));
      const row = new Uint32Array(canvas.getContext('2d').getImageData(0, 300, width, 1).data.buffer);
      return [row.findIndex(Boolean), row.findLastIndex(Boolean)];
    };
    const spans = [];
    const setup = async (game) => {
      spans.push(spanAt(700));
      await game.assets.load('/files/a.txt');
      spans.push(spanAt(400));
    };
    await (await import('orrery2d')).createGame({ canvas, setup });
    return [...spans, spanAt(500)];
  });
  // It takes the middle two fifths.
  assert.deepEqual({ before, during, after }, { before: [-1, -1], during: [120, 279], after: [-1, -1] });
});

test('200 games leave no listener, frame request or instance behind', async (t) => {
  const page = await openPage(t, { body: '<canvas></canvas>' });
  const devtools = await page.context().newCDPSession(page);
  // The inspector could list the instances, but that crashes Chromium now and then.
  await page.evaluate(() => {
    const { instantiate } = WebAssembly;
    window.counts = { made: 0, freed: 0 };
    const registry = (window.registry = new FinalizationRegistry(() => window.counts.freed++));
    WebAssembly.instantiate = async (...values) => {
      const made = await instantiate(...values);
      window.counts.made++;
      registry.register(made.instance ?? made);
      return made;
    };
  });
  const census = async (count) => {
    await page.evaluate(async (count) => {
      const { createGame } = await import('orrery2d');
      for (let i = 0; i < count; i++) {
        const game = await createGame({ canvas: 'canvas', size: [16, 16], scale: 'fit' });
        game.createScene().spawn({ components: ['Shape'] });
        game.start();
        game.render();
        game.destroy();
      }
      // A game that still ran would throw in these frames, which fails the test.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }, count);
    await devtools.send('HeapProfiler.collectGarbage');
    await page.waitForFunction(() => window.counts.freed === window.counts.made);
    return (await devtools.send('Memory.getDOMCounters')).jsEventListeners;
  };
  const listeners = await census(1);
  assert.equal(await census(200), listeners);
  assert.ok((await page.evaluate(() => window.counts.freed)) > 200);
});

test('the shell runs a game file, and shows an error in its place', async (t) => {
  const files = scratchFolder(t, {
    'good.js': 'export default { size: [32, 32] };',
    'bad.js': "export default { setup: (game) => game.loadDefinitions('missing.json') };",
  });
  const good = await openPage(t, { path: '/shell.html?game=files/good.js', mounts: { '/files': files } });
  await good.waitForFunction(() => window.game?.tick > 2);
  const bad = await openPage(t, { path: '/shell.html?game=files/bad.js', mounts: { '/files': files } });
  assert.match(await bad.getByRole('alert').textContent(), /\/files\/missing\.json.*404/);
});
