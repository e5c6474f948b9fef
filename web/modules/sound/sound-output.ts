// What passes from a game to its speakers. Nothing passes back.

import type { Sound } from './sound-files.js';

/** The layout of `Voice` in src/modules/sound/sound.cpp, in bytes. */
export const VoiceAt = {
  key: 0,
  sound: 8,
  volume: 16,
  gain: 24,
  rate: 32,
  pan: 40,
  fade: 48,
  loopStart: 56,
  loopEnd: 64,
  loops: 72,
  paused: 80,
  elapsed: 88,
} as const;
export const voiceBytes = 96;

export interface Effect {
  readonly sound: string;
  readonly group: string;
  readonly volume: number;
  readonly rate: number;
  readonly pan: number;
  readonly fade: number;
}

export interface SoundOutput {
  /** Readies a file that has loaded. It never rejects: a run must not depend on what a browser can decode. */
  prepare(path: string, sound: Sound): Promise<void>;
  release(path: string, sound: unknown): void;
  play(effect: Effect): void;
  /** With no path, every effect. */
  stop(path: string | undefined, fade: number): void;
  /** A volume has changed. */
  remix(): void;
}
