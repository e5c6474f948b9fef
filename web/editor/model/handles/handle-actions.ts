// Which handles the scene view offers, and the edits that they make.

import type { Data } from '../../../tooling/document/records.js';
import {
  beginGesture,
  canEdit,
  currentTree,
  edit,
  endGesture,
  isGestureOpen,
  revertInPlayWith,
} from '../editing/editing.js';
import { editStage, isPlaying, selected, selection, stage, viewedScene } from '../state.js';
import { Store } from '../store.js';
import { mapUnderBrush } from '../tiles/brush.js';
import { view } from '../view.js';
import type { Figure, Handle, Pull, Write } from './figure.js';
import { figuresOf } from './figures.js';
import { fittedFields, type FittedShape } from './fitting.js';
import { refusedPointsOf, writePoints } from './refused-points.js';
import type { Pair } from './space.js';
import { fieldsOf, writerOf, type NodeIn, type Subject } from './subject.js';

/** The figure whose handles are wanted, by its label or its component. With `false`, none are. */
export const chosenFigure = new Store<string | false>('');
/** The point of that figure that Delete and the arrows act on. */
export const pickedPoint = new Store<number | undefined>(undefined);

for (const store of [selection, chosenFigure]) store.subscribe(() => pickedPoint.set(undefined));
// A choice that lasted would have the next platform's handles size its collider alone.
selection.subscribe(() => chosenFigure.get() !== false && chosenFigure.set(''));

/** The one selected node, if it can be changed. While it is painted, every press is the brush's. */
export function handledNode(): Subject | undefined {
  const [tree, workbench] = [stage.get()?.tree, editStage.get()?.tree];
  const [id] = selection.get().length === 1 ? selected() : [];
  if (!tree || !workbench || id === undefined || !canEdit(id) || mapUnderBrush()) return undefined;
  if (tree.closest(id, 'scene') !== viewedScene()) return undefined;
  const pointsOf = (component: string) => refusedPointsOf({ tree, id }, component)?.points;
  return { tree, id, workbench, pointsOf, pixel: 1 / view.get().zoom };
}

export function activeAmong(figures: readonly Figure[]): Figure | undefined {
  const chosen = chosenFigure.get();
  if (chosen === false) return undefined;
  return figures.find(({ label, component }) => label === chosen || component === chosen) ?? figures[0];
}

/** Goes on to the selection's next figure, and after the last to none. */
export function chooseNextFigure(): void {
  const subject = handledNode();
  const figures = subject ? figuresOf(subject) : [];
  const active = activeAmong(figures);
  if (figures.length > 0) chosenFigure.set(figures[active ? figures.indexOf(active) + 1 : 0]?.label ?? false);
}

/** Call it within a gesture. */
function revertibleWriter(node: NodeIn): Write {
  const originals = new Map<string, Data>();
  revertInPlayWith(() => {
    for (const [component, values] of originals) writerOf(node)(component, values);
  });
  return (component, values) => {
    const present = fieldsOf(node, component) ?? {};
    const replaced = Object.fromEntries(Object.keys(values).map((field) => [field, present[field]]));
    originals.set(component, { ...replaced, ...originals.get(component) });
    if ('points' in values) writePoints(node, component, values.points as Pair[]);
    else writerOf(node)(component, values);
  };
}

const verbs: Partial<Record<Handle['kind'], string>> = {
  size: 'Resize',
  radius: 'Resize',
  angle: 'Aim',
  anchor: 'Move',
};

/** Opens a gesture, and gives the function for each move, which returns the readout. */
export function beginPulling(node: NodeIn, { component }: Figure, handle: Handle): (pull: Pull) => string {
  beginGesture();
  const write = revertibleWriter(node);
  const verb = verbs[handle.kind];
  const label = verb ? `${verb} ${component}` : `Change ${component}.points`;
  return (pull) => {
    let text = '';
    edit(label, () => (text = handle.drag(pull, write)));
    return text;
  };
}

/** Changes a component's points as one step, or as part of the gesture that is open. */
export function editPoints(node: NodeIn, component: string, change: (write: Write) => void): void {
  const isOwnGesture = !isGestureOpen();
  if (isOwnGesture) beginGesture();
  edit(`Change ${component}.points`, () =>
    change((_, { points }) => writePoints(node, component, points as Pair[])),
  );
  if (isOwnGesture) endGesture();
}

export async function fitColliders(ids: readonly number[], shape: FittedShape): Promise<void> {
  const [tree, workbench] = [currentTree(), editStage.get()];
  if (!workbench) return;
  // A playing game may show an image that the edited one has not loaded.
  const images = new Set(ids.map((id) => fieldsOf({ tree, id }, 'Sprite')?.image ?? ''));
  for (const image of isPlaying() ? images : []) if (image) await workbench.game.assets.load(image);
  if (tree !== currentTree()) return;
  const fits = ids.map((id) => [id, fittedFields({ tree, id }, shape, workbench)] as const);
  edit('Fit Collider', () => fits.forEach(([id, fields]) => writerOf({ tree, id })('Collider', fields)));
  chosenFigure.set('Collider');
}
