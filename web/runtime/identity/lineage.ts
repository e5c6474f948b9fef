/** The numbers from `from` up to `to`, and what to add to each to get its birth. */
export type Range = readonly [from: number, to: number, offset: number];

/** How many of the sorted `items` have a key of at most `value`. */
function countUpTo(items: readonly Range[], keyOf: (item: Range) => number, value: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle] as Range) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const firstNumber = (range: Range): number => range[0];
const firstBirth = (range: Range): number => range[0] + range[2];

/**
 * Ids and serials count back with a restore or a seek, so in two futures one number can mean two things. A **birth** is a
 * number that means one thing for as long as the game lasts. A lineage turns the numbers of one state into births.
 */
export class Lineage {
  /** Above every id and serial. Each future takes its births from a stretch of this length. */
  static readonly span = 2 ** 32;
  /** Sorted, with no gaps. */
  readonly #ranges: readonly Range[];
  #byBirth: readonly Range[] | undefined;

  constructor(ranges: readonly Range[]) {
    this.#ranges = ranges;
  }

  static from(offset: number): Lineage {
    return new Lineage([[0, Lineage.span, offset]]);
  }

  birthOf(number: number): number {
    const ranges = this.#ranges;
    return number + (ranges[ranges.length === 1 ? 0 : countUpTo(ranges, firstNumber, number) - 1]?.[2] ?? 0);
  }

  /** Undefined for a birth of another future. */
  numberOf(birth: number): number | undefined {
    this.#byBirth ??= [...this.#ranges].sort((a, b) => firstBirth(a) - firstBirth(b));
    const range = this.#byBirth[countUpTo(this.#byBirth, firstBirth, birth) - 1];
    return range && birth - range[2] < range[1] ? birth - range[2] : undefined;
  }

  /** A copy in which `changes`, which must not overlap, take the place of what was there. */
  with(changes: readonly Range[]): Lineage {
    const sorted = [...changes].sort((a, b) => a[0] - b[0]);
    const edges = new Set([...this.#ranges.map(firstNumber), ...sorted.flatMap(([from, to]) => [from, to])]);
    const ranges: [number, number, number][] = [];
    for (const edge of Float64Array.from(edges).sort()) {
      const change = sorted[countUpTo(sorted, firstNumber, edge) - 1];
      const offset = change && edge < change[1] ? change[2] : this.birthOf(edge) - edge;
      const last = ranges.at(-1);
      if (edge >= Lineage.span || last?.[2] === offset) continue;
      if (last) last[1] = edge;
      ranges.push([edge, Lineage.span, offset]);
    }
    return new Lineage(ranges);
  }

  /** A copy in which each of these numbers has the birth beside it. */
  withBirths(births: Iterable<readonly [number: number, birth: number]>): Lineage {
    return this.with(Array.from(births, ([number, birth]) => [number, number + 1, birth - number]));
  }
}
