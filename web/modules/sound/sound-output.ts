// What passes from a game to its speakers. Nothing passes back.

import type { AudioSprite } from './audio-sprites.js';
import type { Download } from './download.js';
import type { Sound } from './sound-files.js';

export interface Effect {
  readonly sound: string;
  readonly group: string;
  readonly volume: number;
  readonly rate: number;
  readonly pan: number;
  readonly fade: number;
}

/** Fetches another format of a sound. It gives nothing for one that may be missing, and is. */
export type Fallback = () => Promise<Download | undefined>;

export interface SoundOutput {
  /**
   * Readies a file, or else the first of its other formats that decodes. It rejects only as `first.whole` does: a run
   * must not depend on what a browser can decode.
   */
  prepare(
    path: string,
    loaded: Sound | AudioSprite,
    first: Download,
    fallbacks: readonly Fallback[],
  ): Promise<void>;
  release(path: string, sound: unknown): void;
  play(effect: Effect): void;
  /** With no path, every effect. An audio sprite's path stands for all of its sounds. */
  stop(path: string | undefined, fade: number): void;
  /** A volume has changed. */
  remix(): void;
}
