// The figures of colliders, occluders, joints and waypoints.

import type { Point, Rectangle } from '../../../index.js';
import { referenceIn } from '../../../tooling/document/records.js';
import { boxHandles } from './box-handles.js';
import { degree, roundDegrees, together, type Drawing, type Handle, type Write } from './figure.js';
import { visibleBoxOf } from './picture-figures.js';
import { anchorHandle, pointHandles } from './point-handles.js';
import { capsuleOf, radiusHandles } from './round-handles.js';
import {
  angleOf,
  boxAround,
  centreOf,
  determinantOf,
  fromSpace,
  intoSpace,
  lengthOf,
  minus,
  pairOf,
  plus,
  pointOf,
  polar,
  shifted,
  spaceOf,
  times,
  worldSpace,
  zero,
  type Pair,
} from './space.js';
import type { ColliderFields } from './stored-fields.js';
import { fieldsOf, ownSpaceOf, parentSpaceOf, type Subject } from './subject.js';

/** The box of a box, circle or capsule before its offset, by the rules of the engine's `CollisionShape::of`. */
function boxOfCollider(subject: Subject, { shape, size, radius }: ColliderFields): Rectangle {
  const visible = visibleBoxOf(subject);
  const [width, height] = [size[0] || visible.width, size[1] || visible.height];
  const centre = { x: size[0] ? 0 : centreOf(visible).x, y: size[1] ? 0 : centreOf(visible).y };
  if (shape === 'box') return boxAround(centre, [width, height]);
  const across = radius > 0 ? 2 * radius : Math.min(width, height);
  const span = shape === 'circle' ? across : Math.max(width, height, across);
  const follows = (isAlong: boolean): boolean => radius === 0 || (span > across && isAlong);
  const isWide = width > height;
  return boxAround(
    { x: follows(isWide) ? centre.x : 0, y: follows(!isWide) ? centre.y : 0 },
    isWide ? [span, across] : [across, span],
  );
}

function solidDrawing(subject: Subject, component: string, fields: ColliderFields): Drawing {
  const { shape, points } = fields;
  const [space, offset] = [ownSpaceOf(subject), pointOf(fields.offset)];
  if (shape === 'polygon' || shape === 'chain') {
    const isClosed = shape === 'polygon';
    const least = isClosed && component === 'Collider' ? 3 : 2;
    return pointHandles(shifted(space, offset), { component, points, isClosed, least, pixel: subject.pixel });
  }
  const own = boxOfCollider(subject, fields);
  const centre = plus(centreOf(own), offset);
  const mover = anchorHandle('Centre', space, centre, (to, write) =>
    write(component, { offset: pairOf(minus(to, centreOf(own))) }),
  );
  // With a size or a radius of its own it no longer follows the sprite's origin, so the offset takes that over.
  const { lines, handles } =
    shape === 'circle'
      ? radiusHandles(shifted(space, centre), own.width / 2, (radius, write) =>
          write(component, { radius, offset: pairOf(centre) }),
        )
      : boxHandles(space, boxAround(centre, [own.width, own.height]), {
          resize: (box, write) =>
            write(component, {
              ...{ size: [box.width, box.height], offset: pairOf(centreOf(box)) },
              ...(shape === 'capsule' && { radius: 0 }),
            }),
        });
  if (shape === 'box' || component !== 'Collider') return { lines, handles: [...handles, mover] };
  // Physics keeps the ends round, however the entity is stretched.
  const pose = subject.tree.worldPose(subject.id);
  const unscaled = spaceOf({ ...pose, ...mover.at, scaleX: 1, scaleY: 1 });
  const stretched = boxAround(zero, [Math.abs(own.width * pose.scaleX), Math.abs(own.height * pose.scaleY)]);
  const outline = capsuleOf(stretched).map((point) => fromSpace(unscaled, point));
  return { lines: [outline], handles: [...handles, mover] };
}

export function colliderDrawing(subject: Subject, fields: ColliderFields): Drawing {
  const own = subject.pointsOf?.('Collider') ?? fields.points;
  const points = own.length > 0 ? own : (fieldsOf(subject, 'Shape')?.points ?? []);
  return solidDrawing(subject, 'Collider', { ...fields, points });
}

/** None while it takes its shape from something that has handles of its own. */
export function occluderDrawing(subject: Subject, fields: Omit<ColliderFields, 'shape'>) {
  const { points, radius, size } = fields;
  const hasOwnShape = points.length > 0 || radius > 0 || size[0] > 0 || size[1] > 0;
  if (!hasOwnShape && ['Collider', 'Shape', 'TileMap'].some((name) => fieldsOf(subject, name)))
    return undefined;
  const shape = points.length > 0 ? 'polygon' : radius > 0 ? 'circle' : 'box';
  return solidDrawing(subject, 'Occluder', { ...fields, shape });
}

interface JointFields {
  readonly type: string;
  readonly other: unknown;
  readonly anchor: Pair;
  readonly target: Pair;
  readonly axis: Pair;
}

/** Pixels of the screen from an anchor to the handle of its axis, which is past the gizmo's arms. */
const axisLength = 100;

export function jointDrawing(subject: Subject, joint: JointFields): Drawing {
  const { tree, pixel } = subject;
  const space = ownSpaceOf(subject);
  const setting = (field: string) => (to: Point, write: Write) => write('Joint', { [field]: pairOf(to) });
  const anchor = anchorHandle('Anchor', space, pointOf(joint.anchor), setting('anchor'));
  const alone = { lines: [], handles: [anchor] };
  if (joint.type === 'distance' || joint.type === 'mouse') {
    const other = referenceIn(joint.other) ?? 0;
    const far = tree.kind(other) === 'entity' ? spaceOf(tree.worldPose(other)) : worldSpace;
    if (determinantOf(far) === 0) return alone;
    const target = anchorHandle('Target', far, pointOf(joint.target), setting('target'));
    return { lines: [[anchor.at, target.at]], handles: [target, anchor] };
  }
  if (joint.type !== 'prismatic' && joint.type !== 'wheel') return alone;
  const about = { ...space, origin: anchor.at };
  const reach = polar(angleOf(minus(fromSpace(about, pointOf(joint.axis)), anchor.at)), axisLength * pixel);
  const axis: Handle = {
    ...{ name: 'Axis', kind: 'angle', at: plus(anchor.at, reach) },
    drag(pull, write) {
      const degrees = roundDegrees(angleOf(minus(pull.to, anchor.at)), pull);
      const along = intoSpace(about, plus(anchor.at, polar(degrees * degree, 1)));
      write('Joint', { axis: pairOf(times(along, 1 / lengthOf(along))) });
      return `${degrees}°`;
    },
  };
  return together(alone, { lines: [[minus(anchor.at, reach), axis.at]], handles: [axis] });
}

/** None if another entity's Shape gives the points: that has the handles. */
export function waypointsDrawing(
  subject: Subject,
  { points, path, route }: { points: readonly Pair[]; path: unknown; route: string },
): Drawing | undefined {
  if (fieldsOf({ tree: subject.tree, id: referenceIn(path) ?? 0 }, 'Shape')) return undefined;
  const space = parentSpaceOf(subject);
  const shared = { component: 'Waypoints', isClosed: route === 'loop', least: 1, pixel: subject.pixel };
  if (points.length > 0) return pointHandles(space, { ...shared, points });
  // A new route starts where the entity is.
  const start = pairOf(intoSpace(space, ownSpaceOf(subject).origin));
  const { handles } = pointHandles(space, { ...shared, points: [start] });
  return { lines: [], handles: handles.filter(({ kind }) => kind === 'insert') };
}
