import type { ChangeName } from '../../bridge/generated/functions.js';
import { debugShapeKinds } from '../../bridge/layout.js';
import type { NodeHandle } from '../../runtime/nodes/node-handle.js';
import type { Rectangle } from '../../runtime/objects/bounds.js';
import { hairlineWidth, maxBold } from '../../runtime/support/hairline.js';
import { checkArea, type Circle } from './physics.js';

const colorByKind = {
  fixed: '#4cd964',
  kinematic: '#4aa3ff',
  dynamic: '#ff5e7a',
  character: '#ffffff',
  sleeping: '#9a9aa5',
  sensor: '#ffd60a',
  joint: '#35e0d8',
};

export function drawPhysics(
  scene: NodeHandle,
  context: CanvasRenderingContext2D,
  area: Rectangle | Circle,
): void {
  const { core, heap, modules } = scene.runtime;
  modules.require('physics', 'scene.drawPhysics');
  const { x, y, width, height, radius: reach } = checkArea(area);
  scene.runtime.journal.beforeQuery('physics.catchUp' satisfies ChangeName);
  let address = core.debugShapes(
    scene.readable(),
    x - reach,
    y - reach,
    width + 2 * reach,
    height + 2 * reach,
  );
  const next = (): number => heap.double((address += 8) - 8);

  const colors = debugShapeKinds.map((kind) => colorByKind[kind]);
  const byKind = colors.map((): number[] => []);
  for (let start = address, count = next(); count > 0; start = address, count = next()) {
    byKind[next()]?.push(start);
    address += 8 + 16 * count;
  }
  const isCrowd = byKind.reduce((sum, { length }) => sum + length, 0) > maxBold;

  const { a, b } = context.getTransform();
  const pixel = 1 / Math.hypot(a, b);

  const trace = (start: number): void => {
    const count = heap.double(start);
    address = start + 16;
    const radius = next();
    const [fromX, fromY] = [next(), next()];
    if (radius === 0) {
      context.moveTo(fromX, fromY);
      for (let i = 1; i < count; i++) context.lineTo(next(), next());
      if (isCrowd) context.lineTo(fromX, fromY);
    } else if (count === 1 && isCrowd && radius < 2 * pixel) {
      context.rect(fromX - radius, fromY - radius, 2 * radius, 2 * radius);
    } else {
      const [toX, toY] = count === 1 ? [fromX, fromY] : [next(), next()];
      const side = Math.atan2(toY - fromY, toX - fromX) + Math.PI / 2;
      const [startX, startY] = [fromX + radius * Math.cos(side), fromY + radius * Math.sin(side)];
      context.moveTo(startX, startY);
      context.arc(fromX, fromY, radius, side, side + Math.PI);
      context.arc(toX, toY, radius, side + Math.PI, side + 2 * Math.PI);
      if (isCrowd) context.lineTo(startX, startY);
    }
    if (!isCrowd) context.closePath();
  };

  context.save();
  context.lineWidth = (isCrowd ? hairlineWidth : 1.5) * pixel;
  // Many hairlines share a path. They do without `closePath`, which costs as much as the whole path is long.
  const perPath = isCrowd ? 256 : 1;
  byKind.forEach((starts, kind) => {
    context.strokeStyle = colors[kind] ?? '';
    for (let first = 0; first < starts.length; first += perPath) {
      context.beginPath();
      starts.slice(first, first + perPath).forEach(trace);
      context.stroke();
    }
  });
  context.restore();
}
