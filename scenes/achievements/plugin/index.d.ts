import type { Game, Plugin, Vector } from 'orrery2d';

/** An entry of the file, and how far the player is with it. */
export interface Progress {
  readonly id: string;
  readonly title: string;
  readonly stat: string;
  readonly goal: number;
  readonly total: number;
  /** The tick, or null while it is locked. */
  readonly unlockedAt: number | null;
}

/** The component of the system "achievements". */
export interface Achievements {
  total(stat: string): number;
  /** Adds 1 by default. What that unlocks is unlocked at the end of the tick. */
  add(stat: string, amount?: number): void;
  /** In the order of the file. */
  progress(): Progress[];
}

declare module 'orrery2d' {
  interface Components {
    Achievements: Achievements;
    Odometer: { stat: string; longestStep: number; readonly last: Vector };
  }
}

/** Makes the plug-in. `file` is among the game's assets: "game.achievements.json" by default. */
export default function achievements(options?: { readonly file?: string }): Plugin;

/** Throws if the game lacks the plug-in. */
export function achievementsOf(game: Game): Achievements;
