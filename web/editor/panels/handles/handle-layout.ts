// Where the selection's figures and handles are in the scene view's panel.

import type { Point } from '../../../index.js';
import type { Handle } from '../../model/handles/figure.js';
import { figuresOf } from '../../model/handles/figures.js';
import { activeAmong, handledNode } from '../../model/handles/handle-actions.js';
import { refusedPointsOf } from '../../model/handles/refused-points.js';
import { angleOf, lengthOf, minus } from '../../model/handles/space.js';
import { toPanel, viewSize } from '../../model/view.js';
import { pivotOf } from '../scene/gizmo-drag.js';

export interface PlacedHandle extends Point, Pick<Handle, 'name' | 'kind' | 'index'> {
  readonly cursor: string | undefined;
  /** It lies on the middle of the gizmo, and is a ring around that, so that both can be grabbed. */
  readonly isRing: boolean;
}

export interface PlacedFigure {
  readonly label: string;
  readonly component: string;
  /** As an SVG path. */
  readonly outline: string;
  readonly isActive: boolean;
  readonly isRefused: boolean;
  readonly handles: readonly PlacedHandle[];
}

/** Pixels that handles keep between them, and from the middle of the gizmo. */
const [spacing, gizmoRadius] = [10, 13];
const resizeCursors = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize'];

/** Leaves out those that are out of view or would cover another: zooming in brings them back. */
function place(handles: readonly Handle[], gizmo: Point | undefined): PlacedHandle[] {
  const { width, height } = viewSize();
  const placed: PlacedHandle[] = [];
  for (const { name, kind, index, at, direction } of handles) {
    const point = toPanel(at);
    const isInView =
      point.x > -spacing && point.y > -spacing && point.x < width + spacing && point.y < height + spacing;
    const isRing = gizmo !== undefined && lengthOf(minus(point, gizmo)) < gizmoRadius;
    if (!isInView || (isRing && kind !== 'point' && kind !== 'anchor')) continue;
    if (placed.some(({ x, y }) => Math.abs(x - point.x) < spacing && Math.abs(y - point.y) < spacing))
      continue;
    const cursor = direction && resizeCursors.at(Math.round(angleOf(direction) / (Math.PI / 4)) % 4);
    placed.push({ ...point, name, kind, index, cursor, isRing });
  }
  return placed;
}

const pathOf = (line: readonly Point[]): string =>
  line
    .map(toPanel)
    .map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x.toFixed(1)} ${y.toFixed(1)}`)
    .join('');

export function layOutFigures(): PlacedFigure[] {
  const subject = handledNode();
  if (!subject) return [];
  const { tree, id } = subject;
  const figures = figuresOf(subject);
  const active = activeAmong(figures);
  const pivot = active && tree.kind(id) !== 'scene' ? pivotOf(tree, [id]) : undefined;
  return figures.map((figure) => ({
    label: figure.label,
    component: figure.component,
    outline: figure.lines.map(pathOf).join(''),
    isActive: figure === active,
    isRefused: refusedPointsOf(subject, figure.component) !== undefined,
    handles: figure === active ? place(figure.handles, pivot && toPanel(pivot)) : [],
  }));
}
