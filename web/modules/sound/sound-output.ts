// What passes from a game to its speakers. Nothing passes back.

import type { Sound } from './sound-files.js';

export interface Effect {
  readonly sound: string;
  readonly group: string;
  readonly volume: number;
  readonly rate: number;
  readonly pan: number;
  readonly fade: number;
}

export interface SoundOutput {
  /**
   * Readies a file that has loaded, or else the first of its other formats that decodes. It never rejects: a run must
   * not depend on what a browser can decode.
   */
  prepare(path: string, sound: Sound, fallbacks: readonly (() => Promise<Sound>)[]): Promise<void>;
  release(path: string, sound: unknown): void;
  play(effect: Effect): void;
  /** With no path, every effect. */
  stop(path: string | undefined, fade: number): void;
  /** A volume has changed. */
  remix(): void;
}
