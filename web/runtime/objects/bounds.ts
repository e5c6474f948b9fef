import { invalid } from '../../bridge/errors.js';
import type { ComponentHandle } from '../components/component-handle.js';
import type { Vector } from '../components/vector.js';

/** An upright area, by its top left corner. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Scenes and cameras store their bounds as two vector fields. */
export function readBounds({ object }: ComponentHandle): Rectangle | null {
  const { x, y } = object.boundsOrigin as Vector;
  const { x: width, y: height } = object.boundsSize as Vector;
  return width === 0 && height === 0 ? null : Object.freeze({ x, y, width, height });
}

export function boundsFields(bounds: Rectangle | null): Record<string, unknown> {
  if (bounds === null) return { boundsOrigin: [0, 0], boundsSize: [0, 0] };
  if (typeof bounds !== 'object' || !('width' in bounds))
    throw invalid('bounds', '{x, y, width, height} or null', bounds);
  return { boundsOrigin: [bounds.x, bounds.y], boundsSize: [bounds.width, bounds.height] };
}
