import type { BenchScene } from './scenes.js';

export const withPaths = 'Orrery with a path each';
export const fewerChasers = 'Orrery with a tenth as many';

export const chaseScenes: Record<string, BenchScene> = {
  chase: {
    title: '2,000 walkers that chase a hero who enters a new cell in each tick',
    kind: 'chase',
    size: [800, 600],
    count: 2000,
    side: 16,
    turned: false,
    frames: 6,
    contenders: ['Orrery', withPaths, fewerChasers],
    targets: [
      { faster: 20, of: [withPaths] },
      { within: 12, of: [fewerChasers] },
    ],
  },
};
