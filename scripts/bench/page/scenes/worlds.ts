// The content of the scenes, the same for every contender.

import type { Setting } from '../../scenes.js';
import { tileColumns } from '../art.js';
import { seededRandom, type Point } from '../stage.js';

/** Tiled's gids, row by row, for three layers that fill all, 30% and 10% of their cells. */
export function mapLayers({ count }: Setting): number[][] {
  const random = seededRandom();
  return [1, 0.3, 0.1].map((share, layer) =>
    Array.from({ length: count * count }, () =>
      random() < share ? 1 + layer * tileColumns + Math.floor(random() * tileColumns) : 0,
    ),
  );
}

/** Whole-pixel centres over an area of `views` canvases each way. */
export function scatter({ count, size }: Setting, views: number): Point[] {
  const random = seededRandom();
  const below = (limit: number): number => Math.floor(random() * limit * views);
  return Array.from({ length: count }, () => ({ x: below(size[0]), y: below(size[1]) }));
}

/** How far the view of the still scene strays, in pixels. */
export const sway = 8;

/** The test by which an author culls in an engine that does not. `view` is the top left corner. */
export function isInView(x: number, y: number, view: Point, { size, side }: Setting): boolean {
  const half = side / 2;
  return x + half > view.x && x - half < view.x + size[0] && y + half > view.y && y - half < view.y + size[1];
}

/** What each update hook adds to its position in a tick. */
export const stride = { x: 0.5, y: 0.25 } as const;

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** In pixels, with y down. The solvers that want metres have a box's side to each. */
export const pit = {
  gravity: 500,
  friction: 0.4,
  width: 800,
  floor: 600,
  walls: [
    { x: 400, y: 650, width: 1000, height: 100 },
    { x: -50, y: 0, width: 100, height: 1200 },
    { x: 850, y: 0, width: 100, height: 1200 },
  ] as readonly Box[],
} as const;

/** Loose rows above the floor. Each is shifted, since a solver that is exact would leave upright columns standing. */
export function fallingBoxes({ count, side }: Setting): Box[] {
  const random = seededRandom();
  return Array.from({ length: count }, (_, index) => ({
    x: 12 + (((index % 32) * 24 + Math.floor(index / 32) * 6) % 768) + random() * 7,
    y: pit.floor - 40 - Math.floor(index / 32) * 22,
    width: side,
    height: side,
  }));
}
