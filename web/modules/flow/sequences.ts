import { EngineError } from '../../bridge/errors.js';

/** Every game. A step may name one as it would a node, though a game has no id. */
export const games = new WeakSet();

/** Far deeper than the core lets steps nest, and so reached only by steps that contain themselves. */
const maxDepth = 180;

/** A copy of steps in which what JSON cannot say has the form that the core reads. */
export function portableSteps(value: unknown, key = '', depth = 0): unknown {
  if (key === 'repeat' && value === Infinity) return -1;
  if (typeof value !== 'object' || value === null || key === 'data') return value;
  if (games.has(value)) return { $game: true };
  if (depth > maxDepth)
    throw new EngineError('LIMIT_EXCEEDED', "A sequence's steps nest too deep, or contain themselves.");
  if (Array.isArray(value)) return value.map((item) => portableSteps(item, '', depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [name, portableSteps(member, name, depth + 1)]),
  );
}
