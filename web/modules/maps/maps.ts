import { runReader } from '../../runtime/assets/reading.js';
import type { ResourceType } from '../../runtime/assets/request.js';

/** What `assets.load` gives for a Tiled map. */
export interface MapInfo {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal' | 'oblique';
  /** In cells. They do not bound an infinite map. */
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The names of its tile, image and object layers, lowest first. */
  readonly layers: readonly string[];
  /** How many cells are not empty, over all layers. */
  readonly tiles: number;
  readonly objects: number;
}

export const mapType: ResourceType = {
  isInCore: true,
  extensions: ['tmx', 'tmj'],
  recognizes: (text) =>
    /^\s*</.test(text)
      ? /<map\s[^<>]*\btilewidth\s*=/.test(text)
      : ['"tilewidth"', '"layers"', '"tilesets"'].every((key) => text.includes(key)),
  load: (request) => runReader(request, 'map', undefined, (info) => request.arrive(info as MapInfo)),
  release(_info, { path, runtime: { core } }) {
    core.removeAsset(core.assetId(path));
  },
};

/** What `assets.load` gives for a Tiled tileset. */
export interface TilesetInfo {
  readonly name: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The names of the terrains in its Wang sets. */
  readonly terrains: readonly string[];
}

export const tilesetType: ResourceType = {
  ...mapType,
  extensions: ['tsx', 'tsj'],
  // JSON that nobody asks for as a tileset stays plain data.
  recognizes: () => false,
  load: (request) => runReader(request, 'tileset', undefined, (info) => request.arrive(info as TilesetInfo)),
};
