// Each reader is a bundle of its own, fetched when a game first loads such a file. It gives what the core reads.

export const readers = {
  'orrery-aseprite.js': () => import('./orrery-aseprite.js'),
  'orrery-audiosprite.js': () => import('./orrery-audiosprite.js'),
  'orrery-ldtk.js': () => import('./orrery-ldtk.js'),
  'orrery-libgdx.js': () => import('./orrery-libgdx.js'),
  'orrery-starling.js': () => import('./orrery-starling.js'),
  'orrery-world.js': () => import('./orrery-world.js'),
  'orrery-zstd.js': () => import('./orrery-zstd.js'),
};
