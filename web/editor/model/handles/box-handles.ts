// The handles on the corners and sides of a rectangle.

import type { Point, Rectangle } from '../../../index.js';
import { pointIn, roundLength, shown, type Drawing, type Handle, type Pull, type Write } from './figure.js';
import { centreOf, clean, fromSpace, intoSpace, isUpright, minus, type Space } from './space.js';

/** Each is -1, 0 or 1 along both axes. Corners come first. */
const sides: Readonly<Record<string, Point>> = {
  'Bottom right corner': { x: 1, y: 1 },
  'Top left corner': { x: -1, y: -1 },
  'Top right corner': { x: 1, y: -1 },
  'Bottom left corner': { x: -1, y: 1 },
  'Right side': { x: 1, y: 0 },
  'Left side': { x: -1, y: 0 },
  'Bottom side': { x: 0, y: 1 },
  'Top side': { x: 0, y: -1 },
};

export const sizeText = ({ width, height }: Rectangle): string => `${shown(width)} × ${shown(height)}`;

export function pointOn(box: Rectangle, side: Point): Point {
  const { x, y } = centreOf(box);
  return { x: x + (side.x * box.width) / 2, y: y + (side.y * box.height) / 2 };
}

export function outlineOfBox(space: Space, box: Rectangle): Point[] {
  const [xs, ys] = [
    [-1, 1, 1, -1, -1],
    [-1, -1, 1, 1, -1],
  ];
  return xs.map((x, index) => fromSpace(space, pointOn(box, { x, y: ys[index] ?? 0 })));
}

/** The opposite side stays where it is, or else the centre does. */
function resized(space: Space, box: Rectangle, side: Point, pull: Pull): Rectangle {
  const held = pull.isFromCentre ? { x: 0, y: 0 } : { x: -side.x, y: -side.y };
  const fixed = pointOn(box, held);
  // The side of a box that is turned cannot lie on the grid, so its size snaps instead.
  const meetsGrid = pull.snaps && isUpright(space);
  const reach = minus(meetsGrid ? pointIn(space, pull) : intoSpace(space, pull.to), fixed);
  const lengthOn = (axis: 'x' | 'y', old: number): number => {
    if (side[axis] === 0) return old;
    const length = clean(reach[axis] * side[axis] * (pull.isFromCentre ? 2 : 1));
    return meetsGrid && length > 0 ? length : roundLength(length, space[axis], pull);
  };
  let [width, height] = [lengthOn('x', box.width), lengthOn('y', box.height)];
  if (pull.keepsRatio && box.width > 0 && box.height > 0) {
    const factor = Math.max(side.x ? width / box.width : 0, side.y ? height / box.height : 0);
    [width, height] = [clean(box.width * factor), clean(box.height * factor)];
  }
  return { x: fixed.x - (width * (held.x + 1)) / 2, y: fixed.y - (height * (held.y + 1)) / 2, width, height };
}

interface BoxOptions {
  /** Sets the fields for the new box, which is in the same space. It may give a readout of its own. */
  readonly resize: (box: Rectangle, write: Write, side: Point) => unknown;
  /** What holds whichever keys are down. */
  readonly always?: Pick<Pull, 'keepsRatio' | 'isFromCentre'>;
  readonly hasSide?: (side: Point) => boolean;
}

export function boxHandles(space: Space, box: Rectangle, { resize, always, hasSide }: BoxOptions): Drawing {
  const handles = Object.entries(sides)
    .filter(([, side]) => hasSide?.(side) ?? true)
    .map(([name, side]): Handle => ({
      name,
      kind: 'size',
      at: fromSpace(space, pointOn(box, side)),
      direction: minus(fromSpace(space, side), space.origin),
      drag(pull, write) {
        const next = resized(space, box, side, { ...pull, ...always });
        const text = resize(next, write, side);
        return typeof text === 'string' ? text : sizeText(next);
      },
    }));
  return { lines: [outlineOfBox(space, box)], handles };
}
