import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aseprite, gameWith, png } from '../../support/assets/sheets.js';

const tag = (name, direction, repeat) => ({ name, from: 1, to: 3, direction, repeat });
const files = {
  'hero.png': png(40, 8),
  'plain.json': aseprite([100, 300]),
  'hero.json': aseprite([100, 100, 100, 100, 100], {
    frameTags: [
      tag('walk', 'forward'),
      tag('back', 'reverse'),
      tag('sway', 'pingpong'),
      tag('nod', 'pingpong_reverse'),
      tag('twice', 'forward', '2'),
      tag('there', 'pingpong', '1'),
      tag('thrice', 'pingpong', '3'),
      tag('return', 'pingpong_reverse', '2'),
    ],
  }),
};

/** At ten ticks a second, so that a frame of 100 ms lasts one tick. `film(n)` gives the next n frames. */
async function actor(t, Animation = {}, Sprite = { image: 'hero.json' }, tickRate = 10) {
  const { game, assets, scene } = await gameWith(t, files, { tickRate });
  const heard = [];
  game.defineComponent('Ear', { onMessage: (_, message, data) => heard.push([game.tick, message, data]) });
  const entity = scene.spawn({ name: 'Hero', components: { Sprite, Animation, Ear: {} } });
  await assets.ready();
  const sprite = entity.get('Sprite');
  const film = (count) =>
    Array.from({ length: count }, () => {
      const { frame } = sprite;
      game.step();
      return frame;
    }).join('');
  return { game, scene, sprite, animation: entity.get('Animation'), film, heard };
}

test('tags play in their direction, as often as they say', async (t) => {
  const { animation, film } = await actor(t);
  for (const [clip, frames, finished] of [
    ['walk', '1231231231', false],
    ['back', '3213213213', false],
    ['sway', '1232123212', false],
    ['nod', '3212321232', false],
    ['twice', '1231233333', true],
    ['there', '1233333333', true],
    ['thrice', '1232123333', true],
    ['return', '3212333333', true],
  ]) {
    animation.play(clip);
    assert.deepEqual([film(10), animation.finished], [frames, finished], clip);
  }
});

test('with no tags every frame plays, each for its own duration', async (t) => {
  const { film } = await actor(t, {}, { image: 'plain.json' });
  assert.equal(film(9), '011101110');
});

test('with tags, nothing plays until one is named', async (t) => {
  const { film, animation } = await actor(t, {}, { image: 'hero.json', frame: 4 });
  assert.equal(film(3), '444');
  assert.deepEqual(animation.names().slice(0, 2), ['walk', 'back']);
});

test('frames change on the exact tick, after an hour too', async (t) => {
  const { game, film } = await actor(t, { clip: 'walk' }, undefined, 60);
  game.step(18);
  assert.equal(film(19), '1111112222223333331');
  game.step(18 * 12_000 - 1);
  assert.equal(film(19), '1111112222223333331');
});

test('speed scales time, and pausing stops it', async (t) => {
  const { animation, film } = await actor(t, { speed: 0.5 });
  animation.play('walk');
  assert.equal(film(4), '1122');
  animation.pause();
  assert.equal(film(3), '333');
  animation.speed = 2;
  animation.play();
  assert.equal(film(4), '3213');
});

test('the end is sent once, after the last frame has had its time', async (t) => {
  const { animation, film, heard } = await actor(t, { loop: false, endMessage: 'done' });
  animation.play('sway');
  assert.equal(film(9), '123211111');
  assert.deepEqual(heard, [[5, 'done', { clip: 'sway' }]]);
});

test('a speed that jumps past the end still ends on the last frame', async (t) => {
  const { film, heard } = await actor(t, { clip: 'twice', speed: 1000 });
  assert.equal(film(3), '033');
  assert.deepEqual(heard, [[1, 'animationEnd', { clip: 'twice' }]]);
});

test('play leaves alone what is playing, and starts again what has ended', async (t) => {
  const { animation, film } = await actor(t);
  const played = (clip, count, options) =>
    Array.from({ length: count }, () => (animation.play(clip, options), film(1))).join('');
  assert.equal(played('walk', 5), '12312');
  assert.equal(played('walk', 3, { restart: true }), '111');
  assert.equal(played('there', 5), '12312');
});

test("play's options last for that clip only", async (t) => {
  const { animation, film } = await actor(t);
  animation.play('walk', { loop: false, direction: 'reverse' });
  assert.equal(film(5), '32111');
  animation.play('there', { loop: true });
  assert.equal(film(7), '1232123');
  animation.play('back', { repeat: 2 });
  assert.equal(film(8), '32132111');
  animation.play('walk');
  assert.equal(film(8), '12312312');
});

test('turning loop off lets the cycle finish', async (t) => {
  const { animation, film } = await actor(t);
  animation.play('walk');
  assert.equal(film(7), '1231231');
  animation.loop = false;
  assert.equal(film(4), '2333');
});

test('writing clip starts it, writing the same name does not, and time seeks', async (t) => {
  const { game, animation, sprite, film } = await actor(t, { clip: 'walk', time: '200ms', paused: true });
  game.step();
  assert.equal(sprite.frame, 3);
  animation.clip = 'walk';
  game.step();
  assert.equal(animation.time, 0.2);
  animation.clip = 'back';
  game.step();
  assert.deepEqual([animation.time, sprite.frame], [0, 3]);
  animation.time = 0.1;
  assert.equal(film(2), '32');
});

test("a grid plays the component's own clips, with no image needed", async (t) => {
  const clips = { run: [5, 0, 2], slow: { from: 3, to: 1, rate: 5, direction: 'pingpong' } };
  const { animation, film } = await actor(t, { clips }, { columns: 3, rows: 2 });
  animation.play('run');
  assert.equal(film(5), '50250');
  animation.play('slow');
  assert.equal(film(10), '3322112233');
});

test("a component's clips may name an atlas's frames, and win over its tags", async (t) => {
  const { animation, film } = await actor(t, { clips: { walk: ['hero 4.aseprite', 0] } });
  animation.play('walk');
  assert.equal(film(4), '4040');
});

test('an unknown name is an error with a suggestion, and changes nothing', async (t) => {
  const { animation, film } = await actor(t);
  animation.play('walk');
  assert.throws(() => animation.play('wlak'), {
    code: 'UNKNOWN_NAME',
    message: 'There is no animation "wlak" in "hero.json". Did you mean "walk"?',
  });
  assert.throws(() => animation.play('back', { lop: true }), /Did you mean "loop"/);
  assert.throws(() => animation.play('back', { repeat: -1 }), /repeat must be at least 0/);
  assert.equal(film(4), '1231');
});

test('an unknown name in a field is reported once, with the entity', async (t) => {
  const { game, animation } = await actor(t, { clip: 'bakc' });
  assert.throws(() => game.step(), /"Hero".*no animation "bakc".*Did you mean "back"/);
  animation.speed = 2;
  game.step(3);
});

test('bad clips are refused when they are given, or once the frames are known', async (t) => {
  const { scene, animation } = await actor(t, { clips: { far: [6] } }, { columns: 3, rows: 2 });
  assert.throws(() => animation.play('far'), /clips.far uses the frame 6.*from 0 to 5/);
  const spawn = (clips) => scene.spawn({ components: { Animation: { clips } } });
  assert.throws(() => spawn({ a: { frames: [0], rat: 2 } }), /Did you mean "rate"/);
  assert.throws(() => spawn({ a: [] }), /not empty/);
  assert.throws(() => spawn([1]), /clips by name/);
});

test('a clip that is played before its atlas has loaded waits for it', async (t) => {
  const { game, assets, scene } = await gameWith(t, files, { tickRate: 10 });
  const entity = scene.spawn({ components: { Sprite: { image: 'hero.json' }, Animation: {} } });
  entity.get('Animation').play('walk', { loop: false });
  game.step(5);
  await assets.ready();
  game.step();
  assert.equal(entity.get('Sprite').frame, 2);
  game.step(3);
  assert.equal(entity.get('Animation').finished, true);
});

test('an inactive entity stands still', async (t) => {
  const { animation, film } = await actor(t);
  animation.play('walk');
  animation.entity.active = false;
  assert.equal(film(3), '111');
});

test('the hash tells apart two animations that show the same frame', async (t) => {
  const hashAfter = async (speed) => {
    const { game, animation, sprite } = await actor(t, { clip: 'walk', speed });
    game.step();
    animation.speed = 1;
    assert.equal(sprite.frame, 1);
    return game.hash();
  };
  assert.equal(await hashAfter(0.1), await hashAfter(0.1));
  assert.notEqual(await hashAfter(0.1), await hashAfter(0.2));
});
