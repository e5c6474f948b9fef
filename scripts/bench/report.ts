// Results as Markdown, for the terminal and for docs/performance.md.

import {
  changeOf,
  isWithinTarget,
  median,
  milliseconds,
  percentile,
  regretOf,
  spreadOf,
  verdictsOf,
  type Rounds,
  type SceneResult,
  type SweepCell,
  type Verdict,
} from './results.js';
import { batchModes, earlier, sweep } from './scenes.js';

/** `alignment` has an l or an r for each column. */
function table(alignment: string, heads: string[], rows: string[][]): string {
  const rule = alignment.split('').map((side) => (side === 'l' ? '---' : '--:'));
  return [heads, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const times = (ratio: number): string => `${ratio.toFixed(ratio < 20 ? 2 : 0)}×`;
const metOrMissed = (met: boolean): string => (met ? 'met' : '**missed**');
const crowdOf = ({ count, side }: SweepCell): string => `${count.toLocaleString('en')} sprites of ${side} px`;

function targetText({ target }: Verdict): string {
  const whom = target.of.length > 1 ? 'the fastest engine' : target.of.join();
  return 'faster' in target
    ? `${target.faster}× the speed of ${whom}`
    : `within ${target.within}× of ${whom}`;
}

/** A row for each target. */
export function summary(results: readonly SceneResult[], cells: readonly SweepCell[]): string {
  const rows = results.flatMap((result) =>
    verdictsOf(result).map((verdict, index) => [
      index === 0 ? result.scene.title : '',
      milliseconds(median(result.timings.get('Orrery'))),
      `${milliseconds(median(result.timings.get(verdict.rival)))} (${verdict.rival})`,
      targetText(verdict),
      times(verdict.ratio),
      metOrMissed(verdict.met),
    ]),
  );
  const [worst] = cells.toSorted((a, b) => regretOf(b) - regretOf(a));
  if (worst) {
    const better = median(worst.timings.always) < median(worst.timings.never) ? 'always' : 'never';
    rows.push([
      `\`batch: 'auto'\` at its worst: ${crowdOf(worst)}`,
      milliseconds(median(worst.timings.auto)),
      `${milliseconds(median(worst.timings[better]))} (\`${better}\`)`,
      `within ${sweep.within}× of the better setting`,
      times(regretOf(worst)),
      metOrMissed(isWithinTarget(worst)),
    ]);
  }
  return table('lrrlrl', ['Scene', 'Orrery, ms', 'Against, ms', 'Target', 'Result', ''], rows);
}

/** A row for each contender. The spread runs from the lowest median of a round to the highest. */
export function details(results: readonly SceneResult[]): string {
  const rows = results.flatMap(({ scene, timings }) =>
    [...timings].map(([name, rounds], index) => [
      index === 0 ? scene.title : '',
      name,
      milliseconds(median(rounds)),
      milliseconds(percentile(rounds, 0.99)),
      spreadOf(rounds).map(milliseconds).join(' to '),
      String(rounds.flat().length),
    ]),
  );
  return table('llrrrr', ['Scene', 'Contender', 'Median, ms', '99th percentile', 'Spread', 'Frames'], rows);
}

/** A row for each scene that ran in both builds. */
export function comparison(results: readonly SceneResult[], cells: readonly SweepCell[]): string {
  const rowOf = (title: string, now?: Rounds, before?: Rounds): string[][] => {
    if (!now || !before) return [];
    const medians = [median(now), median(before)].map(milliseconds);
    return [[title, ...medians, times(median(now) / median(before)), changeOf(now, before)]];
  };
  const rows = [
    ...results.flatMap(({ scene, timings }) =>
      rowOf(scene.title, timings.get('Orrery'), timings.get(earlier)),
    ),
    ...cells.flatMap((cell) => rowOf(`The sweep: ${crowdOf(cell)}`, cell.timings.auto, cell.earlier)),
  ];
  return table('lrrrl', ['Scene', 'Now, ms', 'Earlier, ms', 'Now over earlier', ''], rows);
}

export function sweepTable(cells: readonly SweepCell[]): string {
  const rows = cells.map((cell) => [
    String(cell.side),
    cell.count.toLocaleString('en'),
    ...batchModes.map((mode) => milliseconds(median(cell.timings[mode]))),
    times(regretOf(cell)),
    metOrMissed(isWithinTarget(cell)),
  ]);
  const heads = [
    'Side, px',
    'Sprites',
    ...batchModes.map((mode) => `\`${mode}\`, ms`),
    'Over the better',
    '',
  ];
  return table('rrrrrrl', heads, rows);
}
