import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openGame, writeArt } from '../../support/drawing.js';

// A canvas moves the edges of an upright image by whole pixels, so these have a clear border.
writeArt('hero.png', ['____', '_RR_', '_RR_', '____']);
writeArt('post.png', ['____', '_GG_', '_GG_', '____']);

/** In the page: where the hero and a post are drawn in each frame of one second, as centres of their colours. */
function film({ game, scene, canvas }, [rate, follow]) {
  const hero = scene.spawn({ image: 'hero.png', components: { Motion: { velocity: [47.3, 0] } } });
  scene.camera.follow(hero, follow);
  game.step(240);
  const post = scene.spawn({ image: 'post.png', position: [Math.round(hero.position.x) + 30, 6] });
  const centre = (data, channel) => {
    let [sum, weight] = [0, 0];
    for (let at = channel; at < data.length; at += 4) {
      sum += ((at >> 2) % canvas.width) * data[at];
      weight += data[at];
    }
    return sum / weight;
  };
  const frames = Array.from({ length: rate }, () => {
    game.advance(1 / rate);
    game.render();
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return { hero: centre(data, 0), post: centre(data, 1) };
  });
  for (const entity of [hero, post]) entity.destroy();
  return frames;
}

for (const pixelArt of [false, true]) {
  test(`a followed ${pixelArt ? 'pixel-art ' : ''}hero stands still and the world slides evenly, at any frame rate`, async (t) => {
    const { stage } = await openGame(t, { size: [128, 20], pixelArt, load: ['hero.png', 'post.png'] });
    for (const rate of [30, 60, 75, 144]) {
      for (const follow of [
        { smoothing: 0, deadZone: [0, 0] },
        { smoothing: 0.15 },
        { smoothing: 0, deadZone: [9, 9] },
      ]) {
        const frames = await stage.evaluate(film, [rate, follow]);
        const about = `${rate} frames a second, ${JSON.stringify(follow)}`;
        const spread = (values) => Math.max(...values) - Math.min(...values);
        assert.ok(spread(frames.map(({ hero }) => hero)) < 0.02, about);
        // Against a straight line, pixel art can only be out by what flooring takes.
        const errors = frames.map(({ post }, frame) => post + (47.3 * frame) / rate);
        assert.ok(spread(errors) < (pixelArt ? 1 : 0.15), `${about}: ${spread(errors)}`);
      }
    }
  });
}

test('a shake moves the world within its strength and dies away, but moves neither camera nor HUD', async (t) => {
  const { draw, stage, notes } = await openGame(t, { size: [24, 24], load: ['hero.png', 'post.png'] });
  const find = (picture, letter) => {
    const at = picture.rows().join('').indexOf(letter);
    return [at % 24, Math.floor(at / 24)];
  };
  await stage.evaluate(({ scene }) => {
    scene.spawn({ image: 'hero.png', position: [12, 12] });
    scene.createLayer('hud', { parallax: 0 }).spawn({ image: 'post.png', position: [1, 1] });
    scene.camera.shake({ strength: 5, duration: 0.2 });
  });
  const places = [];
  for (let tick = 0; tick < 13; tick++) {
    const picture = await draw(({ game, scene, notes }) => {
      game.step();
      notes.push(String([...scene.camera.position]));
    });
    assert.deepEqual(find(picture, 'G'), [0, 0]);
    places.push(find(picture, 'R'));
  }
  assert.ok(places.flat().every((at) => Math.abs(at - 11) <= 5));
  assert.ok(new Set(places.map(String)).size >= 4);
  assert.deepEqual([places.at(-1), [...new Set(await notes())]], [[11, 11], ['12,12']]);
});

test('states draw over the screen from the bottom up, and a fade covers them all', async (t) => {
  const { draw } = await openGame(t, { size: [4, 1] });
  const stacked = await draw(({ game }) => {
    const bar = (color, from) => (ctx) => {
      ctx.fillStyle = color;
      ctx.translate(from, 0);
      ctx.fillRect(0, 0, 4, 1);
    };
    game.screens.get('default').frame = bar('#f00', 1);
    game.states.define('play', { frame: bar('#0f0', 2) });
    game.states.define('pause', { frame: bar('#00f', 3) });
    game.states.go('play');
    game.states.push('pause');
    game.step();
  });
  assert.deepEqual(stacked.rows(), ['.RGB']);
  const half = await draw(({ game }) => {
    game.states.pop(null, { fade: 1, fadeColor: 'white' });
    game.step(15);
  });
  assert.ok(Math.abs(half.at(3, 0)[0] - 127.5) < 2 && half.at(3, 0)[2] === 255, String(half.at(3, 0)));
  assert.deepEqual((await draw(({ game }) => game.step(15))).rows(), ['WWWW']);
  assert.deepEqual((await draw(({ game }) => game.step(30))).rows(), ['.RGG']);
});
