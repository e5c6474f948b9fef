import type { Past } from '../identity/identities.js';
import { isInput, type Entry } from './entry.js';

/** A moment of a run. Steps count the ticks run, and unlike `game.tick` do not jump when a save is restored. */
export interface Position {
  readonly step: number;
  /** How many entries have been applied. */
  readonly cursor: number;
}

export const isAfter = (a: Position, b: Position): boolean =>
  a.step > b.step || (a.step === b.step && a.cursor > b.cursor);

export interface Stretch extends Position {
  readonly tick: number;
}

/** All that came into a run from outside, and a check of the state after each tick. */
export class Log {
  readonly entries: Entry[] = [];
  /** For each entry, how many ticks had run. */
  readonly steps: number[] = [];
  /** By step: low bits of the hash. The first is from just before the first tick, so it is there only after that. */
  readonly checks: number[] = [];
  /** The parts of the run in which ticks count evenly: one from the start, and one from each restored save. */
  readonly stretches: Stretch[];
  /** The births of each stretch, once the game has run it. */
  pasts: Past[] = [];
  /** Set by a tool that wants `locate` to prefer another stretch than the present one. */
  preferred: Position | undefined;

  /** The entries that give the bindings which the player had at the start. */
  bindings: readonly Entry[] = [];

  /** As JSON: the settings that the player had then. */
  settings = '{}';

  constructor(readonly firstTick: number) {
    this.stretches = [{ step: 0, cursor: 0, tick: firstTick }];
  }

  get end(): Position {
    return { step: Math.max(this.checks.length - 1, 0), cursor: this.entries.length };
  }

  /** The lowest tick that it holds, and the one that it ends on. */
  get ticks(): { start: number; end: number } {
    const { step = 0, tick = 0 } = this.stretches.at(-1) ?? {};
    return { start: Math.min(...this.stretches.map((each) => each.tick)), end: tick + this.end.step - step };
  }

  /** For a message. A restore may have left gaps. */
  describeTicks(): string {
    const ranges = this.stretches.map(({ step, tick }, index) => {
      const last = tick + (this.stretches[index + 1] ?? this.end).step - step;
      return `from ${String(tick)} to ${String(last)}`;
    });
    return [...new Set(ranges)].join(' or ');
  }

  add(step: number, entry: Entry): void {
    this.steps.push(step);
    const cursor = this.entries.push(entry);
    if (entry[0] === '@restore') this.stretches.push({ step, cursor, tick: entry[2] as number });
  }

  truncate({ step, cursor }: Position): void {
    this.entries.length = this.steps.length = cursor;
    this.checks.length = step === 0 ? 0 : step + 1;
    while ((this.stretches.at(-1)?.cursor ?? 0) > cursor) this.stretches.pop();
    this.pasts.length = Math.min(this.pasts.length, this.stretches.length);
  }

  /** The index of the stretch that the run is in after so many entries. */
  stretchAt(cursor: number): number {
    return this.stretches.findLastIndex((stretch) => stretch.cursor <= cursor);
  }

  /** Changes before the first tick count as set-up, and input does not, so input goes after them. */
  sortSetUp(): void {
    const tail = this.entries.splice(this.stretches.at(-1)?.cursor ?? 0);
    for (const takesInput of [false, true])
      for (const entry of tail) if (isInput(entry) === takesInput) this.entries.push(entry);
  }

  /** How many entries are set-up. */
  get setUpCount(): number {
    let count = 0;
    for (let index = 0; this.steps[index] === 0; index++)
      if (!isInput(this.entries[index])) count = index + 1;
    return count;
  }

  /** A copy that starts with `entries`. They may take the place of its set-up, which ends where it restores a save. */
  startingWith(entries: readonly Entry[], replacesSetUp: boolean): Log {
    const copy = new Log(this.firstTick);
    const replaced = replacesSetUp
      ? Math.min(this.setUpCount, (this.stretches[1]?.cursor ?? Infinity) - 1)
      : 0;
    for (const check of this.checks) copy.checks.push(check);
    for (const entry of entries) copy.add(0, entry);
    this.entries.forEach((entry, index) => {
      if (index >= replaced) copy.add(this.steps[index] ?? 0, entry);
    });
    return copy;
  }

  /** Where the run had just reached `tick`: in the stretch of `now` if it is there, else in the latest that has it. */
  locate(tick: number, now: Position): Position | undefined {
    const { cursor } = this.preferred ?? now;
    const found = this.stretches.flatMap((stretch, index) => {
      const next = this.stretches[index + 1];
      const step = stretch.step + tick - stretch.tick;
      if (tick < stretch.tick || step > (next ?? this.end).step) return [];
      const isNow = cursor >= stretch.cursor && (!next || cursor < next.cursor);
      return [{ step, cursor: Math.max(stretch.cursor, this.#firstAt(step)), isNow }];
    });
    return found.find(({ isNow }) => isNow) ?? found.at(-1);
  }

  #firstAt(step: number): number {
    if (step === 0) return this.setUpCount;
    let [low, high] = [0, this.steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.steps[middle] ?? 0) < step) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
