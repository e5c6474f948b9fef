import { FlowAt } from '../../bridge/layout.js';
import { componentHandleOf, type Component } from '../../runtime/components/component.js';
import { encode } from '../../runtime/components/values.js';
import { toPoint, vec } from '../../runtime/components/vector.js';
import type { FlowField } from './types.js';

/** `passed` is what the core would get: the row, the goal's column and row, and the options as JSON. */
export function flowField(
  tileMap: Component,
  passed: readonly unknown[],
  given: readonly unknown[],
): FlowField {
  const handle = componentHandleOf(tileMap);
  const { runtime } = handle.owner;
  const [, column, row, text] = passed as [number, number, number, string];
  runtime.modules.require('navigation', 'flowField');
  runtime.core.checkFlowField(handle.row, text);

  // A restore may give the layers other ids, so they are kept as objects.
  const layers = (given[1] as { layers?: readonly unknown[] | null } | null | undefined)?.layers?.slice();
  const rest = layers && (JSON.parse(text) as object);
  const flowAt = (point: unknown, subject: string): number => {
    const { x, y } = toPoint(point, subject);
    handle.readable();
    const options = layers ? encode(runtime, { ...rest, layers }, "flowField's options") : text;
    return runtime.core.flowAt(handle.row, column, row, options, x, y);
  };
  return Object.freeze({
    direction(point: unknown) {
      const flow = flowAt(point, "direction's point");
      return vec(runtime.heap.double(flow + FlowAt.x), runtime.heap.double(flow + FlowAt.y));
    },
    cost: (point: unknown) => runtime.heap.double(flowAt(point, "cost's point") + FlowAt.cost),
  });
}
