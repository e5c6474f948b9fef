// Pages in a match through `orrery2d relay`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'orrery2d';
import { join } from 'orrery2d/net';
import { PNG } from 'pngjs';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import { firefox } from '../../support/browsers.js';
import { judgedArena, play, verdictOf } from '../../support/online/judged.js';
import { openPlayerPage, supportMount } from '../../support/online/pages.js';
import { startProxy } from '../../support/online/proxy.js';
import { startRelay } from '../../support/relay.js';
import { scratchFolder } from '../../support/scratch.js';

/** Runs in a page. */
async function playToVerdict(server) {
  const { createGame } = await import('orrery2d');
  const { join } = await import('orrery2d/net');
  const { judgedArena, play, verdictOf } = await import('/support/online/judged.js');
  const game = await createGame({
    ...judgedArena(3),
    canvas: document.body.appendChild(document.createElement('canvas')),
  });
  const session = await join(game, { server, room: 'three' });
  play(game, session);
  return verdictOf(game, session, 1);
}

test(
  'Chromium, Firefox and Node play one match of a physics game, and agree',
  { skip: firefox.skip },
  async (t) => {
    const { url } = await startRelay(t);
    const [page, game] = await Promise.all([openPlayerPage(t), createGame(judgedArena(3))]);
    let stop;
    t.after(() => {
      stop?.();
      game.destroy();
    });
    const [inNode, ...inPages] = await Promise.all([
      join(game, { server: url, room: 'three' }).then((session) => {
        stop = play(game, session);
        return verdictOf(game, session, 1);
      }),
      page.evaluate(playToVerdict, url),
      firefox.open(t, { mounts: supportMount }).then((other) => other.evaluate(playToVerdict, url)),
    ]);
    assert.deepEqual(inPages, [inNode, inNode]);
    assert.deepEqual([inNode.desyncs, inNode.shots.length], [0, 3]);
  },
);

/** Runs in a page. Each player has a square on a map, which the right arrow moves, and a count of their shots. */
async function joinOnMap(options) {
  const { createGame } = await import('orrery2d');
  const { join } = await import('orrery2d/net');
  const Connection = RTCPeerConnection;
  window.connections = [];
  window.RTCPeerConnection = class extends Connection {
    constructor(configuration) {
      super(configuration);
      window.connections.push(this);
    }
  };
  async function setup(game) {
    game.input.bind({ right: 'ArrowRight', fire: 'Space' });
    const scene = await game.loadScene('map.tmx');
    game.defineComponent('Walker', {
      fields: { player: 1, shots: 0 },
      update(walker) {
        const input = game.input.player(this.player);
        if (input.down('right')) walker.position.x = (walker.position.x + 1) % 300;
        if (input.pressed('fire')) this.shots++;
      },
    });
    for (const player of [1, 2]) {
      const components = { Shape: { size: [20, 20], fill: 'white' }, Walker: { player } };
      scene.spawn({ components }, { name: `P${player}`, position: [20, 40 * player] });
    }
  }
  window.errors = [];
  const onError = ({ message }) => window.errors.push(message);
  const players = { min: 2, max: 2 };
  window.game = await createGame({
    size: [320, 180],
    canvas: '#game',
    assets: '/map/',
    players,
    setup,
    onError,
  });
  window.game.start();
  window.session = await join(window.game, { room: 'two', ...options });
  window.shotsOf = (player) => window.game.scene.find(`P${player}`).get('Walker').shots;
  return window.session.player;
}

/** Gives the pages of players 1 and 2. */
async function openTwo(t, options) {
  const sheet = new PNG({ width: 64, height: 16 });
  sheet.data.forEach((_, at) => (sheet.data[at] = at % 4 === 3 ? 255 : (at * 37) % 200));
  const map = tmx(tileLayer('Ground', Array(12).fill('1234'.repeat(5))), { width: 20, height: 12 });
  const mounts = { '/map': scratchFolder(t, { 'map.tmx': map, 'sheet.png': PNG.sync.write(sheet) }) };
  // With loopback alone, Chromium offers an address only to a page that may use the camera.
  const permissions = ['camera', 'microphone'];
  const pages = await Promise.all([1, 2].map(() => openPlayerPage(t, { mounts, permissions })));
  const [first] = await Promise.all(pages.map((page) => page.evaluate(joinOnMap, options)));
  return first === 1 ? pages : pages.reverse();
}

const troublesOf = (page) =>
  page.evaluate(() => [window.errors, window.session.stats.desyncs, window.game.players]);

test('a WebRTC channel carries the input, and the relay takes over when it closes', async (t) => {
  const proxy = await startProxy(t, (await startRelay(t)).url);
  const pages = await openTwo(t, { server: proxy.url });
  const [one, two] = pages;
  await one.waitForFunction(() => window.session.stats.direct.includes(2));
  await two.waitForFunction(() => window.session.stats.direct.includes(1));

  // A game runs only two seconds ahead of the relay, so a slow machine may need another try.
  let shots = 0;
  for (let hasArrived = false; !hasArrived; proxy.restore()) {
    assert.ok(++shots <= 5, 'No key arrived while the relay was held back.');
    await one.waitForFunction(() => window.session.stats.predictedTicks < 30);
    proxy.hold();
    await one.keyboard.press('Space');
    const arrival = two.waitForFunction((count) => window.shotsOf(1) === count, shots, { timeout: 3000 });
    hasArrived = await arrival.then(Boolean, () => false);
  }

  await one.evaluate(() => window.connections.forEach((connection) => connection.close()));
  await one.keyboard.press('Space');
  await two.waitForFunction(
    (count) => window.shotsOf(1) === count && window.session.stats.direct.length === 0,
    shots + 1,
  );
  for (const page of pages) assert.deepEqual(await troublesOf(page), [[], 0, [1, 2]]);
});

test('a tile map keeps its chunks through rollbacks, and both pages come to rest on one picture', async (t) => {
  const pages = await openTwo(t, { server: (await startRelay(t)).url, direct: false, inputDelay: 0 });
  const countCalls = async (rollbacks) => {
    const { game, session } = window;
    const [counts, wanted] = [new Set(), session.stats.rollbacks + rollbacks];
    for (let frame = 0; frame < 10 || session.stats.rollbacks < wanted; frame++) {
      await new Promise(requestAnimationFrame);
      counts.add(game.display.stats.drawCalls);
    }
    return [...counts];
  };
  await pages[0].evaluate(countCalls, 0);
  const atRest = await pages[0].evaluate(countCalls, 0);
  assert.ok(atRest.length === 1 && atRest[0] < 20, `${atRest} calls draw 240 tiles.`);

  const mash = () => {
    let presses = 0;
    window.masher = setInterval(
      () => window.game.input[presses++ % 2 ? 'release' : 'press']('ArrowRight'),
      30,
    );
  };
  for (const page of pages) await page.evaluate(mash);
  // Whichever is ahead is the one that has to roll back.
  const counts = pages.map((page) => page.evaluate(countCalls, 25));
  assert.deepEqual(await Promise.any(counts), atRest);

  for (const page of pages) {
    await page.evaluate(() => [clearInterval(window.masher), window.game.input.release('ArrowRight')]);
    await page.keyboard.press('Space');
  }
  for (const page of pages) {
    await page.waitForFunction(() => window.shotsOf(1) + window.shotsOf(2) === 2);
    const tick = await page.evaluate(() => window.game.tick);
    await page.waitForFunction((tick) => window.session.confirmedTick > tick + 60, tick);
    assert.deepEqual(await troublesOf(page), [[], 0, [1, 2]]);
  }
  const pictures = await Promise.all(
    pages.map((page) => page.evaluate(() => document.querySelector('canvas').toDataURL())),
  );
  assert.ok(pictures[0] === pictures[1]);
  assert.notEqual(await pages[0].evaluate(() => window.game.scene.find('P2').position.x), 20);
});
