// The handles of a list of points, and of a single one.

import type { Point } from '../../../index.js';
import { pointIn, pointText, type Drawing, type Handle, type Write } from './figure.js';
import { fromSpace, lengthOf, minus, pairOf, plus, pointOf, times, type Pair, type Space } from './space.js';

/** How far past the end of an open line, in pixels of the screen, its next point is offered. */
const lead = 28;

export function anchorHandle(
  name: string,
  space: Space,
  point: Point,
  set: (point: Point, write: Write) => void,
): Handle {
  return {
    name,
    kind: 'anchor',
    at: fromSpace(space, point),
    drag(pull, write) {
      const next = pointIn(space, pull);
      set(next, write);
      return pointText(next);
    },
  };
}

interface Path {
  readonly component: string;
  readonly points: readonly Pair[];
  readonly isClosed: boolean;
  /** The fewest points that it can have. */
  readonly least: number;
  /** The size of a pixel of the screen, in the world. */
  readonly pixel: number;
}

export function pointHandles(space: Space, { component, points, isClosed, least, pixel }: Path): Drawing {
  const places = points.map((point) => fromSpace(space, pointOf(point)));
  const splicing =
    (index: number, replaced: number): Handle['drag'] =>
    (pull, write) => {
      const next = pointIn(space, pull);
      write(component, { points: points.toSpliced(index, replaced, pairOf(next)) });
      return pointText(next);
    };
  const corners = places.map((at, index): Handle => ({
    ...{ name: `Point ${index}`, kind: 'point', at, index, drag: splicing(index, 1) },
    remove(write) {
      if (points.length <= least)
        throw new Error(`This ${component} needs at least ${least === 1 ? 'one point' : `${least} points`}.`);
      write(component, { points: points.toSpliced(index, 1) });
    },
  }));
  const inserting = (name: string, index: number, at: Point): Handle => ({
    ...{ name, kind: 'insert', at, index },
    drag: splicing(index, 0),
  });
  const closes = isClosed && places.length > 2;
  const line = closes ? [...places, ...places.slice(0, 1)] : places;
  const between = line
    .slice(1)
    .map((end, index) =>
      inserting(`Add a point after ${index}`, index + 1, times(plus(line[index] ?? end, end), 0.5)),
    );
  const last = places.at(-1) ?? space.origin;
  const heading = minus(last, places.at(-2) ?? last);
  // With no way to go on in, it is put up and to the right, clear of the gizmo's arms.
  const onward = lengthOf(heading) > 0 ? times(heading, 1 / lengthOf(heading)) : { x: 0.8, y: -0.8 };
  const end = inserting('Add a point at the end', points.length, plus(last, times(onward, lead * pixel)));
  return { lines: [line], handles: [...corners, ...(closes ? [] : [end]), ...between] };
}
