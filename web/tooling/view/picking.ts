// What each entity of a scene covers, for picking and outlines.

import {
  FootprintAt,
  footprintBytes,
  footprintLooks,
  textAligns,
  textBaselines,
} from '../../bridge/layout.js';
import type { Rectangle } from '../../runtime/objects/bounds.js';
import type { TileMapMethods } from '../../modules/generated/declarations.js';
import type { Point } from '../../runtime/components/vector.js';
import type { Pose, Tree } from '../tree.js';

export interface Footprint {
  readonly id: number;
  /** `nothing` stands for an entity that shows nothing which can be measured. */
  readonly look: (typeof footprintLooks)[number];
  readonly pose: Pose;
  /** The bounds, in the entity's own space. */
  readonly box: Rectangle;
}

type TextFields = Record<'text' | 'font', string> &
  Record<'size' | 'width' | 'lineHeight', number> & {
    bold: boolean;
    align: (typeof textAligns)[number];
    baseline: (typeof textBaselines)[number];
  };

let measurer: OffscreenCanvasRenderingContext2D | null | undefined;

function boxOfText(tree: Tree, id: number): Rectangle | undefined {
  const text = tree.component(id, tree.runtime.types.builtIn('Text'))?.object as TextFields | undefined;
  const context = (measurer ??= new OffscreenCanvas(1, 1).getContext('2d'));
  if (!text || !context) return undefined;
  context.font = `${text.bold ? 'bold ' : ''}${text.size}px ${text.font}`;
  const widths = text.text.split('\n').map((line) => context.measureText(line).width);
  const wrap = text.width > 0 ? text.width : Infinity;
  const lines = widths.reduce((count, each) => count + Math.max(1, Math.ceil(each / wrap)), 0);
  const width = Math.min(
    wrap,
    widths.reduce((a, b) => Math.max(a, b), text.size),
  );
  const height = lines * text.size * text.lineHeight;
  const x = (-width * textAligns.indexOf(text.align)) / 2;
  return { x, y: (-height * textBaselines.indexOf(text.baseline)) / 2, width, height };
}

/**
 * The footprints of the visible entities, in drawing order. `wants` filters them before they are made, which
 * saves time.
 */
export function footprintsIn(
  tree: Tree,
  scene: number,
  wants: (id: number, look: Footprint['look']) => boolean = () => true,
): Footprint[] {
  const { core, heap } = tree.runtime;
  const found: Footprint[] = [];
  let at = core.listFootprints(scene);
  const read = (offset: number): number => heap.double(at + offset);
  for (; read(FootprintAt.id) !== 0; at += footprintBytes) {
    const [id, look] = [read(FootprintAt.id), footprintLooks[read(FootprintAt.look)] ?? 'nothing'];
    if (!wants(id, look)) continue;
    const pose = {
      x: read(FootprintAt.x),
      y: read(FootprintAt.y),
      rotation: read(FootprintAt.rotation),
      scaleX: read(FootprintAt.scaleX),
      scaleY: read(FootprintAt.scaleY),
    };
    const box = (look === 'text' ? boxOfText(tree, id) : undefined) ?? {
      x: read(FootprintAt.left),
      y: read(FootprintAt.top),
      width: read(FootprintAt.width),
      height: read(FootprintAt.height),
    };
    found.push({ id, look, pose, box });
  }
  return found;
}

export function turned({ x, y }: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** A footprint's corners in the world, clockwise from the top left. */
export function cornersOf({ pose, box }: Pick<Footprint, 'pose' | 'box'>): Point[] {
  const [left, top, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height];
  const [cos, sin] = [Math.cos(pose.rotation), Math.sin(pose.rotation)];
  const corner = (x: number, y: number): Point => ({
    x: pose.x + x * pose.scaleX * cos - y * pose.scaleY * sin,
    y: pose.y + x * pose.scaleX * sin + y * pose.scaleY * cos,
  });
  return [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
}

export function boundsOf(points: Iterable<Point>): Rectangle | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points)
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  return left > right ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
}

function covers(tree: Tree, { id, look, pose, box }: Footprint, point: Point, reach: number): boolean {
  const offset = turned({ x: point.x - pose.x, y: point.y - pose.y }, -pose.rotation);
  if (look === 'tiles') {
    const tiles = tree.component(id, tree.runtime.types.builtIn('TileMap'))?.object as
      TileMapMethods | undefined;
    const cell = tiles?.cellAt(point);
    return !!cell && tiles?.getTile(cell.x, cell.y) !== 0;
  }
  const [x, y] = [offset.x / pose.scaleX, offset.y / pose.scaleY];
  if (x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height) return true;
  const size = Math.max(Math.abs(box.width * pose.scaleX), Math.abs(box.height * pose.scaleY));
  return size < 2 * reach && Math.hypot(offset.x, offset.y) <= reach;
}

/**
 * The entities under a point, topmost first. One that is tiny or shows nothing is hit within `reach` of its
 * position.
 */
export function entitiesAt(tree: Tree, scene: number, point: Point, reach: number): number[] {
  const hits = footprintsIn(tree, scene).filter((footprint) => covers(tree, footprint, point, reach));
  return hits.map(({ id }) => id).reverse();
}

/**
 * The entities that overlap an area. A far larger one, such as a tile map or a sky, counts only if it is
 * wholly inside.
 */
export function entitiesIn(tree: Tree, scene: number, area: Rectangle): number[] {
  const isCaught = (footprint: Footprint): boolean => {
    const { x, y, width, height } = boundsOf(cornersOf(footprint)) ?? footprint.box;
    const [right, bottom] = [area.x + area.width, area.y + area.height];
    if (footprint.look === 'tiles' || (width > area.width && height > area.height))
      return x >= area.x && y >= area.y && x + width <= right && y + height <= bottom;
    return x <= right && y <= bottom && x + width >= area.x && y + height >= area.y;
  };
  return footprintsIn(tree, scene)
    .filter(isCaught)
    .map(({ id }) => id);
}
