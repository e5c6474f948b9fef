import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineError } from '../../support/games.js';
import { tileLayer, tmx } from '../../support/assets/maps.js';
import { aseprite, gameWith, png } from '../../support/assets/sheets.js';

const files = {
  'hero.png': png(24, 8),
  'hero.json': aseprite([100, 100, 100]),
  'sheet.png': png(64, 16),
  'room.tmx': tmx(tileLayer('Walls', ['12']), { width: 2, height: 1 }),
};

const lacking = {
  'an atlas': [{ image: 'hero.json' }, 2, /Sprite\.frame is 3, but "hero\.json" has only the frames 0 to 2/],
  'a grid': [
    { image: 'sheet.png', columns: 4, rows: 2 },
    7,
    /is 8, but "sheet\.png" has only the frames 0 to 7/,
  ],
  'a map': [{ image: 'room.tmx' }, 4, /is 5, but "room\.tmx" has no such frame/],
};
for (const [kind, [values, last, message]] of Object.entries(lacking)) {
  test(`a frame past the last of ${kind} is reported once, and the game goes on`, async (t) => {
    const { game, assets, scene, errors } = await gameWith(t, files);
    await assets.load(values.image);
    const spawn = (name) => scene.spawn({ name, components: { Sprite: { ...values, frame: last } } });
    const sprites = [spawn('Hero').get('Sprite'), spawn('Twin').get('Sprite')];
    game.step();
    assert.deepEqual(errors, []);
    for (const sprite of sprites) {
      sprite.frame++;
      game.step(2);
    }
    assert.equal(errors.length, 1);
    engineError('INVALID_VALUE', message)(errors[0]);
    assert.match(errors[0].message, /"Hero"/);
  });
}

test('a frame is checked when its image arrives, and not before an Animation has set it', async (t) => {
  const { game, assets, scene, errors } = await gameWith(t, files);
  scene.spawn({ components: { Sprite: { image: 'sheet.png', columns: 4, frame: 9 }, Animation: {} } });
  scene.spawn({ components: { Sprite: { image: 'hero.json', frame: 9 } } });
  game.step();
  assert.deepEqual(errors, []);
  await assets.ready();
  game.step();
  assert.equal(errors.length, 1);
  engineError('INVALID_VALUE', /is 9, but "hero\.json"/)(errors[0]);
});

test('a TileMap whose map lacks its layer is reported, with the nearest name', async (t) => {
  const { game, assets, scene, errors } = await gameWith(t, files);
  scene.spawn({ components: { TileMap: { map: 'room.tmx', layer: 'Walls' } } });
  scene.spawn({ name: 'Room', components: { TileMap: { map: 'room.tmx', layer: 'Wals' } } });
  await assets.ready();
  game.step(3);
  assert.equal(errors.length, 1);
  engineError('UNKNOWN_NAME', /"Room".*no tile layer named "Wals"\. Did you mean "Walls"/)(errors[0]);
});
