import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage } from '../../support/browser.js';
import { scratchFolder } from '../../support/scratch.js';
import { wave } from '../../support/assets/waves.js';

const files = {
  'half.wav': wave([0.5]),
  'quarter.wav': wave([0.25]),
  'long.wav': wave([0.5], 30),
  'stereo.wav': wave([0.5], 30, 2),
  'intro.wav': wave([0.1, 0.8]),
  'steps.wav': wave([0.2, 0.6], 40),
  'either.flac': Buffer.from('fLaC and then nothing of use'),
  'either.wav': wave([0.25]),
  'damaged.flac': Buffer.from('fLaC and then nothing of use'),
};

/** Runs in the page: a game whose output is metered. */
async function startMeteredGame({ load, starts }) {
  const Real = AudioContext;
  window.AudioContext = class extends Real {
    constructor() {
      super();
      const splitter = this.createChannelSplitter(2);
      const tap = this.createGain();
      tap.connect(splitter);
      tap.connect(this.destination);
      const meters = [0, 1].map((side) => splitter.connect(new AnalyserNode(this, { fftSize: 32 }), side));
      Object.defineProperty(this, 'destination', { value: tap });
      window.context = this;
      window.levels = () =>
        meters.map((meter) => {
          const samples = new Float32Array(32);
          meter.getFloatTimeDomainData(samples);
          return samples[0];
        });
    }
  };
  const { createGame } = await import('orrery2d');
  window.errors = [];
  window.game = await createGame({
    canvas: 'canvas',
    size: [100, 50],
    assets: new URL('/sounds/', location.href),
    onError: (error) => window.errors.push(error.message),
    setup: (game) => game.assets.load(load),
  });
  window.game.createScene();
  if (starts) window.game.start();
}

async function openMetered(t, load = ['half.wav', 'quarter.wav', 'long.wav', 'intro.wav'], starts = true) {
  const page = await openPage(t, {
    body: '<canvas></canvas>',
    mounts: { '/sounds': scratchFolder(t, files) },
  });
  await page.evaluate(startMeteredGame, { load, starts });
  await page.mouse.click(10, 10);
  const reaches = (left, right = left) =>
    page.waitForFunction(
      (wanted) => window.levels().every((level, side) => Math.abs(level - wanted[side]) < 0.005),
      [left, right],
    );
  const becomes = (state) => page.waitForFunction((state) => window.context.state === state, state);
  return { page, reaches, becomes };
}

test('an effect is heard at its volume and pan, follows its group, and stops', async (t) => {
  const { page, reaches } = await openMetered(t);
  await page.waitForFunction(() => window.context.state === 'running');
  await page.evaluate(() => window.game.sound.play('long.wav', { volume: 0.8, pan: 1 }));
  await reaches(0, 0.4 * Math.SQRT2);
  await page.evaluate(() => window.game.sound.setVolume('effects', 0.5));
  await reaches(0, 0.2 * Math.SQRT2);
  await page.evaluate(() => window.game.sound.stop('long.wav'));
  await reaches(0);
});

test('a mono file is as loud as a stereo one of the same samples', async (t) => {
  const { page, reaches } = await openMetered(t, ['long.wav', 'stereo.wav']);
  await page.waitForFunction(() => window.context.state === 'running');
  for (const path of ['stereo.wav', 'long.wav']) {
    await page.evaluate((file) => window.game.sound.play(file), path);
    await reaches(0.5);
    await page.evaluate(() => window.game.sound.stop());
    await reaches(0);
  }
});

test('music cross-fades, repeats after its introduction, and is muted and paused', async (t) => {
  const { page, reaches } = await openMetered(t);
  await page.evaluate(() => window.game.sound.playMusic('half.wav'));
  await reaches(0.5);
  await page.evaluate(() => window.game.sound.playMusic('quarter.wav', { fade: 1000 }));
  // Only the two together, one falling and one rising, give a level just under a half.
  await page.waitForFunction(() => window.levels()[0] < 0.4999 && window.levels()[0] > 0.49);
  await page.evaluate(() => (window.game.sound.muted = true));
  await reaches(0);
  await page.evaluate(() => {
    window.game.sound.muted = false;
    window.game.sound.playMusic('intro.wav', { loopStart: 0.11 });
  });
  await reaches(0.8);
  await page.evaluate(() => window.game.stop());
  await reaches(0);
  await page.evaluate(() => window.game.start());
  await reaches(0.8);
  await page.evaluate(() => (window.game.sound.musicPaused = true));
  await reaches(0);
});

test('a spatial loop follows its entity, and ends with it', async (t) => {
  const { page, reaches } = await openMetered(t, []);
  await page.evaluate(() => {
    const components = { SoundLoop: { sound: 'half.wav', spatial: true, range: 100 } };
    window.fan = window.game.scene.spawn({ components }, { position: [50, 25] });
    return window.game.assets.ready();
  });
  await reaches(0.5);
  await page.evaluate(() => (window.fan.position.x = -50));
  await reaches(0.25 * Math.SQRT2, 0);
  await page.evaluate(() => window.fan.destroy());
  await reaches(0);
});

test('after each interruption a tap resumes; a hidden tab is quiet; the end closes it', async (t) => {
  const { page, becomes } = await openMetered(t);
  // Evaluating counts as a gesture, and would hide a missing listener.
  await page.evaluate(() => Object.defineProperty(navigator, 'userActivation', { value: undefined }));
  for (const tap of [1, 2, 3]
    .map(() => () => page.mouse.click(9, 9))
    .concat(() => page.keyboard.press('a'))) {
    await becomes('running');
    await page.evaluate(() => window.context.suspend());
    await becomes('suspended');
    await tap();
  }
  for (const hidden of [true, false]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
    await becomes(hidden ? 'suspended' : 'running');
  }
  await page.evaluate(() => window.game.destroy());
  await becomes('closed');
});

test('a file that the browser cannot decode is reported once, and the game goes on', async (t) => {
  const { page } = await openMetered(t, ['damaged.flac']);
  const [errors, played] = await page.evaluate(() => {
    window.game.sound.play('damaged.flac');
    return [window.errors, window.game.sound.played.length];
  });
  assert.deepEqual([errors.length, played], [1, 1]);
  assert.match(errors[0], /"damaged\.flac" as a sound in this browser/);
});

test('after a restore the music goes on from where it was at that tick', async (t) => {
  const { page, reaches } = await openMetered(t, ['steps.wav']);
  await page.evaluate(async () => {
    const { game } = window;
    game.sound.playMusic('steps.wav');
    game.step(41 * 60);
    const save = game.save();
    game.sound.stopMusic();
    await game.restore(save);
  });
  // Played from its beginning, it would not get there before the wait gives up.
  await reaches(0.6);
});

test("music that is fading out follows its group's volume, and ends when the game stops", async (t) => {
  const { page, reaches } = await openMetered(t, ['half.wav']);
  await page.evaluate(() => window.game.sound.playMusic('half.wav'));
  await reaches(0.5);
  // So slowly that the fade itself does not show.
  const tick = await page.evaluate(() => (window.game.sound.stopMusic({ fade: 36000 }), window.game.tick));
  await page.waitForFunction((since) => window.game.tick > since, tick);
  await page.evaluate(() => window.game.sound.setVolume('music', 0.5));
  await reaches(0.25);
  await page.evaluate(() => window.game.stop());
  await reaches(0);
});

test('sounds still play after setup has run again, as for a replay or a hot reload', async (t) => {
  const { page, reaches } = await openMetered(t, ['long.wav']);
  await page.waitForFunction(() => window.context.state === 'running');
  await page.evaluate(async () => {
    const { createGame } = await import('orrery2d');
    const other = await createGame({ size: [100, 50], record: true });
    other.step();
    await window.game.replay(other.recording(), { verify: false });
    window.game.start();
    window.game.sound.play('long.wav');
  });
  await reaches(0.5);
  assert.deepEqual(await page.evaluate(() => window.errors), []);
});

test('music plays in a game that runs a loop of its own, until it is stopped', async (t) => {
  const { page, reaches } = await openMetered(t, ['half.wav'], false);
  await page.evaluate(() => {
    window.game.sound.playMusic('half.wav');
    setInterval(() => {
      window.game.step();
      window.game.render();
    }, 16);
  });
  await reaches(0.5);
  await page.evaluate(() => window.game.stop());
  await reaches(0);
});

test('of several formats the first that decodes is heard, and no later one is fetched', async (t) => {
  const { page, reaches } = await openMetered(t, ['either.{flac,wav,mp3}']);
  await page.evaluate(async () => {
    window.game.scene.spawn({ components: { SoundLoop: { sound: 'either.{flac,wav,mp3}' } } });
    await window.game.assets.ready();
  });
  await reaches(0.25);
  const outcome = await page.evaluate(() => [
    window.errors,
    window.game.assets.get('either.{flac,wav,mp3}').format,
    performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.mp3')).length,
  ]);
  assert.deepEqual(outcome, [[], 'flac', 0]);
});
