// Undo and redo. They go through the open scene's steps and the project's, such as a rename, in the order of time.

import { lastStepNumber, newStepNumber } from '../../../tooling/document/step-numbers.js';
import { inTurn } from '../files/open-file.js';
import { clearStatus } from '../log.js';
import { finishTyping, isPlaying, select, selected } from '../state.js';
import { editedDocument, isGestureOpen, noteRevision } from './editing.js';

/** A change to files. Both functions run in turn, and one that throws must have changed nothing. */
export interface ProjectStep {
  readonly label: string;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

type Direction = 'undo' | 'redo';

const steps: Record<Direction, (ProjectStep & { readonly number: number })[]> = { undo: [], redo: [] };
/** Any step that is made after an undo ends the redoing. */
let lastNumberAtUndo = 0;
let travelling: Promise<void> | undefined;

/** Call it once the step has been made. One that has the `number` of a scene's step undoes and redoes that too. */
export function recordProjectStep(step: ProjectStep, number = newStepNumber()): void {
  steps.undo.push({ ...step, number });
  editedDocument()?.forgetUndone();
  noteRevision();
}

/** None if the scene's own step comes first. */
function projectStepFor(direction: Direction) {
  if (lastStepNumber() !== lastNumberAtUndo) steps.redo.length = 0;
  const [step, other] = [steps[direction].at(-1), editedDocument()?.nextStep(direction)];
  if (isPlaying() || !step || !other) return isPlaying() ? undefined : step;
  if (step.number === other.number) return step;
  return step.number > other.number === (direction === 'undo') ? step : undefined;
}

export const labelOf = (direction: Direction): string | undefined =>
  (projectStepFor(direction) ?? editedDocument()?.nextStep(direction))?.label;

async function travelInProject(direction: Direction): Promise<void> {
  const step = projectStepFor(direction);
  if (!step) return;
  await step[direction]();
  steps[direction].splice(steps[direction].indexOf(step), 1);
  steps[direction === 'undo' ? 'redo' : 'undo'].push(step);
  lastNumberAtUndo = lastStepNumber();
}

async function travel(direction: Direction): Promise<void> {
  // A key that is held down must not overtake a step that is still writing files.
  while (travelling) await travelling.catch(() => undefined);
  finishTyping();
  if (isGestureOpen()) return;
  clearStatus();
  try {
    if (!projectStepFor(direction)) select(editedDocument()?.[direction]() ?? selected());
    else
      await (travelling = inTurn(() => travelInProject(direction)).finally(() => (travelling = undefined)));
  } finally {
    noteRevision();
  }
}

export const undo = (): Promise<void> => travel('undo');
export const redo = (): Promise<void> => travel('redo');
