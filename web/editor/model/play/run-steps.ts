// The timeline counts the steps of a run. Unlike ticks, they do not jump when the game restores a save.

import type { Log, Stretch } from '../../../runtime/history/log.js';

export const stretchAt = (log: Log, step: number): Stretch =>
  log.stretches.findLast((each) => each.step <= step) ?? { step: 0, cursor: 0, tick: log.firstTick };

export function tickAt(log: Log, step: number): number {
  const stretch = stretchAt(log, step);
  return stretch.tick + step - stretch.step;
}

/** Whether a tick may have come more than once. */
export const hasJumped = (log: Log): boolean => log.stretches.some(({ step }) => step > 0);
