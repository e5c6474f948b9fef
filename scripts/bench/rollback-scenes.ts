import type { BenchScene } from './scenes.js';

export const withoutRollback = 'Orrery with no rollback';

/** What is timed: a frame's ticks online, its drawing after those, or a seek and the ticks after it. */
export type RollbackTask = 'ticks' | 'drawing' | 'seek';

const scene = (rollback: RollbackTask, title: string, within: number): BenchScene => ({
  title,
  kind: 'rollback',
  rollback,
  size: [800, 600],
  count: 1000,
  side: 16,
  turned: false,
  frames: 90,
  contenders: ['Orrery', withoutRollback],
  targets: [{ within, of: [withoutRollback] }],
});

export const rollbackScenes: Record<string, BenchScene> = {
  rollback: scene(
    'ticks',
    'Rolling back 8 ticks in every frame, against 9 ticks, with 1,000 scripts and 200 bodies',
    1.3,
  ),
  redrawing: scene('drawing', 'Drawing those frames, over a tile map', 1.15),
  rewinding: scene('seek', 'Seeking back 8 ticks in every frame of that game', 1.3),
};
