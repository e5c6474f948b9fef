// Input and checks as base64 text, since there are tens of thousands of each.

import type { Entry } from './entry.js';
import type { Log } from './log.js';

const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Nine bits a tick keep ten minutes at 54 kB, and miss a difference for one tick once in 512. */
const checkMask = 511;

/** In place of the check of a tick that was not hashed. */
export const unchecked = -1;

/** A check from a recording has only its low bits. */
export const checksAgree = (a: number, b: number): boolean =>
  a === unchecked || b === unchecked || ((a ^ b) & checkMask) === 0;

/** The steps that have checks, as runs of them at even distances. */
export type CheckedSteps = [first: number, count: number, distance: number][];

export function checkedSteps(checks: readonly number[]): CheckedSteps {
  const runs: CheckedSteps = [];
  checks.forEach((check, step) => {
    if (check === unchecked) return;
    const run = runs.at(-1);
    if (run?.[1] === 1) run[2] = step - run[0];
    if (run && step === run[0] + run[1] * run[2]) run[1]++;
    else runs.push([step, 1, 1]);
  });
  return runs;
}

export function packChecks(all: readonly number[]): string {
  const checks = all.filter((check) => check !== unchecked);
  let text = '';
  for (let index = 0; index < checks.length; index += 2) {
    const pair = (((checks[index] ?? 0) & checkMask) << 9) | ((checks[index + 1] ?? 0) & checkMask);
    text += digits.charAt(pair >> 12) + digits.charAt((pair >> 6) & 63) + digits.charAt(pair & 63);
  }
  return text;
}

/** A day and a half at 60 ticks a second. Checks that are left out take no room, so the text's length is no limit. */
const maxSparseTicks = 2 ** 23;

/** Without `steps`, every step has a check. */
export function unpackChecks(text: string, ticks: number, checks: number[], steps?: CheckedSteps): boolean {
  const total = ticks === 0 ? 0 : ticks + 1;
  const runs = steps ?? [[0, total, 1]];
  const isRun = (run: unknown): boolean =>
    Array.isArray(run) && run.length === 3 && run.every((each) => Number.isInteger(each) && each >= 0);
  if (!Array.isArray(runs) || !runs.every(isRun) || !Number.isInteger(ticks) || ticks < 0) return false;
  const count = runs.reduce((sum, [, length]) => sum + length, 0);
  if (text.length !== Math.ceil(count / 2) * 3 || /[^\w+/]|_/.test(text) || (steps && ticks > maxSparseTicks))
    return false;
  while (checks.length < total) checks.push(unchecked);
  const digit = (at: number): number => digits.indexOf(text.charAt(at));
  let index = 0;
  for (const [first, length, distance] of runs) {
    if (length > 0 && first + (length - 1) * distance >= total) return false;
    for (let nth = 0; nth < length; nth++, index++) {
      const at = (index >> 1) * 3;
      const pair = (digit(at) << 12) | (digit(at + 1) << 6) | digit(at + 2);
      checks[first + nth * distance] = index % 2 === 0 ? pair >> 9 : pair & checkMask;
    }
  }
  return true;
}

/** Five bits to a digit, lowest first; the sixth says that more follow. */
function writeNumber(number: number): string {
  return number < 32
    ? digits.charAt(number)
    : digits.charAt(32 + (number % 32)) + writeNumber(Math.floor(number / 32));
}

const Event = { change: 0, toggle: 1, move: 2, kinds: 3 } as const;
/** What hosts round to: pointers to sixteenths of a pixel, and sticks to 256ths. */
const units = [1, 16, 256];
const isWhole = (number: number): boolean => Number.isInteger(number) && Math.abs(number) < 2 ** 40;

/** The channels in the order in which they were first used, each with its last values. */
type Channels = [channel: number, x: number, y: number][];

/**
 * Each event starts with ticks since the last × 3 + its kind. A change is the next of `changes`. Input then has the
 * channel's place among those used so far, and its number if it is new. A move has its unit and two differences.
 */
export function packEvents({ entries, steps }: Log): { events: string; changes: Entry[] } {
  const changes: Entry[] = [];
  const channels: Channels = [];
  let events = '';
  entries.forEach((entry, index) => {
    const head = ((steps[index] ?? 0) - (steps[index - 1] ?? 0)) * Event.kinds;
    const [kind, channel, x, y] = entry as readonly [string, number, number, number];
    const known = channels.find(([each]) => each === channel);
    const last = known ?? [channel, 0, 0];
    const unit = units.find((each) => [x, y, last[1], last[2]].every((value) => isWhole(value * each)));
    if (kind !== 'input' || unit === undefined) {
      events += writeNumber(head + Event.change);
      changes.push(entry);
      return;
    }
    const isToggle = x === 1 - last[1] && y === last[2];
    const numbers = [head + (isToggle ? Event.toggle : Event.move)];
    numbers.push(...(known ? [channels.indexOf(known)] : [channels.push(last) - 1, channel]));
    const signed = (gap: number): number => Math.abs(gap * unit) * 2 + Number(gap < 0);
    if (!isToggle) numbers.push(units.indexOf(unit), signed(x - last[1]), signed(y - last[2]));
    last.splice(1, 2, x, y);
    events += numbers.map(writeNumber).join('');
  });
  return { events, changes };
}

/** `changes` has the entries for each change. The log must have its checks already. */
export function unpackEvents(events: string, changes: readonly (readonly Entry[])[], log: Log): boolean {
  let [at, step, taken] = [0, 0, 0];
  const next = (): number => {
    for (let number = 0, scale = 1; at < events.length; scale *= 32) {
      const digit = digits.indexOf(events.charAt(at++));
      number += digit < 0 ? NaN : (digit & 31) * scale;
      if (digit < 32) return number;
    }
    return NaN;
  };
  const channels: Channels = [];
  while (at < events.length) {
    const head = next();
    step += Math.floor(head / Event.kinds);
    if (!(step <= log.end.step)) return false;
    if (head % Event.kinds === Event.change) {
      const change = changes[taken++];
      if (!change) return false;
      for (const entry of change) log.add(step, entry);
      continue;
    }
    const place = next();
    if (place === channels.length) channels.push([next(), 0, 0]);
    const last = channels[place];
    if (!last) return false;
    if (head % Event.kinds === Event.toggle) {
      last[1] = 1 - last[1];
    } else {
      const unit = units[next()] ?? NaN;
      const gap = (signed: number): number => (Math.floor(signed / 2) * (signed % 2 ? -1 : 1)) / unit;
      last.splice(1, 2, last[1] + gap(next()), last[2] + gap(next()));
    }
    if (!last.every(Number.isFinite)) return false;
    log.add(step, ['input', ...last]);
  }
  return taken === changes.length;
}
