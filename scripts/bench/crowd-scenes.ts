import type { BenchScene } from './scenes.js';

/** What shares a place in a `gathering`. All but the sensors are on a layer that ignores itself. */
export type Gathered = 'characters' | 'bullets' | 'bodies' | 'sensors';

const usual = { size: [800, 600], count: 1000, side: 16, turned: false } as const;

const gathering = (gathered: Gathered, title: string): BenchScene => ({
  ...usual,
  title,
  kind: 'gathering',
  gathered,
  frames: 60,
  contenders: ['Orrery', 'Orrery spread out'],
  targets: [{ within: 2, of: ['Orrery spread out'] }],
});

export const crowdScenes: Record<string, BenchScene> = {
  horde: {
    ...usual,
    title: '1,000 characters that converge on a hero',
    kind: 'horde',
    frames: 300,
    contenders: ['Orrery', 'Orrery with bodies'],
    targets: [{ within: 1.5, of: ['Orrery with bodies'] }],
  },
  ghosts: gathering('characters', '1,000 characters that ignore each other, in one place'),
  bullets: gathering('bullets', '1,000 bullets that ignore each other, in one place'),
  debris: gathering('bodies', '1,000 bodies that ignore each other, in one place'),
  sensors: gathering('sensors', '1,000 sensors that nobody listens to, in one place'),
  pile: {
    ...usual,
    title: 'Taking apart 1,000 characters spawned on one point',
    kind: 'pile',
    frames: 8,
    contenders: ['Orrery', 'Orrery with a quarter as many'],
    targets: [{ within: 8, of: ['Orrery with a quarter as many'] }],
  },
};
