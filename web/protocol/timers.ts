/** Wall time, in milliseconds. A fake network brings its own. */
export interface Timers {
  now(): number;
  /** Gives the function that cancels it. */
  after(delay: number, run: () => void): () => void;
}

export const realTimers: Timers = {
  now: () => performance.now(),
  after: (delay, run) => clearTimeout.bind(undefined, setTimeout(run, delay)),
};
