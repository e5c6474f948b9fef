import { mathFunctions } from '../../bridge/layout.js';
import type { Runtime } from '../runtime.js';

type Binary = 'atan2' | 'pow' | 'hypot';

/** Like `Math`, whose results differ between JavaScript engines, but the same to the last bit everywhere. */
export type GameMath = Readonly<
  Record<Exclude<(typeof mathFunctions)[number], Binary>, (x: number) => number> &
    Record<Binary, (a: number, b: number) => number>
>;

export function createMath({ core }: Runtime): GameMath {
  const bind = (index: number) => (a: unknown, b: unknown) => core.calculate(index, Number(a), Number(b));
  return Object.freeze(
    Object.fromEntries(mathFunctions.map((name, index) => [name, bind(index)])),
  ) as unknown as GameMath;
}
