// The figures of cameras and scenes.

import type { Rectangle } from '../../../index.js';
import { boundsOf } from '../../../tooling/view/picking.js';
import { boxHandles, outlineOfBox } from './box-handles.js';
import { roundTo, type Drawing } from './figure.js';
import { boxAround, pairOf, spaceOf, worldSpace, zero, type Pair } from './space.js';
import type { Subject } from './subject.js';

interface Bounds {
  readonly boundsOrigin: Pair;
  readonly boundsSize: Pair;
}

interface CameraFields extends Bounds {
  readonly size: Pair;
  readonly zoom: number;
  readonly deadZone: Pair;
}

const lensOf = ({ tree, id }: Subject) => spaceOf({ ...tree.worldPose(id), scaleX: 1, scaleY: 1 });
const viewOf = ({ size: [width, height], zoom }: CameraFields) =>
  boxAround(zero, [width / zoom, height / zoom]);

/** Its size is that of the picture that it makes, so showing more of the world changes its zoom. */
export function viewDrawing(subject: Subject, camera: CameraFields): Drawing {
  return boxHandles(lensOf(subject), viewOf(camera), {
    always: { keepsRatio: true, isFromCentre: true },
    hasSide: ({ x, y }) => x !== 0 && y !== 0,
    resize({ width }, write) {
      const zoom = Math.min(1e4, Math.max(0.01, roundTo(camera.size[0] / width, 0.01)));
      write('Camera', { zoom });
      return `Zoom ${zoom}`;
    },
  });
}

/** An axis with a size of 0 is free. It is drawn as `fallback` has it, and stays free until its own sides are dragged. */
function boundsHandles(
  component: string,
  { boundsOrigin, boundsSize }: Bounds,
  fallback: Rectangle,
): Drawing {
  const [hasX, hasY] = [boundsSize[0] > 0, boundsSize[1] > 0];
  const box = {
    ...fallback,
    ...(hasX && { x: boundsOrigin[0], width: boundsSize[0] }),
    ...(hasY && { y: boundsOrigin[1], height: boundsSize[1] }),
  };
  return boxHandles(worldSpace, box, {
    resize({ x, y, width, height }, write, side) {
      const [setsX, setsY] = [hasX || side.x !== 0, hasY || side.y !== 0];
      write(component, {
        boundsOrigin: pairOf({ x: setsX ? x : boundsOrigin[0], y: setsY ? y : boundsOrigin[1] }),
        boundsSize: [setsX ? width : 0, setsY ? height : 0],
      });
    },
  });
}

export function cameraBoundsDrawing(subject: Subject, camera: CameraFields): Drawing {
  const view = viewOf(camera);
  return boundsHandles('Camera', camera, boundsOf(outlineOfBox(lensOf(subject), view)) ?? view);
}

export function sceneBoundsDrawing({ tree }: Subject, scene: Bounds): Drawing {
  const { x: width, y: height } = tree.runtime.size;
  return boundsHandles('Scene', scene, { x: 0, y: 0, width, height });
}

export function deadZoneDrawing({ tree, id }: Subject, { deadZone }: CameraFields): Drawing | undefined {
  if (deadZone[0] + deadZone[1] === 0) return undefined;
  return boxHandles(worldSpace, boxAround(tree.worldPose(id), deadZone), {
    always: { isFromCentre: true },
    resize: ({ width, height }, write) => write('Camera', { deadZone: [width, height] }),
  });
}
