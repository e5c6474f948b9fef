// What is drawn over the scene while painting: the map's cells, and what a press would do.

import type { Point, Rectangle } from '../../../index.js';
import { boundsOf } from '../../../tooling/view/picking.js';
import { settings } from '../../model/state.js';
import { mapUnderBrush, paintOf, terrainOf } from '../../model/tiles/brush.js';
import { cellAt, centreOf, rowOf, type PaintedMap, type TilePicture } from '../../model/tiles/painted-map.js';
import { cellsIn, gidAt } from '../../model/tiles/stamps.js';
import type { Aim } from '../../model/tiles/strokes.js';
import { toPanel, toWorld, view, viewSize } from '../../model/view.js';
import { drawPicture } from './pictures.js';

type Context = CanvasRenderingContext2D;

const colors = {
  paint: '#ffffff',
  erase: '#ff6b7a',
  pick: '#6cc2ff',
  grid: '#9aa6c238',
  border: '#9aa6c2b0',
};
/** Cells smaller than this, in pixels, would be a haze. */
const minCellPixels = 6;
/** More tiles or outlines than this would slow the pointer down. */
const maxDrawnCells = 4096;
const maxOutlinedCells = 2048;

/** The box of the cells that the scene view shows. */
export function shownCells(map: PaintedMap): Rectangle {
  const { width, height } = viewSize();
  const corners = [0, width].flatMap((x) => [0, height].map((y) => cellAt(map, toWorld({ x, y }))));
  const box = boundsOf(corners) ?? { x: 0, y: 0, width: 0, height: 0 };
  return { ...box, width: box.width + 1, height: box.height + 1 };
}

/** The outlines of so many tiles' colliders would hide the tiles, and slow a stroke down. */
export function isPaintingFromAfar(): boolean {
  const map = mapUnderBrush();
  const { width = 0, height = 0 } = map ? shownCells(map) : {};
  return width * height > maxOutlinedCells;
}

/** From the entity's pixels to the panel's. */
function matrixOf({ tree, id }: PaintedMap): DOMMatrix {
  const [pose, { zoom }] = [tree.worldPose(id), view.get()];
  const { x, y } = toPanel(pose);
  return new DOMMatrix()
    .translate(x, y)
    .rotate((pose.rotation * 180) / Math.PI)
    .scale(pose.scaleX * zoom, pose.scaleY * zoom);
}

/** Where the top left corner of a cell is in the panel, on a grid of straight rows. */
function latticeOf(map: PaintedMap): (x: number, y: number) => [number, number] {
  const at = (x: number, y: number): Point => toPanel(centreOf(map, { x, y }));
  const [first, right, below] = [at(0, 0), at(1, 0), at(0, 1)];
  const along = (axis: 'x' | 'y', x: number, y: number): number =>
    Math.round(
      first[axis] + (x - 0.5) * (right[axis] - first[axis]) + (y - 0.5) * (below[axis] - first[axis]),
    ) + 0.5;
  return (x, y) => [along('x', x, y), along('y', x, y)];
}

function traceCorners(context: Context, corners: readonly (readonly [number, number])[]): void {
  context.moveTo(...(corners.at(-1) ?? [0, 0]));
  for (const corner of corners) context.lineTo(...corner);
}

/** A staggered area has no straight sides, so each of its cells is traced while they are few. */
function traceArea(context: Context, map: PaintedMap, area: Rectangle): void {
  const { x, y, width, height } = area;
  context.beginPath();
  if (!map.layout?.isStaggered) {
    const at = latticeOf(map);
    traceCorners(context, [at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height)]);
    return;
  }
  const [{ a, b, c, d }, { outline }] = [matrixOf(map), map.layout];
  const centre = (cell: Point): Point => toPanel(centreOf(map, cell));
  if (width * height > maxDrawnCells) {
    const corners = [
      { x, y },
      { x: x + width - 1, y },
      { x: x + width - 1, y: y + height - 1 },
      { x, y: y + height - 1 },
    ];
    traceCorners(
      context,
      corners.map(centre).map((point) => [point.x, point.y]),
    );
    return;
  }
  for (const point of cellsIn(area).map(centre))
    traceCorners(
      context,
      outline.map(([u, v]) => [point.x + a * u + c * v, point.y + b * u + d * v]),
    );
}

function drawGrid(context: Context, map: PaintedMap): void {
  const { x, y, width, height } = shownCells(map);
  const size = viewSize();
  if (size.width * size.height < width * height * minCellPixels ** 2) return;
  if (map.layout?.isStaggered) {
    if ((width + 2) * (height + 2) > maxDrawnCells) return;
    traceArea(context, map, { x: x - 1, y: y - 1, width: width + 2, height: height + 2 });
  } else {
    const at = latticeOf(map);
    const line = (from: [number, number], to: [number, number]): void => {
      context.moveTo(...from);
      context.lineTo(...to);
    };
    context.beginPath();
    for (let column = x; column <= x + width; column++) line(at(column, y), at(column, y + height));
    for (let row = y; row <= y + height; row++) line(at(x, row), at(x + width, row));
  }
  Object.assign(context, { strokeStyle: colors.grid, lineWidth: 1 }).stroke();
}

function drawTiles(context: Context, map: PaintedMap, area: Rectangle): void {
  const paint = paintOf(map);
  const stamp = 'gids' in paint ? paint : { width: 1, gids: terrainOf(map, paint)?.tiles.slice(0, 1) ?? [] };
  const cells = cellsIn(area).map((cell) => [cell.x, cell.y, gidAt(stamp, area, cell)]);
  const quads = JSON.parse(map.tree.runtime.core.placeTiles(rowOf(map), JSON.stringify(cells))) as [
    TilePicture,
    number[],
  ][];
  const toDevice = context.getTransform().multiply(matrixOf(map));
  context.save();
  Object.assign(context, { globalAlpha: 0.7, imageSmoothingEnabled: false });
  for (const [picture, placement] of quads) {
    context.setTransform(toDevice.multiply(new DOMMatrix(placement)));
    drawPicture(context, map, picture, [0, 0, 1, 1]);
  }
  context.restore();
}

function clear(context: Context): void {
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineCap = 'square';
}

/** The map's cells, and its border if it has a size. */
export function drawCells(context: Context, map: PaintedMap): void {
  clear(context);
  if (settings.get().showsGrid) drawGrid(context, map);
  const { width = 0, height = 0, isStaggered } = map.layout ?? {};
  if (width === 0 || height === 0 || isStaggered) return;
  traceArea(context, map, { x: 0, y: 0, width, height });
  Object.assign(context, { strokeStyle: colors.border, lineWidth: 1 }).stroke();
}

/** `showsTiles` is false where the map shows what is painted already. */
export function drawGhost(
  context: Context,
  map: PaintedMap,
  aim: Aim | undefined,
  showsTiles: boolean,
): void {
  clear(context);
  if (!aim) return;
  const { area, action } = aim;
  const hasGhost = action === 'paint' && area.width * area.height <= maxDrawnCells;
  if (hasGhost && showsTiles) drawTiles(context, map, area);
  traceArea(context, map, area);
  if (!hasGhost) Object.assign(context, { fillStyle: `${colors[action]}40` }).fill();
  Object.assign(context, { strokeStyle: '#00000080', lineWidth: 3 }).stroke();
  Object.assign(context, { strokeStyle: colors[action], lineWidth: 1 }).stroke();
}
