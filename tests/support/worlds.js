// Tiled worlds of rooms that are 10×5 cells of 16 pixels, with a floor.

import { png } from './assets/sheets.js';

export const tilesPng = png(32, 16);

export const room = (objects = [], { ground, above = [], below = [], ...more } = {}) => ({
  ...{ orientation: 'orthogonal', width: 10, height: 5, tilewidth: 16, tileheight: 16 },
  tilesets: [{ firstgid: 1, name: 'Tiles', image: 'tiles.png', tilewidth: 16, tileheight: 16 }],
  layers: [
    ...below,
    {
      ...{ type: 'tilelayer', name: 'Ground', width: 10, height: 5 },
      data: ground ?? Array.from({ length: 50 }, (_, at) => (at < 40 ? 0 : 1)),
    },
    { type: 'objectgroup', name: 'Things', objects },
    ...above,
  ],
  ...more,
});

/** It stands on the floor. */
export const thing = (id, name, x, more) => ({
  id,
  name,
  type: name,
  x,
  y: 56,
  width: 8,
  height: 8,
  ...more,
});

/** The files of "w.world", whose rooms stand in a row from left to right. */
export const rowOf = (rooms, more) => ({
  'tiles.png': tilesPng,
  'w.world': {
    type: 'world',
    maps: rooms.map((_, at) => ({ fileName: `r${at}.tmj`, x: at * 160, y: 0 })),
    ...more,
  },
  ...Object.fromEntries(rooms.map((each, at) => [`r${at}.tmj`, each])),
});
