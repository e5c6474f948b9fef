// The figure of a box of the interface. Layout decides where it lies, so it is measured after each change.

import type { Point, Rectangle } from '../../../index.js';
import { footprintsIn } from '../../../tooling/view/picking.js';
import { boxHandles, pointOn, sizeText } from './box-handles.js';
import { roundTo, type Drawing, type Write } from './figure.js';
import {
  boxAround,
  centreOf,
  clean,
  determinantOf,
  fromSpace,
  intoSpace,
  minus,
  pairOf,
  plus,
  pointOf,
  spaceOf,
  worldSpace,
  zero,
  type Pair,
  type Space,
} from './space.js';
import type { BoxFields } from './stored-fields.js';
import { fieldsOf, type NodeIn, type Subject } from './subject.js';

const parentOf = ({ tree, id }: NodeIn): NodeIn => ({ tree, id: tree.parent(id) ?? 0 });

/** The upright rectangle around a box, if the entity is one and shows. */
export function screenBoxOf(node: NodeIn): Rectangle | undefined {
  const { tree, id } = node;
  if (!fieldsOf(node, 'Box')) return undefined;
  return footprintsIn(tree, tree.closest(id, 'scene') ?? 0, (each) => each === id)[0]?.box;
}

/** How a box is turned and scaled, by its own Transform and those of the boxes around it. */
function axesOf(node: NodeIn): Space {
  if (!fieldsOf(node, 'Box')) return worldSpace;
  const { rotation = 0, scale = [1, 1] } = fieldsOf(node, 'Transform') ?? {};
  const own = spaceOf({ ...zero, rotation, scaleX: scale[0], scaleY: scale[1] });
  const above = axesOf(parentOf(node));
  return { origin: zero, x: fromSpace(above, own.x), y: fromSpace(above, own.y) };
}

/** Its size before it is turned, from the rectangle around it. */
function sizeWithin({ width, height }: Rectangle, axes: Space, box: BoxFields): Pair | undefined {
  const absolute = ({ x, y }: Point): Point => ({ x: Math.abs(x), y: Math.abs(y) });
  const spans = { origin: zero, x: absolute(axes.x), y: absolute(axes.y) };
  if (Math.abs(determinantOf(spans)) > 1e-6) return pairOf(intoSpace(spans, { x: width, y: height }));
  // At 45° boxes of many sizes have the same rectangle around them.
  if (typeof box.width === 'number') return [box.width, (width - box.width * spans.x.x) / spans.y.x];
  if (typeof box.height === 'number') return [(width - box.height * spans.y.x) / spans.x.x, box.height];
  return undefined;
}

/** A length that is a percentage stays one. */
const lengthLike = (old: unknown, was: number, is: number): unknown =>
  typeof old === 'string' && old.endsWith('%') && was > 0
    ? `${roundTo((parseFloat(old) * is) / was, 0.1)}%`
    : clean(is);

export function interfaceDrawing(subject: Subject, fields: BoxFields): Drawing | undefined {
  const [around, axes] = [screenBoxOf(subject), axesOf(subject)];
  const size = around && determinantOf(axes) !== 0 && sizeWithin(around, axes, fields);
  if (!size || fields.anchor === 'fill') return undefined;
  const [space, box] = [{ ...axes, origin: centreOf(around) }, boxAround(zero, size)];
  const [parent, parentAxes] = [fieldsOf(parentOf(subject), 'Box'), axesOf(parentOf(subject))];
  const position = pointOf(fieldsOf(subject, 'Transform')?.position ?? [0, 0]);

  /** Gives the box that layout makes of it. */
  const layOut = (width: number, height: number, write: Write): Rectangle => {
    const [setsWidth, setsHeight] = [width !== box.width, height !== box.height];
    write('Box', {
      width: setsWidth ? lengthLike(fields.width, box.width, width) : fields.width,
      height: setsHeight ? lengthLike(fields.height, box.height, height) : fields.height,
      // Growing would take back the size that it is given.
      grow: parent && (parent.direction === 'row' ? setsWidth : setsHeight) ? 0 : fields.grow,
    });
    const now = screenBoxOf(subject) ?? around;
    const laidOut = sizeWithin(now, axes, fieldsOf(subject, 'Box') ?? fields) ?? size;
    return boxAround(intoSpace(space, centreOf(now)), laidOut);
  };

  const resizeFree = (wanted: Rectangle, write: Write, side: Point): string => {
    write('Transform', { position: [position.x, position.y] });
    const got = layOut(wanted.width, wanted.height, write);
    const held = { x: -side.x, y: -side.y };
    const slip = minus(pointOn(wanted, held), pointOn(got, held));
    const shift = pointOf(pairOf(intoSpace(parentAxes, fromSpace(axes, slip))));
    // Layout is in single precision.
    if (Math.hypot(shift.x, shift.y) > 0.01) write('Transform', { position: pairOf(plus(position, shift)) });
    return sizeText(got);
  };

  /** Among its siblings it is not shifted. If it is centred, it must grow twice as fast for its side to keep up. */
  const resizeInFlow = (wanted: Rectangle, write: Write, side: Point): string => {
    const got = layOut(wanted.width, wanted.height, write);
    const lengthOn = (axis: 'x' | 'y', extent: 'width' | 'height'): number => {
      const growth = wanted[extent] - box[extent];
      const isCentred = side[axis] !== 0 && Math.abs(centreOf(got)[axis]) < Math.abs(growth) / 4;
      const wasAskedCentred = Math.abs(centreOf(wanted)[axis]) < 1e-6;
      return Math.max(1, wanted[extent] + (isCentred && !wasAskedCentred ? growth : 0));
    };
    return sizeText(layOut(lengthOn('x', 'width'), lengthOn('y', 'height'), write));
  };

  return boxHandles(space, box, { resize: parent && fields.anchor === 'none' ? resizeInFlow : resizeFree });
}
