// What the pointer and the keys do to handles.

import type { KeyboardEvent, PointerEvent as ReactPointerEvent } from 'react';
import type { Point } from '../../../index.js';
import { endGesture } from '../../model/editing/editing.js';
import type { Handle } from '../../model/handles/figure.js';
import { figuresOf } from '../../model/handles/figures.js';
import {
  activeAmong,
  beginPulling,
  editPoints,
  handledNode,
  pickedPoint,
} from '../../model/handles/handle-actions.js';
import { minus, plus, zero } from '../../model/handles/space.js';
import { finishTyping } from '../../model/state.js';
import { toWorld } from '../../model/view.js';
import { track } from '../../ui/dragging.js';
import { openContextMenu } from '../../ui/menus.js';
import { snapsIn, stepOfMove } from '../scene/gizmo-drag.js';
import { pan, pointIn, type Surface } from '../scene/pointer.js';

function find(matches: (handle: Handle) => boolean) {
  const subject = handledNode();
  const figure = subject && activeAmong(figuresOf(subject));
  const handle = figure?.handles.find(matches);
  return subject && figure && handle && { subject, figure, handle };
}

const findPicked = () => find(({ kind, index }) => kind === 'point' && index === pickedPoint.get());

function removePicked(): void {
  const found = findPicked();
  if (!found) return;
  editPoints(found.subject, found.figure.component, (write) => found.handle.remove?.(write));
  // Another point stays picked, so that a second Delete does not take the whole entity.
  if (!findPicked()) pickedPoint.set((found.handle.index ?? 1) - 1);
}

/** Gives false if the press is not for a handle. */
export function pressHandle({ element, show }: Surface, down: ReactPointerEvent): boolean {
  const name = (down.target as Element).closest<SVGElement>('[data-handle]')?.dataset.handle;
  finishTyping();
  const found = name === undefined ? undefined : find((each) => each.name === name);
  if (down.button === 0 && !found) pickedPoint.set(undefined);
  if (!found) return false;
  const { subject, figure, handle } = found;
  if (down.button === 2 && handle.remove) {
    pickedPoint.set(handle.index);
    pan(down, () => openContextMenu(down, [{ label: 'Delete point', keys: ['Delete'], run: removePicked }]));
    return true;
  }
  if (down.button !== 0) return false;

  // The handle keeps its distance from the pointer, so that it does not jump when it is grabbed off its middle.
  // A new point has no place yet, and goes right under the pointer.
  const grip = handle.kind === 'insert' ? zero : minus(handle.at, toWorld(pointIn(element, down)));
  let pull: ReturnType<typeof beginPulling> | undefined;
  const pullTo = (to: Point, event: PointerEvent): string => {
    const snaps = snapsIn(event);
    pull ??= beginPulling(subject, figure, handle);
    pickedPoint.set(handle.index);
    return pull({
      to,
      snaps,
      step: stepOfMove(snaps),
      keepsRatio: event.shiftKey,
      isFromCentre: event.altKey,
    });
  };
  track(down, {
    move(event) {
      const point = pointIn(element, event);
      show({ readout: { ...point, text: pullTo(plus(toWorld(point), grip), event) } });
    },
    end(outcome) {
      endGesture(outcome);
      if (outcome === 'cancel' && handle.kind === 'insert') pickedPoint.set(undefined);
      show({});
    },
    click(event) {
      pickedPoint.set(handle.index);
      if (handle.kind !== 'insert') return;
      pullTo(handle.at, event);
      endGesture();
    },
  });
  return true;
}

/** Deletes the picked point, or moves it `by` an arrow's step. Gives false if the key is not for it. */
export function keyOnHandle(event: KeyboardEvent, by: Point): boolean {
  const isDelete = event.key === 'Delete' || event.key === 'Backspace';
  const found = (isDelete || by.x !== 0 || by.y !== 0) && findPicked();
  if (!found) return false;
  const { subject, figure, handle } = found;
  const pull = { to: plus(handle.at, by), snaps: false, step: 0.001 };
  if (isDelete) removePicked();
  else editPoints(subject, figure.component, (write) => handle.drag(pull, write));
  event.preventDefault();
  return true;
}
