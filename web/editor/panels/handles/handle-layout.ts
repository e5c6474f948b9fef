// Where the selection's figures and handles are in the scene view's panel.

import type { Point } from '../../../index.js';
import { turned } from '../../../tooling/view/picking.js';
import type { Handle } from '../../model/handles/figure.js';
import { figuresOf } from '../../model/handles/figures.js';
import { activeAmong, handledNode } from '../../model/handles/handle-actions.js';
import { refusedPointsOf } from '../../model/handles/refused-points.js';
import { angleOf, lengthOf, minus, plus, zero } from '../../model/handles/space.js';
import { settings } from '../../model/state.js';
import { toPanel, viewSize } from '../../model/view.js';
import { pivotOf } from '../scene/gizmo-drag.js';
import { armLength } from '../scene/gizmo.js';

export interface PlacedHandle extends Point, Pick<Handle, 'name' | 'kind' | 'index'> {
  readonly cursor: string | undefined;
  /** It lies on the middle of the gizmo, and is a ring around that, so that both can be grabbed. */
  readonly isRing: boolean;
  /** How far from its place it is drawn, to leave an arm of the gizmo free. */
  readonly aside: Point;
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
/** Those that resize keep further off, so that a small entity can still be dragged by its body. */
const clearance = 20;
const resizeCursors = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize'];

type Gizmo = Point & { readonly rotation: number };

/** The shifts that would take a point off the arm of the gizmo that it lies on, the smallest first. */
function waysOffArm(point: Point, gizmo: Gizmo): Point[] | undefined {
  const { x, y } = turned(minus(point, gizmo), -gizmo.rotation);
  const isOnArm = (along: number, across: number): boolean =>
    along > 0 && along < armLength + clearance && Math.abs(across) < spacing;
  if (!isOnArm(x, y) && !isOnArm(y, x)) return undefined;
  return [clearance, 2 * clearance].map((gap) =>
    turned(isOnArm(x, y) ? { x: 0, y: -gap - y } : { x: gap - x, y: 0 }, gizmo.rotation),
  );
}

/** Leaves out those that are out of view or would cover another: zooming in brings them back. */
function place(handles: readonly Handle[], gizmo: Gizmo | undefined): PlacedHandle[] {
  const { width, height } = viewSize();
  const hasArms = settings.get().tool !== 'rotate';
  const placed: PlacedHandle[] = [];
  const hasRoom = ({ x, y }: Point): boolean =>
    Math.min(x, y, width - x, height - y) > -spacing &&
    !placed.some((other) => Math.abs(other.x - x) < spacing && Math.abs(other.y - y) < spacing);
  for (const { name, kind, index, at, direction } of handles) {
    const own = toPanel(at);
    const distance = gizmo ? lengthOf(minus(own, gizmo)) : Infinity;
    // These must be seen where they are.
    const isPlace = kind === 'point' || kind === 'anchor';
    const ways = gizmo && hasArms && !isPlace && kind !== 'angle' ? waysOffArm(own, gizmo) : undefined;
    // A corner that is on an arm is a thin box's, which its side's handle can size.
    if ((distance < clearance && !isPlace) || (ways && name.endsWith('corner'))) continue;
    const aside = (ways ?? [zero]).find((way) => hasRoom(plus(own, way)));
    const cursor = direction && resizeCursors.at(Math.round(angleOf(direction) / (Math.PI / 4)) % 4);
    if (aside)
      placed.push({ ...plus(own, aside), name, kind, index, cursor, aside, isRing: distance < gizmoRadius });
  }
  // Several rings would only hide a small shape.
  return placed.filter(({ isRing }) => isRing).length > 1 ? placed.filter(({ isRing }) => !isRing) : placed;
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
  const gizmo = pivot && { ...toPanel(pivot), rotation: settings.get().tool === 'move' ? 0 : pivot.rotation };
  return figures.map((figure) => ({
    label: figure.label,
    component: figure.component,
    outline: figure.lines.map(pathOf).join(''),
    isActive: figure === active,
    isRefused: refusedPointsOf(subject, figure.component) !== undefined,
    handles: figure === active ? place(figure.handles, gizmo) : [],
  }));
}
