import type { PointerEvent as ReactPointerEvent } from 'react';
import { noteDrag } from '../model/focus.js';

/** The pointer may move this many pixels and still count as a click. */
const slack = 3;

export interface Drag {
  /** It is a drag from the press on, as a brush's is, and never a click. */
  readonly isImmediate?: boolean;
  /** Once the pointer has really moved. */
  readonly start?: () => void;
  readonly move: (event: PointerEvent) => void;
  /** After `start`. Escape cancels. */
  readonly end?: (outcome: 'keep' | 'cancel') => void;
  /** In place of all the above, if the pointer never moved. */
  readonly click?: (event: PointerEvent) => void;
}

/** Follows a pointer from the moment that it went down, wherever it goes. */
export function track(down: ReactPointerEvent, drag: Drag): void {
  const lifetime = new AbortController();
  const options = { signal: lifetime.signal, capture: true };
  let hasMoved = drag.isImmediate ?? false;
  const finish = (outcome: 'keep' | 'cancel'): void => {
    lifetime.abort();
    if (hasMoved) drag.end?.(outcome);
  };
  const onMove = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    if (!hasMoved && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < slack) return;
    if (!hasMoved) drag.start?.();
    hasMoved = true;
    drag.move(event);
  };
  const onUp = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    finish('keep');
    if (!hasMoved) drag.click?.(event);
  };
  // No shortcut may change the scene in the middle of a drag.
  const onKey = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key === 'Escape') finish('cancel');
  };
  down.currentTarget.setPointerCapture(down.pointerId);
  noteDrag(lifetime.signal);
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerup', onUp, options);
  addEventListener('pointercancel', () => finish('cancel'), options);
  addEventListener('keydown', onKey, options);
}
