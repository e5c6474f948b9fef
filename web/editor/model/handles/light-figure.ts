import { degree, roundDegrees, type Drawing, type Handle } from './figure.js';
import { arcOf, radiusHandles } from './round-handles.js';
import { angleOf, determinantOf, fromSpace, intoSpace, minus, polar, zero } from './space.js';
import { fieldsOf, ownSpaceOf, parentSpaceOf, type Subject } from './subject.js';

export const maxLightRadius = 16_384;
/** Pixels of the screen from the end of a beam to the handle that turns it. */
const lead = 22;

/** The beam points along the entity's x axis, so this turns the entity. */
function directionHandle(subject: Subject, radius: number): Handle {
  const space = ownSpaceOf(subject);
  const rotation = fieldsOf(subject, 'Transform')?.rotation ?? 0;
  const handedness = Math.sign(determinantOf(parentSpaceOf(subject)));
  const beyond = (lead * subject.pixel) / Math.hypot(space.x.x, space.x.y);
  return {
    ...{ name: 'Direction', kind: 'angle', at: fromSpace(space, { x: radius + beyond, y: 0 }) },
    drag(pull, write) {
      const degrees = roundDegrees(angleOf(minus(pull.to, space.origin)), pull);
      const turned = rotation + (degrees * degree - angleOf(space.x)) * handedness;
      const own = Number((angleOf(polar(turned, 1)) / degree).toFixed(6));
      write('Transform', { rotation: own * degree + 0 });
      return `${degrees}°`;
    },
  };
}

export function lightDrawing(subject: Subject, { radius, cone }: { radius: number; cone: number }): Drawing {
  const space = ownSpaceOf(subject);
  const disc = radiusHandles(
    space,
    radius,
    (next, write) => write('Light', { radius: next }),
    maxLightRadius,
  );
  const edge = (name: string, side: number): Handle => ({
    ...{ name, kind: 'angle', at: fromSpace(space, polar((side * cone) / 2, radius)) },
    drag(pull, write) {
      const degrees = roundDegrees(2 * Math.abs(angleOf(intoSpace(space, pull.to))), pull);
      // The pointer could hardly meet a whole turn, and a cone of nothing gives no light.
      const kept = degrees > 352 ? 360 : degrees || (pull.snaps ? 15 : 1);
      write('Light', { cone: (kept / 180) * Math.PI });
      return `Cone ${kept}°`;
    },
  });
  if (cone >= 2 * Math.PI) return { ...disc, handles: [edge('Cone', 1), ...disc.handles] };
  const beam = [zero, ...arcOf(radius, -cone / 2, cone / 2), zero].map((point) => fromSpace(space, point));
  const direction = directionHandle(subject, radius);
  const reach = disc.handles.slice(0, 1);
  return {
    lines: [beam, [...reach, direction].map(({ at }) => at)],
    handles: [edge('Cone', 1), edge('Cone, other side', -1), ...reach, direction],
  };
}
