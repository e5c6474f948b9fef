// A voice takes its samples from a source: of a clip, which is decoded whole, or of a track, which streams.

/** The shortest change that does not click, in seconds. */
export const declick = 0.015;

export interface SourceSettings {
  readonly output: AudioNode;
  readonly rate: number;
  readonly loops: boolean;
  readonly onEnded: () => void;
}

export interface Source {
  /** Seconds of the sound so far, counting each repeat. */
  readonly played: number;
  start(played: number): void;
  setRate(rate: number): void;
  /** An end of 0 is the sound's own. */
  setLoop(start: number, end: number): void;
  /** At a time of the context. */
  stop(when: number): void;
}

export interface Playable {
  readonly channels: number;
  /** Whether it repeats even as an effect. */
  readonly loops: boolean;
  open(settings: SourceSettings): Source;
}

export type Range = readonly [from: number, to: number];

/** As Web Audio has it, loop points that make no sense stand for the whole sound. */
export function loopRange(start: number, end: number, duration: number): Range {
  const to = Math.min(end || duration, duration);
  return start < to ? [start, to] : [0, duration];
}

/** Where in the sound a source is, once it has played for so long. */
export function placeInLoop(played: number, [from, to]: Range): number {
  return played >= to ? from + ((played - from) % (to - from)) : played;
}

/** Counts the seconds that a source has played, through changes of rate. */
export class Playhead {
  rate: number;
  #played = 0;
  #since = 0;

  constructor(rate: number) {
    this.rate = rate;
  }

  set(played: number, time: number): void {
    this.#played = played;
    this.#since = time;
  }

  setRate(rate: number, now: number): void {
    const time = Math.max(now, this.#since);
    this.set(this.at(time), time);
    this.rate = rate;
  }

  at(time: number): number {
    return this.#played + Math.max(time - this.#since, 0) * this.rate;
  }

  timeOf(played: number): number {
    return this.#since + (played - this.#played) / this.rate;
  }
}

/** Whether a sound is that file, or in that audio sprite. */
export function isFrom(sound: string, file: string): boolean {
  return sound === file || sound.startsWith(`${file}#`);
}
