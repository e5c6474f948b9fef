/** Calls back once a display frame, or at the tick rate where there is no display, with the seconds since the last. */
export class Clock {
  readonly #onFrame: (seconds: number) => void;
  readonly #interval: number;
  #cancel: (() => void) | undefined;
  #last: number | undefined;

  constructor(onFrame: (seconds: number) => void, tickRate: number) {
    this.#onFrame = onFrame;
    this.#interval = 1000 / tickRate;
  }

  get isRunning(): boolean {
    return this.#cancel !== undefined;
  }

  start(): void {
    if (this.#cancel) return;
    // The game does not catch up on the time while it was stopped.
    this.#last = undefined;
    this.#schedule();
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }

  #schedule(): void {
    if (typeof requestAnimationFrame === 'function') {
      this.#cancel = cancelAnimationFrame.bind(undefined, requestAnimationFrame(this.#frame));
    } else {
      this.#cancel = clearTimeout.bind(undefined, setTimeout(this.#frame, this.#interval));
    }
  }

  readonly #frame = (now = performance.now()): void => {
    const seconds = Math.max(now - (this.#last ?? now), 0) / 1000;
    this.#last = now;
    // First, so that a `stop` from inside the frame has something to cancel.
    this.#schedule();
    try {
      this.#onFrame(seconds);
    } catch (error) {
      // The same error would come sixty times a second.
      this.stop();
      throw error;
    }
  };
}
