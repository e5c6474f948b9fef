import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { PNG } from 'pngjs';
import { openPage } from '../../support/browser.js';
import { agreement } from '../../support/corpus.js';
import { evaluateInFirefox, skipWithoutFirefox } from '../../support/firefox.js';
import { playAtRandom } from '../../support/history/random-play.js';

const scenes = new URL('../../../scenes', import.meta.url);
const names = readdirSync(scenes);
const [inNode, recordings] = [{}, {}];
// What a click lands on depends on the fonts, so the browsers are given recordings rather than the same clicks.
for (const name of names) {
  const { default: options } = await import(`${scenes.href}/${name}/game.js`);
  const game = await createGame({ ...options, seed: 7, record: true, onError: assert.ifError });
  await playAtRandom(game, 3600, 11);
  [inNode[name], recordings[name]] = [game.hash(), JSON.stringify(game.recording())];
  game.destroy();
}

/** Gives each example's hash, and its last picture. */
async function playInPage(recordings) {
  const { createGame } = await import('orrery2d');
  const [hashes, pictures] = [{}, {}];
  for (const [name, recording] of Object.entries(recordings)) {
    const { default: options } = await import(`/scenes/${name}/game.js`);
    const game = await createGame({ ...options, seed: 7, canvas: document.body, scale: 'none' });
    await game.replay(recording);
    game.render();
    [hashes[name], pictures[name]] = [game.hash(), document.querySelector('canvas').toDataURL()];
    game.destroy();
  }
  return { hashes, pictures };
}

/** Opens the ready page of each example, and gives its problems and what its own loop has drawn. */
async function visitPages(names) {
  const seen = {};
  for (const name of names) {
    const src = `/shell.html?game=scenes/${name}/game.js`;
    const frame = document.body.appendChild(
      Object.assign(document.createElement('iframe'), { src, width: 480, height: 270 }),
    );
    const find = (selector) => frame.contentDocument.querySelector(selector);
    // By then each has faded in.
    while (!(frame.contentWindow.game?.tick > 30 || find('#problem')?.textContent))
      await new Promise(requestAnimationFrame);
    seen[name] = { problem: find('#problem').textContent, picture: find('canvas').toDataURL() };
    frame.remove();
  }
  return seen;
}

const decode = (url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));

let played;
const playInChromium = (t) => (played ??= openPage(t).then((page) => page.evaluate(playInPage, recordings)));

test('3,600 ticks of random input give each example the same hash in Chromium as in Node', async (t) => {
  assert.deepEqual((await playInChromium(t)).hashes, inNode);
  assert.equal(new Set(Object.values(inNode)).size, names.length);
});

test(
  "and in Firefox, where it looks the same, and where each one's page runs and draws",
  { skip: skipWithoutFirefox },
  async (t) => {
    const script = `async () => {
      const names = ${JSON.stringify(names)};
      return { ...(await (${playInPage})(${JSON.stringify(recordings)})), visited: await (${visitPages})(names) };
    }`;
    const { hashes, pictures, visited } = await evaluateInFirefox(t, script);
    assert.deepEqual(hashes, inNode);
    const inChromium = await playInChromium(t);
    for (const name of names) {
      const share = agreement(decode(pictures[name]), decode(inChromium.pictures[name]));
      const { data } = decode(visited[name].picture);
      const colors = new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
      // Edges and text are smoothed differently.
      assert.ok(share > 0.9, `${name}: only ${share} of the pixels are as in Chromium.`);
      assert.equal(visited[name].problem, '');
      assert.ok(colors > 50, `${name}: its page has only ${colors} colours.`);
    }
  },
);
