// The figures of what an entity draws.

import type { Rectangle } from '../../../index.js';
import { boundsOf } from '../../../tooling/view/picking.js';
import { boxHandles } from './box-handles.js';
import { roundLength, roundTo, shown, type Drawing, type Handle } from './figure.js';
import { pointHandles } from './point-handles.js';
import { radiusHandles } from './round-handles.js';
import { boxAround, fromSpace, intoSpace, pointOf, zero } from './space.js';
import { frameBoxOf, spriteBoxOf } from './sprite-frames.js';
import type { ShapeFields, SpriteFields } from './stored-fields.js';
import { fieldsOf, moverOf, ownSpaceOf, type Subject } from './subject.js';

/** A picture cannot be shifted from its entity, so the entity moves to keep the opposite side in place. */
function sizeHandles(subject: Subject, component: string, box: Rectangle): Drawing {
  const move = moverOf(subject);
  const [shareX, shareY] = [box.width ? -box.x / box.width : 0.5, box.height ? -box.y / box.height : 0.5];
  return boxHandles(ownSpaceOf(subject), box, {
    resize({ x, y, width, height }, write) {
      write(component, { size: [width, height] });
      move({ x: x + width * shareX, y: y + height * shareY }, write);
    },
  });
}

export function shapeDrawing(subject: Subject, { kind, size, radius, points }: ShapeFields) {
  const space = ownSpaceOf(subject);
  if (kind === 'point') return undefined;
  if (kind === 'circle')
    return radiusHandles(space, radius, (next, write) => write('Shape', { radius: next }));
  if (kind !== 'polygon' && kind !== 'line') return sizeHandles(subject, 'Shape', boxAround(zero, size));
  return pointHandles(space, {
    ...{ component: 'Shape', points: subject.pointsOf?.('Shape') ?? points, pixel: subject.pixel },
    ...{ isClosed: kind === 'polygon', least: kind === 'polygon' ? 3 : 2 },
  });
}

export function spriteDrawing(subject: Subject, sprite: SpriteFields) {
  const box = spriteBoxOf(subject.workbench, sprite);
  return box && sizeHandles(subject, 'Sprite', box);
}

/** What a Collider or an Occluder with no size of its own covers. */
export function visibleBoxOf(subject: Subject): Rectangle {
  const [sprite, shape] = [fieldsOf(subject, 'Sprite'), fieldsOf(subject, 'Shape')];
  const box = sprite && spriteBoxOf(subject.workbench, sprite);
  if (box || !shape) return box ?? boxAround(zero, [16, 16]);
  if (shape.kind === 'circle') return boxAround(zero, [2 * shape.radius, 2 * shape.radius]);
  const hasPoints = shape.kind === 'polygon' || shape.kind === 'line';
  return (hasPoints ? boundsOf(shape.points.map(pointOf)) : undefined) ?? boxAround(zero, shape.size);
}

type Borders = Readonly<Record<'left' | 'top' | 'right' | 'bottom', number>>;

const borderSides = [
  { field: 'left', opposite: 'right', axis: 'x', name: 'Left border' },
  { field: 'right', opposite: 'left', axis: 'x', name: 'Right border' },
  { field: 'top', opposite: 'bottom', axis: 'y', name: 'Top border' },
  { field: 'bottom', opposite: 'top', axis: 'y', name: 'Bottom border' },
] as const;

export function nineSliceDrawing(subject: Subject, borders: Borders): Drawing | undefined {
  const sprite = fieldsOf(subject, 'Sprite');
  const [box, frame] = [spriteBoxOf, frameBoxOf].map(
    (measure) => sprite && measure(subject.workbench, sprite),
  );
  if (!sprite || !box || !frame) return undefined;
  // Setting one border would switch off all four of the atlas's.
  const isPlainImage = /\.(png|jpe?g|gif|webp|avif|svg|bmp)$/i.test(sprite.image);
  if (!isPlainImage && Object.values(borders).every((width) => width === 0)) return undefined;
  const space = ownSpaceOf(subject);
  const parts = borderSides.map(({ field, opposite, axis, name }) => {
    const [extent, isFlipped] =
      axis === 'x' ? (['width', sprite.flipX] as const) : (['height', sprite.flipY] as const);
    const inward = (field === 'left' || field === 'top') === isFlipped ? -1 : 1;
    const edge = box[axis] + (inward < 0 ? box[extent] : 0);
    const across = (share: number) =>
      fromSpace(space, {
        ...{ x: box.x + box.width * share, y: box.y + box.height * share },
        [axis]: edge + inward * borders[field],
      });
    const handle: Handle = {
      ...{ name, kind: 'size', at: across(0.5), direction: space[axis] },
      drag(pull, write) {
        const wanted = roundTo((intoSpace(space, pull.to)[axis] - edge) * inward, 1);
        const width = Math.max(0, Math.min(frame[extent] - borders[opposite], wanted));
        write('NineSlice', { [field]: width });
        return `${name} ${width}`;
      },
    };
    return { line: [across(0), across(1)], handle };
  });
  return { lines: parts.map(({ line }) => line), handles: parts.map(({ handle }) => handle) };
}

/** The width at which a text wraps, if it does. */
export function wrapDrawing(component: string) {
  return (subject: Subject, { width, align }: { width: number; align: string }): Drawing | undefined => {
    if (width === 0) return undefined;
    const space = ownSpaceOf(subject);
    const shares = { left: [1], right: [-1] }[align] ?? [0.5, -0.5];
    const handles = shares.map((share): Handle => ({
      name: share > 0 ? 'Right margin' : 'Left margin',
      ...{ kind: 'size', at: fromSpace(space, { x: width * share, y: 0 }), direction: space.x },
      drag(pull, write) {
        const next = roundLength(intoSpace(space, pull.to).x / share, space.x, pull);
        write(component, { width: next });
        return `Width ${shown(next)}`;
      },
    }));
    return { lines: [[space.origin, ...handles.map(({ at }) => at)]], handles };
  };
}
