// The tiles of entities and a level's background, placed as LDtk draws them.

import type { JsonNode } from '../json-node.js';
import { asImage } from './project.js';

/** Along one axis. */
type Span = readonly [start: number, length: number];
type Area = readonly [across: Span, down: Span];
type Pair = readonly [number, number];

const backgroundName = 'Level background';
/** A repeating background is made of pieces up to this size, which share one image. */
const pieceSide = 1024;
const maxPieces = 10_000;
/** In the images that repeating makes for one level. */
const maxPixels = 2 ** 26;
const maxSide = 32_767;

const onAxes = <T>(make: (axis: 0 | 1) => T): [T, T] => [make(0), make(1)];
const rectangleOf = ([[x, width], [y, height]]: Area) => ({ x, y, width, height });

/** Parts of images, as the tiles of a tileset. */
export class Pictures {
  readonly #tiles = new Map<string, { id: number }>();
  readonly #repeated = new Set<string>();
  #pixels = 0;

  gidOf(image: string, area: Area): number {
    const key = String([area, image]);
    const tile = this.#tiles.get(key) ?? { id: this.#tiles.size, image, ...rectangleOf(area) };
    this.#tiles.set(key, tile);
    return tile.id + 1;
  }

  /** The path of an image that is filled to `size` by repeating what lies between the borders of `area`. */
  repeated(owner: JsonNode, image: string, area: Area, size: Pair, borders?: readonly [Pair, Pair]): string {
    const numbers = onAxes((axis) => [...area[axis], size[axis], ...(borders?.[axis] ?? [0, 0])]).flat();
    const path = `${image}#tiled=${numbers.map(Math.round).join()}`;
    if (!this.#repeated.has(path)) this.#pixels += size[0] * size[1];
    this.#repeated.add(path);
    if (this.#pixels > maxPixels || Math.max(...size) > maxSide) {
      const limits = `${String(maxSide)} pixels a side, and ${String(maxPixels)} in a level`;
      throw owner.fault(`repeats a tile over too much: such pictures may have ${limits}`, 'LIMIT_EXCEEDED');
    }
    return path;
  }

  get tileset(): object {
    return { firstgid: 1, name: 'Entities', objectalignment: 'topleft', tiles: [...this.#tiles.values()] };
  }
}

/** The objects that cover a level with a repeating image, of which one copy lies at `corner`. */
function piecesOf(level: JsonNode, image: string, crop: Area, corner: Pair, pictures: Pictures): object[] {
  const size = [level.at('pxWid').whole(), level.at('pxHei').whole()] as const;
  const periods = onAxes((axis) => Math.max(Math.round(crop[axis][1]), 1));
  const piece = onAxes((axis) => periods[axis] * Math.max(Math.floor(pieceSide / periods[axis]), 1));
  if (Math.ceil(size[0] / piece[0]) * Math.ceil(size[1] / piece[1]) > maxPieces)
    throw level.fault(
      `needs over ${String(maxPieces)} pieces for its repeating background`,
      'LIMIT_EXCEEDED',
    );
  const path = pictures.repeated(level, image, crop, piece);
  const [columns, rows] = onAxes((axis) => {
    const spans: { at: number; crop: Span }[] = [];
    const first = corner[axis] - Math.ceil(corner[axis] / periods[axis]) * periods[axis];
    for (let start = first; start < size[axis]; start += piece[axis]) {
      const at = Math.max(start, 0);
      spans.push({ at, crop: [at - start, Math.min(start + piece[axis], size[axis]) - at] });
    }
    return spans;
  });
  return rows.flatMap((row) =>
    columns.map((column) => ({
      gid: pictures.gidOf(path, [column.crop, row.crop]),
      ...{ x: column.at, y: row.at, width: column.crop[1], height: row.crop[1] },
    })),
  );
}

/** Its layer, if it has an image. */
export function backgroundOf(level: JsonNode, pictures: Pictures): object[] {
  const [path, place] = [level.at('bgRelPath'), level.at('__bgPos')];
  if (!path.isPresent || !place.isPresent) return [];
  const [image, [x, y], [scaleX, scaleY]] = [
    asImage(path.file()),
    place.at('topLeftPx').pair(),
    place.at('scale').pair(),
  ];
  const cropAt = (index: number): number => place.at('cropRect').at(index).number(undefined, 0);
  const crop = onAxes((axis): Span => [cropAt(axis), cropAt(axis + 2)]);
  const objects =
    level.at('bgPos').value === 'Repeat'
      ? piecesOf(level, image, crop, [x, y], pictures)
      : [{ gid: pictures.gidOf(image, crop), x, y, width: crop[0][1] * scaleX, height: crop[1][1] * scaleY }];
  const named = objects.map((object) => ({ name: backgroundName, ...object }));
  return [{ type: 'objectgroup', name: backgroundName, objects: named }];
}

/** By the modes that keep a tile's proportions: its scale, given those that would fill each side of the box. */
const scalings = new Map<unknown, (...fills: number[]) => number>([
  ['FitInside', Math.min],
  ['Cover', Math.max],
  ['FullSizeCropped', () => 1],
  ['FullSizeUncropped', () => 1],
]);

/** The `gid` of an entity's tile, and unless that fills the entity's box, the `picture`'s place from its centre. */
export function lookOf(
  entity: JsonNode,
  definition: JsonNode,
  image: string,
  layerScale: number,
  pictures: Pictures,
): object {
  const [mode, pivot] = [definition.at('tileRenderMode').value, entity.at('__pivot').pair()];
  const box = onAxes((axis) => entity.at(axis ? 'height' : 'width').number(undefined, 0));
  const read = (key: string, least: number): number => entity.at('__tile').at(key).number(undefined, least);
  const tile: Area = [
    [read('x', 0), read('w', 1)],
    [read('y', 0), read('h', 1)],
  ];
  const isExact = box.includes(0) || (box[0] === tile[0][1] && box[1] === tile[1][1]);
  if (!isExact && (mode === 'Repeat' || mode === 'NineSlice')) {
    // From the top, clockwise.
    const side = (index: number): number =>
      mode === 'Repeat' ? 0 : definition.at('nineSliceBorders').at(index).number(0, 0);
    const size = onAxes((axis) => Math.ceil(box[axis]));
    const path = pictures.repeated(entity, image, tile, size, [
      [side(3), side(1)],
      [side(0), side(2)],
    ]);
    return {
      gid: pictures.gidOf(
        path,
        onAxes((axis): Span => [0, size[axis]]),
      ),
    };
  }
  const scale = scalings.get(mode)?.(...onAxes((axis) => box[axis] / tile[axis][1]));
  if (isExact || scale === undefined) return { gid: pictures.gidOf(image, tile) };
  // The tile's pivot lies on the box's.
  const shown = onAxes((axis) =>
    Math.min(tile[axis][1] * scale, mode === 'FullSizeUncropped' ? Infinity : box[axis]),
  );
  const crop = onAxes((axis): Span => {
    const [start, length] = tile[axis];
    const kept = Math.min(shown[axis] / scale, length);
    return [start + (length - kept) * Math.min(Math.max(pivot[axis], 0), 1), kept];
  });
  const place = onAxes((axis): Span => [
    ((box[axis] - shown[axis]) * pivot[axis] - box[axis] / 2) * layerScale,
    shown[axis] * layerScale,
  ]);
  return { gid: pictures.gidOf(image, crop), picture: rectangleOf(place) };
}
