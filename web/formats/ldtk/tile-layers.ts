// Layers may differ in their grids, so each becomes a Tiled map of its own, or two for an IntGrid with rules.

import type { JsonNode } from '../json-node.js';
import { cellKey, cellOf, dealTiles, type PlacedTile } from './passes.js';
import { imageOf, type Project } from './project.js';

/** One TileMap's worth of a layer. */
export interface TilePart {
  /** The name of its layer in the map. */
  readonly name: string;
  readonly offset: readonly [number, number];
  readonly opacity: number;
}

export interface LayerMap {
  readonly json: string;
  readonly parts: readonly TilePart[];
  readonly tileCount: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

const chunkSide = 16;
const maxSide = 32_768;
const maxValue = 65_535;
/** Tiled's flags for LDtk's `f`: none, x, y and both. */
const flipFlags = [0, 0x80000000, 0x40000000, 0xc0000000];

const gridOf = (layer: JsonNode): number => layer.at('__gridSize').whole(1, maxSide);

function tileLayer(name: string, cells: ReadonlyMap<number, number>): object {
  const chunks = new Map<number, Uint32Array>();
  for (const [key, gid] of cells) {
    const [x, y] = cellOf(key);
    const chunk = cellKey(x & -chunkSide, y & -chunkSide);
    const gids = chunks.get(chunk) ?? new Uint32Array(chunkSide ** 2);
    gids[(y & (chunkSide - 1)) * chunkSide + (x & (chunkSide - 1))] = gid;
    chunks.set(chunk, gids);
  }
  const written = [...chunks].map(([key, gids]) => {
    const [x, y] = cellOf(key);
    return { x, y, width: chunkSide, height: chunkSide, data: gids.join() };
  });
  return { type: 'tilelayer', name, chunks: written };
}

function mapOf(layer: JsonNode, tileset: object, layers: readonly object[]): string {
  const [width, height, side] = [layer.at('__cWid').whole(), layer.at('__cHei').whole(), gridOf(layer)];
  const grid = {
    orientation: 'orthogonal',
    infinite: true,
    width,
    height,
    tilewidth: side,
    tileheight: side,
  };
  return JSON.stringify({ ...grid, tilesets: [{ firstgid: 1, ...tileset }], layers });
}

/** A tile's first enum tag is its class, as path finding goes by that. */
function describeTiles(tileset: JsonNode, idOf: (saved: number) => number): Map<number, object> {
  const facts = new Map<number, { tags: string[]; data?: string }>();
  const factsOf = (saved: JsonNode) => {
    const id = idOf(saved.whole());
    const known = facts.get(id) ?? { tags: [] };
    facts.set(id, known);
    return known;
  };
  for (const tag of tileset.at('enumTags').list())
    for (const id of tag.at('tileIds').list()) factsOf(id).tags.push(tag.at('enumValueId').text());
  for (const each of tileset.at('customData').list())
    factsOf(each.at('tileId')).data = each.at('data').text('');
  return new Map(
    [...facts]
      .filter(([id]) => id >= 0)
      .map(([id, properties]) => [id, { id, type: properties.tags[0], properties }]),
  );
}

export function tilesetOf(project: Project, layer: JsonNode): JsonNode | undefined {
  const hasTiles = ['gridTiles', 'autoLayerTiles'].some((key) => layer.at(key).at(0).isPresent);
  const uid = layer.at('__tilesetDefUid');
  if (!hasTiles && (!uid.isPresent || layer.at('__type').value !== 'Tiles')) return undefined;
  const tileset = project.definition('tilesets', uid);
  if (imageOf(tileset) !== undefined) return tileset;
  if (hasTiles)
    throw layer.fault("has tiles from LDtk's own icons, or from a tileset with no image", 'UNSUPPORTED');
  return undefined;
}

/** `image` is the tileset's real size, since the saved one goes stale. */
export function readTiles(project: Project, layer: JsonNode, tileset: JsonNode, image: Size): LayerMap {
  const definition = project.definition('layers', layer.at('layerDefUid'));
  const [grid, side] = [gridOf(layer), tileset.at('tileGridSize').whole(1, maxSide)];
  const [margin, spacing] = [
    tileset.at('padding').number(0, 0, maxSide),
    tileset.at('spacing').number(0, 0, maxSide),
  ];
  const step = side + spacing;
  const [columns, rows] = [image.width, image.height].map((room) =>
    Math.max(Math.floor((room - margin + spacing) / step), 0),
  ) as [number, number];
  const idAt = (column: number, row: number): number =>
    Number.isInteger(column + row) && column < columns && row < rows ? row * columns + column : -1;
  const savedColumns = Math.max(tileset.at('__cWid').number(columns, 0), 1);
  const described = describeTiles(tileset, (saved) =>
    idAt(saved % savedColumns, Math.floor(saved / savedColumns)),
  );
  const path = imageOf(tileset);
  const [pivotX, pivotY] = [definition.at('tilePivotX').number(0), definition.at('tilePivotY').number(0)];
  const extraIds = new Map<string, number>();

  const place = (tile: JsonNode): PlacedTile => {
    const [[x, y], [left, top]] = [
      tile.at('px').pair(),
      [tile.at('src').at(0).whole(), tile.at('src').at(1).whole()],
    ];
    const flips = tile.at('f').isPresent ? tile.at('f').whole(0, 3) : 0;
    const [width, height] = [Math.min(side, image.width - left), Math.min(side, image.height - top)];
    if (width <= 0 || height <= 0)
      throw tile.fault(
        `lies outside "${String(path)}", which is ${String(image.width)}×${String(image.height)}`,
      );
    if (Math.max(Math.abs(x), Math.abs(y)) > 2 ** 20 * Math.min(grid, side))
      throw tile.fault('lies too far out', 'LIMIT_EXCEEDED');
    let id = left < margin || top < margin ? -1 : idAt((left - margin) / step, (top - margin) / step);
    // LDtk also has the tiles that the image's edge cuts short.
    if (id < 0) {
      id = extraIds.get(String([left, top])) ?? columns * rows + extraIds.size;
      extraIds.set(String([left, top]), id);
      described.set(id, { id, image: path, x: left, y: top, width, height });
    }
    // A map puts a short tile at its cell's bottom left.
    const shift = [flips & 1 ? side - width : 0, flips & 2 ? 0 : height - side] as const;
    // A tile of another size than its cell is flipped about the cell's centre.
    const across = (flip: number, pivot: number): number => (flip ? (grid - side) * (1 - 2 * pivot) : 0);
    return {
      x: x + shift[0] + across(flips & 1, pivotX),
      y: y + shift[1] + across(flips & 2, pivotY),
      alpha: tile.at('a').number(1, 0, 1),
      gid: id + 1 + (flipFlags[flips] as number),
    };
  };
  const tiles = [...layer.at('gridTiles').list(), ...layer.at('autoLayerTiles').list()].map(place);
  const name = layer.at('__identifier').text();
  const passes = dealTiles(tiles, grid, side, name);
  const sheet = {
    ...{
      name: tileset.at('identifier').text(''),
      image: path,
      tilewidth: side,
      tileheight: side,
      margin,
      spacing,
    },
    tileoffset: { x: pivotX * (grid - side), y: (pivotY - 1) * (grid - side) },
    tiles: [...described.values()],
  };
  return {
    json: mapOf(
      layer,
      sheet,
      passes.map(({ cells }, index) => tileLayer(String(index + 1), cells)),
    ),
    parts: passes.map(({ offset, alpha }, index) => ({ name: String(index + 1), offset, opacity: alpha })),
    tileCount: tiles.length,
  };
}

/** An image of one pixel in this "#rrggbb", as a BMP. */
function swatchOf(color: string): string {
  const rgb = parseInt(color.slice(1), 16) || 0;
  const header = [58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0, 0, 0, 0, rgb];
  const bytes = header.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >> shift) & 255));
  return `data:image/bmp;base64,${btoa(`BM${String.fromCharCode(...bytes)}`)}`;
}

/**
 * A cell's gid is its value, and a value's class its identifier. The map also has a layer for each value and each group, so that those
 * can collide alone. `subsets` gives those layers by what a game may call them.
 */
export function readValues(
  project: Project,
  layer: JsonNode,
): LayerMap & { readonly subsets: Map<string, string> } {
  const definition = project.definition('layers', layer.at('layerDefUid'));
  const groups = new Map(
    definition
      .at('intGridValuesGroups')
      .list()
      .map((group) => [group.at('uid').value, group.at('identifier').text('')]),
  );
  const values = definition
    .at('intGridValues')
    .list()
    .map((each) => ({
      value: each.at('value').whole(1, maxValue),
      name: each.at('identifier').text(''),
      group: groups.get(each.at('groupUid').value) ?? '',
      image: swatchOf(each.at('color').text('#000000')),
    }));
  const [csv, width, height] = [
    layer.at('intGridCsv'),
    layer.at('__cWid').whole(),
    layer.at('__cHei').whole(),
  ];
  const saved = Array.isArray(csv.value) ? (csv.value as unknown[]) : csv.list();
  if (saved.length !== width * height)
    throw csv.fault(`has ${String(saved.length)} values, for ${String(width)}×${String(height)} cells`);
  const known = new Set<unknown>(values.map(({ value }) => value));
  const cells = new Map<number, number>();
  saved.forEach((value, index) => {
    if (known.has(value)) cells.set(cellKey(index % width, Math.floor(index / width)), value as number);
    else if (value !== 0)
      throw csv.at(index).fault(`is ${JSON.stringify(value)}, which is not one of its layer's values`);
  });
  const name = layer.at('__identifier').text();
  const tiles = values.map(({ value, name: type, image }) => ({ id: value - 1, type, image }));
  const subsets = new Map<string, string>();
  const cellsOf = new Map<string, Map<number, number>>();
  const subsetsOf = new Map<number, string[]>();
  for (const { value, name: own, group } of values) {
    const layers = [`value ${String(value)}`, ...(group ? [`group ${group}`] : [])] as const;
    if (layers[1]) subsets.set(group, layers[1]);
    for (const key of [String(value), own].filter(Boolean)) subsets.set(key, layers[0]);
    for (const each of layers) cellsOf.set(each, new Map());
    subsetsOf.set(value, [...layers]);
  }
  for (const [cell, value] of cells)
    for (const each of subsetsOf.get(value) ?? []) cellsOf.get(each)?.set(cell, value);
  return {
    json: mapOf(
      layer,
      { name, tilerendersize: 'grid', tiles },
      [['1', cells] as const, ...cellsOf].map(([called, own]) => tileLayer(called, own)),
    ),
    parts: [{ name: '1', offset: [0, 0], opacity: 1 }],
    tileCount: cells.size,
    subsets,
  };
}
