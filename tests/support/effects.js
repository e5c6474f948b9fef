import { createTestGame, screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';

const colors = {
  '.': [0, 0, 0, 255],
  _: [0, 0, 0, 0],
  R: [255, 0, 0, 255],
  r: [255, 0, 0, 128],
  G: [0, 255, 0, 255],
  B: [0, 0, 255, 255],
  W: [255, 255, 255, 255],
};

/** Draws a game. `at` gives a pixel's red, green and blue, and `rows` the picture as letters. */
export function look(game) {
  const { data, width, height } = PNG.sync.read(Buffer.from(screenshot(game)));
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  const letter = (x, y) =>
    Object.keys(colors).find((key) => String(colors[key].slice(0, 3)) === String(at(x, y))) ?? '?';
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_cell, x) => letter(x, y)).join(''),
  );
  return { at, rows, data };
}

/** A pixel-art game on black, with a scene. `art` gives images by name, as rows of letters. */
export async function blackGame(t, size, art = {}, options = {}) {
  const game = await createTestGame({ draws: true, size, pixelArt: true, background: '#000', ...options });
  t.after(() => game.destroy());
  for (const [name, rows] of Object.entries(art)) {
    const png = new PNG({ width: rows[0].length, height: rows.length });
    png.data.set([...rows.join('')].flatMap((letter) => colors[letter]));
    game.assets.supply(name, PNG.sync.write(png));
    await game.assets.load(name);
  }
  const scene = game.createScene('level');
  const add = (position, components, more) => scene.spawn({ position, components }, more);
  return { game, scene, add };
}
