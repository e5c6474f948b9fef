// What the boxes in the pit must have become after a round. A solver could otherwise buy speed with a soft heap.

import type { Setting } from '../../scenes.js';
import type { Point } from '../stage.js';
import { pit } from './worlds.js';

export interface HeapedBox extends Point {
  readonly angle: number;
  /** In pixels a second. */
  readonly speed: number;
}

/** Means over all boxes: of the deepest overlap with another in pixels, and of the speed. Orrery is held to them too. */
const soundHeap = { depth: 0.8, speed: 2 } as const;

/** The boxes must all lie in the pit, in a heap about as deep as their area makes it. */
export function notHeaped(positions: readonly Point[], { count, side }: Setting): string | false {
  const inside = positions.filter(({ x, y }) => x > 0 && x < pit.width && y < pit.floor);
  if (inside.length !== count) return `${inside.length} boxes are in the pit`;
  const meanHeight = inside.reduce((sum, { y }) => sum + pit.floor - y, 0) / count;
  const ratio = (2 * meanHeight) / ((count * side * side) / pit.width);
  return !(ratio > 0.8 && ratio < 1.35) && `its heap is ${ratio.toFixed(2)} times as deep as a solid one`;
}

/** How far two squares must move to be apart; negative if they are. */
function overlapOf(a: HeapedBox, b: HeapedBox, side: number): number {
  const turn = a.angle - b.angle;
  const reach = (side / 2) * (1 + Math.abs(Math.cos(turn)) + Math.abs(Math.sin(turn)));
  const [x, y] = [a.x - b.x, a.y - b.y];
  const apartAlong = (angle: number): number => Math.abs(x * Math.cos(angle) + y * Math.sin(angle));
  return (
    reach - Math.max(...[a.angle, b.angle, a.angle + Math.PI / 2, b.angle + Math.PI / 2].map(apartAlong))
  );
}

export function notSound(boxes: readonly HeapedBox[], { side }: Setting): string | false {
  const meanOf = (measure: (box: HeapedBox) => number): number =>
    boxes.reduce((sum, box) => sum + measure(box), 0) / boxes.length;
  const depth = meanOf((box) => {
    const near = boxes.filter(
      (other) => other !== box && Math.abs(other.x - box.x) + Math.abs(other.y - box.y) < 2 * side,
    );
    return Math.max(0, ...near.map((other) => overlapOf(box, other, side)));
  });
  if (!(depth <= soundHeap.depth)) return `its boxes lie ${depth.toFixed(2)} px inside each other`;
  const speed = meanOf((box) => box.speed);
  return !(speed <= soundHeap.speed) && `its boxes still move at ${speed.toFixed(2)} px a second`;
}
