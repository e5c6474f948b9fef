// LDtk's projects, from 1.0 on. A level is given to the core as Tiled maps, so that it plays as one of those does.

export { JsonNode } from './json-node.js';
export { readLevel } from './ldtk/level.js';
export { imageOf, Project } from './ldtk/project.js';
export { readTiles, readValues, tilesetOf } from './ldtk/tile-layers.js';
