// The content of the scenes of crowds, and what must have become of it after a round.

import type { Setting } from '../../scenes.js';
import { seededRandom, tickSeconds, type Point } from '../stage.js';

/** In pixels a second. */
export const crowdSpeed = { horde: 120, gathering: 30 } as const;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** An even disc about the origin with so much room for each point, in no order. */
export function disc(count: number, pitch: number): Point[] {
  const random = seededRandom();
  return Array.from({ length: count }, (_, index) => ({ index, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ index }) => {
      const radius = pitch * Math.sqrt((index + 1) / Math.PI);
      return { x: radius * Math.cos(index * goldenAngle), y: radius * Math.sin(index * goldenAngle) };
    });
}

/** The horde starts on the right of a hero who stands at the origin. */
export function hordeOf({ count, side }: Setting): Point[] {
  const pitch = 1.3 * side;
  const offset = pitch * Math.sqrt(count / Math.PI) + 2 * side;
  return disc(count, pitch).map(({ x, y }) => ({ x: x + offset, y }));
}

function leastDistance(points: readonly Point[]): number {
  let least = Infinity;
  points.forEach(({ x, y }, index) => {
    for (const other of points.slice(0, index)) least = Math.min(least, Math.hypot(x - other.x, y - other.y));
  });
  return least;
}

export function notSurrounding(positions: readonly Point[], { count, side }: Setting): string | false {
  if (positions.length !== count) return `it has ${positions.length} objects`;
  const beyond = positions.filter(({ x }) => x < -side).length;
  if (beyond < count / 50) return `only ${beyond} have got round the hero`;
  const least = leastDistance([{ x: 0, y: 0 }, ...positions]);
  return !(least > side / 2) && `two are ${least.toFixed(1)} px apart`;
}

/** Members of a gathering that pass through each other drift by this much in a second. */
export function driftOf(index: number): Point {
  const angle = index * goldenAngle;
  return { x: crowdSpeed.gathering * Math.cos(angle), y: crowdSpeed.gathering * Math.sin(angle) };
}

/** `shifts` are from where each member started. */
export function notDrifted(shifts: readonly Point[], { count, frames }: Setting): string | false {
  const seconds = frames * tickSeconds;
  const strays = shifts.filter(({ x, y }, index) => {
    const drift = driftOf(index);
    return !(Math.hypot(x - drift.x * seconds, y - drift.y * seconds) < 0.05);
  });
  if (shifts.length !== count) return `it has ${shifts.length} objects`;
  return strays.length > 0 && `${strays.length} have not kept their course`;
}

export function notApart(positions: readonly Point[], { count, side }: Setting): string | false {
  if (![count, count / 4].includes(positions.length)) return `it has ${positions.length} objects`;
  const least = leastDistance(positions);
  return !(least > side - 0.01) && `two are ${least.toFixed(1)} px apart`;
}
