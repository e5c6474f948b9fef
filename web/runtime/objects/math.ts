import type { Runtime } from '../runtime.js';

/** In the order of `calculate` in src/core/calls/ticks.cpp. */
const names = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'exp',
  'log',
  'pow',
  'hypot',
  'sqrt',
] as const;

type Binary = 'atan2' | 'pow' | 'hypot';

/** Like `Math`, whose results differ between JavaScript engines, but the same to the last bit everywhere. */
export type GameMath = Readonly<
  Record<Exclude<(typeof names)[number], Binary>, (x: number) => number> &
    Record<Binary, (a: number, b: number) => number>
>;

export function createMath({ core }: Runtime): GameMath {
  const bind = (index: number) => (a: unknown, b: unknown) => core.calculate(index, Number(a), Number(b));
  return Object.freeze(
    Object.fromEntries(names.map((name, index) => [name, bind(index)])),
  ) as unknown as GameMath;
}
