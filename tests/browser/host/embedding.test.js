import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { openPage } from '../../support/browser.js';
import { inCheckout } from '../../support/package.js';

const boxOf = (page) =>
  page.evaluate(() => {
    const { x, y, width, height } = document.querySelector('canvas').getBoundingClientRect();
    return [x, y, width, height];
  });

/** The component that docs/publishing.md gives, noting each game that it makes. */
const reactApp = `
import { StrictMode, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { createGame } from 'orrery2d';

function GameView({ options, Tag, hasSignal }) {
  const element = useRef(null);
  useEffect(() => {
    if (!hasSignal) {
      const made = createGame({ ...options, canvas: element.current });
      made.then((game) => (window.games.push(game), game.start()));
      return () => void made.then((game) => game.destroy());
    }
    const effect = new AbortController();
    createGame({ ...options, canvas: element.current, signal: effect.signal })
      .then((game) => (window.games.push(game), game.start()))
      .catch((error) => effect.signal.aborted || console.error(error));
    return () => effect.abort();
  }, [options]);
  return <Tag ref={element} style={Tag === 'div' ? { height: '100%' } : undefined} />;
}

window.games = [];
window.root = createRoot(document.querySelector('main'));
const options = { size: [100, 100], scale: 'fit', pixelArt: true };
window.mount = (props) => window.root.render(<StrictMode><GameView options={options} {...props} /></StrictMode>);`;

const bundled = await build({
  stdin: { contents: reactApp, loader: 'jsx', resolveDir: inCheckout('') },
  ...{ bundle: true, write: false, format: 'esm', jsx: 'automatic', external: ['orrery2d'] },
});

for (const [tag, hasSignal] of [
  ['canvas', false],
  ['div', false],
  ['div', true],
]) {
  test(`under React's strict mode, a <${tag}> ${hasSignal ? 'with' : 'without'} a signal ends up with one game, and with none once unmounted`, async (t) => {
    const page = await openPage(t, { body: '<main style="width: 400px; height: 200px"></main>' });
    await page.addScriptTag({ content: bundled.outputFiles[0].text, type: 'module' });
    await page.waitForFunction(() => window.mount);
    await page.evaluate((props) => window.mount(props), { Tag: tag, hasSignal });
    await page.waitForFunction((count) => window.games.length === count, hasSignal ? 1 : 2);
    const countLiving = () =>
      page.evaluate(() => {
        const living = window.games.filter((game) => {
          try {
            return game.hash();
          } catch {
            return false;
          }
        });
        [window.game] = living;
        return living.length;
      });
    assert.equal(await countLiving(), 1);
    assert.equal(await page.locator('canvas').count(), 1);
    assert.deepEqual(await boxOf(page), [100, 0, 200, 200]);
    assert.equal(
      await page.evaluate(() => document.querySelector('canvas').style.imageRendering),
      'pixelated',
    );
    await page.keyboard.down('KeyA');
    await page.waitForFunction(() => window.game.input.down('KeyA'));
    await page.evaluate(() => window.root.unmount());
    assert.equal(await countLiving(), 0);
  });
}

test('a fitted game follows its container, which may be hidden at first, and stays drawn while stopped', async (t) => {
  const page = await openPage(t, { body: '<main style="width: 400px; height: 200px" hidden></main>' });
  await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    (await createGame({ canvas: 'main', size: [100, 100], scale: 'fit', background: '#ff0000' })).render();
  });
  for (const [width, height, expected] of [
    [400, 200, [100, 0, 200, 200]],
    [120, 300, [0, 90, 120, 120]],
    [500, 500, [0, 0, 500, 500]],
  ]) {
    await page.locator('main').evaluate(
      (main, [width, height]) => {
        main.hidden = false;
        Object.assign(main.style, { width: `${width}px`, height: `${height}px` });
      },
      [width, height],
    );
    await page.waitForFunction((side) => document.querySelector('canvas').width === side, expected[2]);
    assert.deepEqual(await boxOf(page), expected);
    const corner = await page
      .locator('canvas')
      .evaluate((canvas) => [...canvas.getContext('2d').getImageData(canvas.width - 1, 0, 1, 1).data]);
    assert.deepEqual(corner, [255, 0, 0, 255]);
  }
});

test('two games on a page keep their own state and pixels, and one outlives the other', async (t) => {
  const page = await openPage(t, { body: '<canvas id="a"></canvas><canvas id="b"></canvas>' });
  const seen = await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    const make = (canvas, fill) =>
      createGame({
        canvas,
        size: [8, 8],
        setup: (game) => game.createScene().spawn({ components: { Shape: { fill } } }),
      });
    const [a, b] = await Promise.all([make('#a', 'red'), make('#b', 'blue')]);
    a.step(3);
    a.render();
    a.destroy();
    b.step();
    b.render();
    return [
      b.tick,
      ...[...document.querySelectorAll('canvas')].map((canvas) =>
        canvas.getContext('2d').getImageData(1, 1, 1, 1).data.join(),
      ),
    ];
  });
  assert.deepEqual(seen, [1, '255,0,0,255', '0,0,255,255']);
});

test('a minute in a hidden tab is five ticks and no race, and held keys are let go', async (t) => {
  const page = await openPage(t, { body: '<canvas></canvas>' });
  await page.evaluate(async () => {
    // A headless browser never hides a tab, so the frames that it would stop are given by hand.
    let waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.frameAt = (time) => {
      const [due, before] = [waiting, window.game.tick];
      waiting = [];
      for (const callback of due) callback(time);
      return window.game.tick - before;
    };
    window.game = await (await import('orrery2d')).createGame({ canvas: 'canvas', tickRate: 50 });
    window.game.start();
  });
  await page.keyboard.down('KeyA');
  const seen = await page.evaluate(() => {
    const before = [window.frameAt(0), window.frameAt(21), window.game.input.down('KeyA')];
    document.dispatchEvent(new Event('visibilitychange'));
    return [...before, window.frameAt(60021), window.frameAt(60042), window.game.input.down('KeyA')];
  });
  assert.deepEqual(seen, [0, 1, true, 5, 1, false]);
});

for (const [lack, remove] of Object.entries({
  SIMD: () => (WebAssembly.validate = (bytes) => !bytes.includes(0x7b)),
  WebAssembly: () => delete window.WebAssembly,
})) {
  test(`a browser without ${lack} is told so on the page`, async (t) => {
    const page = await openPage(t);
    await page.addInitScript(remove);
    await page.goto('/shell.html?game=scenes/hello/game.js');
    assert.match(
      await page.getByRole('alert').textContent(),
      /^This game needs WebAssembly with SIMD, which this browser lacks/,
    );
  });
}

test('a game that is aborted while it loads gives up its canvas and the keyboard at once', async (t) => {
  const page = await openPage(t, { body: '<main></main>' });
  const requested = new Promise((resolve) => page.route('**/slow.txt', resolve));
  await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    window.first = new AbortController();
    const setup = (game) => game.assets.load('slow.txt');
    window.outcome = createGame({ canvas: 'main', signal: window.first.signal, setup }).catch(
      (reason) => reason,
    );
  });
  await requested;
  const outcome = await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    window.first.abort('left the page');
    window.game = await createGame({ canvas: 'main' });
    window.game.start();
    return window.outcome;
  });
  assert.deepEqual([outcome, await page.locator('canvas').count()], ['left the page', 1]);
  await page.keyboard.down('KeyA');
  await page.waitForFunction(() => window.game.input.down('KeyA'));
});
