import { sweep, type BatchMode, type BenchScene, type ContenderName, type Target } from './scenes.js';

/** The times of frames, in milliseconds, round by round. */
export type Rounds = number[][];

export interface SceneResult {
  readonly scene: BenchScene;
  readonly timings: Map<ContenderName, Rounds>;
}

export interface SweepCell {
  readonly count: number;
  readonly side: number;
  readonly timings: Record<BatchMode, Rounds>;
  /** Of `auto` in the earlier build. */
  readonly earlier?: Rounds | undefined;
}

export interface Verdict {
  readonly target: Target;
  /** The fastest of those that the target names. */
  readonly rival: ContenderName;
  /** The rival's time over Orrery's for a `faster` target, and the inverse for a `within` one. */
  readonly ratio: number;
  readonly met: boolean;
}

export function percentile(rounds: Rounds, share: number): number {
  const sorted = rounds.flat().sort((a, b) => a - b);
  return sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;
}

export const median = (rounds: Rounds | undefined): number => percentile(rounds ?? [], 0.5);

/** The lowest and the highest median of a round. */
export function spreadOf(rounds: Rounds): [number, number] {
  const medians = rounds.map((round) => median([round]));
  return [Math.min(...medians), Math.max(...medians)];
}

/** A difference counts only if every round of one was quicker than every round of the other. */
export function changeOf(now: Rounds, before: Rounds): 'faster' | 'slower' | 'level' {
  const [lowest, highest] = spreadOf(now);
  const [lowestBefore, highestBefore] = spreadOf(before);
  if (highest < lowestBefore) return 'faster';
  return lowest > highestBefore ? 'slower' : 'level';
}

/** Leaves out a target whose contenders did not run. */
export function verdictsOf({ scene, timings }: SceneResult): Verdict[] {
  const timeOf = (name: ContenderName): number => median(timings.get(name));
  return scene.targets.flatMap((target) => {
    const [rival] = target.of.filter((name) => timings.has(name)).sort((a, b) => timeOf(a) - timeOf(b));
    if (!rival || !timings.has('Orrery')) return [];
    const lead = timeOf(rival) / timeOf('Orrery');
    const ratio = 'faster' in target ? lead : 1 / lead;
    return {
      target,
      rival,
      ratio,
      met: 'faster' in target ? ratio >= target.faster : ratio <= target.within,
    };
  });
}

/** The time of `auto` over that of the better of the other two. */
export function regretOf({ timings }: SweepCell): number {
  return median(timings.auto) / Math.min(median(timings.always), median(timings.never));
}

export const isWithinTarget = (cell: SweepCell): boolean => regretOf(cell) <= sweep.within;

export const milliseconds = (time: number): string => time.toFixed(time < 10 ? 2 : time < 100 ? 1 : 0);
