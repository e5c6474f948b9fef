import { createTestGame, screenshot } from 'orrery2d/testing';
import { PNG } from 'pngjs';
import { tileLayer, tmx } from './assets/maps.js';
import { png } from './assets/sheets.js';

/** A white game of 160×160. `look()` draws it, and gives a function from a point to its pixel. */
export async function whiteGame(t, options) {
  const game = await createTestGame({
    draws: true,
    size: [160, 160],
    pixelArt: true,
    background: '#fff',
    ...options,
  });
  t.after(() => game.destroy());
  function look() {
    const { data, width } = PNG.sync.read(Buffer.from(screenshot(game)));
    return (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  }
  return { game, look };
}

/** A scene whose layer "Walls" has a white solid tile for each digit. */
export function loadWalls(game, rows, tiles) {
  game.assets.supply('sheet.png', png(64, 16));
  game.assets.supply(
    'walls.tmx',
    tmx(tileLayer('Walls', rows), { width: rows[0].length, height: rows.length, tiles }),
  );
  return game.loadScene('walls.tmx', { solid: ['Walls'] });
}

/** A flat disc by default, so that a pixel is either lit or not. */
export const addLight = (scene, position, fields) =>
  scene.spawn({ position, components: { Light: { radius: 400, falloff: 0, ...fields } } });

/** The middle of each cell: o if it is white, # if black, and - in between. */
export const cellsOf = (at, columns, rows) =>
  Array.from({ length: rows }, (_, y) =>
    Array.from(
      { length: columns },
      (_cell, x) => ({ 255: 'o', 0: '#' })[at(16 * x + 8, 16 * y + 8)[0]] ?? '-',
    ).join(''),
  );
