/** Files since nothing was last on its way. `total` grows as files lead to more files. */
export interface LoadProgress {
  readonly loaded: number;
  readonly total: number;
}

/** A file is done when all that it asked for is, so `loaded` reaches `total` only at the very end. */
export class Progress {
  readonly listeners = new Set<(progress: LoadProgress) => void>();
  current: LoadProgress = Object.freeze({ loaded: 0, total: 0 });
  /** The loads under way, by path. */
  readonly #pending = new Map<string, number>();
  readonly #seen = new Set<string>();
  readonly #onThrow: (cause: unknown) => void;

  constructor(onThrow: (cause: unknown) => void) {
    this.#onThrow = onThrow;
  }

  begin(path: string): void {
    if (this.#pending.size === 0) this.#seen.clear();
    this.#seen.add(path);
    this.#count(path, 1);
  }

  end(path: string): void {
    this.#count(path, -1);
  }

  #count(path: string, change: number): void {
    const loads = (this.#pending.get(path) ?? 0) + change;
    if (loads > 0) this.#pending.set(path, loads);
    else this.#pending.delete(path);
    const total = this.#seen.size;
    const loaded = total - this.#pending.size;
    if (loaded === this.current.loaded && total === this.current.total) return;
    const progress = (this.current = Object.freeze({ loaded, total }));
    // Loads begin in the middle of ticks and of other loads, where an author's code must not run.
    queueMicrotask(() => {
      for (const listener of this.listeners) {
        try {
          listener(progress);
        } catch (cause) {
          this.#onThrow(cause);
        }
      }
    });
  }
}
