// Undo and redo. They go through the open scene's steps and the project's, such as a rename, in the order of time.

import { reasonOf } from '../../../bridge/errors.js';
import { lastStepNumber, newStepNumber } from '../../../tooling/document/step-numbers.js';
import { inTurn } from '../files/open-file.js';
import { clearStatus, log } from '../log.js';
import { toast } from '../notices.js';
import { finishTyping, isPlaying, select, selected } from '../state.js';
import { editedDocument, isGestureOpen, noteRevision } from './editing.js';

/** A change to files. Both functions run in turn, and one that throws must have changed nothing. */
export interface ProjectStep {
  readonly label: string;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

type Direction = 'undo' | 'redo';

type NumberedStep = ProjectStep & { readonly number: number };

const steps: Record<Direction, NumberedStep[]> = { undo: [], redo: [] };
/** The numbers of the steps that are undone. A scene must not redo its half of one by itself. */
const undoneNumbers = new Set<number>();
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
  const next = editedDocument()?.nextStep('redo')?.number ?? 0;
  if (undoneNumbers.has(next) && !steps.redo.some(({ number }) => number === next))
    editedDocument()?.forgetUndone();
  const [step, other] = [steps[direction].at(-1), editedDocument()?.nextStep(direction)];
  if (isPlaying() || !step || !other) return isPlaying() ? undefined : step;
  if (step.number === other.number) return step;
  return step.number > other.number === (direction === 'undo') ? step : undefined;
}

export const labelOf = (direction: Direction): string | undefined =>
  (projectStepFor(direction) ?? editedDocument()?.nextStep(direction))?.label;

function drop(direction: Direction, step: NumberedStep): void {
  steps[direction] = steps[direction].filter((other) => other !== step);
}

/** A step whose files have been changed by hand may fail for good, and would bar the way to all the others. */
function offerToSkip(direction: Direction, step: NumberedStep, error: unknown): void {
  const skip = (): void => {
    drop(direction, step);
    clearStatus();
    noteRevision();
  };
  log('error', reasonOf(error));
  toast({ level: 'error', text: reasonOf(error), actions: [{ label: 'Skip this step', run: skip }] });
}

async function travelInProject(direction: Direction): Promise<void> {
  const step = projectStepFor(direction);
  if (!step) return;
  try {
    await step[direction]();
  } catch (error) {
    offerToSkip(direction, step, error);
    return;
  }
  drop(direction, step);
  if (direction === 'undo') undoneNumbers.add(step.number);
  else undoneNumbers.delete(step.number);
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
