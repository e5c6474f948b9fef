// Circles, arcs and capsules, and the handles of a radius.

import type { Point, Rectangle } from '../../../index.js';
import { roundLength, shown, type Drawing, type Handle, type Write } from './figure.js';
import { centreOf, fromSpace, intoSpace, minus, plus, polar, type Space } from './space.js';

const stepsInCircle = 96;

/** The points of an arc about the origin, clockwise. */
export function arcOf(radius: number, from = 0, to = 2 * Math.PI): Point[] {
  const steps = Math.max(1, Math.ceil((stepsInCircle * (to - from)) / (2 * Math.PI)));
  return Array.from({ length: steps + 1 }, (_, step) => polar(from + ((to - from) * step) / steps, radius));
}

/** The capsule that fills a box. */
export function capsuleOf(box: Rectangle): Point[] {
  const radius = Math.min(box.width, box.height) / 2;
  const end = { x: box.width / 2 - radius, y: box.height / 2 - radius };
  const from = box.width > box.height ? -Math.PI / 2 : 0;
  const half = arcOf(radius, from, from + Math.PI).map((point) => plus(point, end));
  const centre = centreOf(box);
  const points = [...half.map((point) => plus(centre, point)), ...half.map((point) => minus(centre, point))];
  return [...points, ...points.slice(0, 1)];
}

const quarters = { Right: 0, Bottom: 0.5, Left: 1, Top: 1.5 };

/** A circle about the space's origin. */
export function radiusHandles(
  space: Space,
  radius: number,
  set: (radius: number, write: Write) => void,
  max = Infinity,
): Drawing {
  const handles = Object.entries(quarters).map(([name, halfTurns]): Handle => {
    const unit = polar(halfTurns * Math.PI, 1);
    const direction = minus(fromSpace(space, unit), space.origin);
    return {
      name: `${name} radius`,
      kind: 'radius',
      at: fromSpace(space, polar(halfTurns * Math.PI, radius)),
      direction,
      drag(pull, write) {
        const { x, y } = intoSpace(space, pull.to);
        const next = Math.min(max, roundLength(x * unit.x + y * unit.y, direction, pull));
        set(next, write);
        return `Radius ${shown(next)}`;
      },
    };
  });
  return { lines: [arcOf(radius).map((point) => fromSpace(space, point))], handles };
}
