// A component that is written inside `createSystem` has no name but its place, which an update may change. So it is
// known again by its traits: its fields, their defaults, its hooks and the words of its code.

import type { ComponentType } from '../components/component-types.js';
import { digestOf } from '../../formats/digest.js';

const fieldMark = '.';

export const fieldTrait = (name: string): string => fieldMark + name;

export function traitsOf({ reflected: { fields }, spec = {} }: ComponentType): string[] {
  const functions = Object.entries({ ...spec, ...spec.methods }).filter(
    ([, each]) => typeof each === 'function',
  );
  const words = functions.flatMap(([name, code]) => [
    `${name}()`,
    ...((code as () => unknown).toString().match(/[\p{L}\d_$]+/gu) ?? []),
  ]);
  const defaults = fields.map((field) => JSON.stringify([field.name, field.default]));
  const digests = [...defaults, ...words].map((text) => (digestOf(text) >>> 12).toString(36));
  return [...fields.map(({ name }) => fieldTrait(name)), ...new Set(digests)];
}

/** From 0, for two that cannot be the same, up to 2. Fields count for more than code. */
function likeness(saved: readonly string[], own: readonly string[]): number {
  const share = (areFields: boolean): number => {
    const [a = [], b = []] = [saved, own].map((all) =>
      all.filter((trait) => trait.startsWith(fieldMark) === areFields),
    );
    const common = a.filter((trait) => b.includes(trait)).length;
    return a.length + b.length === 0 ? NaN : common / (a.length + b.length - common);
  };
  const [fields, code] = [share(true), share(false) || 0];
  if (Number.isNaN(fields)) return 0.01 + code;
  return fields === 0 && code < 0.5 ? 0 : fields + code;
}

/** For each saved component, the index of the own one that it is. None where there is none, or no telling which. */
export function matchTraits(
  saved: readonly (readonly string[])[],
  own: readonly (readonly string[])[],
): (number | undefined)[] {
  const pairs = saved.flatMap((traits, from) =>
    own.map((other, to) => ({ from, to, score: likeness(traits, other) })),
  );
  const matches: (number | undefined)[] = saved.map(() => undefined);
  for (let open = pairs.filter(({ score }) => score > 0); open.length > 0;) {
    const best = open.reduce((a, b) => (b.score > a.score ? b : a));
    const ties = open.filter(({ score }) => score === best.score);
    const froms = ties.filter(({ to }) => to === best.to).map(({ from }) => from);
    const tos = ties.filter(({ from }) => from === best.from).map(({ to }) => to);
    // Twins, such as one function makes, keep their order for as long as they keep their number.
    if (froms.length === tos.length) froms.forEach((from, index) => (matches[from] = tos[index]));
    open = open.filter(({ from, to }) => !froms.includes(from) && !tos.includes(to));
  }
  return matches;
}
