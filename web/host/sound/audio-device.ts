/** Which of these lets a page make sound differs between browsers, and between mouse and touch. */
const gestures = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];

/** An AudioContext that runs whenever the browser allows it and the page is in view, until `signal` aborts. */
export class AudioDevice {
  readonly context = new AudioContext();

  constructor(signal: AbortSignal) {
    const follow = this.follow.bind(this);
    // They stay for good: a call or another app can interrupt the context any number of times.
    for (const gesture of gestures) addEventListener(gesture, follow, { signal, capture: true });
    document.addEventListener('visibilitychange', follow, { signal });
    addEventListener('focus', follow, { signal });
    // A tab that was hidden while the context was still starting.
    const keepQuiet = (): void => {
      if (document.hidden && this.isRunning) follow();
    };
    this.context.addEventListener('statechange', keepQuiet, { signal });
    signal.addEventListener('abort', () => void this.context.close().catch(ignore));
  }

  get isRunning(): boolean {
    return this.context.state === 'running';
  }

  /** A gamepad's button allows sound too, but sends no event. */
  poll(): void {
    if (!this.isRunning && (navigator.userActivation as UserActivation | undefined)?.isActive) this.follow();
  }

  follow(): void {
    const { context } = this;
    if (context.state === 'closed') return;
    // Asked whatever the state says, since that lags behind a request which is under way.
    (document.hidden ? context.suspend() : context.resume()).catch(ignore);
  }
}

/** A refusal leaves the game silent until the next gesture. */
function ignore(): undefined {
  return undefined;
}
